"""Best play, one step at a time, from the exact values of the states that follow."""

from __future__ import annotations

from itertools import product
from typing import Any

import numpy as np

from flyer_env.exact import is_solvable, solution_of
from flyer_env.exact.arrays import Floats
from flyer_env.exact.induction import TIE
from flyer_env.exact.matrix.solve import solve_matrix
from flyer_env.games.base import SEATS, Game, once_per_game
from flyer_env.games.solver import Solver
from flyer_env.memo import Memo
from flyer_env.opponents.agent import Agent, Decisions


@once_per_game
def own_solver_of(game: Game[Any]) -> Solver | None:
    """None for a game that has none, or whose states can be listed."""
    return None if is_solvable(game) else game.own_solver


class Lookahead(Agent):
    """The equilibrium of any game that can be solved, whether by listing its states or in a way of its own."""

    fixed = True

    def __init__(self, game: Game[Any], *, whole_game: bool = False) -> None:
        """With `whole_game`, one solve serves every turn. Otherwise it is solved again for play past the opening."""
        super().__init__(game)
        self._whole_game = whole_game
        self._solved = Memo(self._solve, limit=20_000)

    def value(self, state: Any) -> float:
        """The first seat's."""
        if solver := own_solver_of(self.game):
            return solver.value(state)
        solution = solution_of(self.game)
        return float(solution.values[solution.graph.node(state)])

    def solved(self, state: Any) -> tuple[Floats, tuple[Floats, Floats]]:
        """The first seat's payoffs by pair of legal actions, and each seat's best mix."""
        return self._solved[state]

    def _solve(self, state: Any) -> tuple[Floats, tuple[Floats, Floats]]:
        if self._whole_game and (solver := own_solver_of(self.game)):
            solver.keep_everything()
        rows, columns = (self.game.legal_actions(state, seat) for seat in SEATS)
        cells = (self.game.outcomes(state, actions) for actions in product(rows, columns))
        worth = [sum(chance * self.value(after) for after, chance in odds.items()) for odds in cells]
        matrix = np.reshape(worth, (len(rows), len(columns)))
        best = solve_matrix(matrix, TIE)
        return matrix, (best.row, best.column)

    def probabilities(self, decisions: Decisions) -> Floats:
        chances = np.zeros((len(decisions), len(self.game.actions)))
        for row, state, seat in zip(chances, decisions.states, decisions.seats, strict=True):
            row[list(self.game.legal_actions(state, seat))] = self.solved(state)[1][seat]
        return chances
