// The narration, with each roll drawn as a die.

import { die } from "./die.js";
import { fill, html } from "./dom.js";

const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

export class Log {
  // `past` is the steps that are told at once.
  constructor(element, view, past = []) {
    this.element = fill(element, view.notes.map((note) => html("p", { class: "note" }, note)));
    this.seats = new Map(view.flyers.map((flyer, index) => [flyer.name, view.seats[index]]));
    // Names are matched before dice, so that one with [6] in it stays as it was typed.
    this.names = [...this.seats.keys(), ...view.flyers.flatMap((flyer) => flyer.weapons.map((weapon) => weapon.name))];
    this.names.sort((one, other) => other.length - one.length);
    this.tokens = new RegExp(`(${[...this.names.map(escaped), String.raw`\[\d+\]`].join("|")})`);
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

  open({ narration }) {
    let told = 0;
    const block = html("div", { class: "step" });
    return (end) => {
      if (end <= told) return false;
      if (!told) {
        this.empty.remove();
        this.element.append(block);
      }
      block.append(...narration.slice(told, (told = end)).map((line) => this.line(line)));
      return true;
    };
  }

  line(line) {
    const heading = line.match(/^[=-]{3} (.*) [=-]{3}$/);
    const depth = Math.max(0, line.search(/\S/)) / 2;
    const parts = (heading?.[1] ?? line.trim()).split(this.tokens).map((part, index) => (index % 2 ? this.token(part) : part));
    const kind = heading ? "caption" : /hull points down|destroyed|explodes/i.test(line) ? "harm" : depth > 1 && "detail";
    return html("p", { class: kind, style: `--depth: ${depth}` }, parts);
  }

  showLatest() {
    this.element.scrollTop = this.element.scrollHeight;
  }

  token(text) {
    if (this.seats.has(text)) return html("b", { class: this.seats.get(text) }, text);
    return this.names.includes(text) ? text : die(text.slice(1, -1));
  }
}
