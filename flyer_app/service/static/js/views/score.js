// A scene's score, from one seat's side.

import { html, signed, tone } from "../dom.js";

export const totalFor = (score, seat) => (seat ? -1 : 1) * score.reduce((sum, { payoff }) => sum + payoff, 0);

export function runningScore(score, seat) {
  const total = totalFor(score, seat);
  return html("p", { class: `running ${tone(total)}` }, "Score ", html("b", {}, signed(total)));
}

// Where each point came from. `rule` says how the game is scored.
export function scoreSheet(score, seat, rule) {
  const row = (cause, payoff) => html("tr", { class: tone(payoff) }, html("th", { scope: "row" }, cause), html("td", {}, signed(payoff)));
  const rows = score.map((line) => row(line.cause, totalFor([line], seat)));
  return html(
    "div",
    { class: "losses" },
    rows.length > 0 && html("table", {}, rows, rows.length > 1 && html("tfoot", {}, row("Your result", totalFor(score, seat)))),
    html("p", { class: "note" }, rows.length ? rule : `Nobody scored. ${rule}`),
  );
}
