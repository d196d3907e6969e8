// The controls that the set-up and Study forms are made of.

import { element } from "./redraw.js";

export const button = (text, onclick, more = {}) => element("button", { type: "button", class: "quiet", onclick, ...more }, text);
export const option = (value, text) => element("option", { value }, text);
export const points = (number) => `${number} ${number === 1 ? "point" : "points"}`;
export const field = (caption, control) => element("label", { class: "field" }, element("span", {}, caption), control);

export function select(value, onPick, options, more = {}) {
  return element("select", { value, onchange: ({ target }) => onPick(target.value), ...more }, options);
}

export function toggle(caption, checked, onToggle, more = {}) {
  const box = element("input", { type: "checkbox", checked, onchange: ({ target }) => onToggle(target.checked) });
  return element("label", { class: "toggle", ...more }, box, caption);
}

/** One of several `items`, each with a `name` and a `title`. The picked one's `summary` goes beneath them. */
export function chips(caption, items, picked, onPick) {
  const group = caption.toLowerCase().replace(/\W+/g, "-");
  const chip = ({ name, title }) =>
    element(
      "label",
      { class: "chip" },
      element("input", { type: "radio", name: group, value: name, checked: name === picked, onchange: () => onPick(name) }),
      element("span", {}, title),
    );
  const summary = items.find(({ name }) => name === picked)?.summary;
  return element(
    "fieldset",
    { class: group },
    element("legend", { class: "caption" }, caption),
    element("div", { class: "chips" }, items.map(chip)),
    summary && element("p", { class: "note" }, summary),
  );
}

/** One of the server's settings. A number is kept within its bounds, and an empty one is null. */
export function setting({ caption, value, choices = [], minimum = null, maximum = null, step = null }, onSet) {
  if (choices.length) return field(caption, select(value, onSet, choices.map((each) => option(each, each))));
  if (step === null) return toggle(caption, value === true, onSet);
  const onchange = ({ target }) => {
    const typed = step === 1 ? Math.round(target.valueAsNumber) : target.valueAsNumber;
    const number = Number.isNaN(typed) ? null : Math.min(Math.max(typed, minimum), maximum ?? typed);
    if (number !== null) target.value = number;
    onSet(number);
  };
  const input = element("input", { type: "number", value: value ?? "", min: minimum, max: maximum, step, onchange });
  return element("label", { class: "number" }, input, caption);
}

export const ruleControl = ({ choices }, rule) => setting(rule, (value) => choices.change({ [rule.name]: value }));

export function rulesField(planner) {
  const controls = planner.answer?.rules.map((rule) => ruleControl(planner, rule));
  return element("fieldset", { class: "rules" }, element("legend", { class: "caption" }, "Rules"), element("div", {}, controls));
}
