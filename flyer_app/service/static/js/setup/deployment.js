// A small map of the table, on which a unit is put where it starts.

import { svg } from "../dom.js";
import { element } from "./redraw.js";

const COLOURS = ["attacker", "defender"];

export function deploymentMap({ battlefield: { width, depth, features, zones }, forces }, force, unit, moveTo) {
  const disc = (x, y, r, kind, name) => svg("circle", { cx: x, cy: depth - y, r, class: kind }, svg("title", {}, name));
  const zone = zones[forces.indexOf(force)] ?? [];
  const onclick = ({ target, clientX, clientY }) => {
    const box = target.closest("svg")?.getBoundingClientRect();
    if (box) moveTo(Math.round(((clientX - box.left) / box.width) * width), Math.round(((box.bottom - clientY) / box.height) * depth));
  };
  const map = svg(
    "svg",
    { viewBox: `0 0 ${width} ${depth}`, "aria-hidden": "true" },
    zone.map(([x, y, wide, deep]) => svg("rect", { x, y: depth - y - deep, width: wide, height: deep })),
    features.map(({ name, x, y, radius, is_goal }) => [
      disc(x, y, radius, is_goal ? "goal" : "scenery", name),
      svg("text", { x, y: depth - y + (is_goal ? radius + 2.2 : 0.8) }, name),
    ]),
    forces.map(({ units }, seat) =>
      units.map((each) => each.places.map(([x, y]) => disc(x, y, 1.5, each === unit ? "moving" : COLOURS[seat], each.name))),
    ),
  );
  const caption = `Point at where it should start${zone.length ? ", within the shaded zone" : ""}. North is up.`;
  return element("figure", { class: "deployment", onclick }, map, element("figcaption", { class: "note" }, caption));
}
