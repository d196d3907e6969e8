"""Who leads each Wing and commands a detachment, and the Wing Leaders' rolls."""

from __future__ import annotations

from flyer_env.games.air_war.battle import Battle
from flyer_env.games.air_war.state import IN_RESERVE, NOBODY


def roll_abilities(battle: Battle) -> None:
    pass


def commander_in_reserve(battle: Battle, seat: int) -> bool:
    commander = battle.forces.commanders[seat]
    return commander != NOBODY and battle.pieces[commander].place in IN_RESERVE
