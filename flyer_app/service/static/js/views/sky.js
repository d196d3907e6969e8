// The stage of a Dogfight: both flyers as they close and turn, their hull points, and the two hidden dice.

import { aircraft } from "../aircraft.js";
import { die, pickedDice } from "../die.js";
import { fill, html, svg, words } from "../dom.js";
import { motion } from "../pace.js";

const PHASES = ["interception", "range", "manoeuvre", "pivot", "attack"];
const START = 36;
const UNITS_AN_INCH = 8.5;
const BASE = 68;

export const isHiddenPick = (state) => ["interception", "manoeuvre", "attack"].includes(state.phase);

function starburst(x, radius) {
  return Array.from({ length: 20 }, (_, spike) => {
    const [angle, reach] = [(spike * Math.PI) / 10, radius * (spike % 2 ? 0.35 : 0.6 + 0.4 * Math.random())];
    return `${x + reach * Math.cos(angle)},${reach * Math.sin(angle)}`;
  }).join(" ");
}

class Side {
  constructor(seat, flyer, index, pilot) {
    Object.assign(this, { seat, flyer, inward: index ? -1 : 1 });
    this.hull = html("div", { class: "hull", role: "img" });
    this.pick = html("div", { class: `pick ${seat}` });
    const role = html("p", { class: "caption" }, `${words(seat)} · ${pilot}`);
    this.panel = html("div", { class: `pilot ${seat}` }, role, html("h2", {}, flyer.name), this.hull);
    const arc = svg("path", { class: "arc", d: "M0 0 185-77A200 200 0 0 1 185 77Z" });
    const fire = [[-14, 16, 9], [-24, 20, 6], [-32, 17, 4]].map(([cx, cy, r]) => svg("circle", { class: "fire", cx, cy, r }));
    this.turning = svg("g", { class: "turning" }, arc, svg("g", { class: "bobbing" }, aircraft(flyer.role), fire));
    this.note = svg("text", { y: -BASE - 12 });
    this.figure = svg("g", { class: `craft ${seat}` }, svg("circle", { class: "base", r: BASE }), this.turning, this.note);
    this.atStart = flyer.condition?.hull_points ?? flyer.hull_points;
    this.setHull(this.atStart);
  }

  setHull(left) {
    const whole = this.flyer.hull_points;
    this.left = left;
    this.hull.ariaLabel = `${left} of ${whole} hull points`;
    fill(this.hull, Array.from({ length: whole }, (_, point) => html("i", { class: point >= left && "lost" })));
    this.figure.classList.toggle("damaged", left < whole);
    this.figure.classList.toggle("destroyed", !left);
    if (!left) this.note.textContent = "Destroyed";
  }

  place(distance, turn, jinking) {
    this.x = -this.inward * ((distance * UNITS_AN_INCH) / 2 + BASE);
    this.figure.style.translate = `${this.x}px`;
    this.turning.style.rotate = `${(this.inward > 0 ? 0 : 180) - this.inward * turn}deg`;
    this.figure.classList.toggle("jinking", jinking);
    this.note.textContent = jinking ? "Jinking" : turn ? `Turned ${turn}°` : "";
  }
}

export class Sky {
  constructor(view) {
    const pilot = (seat) => (seat === view.seat ? "you" : view.opponent);
    this.sides = view.seats.map((seat, index) => new Side(seat, view.flyers[index], index, pilot(seat)));
    this.ruler = svg("path", { class: "ruler", d: "M-1 0H1M-1-7V7M1-7V7" });
    this.distance = svg("text", { class: "distance", y: 98 });
    const rings = [110, 220, 330, 440].map((r) => svg("circle", { class: "ring", r }));
    const figures = this.sides.map((side) => side.figure);
    this.picture = svg("svg", { viewBox: "-430 -130 860 240", role: "img" }, rings, this.ruler, this.distance, figures);
    this.phases = PHASES.map((phase) => html("li", {}, words(phase)));
    this.element = html(
      "div",
      { class: "sky" },
      html("div", { class: "pilots" }, this.sides.map((side) => side.panel)),
      this.picture,
      html("div", { class: "picks" }, this.sides.map((side) => side.pick)),
      html("ol", { class: "phases" }, this.phases),
    );
    this.show(view.steps[0]?.state ?? view.state);
  }

  show(state) {
    const now = PHASES.indexOf(state.phase === "volley" ? "attack" : (state.table ?? state.phase));
    this.phases.forEach((item, index) => (item.ariaCurrent = index === now ? "step" : null));
    if (state.phase === "over") {
      for (const side of this.sides) this.damage(side, state[`${side.seat}_hull_points`]);
      return;
    }
    const distance = state.distance ?? START;
    for (const side of this.sides) side.place(distance, state[`${side.seat}_turn`] ?? 0, state.jinking === side.seat);
    this.ruler.style.transform = `translateY(62px) scaleX(${(distance * UNITS_AN_INCH) / 2})`;
    this.distance.textContent = `${distance}″`;
    this.picture.ariaLabel = `The flyers are ${distance} inches apart. ${this.sides.map((side) => side.note.textContent).join("")}`;
  }

  conceal(state) {
    if (isHiddenPick(state)) for (const side of this.sides) fill(side.pick, die("?"), html("span", { class: "note" }, "Hidden"));
  }

  reveal(step) {
    const shown = isHiddenPick(step.state) ? this.sides : step.state.phase === "keep" ? [this.sides[0]] : [];
    for (const side of shown) {
      fill(side.pick, pickedDice(step.indices[side.seat], step.actions[side.seat]), html("b", {}, step.labels[side.seat]));
      motion(side.pick.firstChild, { rotate: ["-200deg", "0deg"], scale: [0.3, 1.35, 1] }, 550);
    }
  }

  // The shooting is drawn from its narration. The hull points that count come with the last state.
  enact(line) {
    this.shooter = this.sides.find((side) => line.startsWith(`${side.flyer.name} fires`)) ?? this.shooter;
    if (!this.shooter || !/^ {4}.*\[\d\]/.test(line)) return;
    const target = this.sides.find((side) => side !== this.shooter);
    const wide = (Math.random() < 0.5 ? -1 : 1) * (60 + 40 * Math.random());
    const [x, y] = line.endsWith("miss") ? [target.x * 1.5, wide] : [target.x, wide / 8];
    const tracer = svg("path", { class: `tracer ${this.shooter.seat}`, d: `M${this.shooter.x} 0 ${x} ${y}`, pathLength: 1 });
    this.flash(tracer, { strokeDashoffset: [0.15, -1] }, 320);
    const left = line.match(/hull points down to (\d+)|, destroyed/);
    if (left) this.damage(target, Number(left[1] ?? 0));
  }

  damage(side, left) {
    if (left < side.left) {
      const blast = svg("polygon", { class: "blast", points: starburst(side.x, left ? 50 : 120) });
      this.flash(blast, { scale: [0.1, 1], opacity: [1, 1, 0] }, 700);
      motion(side.turning, { translate: ["-6px 4px", "6px -3px", "-3px 2px", "0 0"] }, 300);
    }
    side.setHull(left);
  }

  async flash(shape, frames, milliseconds) {
    this.picture.append(shape);
    await motion(shape, frames, milliseconds);
    shape.remove();
  }

  outcome(seat) {
    const own = this.sides.find((side) => side.seat === seat);
    const other = this.sides.find((side) => side !== own);
    if (!own.left) return other.left ? "You are shot down" : "Both flyers go down";
    if (!other.left) return "You shoot them down";
    return this.sides.some((side) => side.left < side.atStart) ? "Hits, but no kill" : "Both fly on, unharmed";
  }
}
