"""Best play, one step at a time, from a solver's values. These agents need no list of the game's states."""

from __future__ import annotations

from typing import Any

import numpy as np

from flyer_env.exact.arrays import Floats
from flyer_env.exact.induction import TIE
from flyer_env.exact.matrix.solve import solve_matrix
from flyer_env.exact.solver import payoff_matrix, solver_of
from flyer_env.games.base import SEATS, Game
from flyer_env.memo import Memo
from flyer_env.opponents.agent import Agent, StateByState


class Lookahead(StateByState):
    """The equilibrium."""

    known_as = "nash"

    def __init__(self, game: Game[Any], *, whole_game: bool = False) -> None:
        """With `whole_game`, one solve serves every turn. Otherwise it is solved again for play past the opening."""
        super().__init__(game)
        solver_of(game).needs()  # a scenario past the limits is refused now, and not in the middle of play
        self._whole_game = whole_game
        self.solved = Memo(self._solve, limit=20_000)

    def _solve(self, state: Any) -> tuple[Floats, tuple[Floats, Floats]]:
        """The first seat's payoffs by pair of legal actions, and each seat's best mix."""
        if self._whole_game:
            solver_of(self.game).keep_everything()
        matrix = payoff_matrix(self.game, state, solver_of(self.game).value)
        best = solve_matrix(matrix, TIE)
        return matrix, (best.row, best.column)

    def choose(self, state: Any, seat: int) -> dict[int, float]:
        return dict(zip(self.game.legal_actions(state, seat), self.solved[state][1][seat].tolist(), strict=True))


class BestResponse(StateByState):
    """The exact best reply to an agent, in either seat. Tied actions are split evenly."""

    def __init__(self, rival: Agent) -> None:
        super().__init__(rival.game)
        rival.check_gradable()
        self.rival, self._values = rival, list(solver_of(rival.game).values_against(rival, SEATS))

    def choose(self, state: Any, seat: int) -> dict[int, float]:
        matrix = payoff_matrix(self.game, state, self._values[1 - seat])
        values = (-matrix.T if seat else matrix) @ list(self.rival.mix(state, 1 - seat).values())
        best = np.compress(values >= values.max() - TIE, self.game.legal_actions(state, seat)).tolist()
        return dict.fromkeys(best, 1 / len(best))
