// A match: asks for each decision, then plays back what came of it.

import { call, sealHolds } from "./api.js";
import { coach } from "./coach.js";
import { pickedDice } from "./die.js";
import { byId, fill, html, showProblem, signed, words } from "./dom.js";
import { Log } from "./log.js";
import { pause, skip } from "./pace.js";
import { isHiddenPick, Sky } from "./sky.js";

const PROMPTS = {
  boost: "Before it begins: light the boosters?",
  interception: "Interception: make your secret pick",
  keep: "Both have revealed: keep one of your two dice",
  range: "You won: set the range",
  manoeuvre: "Manoeuvre: make your secret pick",
  pivot: "You won: turn them, or Jink",
  attack: "Attack: who shoots first?",
  volley: "Your volley: use an elective rule?",
};
const KEYS = [..."1234567890"];
const CONFLICT = 409;

export class Battle {
  constructor(view) {
    this.view = view;
    this.path = `matches/${view.id}`;
    byId("title").textContent = view.title;
    byId("battle").classList.toggle("second-seat", view.seat === view.seats[1]);
    byId("skip").onclick = () => skip();
    document.onkeydown = ({ key, ctrlKey, metaKey, altKey, repeat }) => {
      if (byId("battle").hidden || ctrlKey || metaKey || altKey || repeat) return;
      if (key === "Escape") skip();
      else if (!this.view.over) byId("choices").children[KEYS.indexOf(key)]?.click();
    };
  }

  leave() {
    this.left = true;
    skip();
    call("DELETE", this.path).catch(() => {}); // the server forgets it in time anyway
  }

  async begin() {
    this.sky = this.view.flyers.length ? new Sky(this.view) : null;
    this.log = new Log(byId("log"), this.view);
    fill(byId("stage"), this.sky?.element ?? html("img", { alt: "The table from above" }));
    for (const id of ["coach", "choices", "seal"]) fill(byId(id));
    this.showScore(this.view.payoffs.slice(0, this.view.over ? -1 : undefined));
    await this.playBack();
  }

  // Sends one request at a time. If the server is ahead, because an answer was lost, the page catches up.
  async send(path, body, then) {
    if (byId("choices").ariaBusy) return;
    byId("choices").ariaBusy = "true";
    showProblem(null);
    try {
      this.view = await call("POST", `${this.path}/${path}`, body).catch(async (error) => {
        const latest = error.status === CONFLICT && (await call("GET", this.path));
        if (!latest || JSON.stringify(latest) === JSON.stringify(this.view)) throw error;
        return latest;
      });
    } catch (error) {
      byId("choices").ariaBusy = null;
      throw error;
    }
    if (!this.left) await then();
  }

  move(action, button) {
    const { commitment } = this.view;
    return this.send("moves", { action, commitment }, () => {
      button.classList.add("taken");
      return this.playBack(commitment);
    });
  }

  async playBack(commitment) {
    const { view, sky, log } = this;
    skip(false);
    byId("skip").hidden = false;
    if (!sky) byId("stage").firstChild.src = `/v1/${this.path}/picture?at=${view.commitment ?? view.payoffs.length}`;
    for (const step of view.steps) {
      if (step.reveal) await this.checkSeal(commitment, step);
      sky?.reveal(step);
      await pause(sky && isHiddenPick(step.state) ? 800 : 0);
      if (step.narration.length) log.beginStep();
      for (const line of step.narration) {
        log.add(line);
        sky?.enact(line);
        await pause(!sky ? 40 : line.startsWith(" ") ? 260 : 450);
      }
      sky?.show(step.result);
      await pause(sky ? 500 : 0);
    }
    if (this.left) return;
    byId("skip").hidden = true;
    if (view.over) await this.finish();
    else this.ask();
  }

  async checkSeal(commitment, step) {
    const holds = await sealHolds(commitment, step.reveal);
    if (holds === false) showProblem(new Error("The server’s move is not the one that it sealed."));
    this.lastSeal = holds && html("span", { class: "verified" }, "✓ Its last seal checked out.");
  }

  ask() {
    const { state, choices, commitment } = this.view;
    const hidden = this.sky && isHiddenPick(state);
    this.sky?.conceal(state);
    const buttons = choices.map(({ action, label, hints }, index) =>
      html(
        "button",
        { type: "button", class: "choice", onclick: ({ currentTarget }) => this.move(action, currentTarget) },
        html("span", { class: "name" }, hidden ? pickedDice(index, action) : index in KEYS && html("kbd", {}, KEYS[index]), label),
        hints.map((hint) => html("small", {}, hint)),
      ),
    );
    this.offer((this.sky && PROMPTS[state.phase]) || "Your move", hidden ? "three" : "many", buttons);
    const seal = html("code", { title: `SHA-256 ${commitment}` }, commitment.slice(0, 12));
    fill(byId("seal"), html("span", {}, "The opponent has sealed its move: ", seal), this.lastSeal);
  }

  offer(prompt, layout, buttons) {
    byId("prompt").textContent = prompt;
    fill(byId("choices"), buttons).className = layout;
    byId("choices").ariaBusy = null;
    byId("prompt").focus({ preventScroll: true });
    this.log.showLatest();
  }

  async finish() {
    const { payoffs, seat, has_review } = this.view;
    const payoff = payoffs.at(-1);
    const outcome = this.sky?.outcome(seat) ?? ["You lose", "A draw", "You win"][Math.sign(payoff) + 1];
    const again = () => this.send("games", undefined, () => this.begin());
    const toCoach = () => byId("coach").firstChild?.focus();
    this.showScore(payoffs);
    this.offer(`${outcome}: ${signed(payoff)}`, "buttons", [
      html("button", { type: "button", class: "primary", onclick: again }, "Fly again"),
      has_review && html("button", { type: "button", class: "quiet", onclick: toCoach }, "What the coach says"),
    ]);
    fill(byId("seal"), this.lastSeal);
    if (!has_review) return;
    const finished = this.view;
    const review = await call("GET", `${this.path}/review`).catch((error) => {
      if (error.status !== CONFLICT && !this.left) throw error; // otherwise the player has moved on
    });
    if (review && this.view === finished && !this.left) fill(byId("coach"), coach(review));
  }

  showScore(payoffs) {
    const total = payoffs.reduce((sum, payoff) => sum + payoff, 0);
    const games = `${payoffs.length} game${payoffs.length > 1 ? "s" : ""}`;
    const sides = `You are ${words(this.view.seat)}`;
    fill(byId("score"), payoffs.length ? [html("b", {}, signed(total)), ` after ${games}`] : sides);
  }
}
