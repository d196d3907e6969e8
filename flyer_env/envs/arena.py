"""Many games at once, with both seats' actions given from outside. Vector environments and learners build on this."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flyer_env.dice import RandomDice
from flyer_env.envs.copies import OwnDice
from flyer_env.envs.lineup import Lineup
from flyer_env.envs.sampling import Lotteries, Streams, draw, lotteries, random_bits, streams
from flyer_env.exact import Arrays, graph_of, is_small
from flyer_env.exact.arrays import Floats, Indices, joined, starts_of
from flyer_env.jit import kernel
from flyer_env.opponents.agent import reachable_state
from flyer_env.play.episode import Episode

Slots = NDArray[np.intp]
"""Which of an arena's games are meant."""
Seats = NDArray[np.integer]


class Arena(OwnDice):
    """`size` games, each with its own dice. Call `seed`, then `restart`, before anything else."""

    def __init__(self, lineup: Lineup, size: int) -> None:
        self.lineup, self.size = lineup, size
        self.everyone: Slots = np.arange(size)
        self.streams: Streams = np.zeros(size, np.uint64)

    def seed(self, slots: Slots, seeds: NDArray[np.uint64]) -> None:
        """A subclass that keeps other generators than `streams` seeds them here too."""
        self.streams[slots] = streams(seeds)

    def seed_all(self, seed: int | None = None) -> None:
        """Every game's dice from one seed, or from none."""
        self.seed(self.everyone, np.random.default_rng(seed).integers(1 << 63, size=self.size, dtype=np.uint64))

    def _fresh_dice(self) -> None:
        self.seed_all()

    def fractions(self, slots: Slots) -> Floats:
        """A random number from 0 up to 1, from each game's own generator."""
        return _fractions(self.streams, slots)

    def sample(self, slots: Slots, weights: NDArray[Any]) -> Slots:
        """An action for each game, in proportion to a row of weights."""
        bounds = np.cumsum(weights, axis=1, dtype=np.float64)
        chosen: Slots = (bounds <= (self.fractions(slots) * bounds[:, -1])[:, None]).sum(axis=1)
        return chosen

    @abstractmethod
    def restart(self, slots: Slots, state: Mapping[str, Any] | None = None) -> None: ...

    @abstractmethod
    def advance(self, slots: Slots, actions: NDArray[np.integer]) -> None:
        """Play a pair of legal actions in each of these games."""

    @abstractmethod
    def over(self, slots: Slots) -> NDArray[np.bool_]: ...

    @abstractmethod
    def payoffs(self, slots: Slots) -> Floats:
        """The first seat's, and 0 until a game is over."""

    @abstractmethod
    def observations(self, slots: Slots, seats: Seats) -> NDArray[np.float32]: ...

    @abstractmethod
    def masks(self, slots: Slots, seats: Seats) -> NDArray[np.int8]: ...

    @abstractmethod
    def states(self, slots: Slots) -> list[Any]: ...

    @abstractmethod
    def game_indices(self, slots: Slots) -> NDArray[np.integer]:
        """Which of the lineup's games each is."""


def make_arena(lineup: Lineup, size: int) -> Arena:
    return CompiledArena(lineup, size) if all(map(is_small, lineup.games)) else SteppedArena(lineup, size)


class SteppedArena(Arena):
    """Games that are stepped directly, one after another."""

    def __init__(self, lineup: Lineup, size: int, *, narrate: bool = False) -> None:
        super().__init__(lineup, size)
        self._narrate = narrate
        self._dice = [RandomDice() for _ in range(size)]
        self._indices = {game: index for index, game in enumerate(lineup.games)}
        self.episodes: dict[int, Episode] = {}

    def seed(self, slots: Slots, seeds: NDArray[np.uint64]) -> None:
        super().seed(slots, seeds)
        for slot, seed in zip(slots.tolist(), seeds.tolist(), strict=True):
            self._dice[slot].generator.seed(seed)

    def restart(self, slots: Slots, state: Mapping[str, Any] | None = None) -> None:
        for slot in slots.tolist():
            self.episodes[slot] = self.lineup.begin(self._dice[slot], state, narrate=self._narrate)

    def _each(self, slots: Slots) -> list[Episode]:
        return [self.episodes[slot] for slot in slots.tolist()]

    def advance(self, slots: Slots, actions: NDArray[np.integer]) -> None:
        for episode, (first, second) in zip(self._each(slots), actions.tolist(), strict=True):
            episode.advance((first, second))

    def over(self, slots: Slots) -> NDArray[np.bool_]:
        return np.array([episode.over for episode in self._each(slots)], np.bool_)

    def payoffs(self, slots: Slots) -> Floats:
        return np.array([episode.payoff(0) for episode in self._each(slots)], np.float64)

    def observations(self, slots: Slots, seats: Seats) -> NDArray[np.float32]:
        rows = [episode.observation(seat) for episode, seat in zip(self._each(slots), seats.tolist(), strict=True)]
        return np.array(rows, np.float32).reshape(len(slots), self.lineup.first.observation_size)

    def masks(self, slots: Slots, seats: Seats) -> NDArray[np.int8]:
        rows = [episode.mask(seat) for episode, seat in zip(self._each(slots), seats.tolist(), strict=True)]
        return np.array(rows, np.int8).reshape(len(slots), len(self.lineup.first.actions))

    def states(self, slots: Slots) -> list[Any]:
        return [episode.state for episode in self._each(slots)]

    def game_indices(self, slots: Slots) -> NDArray[np.integer]:
        return np.array([self._indices[episode.game] for episode in self._each(slots)], np.intp)


class CompiledArena(Arena):
    """Games stepped by a kernel. The lineup's graphs stand side by side, and each game is at one of `nodes`."""

    def __init__(self, lineup: Lineup, size: int) -> None:
        super().__init__(lineup, size)
        self.graphs = [graph_of(game) for game in lineup.games]
        self.first_node = starts_of([len(graph.states) for graph in self.graphs])
        self.arrays = joined([graph.arrays for graph in self.graphs])
        self.nodes = np.zeros(size, np.int32)
        self.lotteries = lotteries(self.arrays.first_outcome, self.arrays.successor, self.arrays.chance)
        by_game = [graph.start_chances(lineup.exploring_starts) for graph in self.graphs]
        self.start_chances = np.concatenate(by_game) / len(self.graphs)
        starts = np.flatnonzero(self.start_chances)
        self._starts = lotteries(starts_of([len(starts)]), starts, self.start_chances[starts])

    @cached_property
    def every_observation(self) -> NDArray[np.float32]:
        """By node and seat."""
        return np.concatenate([graph.observations for graph in self.graphs])

    @cached_property
    def every_mask(self) -> NDArray[np.int8]:
        return np.concatenate([graph.masks for graph in self.graphs])

    def restart(self, slots: Slots, state: Mapping[str, Any] | None = None) -> None:
        if state is None:
            _restart(self._starts, self.nodes, self.streams, slots)
            return
        nodes = self.first_node[:-1] + [graph.node(reachable_state(graph.game, state)) for graph in self.graphs]
        self.nodes[slots] = nodes[(self.fractions(slots) * len(nodes)).astype(np.intp)]

    def advance(self, slots: Slots, actions: NDArray[np.integer]) -> None:
        _advance(self.arrays, self.lotteries, self.nodes, self.streams, slots, actions.astype(np.int64, order="C"))

    def over(self, slots: Slots) -> NDArray[np.bool_]:
        over: NDArray[np.bool_] = self.arrays.choices[self.nodes[slots], 0] == 0
        return over

    def payoffs(self, slots: Slots) -> Floats:
        return self.arrays.payoff[self.nodes[slots]]

    def observations(self, slots: Slots, seats: Seats) -> NDArray[np.float32]:
        return _rows(self.every_observation, self.nodes[slots], seats)

    def masks(self, slots: Slots, seats: Seats) -> NDArray[np.int8]:
        return _rows(self.every_mask, self.nodes[slots], seats)

    def states(self, slots: Slots) -> list[Any]:
        games = self.game_indices(slots)
        nodes = self.nodes[slots] - self.first_node[games]
        return [self.graphs[game].states[node] for game, node in zip(games.tolist(), nodes.tolist(), strict=True)]

    def game_indices(self, slots: Slots) -> NDArray[np.integer]:
        return np.searchsorted(self.first_node, self.nodes[slots], side="right") - 1


def _rows(table: NDArray[Any], nodes: Indices, seats: Seats) -> NDArray[Any]:
    return table.reshape(-1, table.shape[2]).take(2 * nodes + seats, axis=0)


@kernel
def _fractions(generators: Streams, slots: Slots) -> Floats:
    fractions = np.empty(len(slots))
    for index, slot in enumerate(slots):
        fractions[index] = (random_bits(generators, slot) >> np.uint64(11)) / 2.0**53
    return fractions


@kernel
def _restart(starts: Lotteries, nodes: Indices, generators: Streams, slots: Slots) -> None:
    for slot in slots:
        nodes[slot] = draw(starts.first_slot, starts.slots, 0, random_bits(generators, slot))


@kernel
def _advance(
    game: Arrays, outcomes: Lotteries, nodes: Indices, generators: Streams, slots: Slots, actions: NDArray[np.int64]
) -> None:
    for index, slot in enumerate(slots):
        node, cell = nodes[slot], 0
        for seat in range(2):
            rank = 0
            while rank < game.choices[node, seat] - 1 and game.actions[node, seat, rank] != actions[index, seat]:
                rank += 1
            cell = cell * game.choices[node, seat] + rank
        lottery = game.lottery[game.first_cell[node] + cell]
        nodes[slot] = draw(outcomes.first_slot, outcomes.slots, lottery, random_bits(generators, slot))
