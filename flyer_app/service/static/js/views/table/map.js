// The table from above: terrain, objectives and units, and layers for what is on offer and what is happening.

import { fill, html, svg } from "../../dom.js";
import { labels } from "./labels.js";
import { ahead, apart, arcs, figure, line, SEATS, terrain, translate } from "./shapes.js";

const MARGIN = 2.6;
const GRID = 12;
const NARROW = 560;
const CLOSEST = 30;
const LAYERS = ["objectives", "lanes", "inspected", "reach", "trails", "pieces", "preview", "rings", "labels", "handles", "effects"];

export class TableMap {
  constructor(board) {
    this.board = board;
    const [width, depth] = board.size;
    const corners = { south: [[0, 0], [width, 0]], north: [[0, depth], [width, depth]], west: [[0, 0], [0, depth]], east: [[width, 0], [width, depth]] };
    const ticks = (length) => Array.from({ length: Math.ceil(length / GRID) - 1 }, (_, index) => GRID * (index + 1));
    const grid = [...ticks(width).map((x) => line([[x, 0], [x, depth]])), ...ticks(depth).map((y) => line([[0, y], [width, y]]))];
    this.layers = Object.fromEntries(LAYERS.map((name) => [name, svg("g", { class: name })]));
    const { objectives, lanes, inspected, reach, ...above } = this.layers;
    const zone = board.zone && svg("path", { class: `zone ${SEATS[1]}`, d: `${line([[board.zone, 0], [board.zone, depth], ...corners.east.toReversed()])}Z` });
    this.picture = svg(
      "svg",
      { role: "img", "aria-label": "The table from above. The lists of both forces say where each unit is." },
      // An inner picture cuts off the arcs at the table's edges.
      svg(
        "svg",
        { y: -depth, width, height: depth, viewBox: `0 ${-depth} ${width} ${depth}` },
        svg("rect", { class: "ground", y: -depth, width, height: depth }),
        svg("path", { class: "grid", d: grid.join("") }),
        zone,
        board.terrain.map(terrain),
        [objectives, lanes, inspected, reach],
      ),
      svg("rect", { class: "rim", y: -depth, width, height: depth }),
      board.edges.map((edge, seat) => svg("path", { class: `edge ${SEATS[seat]}`, d: line(corners[edge]) })),
      Object.values(above),
    );
    this.caption = html("p", { class: "telling" });
    this.zoom = html("button", { type: "button", class: "quiet zoom", hidden: true, onclick: () => this.look(!this.close) });
    this.element = html("div", { class: "map" }, this.picture, html("div", { class: "beneath" }, this.caption, this.zoom));
    this.picture.addEventListener("pointermove", (event) => this.describe(this.pointed(event)));
    this.picture.addEventListener("pointerdown", (event) => this.describe(this.pointed(event)));
    this.picture.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && this.describe([-99, -99]));
    this.focus = [];
    this.close = true;
    new ResizeObserver(() => this.look()).observe(this.picture);
  }

  show({ units, objectives }) {
    this.units = structuredClone(units);
    this.objectives = objectives;
    fill(
      this.layers.objectives,
      objectives.map(({ at, radius, holder }) =>
        svg("g", { class: `objective ${SEATS[holder] ?? "free"}`, transform: translate(at) }, svg("circle", { r: radius }), svg("path", { d: "M0-1 1 0 0 1-1 0Z" })),
      ),
    );
    this.inspect(null);
    this.redraw();
  }

  redraw() {
    const cards = this.board.units;
    const present = [...cards.keys()].filter((unit) => this.units[unit].at);
    const level = (unit) => (this.units[unit].life ? this.units[unit].height : -1);
    this.pieces = new Map(present.sort((one, other) => level(one) - level(other)).map((unit) => [unit, piece(cards[unit], this.units[unit], unit)]));
    fill(this.layers.pieces, [...this.pieces.values()]);
    fill(
      this.layers.trails,
      present.map((unit) => {
        const { at, trail, life } = this.units[unit];
        return life > 0 && trail.length > 0 && svg("path", { class: `wake ${SEATS[cards[unit].seat]}`, d: line([...trail, at]) });
      }),
    );
    fill(this.layers.lanes, this.units.map(({ at, heading, lined_up }, unit) => lined_up && lane(at, heading, cards[unit])));
    this.look();
  }

  // On a small screen the view closes in on these points, unless the player has asked for the whole table.
  frame(points) {
    this.focus = points;
    this.look();
  }

  look(close = this.close) {
    this.close = close;
    const [width, depth] = this.board.size.map((side) => side + 2 * MARGIN);
    const narrow = this.picture.clientWidth < NARROW;
    this.picture.style.aspectRatio = String(narrow ? Math.min(1.25, width / depth) : width / depth);
    const { clientWidth, clientHeight } = this.picture;
    if (!clientWidth || !this.units) return;
    const whole = Math.max(width / clientWidth, depth / clientHeight);
    const spans = [0, 1].map((axis) => this.focus.map((point) => point[axis])).map((values) => [Math.min(...values), Math.max(...values)]);
    const needed = Math.max(CLOSEST / clientWidth, (spans[0][1] - spans[0][0] + 8) / clientWidth, (spans[1][1] - spans[1][0] + 8) / clientHeight);
    const zooms = narrow && this.focus.length > 0 && needed < 0.62 * whole;
    this.zoom.hidden = !zooms;
    this.zoom.textContent = close ? "Whole table" : "Close up";
    this.pixel = zooms && close ? needed : whole;
    const [[x, across], [y, up]] = [[clientWidth, width], [clientHeight, depth]].map(([pixels, side], axis) => {
      const size = pixels * this.pixel;
      const middle = size >= side - 0.01 ? side / 2 : Math.min(Math.max((spans[axis][0] + spans[axis][1]) / 2 + MARGIN, size / 2), side - size / 2);
      return [middle - MARGIN - size / 2, size];
    });
    const view = { x, y: -y - up, width: across, height: up };
    this.picture.setAttribute("viewBox", Object.values(view).join(" "));
    this.picture.style.setProperty("--pixel", String(this.pixel));
    this.label(view, narrow && this.pixel === whole);
  }

  label(view, cramped) {
    const living = [...this.pieces.keys()].filter((unit) => this.units[unit].life).reverse();
    const units = living.map((unit) => {
      const [{ short_name, radius, seat }, { at, tag, height }] = [this.board.units[unit], this.units[unit]];
      return { at, radius: radius * (1 + 0.18 * height), lines: tag && !(cramped && living.length > 4) ? [short_name, tag] : [short_name], kind: SEATS[seat], solid: true };
    });
    const scenery = (kind) => ({ name, at, radius }) => ({ at, radius, lines: [name], kind });
    const made = labels([...units, ...this.objectives.map(scenery("prize")), ...(cramped ? [] : this.board.terrain.map(scenery("scenery")))], view, this.pixel);
    this.labels = new Map(living.map((unit, index) => [unit, made[index]]));
    fill(this.layers.labels, made);
  }

  pointed({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.picture.getScreenCTM().inverse());
    return [x, -y];
  }

  describe(point) {
    const under = ({ at, radius }) => at && apart(at, point) <= radius + 4 * this.pixel;
    const unit = this.board.units.findIndex(({ radius }, number) => under({ at: this.units[number].at, radius }));
    const thing = [...this.objectives, ...this.board.terrain].find(under);
    this.inspect(unit < 0 ? null : unit);
    if (unit < 0 && thing) fill(this.caption, html("b", {}, thing.name), ` ${thing.effect}`);
  }

  inspect(unit) {
    const [card, own] = [this.board.units[unit], this.units[unit]];
    const ring = own?.at && svg("circle", { class: "ring-of-note", r: card.radius + 0.8, transform: translate(own.at) });
    fill(this.layers.inspected, ring && [arcs(card, own), ring]);
    if (!own) return fill(this.caption, this.said);
    const words = [own.place, own.life > 0 && `${own.life} of ${card.life} ${card.life_word}${card.life > 1 ? "s" : ""}`, ...own.status];
    fill(this.caption, html("b", { class: SEATS[card.seat] }, card.name), ` ${words.filter(Boolean).join(" · ")}`);
  }

  say(...words) {
    this.said = words;
    fill(this.caption, words);
  }
}

export const lane = (at, heading, card) => svg("path", { class: `lane ${SEATS[card.seat]}`, d: line([at, ahead(at, heading, 200)]) });

// The higher a unit is, the larger it looks, and the further off its shadow falls.
export function piece(card, { at, heading, height, life }, unit) {
  const turned = (more = "") => svg("g", { class: "turned", style: `rotate: ${-heading}deg` }, svg("g", { transform: `scale(${card.radius * (1 + 0.11 * height)})`, class: more }, figure(card, life || card.life)));
  return svg(
    "g",
    { class: `piece ${SEATS[card.seat]}${life ? "" : " wreck"}`, style: `translate: ${at[0]}px ${-at[1]}px`, "data-unit": unit },
    svg("circle", { class: "disc", r: card.radius }),
    height > 0 && svg("g", { transform: `translate(${0.65 * height} ${0.85 * height})` }, turned("shadow")),
    turned(),
  );
}
