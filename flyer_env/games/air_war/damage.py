"""Rolling a volley or a hazard on the table. A unit that they destroy stays until `wrecks` clears it away."""

from __future__ import annotations

from flyer_env.dice import Dice
from flyer_env.games.air_war.engagements import Engagement, bombing, engagement, exposed
from flyer_env.games.air_war.state import Battle
from flyer_env.games.air_war.tables import Hazard
from flyer_env.games.air_war.volleys import (
    Volley,
    hit_by,
    hits_from_template,
    hits_under,
    leading,
    scatter_of,
    snaps,
    wound_by,
)
from flyer_env.rules.armour import Effect, penetrate, saved
from flyer_env.rules.condition import Condition, Fate
from flyer_env.rules.damage import EXPLODES, Hit, hull_points_lost, hurt_itself, land, strike
from flyer_env.rules.firing import attack_of
from flyer_env.rules.geometry import Point, distance, scatter
from flyer_env.rules.gun import Gun
from flyer_env.rules.volley import after_daemonforge, overheats, spent, take_aim
from flyer_env.rules.wounds import slays

_BREACH, _TREMOR = 1, 5
"""The results on a fortification's damage table that weaken its armour."""


def fire(battle: Battle, dice: Dice, unit: int, target: int, engaged: Engagement, volley: Volley) -> None:
    """Drones fire first, then the rest in the datasheet's order."""
    own, sheet, first, burns = battle.units[unit], engaged.shooter, True, 0
    second_chance, own.weapons = sheet.traits.rerolls_first_miss, spent(sheet, own.weapons, volley.fired)
    for drones in (True, False):
        for gun in sheet.guns:
            for number in range(gun.working(volley.fired) if gun.traits.drone == drones else 0):
                if battle.units[target].hull_points or _may_yet_explode(battle, target):
                    snap, aiming = (
                        number >= gun.working(volley.aimed) or snaps(engaged, gun),
                        leading(engaged) if first else engaged,
                    )
                    burnt, second_chance = _fire_weapon(battle, dice, unit, target, aiming, gun, snap, second_chance)
                    first, burns = first and drones, burns + burnt
    if own.hull_points:
        condition = hurt_itself(dice, sheet, own.condition, burns)
        leave_in(battle, unit, after_daemonforge(dice, sheet, condition) if engaged.firing.daemonforge else condition)


def _may_yet_explode(battle: Battle, target: int) -> bool:
    """A volley at a vehicle that is not Zooming is rolled to its end, as a later hit may turn a wreck into a blast."""
    profile, fate = battle.tables.profiles[target], battle.units[target].fate
    return not (profile.infantry or profile.fortification or battle.zooms(target) or has_exploded(fate))


def has_exploded(fate: Fate | None) -> bool:
    return fate is not None and fate == Fate.EXPLODED


def _fire_weapon(
    battle: Battle, dice: Dice, unit: int, target: int, engaged: Engagement, gun: Gun, snap: bool, second_chance: bool
) -> tuple[int, bool]:
    """Returns the hull points that overheating costs, and whether the firer may still re-roll a miss."""
    attack, burns = attack_of(gun, engaged.shooter, engaged.target, engaged.firing, snap), 0
    dice.emit("weapon", weapon=gun.name, snap=snap, attack=attack)
    for number in range(attack.shots.roll(dice, "shots") * attack.salvoes):
        if not (battle.units[target].hull_points or _may_yet_explode(battle, target)):
            break
        dice.emit("shot", number=number + 1)
        if not gun.traits.misses_flyers:
            shot, burnt = take_aim(dice, attack.aim, attack.gets_hot, second_chance)
            second_chance, burns = shot.second_chance, burns + burnt
            take_hits(battle, dice, target, engaged, gun, shot.hits)
        elif attack.gets_hot and not dice.test(2, "stays_cool"):
            burns += overheats(dice, attack.gets_hot)
        elif gun.template:
            take_hits(
                battle, dice, target, engaged, gun, hits_from_template(engaged.enemy, battle.units[target].hull_points)
            )
        else:
            _fire_blast(battle, dice, unit, target, engaged, gun)
    return burns, second_chance


def _fire_blast(battle: Battle, dice: Dice, unit: int, target: int, engaged: Engagement, gun: Gun) -> None:
    aim, drift = battle.units[target].at, scatter_of(engaged, gun)
    at = scatter(dice, aim, drift.dice, drift.less)
    if drift.rerolls and not hits_under(gun, engaged.enemy, distance(at, aim), 1):
        at = scatter(dice, aim, drift.dice, drift.less)
    for victim in range(len(battle.units)):
        hits = _hits_at(battle, dice, victim, gun, at)
        if hits and victim == target:
            take_hits(battle, dice, victim, engaged, gun, hits)
        elif hits:
            other = bombing(battle, unit, victim) if gun.bomb else engagement(battle, unit, victim)
            take_hits(battle, dice, victim, other._replace(shooter=engaged.shooter), gun, hits)


def _hits_at(battle: Battle, dice: Dice, victim: int, gun: Gun, at: Point) -> int:
    unit = battle.units[victim]
    if not (unit.on_table and unit.hull_points) or battle.zooms(victim):
        return 0
    hits = hits_under(gun, battle.tables.profiles[victim], distance(at, unit.at), unit.hull_points)
    if hits:
        dice.emit("struck", unit=victim, hits=hits, x=at.x, y=at.y)
    return hits


def take_hits(battle: Battle, dice: Dice, victim: int, engaged: Engagement, gun: Gun, hits: int) -> None:
    unit, enemy = battle.units[victim], engaged.enemy
    if hits and enemy.infantry:
        wound, before = wound_by(engaged, gun), unit.hull_points
        for _ in range(hits):
            unit.hull_points -= unit.hull_points > 0 and slays(dice, wound)
        if unit.hull_points < before:
            dice.emit("models", left=unit.hull_points)
            unit.fate = None if unit.hull_points else Fate.WRECKED
    elif hits:
        hit = hit_by(engaged, gun)
        for _ in range(hits):
            if unit.hull_points and enemy.fortification:
                _batter(battle, dice, victim, hit)
            elif unit.hull_points:
                leave_in(battle, victim, land(dice, hit, engaged.target, unit.condition))
            elif _may_yet_explode(battle, victim) and has_exploded(strike(dice, hit, unit.used, False).fate):
                dice.emit("destroyed", fate=Fate.EXPLODED)
                unit.fate = Fate.EXPLODED


def _batter(battle: Battle, dice: Dice, number: int, hit: Hit) -> None:
    """One hit on a fortification."""
    unit, effect = battle.units[number], penetrate(dice, hit.punch)
    dice.emit("effect", effect=effect)
    if not effect or (effect != Effect.DEVASTATING and saved(dice, hit.save)):
        return
    left = unit.hull_points - hull_points_lost(effect).roll(dice, "hull_points")
    result = 0 if effect == Effect.GLANCE else dice.roll("damage") + hit.table.bonus - 1
    if left <= 0 or result >= EXPLODES - 1:
        dice.emit("destroyed", fate=Fate.WRECKED)
        leave_in(battle, number, Condition(0, fate=Fate.WRECKED))
        return
    dice.emit("hull_points", left=left)
    unit.hull_points = left
    if result in (_BREACH, _TREMOR):
        unit.armour_lost += dice.roll("armour_lost", 3) if result == _TREMOR else 1
        dice.emit("weakened", by=unit.armour_lost)


def leave_in(battle: Battle, number: int, condition: Condition) -> None:
    unit = battle.units[number]
    unit.take(condition)
    if not condition.hull_points:
        unit.fate = condition.fate


def suffer(battle: Battle, dice: Dice, victim: int, hazard: int, hits: int) -> None:
    take_hits(battle, dice, victim, exposed(battle, victim), battle.tables.hazards[hazard], hits)


def blast(battle: Battle, dice: Dice, at: Point, hazard: int, rings: int = 1) -> None:
    """Each unit takes the innermost ring that it touches."""
    for victim in range(len(battle.units)):
        for ring in range(hazard, hazard + rings):
            hits = _hits_at(battle, dice, victim, battle.tables.hazards[ring], at)
            if hits:
                suffer(battle, dice, victim, ring, hits)
                break


def explode(battle: Battle, dice: Dice, at: Point, inches: float) -> None:
    """Each model within reach takes a hit: all of a unit whose centre is, and half of one whose edge is."""
    for victim, unit in enumerate(battle.units):
        profile, away = battle.tables.profiles[victim], distance(at, unit.at)
        if unit.on_table and unit.hull_points and not battle.zooms(victim) and away <= inches + profile.radius:
            hits = 1 if not profile.infantry else unit.hull_points if away <= inches else (unit.hull_points + 1) // 2
            dice.emit("struck", unit=victim, hits=hits, x=at.x, y=at.y)
            suffer(battle, dice, victim, Hazard.EXPLOSION, hits)
