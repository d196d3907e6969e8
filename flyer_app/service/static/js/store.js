// All that the page knows, beyond the choices in its address. Change it only with `update`.

/** @import { Match } from "./types.js" */

export const store = {
  /** @type {Match | null} The server's latest answer about the match that is open. */
  match: null,
};

/** @type {Set<() => void>} */
const watchers = new Set();

/** @param {Partial<typeof store>} changes */
export function update(changes) {
  Object.assign(store, changes);
  for (const watcher of watchers) watcher();
}

/** @param {() => void} watcher Called after each change. */
export function watch(watcher) {
  watchers.add(watcher);
}
