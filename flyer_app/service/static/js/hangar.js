// The two flyers' cards, and the dialog in which a datasheet is pasted.

import { choose, chosen } from "./address.js";
import { aircraft } from "./aircraft.js";
import { call } from "./api.js";
import { byId, fill, html, svg, words } from "./dom.js";

const USUAL = { attacker: "stormhawk", defender: "valkyrie" };
export const FLYER_SEATS = Object.keys(USUAL);
const PASTED = "";
const WEAPON_FIGURES = ["Range", "S", "AP", "Shots", "BS"];

const flyerId = (seat) => chosen(seat) ?? USUAL[seat];
const pastedText = (seat) => chosen(`${seat}_sheet`);

export class Hangar {
  constructor(roster) {
    this.sheets = new Map(roster.map((sheet) => [`id ${sheet.id}`, sheet]));
    this.cards = Object.fromEntries(FLYER_SEATS.map((seat) => [seat, this.card(seat, roster)]));
    byId("cancel").onclick = () => byId("paste").close();
    byId("swap").onclick = () =>
      choose({
        attacker: flyerId("defender"),
        defender: flyerId("attacker"),
        attacker_sheet: pastedText("defender"),
        defender_sheet: pastedText("attacker"),
      });
  }

  card(seat, roster) {
    const factions = Object.entries(Object.groupBy(roster, (sheet) => sheet.factions[0])).sort();
    const own = html("option", { value: PASTED, hidden: true });
    const menu = html(
      "select",
      { id: seat, onchange: () => menu.value !== PASTED && choose({ [seat]: menu.value, [`${seat}_sheet`]: null }) },
      own,
      factions.map(([label, sheets]) =>
        html("optgroup", { label }, sheets.map((sheet) => html("option", { value: sheet.id }, sheet.name))),
      ),
    );
    const paste = html("button", { type: "button", class: "quiet", onclick: () => this.paste(seat) }, "Paste a datasheet");
    const details = html("div", { class: "details play-only" });
    const heading = html("div", { class: "heading" }, html("label", { class: "caption", for: seat }, words(seat)), paste);
    fill(byId(`${seat}-card`), heading, menu, details);
    return { menu, own, details };
  }

  async read(text, id) {
    const key = text === null ? `id ${id}` : `text ${text}`;
    if (!this.sheets.has(key)) {
      const asked = text === null ? call("GET", `roster/${encodeURIComponent(id)}`) : call("POST", "datasheets", { text });
      this.sheets.set(key, await asked);
    }
    return this.sheets.get(key);
  }

  async flyers() {
    const [attacker, defender] = await Promise.all(FLYER_SEATS.map((seat) => this.read(pastedText(seat), flyerId(seat))));
    return { attacker, defender };
  }

  // The server says what the numbers are in play, since one flyer's can depend on the other.
  async show(electives) {
    const asked = (this.latest = this.flyers().then((both) => call("POST", "lineups", { ...both, options: { electives } })));
    const [{ flyers, notes }, sheets] = await Promise.all([asked, Promise.all(FLYER_SEATS.map((seat) => this.showMenu(seat)))]);
    if (asked !== this.latest) return;
    FLYER_SEATS.forEach((seat, index) => fill(this.cards[seat].details, profile(sheets[index], flyers[index])));
    fill(byId("caveats"), notes.map((note) => html("p", {}, note)));
  }

  async showMenu(seat) {
    const { menu, own } = this.cards[seat];
    own.hidden = pastedText(seat) === null;
    menu.value = PASTED;
    const sheet = await this.read(pastedText(seat), flyerId(seat));
    own.textContent = sheet.name;
    menu.value = own.hidden ? sheet.id : PASTED;
    return sheet;
  }

  paste(seat) {
    const [dialog, text, problem] = ["paste", "sheet", "sheet-problem"].map(byId);
    text.value = pastedText(seat) ?? `name: My flyer\nbased_on: ${flyerId(seat)}\npursuit: 4\nagility: 3\nbs: 4\n`;
    problem.textContent = "";
    dialog.onsubmit = async (event) => {
      event.preventDefault();
      try {
        await this.read(text.value);
      } catch (error) {
        problem.textContent = error.message;
        return;
      }
      dialog.close();
      choose({ [`${seat}_sheet`]: text.value });
    };
    dialog.showModal();
  }
}

function profile(sheet, { role, figures, changed, weapons, reasons }) {
  const row = (tag, cells) => html("tr", {}, cells.map((cell) => html(tag, {}, cell)));
  const weaponRow = ({ name, figures }) =>
    row("td", [figures.Count === "1" ? name : `${figures.Count} × ${name}`, ...WEAPON_FIGURES.map((each) => figures[each])]);
  const figure = ([name, value]) =>
    value !== "–" && html("div", { class: changed.includes(name) && "changed" }, html("dt", {}, name), html("dd", {}, value));
  return [
    html(
      "div",
      { class: "portrait" },
      svg("svg", { viewBox: "-130 -62 260 124", "aria-hidden": "true" }, aircraft(sheet.role)),
      html("p", {}, html("b", {}, role), sheet.points > 0 && `${sheet.points} points`),
    ),
    html("dl", {}, Object.entries(figures).map(figure)),
    reasons.map((reason) => html("p", { class: "note reason" }, reason)),
    html("table", {}, row("th", ["Weapon", ...WEAPON_FIGURES]), weapons.map(weaponRow)),
  ];
}
