// All that the page knows, beyond the choices in its address. Change it only with `update`.

/** @import { Match, Step } from "./types.js" */

export const store = {
  /** @type {Match | null} The server's latest answer about the match that is open. */
  match: null,
  /** @type {Step[]} Every step of the game that is on the screen, as far as it is known. */
  steps: [],
  /** How many of those have been shown. */
  shown: 0,
  /** Whether a request or an animation is under way, so that no choice can be made. */
  busy: false,
};

/** @type {Set<() => void>} */
const watchers = new Set();

/** @param {Partial<typeof store>} changes */
export function update(changes) {
  Object.assign(store, changes);
  for (const watcher of watchers) watcher();
}

/** @type {(watcher: () => void, until?: AbortSignal) => void} Calls it after each change. */
export function watch(watcher, until) {
  watchers.add(watcher);
  until?.addEventListener("abort", () => watchers.delete(watcher));
}

/** @type {(match: Match) => number} Of its latest game, from 1. */
export const gameNumber = ({ payoffs, over }) => payoffs.length + Number(!over);
