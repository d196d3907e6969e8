// Acts out a step's events on the map.

import { svg } from "../../dom.js";
import { motion, pause } from "../../pace.js";
import { ahead, apart, headingTo, line, SEATS, translate } from "./shapes.js";

/** @import { GameEvent } from "../../types.js" */

const TRAVELS = ["flies", "leaves", "moves", "runs", "routs", "makes_room", "assaults"];
const APPEARS = ["comes_on", "forms_up", "appears", "returns", "disembarks", "drops"];
const AIMS = ["fires_at", "bombs", "attacks", "answers", "strikes", "assaults", "fights_on"];
const SHOOTS = ["weapon", "fires", "battery"];
const BURSTS = ["marker", "struck", "objective_lands"];
const REMARKS = ["jinks", "stalls", "lands", "embarks", "crashes", "explodes", "flat_out", "pattern", "spotted", "too_shaken", "dogfight", "no_dogfight", "air_superiority"];

export class Playback {
  constructor(map) {
    this.map = map;
  }

  /** @param {GameEvent} event */
  async enact({ code, facts, text }) {
    const { map } = this;
    const { unit, x, y } = facts;
    if ([...AIMS, ...REMARKS].includes(code)) map.say(text);
    if (APPEARS.includes(code)) await this.appear(unit, [x, y], facts.heading);
    else if (TRAVELS.includes(code) && x !== undefined) await this.travel(unit, [x, y]);
    else if (code === "turns" || code === "pivots") await this.turn(unit, facts.heading);
    else if (code === "flies_off") await this.flyOff(unit);
    else if (REMARKS.includes(code)) await pause(500);
    else if (BURSTS.includes(code)) await this.burst([x, y], 2.5);
    else if (SHOOTS.includes(code)) await this.shoot();
    if ((AIMS.includes(code) || code === "at_target") && "target" in facts) this.attack = { shooter: unit ?? this.attack?.shooter, target: facts.target };
  }

  async appear(unit, at, heading) {
    const own = this.map.units[unit];
    const flies = ["fighter", "attack", "bomber"].includes(this.map.board.units[unit].shape);
    Object.assign(own, { at, heading: heading ?? own.heading, height: flies ? 2 : own.height, trail: [], tag: "" });
    this.map.redraw();
    await motion(this.map.pieces.get(unit), { opacity: [0, 1] }, 300);
  }

  async turn(unit, heading) {
    const own = this.map.units[unit];
    const by = ((((heading - own.heading) % 360) + 540) % 360) - 180;
    if (!own.at || Math.abs(by) < 1) return;
    own.heading = heading;
    this.map.redraw();
    const parts = [...this.map.pieces.get(unit).querySelectorAll(".turned")];
    await Promise.all(parts.map((part) => motion(part, { rotate: [`${by - heading}deg`, `${-heading}deg`] }, 220)));
  }

  async travel(unit, to) {
    const own = this.map.units[unit];
    const from = own.at;
    if (!from || apart(from, to) < 0.1) return;
    await this.turn(unit, headingTo(from, to));
    Object.assign(own, { at: to, trail: [], lined_up: false });
    this.map.redraw();
    const duration = 280 + 11 * apart(from, to);
    const label = this.map.labels?.get(unit);
    if (label) motion(label, { translate: [`${from[0] - to[0]}px ${to[1] - from[1]}px`, "0 0"] }, duration);
    await motion(this.map.pieces.get(unit), { translate: [from, to].map(([x, y]) => `${x}px ${-y}px`) }, duration);
  }

  async flyOff(unit) {
    const own = this.map.units[unit];
    if (!own.at) return;
    const frames = { translate: [own.at, ahead(own.at, own.heading, 30)].map(([x, y]) => `${x}px ${-y}px`), opacity: [1, 0] };
    this.map.labels?.get(unit)?.remove();
    await motion(this.map.pieces.get(unit), frames, 500);
    own.at = null;
    this.map.redraw();
  }

  async shoot() {
    const { units, board } = this.map;
    const [from, to] = [units[this.attack?.shooter]?.at, units[this.attack?.target]?.at];
    if (!from || !to) return;
    this.firedAt = this.attack.target;
    const tracer = svg("path", { class: `streak ${SEATS[board.units[this.attack.shooter].seat]}`, d: line([from, to]), pathLength: 1 });
    await this.flash(tracer, { strokeDashoffset: [0.25, -1] }, 300);
  }

  burst(at, radius) {
    return this.flash(svg("circle", { class: "burst", cx: at[0], cy: -at[1], r: radius }), { scale: [0.2, 1.2], opacity: [1, 0] }, 380);
  }

  // Shows what each unit lost between two positions, once the later is drawn.
  async settle(before, after) {
    const notices = after.units.flatMap((now, unit) => {
      const was = before.units[unit];
      const destroyed = was.life > 0 && now.losses > was.losses;
      const ailments = unit === this.firedAt ? now.status.filter((word) => !was.status.includes(word)) : [];
      const harm = destroyed ? ["Destroyed"] : [now.life < was.life && `−${was.life - now.life}`, ...ailments].filter(Boolean);
      const at = was.at ?? now.at;
      if (!at || !(harm.length || unit === this.firedAt)) return [];
      return [this.notice(at, harm.join(", ") || "No effect", harm.length > 0), destroyed && this.burst(at, 5)];
    });
    this.firedAt = null;
    await Promise.all(notices);
  }

  notice(at, words, harmful) {
    const text = svg("text", { class: harmful ? "notice harmful" : "notice", y: -14 }, words);
    const holder = svg("g", {}, svg("g", { transform: `${translate(at)} scale(${this.map.pixel ?? 0.1})` }, text));
    return this.flash(holder, { translate: ["0 0", "0 -2px"], opacity: [1, 1, 1, 0] }, harmful ? 1000 : 600);
  }

  async flash(shape, frames, milliseconds) {
    this.map.layers.effects.append(shape);
    await motion(shape, frames, milliseconds);
    shape.remove();
  }
}
