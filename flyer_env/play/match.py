"""Matches between agents."""

from __future__ import annotations

import random
from bisect import bisect
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flyer_env.dice import RandomDice
from flyer_env.errors import InputError
from flyer_env.exact import is_small
from flyer_env.games.base import SEATS
from flyer_env.games.table import TableGame
from flyer_env.memo import Memo
from flyer_env.opponents.agent import Agent, Decisions
from flyer_env.play.episode import Episode, begin


class _Seen(Decisions):
    """One decision, as its episode shows it. An episode in a kernel does so without unpacking its state."""

    def __init__(self, episode: Episode, seat: int) -> None:
        super().__init__(episode.game, (), [seat], masks=episode.mask(seat)[None])
        self._episode = episode

    @cached_property
    def observations(self) -> NDArray[np.float32]:
        return self._episode.observation(self.seats[0])[None]


def _cumulative(mix: Mapping[int, float]) -> tuple[list[float], list[int]]:
    possible = {action: chance for action, chance in mix.items() if chance}
    return list(accumulate(possible.values()))[:-1], list(possible)


class Player:
    """Draws an agent's actions."""

    def __init__(self, agent: Agent) -> None:
        self.agent = agent
        keeps = agent.fixed and is_small(agent.game)
        self._bounds = Memo(self._in_state).__getitem__ if keeps else self._in_state
        self._looks_only = agent.sees_only_observations and isinstance(agent.game, TableGame)

    def __reduce__(self) -> tuple[type, tuple[Agent]]:
        return Player, (self.agent,)

    def _in_state(self, key: tuple[Any, int]) -> tuple[list[float], list[int]]:
        return _cumulative(self.agent.mix(*key))

    def choose(self, episode: Episode, seat: int, generator: random.Random) -> int:
        legal = episode.legal[seat]
        if len(legal) == 1:
            return legal[0]
        if self._looks_only:
            chances = self.agent.mixes(_Seen(episode, seat))[0].tolist()
            bounds, actions = _cumulative({action: chances[action] for action in legal})
        else:
            bounds, actions = self._bounds((episode.state, seat))
        return actions[bisect(bounds, generator.random())]


class Score(NamedTuple):
    """The first seat's result over a match."""

    mean_payoff: float
    standard_error: float | None
    """None after a single game."""
    episodes: int

    @classmethod
    def of(cls, payoffs: Sequence[float]) -> Score:
        error = float(np.std(payoffs, ddof=1) / np.sqrt(len(payoffs))) if len(payoffs) > 1 else None
        return cls(float(np.mean(payoffs)), error, len(payoffs))


def play(
    agents: Sequence[Agent],
    episodes: int = 1,
    seed: int | None = None,
    watch: Callable[[Episode], None] | None = None,
    watched: int | None = None,
) -> Score:
    """A match between two agents, in seat order.

    `watch` is shown the first `watched` episodes, or else all of them, narrated, before and after every step.
    """
    if episodes < 1:
        raise InputError("a match needs at least one episode")
    game, dice, players = agents[0].game, RandomDice(seed), [Player(agent) for agent in agents]
    for agent in agents:
        agent.start_match()
    payoffs = []
    for number in range(episodes):
        if number == watched:
            watch = None
        episode = begin(game, dice, narrate=watch is not None)
        while True:
            if watch:
                watch(episode)
            if episode.over:
                break
            first, second = (players[seat].choose(episode, seat, dice.generator) for seat in SEATS)
            for seat in SEATS:
                agents[seat].reveal(episode.state, seat, (first, second))
            episode.advance((first, second))
        payoffs.append(episode.payoff(0))
    return Score.of(payoffs)
