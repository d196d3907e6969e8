"""Many games between two agents, in batches: the way to compare agents in a game that is too large to solve."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import inf

import numpy as np
from numpy.typing import NDArray

from flyer_env.engine.batch import Player
from flyer_env.envs.arenas import Arena, Slots, make_arena
from flyer_env.envs.lineup import Games, Lineup, check_seed
from flyer_env.envs.opponents import Opponents
from flyer_env.errors import InputError
from flyer_env.exact.arrays import Floats
from flyer_env.games.base import SEATS
from flyer_env.games.table import TableGame
from flyer_env.memo import Memo
from flyer_env.opponents import Agent, AgentSource
from flyer_env.play import match
from flyer_env.play.episode import Episode
from flyer_env.play.match import Score

MANY_EPISODES = 200
"""Fewer games on a table are played in plain Python, well before a compile would end."""
MAX_EPISODES = 20_000_000
MATCHES = 10
"""An agent with a memory plays this many matches in each seat. Only they are independent, so they give its error."""
_GAMES_AT_ONCE = 8192
_STATES_AN_EPISODE = 20
"""About as many are listed in the time that one episode takes in plain Python."""


def play_out(arena: Arena, players: Sequence[Opponents], slots: Slots, steps: float = inf) -> Floats:
    """The first seat's payoffs once these games are over, or after so many steps. The players are in seat order."""
    remembers = any(player.first.has_memory for player in players)  # it must then be shown every step
    built_in = [Player.CALLER if remembers else player.player for player in players]
    seats, playing = [np.full(len(slots), seat, np.int8) for seat in SEATS], slots
    try:
        for seat in SEATS:
            arena.seat(slots, seats[seat], built_in[seat])
        while True:
            if any(built_in):
                arena.play_on(playing)
            if not len(playing := playing[~arena.over(playing)]) or (steps := steps - 1) < 0:
                return arena.payoffs(slots)
            pairs = np.zeros((len(playing), 2), np.int64)
            for seat in SEATS:
                if not built_in[seat]:
                    pairs[:, seat] = players[seat].actions(playing, seats[seat][: len(playing)])
            for seat in SEATS:
                players[seat].reveal(playing, seats[seat][: len(playing)], pairs)
            arena.advance(playing, pairs)
    finally:
        for seat in SEATS:
            arena.seat(slots, seats[seat], Player.CALLER)


class Deals:
    """A number of games that any two of these agents can play, each to its end.

    A *deal* is one game's seed. It fixes the scenario, the dice and the draws from the agents' mixes, whoever plays.
    """

    def __init__(self, game: Games, agents: Sequence[AgentSource], count: int, seed: int | None) -> None:
        check_seed(seed)
        self.lineup, generator = Lineup(game, {}), np.random.default_rng(seed)
        self._makers = list(map(self.lineup.opponent, agents))
        self.agents = [maker(self.lineup.first) for maker in self._makers]
        self._seeds = generator.integers(1 << 63, size=count, dtype=np.uint64)
        self._agents_seed = int(generator.integers(1 << 63))
        self._arenas, self._players = Memo(self._arena), Memo(self._player)

    @classmethod
    def for_both_seats(cls, game: Games, agents: Sequence[AgentSource], episodes: int, seed: int | None) -> Deals:
        if not (isinstance(episodes, int | np.integer) and 4 <= episodes <= MAX_EPISODES):
            raise InputError(
                f"episodes should be a whole number from 4, two in each seat, to the limit of {MAX_EPISODES:,}, "
                f"got {episodes!r:.40}"
            )
        return cls(game, agents, int(episodes) // 2, seed)

    def __len__(self) -> int:
        return len(self._seeds)

    def _arena(self, size: int) -> Arena:
        episodes = len(self) * len(self.agents) * (len(self.agents) - 1)
        return make_arena(self.lineup, size, _STATES_AN_EPISODE * episodes // size)

    def _player(self, key: tuple[int, int]) -> Opponents:
        agent, size = key
        return Opponents(self._makers[agent], self._arenas[size], self._agents_seed)

    def matches(self, *agents: int) -> int:
        """How many independent runs of games these agents play. Deal `i` is in the one numbered `i % matches`."""
        return min(len(self), MATCHES) if any(self.agents[each].has_memory for each in agents) else len(self)

    def payoffs(self, first: int, second: int) -> Floats:
        """By deal, to the agent in the first seat."""
        size = min(self.matches(first, second), _GAMES_AT_ONCE)
        arena, players, payoffs = self._arenas[size], [self._players[each, size] for each in (first, second)], []
        for player in players:
            player.start_matches(arena.everyone)
        for seeds in np.split(self._seeds, range(size, len(self), size)):
            slots = arena.everyone[: len(seeds)]
            arena.seed(slots, seeds)
            arena.restart(slots)
            payoffs.append(play_out(arena, players, slots))
        return np.concatenate(payoffs)

    def margins(self, agent: int, opponent: int) -> Floats:
        """By deal, the agent's mean payoff over both seats. Much of the luck of the deal cancels in it."""
        return (self.payoffs(agent, opponent) - self.payoffs(opponent, agent)) / 2


def deviations(by_deal: Floats, matches: int) -> Floats:
    """What each match adds to the mean, less its even share. They add up over results that share their deals."""
    return np.bincount(np.arange(len(by_deal)) % matches, by_deal - by_deal.mean()) / len(by_deal)


def standard_error(deviations: NDArray[np.floating]) -> float:
    return float(np.sqrt(np.square(deviations).sum() * len(deviations) / (len(deviations) - 1)))


def score(game: Games, agent: AgentSource, opponent: AgentSource, episodes: int, seed: int | None = None) -> Score:
    """The agent's mean payoff. It plays half of the episodes in each seat, on the same deals."""
    deals = Deals.for_both_seats(game, (agent, opponent), episodes, seed)
    margins = deals.margins(0, 1)
    return Score(float(margins.mean()), standard_error(deviations(margins, deals.matches(0, 1))), 2 * len(deals))


def first_seat_score(games: Games, agents: Sequence[AgentSource], episodes: int, seed: int | None) -> Score:
    return Score.of(Deals(games, agents, episodes, seed).payoffs(0, 1).tolist())


def play(
    agents: Sequence[Agent], episodes: int, seed: int | None, watch: Callable[[Episode], None], watched: int
) -> Score:
    """As `match.play`, but a long match on a table goes through the kernel after its first game."""
    game, learns = agents[0].game, any(agent.has_memory for agent in agents)
    if episodes < MANY_EPISODES or watched > 1 or learns or not isinstance(game, TableGame):
        return match.play(agents, episodes, seed, watch, watched)
    first = match.play(agents, 1, seed, watch, watched).mean_payoff
    return Score.of([first, *Deals(game, agents, episodes - 1, seed).payoffs(0, 1).tolist()])
