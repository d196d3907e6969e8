"""The start and end of a player's turn: what wears off, and what is mended."""

from __future__ import annotations

from flyer_env.dice import Dice
from flyer_env.engine.battle import NOBODY
from flyer_env.games.air_war.state import Battle, Place
from flyer_env.rules.condition import ONCE_A_GAME, WILL_NOT_DIE
from flyer_env.rules.geometry import within

REPAIR_REACH = 3


def make_running_repairs(battle: Battle, dice: Dice, seat: int) -> None:
    for unit in battle.tables.sides[seat].flyers:
        needs = battle.sheet(unit).traits.repairs_each
        for _ in range(_missing_hull_points(battle, unit) if needs and battle.units[unit].on_table else 0):
            dice.emit("running_repairs", unit=unit)
            _mend(battle, dice, unit, needs)


def recover(battle: Battle, dice: Dice, seat: int) -> None:
    side = battle.tables.sides[seat]
    for number in side.units:
        battle.units[number].end_turn()
        if battle.units[number].place == Place.ONGOING_RESERVE:
            battle.units[number].lift()
    for unit in battle.units:
        unit.used &= ONCE_A_GAME
    for number in side.flyers:
        hurt = battle.units[number].on_table and _missing_hull_points(battle, number) > 0
        if hurt and battle.sheet(number).traits.it_will_not_die:
            dice.emit("will_not_die", unit=number)
            _mend(battle, dice, number, WILL_NOT_DIE)
    for number in side.ground:
        needs = battle.tables.profiles[number].repairs
        patient = _patient(battle, number) if needs else NOBODY
        if patient != NOBODY:
            dice.emit("repairs", unit=number, target=patient)
            _mend(battle, dice, patient, needs)


def _missing_hull_points(battle: Battle, unit: int) -> int:
    return battle.tables.profiles[unit].full_strength - battle.units[unit].hull_points


def _mend(battle: Battle, dice: Dice, unit: int, needs: int) -> None:
    if dice.test(needs):
        battle.units[unit].hull_points += 1
        dice.emit("mended", unit=unit, left=battle.units[unit].hull_points)


def _patient(battle: Battle, number: int) -> int:
    """The first damaged vehicle that it can work on. A Zooming flyer can be mended only from inside."""
    mechanic, profiles = battle.units[number], battle.tables.profiles
    for vehicle in battle.tables.sides[profiles[number].seat].units:
        other = battle.units[vehicle]
        beside = mechanic.on_table and not battle.zooms(vehicle) and within(mechanic.at, other.at, REPAIR_REACH)
        damaged = other.on_table and not profiles[vehicle].infantry and _missing_hull_points(battle, vehicle) > 0
        if damaged and (beside or mechanic.carrier == vehicle):
            return vehicle
    return NOBODY
