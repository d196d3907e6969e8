// The hangar, which keeps my flyers in this browser, and the menu of those and the roster's.

import { button, option, points } from "./controls.js";
import { keep, kept, lasts } from "./kept.js";
import { lean } from "./plan.js";
import { element } from "./redraw.js";
import { typeDatasheet } from "./typing.js";

const MINE = "hangar:";
const [HANGAR, REMOVED] = ["hangar", "hangar/removed"];

/** @returns {{name: string, points: number, line: any}[]} */
const hangar = () => kept(HANGAR, []);
const alike = (a, b) => JSON.stringify(Object.entries(a).sort()) === JSON.stringify(Object.entries(b).sort());

/** A unit's line, free of its mission. */
export function portable({ own, wing, settings, ...line }, datasheet = null) {
  return lean({ ...line, flyer: line.flyer ?? (line.text == null ? datasheet : null) });
}

export const isInHangar = (line) => hangar().some((each) => alike(each.line, line));

export function toHangar(name, points, line) {
  const taken = hangar().map((each) => each.name);
  const free = [name, ...taken.map((_, number) => `${name} ${number + 2}`)].find((each) => !taken.includes(each));
  if (!isInHangar(line)) keep(HANGAR, [...hangar(), { name: free, points, line }]);
}

/** Asks for a datasheet's text. It goes into the hangar, in place of the one that was edited, and to `use`. */
export function typeFlyer(planner, { text = null, flyer = null }, use) {
  typeDatasheet(planner, text, typeof flyer === "string" ? flyer : "stormhawk", (typed, sheet) => {
    if (text !== null) keep(HANGAR, hangar().filter((each) => !alike(each.line, { text })));
    toHangar(sheet.name, sheet.points, { text: typed });
    use({ text: typed });
  });
}

/** The options of a select. */
export function flyerOptions(menu) {
  const group = (label, options) => element("optgroup", { label, hidden: !options.length }, options);
  const shelves = Map.groupBy(menu.flyers, ({ faction, forge_world }) => (forge_world ? `Forge World: ${faction}` : faction));
  const order = ([a, [one]], [b, [other]]) => one.forge_world - other.forge_world || a.localeCompare(b);
  return [
    group("My hangar", hangar().map(({ name, points }, place) => option(MINE + place, `${name} (${points})`))),
    [...shelves].sort(order).map(([label, flyers]) => group(label, flyers.map(({ id, name, points }) => option(id, `${name} (${points})`)))),
  ];
}

/** The line and the name that one of those options stands for. */
export function flyerFor(menu, value) {
  if (value.startsWith(MINE)) return hangar()[Number(value.slice(MINE.length))];
  return { name: menu.flyers.find(({ id }) => id === value).name, line: { flyer: value } };
}

/** The option for a line, or "" if there is none. */
export function optionFor(menu, line) {
  const place = hangar().findIndex((each) => alike(each.line, portable(line)));
  return place >= 0 ? MINE + place : (menu.flyers.find(({ id }) => id === line.flyer)?.id ?? "");
}

export function hangarPanel(planner) {
  const [flyers, removed] = [hangar(), kept(REMOVED)];
  const change = (others, gone) => {
    keep(HANGAR, others);
    keep(REMOVED, gone);
    planner.draw();
    planner.form.querySelector(".hangar summary").focus();
  };
  const row = (flyer) =>
    element(
      "li",
      {},
      element("span", {}, element("b", {}, flyer.name), " ", element("span", { class: "note" }, points(flyer.points))),
      flyer.line.text != null && button("Edit", () => typeFlyer(planner, flyer.line, () => planner.draw()), { "aria-label": `Edit ${flyer.name}` }),
      button("Remove", () => change(flyers.filter((each) => each !== flyer), flyer), { "aria-label": `Remove ${flyer.name} from the hangar` }),
    );
  const where = lasts(HANGAR) ? "They are kept in this browser" : "This browser cannot store them, so they last only until you leave";
  return element(
    "details",
    { class: "hangar panel" },
    element("summary", {}, `My hangar: ${flyers.length || "no"} ${flyers.length === 1 ? "flyer" : "flyers"}`),
    element("p", { class: "note" }, `Flyers that you save, type or import come first in every menu of flyers. ${where}.`),
    element("ul", {}, flyers.map(row)),
    element(
      "div",
      { class: "buttons" },
      button("Type a datasheet", () => typeFlyer(planner, {}, () => planner.draw())),
      removed && button(`Put back ${removed.name}`, () => change([...flyers, removed], null)),
    ),
  );
}
