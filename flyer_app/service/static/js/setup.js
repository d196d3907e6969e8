// Choosing the game, the seat, the opponent and the rules. The menus are built from what the server lists.

import { choose, chosen, tab } from "./address.js";
import { call } from "./api.js";
import { byId, fill, html, words } from "./dom.js";
import { FLYER_SEATS, Hangar } from "./hangar.js";

const FIRST_OPPONENTS = ["rookie", "veteran", "ace", "adaptive", "nash"];
// Off unless a scenario says otherwise, so the server lists no value for them.
const SWITCHES = ["to_the_death", "random_skill"];
const CAPTIONS = {
  damage_weight: "Worth of damage, where a kill is 1",
  arcs: "Firing arcs",
  fighter_skyfire: "Fighters always have Skyfire",
  electives: "Decide elective rules yourself",
  to_the_death: "Fight to the death",
  random_skill: "Roll a skill for the Ace",
};

export class Setup {
  constructor(roster, games, agents) {
    this.games = games;
    this.agents = agents;
    this.hangar = new Hangar(roster);
    fill(byId("game"), games.map(({ name }) => html("option", { value: name }, words(name))));
    byId("game").onchange = ({ target }) => choose({ game: target.value, seat: null, opponent: null, scenario: null });
  }

  get entry() {
    const name = (tab() === "play" && chosen("game")) || "dogfight";
    return this.games.find((game) => game.name === name) ?? this.games.find((game) => game.name === "dogfight");
  }

  get hasFlyers() {
    return FLYER_SEATS[0] in this.entry.settings;
  }

  get settings() {
    return Object.entries(this.entry.settings).filter(([name]) => !FLYER_SEATS.includes(name));
  }

  get seat() {
    return chosen("seat") ?? this.entry.seats[0];
  }

  get opponent() {
    return chosen("opponent") ?? (this.entry.agents.includes("veteran") ? "veteran" : this.entry.opponent);
  }

  async show() {
    const { entry } = this;
    if (entry !== this.built) this.build((this.built = entry));
    byId("game").value = entry.name;
    for (const input of byId("setup").querySelectorAll("[type=radio]")) input.checked = input.value === this[input.name];
    for (const [name, usual] of this.settings) {
      const input = byId(`setting-${name}`);
      input.value = chosen(name) ?? usual ?? "";
      input.checked = input.value === "true";
    }
    byId("opponent-summary").textContent = this.agents.find(({ name }) => name === this.opponent)?.summary ?? "";
    byId("hangar").hidden = !this.hasFlyers;
    byId("caveats").hidden = !this.hasFlyers;
    if (this.hasFlyers) await this.hangar.show(chosen("electives") === "true");
  }

  build(entry) {
    const isTrained = (name) => !this.agents.find((agent) => agent.name === name).built_in;
    const first = [...FIRST_OPPONENTS, ...entry.agents.filter(isTrained)].filter((name) => entry.agents.includes(name));
    byId("game-summary").textContent = entry.summary;
    fill(byId("seats"), entry.seats.map((seat) => chip("seat", seat, words(seat))));
    fill(
      byId("opponents"),
      [...new Set([...first, ...entry.agents])].map((name) => chip("opponent", name, isTrained(name) ? name : words(name))),
    );
    fill(byId("settings"), this.settings.map(([name, usual]) => settingField(name, usual)));
  }

  // The fields of a request that choose the game.
  async game() {
    const game = this.entry.name;
    const options = {};
    for (const [name] of this.settings.filter(([name]) => chosen(name)?.trim())) {
      const text = chosen(name);
      options[name] = name === "scenario" ? await call("POST", "scenarios", { game, text }) : typed(text);
    }
    return { game, options, ...(this.hasFlyers ? await this.hangar.flyers() : {}) };
  }

  async match() {
    const request = { ...(await this.game()), seat: this.seat, opponent: this.opponent };
    if (chosen("seed")) request.seed = typed(chosen("seed"));
    if (this.hasFlyers && request.attacker.name.toLowerCase() === request.defender.name.toLowerCase()) {
      // Or the narration could not say which of them fires.
      for (const seat of FLYER_SEATS) {
        request[seat] = { ...request[seat], name: `${[...request[seat].name].slice(0, 89).join("")} (${words(seat)})` };
      }
    }
    return request;
  }
}

// What is neither a number nor true or false is sent as it is, for the server to refuse.
function typed(text) {
  if (text === "true" || text === "false") return text === "true";
  return Number.isFinite(Number(text)) ? Number(text) : text;
}

function chip(name, value, text) {
  const input = html("input", { type: "radio", name, value, onchange: () => choose({ [name]: value }) });
  return html("label", { class: "chip" }, input, html("span", {}, text));
}

function settingField(name, usual) {
  const id = `setting-${name}`;
  const caption = CAPTIONS[name] ?? words(name);
  const onchange = ({ target }) => choose({ [name]: target.type === "checkbox" ? target.checked : target.value || null });
  if (name === "scenario") {
    const placeholder = "Paste a scenario file, or leave this empty to play the game’s own.";
    const text = html("textarea", { id, rows: 6, spellcheck: "false", placeholder, onchange });
    return html("div", { class: "wide" }, html("label", { class: "caption", for: id }, caption), text);
  }
  if (typeof usual === "boolean" || SWITCHES.includes(name)) return html("label", {}, html("input", { id, type: "checkbox", onchange }), caption);
  return html("label", {}, html("input", { id, type: "number", min: 0, step: "any", onchange }), caption);
}
