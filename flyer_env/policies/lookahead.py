"""Best play, one step at a time, from the exact values of the states that follow."""

from __future__ import annotations

from itertools import product
from typing import Any

import numpy as np

from flyer_env.games.base import SEATS, Game
from flyer_env.graph.arrays import Floats
from flyer_env.memo import Memo
from flyer_env.policies.agent import Agent, Decisions
from flyer_env.solver import solution_of
from flyer_env.solver.induction import TIE
from flyer_env.solver.matrix import solve_matrix


class Lookahead(Agent):
    """The equilibrium of any game that can be solved, whether by listing its states or in a way of its own."""

    fixed = True

    def __init__(self, game: Game[Any]) -> None:
        super().__init__(game)
        self._solved = Memo(self._solve, limit=20_000)

    def value(self, state: Any) -> float:
        """The first seat's."""
        if (own := self.game.exact_value(state)) is not None:
            return own
        solution = solution_of(self.game)
        return float(solution.values[solution.graph.node(state)])

    def solved(self, state: Any) -> tuple[Floats, tuple[Floats, Floats]]:
        """The first seat's payoffs by pair of legal actions, and each seat's best mix."""
        return self._solved[state]

    def _solve(self, state: Any) -> tuple[Floats, tuple[Floats, Floats]]:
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
