// A match at a real table, as this browser keeps it. The server keeps nothing.

/** @import { State, Step } from "../types.js" */

/**
 * One request to the referee. The last turn of a game is open, and only it has no `steps`.
 * @typedef {{state: State | null, actions: Record<string, string[]>, dice: number[], steps?: Step[]}} Turn
 */

const KEY = "flyer-env real table";
const FORMAT = 1;
const HISTORY_CHARACTERS = 120_000; // half of what a request may hold

/** @type {(state: State | null) => Turn} */
const openTurn = (state) => ({ state, actions: {}, dice: [] });

export class MatchRecord {
  /** From the set-up form's request, or from what was stored. */
  constructor({ seat, opponent, seed = Math.floor(Math.random() * 2 ** 32), turns = [openTurn(null)], earlier = [], payoffs = [], ...setup }) {
    this.setup = setup;
    this.seat = seat;
    this.opponent = opponent;
    this.seed = seed;
    /** @type {Turn[]} */
    this.turns = turns;
    this.earlier = earlier;
    this.payoffs = payoffs;
  }

  static stored() {
    try {
      const { format, ...fields } = JSON.parse(localStorage.getItem(KEY));
      return format === FORMAT ? new MatchRecord(fields) : null;
    } catch {
      return null;
    }
  }

  /** Whether the browser had room for it. */
  save() {
    const { setup, ...rest } = this;
    try {
      localStorage.setItem(KEY, JSON.stringify({ format: FORMAT, ...setup, ...rest }));
      return true;
    } catch {
      return false;
    }
  }

  static onChangeElsewhere(react) {
    addEventListener("storage", ({ key }) => key === KEY && react());
  }

  get turn() {
    return this.turns.at(-1);
  }

  get steps() {
    return this.turns.flatMap((turn) => turn.steps ?? []);
  }

  /** The same at the same point of a game, so that undoing never makes the opponent pick anew. */
  get draw() {
    return (this.seed + 10_000 * this.payoffs.length + this.turns.length) % 2 ** 52;
  }

  /** Only `adaptive` has a memory. */
  get history() {
    if (!this.opponent.startsWith("adaptive")) return [];
    return [...this.earlier, this.steps.map(({ state, actions }) => ({ state, actions }))].flat();
  }

  close(steps, state) {
    this.turn.steps = steps;
    this.turns.push(openTurn(state));
  }

  nextGame(payoff) {
    this.earlier.push(this.history.slice(this.earlier.flat().length));
    while (JSON.stringify(this.earlier).length > HISTORY_CHARACTERS) this.earlier.shift();
    this.payoffs.push(payoff);
    this.turns = [openTurn(null)];
  }

  get lastEntry() {
    return this.turns.findLastIndex(({ actions, dice }) => dice.length || this.seat in actions);
  }

  /** Takes back the player's last die or choice, and all that followed. */
  undo() {
    this.turns.length = this.lastEntry + 1;
    delete this.turn.steps;
    if (this.turn.dice.length) this.turn.dice.pop();
    else delete this.turn.actions[this.seat];
  }
}
