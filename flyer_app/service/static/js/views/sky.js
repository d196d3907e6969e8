// The stage of one Dogfight, in any game: both flyers as they close and turn, their hull points, and the hidden dice.

import { aircraft } from "../aircraft.js";
import { choiceButtons } from "../choices.js";
import { die, pickedFaces } from "../die.js";
import { fill, html, svg, words } from "../dom.js";
import { motion, pause } from "../pace.js";

/** @import { Choice, GameEvent } from "../types.js" */

const PHASES = ["interception", "range", "manoeuvre", "pivot", "attack"];
const UNITS_AN_INCH = 8.5;
const BASE = 68;
const VOLLEYS = ["fires", "fires_drones", "defensive_fire", "last_volley"];
const CALLED_OUT = [...VOLLEYS, "boosts", "keeps", "wins", "chooses", "shoots_first", "uses", "saves_missiles"];
const HARMS = ["hull_points", "destroyed", "crew", "weapon_lost", "saved"];
const CONTESTS = {
  interception: "In a contest, each rolls a die and adds Pursuit.",
  manoeuvre: "In a contest, each rolls a die and adds Agility.",
  attack: "A contest goes by role, Fighters first, or else to a roll.",
};
const ODDS = {
  range: "The chances of a kill run from a head-on shot to one from behind.",
  pivot: "Each chance of a kill is for the flyer that shoots first.",
};

export const COLOURS = ["attacker", "defender"];

export function hullBar(left, whole, unit = "hull points") {
  const pips = Array.from({ length: whole }, (_, point) => html("i", { class: point >= left && "lost" }));
  return html("div", { class: "hull", role: "img", "aria-label": `${left} of ${whole} ${unit}` }, pips);
}

/**
 * Fills `controls` with a decision of a Dogfight. A hidden pick shows the dice that it sets.
 * @param {HTMLElement} controls
 * @param {any} fight
 * @param {number} seat
 * @param {Choice[]} choices
 * @param {(action: string) => void} choose
 */
export function offerFight(controls, fight, seat, choices, choose) {
  const own = fight.fighters.find((fighter) => fighter.seat === seat);
  const dice = (_, pick) => html("span", { class: "dice" }, pickedFaces(pick, own.two_dice).map(die));
  const key = html("p", { class: "note footnote" }, fight.hidden ? CONTESTS[fight.phase] : ODDS[fight.phase]);
  fill(controls, choiceButtons(choices, choose, fight.hidden ? dice : undefined), key).className = fight.hidden ? "three" : "many";
}

function starburst(x, radius) {
  return Array.from({ length: 20 }, (_, spike) => {
    const [angle, reach] = [(spike * Math.PI) / 10, radius * (spike % 2 ? 0.35 : 0.6 + 0.4 * Math.random())];
    return `${x + reach * Math.cos(angle)},${reach * Math.sin(angle)}`;
  }).join(" ");
}

class Side {
  constructor(fighter, defends, pilot) {
    const kind = `${COLOURS[fighter.seat]} ${defends ? "right" : "left"}`;
    this.fighter = fighter;
    this.inward = defends ? -1 : 1;
    this.hull = html("div", {});
    this.figures = html("p", { class: "note" });
    this.pick = html("div", { class: `pick ${kind}` });
    const role = html("p", { class: "caption" }, `${defends ? "Defender" : "Attacker"} · ${pilot}`);
    this.panel = html("div", { class: `pilot ${kind}` }, role, html("h2", {}, fighter.name), this.hull, this.figures);
    const arc = svg("path", { class: "arc", d: "M0 0 185-77A200 200 0 0 1 185 77Z" });
    const fire = [[-14, 16, 9], [-24, 20, 6], [-32, 17, 4]].map(([cx, cy, r]) => svg("circle", { class: "fire", cx, cy, r }));
    this.turning = svg("g", { class: "turning" }, arc, svg("g", { class: "bobbing" }, aircraft(fighter.role), fire));
    this.note = svg("text", { y: -BASE - 12 });
    this.figure = svg("g", { class: `craft ${kind}` }, svg("circle", { class: "base", r: BASE }), this.turning, this.note);
  }

  show(fighter, distance) {
    const { turn, jinking, pursuit, agility, marks, weapons } = fighter;
    this.fighter = fighter;
    this.x = -this.inward * ((distance * UNITS_AN_INCH) / 2 + BASE);
    this.figure.style.translate = `${this.x}px`;
    this.turning.style.rotate = `${(this.inward > 0 ? 0 : 180) - this.inward * turn}deg`;
    this.figure.classList.toggle("jinking", jinking);
    this.note.textContent = jinking ? "Jinking" : turn ? `Turned ${turn}°` : "";
    fill(this.figures, `Pursuit ${pursuit} · Agility ${agility}`, marks.map((mark) => [" ", html("em", { class: "mark" }, mark)]));
    this.panel.title = weapons.join("\n");
    this.setHull(fighter.hull_points);
  }

  setHull(left) {
    this.left = left;
    fill(this.hull, hullBar(left, this.fighter.full_hull_points));
    this.figure.classList.toggle("damaged", left < this.fighter.full_hull_points);
    this.figure.classList.toggle("destroyed", !left);
    if (!left) this.note.textContent = "Destroyed";
  }

  reveal(pick, twoDice = this.fighter.two_dice) {
    const faces = pickedFaces(pick, twoDice);
    fill(this.pick, html("span", { class: "dice" }, faces.map(die)), html("b", {}, faces.map((face) => this.fighter.picks[face - 1]).join(" + ")));
  }
}

export class Sky {
  /**
   * @param {any} fight The API's `FightScene`.
   * @param {number} seat The player's.
   * @param {string} [opponent] Who flies the other.
   */
  constructor(fight, seat, opponent = "them") {
    this.sides = fight.fighters.map((fighter, defends) => new Side(fighter, defends, fighter.seat === seat ? "you" : opponent));
    this.ruler = svg("path", { class: "ruler", d: "M-1 0H1M-1-7V7M1-7V7" });
    this.distance = svg("text", { class: "distance", y: 98 });
    const rings = [110, 220, 330, 440].map((r) => svg("circle", { class: "ring", r }));
    const figures = this.sides.map((side) => side.figure);
    this.picture = svg("svg", { viewBox: "-430 -110 860 220", role: "img" }, rings, this.ruler, this.distance, figures);
    this.callout = html("p", { class: "callout" });
    this.phases = PHASES.map((phase) => html("li", {}, words(phase)));
    this.element = html(
      "div",
      { class: "sky" },
      html("div", { class: "pilots" }, this.sides.map((side) => side.panel)),
      this.picture,
      html("div", { class: "picks" }, this.sides.map((side) => side.pick)),
      this.callout,
      html("ol", { class: "phases" }, this.phases),
    );
    this.show(fight);
  }

  // Once the Dogfight is over, the flyers stay where they fired.
  show({ phase, distance, fighters }) {
    for (const [index, item] of this.phases.entries()) item.ariaCurrent = PHASES[index] === phase ? "step" : null;
    const stays = phase === "over" && this.distance.textContent;
    for (const [index, side] of this.sides.entries()) {
      const fighter = fighters[index];
      if (stays) side.setHull(fighter.hull_points);
      else side.show(fighter, distance);
      if (fighter.pick !== null) side.reveal(fighter.pick);
    }
    if (phase === "over") this.callout.textContent = "";
    if (stays) return;
    this.ruler.style.transform = `translateY(62px) scaleX(${(distance * UNITS_AN_INCH) / 2})`;
    this.distance.textContent = `${distance}″`;
    const notes = this.sides.filter((side) => side.note.textContent).map((side) => ` ${side.fighter.name}: ${side.note.textContent}.`);
    this.picture.ariaLabel = `The flyers are ${distance} inches apart.${notes.join("")}`;
  }

  conceal() {
    for (const { pick, fighter } of this.sides) {
      fill(pick, html("span", { class: "dice" }, die("?"), fighter.two_dice && die("?")), html("span", { class: "note" }, "Hidden"));
    }
  }

  /** @param {GameEvent} event The next of a step. Those that are no part of this Dogfight do nothing. */
  async enact({ code, facts, text }) {
    const own = this.sides.find((side) => side.fighter.unit === facts.unit);
    if (VOLLEYS.includes(code) && own) [this.shooter, this.struck] = [own, this.sides.find((side) => side !== own)];
    else if ("unit" in facts || "seat" in facts) this.shooter = this.struck = null;

    if (code === "picks") await this.reveal(facts);
    else if (own && CALLED_OUT.includes(code)) {
      if (code === "keeps") own.reveal(facts.pick, false);
      await this.call(text, own, 650);
    } else if (code === "standard_range") await this.call(`${this.callout.textContent} ${text}`, this.caller, 900);
    else if (own && code === "mended") own.setHull(facts.left);
    else if (!this.shooter) return;
    else if (code === "hurts_itself") this.struck = this.shooter;
    else if (code === "silent") await this.call(`${this.shooter.fighter.name}: ${text}`, this.shooter, 700);
    else if (code === "hits") await this.shoot(facts.hits);
    else if (HARMS.includes(code)) {
      if (code === "hull_points" || code === "destroyed") this.damage(this.struck, facts.left ?? 0);
      await this.call(`${this.struck.fighter.name}: ${text}.`, this.struck, 450);
    }
  }

  showPicks(picks) {
    this.sides[0].reveal(picks.attacker);
    this.sides[1].reveal(picks.defender);
  }

  async reveal(picks) {
    this.callout.textContent = "";
    this.showPicks(picks);
    for (const { pick } of this.sides) motion(pick.firstChild, { rotate: ["-200deg", "0deg"], scale: [0.3, 1.35, 1] }, 550);
    await pause(900);
  }

  async call(text, side, milliseconds) {
    this.caller = side;
    fill(this.callout, text).className = `callout ${COLOURS[side.fighter.seat]}`;
    await pause(milliseconds);
  }

  async shoot(hits) {
    const { shooter, struck } = this;
    const wide = (Math.random() < 0.5 ? -1 : 1) * (60 + 40 * Math.random());
    const [x, y] = hits ? [struck.x, wide / 8] : [struck.x * 1.5, wide];
    const tracer = svg("path", { class: `tracer ${COLOURS[shooter.fighter.seat]}`, d: `M${shooter.x} 0 ${x} ${y}`, pathLength: 1 });
    this.flash(tracer, { strokeDashoffset: [0.15, -1] }, 320);
    await pause(220);
  }

  damage(side, left) {
    const blast = svg("polygon", { class: "blast", points: starburst(side.x, left ? 50 : 120) });
    this.flash(blast, { scale: [0.1, 1], opacity: [1, 1, 0] }, 700);
    motion(side.turning, { translate: ["-6px 4px", "6px -3px", "-3px 2px", "0 0"] }, 300);
    side.setHull(left);
  }

  async flash(shape, frames, milliseconds) {
    this.picture.append(shape);
    await motion(shape, frames, milliseconds);
    shape.remove();
  }
}
