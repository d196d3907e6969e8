"""Rules of thumb: fight when the odds are good, hunt the most valuable target, and land troops on objectives."""

from __future__ import annotations

from math import inf

from flyer_env.engine.battle import Step
from flyer_env.games.air_war import dogfights, flight, score, shooting
from flyer_env.games.air_war.actions import (
    BREAK_TURN,
    DECLINE,
    DELAY,
    DISEMBARK,
    ENTRY_POINTS,
    FIGHT,
    FIRST_ENTRY,
    FIRST_TARGET,
    HASTEN,
    HOVER,
    PASS,
    REROLL,
    ZOOM,
    degrees_of,
    inches_of,
)
from flyer_env.games.air_war.cargo import SLOW_MOVE
from flyer_env.games.air_war.flight import HOVER_MOVE, MINIMUM_MOVE
from flyer_env.games.air_war.score import OBJECTIVE_REACH
from flyer_env.games.air_war.state import Battle, Phase
from flyer_env.games.air_war.volleys import TIE, best_volley, engagement, engagement_at
from flyer_env.games.dogfight import scripted as dogfight
from flyer_env.games.dogfight.state import JINK
from flyer_env.rules.firing import Firing
from flyer_env.rules.geometry import HULL_ARC, TOLERANCE, Point, ahead, bearing, distance, turn_between

_FIRING_RANGE = 12
"""Where it likes to stop short of its prey: inside the range of nearly every gun."""
_WORTH_A_JINK = 0.3
"""The share of its hull points that a volley must threaten."""
_NOWHERE = Point(inf, inf)
_FROM_ANYWHERE = 360


def scripted(battle: Battle, seat: int) -> int:
    step, legal = battle.now, battle.options[seat]
    unit, centre = battle.units[step.unit], battle.tables.table.centre
    match step.phase:
        case Phase.OPT_IN:
            return _opt_in(battle, seat)
        case Phase.COMMAND:
            blue_wins = battle.command_dice[0] + dogfights.advantage(battle) > battle.command_dice[1]
            return PASS if blue_wins == (seat == 0) else REROLL
        case Phase.DOGFIGHT:
            return dogfight.choice(battle.fight, seat ^ step.seat, legal, dogfights.firepower(battle))
        case Phase.RESERVE_MODIFIER:
            return HASTEN if battle.tables.has_table else DELAY
        case Phase.MODE:  # it Hovers for the last stretch to an objective
            start = unit.at if unit.on_table else flight.entry_point(battle.tables.table, seat, ENTRY_POINTS // 2)
            return (
                HOVER if distance(start, _landing_zone(battle, step, start)) < MINIMUM_MOVE - OBJECTIVE_REACH else ZOOM
            )
        case Phase.ENTRY:
            return _entry(battle, step)
        case Phase.PIVOT | Phase.BREAK_TURN:
            prey = _prey(battle, step, 180 if unit.hovering else flight.SHARPEST_TURN)
            return _turn_to(battle, step, _either(_landing_zone(battle, step, unit.at), _either(prey, centre)))
        case Phase.LAST_PIVOT:
            return _turn_to(battle, step, _either(_prey(battle, step, 180), centre))
        case Phase.MOVE | Phase.CARRY_ON | Phase.FLAT_OUT:
            return _move(battle, step)
        case Phase.DISEMBARK:
            zone = _landing_zone(battle, step, unit.at)
            return DISEMBARK if zone == _NOWHERE or distance(unit.at, zone) <= OBJECTIVE_REACH else PASS
        case Phase.PAIR | Phase.FIRE | Phase.BOMB | Phase.CRASH_SITE:
            return _best_target(battle, step)
        case Phase.INTERCEPT:
            return legal[-1]
        case Phase.JINK:
            threat = best_volley(engagement(battle, step.other, step.unit)).mean
            return JINK if unit.crew or threat > _WORTH_A_JINK * unit.hull_points + TIE else PASS
        case Phase.VOLLEY | Phase.INTERCEPTING_VOLLEY:
            return dogfight.best_use(legal, unit.hull_points)
    return legal[0]


def _points(battle: Battle, target: int, damage: float) -> float:
    return battle.tables.profiles[target].points * min(1.0, damage / max(1, battle.units[target].hull_points))


def _good_shot(battle: Battle, unit: int, target: int) -> float:
    """The points that a volley is worth when everything bears."""
    firing, weapons = Firing(_FIRING_RANGE, target_zooms=battle.zooms(target)), battle.units[unit].weapons
    engaged = engagement_at(battle, unit, target, firing, weapons & ~battle.sheet(unit).bombs)
    return _points(battle, target, best_volley(engaged).mean)


def _edge(battle: Battle, own: int, enemy: int) -> float:
    return _good_shot(battle, own, enemy) - _good_shot(battle, enemy, own)


def _opt_in(battle: Battle, seat: int) -> int:
    """Either side may get to pick the pair, so weigh the best with the worst."""
    best, worst = -inf, inf
    for own in battle.tables.sides[seat].flyers:
        for enemy in battle.tables.sides[1 - seat].flyers:
            if battle.units[own].in_reserve and battle.units[enemy].in_reserve:
                edge = _edge(battle, own, enemy)
                best, worst = max(best, edge), min(worst, edge)
    return FIGHT if best + worst >= -TOLERANCE else DECLINE


def _best_target(battle: Battle, step: Step) -> int:
    chosen, best = PASS, -inf
    for action in battle.options[step.seat]:
        points = -inf
        if step.phase == Phase.PAIR:
            own, enemy = battle.pair_of(step.seat, action)
            points = _edge(battle, own, enemy)
        elif action >= FIRST_TARGET:
            target = battle.target_of(step.seat, action)
            points = _points(battle, target, shooting.mean_damage_to(battle, step, target))
        if points > best + TOLERANCE:
            chosen, best = action, points
    return chosen


# Moving


def _either(place: Point, otherwise: Point) -> Point:
    return otherwise if place == _NOWHERE else place


def _landing_zone(battle: Battle, step: Step, start: Point) -> Point:
    """For a Transport that has a use for one, the nearest objective that nobody else holds for its side."""
    profile, nearest = battle.tables.profiles[step.unit], _NOWHERE
    if profile.hover and (profile.secures_objectives or battle.has_passengers(step.unit)):
        for objective in battle.tables.objectives:
            wanted = score.holder(battle, objective.at, step.unit) != step.seat
            if wanted and distance(start, objective.at) < distance(start, nearest):
                nearest = objective.at
    return nearest


def _prey(battle: Battle, step: Step, turn: float) -> Point:
    """The best enemy that it can point at, with a turn of so many degrees, and not fly past."""
    unit, prey, best = battle.units[step.unit], _NOWHERE, 0.0
    for enemy in battle.tables.sides[1 - step.seat].units:
        at = battle.units[enemy].at
        far_enough = unit.hovering or distance(unit.at, at) > MINIMUM_MOVE - unit.flown + 1
        if battle.units[enemy].on_table and (
            turn == _FROM_ANYWHERE or (far_enough and abs(bearing(unit.at, unit.heading, at)) <= turn + HULL_ARC / 2)
        ):
            points = _good_shot(battle, step.unit, enemy)
            if points > best + TOLERANCE or (points > best - TOLERANCE and at > prey):
                prey, best = at, points
    return prey


def _entry(battle: Battle, step: Step) -> int:
    table = battle.tables.table
    zone = _landing_zone(battle, step, flight.entry_point(table, step.seat, ENTRY_POINTS // 2))
    goal = _either(zone, _either(_prey(battle, step, _FROM_ANYWHERE), table.centre))
    run_in = 0 if battle.units[step.unit].hovering else MINIMUM_MOVE + (_FIRING_RANGE if zone == _NOWHERE else 0)
    chosen, least = PASS, inf
    for action in battle.options[step.seat]:
        error = abs(distance(flight.entry_point(table, step.seat, action - FIRST_ENTRY), goal) - run_in)
        if error < least - TOLERANCE:
            chosen, least = action, error
    return chosen


def _turn_to(battle: Battle, step: Step, place: Point) -> int:
    unit, chosen, least = battle.units[step.unit], PASS, inf
    wanted = bearing(unit.at, unit.heading, place)
    for action in battle.options[step.seat]:
        error = abs(turn_between(degrees_of(action), wanted))
        if error < least - TOLERANCE:
            chosen, least = action, error
    return chosen


def _move(battle: Battle, step: Step) -> int:
    """Stop short of its prey, or on its landing zone. With neither, fly far, to come round again."""
    unit, legal = battle.units[step.unit], battle.options[step.seat]
    inches = distance(unit.at, _landing_zone(battle, step, unit.at))
    if inches == inf:
        inches = distance(unit.at, _prey(battle, step, HULL_ARC / 2)) - _FIRING_RANGE
    elif unit.hovering:
        inches = min(inches, SLOW_MOVE if inches <= SLOW_MOVE + OBJECTIVE_REACH else HOVER_MOVE)
    chosen, least = legal[-2] if legal[-1] == BREAK_TURN else legal[-1], inf
    for action in legal:
        leaves = not battle.tables.table.holds(ahead(unit.at, unit.heading, inches_of(action)))
        error = abs(inches_of(action) - inches) + 1000 * leaves
        if action != BREAK_TURN and error < least - TOLERANCE:
            chosen, least = action, error
    return chosen
