"""The game as a diagram: each force's flyers above its ground units, facing the other's across the sky."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from flyer_env.games.orders.forces import Forces
from flyer_env.games.orders.state import Order, Phase, Place, State, Unit
from flyer_env.games.orders.turn import Choices, Turns
from flyer_env.games.orders.units import is_squad
from flyer_env.rules.geometry import Point, ahead, heading_to
from flyer_env.tabletop.picture import FADED, GOLD, GROUND, INK, SEAT_COLOURS, SKY, Canvas

if TYPE_CHECKING:
    from PIL.Image import Image

_GROUND_DEPTH = 10
_FROM_THE_EDGE = {
    None: 20,
    Order.INTERCEPT: 27,
    Order.RAM: 29,
    Order.ESCORT: 25,
    Order.GROUND_ATTACK: 19,
    Order.EVASIVE_ACTION: 17,
    Order.DISENGAGE: 14,
    Order.HOVER: 14,
}
"""How far toward the enemy each Order is drawn, in inches."""
_VEERS = {Order.EVASIVE_ACTION: 50, Order.GROUND_ATTACK: -25, Order.DISENGAGE: 180}


def draw(forces: Forces, turns: Turns, history: Sequence[State]) -> Image:
    state, canvas = history[-1], Canvas(ground=SKY, grid=False)
    width, depth = canvas.table
    canvas.rectangle(Point(0, 0), Point(width, _GROUND_DEPTH), GROUND, 255)
    canvas.line(Point(width / 2, 0), Point(width / 2, depth), INK, width=1, opacity=24)
    spots = [_spot(canvas, forces, index, unit) for index, unit in enumerate(state.units)]
    choices = turns.choices[state]
    for move in choices.attacks:
        start, end = spots[move.attacker], spots[move.enemy]
        canvas.shot(ahead(start, heading_to(start, end), 2), ahead(end, heading_to(end, start), 2))
    for index, unit in enumerate(state.units):
        _draw_unit(canvas, forces, index, unit, spots[index], state.phase is Phase.OVER)
    if choices.orders:
        canvas.highlight(spots[choices.flyer])
    _write_score(canvas, forces, state, choices)
    return canvas.image()


def _spot(canvas: Canvas, forces: Forces, index: int, unit: Unit) -> Point:
    (width, depth), side = canvas.table, int(index in forces.sides[1])
    flyers, slot = len(forces.side_flyers[side]), forces.slot[index]
    if index in forces.flyers:
        x: float = _FROM_THE_EDGE[unit.order] if unit.place in (Place.TABLE, Place.DESTROYED) else 6
        y = depth - (depth - _GROUND_DEPTH) * (slot + 0.38) / flyers
    else:
        x, y = width / 2 * (slot - flyers + 0.5) / (len(forces.sides[side]) - flyers), _GROUND_DEPTH * 0.72
    return Point(width - x if side else x, y)


def _draw_unit(canvas: Canvas, forces: Forces, index: int, unit: Unit, at: Point, over: bool) -> None:
    side, name = int(index in forces.sides[1]), forces.names[index]
    colour, heading = SEAT_COLOURS[side], 180 * side
    if unit.place is Place.DESTROYED:
        canvas.wreck(at, colour, name)
        return
    if index in forces.flyers:
        veer = 180 if unit.place is Place.DISENGAGED else _VEERS.get(unit.order, 0) if unit.order else 0
        colour = colour if unit.place is Place.TABLE else FADED
        canvas.flyer(at, heading + veer * (1 - 2 * side), colour, name, 0.3 if unit.order is Order.HOVER else 1)
    elif forces.profiles[index].armour:
        canvas.vehicle(at, heading, colour, name)
    else:
        canvas.infantry(at, unit.body.structure, colour, name)
    canvas.label(at, _status(forces, index, unit, over), GOLD if unit.order else INK, below=40)


def _status(forces: Forces, index: int, unit: Unit, over: bool) -> str:
    body, whole = unit.body, forces.at_start(index).body
    parts = [unit.order.label] if unit.order else [] if unit.place is Place.TABLE else [unit.place.title()]
    if whole.structure > 1:
        parts.append(f"{body.structure}/{whole.structure}")
    if body.weapons != whole.weapons and not (over or is_squad(forces.profiles[index])):
        parts.append(f"{sum(body.weapons)} of {sum(whole.weapons)} weapons")
    parts += ["Shaken"] * bool(body.crew) + ["Immobilised"] * body.immobilised
    parts += [f"{body.silenced} Shaken"] * bool(body.silenced) + ["Drive Damaged"] * bool(body.drive_damage)
    return ", ".join(parts)


def _write_score(canvas: Canvas, forces: Forces, state: State, choices: Choices) -> None:
    names = [force.name for force in forces.scenario.forces]
    lost = [sum(forces.points_lost(index, state.units[index]) for index in side) for side in forces.sides]
    if state.phase is Phase.OVER:
        moment, remark = "Game over", f"Payoff {forces.lead(state.units):+.3f} to {names[0]}"
    else:
        moment = f"Turn {state.turn} of {forces.scenario.turns}, {state.phase.replace('_', ' ')}"
        remark = f"{names[choices.seat]} to decide."
        if choices.attacks:
            remark += " Dashed lines are the attacks that can be made."
    canvas.heading(" against ".join(names), moment)
    canvas.caption(*(f"{name}: {points:.0f} points lost" for name, points in zip(names, lost, strict=True)), remark)
