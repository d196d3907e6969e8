"""Moves over the ground, and the room that models take up."""

from __future__ import annotations

from flyer_env.dice import NEVER, Dice
from flyer_env.engine.battle import NOBODY
from flyer_env.games.skirmish.actions import DRIVE_FULL, DRIVE_SLOWLY, FIRST_MOVE, HOLD, Decision
from flyer_env.games.skirmish.aiming import SLOW, STOREY
from flyer_env.games.skirmish.damage import immobilise, lose_life
from flyer_env.games.skirmish.state import Battle
from flyer_env.games.skirmish.terrain import ground_at
from flyer_env.rules.geometry import TOLERANCE, Point, ahead, distance

KEEP_OFF = 1.0
"""No move ends nearer than this to an enemy, except a charge."""
_NO_WAY, _FARTHEST = 1000, 200


def can_stand(battle: Battle, number: int, at: Point, level: int, keep_off: float = KEEP_OFF) -> bool:
    """Models are in each other's way only at the same height."""
    profiles, terrain, profile = battle.tables.profiles, battle.tables.terrain, battle.tables.profiles[number]
    ground = ground_at(terrain, at)
    if not level and (ground.impassable or (ground.storeys and profile.is_vehicle and not profile.hops)):
        return False
    for other, unit in enumerate(battle.units):
        apart = profile.radius + profiles[other].radius + keep_off * (profiles[other].seat != profile.seat)
        across, up = unit.x - at.x, unit.y - at.y
        near = across * across + up * up < apart * apart - TOLERANCE and other != number and unit.life > 0
        if near and unit.level == level and (level or ground_at(terrain, unit.at).storeys == ground.storeys):
            return False
    return True


def settle(battle: Battle, number: int, keep_off: float = KEEP_OFF) -> None:
    """A unit that has come to where there is no room for it goes on to the nearest spot where there is."""
    unit = battle.units[number]
    for inches in range(_FARTHEST if unit.life and unit.level != NOBODY else 0):
        for twelfth in range(12 if inches else 1):
            at = ahead(unit.at, unit.heading + 30 * twelfth, inches)
            if battle.tables.table.holds(at) and can_stand(battle, number, at, unit.level, keep_off):
                unit.x, unit.y = battle.tables.table.clamp(at)
                return


def climb(battle: Battle, number: int, end: Point) -> int:
    """The inches that a way over the ground costs for the levels that it climbs."""
    profile, start, terrain, storeys = battle.tables.profiles[number], battle.units[number].at, battle.tables.terrain, 0
    for piece in terrain:
        if piece.solid and not profile.hops:
            enters, leaves = piece.crossing(start, end)
            if enters < leaves and not piece.holds(start):
                storeys = max(storeys, _NO_WAY if profile.is_vehicle or not piece.storeys else piece.storeys)
    return STOREY * max(0, storeys - ground_at(terrain, start).storeys) if storeys else 0


def reach(battle: Battle, number: int, heading: float, inches: int) -> int:
    """How much of a move it can make. It climbs from where its base meets the wall."""
    start, radius = battle.units[number].at, battle.tables.profiles[number].radius
    for gone in range(inches, 0, -1):
        end = ahead(start, heading, gone)
        fits = battle.tables.table.holds(end) and climb(battle, number, end) + max(0.0, gone - radius) <= inches
        if fits and can_stand(battle, number, end, 0):
            return gone
    return 0


def heading_of(action: int) -> int:
    return 45 * (action - FIRST_MOVE)


def _is_hemmed_in(battle: Battle, number: int) -> bool:
    """Whether anything may be in the way of a step of one inch."""
    at, profiles = battle.units[number].at, battle.tables.profiles
    for piece in battle.tables.terrain:
        if piece.solid and distance(at, piece.at) <= piece.radius + 1:
            return True
    for other, unit in enumerate(battle.units):
        apart, across, up = (
            profiles[number].radius + profiles[other].radius + KEEP_OFF + 1,
            unit.x - at.x,
            unit.y - at.y,
        )
        if across * across + up * up < apart * apart and other != number:
            return True
    return False


def offer_walks(battle: Battle, seat: int, number: int) -> None:
    """A vehicle may always turn."""
    profile, at = battle.tables.profiles[number], battle.units[number].at
    hemmed_in = not profile.is_vehicle and _is_hemmed_in(battle, number)
    battle.offer(seat, HOLD)
    for action in range(FIRST_MOVE, FIRST_MOVE + 8):
        on_table = profile.is_vehicle or battle.tables.table.holds(ahead(at, heading_of(action), 1))
        if on_table and (not hemmed_in or reach(battle, number, heading_of(action), profile.stride)):
            battle.offer(seat, action)


def walk(battle: Battle, dice: Dice, seat: int, number: int, action: int) -> None:
    unit, profile = battle.units[number], battle.tables.profiles[number]
    unit.heading, inches = heading_of(action), profile.stride
    if profile.is_vehicle:
        dice.emit("turns", unit=number, heading=unit.heading)
        battle.then(Decision.PACE, seat, number)
        return
    if ground_at(battle.tables.terrain, unit.at).cover < NEVER and not profile.skimmer:
        dice.emit("difficult_ground", unit=number)
        inches = min(inches, max(dice.roll("inches"), dice.roll("inches")))
    _go(battle, dice, number, reach(battle, number, unit.heading, inches))


def pace_inches(battle: Battle, number: int, action: int) -> int:
    unit, stride = battle.units[number], battle.tables.profiles[number].stride
    most = stride // 2 if unit.slowed else stride
    return reach(battle, number, unit.heading, most if action == DRIVE_FULL else min(most, SLOW) * (action != HOLD))


def offer_paces(battle: Battle, seat: int, number: int) -> None:
    battle.offer(seat, HOLD)
    if pace_inches(battle, number, DRIVE_SLOWLY):
        battle.offer(seat, DRIVE_SLOWLY)
    if pace_inches(battle, number, DRIVE_FULL) > SLOW:
        battle.offer(seat, DRIVE_FULL)


def drive(battle: Battle, dice: Dice, number: int, action: int) -> None:
    _go(battle, dice, number, pace_inches(battle, number, action))


def _go(battle: Battle, dice: Dice, number: int, inches: int) -> None:
    unit = battle.units[number]
    if inches:
        unit.move_to(battle.tables.table.clamp(ahead(unit.at, unit.heading, inches)))
        unit.speed, unit.hidden = inches, False
        dice.emit("moves", unit=number, x=unit.x, y=unit.y, heading=unit.heading)
        touch_down(battle, dice, number)


def touch_down(battle: Battle, dice: Dice, number: int) -> None:
    """On a 1, dangerous ground costs a model a wound. That or difficult ground immobilises a vehicle."""
    profile, ground = battle.tables.profiles[number], ground_at(battle.tables.terrain, battle.units[number].at)
    if profile.skimmer or not (ground.dangerous or (profile.is_vehicle and ground.cover < NEVER)):
        return
    dice.emit("dangerous_ground", unit=number)
    for _ in range(battle.models_left(number)):
        if dice.test(2, "safe"):
            continue
        if profile.is_vehicle:
            immobilise(battle, dice, number)
        else:
            lose_life(battle, dice, number)
