"""Rolling a volley on the table, and what follows: casualties, wrecks and crashes."""

from __future__ import annotations

from flyer_env.dice import NEVER, Amount, Dice
from flyer_env.engine.battle import NOBODY
from flyer_env.games.air_war.state import Battle, Place
from flyer_env.games.air_war.tables import Profile
from flyer_env.games.air_war.volleys import Engagement, Volley, leading, scatter_of, snaps, wound_of
from flyer_env.rules.armour import Punch, Save
from flyer_env.rules.chances import mean_damage
from flyer_env.rules.condition import DESTROYED, Condition, Fate
from flyer_env.rules.damage import DamageTable, Hit, hurt_itself, land
from flyer_env.rules.firing import attack_of
from flyer_env.rules.geometry import Point, scatter, within
from flyer_env.rules.gun import Gun
from flyer_env.rules.hitting import BLAST_REACH, Scatter
from flyer_env.rules.sheet import Sheet
from flyer_env.rules.volley import Progress, after_daemonforge, overheats, roll_attack, spent, take_aim
from flyer_env.rules.wounds import Wound, slaying_chance, slays

CRASH_STRENGTH = Amount(6)


def fire(battle: Battle, dice: Dice, unit: int, target: int, engaged: Engagement, volley: Volley) -> None:
    own, sheet = battle.units[unit], engaged.shooter
    own.weapons = spent(sheet, own.weapons, volley.aimed | volley.snapped)
    burns = roll_volley(battle, dice, unit, target, engaged, volley)
    condition = hurt_itself(dice, sheet, own.condition, burns)
    suffer(battle, dice, unit, after_daemonforge(dice, sheet, condition) if engaged.firing.daemonforge else condition)


def roll_volley(battle: Battle, dice: Dice, unit: int, target: int, engaged: Engagement, volley: Volley) -> int:
    """Drones fire first, then the rest in the datasheet's order. Returns the hull points that overheating costs."""
    progress, first = Progress(battle.units[target].condition, engaged.shooter.traits.rerolls_first_miss), True
    for drones in (True, False):
        for gun in engaged.shooter.guns:
            for number in range(gun.working(volley.aimed | volley.snapped) if gun.traits.drone == drones else 0):
                if progress.target.hull_points:
                    snap = number >= gun.working(volley.aimed) or snaps(engaged, gun)
                    progress = _roll_weapon(dice, leading(engaged) if first else engaged, gun, snap, progress)
                    first = first and drones
    suffer(battle, dice, target, progress.target, unit)
    return progress.burns


def _roll_weapon(dice: Dice, engaged: Engagement, gun: Gun, snap: bool, progress: Progress) -> Progress:
    enemy, attack = engaged.enemy, attack_of(gun, engaged.shooter, engaged.target, engaged.firing, snap)
    dice.emit("weapon", weapon=gun.name, snap=snap, attack=attack)
    if not (gun.traits.misses_flyers or enemy.infantry):
        return roll_attack(dice, attack, engaged.target, progress)
    hits, (condition, second_chance, burns) = 0, progress
    for _ in range(attack.shots.roll(dice, "shots") * attack.salvoes):
        if not gun.traits.misses_flyers:
            shot, burnt = take_aim(dice, attack.aim, attack.gets_hot, second_chance)
            hits, second_chance, burns = hits + shot.hits, shot.second_chance, burns + burnt
        elif attack.gets_hot and not dice.test(2, "stays_cool"):
            burns += overheats(dice, attack.gets_hot)
        elif scatter_of(engaged, gun).lands(dice):
            hits += enemy.hits_from_marker(condition.hull_points)
    condition = _take_hits(dice, enemy, engaged.target, attack.hit, wound_of(gun, enemy), hits, condition)
    return Progress(condition, second_chance, burns)


def _take_hits(
    dice: Dice, enemy: Profile, sheet: Sheet, hit: Hit, wound: Wound, hits: int, condition: Condition
) -> Condition:
    dice.emit("hits_in_all", hits=hits)
    left = condition.hull_points
    for number in range(hits):
        if enemy.infantry:
            left -= slays(dice, wound)
        elif condition.hull_points:
            dice.emit("hit", number=number + 1)
            condition = land(dice, hit, sheet, condition)
    if not (enemy.infantry and hits):
        return condition
    dice.emit("models", left=max(0, left))
    return condition._replace(hull_points=left) if left > 0 else DESTROYED


def leave_in(battle: Battle, dice: Dice, number: int, condition: Condition, attacker: int = NOBODY) -> None:
    """Give a unit its condition after an attack, and remove it with its passengers if that destroyed it."""
    unit, profile = battle.units[number], battle.tables.profiles[number]
    if condition.hull_points:
        unit.take(condition)
        return
    x, y, heading = unit.x, unit.y, unit.heading
    unit.retire(Place.WRECK if unit.on_table else Place.LOST, 0)
    unit.fate = Fate.WRECKED if condition.fate is None else condition.fate
    if unit.place == Place.WRECK:
        unit.x, unit.y, unit.heading = x, y, heading
    for passenger in battle.tables.sides[profile.seat].ground:
        if battle.units[passenger].carrier == number:
            dice.emit("lost_with_transport", unit=passenger)
            battle.units[passenger].retire(Place.LOST, 0)
    if attacker != NOBODY and profile.counts_as_kill:
        battle.units[attacker].kills += 1
        battle.units[attacker].killed |= battle.sheet(attacker).traits.boosted_by_kill


def suffer(battle: Battle, dice: Dice, number: int, condition: Condition, attacker: int = NOBODY) -> None:
    """Leave a unit on the table in this condition. A Zooming flyer that is destroyed crashes."""
    if battle.units[number].hull_points:
        zooms = battle.zooms(number)
        leave_in(battle, dice, number, condition, attacker)
        if zooms and not condition.hull_points:
            crash(battle, dice, number)


def _wreckage(battle: Battle, unit: int) -> tuple[Hit, Wound]:
    """It strikes a vehicle's side."""
    sheet, profile = battle.sheet(unit), battle.tables.profiles[unit]
    hit = Hit(Punch(CRASH_STRENGTH, sheet.armour[1]), Save(sheet.invulnerable_save), DamageTable(zooming=False))
    return hit, Wound(CRASH_STRENGTH, NEVER, profile.toughness, profile.save)


def mean_crash_damage(battle: Battle, unit: int) -> float:
    """To a unit that a wreck is placed beside."""
    profile, (hit, wound) = battle.tables.profiles[unit], _wreckage(battle, unit)
    harm = slaying_chance(wound) if profile.infantry else mean_damage(hit, battle.sheet(unit))
    return Scatter(2).chance * profile.hits_from_marker(profile.full_strength) * harm


def crash(battle: Battle, dice: Dice, flyer: int) -> None:
    """Crash and Burn: a large blast that strikes all that is near where it lands, except Zooming flyers."""
    dice.emit("crashes", unit=flyer)
    site: Point = scatter(dice, battle.units[flyer].at)
    for number, unit in enumerate(battle.units):
        if unit.on_table and not battle.zooms(number) and within(site, unit.at, BLAST_REACH):
            dice.emit("struck", unit=number, x=site.x, y=site.y)
            profile, (hit, wound) = battle.tables.profiles[number], _wreckage(battle, number)
            hits = profile.hits_from_marker(unit.hull_points)
            leave_in(
                battle, dice, number, _take_hits(dice, profile, battle.sheet(number), hit, wound, hits, unit.condition)
            )
