// Study: the server's pages about two flyers, shown within this one so that they print as they do on their own.

import { chosen } from "./address.js";
import { call } from "./api.js";
import { byId, fill, html, sentence } from "./dom.js";
import { armyList } from "./setup/army.js";
import { button, chips, rulesField, setting } from "./setup/controls.js";
import { adder, forcePanels } from "./setup/forces.js";
import { flyerFor, portable } from "./setup/hangar.js";
import { holding, lean, linesOf, typed } from "./setup/plan.js";
import { Planner } from "./setup/planner.js";
import { element, redraw } from "./setup/redraw.js";
import { sortable } from "./sortable.js";

const number = (name) => (chosen(name) ? typed(chosen(name)) : null);
const others = () => linesOf("others") ?? [];

const PAGES = [
  { name: "report", title: "Report", path: "reports", summary: "Who is ahead, what to pick at each table, and why.", fields: () => ({}) },
  {
    name: "cards",
    title: "Cards",
    path: "cards",
    summary: "The best play as rolls of real dice, to take to the table.",
    fields: () => ({ others: others(), die: chosen("die") }),
  },
  {
    name: "best",
    title: "Best load-out",
    path: "loadouts",
    summary: "Every legal load-out of the Attacker, ranked against the Defender in both seats.",
    fields: () => ({ others: others(), points: number("points") }),
  },
  {
    name: "map",
    title: "Roster map",
    path: "leagues",
    summary: "Every flyer against every other. Your two join the map.",
    fields: () => ({ flyers: chosen("flyers") }),
  },
];
const DICE = [
  { name: "auto", title: "Either" },
  { name: "d6", title: "D6" },
  { name: "d66", title: "D66" },
];
const ROSTERS = [
  { name: "all", title: "The book’s" },
  { name: "forge-world", title: "Forge World’s" },
];

const chosenPage = () => PAGES.find(({ name }) => name === chosen("page")) ?? PAGES[0];

class Study {
  constructor(holder) {
    const form = html("div", {});
    this.bar = html("div", { class: "study-bar" });
    this.paper = html("div", { id: "paper" });
    this.paper.attachShadow({ mode: "open" });
    this.planner = new Planner(form, "study", controls);
    this.asked = 0;
    fill(holder, form, this.bar, this.paper);
  }

  async show() {
    const turn = ++this.asked;
    this.paper.ariaBusy = "true";
    await this.planner.show();
    const [request, page] = [await this.planner.request(), chosenPage()];
    if (turn !== this.asked) return;
    if (!request) return this.present(page, "", null);
    const began = Date.now();
    const tick = () => turn === this.asked && redraw(this.bar, element("p", { class: "note" }, element("progress", {}), ` Solving… ${Math.round((Date.now() - began) / 1000)} s`));
    const clock = setInterval(tick, 500);
    const [text, failure] = await call("POST", page.path, { ...request, ...lean(page.fields()) }).then(
      (answer) => [answer, null],
      (error) => ["", error],
    );
    clearInterval(clock);
    if (turn === this.asked) this.present(page, text, failure);
  }

  // The server escapes every name, and a parsed document's scripts never run.
  present(page, text, failure) {
    const parsed = new DOMParser().parseFromString(text, "text/html");
    const { shadowRoot } = this.paper;
    for (const script of parsed.querySelectorAll("script")) script.remove();
    shadowRoot.replaceChildren(...parsed.querySelectorAll("style, main"));
    for (const map of shadowRoot.querySelectorAll(".map")) sortable(map.querySelector("table"));
    this.paper.dataset.page = page.name;
    this.paper.ariaBusy = null;
    const save = () => {
      const href = URL.createObjectURL(new Blob([text], { type: "text/html" }));
      html("a", { href, download: `${page.name}.html` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    };
    redraw(
      this.bar,
      element("p", { class: failure ? "wrong" : "note", role: "status" }, failure ? sentence(failure.message.replace(/^game: /, "")) : (text && "This page’s address reproduces what is below.")),
      failure && button("Try again", () => this.show()),
      text && [button("Print", () => print()), button("Save as a file", save)],
    );
  }
}

let study = null;

export function showStudy() {
  byId("study").hidden = false;
  study ??= new Study(byId("study"));
  return study.show();
}

function controls(planner) {
  const { name } = chosenPage();
  const set = (key) => (value) => planner.choices.change({ [key]: value });
  const limit = { caption: "Most points for one flyer", value: number("points"), minimum: 0, step: 1 };
  return [
    element("h1", { class: "unseen", tabindex: -1 }, "Study"),
    forcePanels(planner, false),
    element(
      "div",
      { class: "players panel" },
      rulesField(planner),
      chips("Show", PAGES, name, set("page")),
      name === "cards" && chips("Dice", DICE, chosen("die") ?? "auto", set("die")),
      name === "map" && chips("Flyers", ROSTERS, chosen("flyers") ?? "all", set("flyers")),
      name === "best" && element("fieldset", {}, element("legend", { class: "caption" }, "Budget"), setting(limit, set("points"))),
      ["cards", "best"].includes(name) && enemies(planner),
    ),
    planner.status(),
  ];
}

function enemies(planner) {
  const change = (lines) => planner.choices.change(holding("others", lines.length ? lines : null));
  const { dropping, chooser, account } = armyList(planner, "others", ([first, ...rest]) => {
    const named = rest.map((line) => ({ ...portable(line), name: line.flyer.name }));
    planner.choices.change({ ...holding("defender", [portable(first)]), ...holding("others", named.length ? named : null) });
  });
  const add = (value) => {
    const { name, line } = flyerFor(planner.menu, value);
    change([...others(), { ...line, name }]);
  };
  const tag = (line, place) => {
    const name = line.name ?? String(line.flyer);
    return button(`${name} ×`, () => change(others().toSpliced(place, 1)), { "aria-label": `Remove ${name}` });
  };
  return element(
    "fieldset",
    { class: "enemies", ...dropping },
    element("legend", { class: "caption" }, "More enemies, beside the Defender"),
    element("div", { class: "tools" }, adder(planner, "the enemies", [], add), chooser, others().map(tag)),
    account,
  );
}
