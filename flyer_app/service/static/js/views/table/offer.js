// A decision on the table. Point at a place or an enemy, or use the arrow keys, or press a button.

import { KEYS } from "../../choices.js";
import { fill, html } from "../../dom.js";
import { clearPreview, showHandles, showPreview } from "./preview.js";
import { apart } from "./shapes.js";

const REACH = 44; // pixels from a handle within which a pointer picks it
const ARROWS = { ArrowRight: [1, 0], ArrowLeft: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const lines = ({ hints, warnings }) => [warnings.map((warning) => html("small", { class: "warning" }, warning)), hints.map((hint) => html("small", {}, hint))];
const least = (items, cost) => items.reduce((best, item) => (cost(item) < cost(best) ? item : best), items[0]);

export class Offer {
  /**
   * @param {import("./map.js").TableMap | null} map
   * @param {any} decision
   * @param {HTMLElement} controls
   * @param {(...actions: string[]) => void} choose
   */
  constructor(map, { choices, pointing }, controls, choose) {
    this.map = map;
    this.pointing = pointing;
    this.choose = choose;
    this.listening = new AbortController();
    const aims = choices.filter(({ action }) => action in pointing.aims).map((choice) => ({ ...choice, actions: [choice.action], aim: pointing.aims[choice.action] }));
    const places = aims.map(({ aim }) => (aim.target === null ? aim.spots.length === 1 && aim.spots[0] : map.units[aim.target].at));
    for (const [index, option] of aims.entries()) option.handle = places.filter((at) => String(at) === String(places[index])).length === 1 && places[index];
    const attacks = aims.filter(({ aim }) => aim.target !== null);
    this.moves = pointing.moves.map((move) => ({ ...move, move }));
    this.listed = [...attacks, ...aims.filter((option) => !attacks.includes(option)), ...this.moves.filter(({ way }) => !way)];

    const ways = Object.keys(pointing.ways);
    const tab = (name, onclick) => html("button", { type: "button", class: "quiet", onclick }, name);
    this.tabs = new Map(ways.map((way) => [way, tab(way, () => this.setWay(way === this.way && attacks.length ? null : way))]));
    this.switches = new Map(Object.keys(pointing.extras).map((extra) => [extra, tab(extra, () => this.toggle(extra))]));
    this.extras = [];
    this.meaning = html("p", { class: "note" });
    this.go = html("button", { type: "button", class: "choice go", "aria-live": "polite", onclick: () => this.commit(this.picked) });
    const tabs = html("div", { class: "ways" }, (ways.length > 1 || aims.length > 0) && [...this.tabs.values()], html("span", { class: "extras" }, [...this.switches.values()]));
    const mover = ways.length > 0 && html("div", { class: "mover" }, tabs, this.go, this.meaning);
    const first = aims.length || !mover ? 0 : 1;
    for (const [index, option] of this.listed.entries()) option.button = this.button(option, index + first);
    const buttons = this.listed.map((option) => option.button);
    fill(controls, first ? [mover, buttons] : [buttons, mover]).className = "on-table";
    if (!map) return;
    this.listen();
    this.setWay(attacks.length ? null : (ways[0] ?? null));
  }

  button(option, index) {
    const bar = option.aim?.destroys != null && html("i", { class: "odds", style: `--chance: ${100 * option.aim.destroys}%` });
    const [show, hide] = [() => this.preview(option), () => this.preview(this.picked)];
    return html(
      "button",
      { type: "button", class: "choice", "data-action": option.actions[0], onclick: () => this.commit(option), onpointerenter: show, onfocus: show, onpointerleave: hide, onblur: hide },
      html("span", { class: "name" }, index in KEYS && html("kbd", {}, KEYS[index]), option.label, bar),
      lines(option),
    );
  }

  toggle(extra) {
    const others = this.extras.filter((each) => each !== extra);
    this.setWay(this.way, others.length < this.extras.length ? others : [...others, extra]);
  }

  setWay(way, extras = []) {
    const { map, pointing } = this;
    const near = this.picked?.handle;
    const using = (wanted) => this.moves.filter((move) => way && move.way === way && String(move.extras.toSorted()) === String(wanted.toSorted()));
    const possible = this.moves.filter((move) => way && move.way === way);
    this.way = way;
    this.extras = using(extras).length ? extras : (possible[0]?.extras ?? []);
    const moves = using(this.extras);
    this.options = way ? moves : this.listed.filter((option) => option.handle);
    for (const [name, tab] of this.tabs) tab.ariaPressed = String(name === way);
    for (const [name, tab] of this.switches) {
      tab.ariaPressed = String(this.extras.includes(name));
      tab.hidden = !possible.some((move) => move.extras.includes(name));
    }
    this.meaning.textContent = this.extras.map((extra) => pointing.extras[extra]).join(". ") || (pointing.ways[way ?? [...this.tabs.keys()][0]] ?? "");
    this.go.hidden = !way;
    showHandles(map, pointing, this.options);
    const concerned = [pointing.unit, pointing.attacker, ...this.listed.map(({ aim }) => aim?.target)].map((unit) => map.units[unit]?.at);
    map.frame([...concerned, ...this.options.map(({ handle }) => handle), ...this.listed.flatMap(({ aim }) => aim?.spots ?? [])].filter(Boolean));
    if (way) map.say(legend(moves));
    else if (this.options.length) map.say(html("span", { class: "by-mouse" }, "Click a mark, or press its button."), html("span", { class: "by-touch" }, "Tap a mark to see it, and again to choose it."));
    // The first to be shown is a safe one, in the middle of the rest.
    const middle = near || [0, 1].map((axis) => moves.reduce((sum, { handle }) => sum + handle[axis], 0) / moves.length);
    this.pick(least(moves, (move) => apart(move.handle, middle) + 1000 * move.warnings.length + 100 * move.on_the_spot));
  }

  pick(option) {
    this.picked = option;
    for (const { button } of this.listed) button.classList.toggle("picked", button === option?.button);
    if (option?.way) {
      fill(this.go, html("span", { class: "name" }, html("span", {}, option.label), html("b", {}, "Go")), lines(option));
      this.go.classList.toggle("unwise", option.warnings.length > 0);
    }
    this.preview(option);
  }

  preview(option) {
    if (this.map && !this.listening.signal.aborted) showPreview(this.map, this.pointing.unit, option);
  }

  commit(option) {
    if (option) this.choose(...option.actions);
  }

  listen() {
    const { map } = this;
    const { signal } = this.listening;
    const nearest = (event) => {
      const point = map.pointed(event);
      const option = least(this.options, ({ handle }) => apart(handle, point));
      return option && apart(option.handle, point) <= REACH * map.pixel ? option : null;
    };
    const point = (event) => {
      const option = nearest(event);
      map.picture.classList.toggle("pointing", Boolean(option));
      if (option && option !== this.picked) this.pick(option);
      return option;
    };
    // A mouse has shown the choice before it clicks. A finger has not, so its first tap only shows it.
    const press = (event) => {
      const before = this.picked;
      const option = point(event);
      this.pressed = event.pointerType === "mouse" || (option === before && this.touched) ? option : null;
      this.touched = true;
    };
    map.picture.addEventListener("pointermove", point, { signal });
    map.picture.addEventListener("pointerdown", press, { signal });
    map.picture.addEventListener("click", () => this.pressed === this.picked && this.commit(this.picked), { signal });
    document.addEventListener("keydown", (event) => this.key(event), { signal });
    map.picture.classList.toggle("offering", this.moves.length > 0);
  }

  key(event) {
    const { key, target, ctrlKey, metaKey, altKey, repeat } = event;
    const busy = target.closest("input, textarea, select, dialog, [role=log]");
    if (ctrlKey || metaKey || altKey || busy || !this.map.element.checkVisibility()) return;
    const ways = Object.keys(this.pointing.ways);
    if (key === "Enter" && !repeat && !target.closest("button, a, summary")) this.commit(this.picked);
    else if (key === "w" && ways.length) this.setWay(ways[(ways.indexOf(this.way) + 1) % ways.length]);
    else if (key === "x" && this.way && this.switches.size) this.toggle([...this.switches.keys()].at(-1));
    else if (key in ARROWS && this.options.length) {
      this.pick(this.neighbour(ARROWS[key]));
      (this.picked.button ?? this.go).focus({ preventScroll: true });
    } else return;
    event.preventDefault();
  }

  neighbour([east, north]) {
    const from = this.picked?.handle;
    if (!from) return this.options[0];
    const along = ({ handle }) => (handle[0] - from[0]) * east + (handle[1] - from[1]) * north;
    const aside = ({ handle }) => Math.abs((handle[0] - from[0]) * north - (handle[1] - from[1]) * east);
    return least(this.options.filter((option) => along(option) > 0.1), (option) => along(option) + 2 * aside(option)) ?? this.picked;
  }

  withdraw() {
    if (this.listening.signal.aborted || !this.map) return;
    this.listening.abort();
    clearPreview(this.map);
    this.map.picture.classList.remove("offering", "pointing");
    this.map.say();
    this.map.frame([]);
  }
}

function legend(moves) {
  const key = (kind, words, list) => moves.some((move) => move[list].length) && html("span", { class: `key ${kind}` }, words);
  return [
    html("span", { class: "by-mouse" }, "Click where to go, or use the arrow keys and Enter."),
    html("span", { class: "by-touch" }, "Tap a place, then Go."),
    [key("armed", "Can attack", "shots"), key("exposed", "Under fire", "threats"), key("unwise", "Risky", "warnings")],
  ].flat();
}
