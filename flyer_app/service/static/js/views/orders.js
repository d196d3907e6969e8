// Dogfight 40,000: two forces face to face, each unit with its Order, and an arrow for each attack.

import { aircraft } from "../aircraft.js";
import { choiceButtons } from "../choices.js";
import { fill, html, svg, words } from "../dom.js";
import { motion, pause } from "../pace.js";
import { runningScore, scoreSheet, totalFor } from "./score.js";
import { COLOURS, hullBar } from "./sky.js";

/** @import { GameEvent, Match, View } from "../types.js" */

const RULE = "You score the points that the enemy loses, less your own, as a share of the larger force.";
const PLACES = { reserve: "In Reserve", disengaged: "Disengaged", destroyed: "Destroyed" };
const VERBS = { intercept: "intercepted", ram: "rammed", banzai: "dived on", bomb: "bombed", bomb_all: "bombed", shoot: "shot at", leap: "leapt at" };
const CALLED_OUT = ["turn", "order", "attacks", "departs", "holds_fire"];
const SHAPES = {
  vehicle: "M-48-34H48V-20H-48ZM-48 20H48V34H-48ZM-40-17H40V17H-40ZM40-3H60V3H40Z",
  troops: [[-28, -24], [-28, 24], [24, 0]].map(([x, y]) => `M${x - 19} ${y}a19 19 0 1 0 38 0a19 19 0 1 0-38 0`).join(""),
};

class Forces {
  constructor(stage, seat) {
    this.seat = seat;
    this.stage = stage;
    this.callout = html("p", { class: "callout" });
    /** Each unit's attack, from the `attacks` event, until its side's next turn. */
    this.made = new Map();
    this.attacker = this.struck = 0;
  }

  draw(scene = this.scene) {
    const { turn, turns, side, phase, forces, units, ordering } = scene.engagement;
    this.scene = scene;
    this.units = units;
    if (phase === "over") this.callout.textContent = "";
    const sides = [0, 1].map((seat) => units.filter((unit) => unit.seat === seat));
    const rows = Math.max(...sides.map((each) => each.length));
    this.heights = units.map((unit) => (100 * (sides[unit.seat].indexOf(unit) + 0.5)) / rows);
    this.cards = units.map((unit, index) => this.card(unit, this.made.get(index), index === ordering));
    this.arrows = html("div", { class: "arrows", "aria-hidden": "true" }, [...this.made.values()].map((made) => this.arrow(made, "made")));
    const column = (seat) =>
      html("div", { class: `line-up ${COLOURS[seat]}`, role: "list", style: `--rows: ${rows}` }, this.cards.filter((_, index) => units[index].seat === seat));
    const heading = (seat) => html("p", { class: `caption ${COLOURS[seat]}` }, seat === this.seat ? `You · ${forces[seat]}` : forces[seat]);
    const whose = side === this.seat ? "your" : "their";
    const clock = phase === "over" ? "The battle is over" : `Turn ${turn} of ${turns} · ${phase === "parting_shot" ? "a parting shot" : `${whose} ${phase === "orders" ? "Orders" : "attacks"}`}`;
    fill(
      this.stage,
      html(
        "div",
        { class: "forces panel" },
        html("header", {}, html("h2", {}, clock), runningScore(scene.score, this.seat)),
        html("div", { class: "front" }, heading(0), heading(1), column(0), this.arrows, column(1)),
        this.callout,
        html("p", { class: "note rule" }, RULE),
      ),
    );
  }

  card({ name, kind, role, points, place, order, life, full_life, dogfight_value, marks, weapons }, made, ordering) {
    const outline = kind === "flyer" ? aircraft(role) : svg("path", { class: "ground", d: SHAPES[kind] });
    const standing = PLACES[place] ?? (order && words(order).replace(/ ./, (letter) => letter.toUpperCase()));
    return html(
      "div",
      { class: `unit ${place === "destroyed" ? "wreck" : place === "table" ? "" : "away"}`, role: "listitem", "aria-current": ordering && "true" },
      svg("svg", { viewBox: "-62 -58 124 116", "aria-hidden": "true" }, outline),
      html(
        "div",
        {},
        html("b", {}, name),
        html("small", { class: "figures" }, `${points} points`, dogfight_value !== null && ` · Dogfight value ${dogfight_value}`),
        full_life > 1 && life > 0 && hullBar(life, full_life, "left"),
        standing && html("em", { class: place === "table" ? "order" : "mark" }, standing),
        marks.map((mark) => html("em", { class: "mark" }, mark)),
        made && html("span", { class: "deed" }, `${VERBS[made.attack]} ${this.units[made.target].name}`),
        html("small", { class: "arms" }, weapons.join(", ")),
      ),
    );
  }

  // The two sides' arrows pass a little apart, so that an attack and its answer are both seen.
  arrow({ unit, target }, kind) {
    const { seat } = this.units[unit];
    const [from, to] = [this.heights[unit], this.heights[target]];
    const line = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, svg("path", { d: `M0 ${from}C55 ${from} 35 ${to} 92 ${to}` }));
    return html("div", { class: `attack-arrow ${kind} ${COLOURS[seat]}` }, line, html("i", { style: `top: ${to}%` }));
  }

  /** @param {GameEvent} event */
  remember({ code, facts }) {
    if (code === "attacks") this.made.set(facts.unit, facts);
    if (code === "turn") for (const unit of this.made.keys()) if (this.units[unit].seat === facts.side) this.made.delete(unit);
  }

  /** @param {GameEvent} event */
  async enact(event) {
    const { code, facts, text } = event;
    this.remember(event);
    if (code === "attacks") [this.attacker, this.struck] = [facts.unit, facts.target];
    else if (code === "wins" && facts.unit !== this.attacker) this.struck = this.attacker;
    else if (code === "rammed") this.struck = facts.unit;
    else if (code === "fires_back" || code === "dangerous_terrain") this.struck = this.attacker;

    if (code === "attacks") {
      this.draw();
      motion(this.arrows.lastChild, { clipPath: ["inset(0 100% 0 0)", "inset(0)"] }, 450);
    }
    if (CALLED_OUT.includes(code)) await this.call(text, code === "attacks" ? 800 : 450);
    else if (code === "wins" || code === "tied") await this.call(code === "wins" ? `${text}.` : "The Dogfight is a tie.", 650);
    else if (code === "arrives" || code === "stays_away") await this.call(`${this.units[facts.unit].name}: ${text}.`, 500);
    else if (code === "damage" || code === "life_lost") {
      motion(this.cards[this.struck], { translate: ["-5px 3px", "5px -2px", "0 0"], backgroundColor: ["#7a3a22", "#7a3a2200"] }, 400);
      await this.call(`${this.units[this.struck].name}: ${text}.`, 450);
    }
  }

  async call(text, milliseconds) {
    this.callout.textContent = text;
    await pause(milliseconds);
  }

  // Draws the attacks that can be made, and lights one while its button has the pointer or the focus.
  point(buttons = []) {
    for (const attack of this.scene.engagement.attacks) {
      const arrow = this.arrows.appendChild(this.arrow(attack, "open"));
      const light = (on) => () => {
        for (const each of [arrow, this.cards[attack.unit], this.cards[attack.target]]) each.classList.toggle("lit", on);
      };
      const button = buttons.find((each) => each.dataset.action === attack.action);
      if (button) Object.assign(button, { onpointerenter: light(true), onfocus: light(true), onpointerleave: light(false), onblur: light(false) });
    }
  }
}

/** @type {(stage: HTMLElement, match: Match) => View} */
export function mount(stage, { seats, seat: name, opening }) {
  const seat = seats.indexOf(name);
  const forces = new Forces(stage, seat);
  forces.draw(opening);
  return {
    show(_, past = []) {
      forces.made.clear();
      forces.callout.textContent = "";
      for (const event of past.flatMap((step) => step.events)) forces.remember(event);
      forces.draw(past.at(-1)?.scene ?? opening);
    },
    async animate(step, tell) {
      for (const event of step.events) {
        tell(event);
        await forces.enact(event);
      }
      forces.draw(step.scene);
      await pause(250);
    },
    offer({ decision }, controls, choose) {
      const holding = (choice) => choice.action === "hold_fire";
      const buttons = choiceButtons([...decision.choices].sort((one, other) => +holding(one) - +holding(other)), choose);
      forces.draw();
      forces.point(buttons);
      fill(controls, buttons).className = "many wide";
    },
    outcome: () => ({
      headline: ["You lose", "A draw", "You win"][Math.sign(Math.round(1000 * totalFor(forces.scene.score, seat))) + 1],
      details: scoreSheet(forces.scene.score, seat, RULE),
    }),
  };
}
