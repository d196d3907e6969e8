"""The start and end of a player's turn: what wears off, and what is mended."""

from __future__ import annotations

from flyer_env.combat.condition import Crew
from flyer_env.games.air_war.battle import Battle, Procedure, Stage
from flyer_env.games.air_war.state import Phase, Piece, Place, Step
from flyer_env.tabletop.geometry import within

REPAIR_REACH = 3
_WILL_NOT_DIE = 5


def _running_repairs(battle: Battle, step: Step) -> None:
    for unit in battle.on_table(battle.forces.flyers[step.seat]):
        if needs := battle.game.hangar.profile(battle.pieces, unit).sheet.traits.repairs_each:
            for _ in range(missing_hull_points(battle, unit)):
                mend(battle, unit, needs, "makes running repairs")


def _recovery(battle: Battle, step: Step) -> None:
    for unit in battle.forces.sides[step.seat]:
        _settle(battle, unit)
    for unit, piece in enumerate(battle.pieces):
        if piece.condition.used:
            battle.change(unit, condition=piece.condition.refreshed())
    for unit in battle.on_table(battle.forces.flyers[step.seat]):
        if battle.game.hangar.profile(battle.pieces, unit).sheet.traits.it_will_not_die:
            mend(battle, unit, _WILL_NOT_DIE, "will not die")
    for unit in battle.forces.ground[step.seat]:
        troops = battle.units[unit].troops
        if troops and troops.repairs and (patients := _within_reach_of(battle, unit)):
            mend(battle, patients[0], troops.repairs, f"is repaired by {battle.units[unit].name}")


def _settle(battle: Battle, unit: int) -> None:
    piece = battle.pieces[unit]
    condition = piece.condition._replace(crew=Crew.STEADY) if piece.condition.crew else piece.condition
    if piece.place is Place.ONGOING_RESERVE:
        battle.pieces[unit] = Piece(
            condition, piece.place, ability=piece.ability, killed=piece.killed, blooded=piece.blooded
        )
    elif piece.condition.crew or piece.jinking or piece.flown or piece.entering or piece.intercepted:
        battle.change(
            unit, condition=condition, jinking=False, flown=0, entering=False, bombed=False, intercepted=False
        )


def missing_hull_points(battle: Battle, unit: int) -> int:
    return battle.units[unit].sheet.hull_points - battle.pieces[unit].condition.hull_points


def mend(battle: Battle, unit: int, needs: int, why: str) -> None:
    """Roll to give back one lost hull point."""
    if missing_hull_points(battle, unit):
        battle.say(unit, f"{why}:")
        if battle.dice.test(needs):
            condition = battle.pieces[unit].condition
            battle.change(unit, condition=condition._replace(hull_points=condition.hull_points + 1))
            battle.dice.note("a hull point returns")


def _within_reach_of(battle: Battle, mechanic: int) -> list[int]:
    """The damaged vehicles that it can work on. A Zooming flyer can be mended only from inside."""
    piece, vehicles = battle.pieces[mechanic], []
    for unit in battle.on_table(battle.forces.sides[battle.units[mechanic].seat]):
        other = battle.pieces[unit]
        slow = other.hovering or battle.units[unit].troops is not None
        beside = piece.place is Place.TABLE and slow and within(piece.at, other.at, REPAIR_REACH)
        if (beside or piece.carrier == unit) and not battle.units[unit].is_infantry:
            vehicles.append(unit)
    return [unit for unit in vehicles if missing_hull_points(battle, unit)]


STAGES: dict[Phase, Stage] = {Phase.RUNNING_REPAIRS: Procedure(_running_repairs), Phase.RECOVERY: Procedure(_recovery)}
