// My matches. The server gives nobody's ids away, so this browser keeps its own.

import { matchLink } from "./address.js";
import { call } from "./api.js";
import { byId, fill, html, showProblem, signed, words } from "./dom.js";
import { withProgress } from "./progress.js";

const KEY = "flyer-env matches";
const MOST = 100;

/** @returns {{id: string, title: string, over: boolean}[]} The latest first. */
function known() {
  try {
    return JSON.parse(localStorage.getItem(KEY)).filter((each) => typeof each.id === "string");
  } catch {
    return [];
  }
}

function keep(matches) {
  try {
    localStorage.setItem(KEY, JSON.stringify(matches.slice(0, MOST)));
  } catch {
    // A browser may refuse storage. The match is still at its address.
  }
}

const forget = (id) => keep(known().filter((each) => each.id !== id));
// It stays in the list, because the server may only have been started with another folder.
export const giveUp = (id) => keep(known().map((each) => (each.id === id ? { ...each, over: true } : each)));
export const remember = ({ id, title, over }) => keep([{ id, title, over }, ...known().filter((each) => each.id !== id)]);

// A way back to the latest match, if it is unfinished.
export function showUnfinished() {
  const [latest] = known();
  byId("unfinished").hidden = !latest || latest.over;
  if (!latest) return;
  const text = html("p", {}, html("span", { class: "note" }, "Still in play: "), latest.title);
  fill(byId("unfinished"), text, html("a", { class: "quiet", href: matchLink(latest.id) }, "Go on"));
}

export async function showRecent(signal) {
  const query = new URLSearchParams(known().map(({ id }) => ["id", id]));
  const entries = await withProgress("Finding your matches…", call("GET", `matches?${query}`, undefined, signal));
  fill(byId("match-list"), entries.map(row));
  byId("recent").hidden = false;
}

function row({ id, game, title, seat, opponent, games, over, total, played }) {
  const finished = games - Number(!over);
  const when = new Date(played).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const standing = [
    finished > 0 && `${signed(total)} after ${finished} game${finished > 1 ? "s" : ""}`,
    !over && `Game ${games} is in play`,
  ];
  async function remove() {
    try {
      await call("DELETE", `matches/${id}`);
    } catch (error) {
      if (error.status !== 404) return showProblem(error, remove);
    }
    forget(id);
    item.remove();
  }
  const ask = () => confirm(`Delete “${title}”, with its replays?`) && remove();
  const item = html(
    "li",
    { class: "panel" },
    html(
      "div",
      {},
      html("h2", {}, title),
      html("p", { class: "note" }, `${words(game)} · You are ${words(seat)}, against ${opponent} · ${when}`),
      html("p", {}, standing.filter(Boolean).join(" · ")),
    ),
    html(
      "div",
      { class: "buttons" },
      html("a", { class: over ? "quiet" : "primary", href: matchLink(id) }, over ? "Open" : "Go on"),
      finished > 0 && html("a", { class: "quiet", href: matchLink(id, finished) }, "Replay"),
      html("button", { type: "button", class: "quiet", onclick: ask }, "Delete"),
    ),
  );
  return item;
}
