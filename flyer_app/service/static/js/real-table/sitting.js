// Playing at a real table: the opponent commits, the player enters a choice and the dice, and the referee rules.

import { call } from "../api.js";
import { Arena, onKey, renewed, verdict } from "../arena.js";
import { KEYS } from "../choices.js";
import { claimGesture, settled } from "../clicks.js";
import { byId, fill, html, showProblem, signed, words } from "../dom.js";
import { skip } from "../pace.js";
import { withProgress } from "../progress.js";
import { store, update } from "../store.js";
import { pad, tray } from "./pad.js";

/** @import { MatchRecord, Turn } from "./record.js" */

const FULL = "This browser has no room to keep the game, so a reload would lose the latest moves.";
const MEASURING = "Places are in inches from the table’s south-west corner: first east, then north.";

const withDie = (turn, face) => ({ ...turn, dice: [...turn.dice, face] });
const button = (kind, text, onclick, key = null) => html("button", { type: "button", class: kind, "data-key": key ?? false, onclick }, text);

// A phone has room for the table and the controls only once the heading has scrolled away.
function showControls(mostPixels) {
  const hidden = byId("choices").getBoundingClientRect().bottom + 8 - innerHeight;
  if (hidden > 0 || mostPixels < 0) scrollBy(0, Math.min(Math.max(0, hidden), mostPixels));
}

export class Sitting extends Arena {
  /**
   * @param {MatchRecord} record
   * @param {AbortSignal} signal
   */
  constructor(record, signal) {
    super(signal);
    this.record = record;
    /** The die that is asked for, if one is. */
    this.needs = null;
    /** Faces that were entered faster than the server answers. */
    this.typedAhead = [];
    /** The lines of the log that tell of a step which still lacks a die. */
    this.unfinished = null;
    update({ busy: false });
    byId("undo").onclick = () => this.undo();
    onKey(signal, (event) => event.repeat || this.press(event));
  }

  press({ key, target }) {
    const isTyping = target.matches("input") && !/^[ur]$/i.test(key);
    if (isTyping) return;
    if (/^(u|Backspace)$/i.test(key)) this.undo();
    else if (this.needs) byId("choices").querySelector(`[data-key="${CSS.escape(key.toLowerCase())}"]`)?.click();
    else byId("choices").querySelectorAll(".choice")[KEYS.indexOf(key)]?.click();
  }

  // One task at a time. An entry is recorded only once the referee has taken it, so a failed task loses nothing else.
  async run(task) {
    if (store.busy || this.signal.aborted) return;
    showProblem(null);
    update({ busy: true });
    try {
      await task();
    } catch (error) {
      this.signal.throwIfAborted();
      this.needs = null;
      byId("battle").hidden = false;
      this.offer("Your game is kept", "buttons", button("primary", "Try again", () => this.resume()));
      showProblem(error);
    }
    this.typedAhead = [];
    byId("undo").ariaDisabled = this.record.lastEntry < 0 ? "true" : null;
    update({ busy: false });
  }

  request(label, path, fields) {
    return withProgress(label, call("POST", path, { ...this.record.setup, ...fields }, this.signal));
  }

  /** @param {Partial<Turn>} turn */
  referee({ state, actions, dice }) {
    return this.request("Asking the referee…", "table", { seat: this.record.seat, state, actions, dice });
  }

  save() {
    if (!this.record.save()) showProblem(new Error(FULL));
  }

  take(ruling) {
    const { setup, opponent, payoffs, steps } = this.record;
    const { situation, payoff } = (this.ruling = ruling);
    const notes = situation.board ? [MEASURING, ...ruling.notes] : ruling.notes;
    const match = { ...situation, game: setup.game, opponent, notes, payoffs: situation.over ? [...payoffs, payoff] : payoffs };
    update({ match, steps });
  }

  resume(change = () => {}) {
    return this.run(async () => {
      change();
      this.needs = this.unfinished = null;
      this.take(await this.referee(this.record.turns.at(-2) ?? {}));
      update({ shown: store.steps.length });
      this.mount();
      this.showScore(store.match.payoffs);
      await this.playOn(this.record.turn);
    });
  }

  undo() {
    if (this.record.lastEntry >= 0) this.resume(() => [this.record.undo(), this.save()]);
  }

  /** @param {Turn} turn The open turn, with whatever has just been entered. */
  async playOn(turn) {
    const { record } = this;
    for (; !store.match.over; turn = record.turn) {
      const { choosing } = this.ruling;
      const other = choosing.find((seat) => seat !== record.seat);
      if (other && !turn.actions[other]) {
        turn.actions[other] = await this.opponentsActions(other);
        this.save();
      }
      if (choosing.includes(record.seat) && !turn.actions[record.seat]) return this.ask(Boolean(other));
      const ruling = await this.referee(turn);
      Object.assign(record.turn, turn);
      if (!ruling.needs) record.close(ruling.steps, ruling.situation.state);
      this.save();
      if (ruling.needs) return this.askForDie(ruling);
      await this.playBack(ruling, turn.dice.length > 0);
    }
    await this.finish();
  }

  async opponentsActions(seat) {
    const { opponent, draw, history } = this.record;
    const asked = { agent: opponent, seat, state: store.match.state, seed: draw, history, whole_move: true };
    const { action, move } = await this.request("The opponent is thinking…", "act", asked);
    return move?.actions ?? [action];
  }

  // Dice that the player has just rolled need no replay.
  async playBack(ruling, wereRolled) {
    if (this.unfinished) this.jump(store.shown);
    this.needs = this.unfinished = null;
    this.typedAhead = [];
    this.take(ruling);
    skip(wereRolled);
    byId("skip").hidden = wereRolled;
    if (wereRolled) this.offer("", "");
    while (store.shown < store.steps.length) await this.animateNext();
    byId("skip").hidden = true;
  }

  offer(prompt, layout, ...controls) {
    fill(renewed("choices"), controls).className = layout;
    for (const id of ["outcome", "seal"]) fill(byId(id));
    fill(byId("prompt"), prompt).focus({ preventScroll: true });
    this.log?.showLatest();
  }

  async ask(isHidden) {
    const { record } = this;
    const choose = (...actions) => {
      const turn = { ...record.turn, actions: { ...record.turn.actions, [record.seat]: actions } };
      if (!this.needs && claimGesture()) this.run(() => this.playOn(turn));
    };
    await this.settled();
    this.offer(store.match.decision.question, "");
    this.view.offer(store.match, byId("choices"), choose);
    fill(byId("seal"), isHidden && `✓ ${words(record.opponent.split(":")[0])} has already made its pick.`);
    showControls(isHidden && !byId("choices").matches(".on-table") ? Infinity : byId("stage").parentElement.getBoundingClientRect().top);
  }

  async askForDie({ needs, steps }) {
    await this.showUnfinished(steps);
    this.needs = needs;
    if (this.typedAhead.length && needs.sides === 6) return this.playOn(withDie(this.record.turn, this.typedAhead.shift()));
    const enter = (face) => (store.busy ? this.typedAhead.push(face) : this.run(() => this.playOn(withDie(this.record.turn, face))));
    const roll = button("quiet", ["Roll the rest for me ", html("kbd", {}, "R")], () => this.run(() => this.rollTheRest()), "r");
    const prompt = [html("small", {}, needs.situation), " ", needs.instruction];
    this.offer(prompt, "pad", pad(needs, enter), html("div", { class: "under" }, tray(this.record.turn.dice), roll));
    showControls(Infinity);
  }

  // What has happened up to the die that is needed, such as the picks. The next ruling tells it again, with that die.
  async showUnfinished(steps) {
    if (!this.unfinished) {
      skip();
      for (const step of steps) await this.view.animate(step, () => {});
      await this.settled();
    }
    for (const block of this.unfinished ?? []) block.remove();
    const told = new Set(this.log.element.children);
    for (const step of steps) this.log.begin(step)();
    this.unfinished = [...this.log.element.children].filter((block) => !told.has(block));
    for (const block of this.unfinished) block.classList.add("past"); // so that it does not slide in at each die
  }

  async settled() {
    await settled();
    this.signal.throwIfAborted();
  }

  async rollTheRest() {
    const { turn } = this.record;
    while (this.needs && turn === this.record.turn) await this.playOn(withDie(turn, 1 + Math.floor(Math.random() * this.needs.sides)));
  }

  async finish() {
    const { match, steps } = store;
    const { payoff } = this.ruling;
    const outcome = this.view.outcome?.(match, steps);
    const again = () => this.resume(() => [this.record.nextGame(payoff), this.save()]);
    await this.settled();
    this.offer(`${outcome?.headline ?? verdict(payoff)}: ${signed(payoff)}`, "buttons", button("primary", "Fly again", again));
    fill(byId("outcome"), outcome?.details);
    this.showScore(match.payoffs);
  }
}
