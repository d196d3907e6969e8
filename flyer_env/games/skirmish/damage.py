"""What hits do to vehicles and to infantry."""

from __future__ import annotations

from flyer_env.datasheets import Facing
from flyer_env.dice import NEVER, Amount, Dice
from flyer_env.engine.records import ordinal
from flyer_env.games.skirmish.actions import HOLD, Decision
from flyer_env.games.skirmish.profiles import Blows, Hit, Profile, punch_of
from flyer_env.games.skirmish.state import Battle
from flyer_env.rules.armour import Effect, penetrate
from flyer_env.rules.condition import Crew
from flyer_env.rules.geometry import distance
from flyer_env.rules.gun import Gun
from flyer_env.rules.wounds import Wound, slays
from flyer_env.tabletop.damage_tables import Result, counts_as
from flyer_env.tabletop.super_heavy import CHAIN_REACTION, PRIMARY_WEAPON_SAVE, Blow, blow_for

REPAIRS_ON = 5


def take_hits(battle: Battle, dice: Dice, target: int, gun: Gun, hit: Hit, hits: int) -> None:
    unit, profile = battle.units[target], battle.tables.profiles[target]
    for _ in range(hits):
        if not unit.life:
            return
        dice.emit("hit", unit=target)
        if profile.is_vehicle:
            _hit_vehicle(battle, dice, target, gun, hit)
        elif slays(dice, profile.wound(gun, hit.cover)):
            lose_life(battle, dice, target)


def wound_on_fours(battle: Battle, dice: Dice, target: int, models: int) -> None:
    """Armour saves are allowed."""
    profile = battle.tables.profiles[target]
    for _ in range(models):
        if battle.units[target].life:
            dice.emit("hit", unit=target)
            if slays(dice, Wound(Amount(profile.toughness), NEVER, profile.toughness, profile.save)):
                lose_life(battle, dice, target)


def _hit_vehicle(battle: Battle, dice: Dice, target: int, gun: Gun, hit: Hit) -> None:
    tables, profile = battle.tables, battle.tables.profiles[target]
    effect = penetrate(dice, punch_of(gun, profile.armour[ordinal(hit.facing)], hit.close))
    glances = hit.glancing_only or effect == Effect.GLANCE
    dice.emit("no_effect" if not effect else "glances" if glances else "penetrates", unit=target)
    if not effect or dice.test(hit.cover, "cover"):
        return
    if profile.super_heavy:
        total = CHAIN_REACTION
        while total >= CHAIN_REACTION and battle.units[target].life:
            total = dice.roll("damage") - glances
            _suffer_heavily(battle, dice, target, total, hit.airborne)
        return
    for result in (tables.glancing if glances else tables.penetrating)[dice.roll("damage") - 1]:
        if battle.units[target].life:
            _suffer(battle, dice, target, result, hit.airborne)


def _is_armed(battle: Battle, target: int) -> bool:
    return battle.tables.profiles[target].count(battle.units[target].weapons) > battle.units[target].losing


def _suffer(battle: Battle, dice: Dice, target: int, rolled: Result, airborne: bool) -> None:
    unit = battle.units[target]
    dice.emit("damage", unit=target, result=rolled)
    match counts_as(rolled, _is_armed(battle, target), unit.immobilised, airborne):
        case Result.SHAKEN:
            unit.crew = max(unit.crew, Crew.SHAKEN)
        case Result.STUNNED:
            unit.crew = Crew.STUNNED
        case Result.IMMOBILISED:
            unit.immobilised = True
        case Result.WEAPON_LOST:
            _choose_weapon(battle, target, Decision.WEAPON_LOST)
        case _:
            lose_life(battle, dice, target)


def immobilise(battle: Battle, dice: Dice, target: int) -> None:
    dice.emit("damage", unit=target, result=Result.IMMOBILISED)
    battle.units[target].immobilised = True


# Super-heavies


def _suffer_heavily(battle: Battle, dice: Dice, target: int, total: int, airborne: bool) -> None:
    unit, ready = battle.units[target], battle.tables.profiles[target].count(battle.ready(target))
    mobile = not unit.immobilised
    blow = blow_for(total, ready > unit.losing + unit.silencing, mobile, _is_armed(battle, target), mobile)
    dice.emit("damage", unit=target, result=blow)
    if airborne and blow in (Blow.DRIVER_STUNNED, Blow.DRIVE_DAMAGED):
        unit.crew = Crew.SHAKEN
    match blow:
        case Blow.GUN_CREW_SHAKEN:
            _choose_weapon(battle, target, Decision.SILENCE)
        case Blow.DRIVER_STUNNED if not airborne:
            unit.halted = True
        case Blow.WEAPON_LOST:
            _choose_weapon(battle, target, Decision.WEAPON_LOST)
        case Blow.DRIVE_DAMAGED if airborne and unit.slowed:
            unit.life = 1
            lose_life(battle, dice, target)
        case Blow.DRIVE_DAMAGED:
            unit.slowed, unit.immobilised = True, unit.slowed
        case Blow.STRUCTURAL_DAMAGE:
            lose_life(battle, dice, target)


def _blow_up(battle: Battle, dice: Dice, wreck: int) -> None:
    """It catches all of a unit whose centre is in reach, and half of one that it only touches."""
    dice.emit("catastrophe", unit=wreck)
    face = dice.roll("explosion")
    if face < 4:
        return
    inches = Amount(0, 3 if face == 6 else 2).roll(dice, "inches") + battle.tables.profiles[wreck].radius
    for number, unit in enumerate(battle.units):
        profile, apart = battle.tables.profiles[number], distance(battle.units[wreck].at, unit.at)
        if unit.life and not unit.level and apart <= inches + profile.radius and (face == 6 or not profile.is_vehicle):
            dice.emit("caught", unit=number)
            models = battle.models_left(number) if apart <= inches else (battle.models_left(number) + 1) // 2
            if face == 6:
                take_hits(battle, dice, number, battle.tables.explosion, Hit(Facing.SIDE), models)
            else:
                wound_on_fours(battle, dice, number, models)


def _lost_guns(battle: Battle, number: int) -> int:
    profile = battle.tables.profiles[number]
    return (profile.weapons & ~profile.stores) - (battle.units[number].weapons & ~profile.stores)


def can_repair(battle: Battle, number: int) -> bool:
    unit = battle.units[number]
    idle = battle.tables.profiles[number].super_heavy and not (unit.level or unit.speed)
    return idle and (unit.slowed or unit.immobilised or _lost_guns(battle, number) != 0)


def repair(battle: Battle, dice: Dice, number: int) -> None:
    """The drive is mended first, and then the weapons in the order in which they are listed."""
    unit = battle.units[number]
    dice.emit("repairs", unit=number)
    for _ in range(unit.life):
        if not dice.test(REPAIRS_ON, "repair"):
            continue
        if unit.slowed or unit.immobilised:
            unit.slowed, unit.immobilised = unit.slowed and unit.immobilised, False
            continue
        for gun in battle.tables.profiles[number].guns:
            if _lost_guns(battle, number) & gun.bits:
                unit.weapons += gun.first(1)
                break


# The attacker's choice of a weapon, which is made once the attack's dice are rolled


def _choose_weapon(battle: Battle, target: int, decision: int) -> None:
    unit, lost = battle.units[target], decision == Decision.WEAPON_LOST
    if not (unit.losing if lost else unit.silencing):
        battle.then(decision, 1 - battle.tables.profiles[target].seat, target)
    unit.losing, unit.silencing = unit.losing + lost, unit.silencing + (not lost)


def offer_weapons(battle: Battle, seat: int, target: int, decision: int) -> None:
    weapons = battle.units[target].weapons if decision == Decision.WEAPON_LOST else battle.ready(target)
    if not weapons:
        battle.offer(seat, HOLD)
    for line, gun in enumerate(battle.tables.profiles[target].guns):
        if weapons & gun.bits:
            battle.offer(seat, battle.tables.first_weapon + line)


def strike_weapon(battle: Battle, dice: Dice, seat: int, target: int, decision: int, action: int) -> None:
    unit, profile, lost = battle.units[target], battle.tables.profiles[target], decision == Decision.WEAPON_LOST
    unit.losing, unit.silencing = max(0, unit.losing - lost), max(0, unit.silencing - (not lost))
    if unit.losing if lost else unit.silencing:
        battle.then(decision, seat, target)
    if action == HOLD:
        return
    line = action - battle.tables.first_weapon
    gun = profile.guns[line]
    if gun.primary and profile.super_heavy and dice.test(PRIMARY_WEAPON_SAVE, "primary_weapon"):
        return
    dice.emit("weapon_lost" if lost else "weapon_silenced", unit=target, gun=line)
    if lost:
        unit.weapons = gun.without(unit.weapons, 1)
    else:
        unit.silenced += gun.first(1)


# Losses


def lose_life(battle: Battle, dice: Dice, target: int) -> None:
    """A structure point or a wound. Surviving infantry have their share of the unit's weapons, rounded up."""
    unit, profile = battle.units[target], battle.tables.profiles[target]
    unit.life -= 1
    dice.emit("life_lost", unit=target, life=unit.life)
    if not unit.life:
        destroy(battle, target)
        if profile.super_heavy and not unit.level:
            _blow_up(battle, dice, target)
        battle.after_loss(dice, target)
    elif not profile.is_vehicle:
        for gun in profile.guns:
            carried = (gun.count * battle.models_left(target) + profile.models - 1) // profile.models
            unit.weapons = gun.without(unit.weapons, max(0, gun.working(unit.weapons) - carried))


def destroy(battle: Battle, target: int) -> None:
    unit = battle.units[target]
    unit.life = unit.weapons = unit.losing = unit.silencing = unit.salvo = 0
    unit.immobilised = unit.slowed = False
    unit.recover()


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
