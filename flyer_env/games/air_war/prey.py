"""What an Interceptor's side, and an unnatural predator, name before the game."""

from __future__ import annotations

from flyer_env.datasheets import Role
from flyer_env.games.air_war.state import Battle
from flyer_env.rules.firing import NAMED_FLYER, NAMED_ROLE


def prey_of(battle: Battle, unit: int, target: int) -> int:
    """`Firing.prey`. A bit that gives the unit nothing is always set, so that fewer Dogfights differ."""
    sheet, enemy = battle.sheet(unit), battle.tables.profiles[target]
    role = sheet.role != Role.INTERCEPTOR or (
        enemy.flyer and battle.sheet(target).role == _named_role(battle, enemy.seat)
    )
    flyer = not sheet.traits.predator or target == _dearest(battle, enemy.seat)
    return (NAMED_ROLE if role else 0) | (NAMED_FLYER if flyer else 0)


def _named_role(battle: Battle, seat: int) -> Role:
    """This side's commonest, and the dearest on a tie."""
    flyers, named, most = battle.tables.sides[seat].flyers, Role.FIGHTER, (0, 0)
    for unit in flyers:
        role, count, points = battle.sheet(unit).role, 0, 0
        for other in flyers:
            if battle.sheet(other).role == role:
                count, points = count + 1, points + battle.tables.profiles[other].points
        if (count, points) > most:
            named, most = role, (count, points)
    return named


def _dearest(battle: Battle, seat: int) -> int:
    dearest, most = -1, -1
    for unit in battle.tables.sides[seat].flyers:
        if battle.tables.profiles[unit].points > most:
            dearest, most = unit, battle.tables.profiles[unit].points
    return dearest
