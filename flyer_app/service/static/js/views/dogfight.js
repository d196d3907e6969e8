// A Dogfight.

import { choiceButtons } from "../choices.js";
import { pickedDice } from "../die.js";
import { fill } from "../dom.js";
import { pause } from "../pace.js";
import { isHiddenPick, Sky } from "./sky.js";

/** @import { Match, View } from "../types.js" */

/** @type {(stage: HTMLElement, match: Match) => View} */
export function mount(stage, match) {
  const sky = new Sky(match);
  fill(stage, sky.element);
  return {
    show: (state) => sky.show(state),
    async animate(step, tell) {
      sky.reveal(step);
      await pause(isHiddenPick(step.state) ? 800 : 0);
      for (const [index, line] of step.narration.entries()) {
        tell(step.events.findLast((event) => event.line !== null && event.line <= index));
        sky.enact(line);
        await pause(line.startsWith(" ") ? 260 : 450);
      }
      sky.show(step.result);
      await pause(500);
    },
    offer({ state, decision }, controls, choose) {
      const hidden = isHiddenPick(state);
      const dice = ({ action }, index) => pickedDice(index, action);
      sky.conceal(state);
      fill(controls, choiceButtons(decision.choices, choose, hidden ? dice : undefined)).className = hidden ? "three" : "many";
    },
    outcome: ({ seat }) => ({ headline: sky.outcome(seat) }),
  };
}
