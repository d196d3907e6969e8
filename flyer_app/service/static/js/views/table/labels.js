// Puts each label beside its thing, where it covers the least. Labels keep one size on screen at any zoom.

import { svg } from "../../dom.js";

const LETTER = 6.8;
const LINE = 13;
const SIDES = [[0, 1], [0, -1], [1, 0], [-1, 0], [1, 1], [-1, 1], [1, -1], [-1, -1], [0, 2], [0, -2]];

function overlap(one, other) {
  const across = Math.min(one.x + one.width, other.x + other.width) - Math.max(one.x, other.x);
  const down = Math.min(one.y + one.height, other.y + other.height) - Math.max(one.y, other.y);
  return Math.max(0, across) * Math.max(0, down);
}

/**
 * @param {{at: [number, number], radius: number, lines: string[], kind: string, solid?: boolean}[]} things The first have first pick.
 * @param {{x: number, y: number, width: number, height: number}} view
 * @param {number} pixel In inches.
 * @returns {(SVGGElement | null)[]} None for a thing that is out of view, or for scenery that has no room.
 */
export function labels(things, view, pixel) {
  const disc = ({ at: [x, y], radius }) => ({ x: x - radius, y: -y - radius, width: 2 * radius, height: 2 * radius });
  const taken = things.filter((thing) => thing.solid).map(disc);
  return things.map((thing) => {
    if (!overlap(disc(thing), view)) return null;
    const { at: [x, y], radius, lines } = thing;
    const width = Math.max(...lines.map((text, row) => text.length * LETTER * (row ? 0.86 : 1))) * pixel;
    const height = lines.length * LINE * pixel;
    const boxes = SIDES.map(([across, down], rank) => {
      const reach = across && down ? 0.75 * radius : radius + 2 * pixel;
      const middle = -y + Math.sign(down) * (reach + height * (Math.abs(down) - 0.5));
      const left = Math.min(Math.max(x + across * (reach + width / 2) - width / 2, view.x), view.x + view.width - width);
      const box = { x: left, y: middle - height / 2, width, height };
      const covered = taken.reduce((sum, other) => sum + overlap(box, other), 3 * (width * height - overlap(box, view)));
      return { ...box, cost: covered / (width * height) + rank / 100 };
    });
    const box = boxes.reduce((best, other) => (other.cost < best.cost ? other : best));
    if (!thing.solid && box.cost > 0.2) return null;
    taken.push(box);
    const texts = lines.map((text, row) => svg("text", { y: (row + 0.78) * LINE, class: row > 0 && "tag" }, text));
    const transform = `translate(${box.x + width / 2} ${box.y}) scale(${pixel})`;
    return svg("g", { class: `label ${thing.kind}` }, svg("g", { transform }, texts));
  });
}
