// A game on a table: the map, the score and the forces, and the Dogfight's own screen while one is fought.

import { fill, html } from "../dom.js";
import { pause } from "../pace.js";
import { offerFight, Sky } from "./sky.js";
import { Forces } from "./table/forces.js";
import { TableMap } from "./table/map.js";
import { Offer } from "./table/offer.js";
import { Playback } from "./table/playback.js";
import { headline, Scoreboard, scoreSheet } from "./table/score.js";

/** @import { Match, View } from "../types.js" */

/** @type {(stage: HTMLElement, match: Match) => View} */
export function mount(stage, { board, seats, seat: name, opponent }) {
  const seat = seats.indexOf(name);
  const map = board.size ? new TableMap(board) : null;
  const playback = map && new Playback(map);
  const scoreboard = new Scoreboard(board, seat);
  const forces = new Forces(board, seat, (unit) => map?.inspect(unit));
  const duel = html("div", {});
  const tabletop = html("div", { class: "tabletop" }, scoreboard.element, duel, (map ?? forces).element);
  fill(stage, tabletop, map && forces.element);
  let position = board.opening;
  let [sky, offer] = [null, null];

  function draw(next) {
    position = next;
    offer?.withdraw();
    if (sky && next.fight) sky.show(next.fight);
    else fill(duel, (sky = next.fight && new Sky(next.fight, seat, opponent))?.element);
    (map ?? forces).element.hidden = Boolean(sky);
    for (const part of [map, scoreboard, forces]) part?.show(next);
  }

  return {
    show(_, past = []) {
      sky = null;
      map?.say();
      draw(past.at(-1)?.position ?? board.opening);
    },
    async animate(step, tell) {
      offer?.withdraw();
      for (const event of step.events) {
        tell(event);
        await (sky ? sky.enact(event) : playback?.enact(event));
      }
      const [before, fought] = [position, sky];
      if (fought && !step.position.fight) await pause(1100);
      draw(step.position);
      await (fought || sky ? pause(500) : playback?.settle(before, position));
    },
    offer({ decision }, controls, choose) {
      offer?.withdraw();
      if (sky) {
        if (position.fight.hidden) sky.conceal();
        return offerFight(controls, position.fight, seat, decision.choices, choose);
      }
      offer = new Offer(map, decision, controls, (...actions) => {
        if (tabletop.getBoundingClientRect().top < 0) tabletop.scrollIntoView(); // on a phone, it is above the buttons
        choose(...actions);
      });
      forces.mark(decision.pointing.unit);
      controls.append(scoreboard.briefing());
    },
    outcome: () => ({ headline: headline(position, seat), details: scoreSheet(board, position, seat) }),
  };
}
