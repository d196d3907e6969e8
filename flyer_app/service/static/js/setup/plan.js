// The player's choices. They live in the address, so that a link reproduces them, and this browser remembers the last
// ones of each game and mission, so that nothing is lost by looking at another.

import { choose, chosen } from "../address.js";
import { keep, kept } from "./kept.js";

const USUAL = "usual";
export const PASTED = "pasted";
const DUELLISTS = ["attacker", "defender"];
const SEATS = [...DUELLISTS, "blue", "red", "first", "second", "air", "ground"];
const FLYERS = DUELLISTS.flatMap((seat) => [seat, `${seat}_sheet`]);
const NOT_RULES = [...SEATS, ...FLYERS, "game", "mission", "scenario", "seat", "opponent", "seed", "others"];

const choices = () => Object.fromEntries(new URLSearchParams(location.hash.split("?").slice(1).join("?")));
const nothing = (names) => Object.fromEntries(names.map((name) => [name, null]));
const only = (names, from) => Object.fromEntries(Object.entries(from).filter(([name]) => names.includes(name)));

// Every random battle, such as random:7, is of one mission.
export const chosenMission = () => (chosen("scenario") === null ? (chosen("mission") ?? USUAL).split(":")[0] : PASTED);

// What is neither a number nor true or false is sent as it is, for the server to refuse.
export function typed(text) {
  if (text === "true" || text === "false") return text === "true";
  return text.trim() && Number.isFinite(Number(text)) ? Number(text) : text;
}

/** The lines under one name in the address: a roster id, or JSON. Null if there are none, as for a mission's own force. */
export function linesOf(name) {
  const [text, sheet] = [chosen(name), chosen(`${name}_sheet`)];
  if (sheet !== null) return [{ text: sheet }];
  try {
    return text?.startsWith("[") ? JSON.parse(text) : text === null ? null : [{ flyer: text }];
  } catch {
    return [{ flyer: text.slice(0, 80) }]; // a link that was cut short
  }
}

/** Without the fields that say nothing. */
export function lean(line) {
  const says = ([name, value]) => value != null && (name !== "settings" || Object.keys(value).length);
  return Object.fromEntries(Object.entries(line).filter(says));
}

/** The change to the address that puts these lines under a name. */
export function holding(name, lines) {
  const [first, ...rest] = lines?.map(lean) ?? [];
  const isPlain = !rest.length && typeof first?.flyer === "string" && Object.keys(first).length === 1;
  return { [name]: lines && (isPlain ? first.flyer : JSON.stringify(lines.map(lean))), [`${name}_sheet`]: null };
}

/** The body of POST /v1/setups. */
export function planOf(game) {
  const forces = game.seats.map((seat) => [seat, linesOf(seat)]).filter(([, lines]) => lines);
  const rules = Object.entries(choices()).filter(([name, text]) => !NOT_RULES.includes(name) && text.trim());
  return {
    game: game.name,
    ...(game.missions.length && lean({ mission: chosen("mission"), scenario: chosen("scenario") })),
    forces: Object.fromEntries(forces),
    rules: Object.fromEntries(rules.map(([name, text]) => [name, typed(text)])),
  };
}

/** The choices of one screen. Every screen that has an Attacker and a Defender has the same two. */
export class Choices {
  constructor(screen) {
    this.screen = screen;
  }

  get game() {
    return (this.screen !== "study" && chosen("game")) || "dogfight";
  }

  /** A bare address gets the choices that were last made. Says whether it did. */
  resume() {
    if (hasDuellists(choices()) && FLYERS.some(chosen)) keep("flyers", only(FLYERS, choices()));
    const last = this.withFlyers(kept(this.screen, {}));
    if (Object.keys(choices()).length || !Object.keys(last).length) return false;
    choose(last);
    return true;
  }

  change(changes) {
    choose(changes);
    this.remember();
  }

  remember() {
    const { seed, ...all } = choices();
    for (const name of [this.screen, `${this.screen}/${this.game}`, `${this.screen}/${this.game}/${chosenMission()}`]) {
      keep(name, all);
    }
    if (hasDuellists(all)) keep("flyers", only(FLYERS, all));
  }

  switchGame(game) {
    this.replace(kept(`${this.screen}/${game}`, { game }));
  }

  switchMission(mission) {
    const fresh = { game: this.game, ...(mission === PASTED ? { scenario: "" } : { mission }) };
    this.replace({ ...kept(`${this.screen}/${this.game}/${mission}`, fresh), ...only(["seat", "opponent"], choices()) });
  }

  /** The forces and rules are then the text's own. */
  typeScenario(scenario) {
    this.replace({ ...only(["game", "seat", "opponent"], choices()), scenario });
  }

  replace(others) {
    this.change({ ...nothing(Object.keys(choices())), seed: chosen("seed"), ...this.withFlyers(others) });
  }

  withFlyers(some) {
    return hasDuellists(some) ? lean({ ...some, ...nothing(FLYERS), ...kept("flyers", {}) }) : some;
  }
}

const hasDuellists = ({ game = "dogfight", scenario = null }) =>
  scenario === null && ["dogfight", "tactics", "aces-high"].includes(game);
