"""Who is ahead: points lost, objectives held, Air Superiority and a mission's score."""

from __future__ import annotations

from flyer_env.engine.battle import NOBODY
from flyer_env.games.air_war.state import Battle, Place
from flyer_env.rules.condition import loss
from flyer_env.rules.geometry import TOLERANCE, within

OBJECTIVE_REACH = 3
ALL_ARRIVE = 4
"""The game turn in which Reserves need no roll."""


# Objectives


def objective_of(battle: Battle, number: int) -> int:
    """The one that it would hold: the dearest within its reach."""
    unit, profile, points, dearest = (
        battle.units[number],
        battle.tables.profiles[number],
        battle.tables.objective_points,
        NOBODY,
    )
    if unit.on_table and not (battle.zooms(number) or profile.fortification):
        for objective, at in enumerate(battle.objectives):
            reach = OBJECTIVE_REACH + profile.radius
            if abs(unit.x - at.x) <= reach + TOLERANCE and within(unit.at, at, reach):
                dearest = objective if dearest == NOBODY or points[objective] > points[dearest] else dearest
    return dearest


def _claims(battle: Battle, seat: int, absent: int) -> tuple[int, int]:
    """Bits for the objectives that it has a unit at, and for those where the unit has Objective Secured."""
    scoring = secured = 0
    for number in battle.tables.sides[seat].units:
        objective = objective_of(battle, number) if battle.units[number].on_table else NOBODY
        if objective != NOBODY and number != absent:
            scoring |= 1 << objective
            secured |= (
                int(battle.tables.profiles[number].secures_objectives and not battle.has_forgotten(number)) << objective
            )
    return scoring, secured


def held(battle: Battle, absent: int = NOBODY) -> tuple[int, int]:
    """Bits for the objectives that each seat holds, or would hold without the `absent` unit."""
    (blue, blue_secured), (red, red_secured) = _claims(battle, 0, absent), _claims(battle, 1, absent)
    return blue & ~red | blue_secured & ~red_secured, red & ~blue | red_secured & ~blue_secured


def objective_held_by(battle: Battle, unit: int) -> int:
    objective = objective_of(battle, unit)
    holds = objective != NOBODY and held(battle)[battle.tables.profiles[unit].seat] >> objective & 1 != 0
    return objective if holds else NOBODY


# Losses


def share_damaged(battle: Battle, unit: int) -> float:
    profile, left, weight = battle.tables.profiles[unit], battle.units[unit].hull_points, battle.tables.damage_weight
    if left == profile.starting_strength:
        return 0.0
    if profile.infantry:
        return weight * (1 - left / profile.full_strength) if left else 1.0
    return loss(battle.tables.sheets[profile.talents[0].sheets[0]], left, weight)


def is_stranded(battle: Battle, number: int) -> bool:
    """Whether it would count as destroyed, for being in Reserve, if the battle ended now."""
    unit = battle.units[number]
    unit = unit if unit.carrier == NOBODY else battle.units[unit.carrier]
    late = unit.place == Place.RESERVE and battle.turn > ALL_ARRIVE - int(battle.over)
    return battle.tables.has_table and not unit.returning and (late or unit.place == Place.ONGOING_RESERVE)


def _points_lost(battle: Battle, unit: int) -> float:
    profile = battle.tables.profiles[unit]
    if battle.tables.mission:
        warlord = battle.tables.bonus_points and battle.tables.sides[profile.seat].warlord == unit
        losses = battle.units[unit].losses + int(is_stranded(battle, unit))
        return profile.bounty * losses + int(warlord and losses > 0)
    if is_stranded(battle, unit):
        return profile.points * (1.0 if profile.infantry else loss(battle.sheet(unit), 0, battle.tables.damage_weight))
    return profile.points * share_damaged(battle, unit)


def note_first_blood(battle: Battle) -> None:
    """Call it once for losses that come at the same moment."""
    if battle.tables.bonus_points and not battle.first_blood:
        for number, unit in enumerate(battle.units):
            battle.first_blood |= int(unit.losses > 0) << 1 - battle.tables.profiles[number].seat


def points_won(battle: Battle, seat: int, objectives: int) -> float:
    """For the enemy's losses, for these objectives, and for whatever else a mission counts."""
    tables, points = battle.tables, float(battle.first_blood >> seat & 1)
    for objective, worth in enumerate(tables.objective_points):
        points += worth * (objectives >> objective & 1)
    for unit in tables.sides[1 - seat].units:
        points += _points_lost(battle, unit)
    for unit in tables.sides[seat].ground if tables.mission else range(0):
        if battle.units[unit].on_table:
            points += tables.profiles[unit].upkeep + int(
                battle.units[unit].x >= tables.profiles[unit].scores_beyond - TOLERANCE
            )
    return points


def is_wiped_out(battle: Battle, seat: int) -> bool:
    """In a mission: it has nothing on the table, and no flyer in Reserve."""
    for number in battle.tables.sides[seat].units:
        unit = battle.units[number]
        if unit.on_table or (battle.tables.profiles[number].flyer and unit.hull_points):
            return False
    return battle.tables.mission > 0


def is_decided(battle: Battle) -> bool:
    """Whether the Invader has the highest score of a mission that ends there."""
    return len(battle.tables.payoffs) > 0 and points_won(battle, 0, 0) >= len(battle.tables.payoffs) - 1


def payoff(battle: Battle) -> float:
    return payoff_with(battle, held(battle))


def payoff_with(battle: Battle, objectives: tuple[int, int]) -> float:
    tables, blue, red = battle.tables, points_won(battle, 0, objectives[0]), points_won(battle, 1, objectives[1])
    if not tables.mission:
        return (blue - red) / tables.stake + tables.superiority_weight * battle.superiority_turns
    if is_wiped_out(battle, 0) != is_wiped_out(battle, 1) and not is_decided(battle):
        return -1.0 if is_wiped_out(battle, 0) else 1.0
    if tables.payoffs:
        return tables.payoffs[int(blue)]
    return (blue - red) / max(1.0, blue + red) if tables.graded else float(int(blue > red) - int(blue < red))
