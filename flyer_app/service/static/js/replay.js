// One game of a match again, step by step.

import { matchLink, place } from "./address.js";
import { call } from "./api.js";
import { Arena, onKey, verdict } from "./arena.js";
import { byId, fill, html, signed, svg } from "./dom.js";
import { hurried, skip } from "./pace.js";
import { withProgress } from "./progress.js";
import { gameNumber, store, update, watch } from "./store.js";

const ICONS = {
  Start: "M5 5h2v14H5zM19 5v14L8 12z",
  Back: "M16 4 8 12l8 8 1.6-1.6L11.2 12l6.4-6.4z",
  Next: "m8 4 8 8-8 8-1.6-1.6 6.4-6.4-6.4-6.4z",
  End: "M17 5h2v14h-2zM5 5v14l11-7z",
};
const READING_TIME = 900;

export class Replay extends Arena {
  playing = false;

  async open(id, number, step) {
    const get = (path) => call("GET", `matches/${id}${path}`, undefined, this.signal);
    const [match, { steps, payoff }] = await withProgress("Opening the replay…", Promise.all([get(""), get(`/games/${number}`)]));
    this.number = number;
    this.payoff = payoff;
    update({ match, steps, shown: Math.min(step, steps.length), busy: false });
    this.mount();
    this.showScore(match.payoffs);
    this.buildControls();
    watch(() => this.describe(), this.signal);
    this.describe();
    this.log.showLatest(); // the controls have taken some of its room
    byId("prompt").focus({ preventScroll: true });
  }

  buildControls() {
    const { match, steps } = store;
    const moves = {
      Start: () => this.goTo(0),
      Back: () => this.goTo(store.shown - 1),
      Next: () => this.next(),
      End: () => this.goTo(steps.length),
    };
    const keys = { Home: moves.Start, ArrowLeft: moves.Back, ArrowRight: moves.Next, End: moves.End };
    onKey(this.signal, (event) => {
      if (!(event.key in keys) || event.target.closest?.("input, select, #log")) return;
      event.preventDefault();
      keys[event.key]();
    });
    const button = (name) => {
      const icon = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
      return html("button", { type: "button", class: "quiet", "aria-label": name, title: name, onclick: moves[name] }, icon);
    };
    const games = Array.from({ length: gameNumber(match) }, (_, index) => {
      const result = index < match.payoffs.length ? signed(match.payoffs[index]) : "in play";
      return html("option", { value: index + 1, selected: index + 1 === this.number }, `Game ${index + 1}: ${result}`);
    });
    const toGame = ({ target }) => location.replace(matchLink(match.id, target.value));
    const oninput = ({ target }) => this.goTo(target.valueAsNumber);
    this.slider = html("input", { type: "range", min: 0, max: steps.length, "aria-label": "Step", oninput });
    this.toggle = html("button", { type: "button", class: "primary", onclick: () => (this.playing ? this.stop() : this.play()) });
    fill(byId("choices"), [
      this.slider,
      html("div", { class: "buttons" }, button("Start"), button("Back"), this.toggle, button("Next"), button("End")),
      html(
        "div",
        { class: "buttons" },
        games.length > 1 && html("select", { "aria-label": "Game to replay", onchange: toGame }, games),
        html("a", { class: "quiet", href: matchLink(match.id) }, "Back to the match"),
      ),
    ]).className = "replay";
  }

  describe() {
    const { match, steps, shown } = store;
    const last = steps[shown - 1];
    const deeds = match.seats
      .filter((seat) => last && last.actions[seat] !== "wait")
      .map((seat) => `${seat === match.seat ? "You" : "They"}: ${last.labels[seat]}.`);
    const isEnd = shown === steps.length && this.payoff !== null;
    const where = shown ? `step ${shown} of ${steps.length}` : "the start";
    fill(byId("prompt"), isEnd ? `Replay: the end. ${verdict(this.payoff)}: ${signed(this.payoff)}` : `Replay: ${where}`);
    fill(byId("outcome"), html("p", { class: "note deeds" }, deeds.join(" ")));
    this.slider.value = String(shown);
    this.toggle.textContent = this.playing ? "Pause" : "Play";
    clearTimeout(this.noting);
    this.noting = setTimeout(() => this.noteStep(), 300); // browsers limit how often an address may change
  }

  // The address changes a moment before the signal says that the player has left.
  noteStep() {
    const { id, game } = place();
    const isStillHere = !this.signal.aborted && id === store.match.id && game === this.number;
    if (isStillHere) history.replaceState(null, "", matchLink(id, game, store.shown));
  }

  // Cuts short whatever is moving, and waits until it has stopped.
  async stop() {
    this.playing = false;
    skip();
    while (store.busy) await this.moving;
    this.signal.throwIfAborted();
    this.describe();
  }

  async goTo(step) {
    await this.stop();
    this.jump(Math.max(0, Math.min(step, store.steps.length)));
  }

  async next() {
    await this.stop();
    await this.animate();
  }

  async animate() {
    if (store.busy || store.shown === store.steps.length) return;
    skip(false);
    update({ busy: true });
    await (this.moving = this.animateNext().then(() => update({ busy: false })));
  }

  async play() {
    await this.goTo(store.shown % store.steps.length || 0);
    const run = (this.run = {});
    const goesOn = () => this.playing && this.run === run && !this.signal.aborted;
    this.playing = true;
    while (goesOn() && store.shown < store.steps.length) {
      await this.animate();
      if (hurried()) await new Promise((resolve) => setTimeout(resolve, READING_TIME));
    }
    if (goesOn()) await this.stop();
  }
}
