"""What a game is worth and how to open it: exactly where it can be solved, and otherwise by simulation."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol

import numpy as np

from flyer_env.dice import RandomDice
from flyer_env.errors import InputError, TooLargeError
from flyer_env.exact import solver_of
from flyer_env.exact.arrays import Floats
from flyer_env.games.base import SEATS, Actions, Game
from flyer_env.memo import Memo
from flyer_env.opponents.agent import Agent
from flyer_env.opponents.lookahead import Lookahead
from flyer_env.planning.simulator import Simulator, Verdict

MOST_SITUATIONS = 6
MAX_EPISODES = 100_000

_SCOUTS = 400
"""Games that are begun to find the likely situations. As many again stray from the advice, to find the rest."""
_PATIENCE = 30
"""A scout gives up after this many steps without a decision that asks for advice."""
_DEAD_END = 12
"""No more scouts take an action once this many have, and all have given up."""


@dataclass(frozen=True)
class Option:
    action: str
    value: float
    """To the seat that decides."""
    standard_error: float | None
    play: float
    """How often to take it."""


@dataclass(frozen=True)
class Decision:
    state: dict[str, Any]
    seat: str
    hidden: bool
    """Whether the other seat picks at the same time. Values are then against its advised mix."""
    situation: int
    """Numbered from 1. Hidden picks share a number."""
    after: int
    """The situation that led to it, or 0 for the start."""
    reach: float
    """Roughly how often it comes up when both seats follow the advice. This is always sampled."""
    episodes: int | None
    options: tuple[Option, ...]
    """Best first."""
    question: str | None
    """Which unit decides what, where the actions' names do not say."""

    @property
    def too_close_to_call(self) -> list[str]:
        """The other actions that a simulation left within two standard errors of the best."""
        best, *others = self.options
        return [
            other.action
            for other in others
            if other.standard_error is not None
            and best.value - other.value <= 2 * np.hypot(best.standard_error or 0, other.standard_error)
        ]


@dataclass(frozen=True)
class Advice:
    method: Literal["exact", "simulation"]
    reason: str | None
    """Why it was not solved exactly."""
    value: float
    """The first seat's: under best play if exact, and otherwise with `generalist` in both seats."""
    standard_error: float | None
    episodes: int | None
    decisions: tuple[Decision, ...]
    endings: dict[str, float] = field(default_factory=dict)
    """The game's `endings`, if it was solved."""
    played_by: str | None = None
    """The agent that plays on after each option, if it was simulated."""


class _Judge(Protocol):
    @property
    def agent(self) -> Agent:
        """It makes the decisions that get no advice."""

    def verdict(self, state: Any) -> Verdict: ...


class _Situation(NamedTuple):
    state: Any
    verdict: Verdict
    after: int
    reach: float


def advice_on(game: Game[Any], episodes: int | None = None, seed: int | None = 0, *, exact: bool = False) -> Advice:
    """`episodes` is the number of playouts after each action. With `exact`, a game that is too large is refused."""
    if episodes is not None and not 2 <= episodes <= MAX_EPISODES:
        raise InputError(f"episodes: should be from 2 to the limit of {MAX_EPISODES:,}, got {episodes}")
    try:
        solved = _Solved(game)
    except TooLargeError as too_large:
        if exact:
            raise
        simulator = Simulator(game, episodes, seed)
        payoffs = simulator.playouts(game.start(), None, simulator.episodes_for(1))
        decisions = _opening(game, simulator, RandomDice(seed))
        estimate = float(payoffs.mean()), _error(payoffs), len(payoffs)
        return Advice("simulation", str(too_large), *estimate, decisions, played_by="generalist")
    return Advice("exact", None, solved.value, None, None, _opening(game, solved, RandomDice(0)), game.endings())


class _Solved:
    def __init__(self, game: Game[Any]) -> None:
        self.agent = Lookahead(game)
        self.value = solver_of(game).value(game.start())

    def verdict(self, state: Any) -> Verdict:
        return Verdict(*self.agent.solved[state])


def _drawn(mix: Mapping[int, float], dice: RandomDice) -> int:
    return dice.generator.choices(list(mix), list(mix.values()))[0] if len(mix) > 1 else next(iter(mix))


def _opening(game: Game[Any], judge: _Judge, dice: RandomDice) -> tuple[Decision, ...]:
    """The likeliest situation for each set of choices, in the order of play.

    Scouts play forward and gather at the states that ask for advice. Each is True while it has followed the advice.
    """
    gathered: dict[Any, tuple[int, list[bool]]] = {}
    situations: dict[object, _Situation] = {}
    mixes = Memo[Any, list[dict[int, float]]](lambda state: [judge.agent.mix(state, seat) for seat in SEATS])

    def send(state: Any, actions: Actions | None, scouts: Sequence[bool]) -> None:
        arrived = False
        for sent, follows in enumerate(scouts):
            if sent == _DEAD_END and actions and not arrived:
                return
            found = _next_question(game, mixes, game.advance(state, actions, dice) if actions else state, dice)
            if found is not None:
                gathered.setdefault(found, (len(situations), []))[1].append(follows)
                arrived = True

    send(game.start(), None, (True, False) * _SCOUTS)
    while gathered and len(situations) < MOST_SITUATIONS:
        state = max(gathered, key=lambda state: (sum(gathered[state][1]), len(gathered[state][1])))
        (after, scouts), menu = gathered.pop(state), _menu(game, state)
        if menu in situations:
            continue
        verdict = judge.verdict(state)
        situations[menu] = _Situation(state, verdict, after, sum(scouts) / _SCOUTS)
        advised = [dict(zip(game.legal_actions(state, seat), verdict.mixes[seat], strict=True)) for seat in SEATS]
        parties: dict[Actions, list[bool]] = {}
        for follows in scouts:
            first, second = (_drawn(mix if follows else dict.fromkeys(mix, 1.0), dice) for mix in advised)
            parties.setdefault((first, second), []).append(follows)
        for actions, party in parties.items():
            send(state, actions, party)
    numbered = enumerate(situations.values(), 1)
    return tuple(decision for number, situation in numbered for decision in _decisions(game, number, situation))


def _next_question(game: Game[Any], mixes: Mapping[Any, list[dict[int, float]]], state: Any, dice: RandomDice) -> Any:
    for _ in range(_PATIENCE):
        if game.is_past_advice(state):
            break
        if game.asks_advice(state) and any(len(game.legal_actions(state, seat)) > 1 for seat in SEATS):
            return state
        first, second = (_drawn(mix, dice) for mix in mixes[state])
        state = game.advance(state, (first, second), dice)
    return None


def _menu(game: Game[Any], state: Any) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(game.action_name(state, seat, a) for a in game.legal_actions(state, seat)) for seat in SEATS)


def _decisions(game: Game[Any], number: int, situation: _Situation) -> list[Decision]:
    state, verdict, after, reach = situation
    menu, public, decisions = _menu(game, state), game.public_state(state), []
    hidden, episodes = min(map(len, menu)) > 1, None if verdict.playouts is None else verdict.playouts.shape[2]
    for seat in (seat for seat in SEATS if len(menu[seat]) > 1):
        against = verdict.mixes[1 - seat]
        values = (1 - 2 * seat) * np.tensordot(verdict.matrix, against, (1 - seat, 0)) + 0.0
        errors: list[float | None] = [None] * len(values)
        if verdict.playouts is not None:
            errors = list(map(_error, np.tensordot(verdict.playouts, against, (1 - seat, 0))))
        options = map(Option, menu[seat], values.tolist(), errors, verdict.mixes[seat].tolist())
        ranked = tuple(sorted(options, key=lambda option: (-round(option.value, 9), -option.play)))
        question = game.question(state, seat)
        decisions.append(Decision(public, game.seats[seat], hidden, number, after, reach, episodes, ranked, question))
    return decisions


def _error(payoffs: Floats) -> float:
    return float(payoffs.std(ddof=1) / np.sqrt(len(payoffs)))
