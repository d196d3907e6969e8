"""Blasts, templates and batteries of bombs, and the hits that any fire scores."""

from __future__ import annotations

from flyer_env.datasheets import Facing
from flyer_env.dice import Dice
from flyer_env.engine.records import scratch
from flyer_env.games.skirmish.actions import REROLL, Decision
from flyer_env.games.skirmish.aiming import LOST, ON_TARGET, Sighting, drift, marker_hits, marker_radius
from flyer_env.games.skirmish.damage import holds_nerve, take_hits
from flyer_env.games.skirmish.firing import Attack, hit_of
from flyer_env.games.skirmish.profiles import Hit, Line
from flyer_env.games.skirmish.scenario import MAX_UNITS
from flyer_env.games.skirmish.state import NOWHERE, Battle
from flyer_env.games.skirmish.targeting import aim
from flyer_env.rules.condition import Crew
from flyer_env.rules.geometry import TOLERANCE, Point, ahead, distance
from flyer_env.rules.gun import Gun

_BOTH_FORCES = 2 * MAX_UNITS


def take_fire(battle: Battle, dice: Dice, target: int, gun: Gun, hit: Hit, hits: int, divisor: int) -> None:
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


def sighting_of(battle: Battle, attack: Attack, gun: Gun) -> Sighting:
    return battle.tables.profiles[attack.shooter].sighting(gun, attack.situation.own, attack.situation.other)


def hits_on(battle: Battle, target: int, gun: Gun, sighting: Sighting, marker: Point, unit: int) -> int:
    """From one marker that was aimed at `target`. A template strikes its target alone."""
    if not battle.units[unit].life or (gun.template and unit != target):
        return 0
    apart = distance(marker, battle.units[unit].at) - TOLERANCE
    hits = marker_hits(gun, apart, battle.tables.profiles[unit].radius, battle.models_left(unit))
    return hits if hits and battle.is_exposed(unit, target, sighting, marker) else 0


def _drift(battle: Battle, dice: Dice, attack: Attack, gun: Gun, sighting: Sighting) -> int:
    return drift(dice, sighting.accuracy, battle.tables.profiles[attack.target].radius + marker_radius(gun))


def _place(dice: Dice, mark: Point, inches: float) -> Point:
    marker = ahead(mark, dice.roll("direction", 360), inches) if inches else mark
    dice.emit("marker", x=marker.x, y=marker.y)
    return marker


def _count(battle: Battle, attack: Attack, gun: Gun, sighting: Sighting, marker: Point, hits: list[int]) -> None:
    for unit in range(len(hits)):
        hits[unit] += hits_on(battle, attack.target, gun, sighting, marker, unit)


def _strike(battle: Battle, dice: Dice, attack: Attack, gun: Gun, sighting: Sighting, hits: list[int]) -> None:
    missed = True
    for unit in range(len(hits)):
        if hits[unit] and battle.units[unit].life:
            missed, seen, hit = False, sighting, hit_of(gun, sighting, attack.situation)
            if unit != attack.target:
                dice.emit("caught", unit=unit)
                other = aim(battle, attack.shooter, unit, False)
                own = sighting_of(battle, other, gun)
                seen = own if own.reach else sighting
                hit = hit_of(gun, seen, other.situation)._replace(facing=Facing.SIDE, close=False)
            take_fire(battle, dice, unit, gun, hit, hits[unit], seen.divisor)
    if missed:
        dice.emit("nothing_hit")


def fire_markers(battle: Battle, dice: Dice, attack: Attack, gun: Gun, sighting: Sighting, shots: int) -> None:
    """All are placed before any does harm."""
    hits = scratch(0, len(battle.units), _BOTH_FORCES)
    for _ in range(shots):
        inches = _drift(battle, dice, attack, gun, sighting)
        if inches != LOST:
            _count(battle, attack, gun, sighting, _place(dice, battle.units[attack.target].at, inches), hits)
    _strike(battle, dice, attack, gun, sighting, hits)


# Batteries


def is_battery(gun: Line, sighting: Sighting) -> bool:
    return gun.battery != 0 and not sighting.accuracy.aim.needs


def drop_batteries(battle: Battle, dice: Dice, shooter: int, target: int) -> None:
    """The bombs of its `salvo`, until a smart battery scatters and its owner has to be asked."""
    unit, profile = battle.units[shooter], battle.tables.profiles[shooter]
    for line, gun in enumerate(profile.guns):
        if unit.salvo & gun.bits and battle.units[target].life:
            battle.line = line
            dice.emit("battery", unit=shooter, gun=line, count=profile.count(unit.salvo & gun.battery))
            if _scatters(battle, dice, shooter, target) and not unit.salvo & gun.battery & ~profile.smart:
                battle.then(Decision.REROLL, profile.seat, shooter, target)
                return
            _burst(battle, dice, shooter, target)
    unit.salvo, battle.line, battle.marker = 0, 0, NOWHERE


def reroll(battle: Battle, dice: Dice, shooter: int, target: int, action: int) -> None:
    dice.emit("scatter_rerolled" if action == REROLL else "scatter_stands", unit=shooter)
    if action == REROLL:
        _scatters(battle, dice, shooter, target)
    _burst(battle, dice, shooter, target)
    drop_batteries(battle, dice, shooter, target)


def _scatters(battle: Battle, dice: Dice, shooter: int, target: int) -> bool:
    attack, gun = aim(battle, shooter, target), battle.tables.profiles[shooter].guns[battle.line]
    inches = _drift(battle, dice, attack, gun, sighting_of(battle, attack, gun))
    battle.marker = _place(dice, battle.units[target].at, max(0, inches))
    return inches > 0


def _burst(battle: Battle, dice: Dice, shooter: int, target: int) -> None:
    """Each bomb after the first lands on it, or a marker's width from it."""
    unit, profile, attack = battle.units[shooter], battle.tables.profiles[shooter], aim(battle, shooter, target)
    gun, hits, bombs = profile.guns[battle.line], scratch(0, len(battle.units), _BOTH_FORCES), 0
    sighting = sighting_of(battle, attack, gun)
    for line, each in enumerate(profile.guns):
        released = each.working(unit.salvo & gun.battery)
        battle.spend(shooter, line, released)
        for _ in range(released):
            bombs += each.shots.roll(dice, "shots")
    unit.salvo &= ~gun.battery
    for bomb in range(bombs):
        aside = 2 * marker_radius(gun) if bomb and not dice.test(ON_TARGET, "on_target") else 0.0
        _count(battle, attack, gun, sighting, _place(dice, battle.marker, aside) if bomb else battle.marker, hits)
    _strike(battle, dice, attack, gun, sighting, hits)
