"""The flying side's shooting: a target, then the stores to release, then smart bombs' scatter."""

from __future__ import annotations

from flyer_env.dice import Dice
from flyer_env.games.attack_run.actions import RELEASE_ONE, REROLL, Phase, Place
from flyer_env.games.attack_run.state import AIR, NOWHERE, Battle
from flyer_env.games.skirmish.aiming import Sighting, drift, is_area
from flyer_env.games.skirmish.firing import Attack
from flyer_env.games.skirmish.shooting import catches, place_marker, shoot, spend, take_markers
from flyer_env.games.skirmish.state import HOLD
from flyer_env.rules.geometry import heading_to


def attack(battle: Battle, dice: Dice, shooter: int, target: int) -> None:
    """Troops fire everything. A flyer fires its guns, and is then asked about each line of its stores."""
    unit = battle.units[shooter]
    if unit.place == Place.HOVERING:
        unit.heading = heading_to(unit.at, battle.units[target].at)
    aimed, stores = battle.aim(shooter, target), battle.tables.profiles[shooter].stores
    dice.emit("attacks", unit=shooter, target=target)
    shoot(battle, dice, aimed.using(aimed.weapons & ~stores))
    if unit.weapons & stores:
        _next_stores(battle, shooter, target, 0)


def _next_stores(battle: Battle, flyer: int, target: int, first: int) -> None:
    profile = battle.tables.profiles[flyer]
    stores = battle.aim(flyer, target).weapons & profile.stores if battle.units[target].life else 0
    battle.line, battle.bombs, battle.marker = 0, 0, NOWHERE
    for line in range(first, len(profile.guns)):
        if stores & profile.guns[line].bits:
            battle.line = line
            battle.then(Phase.RELEASE, AIR, flyer, target)
            return


def stores_in_hand(battle: Battle, flyer: int) -> int:
    return battle.tables.profiles[flyer].guns[battle.line].working(battle.units[flyer].weapons)


def releasing(battle: Battle, flyer: int, target: int, count: int) -> Attack:
    return battle.aim(flyer, target).using(battle.tables.profiles[flyer].guns[battle.line].first(count))


def sighting_of(battle: Battle, aimed: Attack) -> Sighting:
    profile = battle.tables.profiles[aimed.shooter]
    return profile.sighting(profile.guns[battle.line], aimed.situation.own, aimed.situation.other)


def release(battle: Battle, dice: Dice, flyer: int, target: int, action: int) -> None:
    gun, count = battle.tables.profiles[flyer].guns[battle.line], 0 if action == HOLD else action - RELEASE_ONE + 1
    aimed = releasing(battle, flyer, target, count)
    if gun.smart and is_area(gun):
        battle.bombs = count
        _guide_bombs(battle, dice, aimed)
    else:
        shoot(battle, dice, aimed)
        _next_stores(battle, flyer, target, battle.line + 1)


def reroll(battle: Battle, dice: Dice, flyer: int, target: int, action: int) -> None:
    aimed = releasing(battle, flyer, target, 1)
    dice.emit("scatter_rerolled" if action == REROLL else "scatter_stands", unit=flyer)
    if action == REROLL:
        _scatters(battle, dice, aimed)
    _burst(battle, dice, aimed)
    _guide_bombs(battle, dice, aimed)


def _guide_bombs(battle: Battle, dice: Dice, aimed: Attack) -> None:
    """Drop smart bombs one by one, until one scatters and its owner has to be asked."""
    while battle.bombs:
        dice.emit("smart_bomb", unit=aimed.shooter, target=aimed.target, gun=battle.line)
        if _scatters(battle, dice, aimed):
            battle.then(Phase.REROLL, AIR, aimed.shooter, aimed.target)
            return
        _burst(battle, dice, aimed)
    _next_stores(battle, aimed.shooter, aimed.target, battle.line + 1)


def _scatters(battle: Battle, dice: Dice, aimed: Attack) -> bool:
    inches = drift(dice, sighting_of(battle, aimed).accuracy)
    battle.marker = place_marker(dice, battle.units[aimed.target].at, inches)
    return inches > 0


def _burst(battle: Battle, dice: Dice, aimed: Attack) -> None:
    gun, sighting, caught = battle.tables.profiles[aimed.shooter].guns[battle.line], sighting_of(battle, aimed), False
    for unit in range(len(battle.units)):
        if catches(battle, aimed.target, gun, sighting, battle.marker, unit):
            take_markers(battle, dice, aimed, gun, sighting, unit, 1)
            caught = True
    if not caught:
        dice.emit("nothing_hit")
    spend(battle, aimed.shooter, battle.line, 1)
    battle.bombs -= 1
