"""Who is ahead: points lost, objectives held and Air Superiority."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum

from flyer_env.combat.condition import loss
from flyer_env.games.air_war.forces import Forces
from flyer_env.games.air_war.state import NOBODY, Piece, Place, State
from flyer_env.tabletop.geometry import Point, within

OBJECTIVE_REACH = 3


class Claim(IntEnum):
    """A stronger claim takes an objective, and equal ones cancel."""

    NONE = 0
    SCORING = 1
    SECURED = 2


def points_lost(forces: Forces, unit: int, piece: Piece) -> float:
    sheet, left = forces.units[unit].sheet, piece.condition.hull_points
    weight = forces.scenario.options.damage_weight
    if forces.units[unit].is_infantry:
        return sheet.points * (weight * (1 - left / forces.units[unit].full_strength) if left else 1.0)
    return sheet.points * loss(sheet, left, weight)


def secures_objectives(forces: Forces, unit: int) -> bool:
    """Whether it has Objective Secured when it Hovers."""
    sheet = forces.units[unit].sheet
    return sheet.transport and sheet.hover and forces.scenario.forces[forces.units[unit].seat].detachment


def claim(forces: Forces, unit: int, piece: Piece, objective: Point) -> Claim:
    if piece.place is not Place.TABLE or not within(piece.at, objective, OBJECTIVE_REACH):
        return Claim.NONE
    if forces.units[unit].troops:
        return Claim.SCORING
    return Claim.SECURED if piece.hovering and secures_objectives(forces, unit) else Claim.NONE


def holder(forces: Forces, pieces: Sequence[Piece], objective: Point) -> int:
    blue, red = (max(claim(forces, unit, pieces[unit], objective) for unit in side) for side in forces.sides)
    return NOBODY if blue == red else int(red > blue)


def points_won(forces: Forces, pieces: Sequence[Piece], seat: int) -> float:
    """What the enemy has lost, and the objectives that this seat holds."""
    objectives = forces.scenario.objectives
    held = sum(objective.points for objective in objectives if holder(forces, pieces, objective.position) == seat)
    return held + sum(points_lost(forces, unit, pieces[unit]) for unit in forces.sides[1 - seat])


def payoff(forces: Forces, state: State) -> float:
    lead = points_won(forces, state.pieces, 0) - points_won(forces, state.pieces, 1)
    return lead / forces.larger_points + forces.scenario.superiority_weight * state.superiority_turns
