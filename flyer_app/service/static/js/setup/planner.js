// A form that asks the server about the choices in the address, and draws its answer. The server alone knows the rules.

import { call } from "../api.js";
import { fill, sentence } from "../dom.js";
import { button } from "./controls.js";
import { Choices, chosenMission, holding, lean, linesOf, planOf } from "./plan.js";
import { element, redraw } from "./redraw.js";

const TYPING_PAUSE = 300;
let menu = null;

export class Planner {
  /** `view` gives the form's children, once `menu` is known. */
  constructor(holder, screen, view) {
    this.choices = new Choices(screen);
    this.view = view;
    this.form = element("form", { class: "planner", novalidate: true });
    this.form.onsubmit = (event) => event.preventDefault();
    fill(holder, this.form);
    /** The newest answer of POST /v1/setups, and the mission that it is about. */
    this.answer = this.about = null;
    /** Why there is no newer one. */
    this.failure = null;
    /** By seat, what came of the last army list. */
    this.imports = {};
    this.pending = null;
    this.asked = this.answered = 0;
  }

  get menu() {
    return menu;
  }

  get game() {
    return menu.games.find(({ name }) => name === this.choices.game) ?? menu.games[0];
  }

  get problem() {
    return this.failure?.message ?? this.answer?.problem;
  }

  get isBusy() {
    return this.asked !== this.answered;
  }

  show() {
    if (!this.choices.resume()) this.pending = this.ask(++this.asked);
    return this.pending;
  }

  /** The fields of a request that choose the game, once every change is answered. Null if it cannot be played. */
  async request() {
    while (this.isBusy) await this.pending;
    return this.failure ? null : this.answer?.request;
  }

  async ask(turn) {
    const about = `${this.choices.game}/${chosenMission()}`;
    this.form.ariaBusy = "true";
    this.form.classList.toggle("changing", about !== this.about);
    if (!this.answer) this.draw();
    let [answer, failure] = [about === this.about ? this.answer : null, null];
    try {
      menu ??= await call("GET", "setups");
      if (!this.answer) this.draw();
      if (document.activeElement?.matches("textarea, [type=text]")) await new Promise((done) => setTimeout(done, TYPING_PAUSE));
      if (turn === this.asked) answer = await call("POST", "setups", this.withinLimit(planOf(this.game)));
    } catch (error) {
      failure = error;
    }
    if (turn !== this.asked) return;
    if (about !== this.about) this.imports = {};
    Object.assign(this, { answer, about, failure, answered: turn });
    this.form.ariaBusy = null;
    this.form.classList.remove("changing");
    this.draw();
  }

  withinLimit(body) {
    if (new Blob([JSON.stringify(body)]).size <= menu.body_bytes) return body;
    throw new Error(`That is more than the server’s limit of ${menu.body_bytes / 1024} KB.`);
  }

  draw() {
    redraw(this.form, menu ? this.view(this) : this.status());
  }

  /** What stands in the way, if anything does. */
  status() {
    const text = this.problem ? sentence(this.problem) : this.answer ? "" : "Loading…";
    return element(
      "div",
      { class: this.problem ? "status wrong" : "status" },
      element("p", { role: "status", tabindex: -1 }, text),
      this.failure?.mayPass && button("Try again", () => dispatchEvent(new Event("hashchange"))),
    );
  }

  /** A force's lines as they are now, which may be ahead of the answer. */
  lines(force) {
    return linesOf(force.seat) ?? force.units.map(({ line }) => lean(line));
  }

  setLines(force, lines) {
    this.choices.change(holding(force.seat, lines));
  }
}
