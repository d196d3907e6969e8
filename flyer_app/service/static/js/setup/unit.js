// One unit: its numbers, and the controls for its options, its pilot and its place.

import { aircraft } from "../aircraft.js";
import { svg } from "../dom.js";
import { button, field, option, select, setting, toggle } from "./controls.js";
import { deploymentMap } from "./deployment.js";
import { isInHangar, portable, toHangar } from "./hangar.js";
import { lean } from "./plan.js";
import { element } from "./redraw.js";

const WEAPON_FIGURES = ["Range", "S", "AP", "Shots", "BS"];

export function profile({ name, line, datasheet, in_play: { role, figures, changed, weapons, reasons } }) {
  const row = (tag, cells) => element("tr", {}, cells.map((cell) => element(tag, {}, cell)));
  const weaponRow = ({ name, figures }) =>
    row("td", [figures.Count === "1" ? name : `${figures.Count} × ${name}`, ...WEAPON_FIGURES.map((each) => figures[each])]);
  const figure = ([name, value]) =>
    value !== "–" && element("div", { class: changed.includes(name) && "changed" }, element("dt", {}, name), element("dd", {}, value));
  return element(
    "div",
    { class: "profile" },
    element(
      "div",
      { class: "portrait" },
      svg("svg", { viewBox: "-130 -62 260 124", "aria-hidden": "true" }, aircraft(datasheet.role)),
      element("p", {}, line.name && element("b", {}, name), role),
    ),
    element("dl", {}, Object.entries(figures).map(figure)),
    reasons.map((reason) => element("p", { class: "note reason" }, reason)),
    element("table", {}, row("th", ["Weapon", ...WEAPON_FIGURES]), weapons.map(weaponRow)),
  );
}

/** The controls for the unit at this place in a force. */
export function outfitter(planner, force, place) {
  const unit = force.units[place];
  const now = () => planner.lines(force)[place];
  const change = (changes) => planner.setLines(force, planner.lines(force).with(place, { ...now(), ...changes }));
  const set = (name) => (value) => change({ settings: lean({ ...now().settings, [name]: value }) });
  const moveTo = (x, y) => change({ settings: { ...now().settings, x, y } });
  const settings = [
    unit.settings.map((each) => setting(each, set(each.name))),
    unit.settings.some(({ name }) => name === "x") && deploymentMap(planner.answer, force, unit, moveTo),
  ];
  if (!unit.datasheet) return element("div", { class: "outfitter" }, settings);

  const buy = (slot) => (taken) => {
    const others = (now().options ?? unit.options).filter((name) => !slot.options.some((each) => each.name === name));
    change({ options: [...others, ...taken.filter(Boolean)] });
  };
  const name = element("input", {
    type: "text",
    maxlength: 100,
    value: unit.line.name ?? "",
    placeholder: unit.datasheet.name,
    oninput: ({ target }) => change({ name: target.value || null }),
  });
  const save = async () => {
    await planner.request();
    const { line, datasheet } = planner.answer.forces.find(({ seat }) => seat === force.seat).units[place];
    if (datasheet) toHangar(datasheet.name, datasheet.points, portable(line, datasheet));
    planner.draw();
  };
  const isSaved = isInHangar(portable(unit.line, unit.datasheet));
  return element(
    "div",
    { class: "outfitter" },
    field("Name", name),
    element("div", {}, unit.slots.map((slot) => slotControls(slot, unit.options, buy(slot)))),
    !unit.slots.length && element("p", { class: "note" }, "It has no priced options. Type a datasheet to change its weapons."),
    element("div", {}, planner.answer.has_skills && skillControls(planner.menu.skills, unit.datasheet.skills, (skills) => change({ skills }))),
    element("div", {}, settings),
    button(isSaved ? "In my hangar ✓" : "Save to my hangar", save, { "aria-disabled": isSaved && "true" }),
  );
}

function slotControls({ replaces, most, options }, bought, take) {
  const taken = bought.filter((name) => options.some((each) => each.name === name));
  const priced = ({ label, points }) => `${label} (${points ? `+${points}` : "free"})`;
  const [first, ...rivals] = options;
  if (!replaces && !rivals.length) {
    if (most === 1) return toggle(priced(first), taken.length > 0, (on) => take(on ? [first.name] : []), { title: first.summary });
    const count = { caption: `${first.label} (+${first.points} each)`, value: taken.length, minimum: 0, maximum: most, step: 1 };
    return setting(count, (number) => take(Array(number ?? 0).fill(first.name)));
  }
  const menu = (_, place) =>
    field(
      replaces ? "Weapon" : "Extra",
      select(
        taken[place] ?? "",
        (name) => take(taken.toSpliced(place, 1, name)),
        [option("", replaces ?? "Nothing"), options.map((each) => option(each.name, priced(each)))],
        { "aria-label": replaces ? `Weapon in place of the ${replaces}` : `Extra: ${options.map(({ label }) => label).join(" or ")}` },
      ),
    );
  return Array.from({ length: most }, menu);
}

// A menu for each skill that the pilot has, and an empty one for the next.
function skillControls(skills, held, change) {
  const menu = (own, place) => {
    const offered = skills.filter(({ name }) => name === own || !held.includes(name));
    const options = [option("", held.length && !own ? "No other" : "None"), offered.map(({ name, title, summary }) => option(name, `${title}: ${summary}`))];
    return field("Skill", select(own, (name) => change(held.toSpliced(place, 1, name).filter(Boolean)), options));
  };
  return [...held, ""].map(menu);
}
