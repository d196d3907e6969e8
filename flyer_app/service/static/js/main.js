// Shows the screen that the address asks for.

import { linkTo, tab } from "./address.js";
import { call, Refusal } from "./api.js";
import { Battle } from "./battle.js";
import { byId, showProblem } from "./dom.js";
import { Setup } from "./setup.js";
import { study } from "./study.js";

addEventListener("unhandledrejection", (event) => {
  showProblem(event.reason);
  if (event.reason instanceof Refusal) event.preventDefault();
});
byId("problem").lastElementChild.onclick = () => showProblem(null);

let battle = null;
const lists = Promise.all(["roster?flyers=everything", "games", "agents"].map((list) => call("GET", list)));

lists.then(([roster, games, agents]) => {
  const setup = new Setup(roster, games, agents);

  async function show() {
    const studying = tab() === "study";
    showProblem(null);
    document.body.className = tab();
    for (const page of ["play", "study"]) {
      byId(`${page}-tab`).href = linkTo(page);
      byId(`${page}-tab`).ariaCurrent = page === tab() ? "page" : null;
    }
    byId("study").hidden = !studying;
    byId("battle").hidden = studying || !battle;
    byId("setup").hidden = !byId("battle").hidden;
    await Promise.all([setup.show(), studying && study(setup.game())]);
  }

  byId("setup").onsubmit = async (event) => {
    event.preventDefault();
    if (tab() === "study" || byId("start").ariaBusy) return;
    byId("start").ariaBusy = "true";
    try {
      battle = new Battle(await call("POST", "matches", await setup.match()));
    } finally {
      byId("start").ariaBusy = null;
    }
    await show();
    scrollTo(0, 0);
    await battle.begin();
  };

  byId("leave").onclick = async () => {
    battle.leave();
    battle = null;
    await show();
    byId("start").focus();
  };

  addEventListener("hashchange", show);
  return show();
});
