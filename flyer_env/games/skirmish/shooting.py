"""A unit's fire: a target, a super-heavy's other targets, the stores to release, and only then the dice."""

from __future__ import annotations

from flyer_env.dice import Dice
from flyer_env.engine.battle import NOBODY
from flyer_env.engine.records import scratch
from flyer_env.games.skirmish.actions import HOLD, MAX_STORES, RELEASE_ONE, REPAIR, Decision
from flyer_env.games.skirmish.aiming import direct_hits, is_area
from flyer_env.games.skirmish.damage import can_repair
from flyer_env.games.skirmish.firing import Attack, hit_of, salvoes
from flyer_env.games.skirmish.markers import drop_batteries, fire_markers, is_battery, sighting_of, take_fire
from flyer_env.games.skirmish.state import Battle
from flyer_env.games.skirmish.targeting import aim, can_fire_at, harm

MOST_TARGETS = 3


def offer_holding(battle: Battle, seat: int, shooter: int) -> None:
    battle.offer(seat, HOLD)
    if can_repair(battle, shooter):
        battle.offer(seat, REPAIR)


def offer_targets(battle: Battle, seat: int, shooter: int) -> None:
    """Each enemy that a unit can fire at and harm."""
    if battle.units[shooter].can_shoot and battle.units[shooter].in_play:
        for enemy in battle.force(1 - seat):
            if can_fire_at(battle, shooter, enemy):
                battle.offer(seat, battle.target_action(enemy))


def open_fire(battle: Battle, dice: Dice, shooter: int, target: int) -> None:
    profile = battle.tables.profiles[shooter]
    if profile.super_heavy:
        battle.then(Decision.SPLIT, profile.seat, shooter, target)
    else:
        _next_stores(battle, dice, shooter, target, 0)


# Splitting fire


def _guns(battle: Battle, shooter: int) -> int:
    return battle.ready(shooter) & ~battle.tables.profiles[shooter].unsplit


def offer_splits(battle: Battle, seat: int, shooter: int, target: int) -> None:
    battle.offer(seat, HOLD)
    guns = _guns(battle, shooter)
    if battle.tables.profiles[shooter].count(guns) > (battle.second != NOBODY):
        for enemy in battle.force(1 - seat):
            other = battle.units[enemy].is_target and enemy != target and enemy != battle.second
            if other and aim(battle, shooter, enemy).weapons & guns:
                battle.offer(seat, battle.target_action(enemy))


def split(battle: Battle, dice: Dice, seat: int, shooter: int, target: int, action: int) -> None:
    if action != HOLD and battle.second == NOBODY:
        battle.second = battle.target_of(seat, action)
        battle.then(Decision.SPLIT, seat, shooter, target)
    else:
        battle.third = NOBODY if action == HOLD else battle.target_of(seat, action)
        _next_stores(battle, dice, shooter, target, 0)


def share_out(battle: Battle, shooter: int, targets: tuple[int, int, int], shares: list[int]) -> None:
    """Each target, from the last named, takes the weapon that harms it most. The rest go where each does most harm."""
    profiles, left = battle.tables.profiles, _guns(battle, shooter)
    guns = profiles[shooter].guns
    best, most = scratch(0, len(guns), 32), scratch(0.0, len(guns), 32)
    for place in range(MOST_TARGETS - 1, -1, -1):
        if targets[place] != NOBODY:
            attack, pick, worst = aim(battle, shooter, targets[place]), 0, 0.0
            for line, gun in enumerate(guns):
                points = harm(battle, attack.using(attack.weapons & gun.bits and gun.first(1)))
                points *= max(1e-3, profiles[attack.target].points_per_life)
                if points > most[line]:
                    best[line], most[line] = place, points
                if points > worst and left & gun.bits:
                    pick, worst = gun.first(1), points
            shares[place], left = pick, left - pick
    for line, gun in enumerate(guns):
        if most[line]:
            shares[best[line]] += left & gun.bits


# Stores


def _next_stores(battle: Battle, dice: Dice, shooter: int, target: int, first: int) -> None:
    profile = battle.tables.profiles[shooter]
    stores = (
        aim(battle, shooter, target).weapons & profile.stores if battle.units[shooter].weapons & profile.stores else 0
    )
    for line in range(first, len(profile.guns)):
        if stores & profile.guns[line].bits:
            battle.line = line
            battle.then(Decision.RELEASE, profile.seat, shooter, target)
            return
    _fire(battle, dice, shooter, target)


def stores_in_hand(battle: Battle, shooter: int, target: int) -> int:
    return battle.tables.profiles[shooter].guns[battle.line].working(aim(battle, shooter, target).weapons)


def releasing(battle: Battle, shooter: int, target: int, action: int) -> int:
    """The weapons that an action stands for. The last takes all that are left."""
    count = 0 if action == HOLD else action - RELEASE_ONE + 1
    gun = battle.tables.profiles[shooter].guns[battle.line]
    return gun.first(stores_in_hand(battle, shooter, target) if count == MAX_STORES else count)


def release(battle: Battle, dice: Dice, shooter: int, target: int, action: int) -> None:
    battle.units[shooter].salvo |= releasing(battle, shooter, target, action)
    _next_stores(battle, dice, shooter, target, battle.line + 1)


# The dice


def _fire(battle: Battle, dice: Dice, shooter: int, target: int) -> None:
    unit, profile, attack = battle.units[shooter], battle.tables.profiles[shooter], aim(battle, shooter, target)
    targets, shares = (target, battle.second, battle.third), scratch(0, MOST_TARGETS, MOST_TARGETS)
    shares[0] = attack.weapons & ~profile.unsplit
    if battle.second != NOBODY:
        share_out(battle, shooter, targets, shares)
    shares[0] |= unit.salvo | attack.weapons & profile.unsplit & ~profile.stores
    unit.salvo, unit.hidden, battle.second, battle.third = 0, False, NOBODY, NOBODY
    reply = attack.using(0)
    if battle.answers(shooter, target):
        reply = aim(battle, target, shooter)
        reply = reply.using(reply.weapons & ~battle.tables.profiles[target].unsplit)
    for place in range(MOST_TARGETS):
        if shares[place] and (unit.life or not place):
            dice.emit("attacks", unit=shooter, target=targets[place])
            _shoot(battle, dice, (aim(battle, shooter, targets[place]) if place else attack).using(shares[place]))
    battle.after_fire(shooter, target, reply.weapons != 0)
    if reply.weapons:
        dice.emit("answers", unit=target, target=shooter)
        _shoot(battle, dice, reply)
    drop_batteries(battle, dice, shooter, target)


def _shoot(battle: Battle, dice: Dice, attack: Attack) -> None:
    """Fire line by line, until the target is destroyed. Hits too few to count are carried to the next line."""
    profile, spare = battle.tables.profiles[attack.shooter], 0
    for line, gun in enumerate(profile.guns):
        weapons = gun.working(attack.weapons)
        if not (weapons and battle.units[attack.target].life):
            continue
        sighting = sighting_of(battle, attack, gun)
        if is_battery(gun, sighting):
            battle.units[attack.shooter].salvo |= gun.first(weapons)
            continue
        dice.emit("fires", unit=attack.shooter, target=attack.target, gun=line, count=weapons)
        battle.spend(attack.shooter, line, weapons)
        hit, shots = hit_of(gun, sighting, attack.situation), 0
        for _ in range(weapons):
            shots += gun.shots.roll(dice, "shots") * salvoes(gun, hit)
        if is_area(gun):
            fire_markers(battle, dice, attack, gun, sighting, shots)
            continue
        hits = spare
        for _ in range(shots):
            hits += direct_hits(dice, sighting.accuracy)
        spare = hits % sighting.divisor
        take_fire(battle, dice, attack.target, gun, hit, hits, sighting.divisor)
