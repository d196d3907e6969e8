"""What each option may gain and what it risks, and the scripted player's choice among them."""

from __future__ import annotations

from flyer_env.datasheets import Facing
from flyer_env.engine.battle import NOBODY, Step
from flyer_env.games.attack_run import actions, attacks, flight, ground
from flyer_env.games.attack_run.actions import HALTS, STOPPED, TURNS, Phase, Place
from flyer_env.games.attack_run.state import AIR, GROUND, NOWHERE, Battle
from flyer_env.games.skirmish.aiming import Stance
from flyer_env.games.skirmish.firing import mean_loss
from flyer_env.games.skirmish.hints import (
    ALL_ROUND,
    Spot,
    attack_gain,
    best_option,
    hint_at,
    spot_after_walk,
    spot_ahead,
)
from flyer_env.games.skirmish.profiles import Hit
from flyer_env.games.skirmish.shooting import catches
from flyer_env.games.skirmish.state import HOLD, Hint, Mark
from flyer_env.rules.geometry import HULL_ARC, Point, ahead, direction, distance

LIKELY_RUN = 12
"""How far a flyer is taken to come in, before it has halted."""
_DEAD_AHEAD, _PIVOTED, _TURNED_AND_PIVOTED = (direction(HULL_ARC + turn).x for turn in (0, 45, 90))


def scripted(battle: Battle, seat: int) -> int:
    match battle.now.phase:
        case Phase.EDGE | Phase.HALT:
            caution, haste = 0.5, 1.0
        case Phase.HEADING:
            caution, haste = 0.5, 10.0
        case Phase.HOVER | Phase.RELEASE:
            caution, haste = 0.5, 0.0
        case Phase.MOVE:
            caution, haste = 0.2, 0.1
        case Phase.FLAK:  # a hit that does not destroy a flyer usually spoils its attack
            caution, haste = 0.6, 0.0
        case _:
            caution, haste = 1.0, 0.0
    return best_option(battle, caution, haste)


def add_mark(battle: Battle, enemy: int, marks: list[Mark]) -> None:
    unit = battle.units[enemy]
    weapons = 0 if unit.crew else unit.weapons
    if unit.place == Place.EDGE:
        marks.append(Mark(enemy, ahead(unit.at, unit.heading, LIKELY_RUN), Stance(Place.RUN), weapons))
    elif unit.in_play:
        marks.append(Mark(enemy, unit.at, Stance(unit.place), weapons))


def hint(battle: Battle, step: Step, action: int, marks: list[Mark]) -> Hint:
    phase, seat, unit, other = step
    match phase:
        case Phase.MOVE:
            return _move(battle, seat, unit, action, marks)
        case Phase.FLAK:
            return Hint() if action == actions.GROUND_FIRE else _flak(battle, unit, battle.target_of(seat, action))
        case Phase.EDGE | Phase.HEADING | Phase.HALT:
            return _run(battle, phase, unit, action, marks)
        case Phase.PIVOT:
            return Hint(_pivot_gain(battle, unit, action, marks))
        case Phase.HOVER | Phase.END_HOVER | Phase.TAKE_OFF:
            place = Place.HOVERING if action == actions.HOVER else battle.units[unit].place
            return Hint() if action == actions.LEAVE else _staying(battle, unit, place, marks)
        case Phase.REROLL:
            return _reroll(battle, unit, other, action)
        case _ if action == HOLD:
            return Hint()
        case _ if action == actions.UNLOAD:
            return _unloading(battle, unit)
        case Phase.RELEASE:
            return _release(battle, unit, other, action - actions.RELEASE_ONE + 1)
        case Phase.ASSAULT:
            flyer, profiles = battle.target_of(seat, action), battle.tables.profiles
            blows = ground.blows_at(battle, unit, flyer)
            return Hint(profiles[unit].blows_gain(profiles[flyer], battle.units[flyer].life, blows))
    return Hint(attack_gain(battle, battle.aim(unit, battle.target_of(seat, action))))


# Flying


def _run(battle: Battle, phase: int, flyer: int, action: int, marks: list[Mark]) -> Hint:
    unit, table = battle.units[flyer], battle.tables.table
    (wanted, goal), arc = _goal(battle, flyer), _PIVOTED
    if phase == Phase.EDGE:
        start, inward = flight.entry(table, action)
        spot, arc = spot_ahead(start, inward, LIKELY_RUN), _TURNED_AND_PIVOTED
    elif phase == Phase.HEADING:
        heading = unit.heading + TURNS[action - actions.FIRST_TURN]
        inches = min(distance(unit.at, goal), table.room_ahead(unit.at, heading)) if wanted else LIKELY_RUN
        spot = spot_ahead(unit.at, heading, inches, inches)
    else:
        spot = _halt(battle, flyer, action)
    gain, risk, _ = hint_at(battle, flyer, unit.weapons, Stance(Place.RUN), marks, spot, arc)
    if wanted and phase == Phase.HALT:
        points = _setting_down(battle, flyer, spot.at)
        if points > gain and action == _nearest_halt(battle, flyer, goal):
            gain = points
    return Hint(gain, risk * _with_passengers(battle, flyer), distance(spot.at, goal) if wanted else 0.0)


def _halt(battle: Battle, flyer: int, action: int) -> Spot:
    inches = HALTS[action - actions.FIRST_HALT]
    return spot_ahead(battle.units[flyer].at, battle.units[flyer].heading, inches, inches)


def _nearest_halt(battle: Battle, flyer: int, goal: Point) -> int:
    nearest, least = NOBODY, 0.0
    for action in battle.options[AIR]:
        gap = distance(_halt(battle, flyer, action).at, goal)
        if nearest == NOBODY or gap < least:
            nearest, least = action, gap
    return nearest


def _pivot_gain(battle: Battle, flyer: int, action: int, marks: list[Mark]) -> float:
    unit = battle.units[flyer]
    if action == actions.LAND:
        return _setting_down(battle, flyer, unit.at)
    spot = spot_ahead(unit.at, unit.heading + TURNS[action - actions.FIRST_TURN])
    return hint_at(battle, flyer, 0 if unit.crew else unit.weapons, Stance(Place.RUN), marks, spot, _DEAD_AHEAD).gain


def _staying(battle: Battle, flyer: int, place: Place, marks: list[Mark]) -> Hint:
    unit = battle.units[flyer]
    arc = ALL_ROUND if place == Place.HOVERING else _PIVOTED if place == Place.RUN else _DEAD_AHEAD
    spot = spot_ahead(unit.at, unit.heading, 0, distance(unit.origin, unit.at))
    gain, risk, _ = hint_at(battle, flyer, unit.weapons, Stance(place), marks, spot, arc)
    points = _setting_down(battle, flyer, unit.at) if place in STOPPED else 0.0
    return Hint(gain + points, risk * _with_passengers(battle, flyer))


# Transport


def _with_passengers(battle: Battle, flyer: int) -> float:
    """What losing a flyer costs, as a multiple of its own points."""
    aboard, profiles = 0.0, battle.tables.profiles
    for troops in battle.troops:
        if battle.is_aboard(troops, flyer):
            aboard += profiles[troops].points_per_life * battle.units[troops].life
    return 1 + aboard / (profiles[flyer].cost or 1.0)


def _can_fetch(battle: Battle, flyer: int, troops: int) -> bool:
    waiting = battle.units[troops].place == Place.GROUND and battle.rescue_points(troops) > 0
    return waiting and battle.has_room(flyer, troops)


def _goal(battle: Battle, flyer: int) -> tuple[bool, Point]:
    """Whether a transport is wanted somewhere, and where."""
    for troops in battle.troops:
        if battle.tables.zone_radius and battle.is_aboard(troops, flyer) and battle.tables.profiles[troops].airlifted:
            return True, battle.tables.zone
    for troops in battle.troops:
        if _can_fetch(battle, flyer, troops):
            return True, battle.units[troops].at
    return False, NOWHERE


def _setting_down(battle: Battle, flyer: int, at: Point) -> float:
    """The points to be had here, for troops landed and fetched."""
    points = 0.0
    for troops in battle.troops:
        if battle.is_aboard(troops, flyer):
            points += battle.landing_points(troops, at)
        elif _can_fetch(battle, flyer, troops) and ground.can_walk_to(battle, troops, at):
            points += battle.rescue_points(troops)
    return points


def _unloading(battle: Battle, flyer: int) -> Hint:
    gain = risk = 0.0
    for troops in battle.troops:
        if battle.is_aboard(troops, flyer):
            gain += battle.landing_points(troops, battle.units[flyer].at)
            risk += battle.rescue_points(troops)
    return Hint(gain, risk)


# Stores


def _release(battle: Battle, flyer: int, target: int, count: int) -> Hint:
    """The risk is what the stores might do on a later run, at the best target that is in reach now."""
    profiles, best = battle.tables.profiles, 0.0
    gun = profiles[flyer].guns[battle.line]
    for enemy in battle.force(GROUND):
        if battle.units[enemy].life and battle.turn < battle.tables.turns:
            aimed = battle.aim(flyer, enemy)
            if aimed.weapons & gun.bits:
                loss = mean_loss(profiles[flyer], gun.first(1), profiles[enemy], aimed.situation)
                best = max(best, loss * profiles[enemy].points_per_life)
    return Hint(attack_gain(battle, attacks.releasing(battle, flyer, target, count)), count * best)


def _reroll(battle: Battle, flyer: int, target: int, action: int) -> Hint:
    aimed, profiles = attacks.releasing(battle, flyer, target, 1), battle.tables.profiles
    if action == actions.REROLL:
        return Hint(attack_gain(battle, aimed))
    gun, sighting, gain, risk = profiles[flyer].guns[battle.line], attacks.sighting_of(battle, aimed), 0.0, 0.0
    for unit, profile in enumerate(profiles):
        if catches(battle, target, gun, sighting, battle.marker, unit):
            loss = profile.marker_hits(battle.units[unit].life) * profile.mean_loss(gun, Hit(Facing.SIDE))
            points = loss * profile.points_per_life
            gain, risk = (gain, risk + points) if profile.seat == AIR else (gain + points, risk)
    return Hint(gain, risk)


# On the ground


def _move(battle: Battle, seat: int, number: int, action: int, marks: list[Mark]) -> Hint:
    if action == actions.BOARD:
        return Hint(battle.rescue_points(number))
    unit, profile, moved = battle.units[number], battle.tables.profiles[number], action != HOLD
    spot = spot_after_walk(battle, number, action)
    gain, risk, gap = hint_at(battle, number, unit.weapons, Stance(Place.GROUND, moved), marks, spot, ALL_ROUND)
    if seat == GROUND:
        return Hint(max(gain, ground.earning(battle, number, moved)), risk, gap)
    gap = battle.tables.outside_zone(spot.at) if profile.airlifted else 0.0
    return Hint(gain + battle.landing_points(number, spot.at), risk, gap)


def _flak(battle: Battle, shooter: int, target: int) -> Hint:
    """The risk is the ground fire given up."""
    gain = attack_gain(battle, battle.aim(shooter, target))
    if target >= battle.tables.flyers:
        return Hint(gain)
    return Hint(gain * _with_passengers(battle, target), ground.earning(battle, shooter, battle.units[shooter].moved))
