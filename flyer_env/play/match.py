"""Matches between agents."""

from __future__ import annotations

import random
from bisect import bisect
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from flyer_env.dice import RandomDice
from flyer_env.errors import InputError
from flyer_env.exact import is_small
from flyer_env.games.base import SEATS
from flyer_env.memo import Memo
from flyer_env.opponents.agent import Agent
from flyer_env.play.episode import Episode, begin


class Player:
    """Draws an agent's actions."""

    def __init__(self, agent: Agent) -> None:
        self.agent = agent
        self._bounds = Memo(self._cumulative).__getitem__ if agent.fixed and is_small(agent.game) else self._cumulative

    def __reduce__(self) -> tuple[type, tuple[Agent]]:
        return Player, (self.agent,)

    def _cumulative(self, key: tuple[Any, int]) -> tuple[list[float], list[int]]:
        mix = {action: chance for action, chance in self.agent.mix(*key).items() if chance}
        return list(accumulate(mix.values()))[:-1], list(mix)

    def choose(self, episode: Episode, seat: int, generator: random.Random) -> int:
        legal = episode.legal[seat]
        if len(legal) == 1:
            return legal[0]
        bounds, actions = self._bounds((episode.state, seat))
        return actions[bisect(bounds, generator.random())]


class Score(NamedTuple):
    """The first seat's result over a match."""

    mean_payoff: float
    standard_error: float | None
    """None after a single game."""
    episodes: int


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
    error = float(np.std(payoffs, ddof=1) / np.sqrt(episodes)) if episodes > 1 else None
    return Score(float(np.mean(payoffs)), error, episodes)
