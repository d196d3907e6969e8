"""The joint-action critic of a small game.

For each state s and pair of actions (a, b) it counts the visits n, the rewards and the states that came next:

    Q(s, a, b) = (Σ rewards + Σ V(next state)) / n

No sample is ever thrown away, because what follows a pair of actions does not depend on the policy that tried it.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flyer_agents.run_folder import Tensors
from flyer_env.envs.playouts import ENDED, Playouts, Transitions
from flyer_env.exact.arrays import Arrays, Floats, Indices
from flyer_env.exact.induction import NOBODY, evaluate
from flyer_env.games.base import Game
from flyer_env.jit import kernel

STEPS_AT_ONCE = 1 << 16
"""A batch of transitions that stays in the processor's cache."""
_NONE = 0
"""Entry 0 is never used, so that it can end a list."""


class Tally(NamedTuple):
    """By cell, with a linked list of the states seen to follow each."""

    visits: NDArray[np.int64]
    rewards: Floats
    first_entry: Indices
    entries: NDArray[np.int64]
    """Rows of a state, how often it came, and the next entry."""
    used: NDArray[np.int64]


class Counts:
    """Plays one game, and remembers what happened."""

    def __init__(self, game: Game[Any], exploring_starts: float) -> None:
        self.playouts = Playouts(game, exploring_starts)
        cells, entries = self.playouts.cells, np.zeros((2, 3), np.int64)
        self.tally = Tally(
            np.zeros(cells, np.int64), np.zeros(cells), np.zeros(cells, np.int32), entries, np.ones(1, int)
        )

    def play(self, policy: Floats, steps: int, generator: np.random.Generator) -> Transitions:
        """Sample and count this many steps, and return the last batch of them."""
        for seen in self.playouts.sample(policy, steps, STEPS_AT_ONCE, generator):
            done = 0
            while (done := _count(self.tally, seen, done)) < len(seen.cells):
                entries = self.tally.entries
                self.tally = self.tally._replace(entries=np.concatenate([entries, np.zeros_like(entries)]))
        return seen

    def model(self) -> Arrays:
        """The game as it has been seen. A cell's mean reward is its weight on one last node, which pays 1."""
        choices, actions, first_cell = self.playouts.layout
        payoff = np.zeros(len(choices))
        payoff[-1] = 1
        cells = np.arange(self.playouts.cells, dtype=np.int32)
        entries = len(cells) + self.tally.used[0] - 1
        first_outcome, successor, weight = (
            np.zeros(len(cells) + 1, np.int32),
            np.empty(entries, np.int32),
            np.empty(entries),
        )
        _frequencies(self.tally, len(choices) - 1, first_outcome, successor, weight)
        return Arrays(choices, actions, first_cell, cells, first_outcome, successor, weight, payoff)

    def advantages(self, policy: Floats) -> Floats:
        """By decision and action: its mean over the other seat's mix, less the state's value, to the seat that acts."""
        values, action_values = evaluate(self.model(), policy, NOBODY)
        nodes, seats = self.playouts.decisions
        advantages: Floats = (action_values[nodes, seats] - values[nodes, None]) * (1 - 2 * seats[:, None])
        return advantages


class Experience:
    """The counts of all of a run's games."""

    def __init__(self, games: Sequence[Game[Any]], exploring_starts: float) -> None:
        self.each = [Counts(game, exploring_starts) for game in games]

    def draw(self, count: int, generator: np.random.Generator) -> list[Counts]:
        return [self.each[index] for index in generator.choice(len(self.each), min(count, len(self.each)), False)]

    def state(self) -> Tensors:
        tallies = enumerate(counts.tally._asdict() for counts in self.each)
        return {f"{index}.{name}": array for index, tally in tallies for name, array in tally.items()}

    def restore(self, state: Tensors) -> None:
        for index, counts in enumerate(self.each):
            tally = Tally(*(state[f"{index}.{name}"] for name in Tally._fields))
            if tally.visits.shape != counts.tally.visits.shape:
                raise ValueError("these counts are of another game")
            counts.tally = tally


@kernel
def _count(tally: Tally, seen: Transitions, start: int) -> int:
    """Returns where it stopped, which is early if it runs out of entries."""
    visits, rewards, first_entry, entries, used = tally
    cells, successors, paid = seen
    for index in range(start, len(cells)):
        cell, successor = np.uint64(cells[index]), successors[index]
        if successor != ENDED:
            entry = np.uint64(first_entry[cell])
            while entry != _NONE and entries[entry, 0] != successor:
                entry = np.uint64(entries[entry, 2])
            if entry == _NONE:
                if used[0] == len(entries):
                    return index
                entry = np.uint64(used[0])
                entries[entry, 0], entries[entry, 2] = successor, first_entry[cell]
                first_entry[cell], used[0] = entry, used[0] + 1
            entries[entry, 1] += 1
        visits[cell] += 1
        rewards[cell] += paid[index]
    return len(cells)


@kernel
def _frequencies(tally: Tally, paying_node: int, first_outcome: Indices, successor: Indices, weight: Floats) -> None:
    for cell in range(len(tally.visits)):
        outcome, entry, visits = first_outcome[cell], tally.first_entry[cell], max(1, tally.visits[cell])
        successor[outcome], weight[outcome] = paying_node, tally.rewards[cell] / visits
        while entry != _NONE:
            outcome += 1
            successor[outcome], weight[outcome] = tally.entries[entry, 0], tally.entries[entry, 1] / visits
            entry = tally.entries[entry, 2]
        first_outcome[cell + 1] = outcome + 1
