"""Units on the ground: moving, boarding, flak and assaults."""

from __future__ import annotations

from flyer_env.dice import Dice
from flyer_env.engine.battle import NOBODY
from flyer_env.games.attack_run.actions import BOARD, GROUND_FIRE, STOPPED, Place
from flyer_env.games.attack_run.state import GROUND, Battle
from flyer_env.games.skirmish import moving
from flyer_env.games.skirmish.actions import HOLD
from flyer_env.games.skirmish.aiming import SLOW
from flyer_env.games.skirmish.damage import strike_blows
from flyer_env.games.skirmish.profiles import Blows, Hit
from flyer_env.games.skirmish.scenario import CHARGE
from flyer_env.games.skirmish.shooting import open_fire
from flyer_env.rules.geometry import TOLERANCE, Point, cosine_to, quarter_of, within

MOVING_VEHICLE, STATIONARY_VEHICLE = 4, 1
"""What a blow needs to hit."""
ACCESS = 2
"""How near to a flyer troops must come to get in."""


def has_cause_to_move(battle: Battle, seat: int) -> bool:
    """A side without flyers is asked to move only while an enemy is on the table."""
    for enemy in battle.force(1 - seat):
        if battle.units[enemy].life and battle.units[enemy].on_table:
            return True
    return len(battle.flyers(seat)) > 0


def offer_moves(battle: Battle, seat: int, number: int) -> None:
    moving.offer_walks(battle, seat, number)
    if not battle.tables.profiles[number].is_vehicle and _transport(battle, number) != NOBODY:
        battle.offer(seat, BOARD)


def can_walk_to(battle: Battle, troops: int, flyer: int, at: Point) -> bool:
    profile, radius = battle.tables.profiles[troops], battle.tables.profiles[flyer].radius
    return within(at, battle.units[troops].at, profile.stride + ACCESS + profile.radius + radius)


def _transport(battle: Battle, troops: int) -> int:
    for flyer in battle.flyers(battle.tables.profiles[troops].seat):
        unit = battle.units[flyer]
        near = unit.life > 0 and unit.place in STOPPED and can_walk_to(battle, troops, flyer, unit.at)
        if near and battle.has_room(flyer, troops):
            return flyer
    return NOBODY


def move(battle: Battle, dice: Dice, seat: int, number: int, action: int) -> None:
    unit = battle.units[number]
    if action == BOARD:
        flyer = _transport(battle, number)
        dice.emit("embarks", unit=number, target=flyer)
        unit.put(Place.ABOARD)
        unit.carrier = flyer
    else:
        moving.walk(battle, dice, seat, number, action)


def earning(battle: Battle, number: int, moved: int) -> int:
    """What a unit earns if it leaves the flyers alone, which takes a weapon that it may fire."""
    unit, profile = battle.units[number], battle.tables.profiles[number]
    if profile.drives and moved > SLOW:
        return 0
    for gun in profile.guns:
        if unit.weapons & gun.bits and unit.can_shoot and not (moved and profile.needs_to_stand(gun)):
            return battle.tables.ground_fire
    return 0


def flak(battle: Battle, dice: Dice, shooter: int, action: int) -> None:
    target = NOBODY if action == GROUND_FIRE else battle.target_of(GROUND, action)
    points = 0 if 0 <= target < battle.tables.first_troops else earning(battle, shooter, battle.units[shooter].speed)
    if points:
        dice.emit("ground_fire", unit=shooter, points=points)
        battle.ground_fire += points
    if target != NOBODY:
        open_fire(battle, dice, shooter, target)


def offer_assaults(battle: Battle, seat: int, number: int) -> None:
    """On a landed flyer by any infantry, and on a hovering one by jump troops."""
    battle.offer(seat, HOLD)
    for flyer in battle.flyers(1 - seat):
        unit = battle.units[flyer]
        low = unit.place in STOPPED if battle.tables.profiles[number].jump else unit.place == Place.LANDED
        if low and unit.life and battle.gap(number, flyer) <= CHARGE + TOLERANCE:
            battle.offer(seat, battle.target_action(flyer))


def blows_at(battle: Battle, number: int, flyer: int) -> Blows:
    unit, hovering = battle.units[flyer], battle.units[flyer].place == Place.HOVERING
    facing = quarter_of(cosine_to(unit.at, unit.heading, battle.units[number].at))
    blows = battle.models_left(number) * (battle.tables.profiles[number].attacks + 1)
    return Blows(blows, MOVING_VEHICLE if hovering else STATIONARY_VEHICLE, Hit(facing, False, hovering, hovering))


def assault(battle: Battle, dice: Dice, number: int, flyer: int) -> None:
    dice.emit("assaults", unit=number, target=flyer)
    strike_blows(battle, dice, number, flyer, blows_at(battle, number, flyer))
