// A match: asks for each decision, then plays back what came of it.

import { call, sealHolds } from "./api.js";
import { KEYS } from "./choices.js";
import { coach } from "./coach.js";
import { byId, fill, html, showProblem, signed, words } from "./dom.js";
import { Log } from "./log.js";
import { skip } from "./pace.js";
import { store, update } from "./store.js";
import { mountView } from "./views/index.js";

const CONFLICT = 409;

export class Battle {
  constructor(view) {
    update({ match: view });
    this.path = `matches/${view.id}`;
    byId("title").textContent = view.title;
    byId("battle").classList.toggle("second-seat", view.seat === view.seats[1]);
    byId("skip").onclick = () => skip();
    document.onkeydown = ({ key, ctrlKey, metaKey, altKey, repeat }) => {
      if (byId("battle").hidden || ctrlKey || metaKey || altKey || repeat) return;
      if (key === "Escape") skip();
      else if (!store.match.over) byId("choices").querySelectorAll(".choice")[KEYS.indexOf(key)]?.click();
    };
  }

  leave() {
    this.left = true;
    skip();
    call("DELETE", this.path).catch(() => {}); // the server forgets it in time anyway
  }

  async begin() {
    this.drawn = mountView(byId("stage"), store.match);
    this.drawn.show(store.match.steps[0]?.state ?? store.match.state, []);
    this.steps = [];
    this.log = new Log(byId("log"), store.match);
    for (const id of ["coach", "choices", "outcome", "seal"]) fill(byId(id));
    this.showScore(store.match.payoffs.slice(0, store.match.over ? -1 : undefined));
    await this.playBack();
  }

  // Sends one request at a time. If the server is ahead, because an answer was lost, the page catches up.
  async send(path, body, then) {
    if (byId("choices").ariaBusy) return;
    byId("choices").ariaBusy = "true";
    showProblem(null);
    try {
      const match = await call("POST", `${this.path}/${path}`, body).catch(async (error) => {
        const latest = error.status === CONFLICT && (await call("GET", this.path));
        if (!latest || JSON.stringify(latest) === JSON.stringify(store.match)) throw error;
        return latest;
      });
      update({ match });
    } catch (error) {
      byId("choices").ariaBusy = null;
      throw error;
    }
    if (!this.left) await then();
  }

  move(action, ...then) {
    const { commitment } = store.match;
    return this.send("moves", { action, then, commitment }, () => {
      byId("choices").querySelector(`[data-action="${CSS.escape(action)}"]`)?.classList.add("taken");
      return this.playBack(commitment);
    });
  }

  async playBack(commitment) {
    const { match } = store;
    skip(false);
    byId("skip").hidden = false;
    for (const step of match.steps) {
      if (step.reveal) await this.checkSeal(commitment, step);
      const tell = this.log.begin(step);
      await this.drawn.animate(step, tell);
      tell();
      this.steps.push(step);
    }
    if (this.left) return;
    byId("skip").hidden = true;
    if (match.over) await this.finish();
    else this.ask();
  }

  async checkSeal(commitment, step) {
    const holds = await sealHolds(commitment, step.reveal);
    if (holds === false) showProblem(new Error("The server’s move is not the one that it sealed."));
    this.lastSeal = holds && html("span", { class: "verified" }, "✓ Its last seal checked out.");
  }

  ask() {
    const { decision, commitment } = store.match;
    this.drawn.offer(store.match, fill(byId("choices")), (...actions) => this.move(...actions));
    this.prompt(decision.question);
    const seal = html("code", { title: `SHA-256 ${commitment}` }, commitment.slice(0, 12));
    fill(byId("seal"), html("span", {}, "The opponent has sealed its move: ", seal), this.lastSeal);
  }

  prompt(prompt) {
    byId("prompt").textContent = prompt;
    byId("choices").ariaBusy = null;
    byId("prompt").focus({ preventScroll: true });
    this.log.showLatest();
  }

  async finish() {
    const { payoffs, has_review } = store.match;
    const payoff = payoffs.at(-1);
    const outcome = this.drawn.outcome?.(store.match, this.steps);
    const headline = outcome?.headline ?? ["You lose", "A draw", "You win"][Math.sign(payoff) + 1];
    const again = () => this.send("games", undefined, () => this.begin());
    const toCoach = () => byId("coach").firstChild?.focus();
    this.showScore(payoffs);
    this.prompt(`${headline}: ${signed(payoff)}`);
    fill(byId("outcome"), outcome?.details);
    fill(byId("choices"), [
      html("button", { type: "button", class: "primary", onclick: again }, "Fly again"),
      has_review && html("button", { type: "button", class: "quiet", onclick: toCoach }, "What the coach says"),
    ]).className = "buttons";
    fill(byId("seal"), this.lastSeal);
    if (!has_review) return;
    const finished = store.match;
    const review = await call("GET", `${this.path}/review`).catch((error) => {
      if (error.status !== CONFLICT && !this.left) throw error; // otherwise the player has moved on
    });
    if (review && store.match === finished && !this.left) fill(byId("coach"), coach(review));
  }

  showScore(payoffs) {
    const total = payoffs.reduce((sum, payoff) => sum + payoff, 0);
    const games = `${payoffs.length} game${payoffs.length > 1 ? "s" : ""}`;
    const sides = `You are ${words(store.match.seat)}`;
    fill(byId("score"), payoffs.length ? [html("b", {}, signed(total)), ` after ${games}`] : sides);
  }
}
