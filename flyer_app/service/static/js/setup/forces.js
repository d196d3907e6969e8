// The two forces' panels: one flyer each in a duel, and otherwise a list of units.

import { svg } from "../dom.js";
import { armyList } from "./army.js";
import { button, option, points, ruleControl, select } from "./controls.js";
import { flyerFor, flyerOptions, optionFor, portable, typeFlyer } from "./hangar.js";
import { holding, lean, linesOf } from "./plan.js";
import { element } from "./redraw.js";
import { outfitter, profile } from "./unit.js";

const COLOURS = ["attacker", "defender"];
const GROUND = "ground:";

/** Without `withProfiles`, a duel's panels leave out the flyers' numbers. */
export function forcePanels(planner, withProfiles = true) {
  const { forces = [], is_duel = false } = planner.answer ?? {};
  const [first, second] = forces.map((force, seat) => {
    const { dropping, children } = is_duel ? duellist(planner, force, withProfiles) : army(planner, force);
    return element("section", { class: `force-card panel ${COLOURS[seat]}`, "aria-label": force.title, ...dropping }, children);
  });
  return element("div", { class: is_duel ? "force-cards one-each" : "force-cards", hidden: !first }, first, is_duel ? swap(planner) : element("i", {}), second);
}

function swap(planner) {
  const onclick = () => {
    const [one, other] = planner.answer.forces;
    const lineOf = (force) => [portable(planner.lines(force)[0], force.units[0].datasheet)];
    planner.choices.change({ ...holding(one.seat, lineOf(other)), ...holding(other.seat, lineOf(one)) });
  };
  const arrows = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: "M4 8h15m-4-4 4 4-4 4M20 16H5m4-4-4 4 4 4" }));
  return button(arrows, onclick, { class: "swap", "aria-label": "Swap the flyers", title: "Swap the flyers" });
}

const heading = (force) =>
  element("div", { class: "heading" }, element("h2", { class: "caption" }, force.title), element("b", { class: "total" }, points(force.points)));

function duellist(planner, force, withProfile) {
  const [unit] = force.units;
  const use = (line) => planner.setLines(force, [line]);
  const { dropping, chooser, account } = armyList(planner, force.seat, ([line]) => use(portable(line)));
  const picked = optionFor(planner.menu, unit.line);
  const pick = (value) => {
    if (!value) return;
    const { line } = flyerFor(planner.menu, value);
    const isRoster = (each) => planner.menu.flyers.some(({ id }) => id === each);
    use({ ...(isRoster(picked) && isRoster(value) && lean({ name: planner.lines(force)[0].name })), ...line }); // a typed name stays
  };
  const unlisted = element("option", { value: "", hidden: picked !== "", disabled: picked !== "" }, !picked && unit.name);
  const children = [
    heading(force),
    select(picked, pick, [unlisted, flyerOptions(planner.menu)], { class: "flyer", "aria-label": `${force.title}’s flyer` }),
    element("div", { hidden: !force.rules.length }, force.rules.map((rule) => ruleControl(planner, rule))),
    unit.problem && element("p", { class: "wrong" }, unit.problem),
    withProfile && unit.in_play && profile(unit),
    unit.datasheet && element("details", { class: "kit" }, element("summary", {}, "Options, skills and name"), outfitter(planner, force, 0)),
    element("div", { class: "tools" }, chooser, button(unit.line.text === null ? "Type a datasheet" : "Edit the datasheet", () => typeFlyer(planner, unit.line, use))),
    account,
  ];
  return { dropping, children };
}

function army(planner, force) {
  const add = (line) => planner.setLines(force, [...planner.lines(force), line]);
  const grounded = () => planner.lines(force).filter((_, place) => force.units[place]?.is_flyer === false);
  const { dropping, chooser, account } = armyList(planner, force.seat, (lines) => planner.setLines(force, [...lines, ...grounded()]));
  const ground = force.ground.map(({ name, points }) => option(GROUND + name, `${name} (${points})`));
  const children = [
    heading(force),
    element("ul", { class: "force-lines" }, force.units.map((_, place) => unitRow(planner, force, place))),
    adder(planner, force.title, ground, (value) => add(value.startsWith(GROUND) ? { ground: value.slice(GROUND.length) } : flyerFor(planner.menu, value).line)),
    element(
      "div",
      { class: "tools" },
      chooser,
      button("Type a datasheet", () => typeFlyer(planner, {}, add)),
      linesOf(force.seat) && button("Reset the force", () => planner.setLines(force, null)),
    ),
    account,
  ];
  return { dropping, children };
}

/** A menu of flyers and any ground units, with a button that hands the chosen value to `add`. */
export function adder(planner, owner, ground, add) {
  const options = [
    option("", ground.length ? "Choose a flyer or a ground unit…" : "Choose a flyer…"),
    flyerOptions(planner.menu),
    ground.length > 0 && element("optgroup", { label: "Ground units" }, ground),
  ];
  const onclick = ({ currentTarget: { previousElementSibling: menu } }) => (menu.value ? add(menu.value) : menu.focus());
  return element(
    "div",
    { class: "adder" },
    element("select", { value: "", "data-free": true, "aria-label": `Unit to add to ${owner}` }, options),
    button("Add", onclick, { "aria-label": `Add it to ${owner}` }),
  );
}

function unitRow(planner, force, place) {
  const { name, points, summary, problem, settings, datasheet } = force.units[place];
  const remove = ({ currentTarget, detail: clicks }) => {
    if (planner.isBusy || clicks > 1) return; // the next unit is about to take this place
    const panel = currentTarget.closest(".force-card");
    for (const each of panel.querySelectorAll(".force-lines details")) each.open = false;
    if (place === force.units.length - 1) panel.querySelector(".adder button").focus({ preventScroll: true });
    planner.setLines(force, planner.lines(force).toSpliced(place, 1));
  };
  const title = [
    element("b", {}, name),
    element("span", { class: "cost" }, points),
    element("span", { class: problem ? "wrong" : "note" }, problem ?? summary),
  ];
  return element(
    "li",
    {},
    settings.length || datasheet
      ? element("details", {}, element("summary", { class: "force-line" }, title), outfitter(planner, force, place))
      : element("div", { class: "force-line" }, title),
    button("×", remove, { class: "remove", "aria-label": `Remove ${name}`, title: "Remove" }),
  );
}
