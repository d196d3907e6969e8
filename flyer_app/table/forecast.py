"""The odds of an attack or a fall, from rolling the game's own dice on copies of the battle."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile
from statistics import fmean
from typing import Any, NamedTuple

from flyer_app.table.reader import Reader
from flyer_env.dice import Dice, DieNeeded, RandomDice, RecordedDice, Tape
from flyer_env.engine.battle import NOBODY, advance
from flyer_env.play.moves import phase_of

SAMPLES = 200
"""A chance is then within about 7 points of the truth, 19 times in 20."""
_RECORDED = 5
_AIMING = "JINK", "SPLIT", "MISSILES", "FIRING_MODE", "VOLLEY", "INTERCEPTING_VOLLEY", "BOMBING"


class Fate(NamedTuple):
    destroyed: float
    harmed: float
    """Whether destroyed or not. Being Shaken counts."""
    mean_loss: float


class Forecast(NamedTuple):
    fates: dict[int, Fate]
    """Of the target, and of any that the unit is already aiming at."""
    friends_hurt: float
    """The chance that any other unit of the seat's own loses life."""
    weapons: list[str]


def forecast(reader: Reader, state: Any, seat: int, actions: Sequence[int], target: int) -> Forecast:
    """Of the decisions that follow, the target does not Jink and the shooter fires all that it can."""
    start, frugal = state.copy(), phase_of(reader.game, state.now) == "RELEASE"
    later = takewhile(lambda step: phase_of(reader.game, step) in _AIMING, reversed(state.agenda[:-1]))
    del start.agenda[: -1 - len(list(later))]
    choices = list(actions)
    while not start.over:  # what needs no dice is played once
        choices = choices or [_usual(reader, start, frugal)]
        try:
            _play(following := start.copy(), Tape(()), choices[0])
        except DieNeeded:
            break
        start, choices = following, choices[1:]
    friends = [unit for unit in reader.enemies(1 - seat) if unit != target]
    ends, weapons = [], dict[str, None]()
    for sample in range(SAMPLES):
        after, plain = start.copy(), RandomDice(sample)
        dice, planned = RecordedDice(plain) if sample < _RECORDED else plain, list(choices)
        while not after.over:
            _play(after, dice, planned.pop(0) if planned else _usual(reader, after, frugal))
        ends.append(after)
        for code, facts in dice.events if isinstance(dice, RecordedDice) else ():
            if code == "weapon" or (code in ("fires", "battery") and facts["unit"] != target):
                weapons[facts.get("weapon") or reader.game.named(facts)["gun"]] = None
    return Forecast(
        {unit: _fate(reader, state, ends, unit) for unit in {target, state.now.other} - {NOBODY}},
        fmean(any(reader.life(end, unit) < reader.life(state, unit) for unit in friends) for end in ends),
        list(weapons),
    )


def _fate(reader: Reader, state: Any, ends: Sequence[Any], unit: int) -> Fate:
    def condition(battle: Any) -> tuple[int, ...]:
        own = battle.units[unit]
        return reader.life(battle, unit), own.weapons, own.crew, own.immobilised

    return Fate(
        fmean(not reader.life(end, unit) for end in ends),
        fmean(condition(end) != condition(state) for end in ends),
        reader.life(state, unit) - fmean(reader.life(end, unit) for end in ends),
    )


def often(chance: float) -> str:
    """No finer than the sample can tell."""
    return "under 5%" if chance < 0.035 else "over 95%" if chance > 0.965 else f"about {5 * round(20 * chance)}%"


def _play(battle: Any, dice: Dice, action: int) -> None:
    advance(battle, dice, *(action if battle.decides(seat) else battle.tables.wait for seat in (0, 1)))


def _usual(reader: Reader, battle: Any, frugal: bool) -> int:
    """`frugal` releases no more stores, so that the choice in hand is weighed by itself."""
    phase, seat = phase_of(reader.game, battle.now), battle.now.seat
    if phase == "FIRING_MODE":
        return int(battle.scripted(seat))
    return int(battle.options[seat][-1 if phase in ("JINK", "MISSILES") or (phase == "RELEASE" and not frugal) else 0])
