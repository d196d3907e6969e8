// Aces High around its Dogfights: the round, every flyer, and who is fighting whom.

import { aircraft } from "../aircraft.js";
import { html, svg } from "../dom.js";
import { runningScore } from "./score.js";
import { COLOURS, hullBar } from "./sky.js";

export function squadronRule({ to_the_death, planes }) {
  if (to_the_death) return "The last side left flying scores 1. If the rounds run out first, it is a draw.";
  const share = planes.length > 2 ? `each flyer of the Wing 1/${planes.length - 1}` : "so is its foe";
  return `The Ace is worth 1, and ${share}. Lost hull points count for a part of that.`;
}

export function squadronPanel({ squadron, fight, score }, seat) {
  const { round, rounds, to_the_death, planes } = squadron;
  const fighting = fight?.fighters.map((fighter) => fighter.unit) ?? [];
  const [ace, ...wing] = planes.map((plane) => card(plane, fighting.includes(plane.unit)));
  const stakes = to_the_death ? html("p", { class: "running" }, "To the death") : runningScore(score, seat);
  const side = (index, name, cards) =>
    html(
      "div",
      { class: `flight ${COLOURS[index]}`, style: `--planes: ${cards.length}` },
      html("p", { class: "caption" }, index === seat ? `${name} · you` : name),
      cards,
    );
  return html(
    "div",
    { class: "squadron panel" },
    html("header", {}, html("h2", {}, `Round ${round} of ${rounds}`), stakes),
    html("div", { class: "flights" }, side(0, "The Ace", [ace]), side(1, "The Wing", wing)),
    html("p", { class: "note rule" }, squadronRule(squadron)),
  );
}

function card({ unit, name, role, hull_points, full_hull_points, marks, weapons }, fighting) {
  return html(
    "div",
    { class: `unit ${hull_points ? "" : "wreck"}`, title: name, "aria-current": fighting && "true" },
    svg("svg", { viewBox: "-62 -58 124 116", "aria-hidden": "true" }, aircraft(role)),
    html(
      "div",
      {},
      html("b", { "data-short": unit || "Ace" }, name),
      hullBar(hull_points, full_hull_points),
      (hull_points ? marks : ["Destroyed"]).map((mark) => html("em", { class: "mark" }, mark)),
      html("small", { class: "arms" }, weapons.join(", ")),
    ),
  );
}
