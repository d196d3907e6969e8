"""Any game's solver, and what follows from its values."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from flyer_env.errors import TooLargeError, roughly
from flyer_env.exact.arrays import Floats
from flyer_env.exact.graph import check_size, graph_of, is_solvable
from flyer_env.exact.induction import evaluate
from flyer_env.exact.solution import solution_of
from flyer_env.games.base import SEATS, Game, once_per_game
from flyer_env.games.solver import Needs, Policy, Solver, ValueFunction

MINUTES_TO_SOLVE, GIGABYTES = 5, 5
_SECONDS_A_STATE, _BYTES_A_STATE = 4e-5, 1e3


def check_needs(needs: Needs, title: str, task: str = "solve", minutes: int = MINUTES_TO_SOLVE) -> Needs:
    """For a game's own solver."""
    for needed, limit, unit in ((needs.seconds / 60, minutes, "minutes"), (needs.memory / 1e9, GIGABYTES, "GB")):
        if needed > limit:
            raise TooLargeError(
                f"{title} has so many states that it would take about {roughly(int(needed) + 1)} {unit} "
                f"to {task} exactly; the limit is {limit}"
            )
    return needs


class Listing:
    """The `Solver` that lists every state."""

    def __init__(self, game: Game[Any]) -> None:
        self.game = game

    def needs(self, policy: Policy | None = None) -> Needs:
        states = check_size(self.game)
        return Needs(states * _SECONDS_A_STATE, states * _BYTES_A_STATE, 0)

    def value(self, state: Any) -> float:
        return self._look_up(solution_of(self.game).values, state)

    def values_against(self, policy: Policy, seats: Sequence[int]) -> Iterator[ValueFunction]:
        arrays, table = graph_of(self.game).arrays, policy.table()
        return (partial(self._look_up, evaluate(arrays, table, 1 - seat)[0]) for seat in seats)

    def _look_up(self, values: Floats, state: Any) -> float:
        return float(values[graph_of(self.game).node(state)])

    def keep_everything(self) -> None:
        solution_of(self.game)

    def forget(self) -> None:
        """It uses no disk."""


@once_per_game
def solver_of(game: Game[Any]) -> Solver:
    """Most games' own solvers are for scenarios with too many states to list."""
    return Listing(game) if is_solvable(game) and not game.prefers_own_solver else game.own_solver or Listing(game)


def payoff_matrix(game: Game[Any], state: Any, value: ValueFunction) -> Floats:
    """The first seat's payoffs by pair of legal actions, from the values of the states that follow."""
    rows, columns = (game.legal_actions(state, seat) for seat in SEATS)
    cells = [[game.outcomes(state, (row, column)) for column in columns] for row in rows]
    return np.array([[sum(chance * value(after) for after, chance in odds.items()) for odds in row] for row in cells])


def concessions(game: Game[Any], policy: Policy, seats: Sequence[int] = SEATS) -> list[float]:
    """What a best response gains, over the game's value, against the policy in each of these seats."""
    if policy.known_as == "nash":  # by definition, and a solve may take minutes
        return [0.0] * len(seats)
    solver, start = solver_of(game), game.start()
    replies = [value(start) for value in solver.values_against(policy, seats)]
    return [max(0.0, (1 - 2 * seat) * (solver.value(start) - each)) for seat, each in zip(seats, replies, strict=True)]
