// The review of a finished game: the decisions that cost most, where the result came from, and any habit that showed.

import { matchLink } from "./address.js";
import { call } from "./api.js";
import { fill, html, signed, tone } from "./dom.js";
import { mountView } from "./views/index.js";

/** @import { Match, Step } from "./types.js" */

const CONFLICT = 409;
const MOST_ROWS = 5;
const MOST_UNFOLDED = 7;
const WARMING_UP = "Starting a search. The first one in each game can take a minute or two.";
const METHODS = {
  exact: "Measured against the exact solution of this game.",
  search: "This game is too large to solve, so these are the estimates of a search. A cost within its margin of error is not counted.",
};

const percent = (chance) => `${Math.round(100 * chance)}%`;
const plural = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;
const labelOf = (decision, action) => decision.options.find((option) => option.action === action).label;

/**
 * Fills `element` with the review.
 * @param {HTMLElement} element
 * @param {Match} match Its game is over.
 * @param {Step[]} steps All of that game's.
 * @param {AbortSignal} [signal] Says that the player has left.
 */
export async function showCoach(element, match, steps, signal) {
  const body = html("div", {});
  const bar = html("progress", { "aria-label": "The review’s progress" });
  fill(element, html("h2", { tabindex: -1 }, "The coach"), match.noticed && habits(match.noticed), body);
  const doing = html("span", {}, "Going over your decisions…");
  fill(body, html("p", { class: "note reviewing", role: "status" }, doing, bar));
  try {
    while (body.isConnected) {
      const review = await call("GET", `matches/${match.id}/review?partial=true`, undefined, signal);
      if (review.progress) bar.value = review.progress;
      if (review.progress === 1) return report(body, review, match, steps);
      doing.textContent = review.progress ? `Searching your ${plural(review.decisions_made, "decision")}…` : WARMING_UP;
    }
  } catch (error) {
    if (signal?.aborted || error.status === CONFLICT) return; // the next game has begun
    const again = html("button", { type: "button", class: "quiet", onclick: () => showCoach(element, match, steps, signal) }, "Try again");
    fill(body, html("p", { class: "reviewing", role: "alert" }, `The review failed: ${error.message}`, again));
  }
}

function report(body, review, match, steps) {
  const { method, decisions, costliest } = review;
  const stages = costliest.map(() => html("div", { class: "position", inert: true }));
  const others = decisions.filter((_, index) => !costliest.includes(index));
  const cards = others.map((each) => html("article", { class: "panel decision" }, choices(each, method)));
  const replay = ({ step }) => html("a", { href: matchLink(match.id, match.payoffs.length, step) }, "Replay from here");
  const folded = others.length > MOST_UNFOLDED || (method === "search" && others.length > 0);
  fill(
    body,
    html("p", { class: "verdict" }, verdict(review, match.noticed)),
    html("p", { class: "note method" }, METHODS[method]),
    costliest.map((index, place) =>
      html("article", { class: "panel decision mistake" }, html("div", {}, choices(decisions[index], method, true), replay(decisions[index])), stages[place]),
    ),
    html("div", { class: "cards" }, method === "exact" && account(review), !folded && cards),
    folded && html("details", {}, html("summary", {}, plural(others.length, `other ${method === "exact" ? "decision" : "mistake"}`)), html("div", { class: "cards" }, cards)),
  );
  for (const [place, index] of costliest.entries()) {
    const { state, step } = decisions[index];
    mountView(stages[place], { ...match, steps }).show(state, steps.slice(0, step));
  }
}

function verdict({ method, cost, decisions, decisions_made, costliest }, noticed) {
  const made = plural(decisions_made, "decision");
  if (costliest.length) {
    const costly = decisions.filter((each) => tone(each.cost) === "gain").length;
    const named = costly > costliest.length ? ` These ${costliest.length} cost most.` : "";
    if (method === "search") return `The search found ${plural(costly, "clear mistake")} in your ${made}.${named}`;
    return `${costly} of your ${made} gave something away, ${cost.toFixed(3)} in all.${named}`;
  }
  if (method === "search") return `The search found no clear mistake in your ${made}.`;
  if (noticed?.habits.length) return "Each of your decisions was sound by itself. It is making the same ones every game that gives you away.";
  return "None of your decisions was a mistake. Keep to the mixes below, or a watchful opponent will read you.";
}

// Each bar starts where the last one ended, so they lead from the game's value to its result.
function account({ value, cost, gifts, guesses, dice, payoff, decisions }) {
  const parts = { "With best play": value, "Your decisions": -cost, "Their mistakes": gifts, "Guessing": guesses, "The dice": dice };
  if (!decisions.some((decision) => decision.reply)) delete parts.Guessing;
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

function choices(decision, method, withLesson = false) {
  const { situation, action, best, reply, cost, standard_error, options } = decision;
  const exact = method === "exact";
  const ranked = options.toSorted((one, other) => other.value - one.value || other.nash - one.nash);
  const worthShowing = (option, rank) => rank < MOST_ROWS - 1 || [action, best].includes(option.action) || (exact && option.nash > 0);
  const shown = options.length > MOST_ROWS ? ranked.filter(worthShowing) : exact ? options : ranked;
  const row = (option) =>
    html(
      "tr",
      { class: option.action === action && "taken" },
      html("th", { scope: "row" }, option.label, option.action === action && html("em", {}, "you")),
      exact && html("td", { class: "plot" }, option.nash >= 0.005 && html("i", { style: `width: ${100 * option.nash}%` })),
      exact && html("td", {}, percent(option.nash)),
      html("td", {}, signed(option.value)),
    );
  const headings = [html("th", {}, "Choice"), exact && html("th", { colspan: 2 }, "Best play picks it"), html("th", {}, "Worth")];
  const price = exact ? cost.toFixed(3) : `${cost.toFixed(3)} ± ${standard_error.toFixed(3)}`;
  const costly = tone(cost) === "gain";
  const notes = [reply && `They picked ${reply}.`, shown.length < options.length && `${plural(options.length - shown.length, "other choice")} not shown.`];
  return [
    html("header", {}, html("h3", {}, situation), html("span", { class: `badge ${costly ? "loss" : "gain"}` }, costly ? `Cost ${price}` : "No cost")),
    withLesson && html("p", { class: "lesson" }, "You chose ", html("b", {}, labelOf(decision, action)), ". Better was ", html("b", {}, labelOf(decision, best)), "."),
    html("table", {}, html("thead", {}, html("tr", {}, headings)), html("tbody", {}, shown.map(row))),
    html("p", { class: "note" }, notes.filter(Boolean).join(" ")),
  ];
}

/** @param {Match} match @returns One line for beside the result, once `adaptive` has noticed something. */
export function habitWarning({ noticed }) {
  if (!noticed?.habits.length) return null;
  const [{ label, times, out_of }] = noticed.habits;
  const price = tone(noticed.cost) === "gain" ? ` Your habits now cost you about ${noticed.cost.toFixed(3)} a game.` : "";
  return html("p", { class: "noticed" }, `Adaptive has noticed ${label}, ${times} times in ${out_of}.${price}`);
}

function habits({ habits, cost, risk, bound }) {
  const answer = (counter) =>
    counter ? ` It will now pick ${counter.label} ${percent(counter.chance)} of the time, up from ${percent(counter.nash)}.` : "";
  const item = ({ topic, label, times, out_of, nash, counter }) =>
    html("li", {}, html("b", {}, `${topic}: ${label}, ${times} times in ${out_of}.`), ` Best play picks it ${percent(nash)} of the time.`, answer(counter));
  const costly = habits.length > 0 && tone(cost) === "gain";
  const price = costly
    ? `If you keep choosing as you have, it takes about ${cost.toFixed(3)} a game more from you than Nash would. To do so it lays itself open: see it coming, and you can win ${risk.toFixed(3)} a game back.`
    : "It has found no way to profit by this.";
  return html(
    "article",
    { class: "panel habits" },
    html("header", {}, html("h3", {}, "What Adaptive has noticed"), costly && html("span", { class: "badge loss" }, `Costs ${cost.toFixed(3)} a game`)),
    habits.length ? [html("ul", {}, habits.map(item)), html("p", {}, price)] : html("p", {}, "No clear habit yet. It counts every choice that you make."),
    html("p", { class: "note" }, `Its daring is ${bound}: it never risks more than that in a game.`),
  );
}
