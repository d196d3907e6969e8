// What things on the table look like. Everything is in inches, and north is up, so y is drawn negated.

import { aircraft } from "../../aircraft.js";
import { svg } from "../../dom.js";

export const SEATS = ["attacker", "defender"];

export const translate = ([x, y]) => `translate(${x} ${-y})`;
export const line = (points) => `M${points.map(([x, y]) => `${x} ${-y}`).join("L")}`;
export const apart = (one, other) => Math.hypot(other[0] - one[0], other[1] - one[1]);
export const headingTo = (from, to) => (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;

export function ahead([x, y], heading, inches) {
  const angle = (heading * Math.PI) / 180;
  return [x + inches * Math.cos(angle), y + inches * Math.sin(angle)];
}

// Models are spread like the seeds of a sunflower, which fills a disc evenly for any number.
function scattered(count, radius) {
  return Array.from({ length: count }, (_, index) => ahead([0, 0], index * 137.5, count > 1 ? radius * Math.sqrt((index + 0.5) / count) : 0));
}

const WINGS = "M.5 0Q.2.2.3.9 0 .6-.3.8-.2.4-.6.15L-.3 0-.6-.15Q-.2-.4-.3-.8 0-.6.3-.9.2-.2.5 0Z";

// A unit facing east, that fits a disc of radius 1.
export function figure({ shape, life: full }, life = full) {
  const models = (draw) => scattered(Math.min(full, 20), 0.72).slice(0, Math.ceil((Math.min(full, 20) * life) / full)).map(draw);
  const size = Math.min(0.5, 0.52 / Math.sqrt(Math.min(full, 20)));
  const parts = {
    infantry: () => models(([cx, cy]) => svg("circle", { class: "hull-paint", cx, cy, r: size })),
    winged: () => models((at) => svg("path", { class: "hull-paint", d: WINGS, transform: `${translate(at)} scale(${size * 1.8})` })),
    vehicle: () => [
      svg("path", { class: "dark-paint", d: "M-.78-.56H.72V-.3H-.78ZM-.78.3H.72V.56H-.78Z" }),
      svg("path", { class: "hull-paint", d: "M-.7-.38H.5L.68-.2V.2L.5.38H-.7Z" }),
      svg("circle", { class: "dark-paint", cx: -0.1, r: 0.26 }),
      svg("path", { class: "gun-paint", d: "M0-.06H.95V.06H0Z" }),
    ],
    fortification: () => [
      svg("path", { class: "dark-paint", d: "M-.4-.75H.4L.75-.4V.4L.4.75H-.4L-.75.4V-.4Z" }),
      svg("path", { class: "hull-paint", d: "M-.28-.5H.28L.5-.28V.28L.28.5H-.28L-.5.28V-.28Z" }),
      svg("circle", { class: "dark-paint", r: 0.17 }),
    ],
  };
  return svg("g", { class: "figure" }, parts[shape]?.() ?? svg("g", { transform: "scale(.0205)" }, aircraft(shape)));
}

export const icon = (card) =>
  svg("svg", { class: `icon ${SEATS[card.seat]}`, viewBox: "-1.2 -1.2 2.4 2.4", "aria-hidden": "true" }, svg("g", { transform: "rotate(-90)" }, figure(card)));

export function terrain({ kind, at, radius }) {
  const spread = (count, draw) => scattered(count, radius * 0.8).map(([x, y], index) => draw(x, y, index));
  const count = Math.round(3 + radius * 1.6);
  const marks = {
    wood: () => spread(count, (cx, cy, index) => svg("circle", { cx, cy, r: radius * (0.2 + 0.04 * (index % 3)) })),
    cloud: () => spread(count, (cx, cy, index) => svg("circle", { cx, cy, r: radius * (0.28 + 0.04 * (index % 3)) })),
    ruin: () => spread(count - 2, (x, y, index) => svg("path", { d: "M-.9.7V-.7H.9V-.35H-.55V.7Z", transform: `translate(${x} ${y}) rotate(${90 * index})` })),
    dangerous: () => spread(count, (x, y) => svg("path", { d: `M${x} ${y - 0.5}l.5.9h-1z` })),
    crater: () => svg("circle", { r: radius * 0.62 }),
  };
  const solid = () => svg("rect", { x: -radius * 0.55, y: -radius * 0.55, width: radius * 1.1, height: radius * 1.1, rx: 0.3 });
  return svg("g", { class: `terrain ${kind}`, transform: translate(at) }, svg("circle", { class: "extent", r: radius }), (marks[kind] ?? solid)());
}

// The reach of each weapon that a unit has left, were it standing there.
export function arcs(card, piece, at = piece.at, heading = piece.heading) {
  const sectors = card.weapons.flatMap(({ range, arcs: spans }, index) => {
    if (!range || !piece.weapons[index]) return [];
    const r = range + card.radius;
    return spans.map(([from, to]) => {
      if (to - from >= 360) return `M${r} 0A${r} ${r} 0 1 0 ${-r} 0A${r} ${r} 0 1 0 ${r} 0`;
      const [start, end] = [from, to].map((angle) => ahead([0, 0], heading + angle, r));
      return `${line([[0, 0], start])}A${r} ${r} 0 0 0 ${end[0]} ${-end[1]}Z`;
    });
  });
  return svg("g", { class: `arcs ${SEATS[card.seat]}`, transform: translate(at) }, [...new Set(sectors)].map((d) => svg("path", { d })));
}
