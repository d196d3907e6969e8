"""Ground units' moves. Each is straight toward a goal."""

from __future__ import annotations

from math import ceil, inf

from flyer_env.dice import NEVER, Dice
from flyer_env.engine.battle import NOBODY, Step
from flyer_env.games.air_war import space
from flyer_env.games.air_war.actions import (
    FIRST_MOVE,
    MOVE_STEP,
    PASS,
    TO_ENEMY,
    TO_OBJECTIVE,
    TO_OWN_EDGE,
    TO_TRANSPORT,
)
from flyer_env.games.air_war.state import Battle, Phase, Place
from flyer_env.rules.geometry import TOLERANCE, Point, ahead, distance, heading_to, inward

COMBAT_SPEED = 6
NO_GOAL = Point(inf, inf)
_STEP_BACK = 0.5


def has_room(battle: Battle, carrier: int, unit: int) -> bool:
    """Only a super-heavy carries more than one unit."""
    profile, load = battle.tables.profiles[unit], battle.load(carrier)
    fits = load + battle.units[unit].hull_points <= battle.tables.profiles[carrier].capacity
    return (
        fits and profile.infantry and not profile.air_target and (not load or battle.sheet(carrier).traits.super_heavy)
    )


def goal(battle: Battle, unit: int, at: Point, action: int) -> Point:
    """For a unit that sets out from here."""
    seat, table, nearest = battle.tables.profiles[unit].seat, battle.tables.table, NO_GOAL
    if action >= TO_OBJECTIVE:
        return battle.objectives[action - TO_OBJECTIVE]
    if action >= TO_OWN_EDGE:
        heading = inward(battle.tables.sides[seat if action == TO_OWN_EDGE else 1 - seat].edge) + 180
        return ahead(at, heading, table.room_ahead(at, heading))
    boards = action == TO_TRANSPORT
    for other in battle.tables.sides[seat].flyers if boards else battle.tables.sides[1 - seat].units:
        there = battle.units[other]
        wanted = there.on_table and (not boards or (battle.units[unit].on_table and has_room(battle, other, unit)))
        nearest = there.at if wanted and distance(at, there.at) < distance(at, nearest) else nearest
    return nearest


def offer_goals(battle: Battle, step: Step, at: Point) -> None:
    battle.offer(step.seat, PASS)
    for action in range(TO_ENEMY, TO_OBJECTIVE + len(battle.objectives)):
        if _STEP_BACK <= distance(at, goal(battle, step.unit, at, action)) < inf:
            battle.offer(step.seat, action)


def stride(battle: Battle, unit: int, start: Point, toward: Point, inches: float) -> Point:
    """The farthest legal spot on the way, or the start. It cannot cross a solid piece."""
    whole = distance(start, toward)
    inches = min(inches, whole)
    for piece in battle.tables.terrain:
        enters, leaves = space.chord(start, toward, piece.at, piece.radius + battle.tables.profiles[unit].radius)
        inches = min(inches, enters - TOLERANCE) if piece.solid and leaves > enters + TOLERANCE else inches
    while inches > TOLERANCE:
        end = Point(start.x + (toward.x - start.x) * inches / whole, start.y + (toward.y - start.y) * inches / whole)
        if space.is_free(battle, unit, end):
            return end
        inches -= _STEP_BACK
    return start


def pace_of(battle: Battle, unit: int) -> float:
    """Infantry that starts in terrain goes half as far."""
    return battle.tables.profiles[unit].pace / (2 if space.cover_where_it_stands(battle, unit) < NEVER else 1)


def can_walk(battle: Battle, unit: int) -> bool:
    return battle.units[unit].can_move and battle.tables.profiles[unit].pace > 0


def begin(battle: Battle, dice: Dice, seat: int, number: int) -> None:
    """A ground unit's part of the Movement phase. One from Reserve comes on first."""
    unit, profile = battle.units[number], battle.tables.profiles[number]
    unit.entering = unit.is_coming_on
    if unit.place == Place.ARRIVED and not profile.walks_on:
        space.set_down(battle, number, unit.at)
        dice.emit("comes_on", unit=number, x=unit.x, y=unit.y, heading=unit.heading)
        battle.then(Phase.HALT, seat, number)
    elif unit.is_coming_on or can_walk(battle, number):
        if unit.entering:
            battle.then(Phase.EDGE, seat, number)
        battle.then(Phase.ADVANCE, seat, number)
        battle.then(Phase.HALT, seat, number)


def ask_advance(battle: Battle, step: Step) -> None:
    if can_walk(battle, step.unit):
        offer_goals(battle, step, battle.units[step.unit].at)


def advance(battle: Battle, dice: Dice, step: Step, action: int) -> None:
    """In the Movement phase, or in place of shooting."""
    unit, infantry = battle.units[step.unit], battle.tables.profiles[step.unit].infantry
    if action == PASS:
        return
    inches = float(COMBAT_SPEED) if step.phase == Phase.RUN else pace_of(battle, step.unit)
    if step.phase == Phase.RUN and infantry:
        dice.emit("runs", unit=step.unit)
        inches = float(dice.roll())
    _walk(battle, dice, step.unit, goal(battle, step.unit, unit.at, action), inches)
    if step.phase == Phase.ADVANCE and not infantry and unit.flown == COMBAT_SPEED:
        battle.then(Phase.PACE, step.seat, step.unit)


def straight_on(battle: Battle, number: int) -> Point:
    unit = battle.units[number]
    return ahead(unit.at, unit.heading, min(COMBAT_SPEED, battle.tables.table.room_ahead(unit.at, unit.heading)))


def ask_pace(battle: Battle, step: Step) -> None:
    """A vehicle that has gone 6" may go 6" more, at the cost of its aim."""
    if can_walk(battle, step.unit):
        battle.offer(step.seat, PASS)
        battle.offer(step.seat, FIRST_MOVE + COMBAT_SPEED // MOVE_STEP)


def go_on(battle: Battle, dice: Dice, unit: int, action: int) -> None:
    if action != PASS:
        _walk(battle, dice, unit, straight_on(battle, unit), COMBAT_SPEED)


def _walk(battle: Battle, dice: Dice, number: int, toward: Point, inches: float) -> None:
    unit = battle.units[number]
    end = stride(battle, number, unit.at, toward, inches)
    if end != unit.at:
        inches = distance(unit.at, end)
        unit.heading = round(heading_to(unit.at, end)) % 360
        unit.x, unit.y, unit.flown = end.x, end.y, unit.flown + ceil(inches - TOLERANCE)
        dice.emit("moves", unit=number, inches=inches, x=end.x, y=end.y)


def nearest_of(battle: Battle, unit: int, other: int, nearest: int) -> int:
    return other if nearest == NOBODY or battle.gap(unit, other) < battle.gap(unit, nearest) else nearest
