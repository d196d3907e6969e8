"""What each option may gain and what it risks, and the scripted player's choice among them."""

from __future__ import annotations

from flyer_env.engine.battle import NOBODY, Step
from flyer_env.games.attack_run import actions, ground
from flyer_env.games.attack_run.actions import HALTS, STOPPED, TURNS, Phase, Place
from flyer_env.games.attack_run.state import GROUND, Battle
from flyer_env.games.skirmish.actions import HOLD, entry
from flyer_env.games.skirmish.aiming import Stance
from flyer_env.games.skirmish.hints import (
    ALL_ROUND,
    DEAD_AHEAD,
    Spot,
    attack_gain,
    best_option,
    hint_at,
    spot_ahead,
    walk_hint,
    walk_inches,
)
from flyer_env.games.skirmish.moving import can_stand, heading_of
from flyer_env.games.skirmish.state import NOWHERE, Hint, Mark
from flyer_env.games.skirmish.targeting import aim
from flyer_env.rules.geometry import HULL_ARC, Point, ahead, direction, distance

LIKELY_RUN = 12
"""How far a flyer is taken to come in, before it has halted."""
_PIVOTED, _TURNED_AND_PIVOTED = (direction(HULL_ARC + turn).x for turn in (45, 90))


def scripted(battle: Battle, seat: int) -> int:
    match battle.now.phase:
        case Phase.EDGE | Phase.HALT:
            caution, haste = 0.5, 1.0
        case Phase.HEADING:
            caution, haste = 0.5, 10.0
        case Phase.HOVER | Phase.RELEASE:
            caution, haste = 0.5, 0.0
        case Phase.MOVE | Phase.PACE:
            caution, haste = 0.2, 0.1
        case Phase.FLAK:  # a hit that does not destroy a flyer usually spoils its attack
            caution, haste = 0.6, 0.0
        case _:
            caution, haste = 1.0, 0.0
    return best_option(battle, caution, haste)


def add_mark(battle: Battle, enemy: int, marks: list[Mark]) -> None:
    unit = battle.units[enemy]
    weapons = 0 if unit.crew else battle.ready(enemy)
    if unit.place == Place.EDGE:
        marks.append(Mark(enemy, ahead(unit.at, unit.heading, LIKELY_RUN), _in(battle, enemy, Place.RUN), weapons))
    elif unit.in_play:
        marks.append(Mark(enemy, unit.at, _in(battle, enemy, unit.place), weapons))


def _in(battle: Battle, number: int, place: int) -> Stance:
    return battle.tables.stance(number, place, battle.units[number].at, 0)


def hint(battle: Battle, step: Step, action: int, marks: list[Mark]) -> Hint:
    phase, seat, unit, _ = step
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
        case _ if action == HOLD:
            return Hint()
        case _ if action == actions.UNLOAD:
            return _unloading(battle, unit)
        case Phase.ASSAULT:
            flyer, profiles = battle.target_of(seat, action), battle.tables.profiles
            blows = ground.blows_at(battle, unit, flyer)
            return Hint(profiles[unit].blows_gain(profiles[flyer], battle.units[flyer].life, blows))
    return Hint(attack_gain(battle, aim(battle, unit, battle.target_of(seat, action))))


# Flying


def _run(battle: Battle, phase: int, flyer: int, action: int, marks: list[Mark]) -> Hint:
    unit, table = battle.units[flyer], battle.tables.table
    (wanted, goal), arc = _goal(battle, flyer), _PIVOTED
    if phase == Phase.EDGE:
        start, inward = entry(table, action)
        spot, arc = spot_ahead(start, inward, LIKELY_RUN), _TURNED_AND_PIVOTED
    elif phase == Phase.HEADING:
        heading = unit.heading + TURNS[action - actions.FIRST_TURN]
        inches = min(distance(unit.at, goal), table.room_ahead(unit.at, heading)) if wanted else LIKELY_RUN
        spot = spot_ahead(unit.at, heading, inches, inches)
    else:
        spot = _halt(battle, flyer, action)
    gain, risk, _ = hint_at(battle, flyer, unit.weapons, _in(battle, flyer, Place.RUN), marks, spot, arc)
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
    for action in battle.options[battle.now.seat]:
        at = _halt(battle, flyer, action).at
        gap = distance(at, goal)
        if (nearest == NOBODY or gap < least) and can_stand(battle, flyer, at, int(battle.tables.profiles[flyer].vtol)):
            nearest, least = action, gap
    return nearest


def _pivot_gain(battle: Battle, flyer: int, action: int, marks: list[Mark]) -> float:
    unit = battle.units[flyer]
    if action == actions.LAND:
        return _setting_down(battle, flyer, unit.at)
    spot = spot_ahead(unit.at, unit.heading + TURNS[action - actions.FIRST_TURN])
    return hint_at(
        battle, flyer, 0 if unit.crew else unit.weapons, _in(battle, flyer, Place.RUN), marks, spot, DEAD_AHEAD
    ).gain


def _staying(battle: Battle, flyer: int, place: Place, marks: list[Mark]) -> Hint:
    unit = battle.units[flyer]
    arc = ALL_ROUND if place == Place.HOVERING else _PIVOTED if place == Place.RUN else DEAD_AHEAD
    spot = spot_ahead(unit.at, unit.heading, 0, distance(unit.origin, unit.at))
    gain, risk, _ = hint_at(battle, flyer, unit.weapons, _in(battle, flyer, place), marks, spot, arc)
    points = _setting_down(battle, flyer, unit.at) if place in STOPPED else 0.0
    return Hint(gain + points, risk * _with_passengers(battle, flyer))


# Transport


def _with_passengers(battle: Battle, flyer: int) -> float:
    """What losing a flyer costs, as a multiple of its own points."""
    aboard, profiles = 0.0, battle.tables.profiles
    for troops in battle.friends_of(flyer):
        if battle.is_aboard(troops, flyer):
            aboard += profiles[troops].points_per_life * battle.units[troops].life
    return 1 + aboard / (profiles[flyer].cost or 1.0)


def _can_fetch(battle: Battle, flyer: int, troops: int) -> bool:
    waiting = battle.units[troops].place == Place.GROUND and battle.rescue_points(troops) > 0
    return waiting and battle.has_room(flyer, troops)


def _goal(battle: Battle, flyer: int) -> tuple[bool, Point]:
    """Whether a transport is wanted somewhere, and where."""
    for troops in battle.friends_of(flyer):
        if battle.tables.zone_radius and battle.is_aboard(troops, flyer) and battle.tables.profiles[troops].airlifted:
            return True, battle.tables.zone
    for troops in battle.friends_of(flyer):
        if _can_fetch(battle, flyer, troops):
            return True, battle.units[troops].at
    return False, NOWHERE


def _setting_down(battle: Battle, flyer: int, at: Point) -> float:
    """The points to be had here, for troops landed and fetched."""
    points = 0.0
    for troops in battle.friends_of(flyer):
        if battle.is_aboard(troops, flyer):
            points += battle.landing_points(troops, at)
        elif _can_fetch(battle, flyer, troops) and ground.can_walk_to(battle, troops, flyer, at):
            points += battle.rescue_points(troops)
    return points


def _unloading(battle: Battle, flyer: int) -> Hint:
    gain = risk = 0.0
    for troops in battle.friends_of(flyer):
        if battle.is_aboard(troops, flyer):
            gain += battle.landing_points(troops, battle.units[flyer].at)
            risk += battle.rescue_points(troops)
    return Hint(gain, risk)


# On the ground


def _move(battle: Battle, seat: int, number: int, action: int, marks: list[Mark]) -> Hint:
    if action == actions.BOARD:
        return Hint(battle.rescue_points(number))
    unit, (gain, risk, gap) = battle.units[number], walk_hint(battle, number, action, marks)
    profile = battle.tables.profiles[number]
    if profile.airlifted:
        end = ahead(unit.at, heading_of(action), walk_inches(battle, number, action))
        return Hint(gain + battle.landing_points(number, end), risk, battle.tables.outside_zone(end))
    if seat == GROUND:
        gain = max(gain, ground.earning(battle, number, action != HOLD and not profile.is_vehicle))
    return Hint(gain, risk, 0.0 if battle.rescue_points(number) and len(battle.flyers(seat)) else gap)


def _flak(battle: Battle, shooter: int, target: int) -> Hint:
    """The risk is the ground fire given up."""
    gain = attack_gain(battle, aim(battle, shooter, target))
    if target >= battle.tables.first_troops:
        return Hint(gain)
    return Hint(gain * _with_passengers(battle, target), ground.earning(battle, shooter, battle.units[shooter].speed))
