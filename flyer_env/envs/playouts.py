"""Self-play of a compiled game by a table of chances, at tens of millions of steps a second.

This is all that a counting learner gets of a game: what a seat sees and may do, and sampled steps. A state goes by its
number, and a *cell* is the number of a state together with both seats' actions.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flyer_env.envs.sampling import Lotteries, Streams, draw, lotteries, random_bits
from flyer_env.exact import graph_of
from flyer_env.exact.arrays import Floats, Indices, starts_of
from flyer_env.games.base import Game
from flyer_env.jit import kernel

ENDED = -1
LANES = 16
"""Games stepped in turn, so that the processor works on one while it waits on memory for another."""


class Layout(NamedTuple):
    """The legal actions and the cells by node, as in `Arrays`. One last node stands for every ending."""

    choices: Indices
    actions: NDArray[np.int16]
    first_cell: Indices


class Transitions(NamedTuple):
    cells: Indices
    successors: Indices
    """A node, or `ENDED`."""
    rewards: NDArray[np.float32]
    """The first seat's."""


class _Dice(NamedTuple):
    outcomes: Lotteries
    lottery: Indices
    """By cell."""
    payoff: NDArray[np.float32]
    starts: Lotteries


class Playouts:
    def __init__(self, game: Game[Any], exploring_starts: float = 0.0) -> None:
        graph = self._graph = graph_of(game)
        arrays, nodes = graph.arrays, graph.unfinished + 1
        sizes = arrays.choices[:nodes].prod(axis=1)
        self.layout = Layout(arrays.choices[:nodes], arrays.actions[:nodes], starts_of(sizes)[:-1])
        self.cells = int(sizes.sum())
        self.decisions = graph.decisions
        """The nodes and seats that have a choice. `observations` and `masks` have a row for each."""
        self.masks = graph.masks[self.decisions]
        self._node_of_cell = np.repeat(np.arange(nodes, dtype=np.int32), sizes)
        rank = np.arange(self.cells) - self.layout.first_cell[self._node_of_cell]
        starts = graph.start_chances(exploring_starts)[: graph.unfinished]
        self._dice = _Dice(
            lotteries(arrays.first_outcome, arrays.successor, arrays.chance),
            arrays.lottery[arrays.first_cell[self._node_of_cell] + rank],
            arrays.payoff.astype(np.float32),
            lotteries(starts_of([len(starts)]), np.arange(len(starts)), starts),
        )
        ranks = np.stack(np.divmod(rank, arrays.choices[self._node_of_cell, 1]), axis=1)
        self._actions_of_cell = arrays.actions[self._node_of_cell[:, None], [0, 1], ranks]
        self._even = graph.masks[:nodes] / graph.masks[:nodes].sum(axis=2, keepdims=True, dtype=np.float32)
        self._row_of_node = np.full((nodes, 2), -1, np.int32)
        self._row_of_node[self.decisions] = np.arange(len(self.masks))

    @cached_property
    def observations(self) -> NDArray[np.float32]:
        return self._graph.observations[self.decisions]

    def policy(self, chances: NDArray[np.floating]) -> Floats:
        """Chances by node, seat and action, from a row of them for each decision."""
        policy: Floats = self._even.astype(np.float64)
        policy[self.decisions] = chances
        return policy

    def exploring(self, policy: Floats, share: float) -> Floats:
        """The policy, but for a share of actions that are drawn evenly."""
        mixed: Floats = (1 - share) * policy + share * self._even
        return mixed

    def sample(self, policy: Floats, steps: int, batch: int, generator: np.random.Generator) -> Iterator[Transitions]:
        """Steps of self-play in batches, from new games."""
        chances = _cell_chances(policy, self._node_of_cell, self._actions_of_cell)
        picks = lotteries(self.layout.first_cell, np.arange(self.cells), chances)
        streams = generator.integers(1 << 63, size=LANES, dtype=np.uint64)
        nodes = np.full(LANES, ENDED, np.int32)
        for done in range(0, steps, batch):
            size = min(batch, steps - done)
            seen = Transitions(np.empty(size, np.int32), np.empty(size, np.int32), np.empty(size, np.float32))
            _play(self._dice, picks, nodes, streams, seen)
            yield seen

    def visits(self, by_cell: NDArray[np.int64]) -> Floats:
        """How often each decision came up, from how often each cell did."""
        visits: Floats = np.bincount(self._node_of_cell, by_cell)[self.decisions[0]].astype(np.float64)
        return visits

    def sample_decisions(
        self, seen: Transitions, count: int, generator: np.random.Generator
    ) -> tuple[Indices, NDArray[np.int16]]:
        """Some of the decisions that were made in these steps: their rows, and the actions taken."""
        cells = seen.cells[-2 * count :]
        rows, actions = self._row_of_node[self._node_of_cell[cells]].ravel(), self._actions_of_cell[cells].ravel()
        made = np.flatnonzero(rows >= 0)
        chosen = np.resize(generator.permutation(made), count)
        return rows[chosen], actions[chosen]


@kernel
def _cell_chances(policy: Floats, nodes: Indices, actions: NDArray[np.int16]) -> Floats:
    chances = np.empty(len(nodes))
    for cell, node in enumerate(nodes):
        chances[cell] = policy[node, 0, actions[cell, 0]] * policy[node, 1, actions[cell, 1]]
    return chances


@kernel
def _play(dice: _Dice, picks: Lotteries, nodes: Indices, streams: Streams, seen: Transitions) -> None:
    """It fills `seen`, because Numba crashes if Ctrl-C comes while it returns a named tuple."""
    (first_outcome, outcomes), lottery, payoff, (first_start, starts) = dice
    first_pick, pick_slots = picks
    cells, successors, rewards = seen
    steps, unfinished = len(cells), len(first_pick) - 1
    bits = np.empty((3, LANES), np.uint64)
    for first in range(0, steps, LANES):
        lanes = min(LANES, steps - first)
        for use in range(3):
            for lane in range(lanes):
                bits[use, lane] = random_bits(streams, lane)
        for lane in range(lanes):
            fresh = draw(first_start, starts, 0, bits[0, lane])  # drawn always, which spares a branch
            nodes[lane] = fresh if nodes[lane] == ENDED else nodes[lane]
        for lane in range(lanes):
            cells[np.uint64(first + lane)] = draw(first_pick, pick_slots, nodes[lane], bits[1, lane])
        for lane in range(lanes):
            step = np.uint64(first + lane)
            node = draw(first_outcome, outcomes, lottery[np.uint64(cells[step])], bits[2, lane])
            rewards[step] = payoff[np.uint64(node)]
            nodes[lane] = successors[step] = node if node < unfinished else ENDED
