// Choosing the game, the mission, the forces, the opponent and the rules.

import { chosen } from "./address.js";
import { byId, words } from "./dom.js";
import { button, chips, rulesField } from "./setup/controls.js";
import { forcePanels } from "./setup/forces.js";
import { hangarPanel } from "./setup/hangar.js";
import { chosenMission, PASTED, typed } from "./setup/plan.js";
import { Planner } from "./setup/planner.js";
import { element } from "./setup/redraw.js";

const FIRST_OPPONENTS = ["rookie", "veteran", "ace", "adaptive", "search", "nash"];
const DARING = { 0.02: "Careful", 0.1: "Bold", 0.3: "Reckless" };
const USUAL_DARING = "0.1";
const SLOW = " It must first solve this game, which may take half a minute.";
const OWN_SCENARIO = { name: PASTED, title: "Paste a scenario", summary: "Its forces appear below, where you can change them." };

/**
 * Builds the form in `holder`, and gives the function to call whenever the address changes. `start` gets the body of
 * POST /v1/matches. `screen` names the choices that this browser remembers, and `games` limits those on offer.
 */
export function mountSetup(holder, start, { screen = "play", heading = "Choose your fight", action = "Take off", games = null } = {}) {
  let starting = 0;

  async function takeOff() {
    const request = await planner.request();
    if (!request) return planner.form.querySelector(".status p").focus();
    const seed = chosen("seed") && { seed: typed(chosen("seed")) };
    planner.choices.remember();
    starting += 1;
    try {
      await start({ ...request, seat: sideOf(planner).seat, opponent: opponentOf(planner), ...seed });
    } finally {
      starting -= 1;
      planner.draw();
    }
  }

  const view = () => [
    element("h1", { tabindex: -1 }, heading),
    gamePanel(planner, games),
    forcePanels(planner),
    element("div", { class: "caveats note", role: "note" }, planner.answer?.notes.map((note) => element("p", {}, note))),
    playerPanel(planner),
    hangarPanel(planner),
    element(
      "div",
      { class: "launch" },
      planner.status(),
      planner.answer?.request && !planner.problem && lineUp(planner),
      button(action, takeOff, { id: "start", class: "primary", "aria-busy": starting > 0 && "true", "aria-disabled": Boolean(planner.problem) && "true" }),
    ),
  ];
  const planner = new Planner(holder, screen, view);
  return () => planner.show();
}

let show = null;

export function showSetup(start) {
  byId("setup").hidden = false;
  show ??= mountSetup(byId("setup"), start);
  return show();
}

function gamePanel({ menu, game, choices }, names) {
  const mission = chosenMission();
  const text = element("textarea", {
    rows: 8,
    spellcheck: "false",
    autocapitalize: "off",
    "aria-label": "Scenario",
    placeholder: "A scenario file’s text, in YAML or JSON",
    value: chosen("scenario") ?? "",
    oninput: ({ target }) => choices.typeScenario(target.value),
  });
  const another = () => choices.replace({ game: game.name, mission: `random:${Math.floor(Math.random() * 1000)}` });
  return element(
    "div",
    { class: "games panel" },
    chips("Game", menu.games.filter(({ name }) => names?.includes(name) ?? true), game.name, (name) => choices.switchGame(name)),
    game.missions.length > 0 && [
      chips("Mission", [...game.missions, OWN_SCENARIO], mission, (name) => choices.switchMission(name)),
      mission === PASTED && text,
      mission === "random" && button("Draw another", another),
    ],
  );
}

const sideOf = ({ answer }) => answer.forces.find(({ seat }) => seat === chosen("seat")) ?? answer.forces[0];

/** The one in the address, if it can play this game. */
function opponentOf({ answer }) {
  const wanted = chosen("opponent") ?? "";
  const name = answer.opponents.includes(wanted.split(":")[0]) ? wanted : answer.opponent;
  return name === "adaptive" ? `${name}:${USUAL_DARING}` : name;
}

/** The choice of side and opponent may be out of sight, so it is repeated beside the button. */
function lineUp(planner) {
  const { title } = sideOf(planner);
  const change = () => {
    planner.form.querySelector(".players").scrollIntoView({ block: "center" });
    planner.form.querySelector(".players :checked").focus({ preventScroll: true });
  };
  const opponent = words(opponentOf(planner).split(":")[0]);
  const text = element("p", {}, "You: ", element("b", {}, title), ". Opponent: ", element("b", {}, opponent), ".");
  return element("div", { class: "line-up" }, text, button("Change", change, { "aria-label": "Change your side or opponent" }));
}

function playerPanel(planner) {
  const { answer, menu, choices } = planner;
  if (!answer?.forces.length) return null;
  const seats = answer.forces.map(({ seat, title }) => ({ name: seat, title }));
  const [opponent, daring] = opponentOf(planner)?.split(":") ?? [];
  const rank = ({ name, built_in }) => (FIRST_OPPONENTS.includes(name) ? FIRST_OPPONENTS.indexOf(name) : FIRST_OPPONENTS.length + built_in);
  const opponents = menu.agents
    .filter(({ name }) => answer.opponents.includes(name))
    .sort((a, b) => rank(a) - rank(b))
    .map(({ name, built_in, summary }) => ({ name, title: built_in ? words(name) : name, summary: summary + (answer.slow.includes(name) ? SLOW : "") }));
  const summary = `The more daring it is, the harder it punishes your habits, and the more you can win back by bluffing: at most ${daring} a game.`;
  const darings = Object.entries({ [daring]: daring, ...DARING })
    .sort(([a], [b]) => Number(a) - Number(b))
    .map(([name, title]) => ({ name, title, summary }));
  return element(
    "div",
    { class: "players panel" },
    chips("Your side", seats, sideOf(planner).seat, (seat) => choices.change({ seat })),
    opponents.length > 0 && chips("Opponent", opponents, opponent, (name) => choices.change({ opponent: name })),
    opponent === "adaptive" && chips("Daring", darings, daring, (bound) => choices.change({ opponent: `adaptive:${bound}` })),
    rulesField(planner),
  );
}
