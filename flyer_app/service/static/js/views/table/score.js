// The turn, the running score and each side's reserves; how to win; and where the points came from.

import { fill, html } from "../../dom.js";
import { icon, SEATS } from "./shapes.js";

const total = (lines) => lines.reduce((sum, { points }) => sum + points, 0);
const rounded = (points) => String(Number(points.toFixed(1)));

export class Scoreboard {
  constructor(board, seat) {
    this.board = board;
    this.seat = seat;
    this.element = html("div", { class: "scoreboard" });
  }

  show(position) {
    const { board, seat } = this;
    this.position = position;
    const side = (own) => {
      const waiting = [...board.units.keys()].filter((unit) => {
        const { at, life, carrier } = position.units[unit];
        return board.units[unit].seat === own && life && !at && carrier === null;
      });
      const tokens = waiting.map((unit) => html("span", { title: `${board.units[unit].name}: ${position.units[unit].place}` }, icon(board.units[unit])));
      return html(
        "div",
        { class: `side ${SEATS[own]}` },
        html("b", { class: "points" }, Math.round(total(position.scores[own]))),
        html("span", { class: "who" }, own === seat ? ["You", html("span", { class: "roomy" }, ` · ${board.sides[own]}`)] : board.sides[own]),
        html("span", { class: "waiting" }, html("span", {}, tokens.length ? `${tokens.length} ${board.size ? "off table" : "flying"}` : "No reserves"), tokens),
      );
    };
    fill(this.element, side(seat), html("p", { class: "turn" }, position.turn), side(1 - seat));
  }

  // It is open at the first decision, and afterwards if the player has opened it.
  briefing() {
    const { board, seat, position } = this;
    const open = this.wanted ?? true;
    this.wanted ??= false;
    const toggle = () => (this.wanted = !details.open);
    const details = html(
      "details",
      { class: "briefing", open },
      html("summary", { onclick: toggle }, "How to win, and the score so far"),
      html("ul", {}, board.briefs[seat].map((line) => html("li", {}, line))),
      position.scores.flat().length > 0 && scoreSheet(board, position, seat),
    );
    return details;
  }
}

export function headline({ payoff, scores }, seat) {
  const verdict = ["You lose", "A draw", "You win"][Math.sign(Math.round(1e6 * payoff) * (seat ? -1 : 1)) + 1];
  return `${verdict}, ${Math.round(total(scores[seat]))} to ${Math.round(total(scores[1 - seat]))}`;
}

export function scoreSheet(board, { scores, verdict }, seat) {
  const row = (tag, words, points) => html("tr", {}, html(tag, {}, words), html(tag, {}, points));
  const side = (own) =>
    html(
      "tbody",
      { class: SEATS[own] },
      row("th", own === seat ? "Your points" : `Points for ${board.sides[own]}`, rounded(total(scores[own]))),
      scores[own].map(({ why, points }) => row("td", why, rounded(points))),
    );
  return html("div", { class: "tally" }, html("table", {}, side(seat), side(1 - seat)), verdict && html("p", { class: "note" }, verdict));
}
