// A Dogfight, alone or as each round of Aces High.

import { choiceButtons } from "../choices.js";
import { fill, html } from "../dom.js";
import { pause } from "../pace.js";
import { scoreSheet, totalFor } from "./score.js";
import { offerFight, Sky } from "./sky.js";
import { squadronPanel, squadronRule } from "./squadron.js";

/** @import { Match, View } from "../types.js" */

const RULE = "A kill is worth 1, and lost hull points count for a part of that.";

/** @type {(stage: HTMLElement, match: Match) => View} */
export function mount(stage, { seats, seat: name, opponent, opening }) {
  const seat = seats.indexOf(name);
  const [above, below] = [html("div", {}), html("div", {})];
  fill(stage, html("div", { class: "duel" }, above, below));
  let scene = opening;
  let sky = null;
  let last = null;

  function draw(next, { anew = false, before = null, step = null } = {}) {
    const news = next.squadron && step && lastRound(before, step);
    last = step;
    if (anew || next.squadron?.round !== scene.squadron?.round || !next.fight) sky = null;
    scene = next;
    if (sky) sky.show(scene.fight);
    else {
      sky = scene.fight && new Sky(scene.fight, seat, opponent);
      if (sky && news) sky.callout.textContent = news;
      fill(below, sky?.element ?? (news && html("p", { class: "news panel" }, news)));
    }
    fill(above, scene.squadron && squadronPanel(scene, seat));
  }

  return {
    show(_, past = []) {
      const [before, now] = [opening, opening, ...past.map((step) => step.scene)].slice(-2);
      const ended = now.fight?.phase === "over";
      draw(ended ? before : now, { anew: true, before, step: past.at(-1) });
      if (!ended) return;
      const picks = past.at(-1).events.find((event) => event.code === "picks")?.facts;
      if (picks) sky.showPicks(picks);
      draw(now, { step: past.at(-1) });
    },
    async animate(step, tell) {
      for (const event of step.events) {
        tell(event);
        await sky?.enact(event);
      }
      const roundEnds = sky && step.scene.squadron && (!step.scene.fight || step.scene.squadron.round !== scene.squadron.round);
      if (roundEnds) await pause(1100);
      draw(step.scene, { before: scene, step });
      await pause(500);
    },
    offer({ decision }, controls, choose) {
      if (scene.fight?.hidden) sky.conceal();
      if (scene.fight) offerFight(controls, scene.fight, seat, decision.choices, choose);
      else fill(controls, choiceButtons(decision.choices, choose)).className = "many wide";
    },
    outcome: () => ({
      headline: scene.squadron ? missionEnd(scene, seat) : dogfightEnd(scene, seat, leaver(last)),
      details: scoreSheet(scene.score, seat, scene.squadron ? squadronRule(scene.squadron) : RULE),
    }),
  };
}

// The seat that disengaged in a step, or −1.
const leaver = (step) => Object.values(step?.actions ?? {}).indexOf("disengage");

// What came of the round that a step ended, if it ended one.
function lastRound(before, step) {
  const now = step.scene;
  if (!before.fight || (now.fight && now.squadron.round === before.squadron.round)) return null;
  const fates = before.fight.fighters.map(({ unit, name, hull_points }) => {
    const left = now.squadron.planes[unit].hull_points;
    return left < hull_points && `${name} ${left ? `is down to ${left} hull point${left > 1 ? "s" : ""}` : "was destroyed"}`;
  });
  const quiet = leaver(step) < 0 ? "no hull point was lost" : `${before.fight.fighters[leaver(step)].name} disengaged`;
  return `Round ${before.squadron.round}: ${fates.filter(Boolean).join(", and ") || quiet}.`;
}

function dogfightEnd({ fight, score }, seat, leaving) {
  if (leaving >= 0) return leaving === seat ? "You disengage" : "They disengage";
  const [own, other] = [fight.fighters[seat].hull_points, fight.fighters[1 - seat].hull_points];
  if (!own) return other ? "You are shot down" : "Both flyers go down";
  if (!other) return "You shoot them down";
  return score.length ? "Hits, but no kill" : "Both fly on, unharmed";
}

function missionEnd({ squadron, score }, seat) {
  const [ace, ...wing] = squadron.planes.map((plane) => plane.hull_points > 0);
  const verdict = ["You lose", "A draw", "You win"][Math.sign(Math.round(1000 * totalFor(score, seat))) + 1];
  const cause = wing.includes(true) ? (ace ? "The rounds run out" : "The Ace is shot down") : ace ? "The Wing is destroyed" : "Nobody is left";
  return `${cause}. ${verdict}`;
}
