"""Passengers getting out of a Transport, and into one."""

from __future__ import annotations

from flyer_env.dice import Dice
from flyer_env.engine.battle import NOBODY, Step
from flyer_env.games.air_war.actions import DISEMBARK, EMBARK, PASS
from flyer_env.games.air_war.state import Battle, Phase, Place
from flyer_env.rules.geometry import distance, within

SLOW_MOVE = 6
"""The most that a Hovering flyer may move and still open its doors, or fire everything."""
BOARDING_REACH = 3


def ask_doors(battle: Battle, step: Step) -> None:
    flyer, unloading = battle.units[step.unit], step.phase == Phase.DISEMBARK
    if not (flyer.on_table and flyer.hovering and flyer.flown <= SLOW_MOVE):
        return
    if battle.has_passengers(step.unit) == unloading and (unloading or _boarder(battle, step) != NOBODY):
        battle.offer(step.seat, PASS)
        battle.offer(step.seat, DISEMBARK if unloading else EMBARK)


def _boarder(battle: Battle, step: Step) -> int:
    """The nearest infantry that could get in."""
    profiles, at, nearest = battle.tables.profiles, battle.units[step.unit].at, NOBODY
    for number in battle.tables.sides[step.seat].ground if profiles[step.unit].transport else range(0):
        unit, walks = battle.units[number], profiles[number].infantry and not profiles[number].air_target
        nearer = nearest == NOBODY or distance(at, unit.at) < distance(at, battle.units[nearest].at)
        if walks and unit.on_table and within(at, unit.at, BOARDING_REACH) and nearer:
            nearest = number
    return nearest


def open_doors(battle: Battle, dice: Dice, step: Step, action: int) -> None:
    flyer, boarder = battle.units[step.unit], _boarder(battle, step) if action == EMBARK else NOBODY
    for number in battle.tables.sides[step.seat].ground:
        unit = battle.units[number]
        if number == boarder:
            unit.place, unit.carrier = Place.ABOARD, step.unit
            dice.emit("embarks", unit=number, target=step.unit)
        elif action == DISEMBARK and unit.carrier == step.unit:
            unit.place, unit.x, unit.y, unit.carrier = Place.TABLE, flyer.x, flyer.y, NOBODY
            dice.emit("disembarks", unit=number, x=unit.x, y=unit.y)
