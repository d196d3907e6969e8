"""A unit's fire, from the choice of a target to the hits."""

from __future__ import annotations

from flyer_env.datasheets import Facing
from flyer_env.dice import Dice
from flyer_env.engine.records import scratch
from flyer_env.games.skirmish.aiming import LOST, Sighting, direct_hits, drift, is_area
from flyer_env.games.skirmish.damage import holds_nerve, take_hits
from flyer_env.games.skirmish.firing import Attack, hit_of, salvoes
from flyer_env.games.skirmish.profiles import Hit
from flyer_env.games.skirmish.scenario import MAX_UNITS
from flyer_env.games.skirmish.state import Battle
from flyer_env.rules.condition import Crew
from flyer_env.rules.geometry import Point, ahead, within
from flyer_env.rules.gun import Gun
from flyer_env.rules.hitting import BLAST_REACH

_BOTH_FORCES = 2 * MAX_UNITS


def offer_targets(battle: Battle, seat: int, shooter: int) -> None:
    """Each enemy that a unit can fire at and harm."""
    if battle.units[shooter].can_shoot and battle.units[shooter].in_play:
        for enemy in battle.force(1 - seat):
            if battle.units[enemy].life and battle.units[enemy].in_play and battle.aim(shooter, enemy).weapons:
                battle.offer(seat, battle.target_action(enemy))


def shoot(battle: Battle, dice: Dice, attack: Attack) -> None:
    """Fire line by line, until the target is destroyed. Hits too few to count are carried to the next line."""
    profile, spare = battle.tables.profiles[attack.shooter], 0
    for line, gun in enumerate(profile.guns):
        weapons = gun.working(attack.weapons)
        if not (weapons and battle.units[attack.target].life):
            continue
        dice.emit("fires", unit=attack.shooter, target=attack.target, gun=line, count=weapons)
        spend(battle, attack.shooter, line, weapons)
        sighting = profile.sighting(gun, attack.situation.own, attack.situation.other)
        hit, shots = hit_of(gun, sighting, attack.situation), 0
        for _ in range(weapons):
            shots += gun.shots.roll(dice, "shots") * salvoes(gun, hit)
        if is_area(gun):
            _fire_markers(battle, dice, attack, gun, sighting, shots)
            continue
        hits = spare
        for _ in range(shots):
            hits += direct_hits(dice, sighting.accuracy)
        spare = hits % sighting.divisor
        _take_fire(battle, dice, attack.target, gun, hit, hits, sighting.divisor)


def spend(battle: Battle, shooter: int, line: int, fired: int) -> None:
    gun, unit = battle.tables.profiles[shooter].guns[line], battle.units[shooter]
    if gun.traits.one_use:
        unit.weapons = gun.without(unit.weapons, fired)


def _take_fire(battle: Battle, dice: Dice, target: int, gun: Gun, hit: Hit, hits: int, divisor: int) -> None:
    unit, profile = battle.units[target], battle.tables.profiles[target]
    before, counted = unit.life, hits // divisor
    dice.emit("hits", unit=target, hits=hits, counted=counted)
    take_hits(battle, dice, target, gun, hit, counted)
    if gun.pinning and 0 < unit.life < before and not (profile.is_vehicle or hit.airborne):
        dice.emit("pinning_test", unit=target, leadership=profile.leadership)
        if not holds_nerve(dice, profile):
            dice.emit("pinned", unit=target)
            unit.crew = Crew.STUNNED
    if counted and unit.life:
        battle.after_hits(dice, gun, target)


# Blasts and templates


def place_marker(dice: Dice, mark: Point, inches: int) -> Point:
    marker = ahead(mark, dice.roll("direction", 360), inches) if inches else mark
    dice.emit("marker", x=marker.x, y=marker.y)
    return marker


def catches(battle: Battle, target: int, gun: Gun, sighting: Sighting, marker: Point, unit: int) -> bool:
    """A template strikes its target alone."""
    if gun.template:
        return unit == target
    near = battle.units[unit].life > 0 and within(marker, battle.units[unit].at, BLAST_REACH)
    return near and battle.is_exposed(unit, target, sighting, marker)


def _fire_markers(battle: Battle, dice: Dice, attack: Attack, gun: Gun, sighting: Sighting, shots: int) -> None:
    """All are placed before any does harm."""
    caught, markers = scratch(0, 0, _BOTH_FORCES), scratch(0, len(battle.units), _BOTH_FORCES)
    for _ in range(shots):
        inches = drift(dice, sighting.accuracy)
        if inches != LOST:
            marker = place_marker(dice, battle.units[attack.target].at, inches)
            for unit in range(len(markers)):
                if catches(battle, attack.target, gun, sighting, marker, unit):
                    if not markers[unit]:
                        caught.append(unit)
                    markers[unit] += 1
    if not caught:
        dice.emit("nothing_hit")
    for unit in caught:
        take_markers(battle, dice, attack, gun, sighting, unit, markers[unit])


def take_markers(
    battle: Battle, dice: Dice, attack: Attack, gun: Gun, sighting: Sighting, unit: int, markers: int
) -> None:
    hit = hit_of(gun, sighting, attack.situation)
    if unit != attack.target:
        dice.emit("caught", unit=unit)
        situation = battle.aim(attack.shooter, unit).situation
        own = battle.tables.profiles[attack.shooter].sighting(gun, situation.own, situation.other)
        sighting = own if own.reach else sighting
        hit = Hit(Facing.SIDE, False, sighting.airborne, sighting.glancing_only)
    hits = markers * battle.tables.profiles[unit].marker_hits(battle.units[unit].life)
    _take_fire(battle, dice, unit, gun, hit, hits, sighting.divisor)
