// What a choice would do, drawn on the map before it is made.

import { fill, svg } from "../../dom.js";
import { lane, piece } from "./map.js";
import { arcs, line, SEATS, translate } from "./shapes.js";

const link = (kind, from, to) => from && to && svg("path", { class: `link ${kind}`, d: line([from, to]) });
const ring = (kind, at, radius) => at && svg("circle", { class: kind, r: radius + 0.7, transform: translate(at) });

export function showHandles(map, { unit, attacker, aims }, options) {
  const [card, own] = [map.board.units[unit], map.units[unit]];
  const marks = options.map(({ handle, move, aim }) => {
    if (!handle || aim?.target != null) return null;
    const kinds = move ? [move.warnings.length && "unwise", move.shots.length && "armed", move.threats.length && "exposed"] : [];
    const arrow = move?.path.length === 1 && svg("path", { d: "M7 0-4-5-2 0-4 5Z", transform: `rotate(${-move.heading})` });
    const shape = move?.warnings.length ? svg("path", { d: "M-3.5-3.5 3.5 3.5M-3.5 3.5 3.5-3.5" }) : arrow || svg("circle", { r: 3.6 });
    const stem = move?.lines_up && link("stem", move.path[0], handle);
    return [stem, svg("g", { class: ["handle", ...kinds.filter(Boolean)].join(" "), transform: translate(handle) }, svg("g", {}, shape))];
  });
  const threat = attacker !== null && link("threat", map.units[attacker].at, own.at);
  // Bombs that have scattered lie in the same place, whatever is chosen.
  const fallen = Object.values(aims).find(({ target }) => target !== null)?.spots.map((spot) => ring("reticle picked", spot, 1.3));
  const targets = options.map(({ handle, aim }) => aim?.target != null && ring("reticle", handle, map.board.units[aim.target].radius));
  fill(map.layers.rings, own?.at && ring("ring-of-note", own.at, card.radius), threat, fallen, targets);
  fill(map.layers.handles, marks);
}

export function showPreview(map, unit, { move = null, aim = null, handle = null } = {}) {
  const [card, own] = [map.board.units[unit], map.units[unit]];
  const at = (other) => map.units[other].at;
  if (move?.path.length) {
    const { path, heading, height, shots, threats, warnings, lines_up } = move;
    const end = path.at(-1);
    fill(map.layers.reach, lines_up ? lane(end, heading, card) : !warnings.length && arcs(card, own, end, heading));
    fill(
      map.layers.preview,
      threats.map((threat) => link("threat", at(threat.unit), end)),
      shots.map((shot) => [link("shot", end, at(shot.unit)), ring("reticle", at(shot.unit), map.board.units[shot.unit].radius)]),
      svg("path", { class: `course ${SEATS[card.seat]}${warnings.length ? " unwise" : ""}`, d: line(path) }),
      svg("g", { class: "ghost" }, piece(card, { at: end, heading, height, life: own.life }, false)),
      handle && (move.on_the_spot || lines_up) && svg("g", { class: "handle picked", transform: translate(handle) }, svg("g", {}, svg("circle", { r: 10 }))),
    );
    return;
  }
  const aimed = aim?.target != null && aim.target !== unit;
  fill(map.layers.reach, own?.at && arcs(card, own));
  fill(
    map.layers.preview,
    aimed && [link("shot", own?.at, at(aim.target)), ring("reticle picked", at(aim.target), map.board.units[aim.target].radius)],
    aim?.spots.map((spot) => ring("reticle picked", spot, 1.3)),
  );
}

export function clearPreview(map) {
  for (const layer of ["reach", "rings", "handles", "preview"]) fill(map.layers[layer]);
}
