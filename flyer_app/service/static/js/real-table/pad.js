// Entering a real die: a D6, the scatter die, its arrow, or any other number.

import { die } from "../die.js";
import { html } from "../dom.js";

const [HIT, ARROW] = [6, 1];
const HEADINGS = { North: 90, "North-east": 45, East: 360, "South-east": 315, South: 270, "South-west": 225, West: 180, "North-west": 135 };

/**
 * Buttons whose `data-key` is the key that presses them.
 * @param {{kind: string, sides: number}} needs
 * @param {(face: number) => void} enter
 */
export function pad({ kind, sides }, enter) {
  const button = (face, key, ...content) => html("button", { type: "button", class: "face", "data-key": key, onclick: () => enter(face) }, content);
  if (kind === "d6") return html("div", { class: "faces" }, [1, 2, 3, 4, 5, 6].map((face) => button(face, face, die(face))));
  if (kind === "scatter") {
    const named = (face, name) => button(face, face, html("kbd", {}, face), name);
    return html("div", { class: "faces worded" }, named(ARROW, "An arrow"), named(HIT, "A Hit"));
  }
  const arrow = ([name, heading]) =>
    button(heading, false, html("span", { class: "needle", style: `rotate: ${-heading}deg`, "aria-hidden": "true" }, "→"), html("span", { class: "unseen" }, name));
  return [kind === "arrow" && html("div", { class: "faces compass" }, Object.entries(HEADINGS).map(arrow)), numberField(kind === "arrow", sides, enter)];
}

function numberField(isHeading, sides, enter) {
  const input = html("input", { type: "number", min: isHeading ? 0 : 1, max: sides, required: true, inputmode: "numeric" });
  const onsubmit = (event) => {
    event.preventDefault();
    enter(input.valueAsNumber || sides); // a heading of 0 is 360
  };
  const label = html("label", {}, isHeading ? "Or in degrees, left from east" : `From 1 to ${sides}`, input);
  return html("form", { class: "number", onsubmit }, label, html("button", { class: "quiet" }, "Enter"));
}

const LATEST = 5;

/** The latest dice of the turn, so that a slip can be seen. */
export const tray = (dice) => html("p", { class: "tray note" }, dice.length > 0 && ["Entered ", dice.length > LATEST && "… ", dice.slice(-LATEST).map(die)]);
