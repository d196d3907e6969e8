// Which view draws which game.

import * as dogfight from "./dogfight.js";
import * as orders from "./orders.js";
import * as table from "./table.js";

/** @import { Match, View } from "../types.js" */

const VIEWS = { dogfight, tactics: dogfight, "aces-high": dogfight, orders };

/** @type {(stage: HTMLElement, match: Match) => View} */
export const mountView = (stage, match) => (VIEWS[match.game] ?? table).mount(stage, match);
