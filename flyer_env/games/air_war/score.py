"""Who is ahead: points lost, objectives held and Air Superiority."""

from __future__ import annotations

from flyer_env.engine.battle import NOBODY
from flyer_env.games.air_war.state import Battle
from flyer_env.rules.condition import loss
from flyer_env.rules.geometry import Point, within

OBJECTIVE_REACH = 3
SCORING, SECURED = 1, 2
"""A stronger claim takes an objective, and equal ones cancel."""


def points_lost(battle: Battle, unit: int) -> float:
    profile, left, weight = battle.tables.profiles[unit], battle.units[unit].hull_points, battle.tables.damage_weight
    if profile.infantry:
        return profile.points * (weight * (1 - left / profile.full_strength) if left else 1.0)
    return profile.points * loss(battle.sheet(unit), left, weight)


def _claim(battle: Battle, seat: int, objective: Point, absent: int) -> int:
    claim = 0
    for number in battle.tables.sides[seat].units:
        unit, profile = battle.units[number], battle.tables.profiles[number]
        own = SCORING if not profile.flyer else SECURED if unit.hovering and profile.secures_objectives else 0
        if own > claim and unit.on_table and number != absent and within(unit.at, objective, OBJECTIVE_REACH):
            claim = own
    return claim


def holder(battle: Battle, objective: Point, absent: int = NOBODY) -> int:
    """The seat that holds it, or that would without the `absent` unit."""
    blue, red = _claim(battle, 0, objective, absent), _claim(battle, 1, objective, absent)
    return NOBODY if blue == red else int(red > blue)


def points_won(battle: Battle, seat: int) -> float:
    """What the enemy has lost, and the objectives that this seat holds."""
    points = 0.0
    for objective in battle.tables.objectives:
        points += objective.points if holder(battle, objective.at) == seat else 0
    for unit in battle.tables.sides[1 - seat].units:
        points += points_lost(battle, unit)
    return points


def payoff(battle: Battle) -> float:
    lead = points_won(battle, 0) - points_won(battle, 1)
    return lead / battle.tables.stake + battle.tables.superiority_weight * battle.superiority_turns
