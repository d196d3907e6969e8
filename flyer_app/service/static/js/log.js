// The narration, with each roll drawn as a die.

import { die } from "./die.js";
import { fill, html } from "./dom.js";

const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

export class Log {
  constructor(element, view) {
    this.element = fill(element, view.notes.map((note) => html("p", { class: "note" }, note)));
    this.seats = new Map(view.flyers.map((flyer, index) => [flyer.name, view.seats[index]]));
    // Names are matched before dice, so that one with [6] in it stays as it was typed.
    this.names = [...this.seats.keys(), ...view.flyers.flatMap((flyer) => flyer.weapons.map((weapon) => weapon.name))];
    this.names.sort((one, other) => other.length - one.length);
    this.tokens = new RegExp(`(${[...this.names.map(escaped), String.raw`\[\d+\]`].join("|")})`);
    this.element.append(html("p", { class: "note empty" }, "No dice have been rolled yet."));
  }

  // Gives a function that tells the step up to one of its events, or else to its end.
  begin({ narration }) {
    let told = 0;
    if (narration.length) {
      this.element.querySelector(".empty")?.remove();
      this.step = this.element.appendChild(html("div", { class: "step" }));
    }
    return (event) => {
      const end = event ? (event.line ?? -1) + 1 : narration.length;
      while (told < end) this.add(narration[told++]);
    };
  }

  add(line) {
    const heading = line.match(/^[=-]{3} (.*) [=-]{3}$/);
    const depth = Math.max(0, line.search(/\S/)) / 2;
    const parts = (heading?.[1] ?? line.trim()).split(this.tokens).map((part, index) => (index % 2 ? this.token(part) : part));
    const kind = heading ? "caption" : /hull points down|destroyed|explodes/i.test(line) ? "harm" : depth > 1 && "detail";
    this.step.append(html("p", { class: kind, style: `--depth: ${depth}` }, parts));
    this.showLatest();
  }

  showLatest() {
    this.element.scrollTop = this.element.scrollHeight;
  }

  token(text) {
    if (this.seats.has(text)) return html("b", { class: this.seats.get(text) }, text);
    return this.names.includes(text) ? text : die(text.slice(1, -1));
  }
}
