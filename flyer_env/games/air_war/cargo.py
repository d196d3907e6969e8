"""Passengers getting out of a Transport, and into one."""

from __future__ import annotations

from flyer_env.games.air_war.actions import DISEMBARK, EMBARK, PASS
from flyer_env.games.air_war.battle import Battle, Decision, Stage
from flyer_env.games.air_war.state import NOBODY, Legal, Phase, Piece, Place, Step
from flyer_env.tabletop.geometry import distance, within

SLOW_MOVE = 6
"""The most that a Hovering flyer may move and still open its doors, or fire everything."""
BOARDING_REACH = 3


def _doors_open(piece: Piece) -> bool:
    return piece.place is Place.TABLE and piece.hovering and piece.flown <= SLOW_MOVE


def _disembark_options(battle: Battle, step: Step) -> Legal:
    return (PASS, DISEMBARK) if _doors_open(battle.pieces[step.unit]) and battle.passengers(step.unit) else ()


def _disembark(battle: Battle, step: Step, action: int) -> None:
    for unit in battle.passengers(step.unit) if action == DISEMBARK else ():
        battle.change(unit, place=Place.TABLE, at=battle.pieces[step.unit].at, carrier=NOBODY)
        battle.say(unit, "disembarks.")


def _boarders(battle: Battle, step: Step) -> list[int]:
    """The infantry that could get in, nearest first."""
    piece = battle.pieces[step.unit]
    if not (_doors_open(piece) and battle.units[step.unit].sheet.transport) or battle.passengers(step.unit):
        return []
    near = [
        unit
        for unit in battle.on_table(battle.forces.ground[step.seat])
        if battle.units[unit].can_embark and within(piece.at, battle.pieces[unit].at, BOARDING_REACH)
    ]
    return sorted(near, key=lambda unit: distance(piece.at, battle.pieces[unit].at))


def _embark_options(battle: Battle, step: Step) -> Legal:
    return (PASS, EMBARK) if _boarders(battle, step) else ()


def _embark(battle: Battle, step: Step, action: int) -> None:
    if action == EMBARK:
        unit = _boarders(battle, step)[0]
        battle.change(unit, place=Place.ABOARD, carrier=step.unit)
        battle.say(unit, "embarks.")


STAGES: dict[Phase, Stage] = {
    Phase.DISEMBARK: Decision(_disembark_options, _disembark),
    Phase.EMBARK: Decision(_embark_options, _embark),
}
