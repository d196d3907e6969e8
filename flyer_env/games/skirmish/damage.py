"""What hits do to vehicles and to infantry."""

from __future__ import annotations

from flyer_env.dice import Dice
from flyer_env.engine.records import ordinal
from flyer_env.games.skirmish.profiles import Blows, Hit, Profile, punch_of
from flyer_env.games.skirmish.state import Battle
from flyer_env.rules.armour import Effect, penetrate
from flyer_env.rules.condition import Crew
from flyer_env.rules.gun import Gun
from flyer_env.rules.wounds import slays
from flyer_env.tabletop.damage_tables import Result, counts_as, ignores


def take_hits(battle: Battle, dice: Dice, target: int, gun: Gun, hit: Hit, hits: int) -> None:
    unit, profile = battle.units[target], battle.tables.profiles[target]
    for _ in range(hits):
        if not unit.life:
            return
        dice.emit("hit", unit=target)
        if profile.is_vehicle:
            _hit_vehicle(battle, dice, target, gun, hit)
        elif slays(dice, profile.wound(gun)):
            lose_life(battle, dice, target)


def _hit_vehicle(battle: Battle, dice: Dice, target: int, gun: Gun, hit: Hit) -> None:
    tables, profile = battle.tables, battle.tables.profiles[target]
    effect = penetrate(dice, punch_of(gun, profile.armour[ordinal(hit.facing)], hit.close))
    glances = hit.glancing_only or effect == Effect.GLANCE
    dice.emit("no_effect" if not effect else "glances" if glances else "penetrates", unit=target)
    if effect:
        for result in (tables.glancing if glances else tables.penetrating)[dice.roll("damage") - 1]:
            if battle.units[target].life:
                suffer(battle, dice, target, result, hit.airborne)


def suffer(battle: Battle, dice: Dice, target: int, rolled: Result, airborne: bool) -> None:
    """One result from a damage table."""
    unit, profile = battle.units[target], battle.tables.profiles[target]
    dice.emit("damage", unit=target, result=rolled)
    if ignores(dice, rolled, profile.super_heavy):
        return
    match counts_as(rolled, unit.weapons != 0, unit.immobilised, airborne):
        case Result.SHAKEN:
            unit.crew = max(unit.crew, Crew.SHAKEN)
        case Result.STUNNED:
            unit.crew = Crew.STUNNED
        case Result.IMMOBILISED:
            unit.immobilised = True
        case Result.WEAPON_LOST:
            line = _random_line(dice, profile, unit.weapons)
            unit.weapons = profile.guns[line].without(unit.weapons, 1)
            dice.emit("weapon_lost", unit=target, gun=line)
        case _:
            lose_life(battle, dice, target)


def _random_line(dice: Dice, profile: Profile, weapons: int) -> int:
    total = profile.count(weapons)
    line, left = 0, dice.roll("which_weapon", total) if total > 1 else 1
    while left > profile.guns[line].working(weapons):
        line, left = line + 1, left - profile.guns[line].working(weapons)
    return line


def lose_life(battle: Battle, dice: Dice, target: int) -> None:
    """A structure point or a wound. Surviving infantry have their share of the unit's weapons, rounded up."""
    unit, profile = battle.units[target], battle.tables.profiles[target]
    unit.life -= 1
    dice.emit("life_lost", unit=target, life=unit.life)
    if not unit.life:
        destroy(battle, target)
        battle.after_loss(dice, target)
    elif not profile.is_vehicle:
        for gun in profile.guns:
            carried = (gun.count * battle.models_left(target) + profile.models - 1) // profile.models
            unit.weapons = gun.without(unit.weapons, max(0, gun.working(unit.weapons) - carried))


def destroy(battle: Battle, target: int) -> None:
    unit = battle.units[target]
    unit.life, unit.weapons, unit.crew, unit.immobilised = 0, 0, Crew.STEADY, False


def holds_nerve(dice: Dice, profile: Profile) -> bool:
    """A Leadership test."""
    return dice.roll("leadership") + dice.roll("leadership") <= profile.leadership


def strike_blows(battle: Battle, dice: Dice, striker: int, target: int, blows: Blows) -> None:
    dice.emit("strikes", unit=striker, target=target, blows=blows.number)
    hits = 0
    for _ in range(blows.number):
        hits += dice.test(blows.needs, "to_hit")
    dice.emit("hits", unit=target, hits=hits, counted=hits)
    take_hits(battle, dice, target, battle.tables.profiles[striker].blow, blows.hit, hits)
