"""The Wing Leaders' rolls, and a detachment's commander."""

from __future__ import annotations

from flyer_env.datasheets.skills import SKILLS, roll_wing_leader
from flyer_env.games.air_war.battle import Battle
from flyer_env.games.air_war.state import IN_RESERVE, NOBODY


def roll_abilities(battle: Battle) -> None:
    for unit, with_effect in battle.forces.abilities.items():
        if with_effect:
            leader = battle.units[unit]
            battle.say(unit, "leads its Wing:")
            ability = roll_wing_leader(battle.dice, leader.sheet, battle.scenario.forces[leader.seat].faction)
            battle.dice.note(SKILLS[ability].summary)
            battle.change(unit, ability=ability if ability in with_effect else "")


def rouse_the_blooded(battle: Battle) -> None:
    """As a game turn begins, the kills of the last take effect."""
    for unit, piece in enumerate(battle.pieces):
        if piece.killed or piece.blooded:
            battle.change(unit, killed=False, blooded=piece.killed)


def commander_in_reserve(battle: Battle, seat: int) -> bool:
    commander = battle.forces.commanders[seat]
    return commander != NOBODY and battle.pieces[commander].place in IN_RESERVE
