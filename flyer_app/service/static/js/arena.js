// The screen on which a game is played or replayed: its view, its log and its heading.

import { byId, fill, html, signed, words } from "./dom.js";
import { Log } from "./log.js";
import { skip } from "./pace.js";
import { store, update, watch } from "./store.js";
import { mountView } from "./views/index.js";

// An empty copy takes its place, so whatever is still drawing the last screen draws where nobody sees.
export function renewed(id) {
  const copy = byId(id).cloneNode(false);
  byId(id).replaceWith(copy);
  return copy;
}

export const verdict = (payoff) => ["You lose", "A draw", "You win"][Math.sign(payoff) + 1];

export const onKey = (signal, listener) =>
  addEventListener("keydown", (event) => event.ctrlKey || event.metaKey || event.altKey || listener(event), { signal });

export class Arena {
  /** @param {AbortSignal} signal Says that the player has left. */
  constructor(signal) {
    this.signal = signal;
    byId("skip").onclick = () => skip();
    onKey(signal, ({ key }) => key === "Escape" && skip());
    signal.addEventListener("abort", () => skip());
    watch(() => (byId("choices").ariaBusy = store.busy ? "true" : null), signal);
  }

  // Sets the screen up for the game that is in the store.
  mount() {
    const { match, steps, shown } = store;
    document.title = `${match.title} · flyer-env`;
    byId("title").textContent = match.title;
    byId("battle").classList.toggle("second-seat", match.seat === match.seats[1]);
    byId("battle").hidden = false;
    byId("skip").hidden = true;
    for (const id of ["prompt", "choices", "outcome", "seal", "coach"]) renewed(id);
    this.view = mountView(renewed("stage"), { ...match, steps });
    this.jump(shown);
  }

  // Shows the position after so many steps, at once.
  jump(shown) {
    const { match, steps } = store;
    const past = steps.slice(0, shown);
    this.view.show(past.at(-1)?.result ?? steps[0]?.state ?? match.state, past);
    this.log = new Log(renewed("log"), match, past);
    update({ shown });
  }

  async animateNext() {
    const step = store.steps[store.shown];
    const tell = this.log.begin(step);
    await this.view.animate(step, tell);
    this.signal.throwIfAborted();
    tell();
    update({ shown: store.shown + 1 });
  }

  showScore(payoffs) {
    const { seat, opponent } = store.match;
    const total = payoffs.reduce((sum, payoff) => sum + payoff, 0);
    const games = ` after ${payoffs.length} game${payoffs.length > 1 ? "s" : ""}`;
    fill(byId("score"), payoffs.length ? [html("b", {}, signed(total)), games] : `You are ${words(seat)}, against ${opponent}`);
  }
}
