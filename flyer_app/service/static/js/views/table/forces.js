// A card for each unit. Shut, it says where the unit is and how it fares; open, it gives its figures, weapons and rules.

import { fill, html } from "../../dom.js";
import { icon, SEATS } from "./shapes.js";

class Card {
  constructor(card, inspect, leave) {
    this.card = card;
    this.state = html("span", { class: "state" });
    this.life = html("span", { class: "life", role: "img" });
    this.weapons = html("ul", {});
    this.ability = html("p", {});
    this.element = html(
      "details",
      { class: "unit" },
      html("summary", { onpointerenter: inspect, onfocus: inspect, onpointerleave: leave, onblur: leave }, icon(card), html("b", {}, card.name), this.life, this.state),
      html("p", {}, card.figures.join(" · ")),
      this.ability,
      this.weapons,
      card.rules.length > 0 && html("p", { class: "note" }, card.rules.join(" · ")),
    );
  }

  show({ life, place, status, weapons, ability }, passengers) {
    const { card } = this;
    this.element.classList.toggle("lost", !life);
    this.state.textContent = [place, ...status, ...passengers.map((name) => `Carries ${name}`)].join(" · ");
    this.life.ariaLabel = `${life} of ${card.life} ${card.life_word}${card.life > 1 ? "s" : ""}`;
    fill(this.life, html("i", { style: `--left: ${(100 * life) / card.life}%` }), `${life}/${card.life}`).title = this.life.ariaLabel;
    fill(this.ability, ability).hidden = !ability;
    const line = ({ name, count, figures }, index) => {
      const left = weapons[index];
      const number = left && left < count ? `${left} of ${count} × ` : count > 1 && `${count} × `;
      return html("li", {}, html(left ? "b" : "s", {}, number, name), ` ${figures}`);
    };
    fill(this.weapons, card.weapons.map(line));
  }
}

export class Forces {
  /** @param {(unit: number | null) => void} inspect Points a unit out on the map. */
  constructor(board, seat, inspect) {
    this.cards = board.units.map((card, unit) => new Card(card, () => inspect(unit), () => inspect(null)));
    const force = (own) =>
      html(
        "section",
        { class: `force panel ${SEATS[own]}` },
        html("h2", { class: "caption" }, own === seat ? "Your force" : `The enemy: ${board.sides[own]}`),
        this.cards.filter(({ card }) => card.seat === own).map((card) => card.element),
      );
    this.element = html("div", { class: "armies" }, force(seat), force(1 - seat));
  }

  show({ units }) {
    for (const [unit, card] of this.cards.entries()) {
      card.show(units[unit], this.cards.filter((_, other) => units[other].carrier === unit).map((other) => other.card.name));
    }
    this.mark(null);
  }

  mark(acting) {
    for (const [unit, { element }] of this.cards.entries()) element.classList.toggle("acting", unit === acting);
  }
}
