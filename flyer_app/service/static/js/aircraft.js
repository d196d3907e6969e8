// A flyer from above, facing along x. One half is drawn, and the other is its mirror image in shadow.

import { svg } from "./dom.js";

const DRAWN_AS = { interceptor: "fighter", strike_fighter: "fighter", utility_craft: "attack", air_leviathan: "bomber" };

const HALVES = {
  fighter: {
    wings: "M16 0V7L-20 44H-31L-24 12-32 9-44 22H-50L-45 0Z",
    stripe: "M-11 35-15 39H-30L-29 35Z",
    guns: "M-8 21H18V23.5H-8ZM-18 31H4V33H-18Z",
    body: "M56 0Q46 5 28 6.5L8 8 6 11H-30L-46 8V0Z",
    canopy: "M39 0Q32 4 17 3.5L13 0Z",
    engines: [[-46, 4]],
  },
  attack: {
    wings: "M14 0V12L3 46H-14L-17 20-38 19-41 28H-53L-51 0H-43V13H-18V0Z",
    stripe: "M6 37 4.5 41H-13.5L-14 37Z",
    guns: "M0 27H23V31H0ZM26 8H46V10H26Z",
    body: "M50 0 47 5 30 8 20 12H10V19H-24V10L-30 7V0Z",
    canopy: "M43 0 41 3.5 24 5 22 0Z",
    engines: [[-52, 16]],
  },
  bomber: {
    wings: "M22 0V12L-12 54H-27L-19 27-28 13-43 26H-51L-45 0Z",
    stripe: "M-4 44-7.5 48.5H-25.5L-24 44Z",
    guns: "M-22 20H17Q22 24 17 28H-22ZM-10 35H10V37.5H-10Z",
    body: "M47 0Q46 9 28 11L-8 14-46 6V0Z",
    canopy: "M41 0Q39 6 27 6L24 0Z",
    engines: [[-22, 24], [-46, 0]],
  },
};

export function aircraft(role) {
  const { engines, ...parts } = HALVES[DRAWN_AS[role] ?? role];
  const half = (attributes) =>
    svg(
      "g",
      attributes,
      engines.map(([x, y]) => [
        svg("path", { class: "trail", d: `M${x} ${y - 3}l-110 3 110 3z` }),
        svg("path", { class: "flame", d: `M${x} ${y - 3}q-8 0-20 3 12 3 20 3z` }),
      ]),
      ["guns", "wings", "stripe", "body", "canopy"].map((part) => svg("path", { class: part, d: parts[part] })),
    );
  return svg("g", { class: "aircraft" }, half({ class: "shaded" }), half({ transform: "scale(1 -1)" }));
}
