"""Units on the ground: moving, boarding, flak and assaults."""

from __future__ import annotations

from flyer_env.dice import Dice
from flyer_env.engine.battle import NOBODY
from flyer_env.games.attack_run.actions import BOARD, FIRST_MOVE, GROUND_FIRE, STOPPED, Place
from flyer_env.games.attack_run.flight import ACCESS
from flyer_env.games.attack_run.state import AIR, GROUND, Battle
from flyer_env.games.skirmish.damage import strike_blows
from flyer_env.games.skirmish.profiles import Blows, Hit
from flyer_env.games.skirmish.scenario import CHARGE
from flyer_env.games.skirmish.shooting import shoot
from flyer_env.games.skirmish.state import HOLD
from flyer_env.rules.geometry import Point, cosine_to, quarter_of, within

MOVING_VEHICLE, STATIONARY_VEHICLE = 4, 1
"""What a blow needs to hit."""


def enemy_in_sight(battle: Battle) -> bool:
    """The ground side is asked to move only while it has one."""
    for enemy in battle.force(AIR):  # noqa: SIM110
        if battle.units[enemy].life and battle.units[enemy].on_table:
            return True
    return False


def offer_moves(battle: Battle, seat: int, number: int) -> None:
    battle.offer(seat, HOLD)
    for action in range(FIRST_MOVE, FIRST_MOVE + 8):
        if battle.tables.table.holds(battle.walk_end(number, action)):
            battle.offer(seat, action)
    if seat == AIR and _transport(battle, number) != NOBODY:
        battle.offer(seat, BOARD)


def can_walk_to(battle: Battle, troops: int, at: Point) -> bool:
    return within(at, battle.units[troops].at, battle.tables.profiles[troops].stride + ACCESS)


def _transport(battle: Battle, troops: int) -> int:
    for flyer in battle.flyers:
        unit = battle.units[flyer]
        near = unit.life > 0 and unit.place in STOPPED and can_walk_to(battle, troops, unit.at)
        if near and battle.has_room(flyer, troops):
            return flyer
    return NOBODY


def move(battle: Battle, dice: Dice, number: int, action: int) -> None:
    unit = battle.units[number]
    if action == BOARD:
        flyer = _transport(battle, number)
        dice.emit("embarks", unit=number, target=flyer)
        unit.put(Place.ABOARD)
        unit.carrier = flyer
    elif action != HOLD:
        battle.walk(dice, number, action)


def earning(battle: Battle, number: int, moved: bool) -> int:
    """What a unit earns if it leaves the flyers alone, which takes a weapon that it may fire."""
    unit, profile = battle.units[number], battle.tables.profiles[number]
    for gun in profile.guns:
        if unit.weapons & gun.bits and unit.can_shoot and not (moved and profile.needs_to_stand(gun)):
            return battle.tables.ground_fire
    return 0


def flak(battle: Battle, dice: Dice, shooter: int, action: int) -> None:
    target = NOBODY if action == GROUND_FIRE else battle.target_of(GROUND, action)
    points = 0 if 0 <= target < battle.tables.flyers else earning(battle, shooter, battle.units[shooter].moved)
    if points:
        dice.emit("ground_fire", unit=shooter, points=points)
        battle.ground_fire += points
    if target != NOBODY:
        dice.emit("attacks", unit=shooter, target=target)
        shoot(battle, dice, battle.aim(shooter, target))


def offer_assaults(battle: Battle, number: int) -> None:
    """On a landed flyer by any infantry, and on a hovering one by jump troops."""
    battle.offer(GROUND, HOLD)
    for flyer in battle.flyers:
        unit = battle.units[flyer]
        low = unit.place in STOPPED if battle.tables.profiles[number].jump else unit.place == Place.LANDED
        if low and unit.life and within(battle.units[number].at, unit.at, CHARGE):
            battle.offer(GROUND, battle.target_action(flyer))


def blows_at(battle: Battle, number: int, flyer: int) -> Blows:
    unit, hovering = battle.units[flyer], battle.units[flyer].place == Place.HOVERING
    facing = quarter_of(cosine_to(unit.at, unit.heading, battle.units[number].at))
    blows = battle.models_left(number) * (battle.tables.profiles[number].attacks + 1)
    return Blows(blows, MOVING_VEHICLE if hovering else STATIONARY_VEHICLE, Hit(facing, False, hovering, hovering))


def assault(battle: Battle, dice: Dice, number: int, flyer: int) -> None:
    dice.emit("assaults", unit=number, target=flyer)
    strike_blows(battle, dice, number, flyer, blows_at(battle, number, flyer))
