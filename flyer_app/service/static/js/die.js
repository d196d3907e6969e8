// A die's face. Its number stays in the text, for screen readers and for copying.

import { html, svg } from "./dom.js";

const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

// An Interceptor's pick is the face that its two dice leave out.
export const pickedFaces = (pick, twoDice) => [1, 2, 3].filter((face) => (face === pick + 1) !== twoDice);

export function die(face) {
  if (!(face in PIPS)) return html("span", { class: "die lettered" }, face);
  const pips = PIPS[face].map((place) => svg("circle", { cx: (place % 3) - 1, cy: Math.floor(place / 3) - 1, r: 0.42 }));
  const picture = svg("svg", { viewBox: "-2 -2 4 4", "aria-hidden": "true" }, pips);
  return html("span", { class: "die" }, picture, html("span", { class: "unseen" }, face));
}
