// A decision's choices as buttons. The number keys press the first ten.

import { html } from "./dom.js";

/** @import { Choice } from "./types.js" */

export const KEYS = [..."1234567890"];

/**
 * @param {Choice[]} choices
 * @param {(action: string) => void} choose
 * @param {(choice: Choice, index: number) => any} [mark] What goes before a label. By default, its key.
 */
export function choiceButtons(choices, choose, mark = (_, index) => index in KEYS && html("kbd", {}, KEYS[index])) {
  return choices.map((choice, index) =>
    html(
      "button",
      { type: "button", class: "choice", "data-action": choice.action, onclick: () => choose(choice.action) },
      html("span", { class: "name" }, mark(choice, index), choice.label),
      choice.hints.map((hint) => html("small", {}, hint)),
    ),
  );
}
