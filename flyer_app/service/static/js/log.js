// The narration, with each roll drawn as a die.

import { die } from "./die.js";
import { fill, html } from "./dom.js";

const COLOURS = ["attacker", "defender"];
const HARM = new Set(["hull_points", "life_lost", "models", "models_lost", "destroyed", "explodes", "blows_up", "crashes"]);

const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

export class Log {
  // `past` is the steps that are told at once.
  constructor(element, view, past = []) {
    this.element = fill(element, view.notes.map((note) => html("p", { class: "note" }, note)));
    this.seats = view.seats;
    this.weapons = view.flyers.flatMap((flyer) => flyer.weapons.map((weapon) => weapon.name));
    this.colours = new Map(view.flyers.map((flyer, index) => [flyer.name, COLOURS[index]]));
    this.empty = this.element.appendChild(html("p", { class: "note" }, "No dice have been rolled yet."));
    for (const step of past) this.open(step)(step.narration.length);
    for (const line of element.querySelectorAll(".step")) line.classList.add("past");
    this.showLatest();
  }

  // Gives a function that tells the step up to one of its events, or else to its end.
  begin(step) {
    const tellLines = this.open(step);
    return (event) => {
      if (tellLines(event ? (event.line ?? -1) + 1 : step.narration.length)) this.showLatest();
    };
  }

  open({ narration, events, result }) {
    for (const { facts, names } of events) {
      for (const role of ["unit", "target"]) {
        const seat = result.units?.[facts[role]]?.seat;
        if (seat) this.colours.set(names[role], COLOURS[this.seats.indexOf(seat)]);
      }
    }
    const eventsOf = Map.groupBy(events, (event) => event.line);
    let told = 0;
    const block = html("div", { class: "step" });
    return (end) => {
      if (end <= told) return false;
      if (!told) {
        this.empty.remove();
        this.element.append(block);
      }
      for (; told < end; told++) block.append(this.line(narration[told], eventsOf.get(told) ?? []));
      return true;
    };
  }

  line(line, events) {
    const heading = line.match(/^[=-]{3} (.*) [=-]{3}$/);
    const depth = Math.max(0, line.search(/\S/)) / 2;
    // Names are matched before dice, so that one with [6] in it stays as it was typed.
    const named = events.flatMap(({ names, facts }) => [...Object.values(names), facts.weapon]);
    const names = [...named, ...this.weapons].filter((name) => name && typeof name === "string").sort((one, other) => other.length - one.length);
    const tokens = new RegExp(`(${[...names.map((name) => `(?<!\\w)${escaped(name)}(?!\\w)`), String.raw`\[\d+\]`].join("|")})`);
    const token = (text) =>
      this.colours.has(text) ? html("b", { class: this.colours.get(text) }, text) : names.includes(text) ? text : die(text.slice(1, -1));
    const parts = (heading?.[1] ?? line.trim()).split(tokens).map((part, index) => (index % 2 ? token(part) : part));
    const kind = heading ? "caption" : events.some(({ code }) => HARM.has(code)) ? "harm" : depth > 1 && "detail";
    return html("p", { class: kind, style: `--depth: ${depth}` }, parts);
  }

  showLatest() {
    this.element.scrollTop = this.element.scrollHeight;
  }
}
