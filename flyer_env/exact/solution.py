"""A whole game's equilibrium, and how any policy measures up to it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from flyer_env.exact import induction
from flyer_env.exact.arrays import Floats
from flyer_env.exact.graph import Graph, graph_of
from flyer_env.games.base import SEATS, Game, once_per_game


@dataclass(frozen=True, eq=False)
class Table:
    """A state in which both seats pick at once. Rows are the first seat's picks."""

    node: int
    state: dict[str, Any]
    picks: tuple[tuple[str, ...], ...]
    """Each seat's picks by name."""
    matrix: Floats
    value: float
    row: Floats
    column: Floats
    unique: bool
    """If not, these are the mixes of highest entropy."""
    reach: float
    """The chance that the table is played under the equilibrium."""

    @property
    def attacker(self) -> Floats:
        return self.row

    @property
    def defender(self) -> Floats:
        return self.column


@dataclass(frozen=True, eq=False)
class Choice:
    """A state in which one seat chooses."""

    node: int
    state: dict[str, Any]
    seat: str
    values: dict[str, float]
    """What each action is worth to the first seat."""
    best: tuple[str, ...]
    reach: float


class Solution:
    """Backward induction over a whole game. `values`, `policy`, `unique` and `reach` are arrays by node of `graph`."""

    def __init__(self, graph: Graph) -> None:
        self.graph, self.game = graph, graph.game
        self.values, self.policy, self.unique = induction.equilibrium(graph.arrays, len(self.game.actions))
        self.reach = induction.reach(graph.arrays, self.policy)
        self.value = float(self.values[0])

    def __repr__(self) -> str:
        return f"<Solution of {self.game.title}: value {self.value:+.6f}>"

    @cached_property
    def tables(self) -> list[Table]:
        """Every table, in the order of play."""
        return [self.table(node) for node in np.flatnonzero(self.graph.simultaneous).tolist()]

    @cached_property
    def choices(self) -> list[Choice]:
        """Every choice that one seat makes alone, in the order of play."""
        alone = (self.graph.arrays.choices > 1).sum(axis=1) == 1
        return [self.choice(node) for node in np.flatnonzero(alone).tolist()]

    def table(self, node: int) -> Table:
        row, column = (self.policy[node, seat, self.graph.legal(node, seat)] for seat in SEATS)
        return Table(
            node,
            self.game.public_state(self.graph.states[node]),
            tuple(self.action_names(node, seat) for seat in SEATS),
            induction.table_at(self.graph.arrays, self.values, node),
            float(self.values[node]),
            row,
            column,
            bool(self.unique[node]),
            float(self.reach[node]),
        )

    def choice(self, node: int) -> Choice:
        table = self.table(node)
        seat = int(len(table.column) > 1)
        names, mix = table.picks[seat], table.column if seat else table.row
        values = dict(zip(names, table.matrix.ravel().tolist(), strict=True))
        best = tuple(name for name, chance in zip(names, mix, strict=True) if chance)
        return Choice(node, table.state, self.game.seats[seat], values, best, table.reach)

    def action_names(self, node: int, seat: int) -> tuple[str, ...]:
        state = self.graph.states[node]
        return tuple(self.game.action_name(state, seat, action) for action in self.graph.legal(node, seat).tolist())

    def payoff(self, policy: Floats) -> float:
        """The first seat's mean payoff when both seats follow a policy."""
        return float(induction.evaluate(self.graph.arrays, policy, induction.NOBODY)[0][0])

    def expected(self, score: Callable[[Any], float]) -> Floats:
        """By node: the mean, under the equilibrium, of any score of the final state."""
        scores = np.zeros(len(self.values))
        scores[self.graph.unfinished :] = list(map(score, self.graph.states[self.graph.unfinished :]))
        return induction.evaluate(self.graph.arrays._replace(payoff=scores), self.policy, induction.NOBODY)[0]

    def concedes(self, policy: Floats, seat: int) -> float:
        """What a best response gains, over the game's value, against a policy in this seat."""
        values, _ = induction.evaluate(self.graph.arrays, policy, 1 - seat)
        return max(0.0, (1 - 2 * seat) * (self.value - float(values[0])))

    def exploitability(self, policy: Floats) -> float:
        """The mean of what it concedes in the two seats."""
        return sum(self.concedes(policy, seat) for seat in SEATS) / 2

    def best_response(self, policy: Floats) -> Floats:
        """For each seat, the best reply to the policy in the other seat. Tied actions are split evenly."""
        reply = np.zeros_like(policy)
        for seat in SEATS:
            _, action_values = induction.evaluate(self.graph.arrays, policy, seat)
            gains = np.where(self.graph.masks[:, seat], (1 - 2 * seat) * action_values[:, seat], -np.inf)
            best = gains >= gains.max(axis=1, keepdims=True) - induction.TIE
            reply[:, seat] = best / best.sum(axis=1, keepdims=True)
        return reply


@once_per_game
def solution_of(game: Game[Any]) -> Solution:
    return Solution(graph_of(game))
