"""Units on the ground: moving, boarding, flak and assaults."""

from __future__ import annotations

from flyer_env.dice import Dice
from flyer_env.engine.battle import NOBODY
from flyer_env.games.attack_run.actions import BOARD, FIRST_MOVE, GROUND_FIRE, STOPPED, Place
from flyer_env.games.attack_run.flight import ACCESS
from flyer_env.games.attack_run.state import AIR, GROUND, Battle
from flyer_env.games.skirmish.damage import strike_blows
from flyer_env.games.skirmish.profiles import Hit
from flyer_env.games.skirmish.scenario import CHARGE
from flyer_env.games.skirmish.shooting import shoot
from flyer_env.games.skirmish.state import HOLD
from flyer_env.tabletop.geometry import Point, ahead, cosine_to, quarter_of, within

MOVING_VEHICLE, STATIONARY_VEHICLE = 4, 1
"""What a blow needs to hit."""


def enemy_in_sight(battle: Battle) -> bool:
    """The ground side is asked to move only while it has one."""
    for enemy in battle.force(AIR):  # noqa: SIM110
        if battle.units[enemy].life and battle.units[enemy].on_table:
            return True
    return False


def offer_moves(battle: Battle, seat: int, number: int) -> None:
    tables, at = battle.tables, battle.units[number].at
    battle.offer(seat, HOLD)
    for point in range(8):
        if tables.table.holds(ahead(at, 45 * point, tables.profiles[number].stride)):
            battle.offer(seat, FIRST_MOVE + point)
    if seat == AIR and _transport(battle, number) != NOBODY:
        battle.offer(seat, BOARD)


def can_walk_to(battle: Battle, troops: int, at: Point) -> bool:
    return within(at, battle.units[troops].at, battle.tables.profiles[troops].stride + ACCESS)


def _transport(battle: Battle, troops: int) -> int:
    for flyer in battle.flyers:
        unit = battle.units[flyer]
        if (
            unit.life
            and unit.place in STOPPED
            and can_walk_to(battle, troops, unit.at)
            and battle.has_room(flyer, troops)
        ):
            return flyer
    return NOBODY


def move(battle: Battle, dice: Dice, number: int, action: int) -> None:
    unit, tables = battle.units[number], battle.tables
    if action == BOARD:
        flyer = _transport(battle, number)
        dice.emit("embarks", unit=number, target=flyer)
        unit.put(Place.ABOARD)
        unit.carrier = flyer
    elif action != HOLD:
        unit.heading = 45 * (action - FIRST_MOVE)
        unit.move_to(tables.table.clamp(ahead(unit.at, unit.heading, tables.profiles[number].stride)))
        dice.emit("moves", unit=number, x=unit.x, y=unit.y, heading=unit.heading)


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
    for flyer in battle.flyers:
        unit = battle.units[flyer]
        low = unit.place in STOPPED if battle.tables.profiles[number].jump else unit.place == Place.LANDED
        if low and unit.life and within(battle.units[number].at, unit.at, CHARGE):
            if not battle.options[GROUND]:
                battle.offer(GROUND, HOLD)
            battle.offer(GROUND, battle.target_action(flyer))


def blows_at(battle: Battle, number: int, flyer: int) -> tuple[int, int, Hit]:
    """How many there are, what each needs, and how it strikes."""
    unit = battle.units[flyer]
    hovering, facing = (
        unit.place == Place.HOVERING,
        quarter_of(cosine_to(unit.at, unit.heading, battle.units[number].at)),
    )
    blows = battle.models_left(number) * (battle.tables.profiles[number].attacks + 1)
    return blows, MOVING_VEHICLE if hovering else STATIONARY_VEHICLE, Hit(facing, False, hovering, hovering)


def assault(battle: Battle, dice: Dice, number: int, flyer: int) -> None:
    dice.emit("assaults", unit=number, target=flyer)
    blows, needs, hit = blows_at(battle, number, flyer)
    strike_blows(battle, dice, number, flyer, blows, needs, hit)
