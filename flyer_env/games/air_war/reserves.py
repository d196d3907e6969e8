"""Air Superiority and Reserve rolls."""

from __future__ import annotations

from flyer_env.games.air_war import leaders
from flyer_env.games.air_war.actions import DELAY, HASTEN, PASS, SEPARATELY, TOGETHER
from flyer_env.games.air_war.battle import Battle, Decision, Stage
from flyer_env.games.air_war.state import Legal, Phase, Place, Step

ROLLING_TURNS = (2, 3)
ALL_ARRIVE = 4
"""The game turn in which Reserves need no roll."""
_NEEDS = 3
_SIGNS = {DELAY: -1, PASS: 0, HASTEN: 1}


def give_superiority(battle: Battle, seat: int) -> None:
    battle.dice.say(f"{battle.forces.names[seat]} has Air Superiority.")
    if not battle.scenario.table:
        battle.superiority_turns += 1 - 2 * seat
    _set_modifiers(battle, seat, 0)
    battle.then(Step(Phase.RESERVE_MODIFIER, seat))


def _set_modifiers(battle: Battle, holder: int, sign: int) -> None:
    size = 2 if leaders.commander_in_reserve(battle, holder) else 1
    battle.reserve_modifiers = (-size, sign * size) if holder else (sign * size, -size)


def _modifier_options(battle: Battle, step: Step) -> Legal:
    rolls = battle.turn in ROLLING_TURNS and _waiting(battle, battle.forces.sides[step.seat])
    return (PASS, DELAY, HASTEN) if rolls else ()


def _choose_modifier(battle: Battle, step: Step, action: int) -> None:
    _set_modifiers(battle, step.seat, _SIGNS[action])
    battle.dice.say(f"{battle.forces.names[step.seat]} takes {battle.reserve_modifiers[step.seat]:+} on Reserve rolls.")


def _waiting(battle: Battle, units: list[int] | tuple[int, ...]) -> list[int]:
    return [unit for unit in units if battle.pieces[unit].place is Place.RESERVE]


def _waiting_flights(battle: Battle, seat: int) -> list[list[int]]:
    return [waiting for flight in battle.forces.flights[seat] if (waiting := _waiting(battle, flight))]


def _formation_options(battle: Battle, step: Step) -> Legal:
    if battle.turn < ROLLING_TURNS[0]:
        return ()
    may_combine = battle.scenario.forces[step.seat].detachment and battle.turn in ROLLING_TURNS
    return (SEPARATELY, TOGETHER) if may_combine and len(_waiting_flights(battle, step.seat)) > 1 else (SEPARATELY,)


def _roll_reserves(battle: Battle, step: Step, action: int) -> None:
    groups = _waiting_flights(battle, step.seat)
    if action == TOGETHER:
        groups = [[unit for group in groups for unit in group]]
    groups += [[unit] for unit in _waiting(battle, battle.forces.ground[step.seat])]
    needs = 1 if battle.turn >= ALL_ARRIVE else max(2, _NEEDS - battle.reserve_modifiers[step.seat])
    for group in groups:
        if battle.dice.narrating:
            battle.dice.say(f"Reserves, {' and '.join(battle.units[unit].name for unit in group)}:")
        arrives = battle.dice.test(needs)
        battle.dice.note("on the way" if arrives else "held back")
        for unit in group if arrives else ():
            battle.change(unit, place=Place.ARRIVED if battle.units[unit].entry else Place.TABLE)


STAGES: dict[Phase, Stage] = {
    Phase.RESERVE_MODIFIER: Decision(_modifier_options, _choose_modifier),
    Phase.RESERVES: Decision(_formation_options, _roll_reserves),
}
