"""What a seat sees. Red's view is turned half a circle, so that both seats see their own edge nearest."""

from __future__ import annotations

from math import inf

from flyer_env.engine.battle import NOBODY, Step
from flyer_env.engine.records import Row, scratch
from flyer_env.games.air_war import dogfights, score
from flyer_env.games.air_war.actions import (
    DISEMBARK,
    FIRST_ENTRY,
    FIRST_MOVE,
    FIRST_TARGET,
    FIRST_TURN,
    FLAT_OUT,
    HOVER,
)
from flyer_env.games.air_war.hints import Hint, add_hints
from flyer_env.games.air_war.scenario import LAST_TURN, MAX_FLYERS
from flyer_env.games.air_war.state import Battle, Phase
from flyer_env.games.air_war.tables import Tables
from flyer_env.games.base import Field
from flyer_env.games.dogfight import observation as dogfight
from flyer_env.games.dogfight.state import BOOST, JINK
from flyer_env.rules.condition import ONCE_A_GAME
from flyer_env.rules.geometry import direction
from flyer_env.rules.gun import bit_count

_DECISIONS = int(Phase.GAME_TURN)
_UNIT = (
    "strength left, weapons left, in Reserve, on the table, Hovering, Snap Shots only, its roll as a Wing Leader, "
    "a once-a-game rule used; 1 if it is acting and −1 if it is the actor's opponent; x, y; its heading's two parts"
)
_UNIT_SIZE = 13
_MOST_HINTS = MAX_FLYERS**2
_SCALE = 5
"""One volley seldom decides more than a fifth of the payoff."""


def fields(tables: Tables) -> tuple[Field, ...]:
    phases, units = (
        ", ".join(phase.name.lower() for phase in Phase if phase < _DECISIONS),
        tables.most_units * _UNIT_SIZE,
    )
    order = "turns from the right, moves from the shortest, and targets from the third number"
    hints = (
        Field("best", 3, f"the gain and risk of the best trade on offer, and its lead on the worst, × {_SCALE}"),
        Field("gain", tables.most_options, f"one number for each option ({order}): what it may win, × {_SCALE}"),
        Field("risk", tables.most_options, "the same for what enemy fire would cost after it"),
        Field("trade", tables.most_options, "gain less risk, from 0 for the worst legal option to 1 for the best"),
    )
    fight = sum(field.size for field in dogfight.fields(tables.electives, tables.hints))
    return (
        Field("phase", _DECISIONS, f"one-hot: {phases}"),
        Field("situation", 5, "1 for Blue; turn / 7; 1 if this seat goes first, or decides now; Reserve modifier / 2"),
        Field(
            "score",
            1 + len(tables.objectives),
            "the payoff if the game ended now; for each objective, 1 if held, −1 if lost",
        ),
        Field("own", units, f"for each unit: {_UNIT}"),
        Field("enemy", units, "the same for each enemy unit"),
        Field("dice", 2, "this seat's die and the other's, / 6, while a commander may re-roll"),
        *(hints if tables.hints else ()),
        Field("dogfight", fight, "during a Dogfight, its own observation"),
    )


def observe(battle: Battle, seat: int, seen: Row) -> None:
    tables, sign, at = battle.tables, 1 - 2 * seat, _DECISIONS
    step = Step(NOBODY) if battle.over else battle.now
    seen[at], seen[at + 1], seen[at + 2] = sign, battle.turn / LAST_TURN, dogfight.side_of(battle.first, seat)
    seen[at + 3], seen[at + 4] = battle.decides(seat), battle.reserve_modifiers[seat] / 2
    seen[at + 5] = _clipped(sign * score.payoff(battle))
    at += 6
    for objective in tables.objectives:
        seen[at], at = dogfight.side_of(score.holder(battle, objective.at), seat), at + 1
    for side in (seat, 1 - seat):
        for place, unit in enumerate(tables.sides[side].units):
            _write_unit(
                battle, unit, sign, int(unit == step.unit) - int(unit == step.other), seen, at + place * _UNIT_SIZE
            )
        at += tables.most_units * _UNIT_SIZE
    seen[at], seen[at + 1] = battle.command_dice[seat] / 6, battle.command_dice[1 - seat] / 6
    at += 2
    if not battle.over:
        seen[step.phase] = 1
    if step.phase == Phase.DOGFIGHT:
        at += 3 + 3 * tables.most_options if tables.hints else 0
        firepower = dogfights.firepower(battle) if tables.hints else scratch(0.0, 0, 1)
        dogfight.write(
            dogfights.matchup_of(battle, step), battle.fight, seat ^ step.seat, firepower, tables.electives, seen, at
        )
    elif tables.hints and battle.decides(seat) and step.seat != NOBODY:
        _write_hints(battle, step, seen, at)


def _clipped(number: float) -> float:
    return min(1.0, max(-1.0, number))


def _write_unit(battle: Battle, number: int, sign: int, part: int, seen: Row, at: int) -> None:
    unit, profile, table = battle.units[number], battle.tables.profiles[number], battle.tables.table
    armed = bit_count(battle.tables.sheets[profile.talents[0].sheets[0]].starting_weapons)
    seen[at], seen[at + 1] = unit.hull_points / profile.full_strength, bit_count(unit.weapons) / max(1, armed)
    seen[at + 2], seen[at + 3], seen[at + 4], seen[at + 5] = unit.in_reserve, unit.on_table, unit.hovering, unit.snaps
    seen[at + 6], seen[at + 7], seen[at + 8] = (
        battle.talent_number(number) / len(profile.talents),
        unit.used & ONCE_A_GAME != 0,
        part,
    )
    if unit.on_table:
        east, north = direction(unit.heading)
        seen[at + 9], seen[at + 10] = (
            sign * _clipped(2 * unit.x / table.width - 1),
            sign * _clipped(2 * unit.y / table.depth - 1),
        )
        seen[at + 11], seen[at + 12] = sign * east, sign * north


def _slot(action: int, most_units: int) -> int:
    """An option's place among the hints. Actions that are never legal together share places."""
    if action >= FIRST_TARGET:
        return action - FIRST_TARGET + (2 if action < FIRST_TARGET + most_units else -most_units)
    for first in (FIRST_MOVE, FIRST_TURN, FIRST_ENTRY):
        if action >= first:
            return action - first
    return action - BOOST if BOOST < action <= BOOST + 3 else int(action in (FLAT_OUT, HOVER, JINK, DISEMBARK))


def _write_hints(battle: Battle, step: Step, seen: Row, at: int) -> None:
    hints, slots, best, worst = scratch(Hint(), 0, _MOST_HINTS), battle.tables.most_options, -inf, inf
    add_hints(battle, step, hints)
    for gain, risk in hints:
        if gain - risk > best:
            seen[at], seen[at + 1], best = min(1.0, _SCALE * gain), min(1.0, _SCALE * risk), gain - risk
        worst = min(worst, gain - risk)
    seen[at + 2] = min(1.0, _SCALE * (best - worst))
    for index, (gain, risk) in enumerate(hints):
        slot = at + 3 + _slot(battle.options[step.seat][index], battle.tables.most_units)
        seen[slot], seen[slot + slots] = min(1.0, _SCALE * gain), min(1.0, _SCALE * risk)
        seen[slot + 2 * slots] = (gain - risk - worst) / max(1e-4, best - worst)
