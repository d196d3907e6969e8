"""A flyer's moves: Zooming, Break Turns, Hovering, following a wingman, Flat Out and leaving."""

from __future__ import annotations

from math import floor, sqrt

from flyer_env.datasheets import Role
from flyer_env.dice import Dice
from flyer_env.engine.battle import NOBODY, Step
from flyer_env.games.air_war import space, wrecks
from flyer_env.games.air_war.actions import (
    BREAK_TURN,
    FIRST_MOVE,
    FIRST_TURN,
    FOLLOW,
    HOVER,
    MOVE_STEP,
    PASS,
    STRAIGHT_ON,
    TURN_STEP,
    ZOOM,
    degrees_of,
    inches_of,
)
from flyer_env.games.air_war.patterns import UNMERCIFUL, benefits
from flyer_env.games.air_war.state import Battle, Phase, Place
from flyer_env.games.air_war.tables import skill_bit
from flyer_env.games.dogfight.rules import BOOSTED_AGILITY, BOOSTED_PURSUIT
from flyer_env.games.dogfight.state import BOOST, USE_NOTHING
from flyer_env.rules.condition import BOOSTAZ, BOOSTING, Crew
from flyer_env.rules.geometry import TOLERANCE, Point, ahead, direction, distance

MINIMUM_MOVE, MAXIMUM_MOVE = 18, 36
SWOOP, DRILL = 12, 3
"""Inches more for a flyer that swoops back into a Fighter Sweep, and at most for a drilled Wing."""
HOVER_MOVE, HOVER_FLAT_OUT = 12, 18
FLAT_OUT, SUPERSONIC_FLAT_OUT = (12, 24), (18, 36)
AFTERBURNERS = 3, 6
SHARPEST_TURN = 90
_SURE_TURNS = skill_bit("sure_turns")


def ask_mode(battle: Battle, step: Step) -> None:
    """A wingman that came on with its Wing has moved already."""
    unit = battle.units[step.unit]
    if not ((unit.on_table and not unit.entering) or unit.is_coming_on):
        return
    stuck = unit.immobilised or unit.crew == Crew.STUNNED
    battle.offer(step.seat, HOVER if stuck and unit.hovering else ZOOM)
    if not stuck and battle.tables.profiles[step.unit].hover and unit.place != Place.ONGOING_RESERVE:
        battle.offer(step.seat, HOVER)


def choose_mode(battle: Battle, dice: Dice, step: Step, action: int) -> None:
    seat, number, unit = step.seat, step.unit, battle.units[step.unit]
    unit.hovering, unit.entering, unit.flown = action == HOVER, unit.is_coming_on, 0
    unit.path.clear()
    dice.emit("hovers" if unit.hovering else "zooms", unit=number)
    if unit.hovering:
        battle.then(Phase.DISEMBARK, seat, number)
    elif battle.tables.electives and battle.sheet(number).traits.rokkit_boostaz and not unit.used & BOOSTAZ:
        battle.then(Phase.BOOST, seat, number)
    if unit.entering:
        battle.then(Phase.EDGE, seat, number)
    for phase in (Phase.PIVOT, Phase.MOVE, Phase.LAST_PIVOT):
        battle.then(phase, seat, number)
    if unit.place == Place.ARRIVED and len(battle.tables.profiles[number].flight) > 1:
        battle.then(Phase.FORM_UP, seat, number)
    battle.then(Phase.HALT, seat, number)


def ask_boost(battle: Battle, step: Step) -> None:
    battle.offer(step.seat, USE_NOTHING)
    battle.offer(step.seat, BOOST)


def boost(battle: Battle, dice: Dice, unit: int, action: int) -> None:
    if action == BOOST:
        battle.units[unit].used |= BOOSTAZ | BOOSTING
        dice.emit("boosts", unit=unit, pursuit=BOOSTED_PURSUIT, agility=BOOSTED_AGILITY)


# How far it may go. A set of moves has a bit for each, from the shortest.


def limits(battle: Battle, number: int) -> tuple[int, int]:
    """The least and the most that is left of its move."""
    unit, drilled = battle.units[number], DRILL * battle.wing_has(number, battle.tables.drilled_wing)
    if unit.hovering:
        return 0, HOVER_MOVE + drilled
    left = SWOOP * (unit.entering and battle.tables.profiles[number].swoops) - unit.flown // MOVE_STEP * MOVE_STEP
    return max(0, MINIMUM_MOVE + left), MAXIMUM_MOVE + drilled + left


def _clear_moves(battle: Battle, number: int, heading: float, least: int, most: int, extra: int = 0) -> int:
    """The moves of these lengths, plus `extra` inches, that end where the flyer may stop."""
    unit, tables = battle.units[number], battle.tables
    if unit.entering or unit.hovering:
        most = min(most, floor(tables.table.room_ahead(unit.at, heading) + TOLERANCE - extra))
    if most < least:
        return 0
    moves, nose = (2 << most // MOVE_STEP) - (1 << least // MOVE_STEP), direction(heading)
    start = Point(unit.x + extra * nose.x, unit.y + extra * nose.y)
    for place, other in enumerate(battle.units):
        if other.on_table and place != number:
            moves &= ~_moves_into(start, nose, other.at, space.berth(battle, number, place))
    for piece in tables.terrain:
        if piece.solid and unit.hovering:
            moves &= ~_moves_into(start, nose, piece.at, piece.radius + tables.profiles[number].radius)
    return moves


def _moves_into(start: Point, nose: Point, centre: Point, radius: float) -> int:
    across, up = centre.x - start.x, centre.y - start.y
    along, aside = across * nose.x + up * nose.y, up * nose.x - across * nose.y
    if abs(aside) >= radius:
        return 0
    half = sqrt(radius * radius - aside * aside)
    first, stop = max(0, floor((along - half) / MOVE_STEP) + 1), min(60, floor((along + half) / MOVE_STEP) + 1)
    return (1 << stop) - (1 << first) if stop > first else 0


def _moves(battle: Battle, number: int, degrees: int = 0) -> int:
    least, most = limits(battle, number)
    return _clear_moves(battle, number, battle.units[number].heading + degrees, least, most)


def offer_moves(battle: Battle, seat: int, moves: int) -> None:
    for action in range(FIRST_MOVE, BREAK_TURN):
        if moves >> action - FIRST_MOVE & 1:
            battle.offer(seat, action)


# Turning


def _offer_turns(battle: Battle, step: Step, needs_a_move: bool) -> None:
    sharpest = SHARPEST_TURN // TURN_STEP
    zooming = range(STRAIGHT_ON - sharpest, STRAIGHT_ON + sharpest + 1)
    for action in range(FIRST_TURN, FIRST_MOVE) if battle.units[step.unit].hovering else zooming:
        if not needs_a_move or _moves(battle, step.unit, degrees_of(action)):
            battle.offer(step.seat, action)


def _may_be_boxed_in(battle: Battle, number: int) -> bool:
    """A quick test: a line has no legal move only if units lie at both its shortest move and its longest."""
    (least, most), near, far = limits(battle, number), False, False
    for place, other in enumerate(battle.units):
        if other.on_table and place != number:
            inches, berth = distance(battle.units[number].at, other.at), space.berth(battle, number, place)
            near, far = near or abs(inches - least) <= berth, far or abs(inches - most) <= berth
    return near and far


def ask_pivot(battle: Battle, step: Step) -> None:
    unit = battle.units[step.unit]
    if unit.can_move or (unit.entering and unit.on_table):
        _offer_turns(battle, step, not unit.hovering and (unit.entering or _may_be_boxed_in(battle, step.unit)))
    lead = lead_of(battle, step.unit) if step.phase == Phase.PIVOT and unit.can_move and not unit.sped else NOBODY
    if (
        lead != NOBODY
        and _moves(battle, step.unit, battle.units[lead].turned) >> battle.units[lead].flown // MOVE_STEP & 1
    ):
        battle.offer(step.seat, FOLLOW)


def lead_of(battle: Battle, number: int) -> int:
    """The first of its Wing to move, if that made a move that it could copy."""
    unit = battle.units[number]
    for wingman in battle.tables.profiles[number].flight:
        lead = battle.units[wingman]
        if wingman != number and lead.flown:
            plain = len(lead.path) == 1 and not lead.flown % MOVE_STEP
            return wingman if plain and lead.hovering == unit.hovering else NOBODY
    return NOBODY


def ask_last_pivot(battle: Battle, step: Step) -> None:
    unit = battle.units[step.unit]
    if unit.can_move and (unit.flown > 0 if unit.hovering else battle.tables.profiles[step.unit].vector_dancer):
        _offer_turns(battle, step, False)


def pivot(battle: Battle, dice: Dice, step: Step, action: int) -> None:
    unit, lead = battle.units[step.unit], lead_of(battle, step.unit) if action == FOLLOW else NOBODY
    degrees = degrees_of(action) if lead == NOBODY else battle.units[lead].turned
    if degrees:
        unit.heading = (unit.heading + degrees) % 360
        unit.turned = degrees if step.phase == Phase.PIVOT else unit.turned
        unit.danced |= step.phase == Phase.LAST_PIVOT and not unit.hovering
        dice.emit("turns", unit=step.unit, degrees=degrees, heading=unit.heading)
    if lead != NOBODY:
        fly(battle, dice, step.unit, battle.units[lead].flown)


# Moving


def agility_of(battle: Battle, unit: int) -> int:
    """For a Break Turn, which only the book's roles and Interceptors can make."""
    sheet, drilled = battle.sheet(unit), battle.wing_has(unit, battle.tables.drilled_wing)
    if sheet.role != sheet.fights_as and sheet.role != Role.INTERCEPTOR:
        return 0
    if drilled or battle.talent(unit).skills & _SURE_TURNS:
        return 6
    return (BOOSTED_AGILITY if battle.units[unit].used & BOOSTING else sheet.agility) + sheet.traits.agility


def ask_move(battle: Battle, step: Step) -> None:
    """With no legal move it can only pass."""
    unit = battle.units[step.unit]
    stays = unit.hovering and not (unit.can_move or unit.entering)
    if not unit.on_table or stays or (step.phase == Phase.MOVE and unit.flown):
        return
    moves = _moves(battle, step.unit)
    offer_moves(battle, step.seat, moves if unit.can_move else moves & -moves)
    if not moves:
        battle.offer(step.seat, PASS)
    elif step.phase == Phase.MOVE and unit.can_move and not unit.hovering and agility_of(battle, step.unit) > 0:
        battle.offer(step.seat, BREAK_TURN)


def move(battle: Battle, dice: Dice, step: Step, action: int) -> None:
    unit = battle.units[step.unit]
    if action == BREAK_TURN:
        battle.then(Phase.BREAK_POINT, step.seat, step.unit)
    elif action != PASS:
        fly(battle, dice, step.unit, inches_of(action))
    elif unit.hovering or unit.entering:
        space.set_down(battle, step.unit, ahead(unit.at, unit.heading, limits(battle, step.unit)[0]))
        dice.emit("makes_room", unit=step.unit, x=unit.x, y=unit.y)
    else:
        dice.emit("cannot_move", unit=step.unit, inches=MINIMUM_MOVE)
        unit.hull_points = 0
        wrecks.clear(battle, dice)


def fly(battle: Battle, dice: Dice, number: int, inches: int) -> None:
    unit = battle.units[number]
    if inches:
        unit.path.append(unit.at)
        x, y = ahead(unit.at, unit.heading, inches)
        unit.x, unit.y, unit.flown = _tidy(x), _tidy(y), unit.flown + inches
        unit.place = Place.TABLE if battle.tables.table.holds(unit.at) else Place.ONGOING_RESERVE
        dice.emit("flies" if unit.on_table else "leaves", unit=number, inches=inches, x=unit.x, y=unit.y)


def _tidy(inches: float) -> float:
    return floor(inches * 1e9 + 0.5) / 1e9


def along_path(battle: Battle, number: int, inches: float) -> Point:
    """The point this far along its latest move."""
    unit = battle.units[number]
    for leg, start in enumerate(unit.path):
        end = unit.path[leg + 1] if leg + 1 < len(unit.path) else unit.at
        length = sqrt((end.x - start.x) ** 2 + (end.y - start.y) ** 2)
        if inches < length:
            return Point(start.x + (end.x - start.x) * inches / length, start.y + (end.y - start.y) * inches / length)
        inches -= length
    return unit.at


def ask_break_point(battle: Battle, step: Step) -> None:
    """Any point of its line from which it could still finish its move if the turn failed."""
    unit = battle.units[step.unit]
    moves, room = (
        _moves(battle, step.unit) if unit.can_move else 0,
        battle.tables.table.room_ahead(unit.at, unit.heading),
    )
    for action in range(FIRST_MOVE, BREAK_TURN):
        if moves >> action - FIRST_MOVE and inches_of(action) <= room + TOLERANCE:
            battle.offer(step.seat, action)


def attempt_break_turn(battle: Battle, dice: Dice, step: Step, action: int) -> None:
    fly(battle, dice, step.unit, inches_of(action))
    agility = agility_of(battle, step.unit)
    dice.emit("tries_break_turn", unit=step.unit, agility=agility)
    made = dice.roll() <= agility
    dice.emit("made" if made else "failed")
    if made:
        battle.then(Phase.BREAK_TURN, step.seat, step.unit)
    battle.then(Phase.CARRY_ON, step.seat, step.unit)


# Flat Out


def flat_out_bonus(battle: Battle, number: int) -> int:
    """Inches added to a Flat Out move."""
    unit, sheet, profile = battle.units[number], battle.sheet(number), battle.tables.profiles[number]
    pursuit = (
        BOOSTED_PURSUIT if unit.used & BOOSTING else AFTERBURNERS[0] if profile.vectored_afterburners else sheet.pursuit
    )
    pursuit = (pursuit + sheet.traits.pursuit) * (2 if benefits(unit) & UNMERCIFUL else 1)
    return 0 if unit.hovering else pursuit + profile.red_paint


def flat_out_moves(battle: Battle, number: int) -> int:
    unit, profile = battle.units[number], battle.tables.profiles[number]
    if not unit.can_move or unit.bombed or unit.danced:
        return 0
    least, most = (0, HOVER_FLAT_OUT) if unit.hovering else SUPERSONIC_FLAT_OUT if profile.supersonic else FLAT_OUT
    if profile.vectored_afterburners and not unit.hovering:
        most += AFTERBURNERS[1] - AFTERBURNERS[0]
    return _clear_moves(battle, number, unit.heading, least, most, flat_out_bonus(battle, number))


def go_flat_out(battle: Battle, dice: Dice, unit: int, action: int) -> None:
    dice.emit("flat_out", unit=unit)
    fly(battle, dice, unit, inches_of(action) + flat_out_bonus(battle, unit))
