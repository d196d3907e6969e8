"""The Movement phase and Flat Out: coming on, Zooming, Break Turns, Hovering and leaving."""

from __future__ import annotations

from math import floor

from flyer_env.datasheets import Role
from flyer_env.dice import Dice
from flyer_env.engine.battle import Step
from flyer_env.games.air_war import damage
from flyer_env.games.air_war.actions import (
    BREAK_TURN,
    ENTRY_POINTS,
    FIRST_ENTRY,
    FIRST_MOVE,
    FIRST_TURN,
    HOVER,
    MOVE_STEP,
    PASS,
    STRAIGHT_ON,
    TURN_STEP,
    ZOOM,
    degrees_of,
    inches_of,
)
from flyer_env.games.air_war.state import Battle, Phase, Place, Unit
from flyer_env.rules.condition import Condition, Crew, Fate
from flyer_env.rules.geometry import TOLERANCE, Edge, Point, Table, ahead, direction, length

MINIMUM_MOVE, MAXIMUM_MOVE = 18, 36
HOVER_MOVE, HOVER_FLAT_OUT = 12, 18
FLAT_OUT, SUPERSONIC_FLAT_OUT = (12, 24), (18, 36)
SHARPEST_TURN = 90
CLEARANCE = 1
"""Inches that a flyer must keep from enemy models where it stops."""


def begin_movement(battle: Battle, dice: Dice, seat: int) -> None:
    dice.emit("movement_phase", seat=seat)
    for unit in battle.tables.sides[seat].flyers:
        battle.then(Phase.MODE, seat, unit)


# Zoom or Hover, and coming on


def _is_coming_on(unit: Unit) -> bool:
    return unit.place in (Place.ARRIVED, Place.ONGOING_RESERVE)


def ask_mode(battle: Battle, step: Step) -> None:
    unit = battle.units[step.unit]
    if not (unit.on_table or _is_coming_on(unit)):
        return
    stuck = unit.immobilised or unit.crew == Crew.STUNNED
    battle.offer(step.seat, HOVER if stuck and unit.hovering else ZOOM)
    if not stuck and battle.tables.profiles[step.unit].hover and unit.place != Place.ONGOING_RESERVE:
        battle.offer(step.seat, HOVER)


def choose_mode(battle: Battle, dice: Dice, step: Step, action: int) -> None:
    seat, number, unit = step.seat, step.unit, battle.units[step.unit]
    unit.hovering, unit.entering, unit.flown = action == HOVER, _is_coming_on(unit), 0
    unit.path.clear()
    dice.emit("hovers" if unit.hovering else "zooms", unit=number)
    if unit.hovering:
        battle.then(Phase.DISEMBARK, seat, number)
    if unit.entering:
        battle.then(Phase.ENTRY, seat, number)
    for phase in (Phase.PIVOT, Phase.MOVE, Phase.LAST_PIVOT, Phase.BOMB):
        battle.then(phase, seat, number)
    if unit.hovering:
        battle.then(Phase.DISEMBARK if battle.has_passengers(number) else Phase.EMBARK, seat, number)
    for enemy in battle.tables.sides[1 - seat].units if unit.entering else range(0):
        if battle.sheet(enemy).interceptors:
            battle.then(Phase.INTERCEPT, 1 - seat, enemy, number)


def entry_point(table: Table, seat: int, number: int) -> Point:
    """Entry points are counted from 0 at their player's left."""
    share = number / (ENTRY_POINTS - 1)
    return table.on_edge(Edge.NORTH, 1 - share) if seat else table.on_edge(Edge.SOUTH, share)


def inward(seat: int) -> int:
    return 90 + 180 * seat


def ask_entry(battle: Battle, step: Step) -> None:
    for point in range(ENTRY_POINTS if _is_coming_on(battle.units[step.unit]) else 0):
        battle.offer(step.seat, FIRST_ENTRY + point)


def enter(battle: Battle, dice: Dice, step: Step, action: int) -> None:
    unit = battle.units[step.unit]
    unit.x, unit.y = entry_point(battle.tables.table, step.seat, action - FIRST_ENTRY)
    unit.place, unit.heading = Place.TABLE, inward(step.seat)
    dice.emit("comes_on", unit=step.unit, x=unit.x, y=unit.y, heading=unit.heading)


# Turning


def _is_under_control(unit: Unit) -> bool:
    return unit.on_table and unit.crew != Crew.STUNNED and not unit.immobilised


def _offer_turns(battle: Battle, seat: int, unit: Unit, needs_room: bool) -> None:
    """With `needs_room`, only those that leave it room to finish its move on the table."""
    sharpest, needed = SHARPEST_TURN // TURN_STEP, MINIMUM_MOVE - unit.flown - TOLERANCE
    zooming = range(STRAIGHT_ON - sharpest, STRAIGHT_ON + sharpest + 1)
    for action in range(FIRST_TURN, FIRST_MOVE) if unit.hovering else zooming:
        if not needs_room or battle.tables.table.room_ahead(unit.at, unit.heading + degrees_of(action)) >= needed:
            battle.offer(seat, action)


def ask_pivot(battle: Battle, step: Step) -> None:
    unit = battle.units[step.unit]
    if _is_under_control(unit) or (unit.entering and unit.on_table):
        _offer_turns(battle, step.seat, unit, unit.entering and not unit.hovering)


def ask_last_pivot(battle: Battle, step: Step) -> None:
    unit = battle.units[step.unit]
    may_turn = unit.flown > 0 if unit.hovering else battle.tables.profiles[step.unit].vector_dancer
    if may_turn and _is_under_control(unit):
        _offer_turns(battle, step.seat, unit, False)


def pivot(battle: Battle, dice: Dice, number: int, action: int) -> None:
    unit = battle.units[number]
    if action != STRAIGHT_ON:
        unit.heading = (unit.heading + degrees_of(action)) % 360
        dice.emit("turns", unit=number, degrees=degrees_of(action), heading=unit.heading)


# Moving. A set of moves has a bit for each, from the shortest.


def _clear_moves(battle: Battle, number: int, least: int, most: int, extra: int = 0) -> int:
    """The moves of these lengths, plus `extra` inches, that end where the flyer may stop."""
    unit, tables = battle.units[number], battle.tables
    if unit.entering or unit.hovering:
        most = min(most, floor(tables.table.room_ahead(unit.at, unit.heading) + TOLERANCE - extra))
    if most < least:
        return 0
    moves, (east, north) = (2 << most // MOVE_STEP) - (1 << least // MOVE_STEP), direction(unit.heading)
    for enemy in tables.sides[1 - tables.profiles[number].seat].units:
        other = battle.units[enemy]
        across, up = other.x - unit.x, other.y - unit.y
        along, aside = across * east + up * north, up * east - across * north
        if other.on_table and abs(aside) < CLEARANCE:
            for inches in range(least, most + 1, MOVE_STEP):
                if inches + extra and length(inches + extra - along, aside) < CLEARANCE:
                    moves &= ~(1 << inches // MOVE_STEP)
    return moves


def offer_moves(battle: Battle, seat: int, moves: int) -> None:
    for action in range(FIRST_MOVE, BREAK_TURN):
        if moves >> action - FIRST_MOVE & 1:
            battle.offer(seat, action)


def zoom_limits(flown: int) -> tuple[int, int]:
    """The least and the most that is left of a Zooming move."""
    steps = flown // MOVE_STEP * MOVE_STEP
    return max(0, MINIMUM_MOVE - steps), MAXIMUM_MOVE - steps


def agility_of(battle: Battle, unit: int) -> int:
    sheet = battle.sheet(unit)
    return sheet.agility + sheet.traits.agility


def ask_move(battle: Battle, step: Step) -> None:
    unit = battle.units[step.unit]
    if unit.hovering and _is_under_control(unit):
        offer_moves(battle, step.seat, _clear_moves(battle, step.unit, 0, HOVER_MOVE))
    elif unit.on_table and not unit.hovering:
        least, most = zoom_limits(unit.flown)
        moves = _clear_moves(battle, step.unit, least, most)
        offer_moves(battle, step.seat, moves if _is_under_control(unit) else moves & -moves)
        if not moves:
            battle.offer(step.seat, PASS)
        elif step.phase == Phase.MOVE and _is_under_control(unit) and _can_break(battle, step.unit):
            battle.offer(step.seat, BREAK_TURN)


def move(battle: Battle, dice: Dice, step: Step, action: int) -> None:
    if action == BREAK_TURN:
        battle.then(Phase.BREAK_POINT, step.seat, step.unit)
    elif action == PASS:
        dice.emit("cannot_move", unit=step.unit, inches=MINIMUM_MOVE)
        damage.suffer(battle, dice, step.unit, Condition(0, fate=Fate.WRECKED))
    else:
        _fly(battle, dice, step.unit, inches_of(action))


def _fly(battle: Battle, dice: Dice, number: int, inches: int) -> None:
    unit = battle.units[number]
    if inches:
        unit.path.append(unit.at)
        x, y = ahead(unit.at, unit.heading, inches)
        unit.x, unit.y, unit.flown = _tidy(x), _tidy(y), unit.flown + inches
        unit.place = Place.TABLE if battle.tables.table.holds(unit.at) else Place.ONGOING_RESERVE
        dice.emit("flies" if unit.on_table else "leaves", unit=number, inches=inches, x=unit.x, y=unit.y)


def _tidy(inches: float) -> float:
    return floor(inches * 1e9 + 0.5) / 1e9


# Break Turns


def _can_break(battle: Battle, unit: int) -> bool:
    """Of Forge World's roles, only an Interceptor can."""
    sheet = battle.sheet(unit)
    return sheet.role in (sheet.fights_as, Role.INTERCEPTOR) and agility_of(battle, unit) > 0


def ask_break_point(battle: Battle, step: Step) -> None:
    """Any point of its line from which it could still finish its move if the turn failed."""
    unit = battle.units[step.unit]
    moves = _clear_moves(battle, step.unit, MINIMUM_MOVE, MAXIMUM_MOVE) if _is_under_control(unit) else 0
    room = battle.tables.table.room_ahead(unit.at, unit.heading) + TOLERANCE
    for action in range(FIRST_MOVE, BREAK_TURN):
        if moves >> action - FIRST_MOVE and inches_of(action) <= room:
            battle.offer(step.seat, action)


def attempt_break_turn(battle: Battle, dice: Dice, step: Step, action: int) -> None:
    _fly(battle, dice, step.unit, inches_of(action))
    agility = agility_of(battle, step.unit)
    dice.emit("tries_break_turn", unit=step.unit, agility=agility)
    made = dice.roll() <= agility
    dice.emit("made" if made else "failed")
    if made:
        battle.then(Phase.BREAK_TURN, step.seat, step.unit)
    battle.then(Phase.CARRY_ON, step.seat, step.unit)


# Flat Out


def flat_out_bonus(battle: Battle, unit: int) -> int:
    """Inches added to a Flat Out move."""
    sheet = battle.sheet(unit)
    return 0 if battle.units[unit].hovering else sheet.pursuit + sheet.traits.pursuit


def flat_out_moves(battle: Battle, number: int) -> int:
    unit = battle.units[number]
    if not _is_under_control(unit) or unit.bombed:
        return 0
    zooming = SUPERSONIC_FLAT_OUT if battle.tables.profiles[number].supersonic else FLAT_OUT
    least, most = (0, HOVER_FLAT_OUT) if unit.hovering else zooming
    return _clear_moves(battle, number, least, most, flat_out_bonus(battle, number))


def go_flat_out(battle: Battle, dice: Dice, unit: int, action: int) -> None:
    dice.emit("flat_out", unit=unit)
    _fly(battle, dice, unit, inches_of(action) + flat_out_bonus(battle, unit))
