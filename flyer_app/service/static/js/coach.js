// The review of a finished game: where its result came from, and each decision beside the equilibrium.

import { html, signed } from "./dom.js";

const NEGLIGIBLE = 0.0005;
const tone = (value) => (value >= NEGLIGIBLE ? "gain" : value <= -NEGLIGIBLE ? "loss" : "level");

export function coach(review) {
  return [
    html("h2", { tabindex: -1 }, "The coach"),
    html("p", { class: "verdict" }, verdict(review)),
    html("div", { class: "cards" }, account(review), review.decisions.map(decision)),
  ];
}

function verdict({ cost, decisions }) {
  if (cost < NEGLIGIBLE) {
    return "No decision of yours gave anything away. Keep to the mixes below, or a watchful opponent will read you.";
  }
  const worst = decisions.reduce((one, other) => (other.cost > one.cost ? other : one));
  const label = (action) => worst.options.find((option) => option.action === action).label;
  const best = worst.options.reduce((one, other) => (other.nash > one.nash ? other : one));
  const lesson = `The dearest was ${label(worst.action)}, where ${best.label} was worth ${worst.cost.toFixed(3)} more.`;
  return `Your decisions gave away ${cost.toFixed(3)}. ${lesson}`;
}

// Each bar starts where the last one ended, so they lead from the game's value to its result.
function account({ value, cost, gifts, guesses, dice, payoff }) {
  const parts = { "With best play": value, "Your decisions": -cost, "Their mistakes": gifts, "Guessing": guesses, "The dice": dice };
  let reached = 0;
  const bars = Object.entries(parts).map(([name, size]) => ({ name, size, from: reached, to: (reached += size) }));
  bars.push({ name: "Result", size: payoff, from: 0, to: payoff });
  const ends = [0, ...bars.map((bar) => bar.to)];
  const [least, span] = [Math.min(...ends), Math.max(...ends) - Math.min(...ends) || 1];
  const row = ({ name, size, from, to }) => {
    const style = `margin-left: ${(100 * (Math.min(from, to) - least)) / span}%; width: ${(100 * Math.abs(size)) / span}%`;
    const bar = html("td", { class: "plot" }, html("i", { style }));
    return html("tr", { class: tone(size) }, html("th", { scope: "row" }, name), bar, html("td", {}, signed(size)));
  };
  return html(
    "article",
    { class: "panel account" },
    html("header", {}, html("h3", {}, "Where the result came from")),
    html("table", {}, bars.map(row)),
  );
}

function decision({ situation, action, reply, cost, options }) {
  const row = (option) =>
    html(
      "tr",
      { class: option.action === action && "taken" },
      html("th", { scope: "row" }, option.label, option.action === action && html("em", {}, "you")),
      html("td", { class: "plot" }, option.nash >= 0.005 && html("i", { style: `width: ${100 * option.nash}%` })),
      html("td", {}, `${Math.round(100 * option.nash)}%`),
      html("td", {}, signed(option.value)),
    );
  const headings = [html("th", {}, "Choice"), html("th", { colspan: 2 }, "Nash mix"), html("th", {}, "Worth")];
  const badge = html("span", { class: `badge ${cost < NEGLIGIBLE ? "gain" : "loss"}` }, cost < NEGLIGIBLE ? "No cost" : `Cost ${cost.toFixed(3)}`);
  return html(
    "article",
    { class: "panel decision" },
    html("header", {}, html("h3", {}, situation), badge),
    html("table", {}, html("thead", {}, html("tr", {}, headings)), html("tbody", {}, options.map(row))),
    reply && html("p", { class: "note" }, `They picked ${reply}.`),
  );
}
