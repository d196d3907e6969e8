// Shows the screen that the address asks for, and opens matches.

import { matchLink, place } from "./address.js";
import { call, Refusal } from "./api.js";
import { Battle } from "./battle.js";
import { claimGesture } from "./clicks.js";
import { byId, fill, html, sentence, showProblem } from "./dom.js";
import { withProgress } from "./progress.js";
import { giveUp, remember, showRecent, showUnfinished } from "./recent.js";
import { Replay } from "./replay.js";
import { showSetup } from "./setup.js";
import { store, watch } from "./store.js";
import { showStudy } from "./study.js";

const isAbort = (error) => error?.name === "AbortError";

addEventListener("unhandledrejection", (event) => {
  if (!isAbort(event.reason)) showProblem(event.reason, event.reason?.mayPass !== false && show);
  if (event.reason instanceof Refusal || isAbort(event.reason)) event.preventDefault();
});

let screen = new AbortController();
let shownPage, opening, opened, remembered;

watch(() => store.match !== remembered && remember((remembered = store.match)));

// Opens a match. Asking for another one meanwhile gives this one up.
async function start(request) {
  const asked = JSON.stringify(request);
  if (opening?.asked === asked || !claimGesture()) return;
  opening?.control.abort();
  const control = new AbortController();
  const own = (opening = { asked, control });
  const label = "Getting the opponent ready. A large game takes up to half a minute, and the first ace on a table a few minutes.";
  showProblem(null);
  byId("start").ariaBusy = "true";
  try {
    const match = await withProgress(label, call("POST", "matches", request, control.signal), () => control.abort());
    remember(match);
    if (place().page === "play") location.hash = matchLink((opened = match).id);
    else if (place().page === "matches") show();
  } catch (error) {
    if (!isAbort(error)) showProblem(error, error.mayPass && (() => start(request)));
  } finally {
    if (opening === own) byId("start").ariaBusy = opening = null;
  }
}

function showMatch(signal) {
  const { id, game, step } = place();
  const fresh = opened?.id === id && opened;
  opened = null;
  if (game) return new Replay(signal).open(id, game, step);
  return fresh ? new Battle(id, signal).begin(fresh) : new Battle(id, signal).resume();
}

const SCREENS = { play: () => showSetup(start), study: showStudy, match: showMatch, matches: showRecent };

async function show() {
  const { page, id, game } = place();
  screen.abort();
  const { signal } = (screen = new AbortController());
  showProblem(null);
  if (page !== shownPage || page === "match") {
    for (const section of byId("screens").children) section.hidden = true;
    if (shownPage) scrollTo(0, 0);
    document.title = "flyer-env";
  }
  document.body.className = shownPage = page;
  byId("failed").hidden = true;
  for (const tab of ["play", "matches", "study"]) {
    byId(`${tab}-tab`).ariaCurrent = tab === (page === "match" ? "matches" : page) ? "page" : null;
  }
  if (page === "play") showUnfinished();
  try {
    await SCREENS[page](signal);
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Refusal) || byId("screens").querySelector(":scope > :not([hidden], #unfinished)")) throw error;
    if (error.status === 404 && id && !game) giveUp(id);
    showFailure(error);
  }
}

// In place of a screen that has nothing to show.
function showFailure(error) {
  const again = html("button", { type: "button", class: error.mayPass ? "primary" : "quiet", onclick: show }, "Try again");
  const away = place().page === "match" && html("a", { class: "quiet", href: "#matches" }, "My matches");
  fill(byId("failed"), [
    html("h1", {}, "This could not be opened"),
    html("p", { role: "alert" }, sentence(error.message)),
    html("div", { class: "buttons" }, again, away),
  ]).hidden = false;
}

addEventListener("hashchange", show);
show();
