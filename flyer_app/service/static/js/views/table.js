// A game on a table, as the server's picture of it.

import { choiceButtons } from "../choices.js";
import { fill, html } from "../dom.js";
import { pause } from "../pace.js";
import { store } from "../store.js";

/** @import { Match, View } from "../types.js" */

/** @type {(stage: HTMLElement, match: Match) => View} */
export function mount(stage, { id }) {
  const picture = html("img", { alt: "The table from above" });
  const show = () => picture.setAttribute("src", `/v1/matches/${id}/picture?at=${store.match.commitment ?? store.match.payoffs.length}`);
  fill(stage, picture);
  return {
    show,
    async animate({ events }, tell) {
      show();
      for (const event of events) {
        tell(event);
        await pause(10);
      }
    },
    offer({ decision }, controls, choose) {
      fill(controls, choiceButtons(decision.choices, choose)).className = "many";
    },
  };
}
