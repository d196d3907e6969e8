// A match: asks for each decision, then plays back what came of it.

import { matchLink } from "./address.js";
import { call, sealHolds } from "./api.js";
import { Arena, onKey, renewed, verdict } from "./arena.js";
import { KEYS } from "./choices.js";
import { claimGesture, settled } from "./clicks.js";
import { habitWarning, showCoach } from "./coach.js";
import { byId, fill, html, showProblem, signed } from "./dom.js";
import { skip } from "./pace.js";
import { withProgress } from "./progress.js";
import { gameNumber, store, update } from "./store.js";

const CONFLICT = 409;

export class Battle extends Arena {
  constructor(id, signal) {
    super(signal);
    this.path = `matches/${id}`;
    onKey(signal, ({ key, repeat }) => repeat || byId("choices").querySelectorAll(".choice")[KEYS.indexOf(key)]?.click());
  }

  // Plays a new game from its first step.
  async begin(match) {
    update({ match, steps: match.steps, shown: 0, busy: true });
    this.mount();
    await this.playBack();
  }

  // Takes the match up where it stands.
  async resume() {
    const { match, steps } = await withProgress("Opening the match…", this.fetchGame());
    update({ match, steps, shown: steps.length, busy: true });
    this.mount();
    await this.playBack();
  }

  async fetchGame() {
    const match = await call("GET", this.path, undefined, this.signal);
    const { steps } = await call("GET", `${this.path}/games/${gameNumber(match)}`, undefined, this.signal);
    return { match, steps };
  }

  move(action, ...then) {
    const button = byId("choices").querySelector(`[data-action="${CSS.escape(action)}"]`);
    return this.send("moves", { action, then, commitment: store.match.commitment }, button);
  }

  // One request at a time. If it fails, the same choices stand.
  async send(path, body, button) {
    if (store.busy || this.signal.aborted || !claimGesture()) return;
    const before = store.match;
    let after;
    showProblem(null);
    update({ busy: true });
    button?.classList.add("taken");
    try {
      after = await withProgress("The opponent is thinking…", this.answerTo(path, body));
    } catch (error) {
      this.signal.throwIfAborted();
      button?.classList.remove("taken");
      update({ busy: false });
      return showProblem(error, error.mayPass && (() => this.send(path, body, button)));
    }
    if (gameNumber(after.match) !== gameNumber(before)) return this.begin({ ...after.match, steps: after.steps });
    update(after);
    await this.checkSeal(before.commitment, after.steps[store.shown].reveal);
    await this.playBack();
  }

  // If the server is ahead, because an answer was lost or another tab has played, the page catches up.
  async answerTo(path, body) {
    try {
      const match = await call("POST", `${this.path}/${path}`, body, this.signal);
      return { match, steps: path === "games" ? match.steps : [...store.steps, ...match.steps] };
    } catch (error) {
      const latest = error.status === CONFLICT && (await this.fetchGame());
      const place = (match) => `${gameNumber(match)} ${match.commitment}`;
      if (!latest || place(latest.match) === place(store.match)) throw error;
      return latest;
    }
  }

  async checkSeal(commitment, reveal) {
    const holds = await sealHolds(commitment, reveal);
    this.signal.throwIfAborted();
    if (holds === false) showProblem(new Error("The server’s move is not the one that it sealed."));
    this.lastSeal = holds && html("span", { class: "verified" }, "✓ Its last seal checked out.");
  }

  async playBack() {
    const { match, steps } = store;
    this.showScore(match.payoffs.slice(0, gameNumber(match) - 1));
    skip(false);
    byId("skip").hidden = false;
    while (store.shown < steps.length) await this.animateNext();
    byId("skip").hidden = true;
    await settled();
    this.signal.throwIfAborted();
    fill(byId("prompt"), match.over ? this.finish() : this.ask()).focus({ preventScroll: true });
    update({ busy: false });
    this.log.showLatest();
  }

  ask() {
    const { decision, commitment } = store.match;
    const seal = html("code", { title: `SHA-256 ${commitment}` }, commitment.slice(0, 12));
    this.view.offer(store.match, renewed("choices"), (action, ...then) => this.move(action, ...then));
    fill(byId("seal"), html("span", {}, "The opponent has sealed its move: ", seal), this.lastSeal);
    return decision.question;
  }

  finish() {
    const { match, steps } = store;
    const payoff = match.payoffs.at(-1);
    const outcome = this.view.outcome?.(match, steps);
    const button = (kind, text, onclick) => html("button", { type: "button", class: kind, onclick }, text);
    this.showScore(match.payoffs);
    fill(byId("outcome"), outcome?.details, habitWarning(match));
    fill(renewed("choices"), [
      button("primary", "Fly again", () => this.send("games")),
      button("quiet", "What the coach says", () => byId("coach").firstChild?.focus()),
      html("a", { class: "quiet", href: matchLink(match.id, gameNumber(match)) }, "Replay"),
    ]).className = "buttons";
    fill(byId("seal"), this.lastSeal);
    showCoach(byId("coach"), match, steps, this.signal);
    return `${outcome?.headline ?? verdict(payoff)}: ${signed(payoff)}`;
  }
}
