"""Air Superiority and Reserve rolls."""

from __future__ import annotations

from flyer_env.dice import Dice
from flyer_env.engine.battle import Step
from flyer_env.games.air_war.actions import DELAY, HASTEN, PASS, SEPARATELY, TOGETHER
from flyer_env.games.air_war.score import ALL_ARRIVE
from flyer_env.games.air_war.state import Battle, Phase, Place

FIRST_ROLL = 2
"""The game turn in which Reserves first roll."""
_NEEDS = 3


def find_superiority(battle: Battle, dice: Dice) -> None:
    if battle.has_reserves(0) != battle.has_reserves(1):
        holder = int(battle.has_reserves(1))
        dice.emit("air_superiority", seat=holder)
        if not battle.tables.has_table:
            battle.superiority_turns += 1 - 2 * holder
        _set_modifiers(battle, holder, 0)
        battle.then(Phase.RESERVE_MODIFIER, holder)


def _set_modifiers(battle: Battle, holder: int, sign: int) -> None:
    size = 2 if battle.commander_in_reserve(holder) else 1
    battle.reserve_modifiers[holder], battle.reserve_modifiers[1 - holder] = sign * size, -size


def _any_waiting(battle: Battle, units: list[int] | range) -> bool:
    for unit in units:  # noqa: SIM110
        if battle.units[unit].place == Place.RESERVE:
            return True
    return False


def ask_modifier(battle: Battle, seat: int) -> None:
    if FIRST_ROLL <= battle.turn < ALL_ARRIVE and _any_waiting(battle, battle.tables.sides[seat].units):
        for action in (PASS, DELAY, HASTEN):
            battle.offer(seat, action)


def choose_modifier(battle: Battle, dice: Dice, seat: int, action: int) -> None:
    _set_modifiers(battle, seat, int(action == HASTEN) - int(action == DELAY))
    dice.emit("reserve_modifier", seat=seat, modifier=battle.reserve_modifiers[seat])


def ask_formation(battle: Battle, seat: int) -> None:
    side, flights = battle.tables.sides[seat], 0
    if battle.turn >= FIRST_ROLL:
        battle.offer(seat, SEPARATELY)
    if side.detachment and FIRST_ROLL <= battle.turn < ALL_ARRIVE and not _has_comms(battle, seat):
        for flight in side.flights:
            flights += _any_waiting(battle, flight)
        if flights > 1:
            battle.offer(seat, TOGETHER)


def roll_reserves(battle: Battle, dice: Dice, seat: int, action: int) -> None:
    side = battle.tables.sides[seat]
    if action == TOGETHER:
        _roll_for(battle, dice, seat, side.flyers, side.first)
    else:
        for flight in side.flights:
            _roll_for(battle, dice, seat, flight, flight[0])
    for unit in side.ground:
        _roll_for(battle, dice, seat, range(unit, unit + 1), unit)


def _has_comms(battle: Battle, seat: int) -> bool:
    for unit in battle.tables.sides[seat].ground:
        if battle.tables.profiles[unit].comms and battle.units[unit].on_table:
            return True
    return False


def _roll_for(battle: Battle, dice: Dice, seat: int, units: list[int] | range, first: int) -> None:
    if not _any_waiting(battle, units):
        return
    if battle.turn < ALL_ARRIVE and _has_comms(battle, seat):
        battle.then(Phase.CALL, seat, first)
        return
    dice.emit("reserves")
    needs = _NEEDS - battle.reserve_modifiers[seat] + int(_has_comms(battle, 1 - seat))
    _bring(battle, dice, units, dice.test(1 if battle.turn >= ALL_ARRIVE else max(2, needs)))


def ask_call(battle: Battle, step: Step) -> None:
    """With a comms post, a side passes or fails each roll as it likes."""
    battle.offer(step.seat, DELAY)
    battle.offer(step.seat, HASTEN)


def call(battle: Battle, dice: Dice, step: Step, action: int) -> None:
    dice.emit("reserves")
    _bring(battle, dice, battle.tables.profiles[step.unit].flight, action == HASTEN)


def _bring(battle: Battle, dice: Dice, units: list[int] | range, arrive: bool) -> None:
    for unit in units:
        if battle.units[unit].place == Place.RESERVE:
            dice.emit("on_the_way" if arrive else "held_back", unit=unit)
            battle.units[unit].place = Place.ARRIVED if arrive else Place.RESERVE
