"""A search over the exact odds of the dice, for Aces High, whose picks are too close for samples to tell apart."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from flyer_env.dice import Odds
from flyer_env.exact import solve_matrix
from flyer_env.exact.arrays import Floats
from flyer_env.games.base import SEATS, Game
from flyer_env.memo import Memo
from flyer_env.opponents import Decisions
from flyer_env.opponents.actor_critic import ActorCritic
from flyer_env.opponents.agent import StateByState
from flyer_env.opponents.generalists import generalist

POSITIONS = 128
_REMEMBERED = 20_000

Cells = Sequence[Odds[Any]]


class TreeSearch(StateByState):
    """Opens the likeliest positions ahead, and solves them backwards from the generalist's values of those beyond."""

    def __init__(self, game: Game[Any], positions: int = POSITIONS) -> None:
        """It opens no more once it has met so many `positions`."""
        super().__init__(game)
        guide = generalist(game)
        assert isinstance(guide, ActorCritic)
        self.guide, self.positions = guide, positions
        self._cells = Memo(self._cells_of, limit=_REMEMBERED)

    def choose(self, state: Any, seat: int) -> dict[int, float]:
        opened, beyond = self._explored(state)

        def table(state: Any) -> Floats:
            means = [sum(chance * values[after] for after, chance in odds.items()) for odds in opened[state]]
            return np.reshape(means, (len(self.game.legal_actions(state, 0)), -1))

        values: Memo[Any, float] = Memo(lambda each: _value(table(each)))
        values.update(self._outlooks(beyond))
        best = solve_matrix(table(state))
        return dict(zip(self.game.legal_actions(state, seat), (best.row, best.column)[seat].tolist(), strict=True))

    def _cells_of(self, state: Any) -> Cells:
        return self.game.cells(state, *(self.game.legal_actions(state, seat) for seat in SEATS))

    def _explored(self, root: Any) -> tuple[dict[Any, Cells], list[Any]]:
        """Those that were opened, and those beyond from the likeliest down, if both seats play at random."""
        opened, ended, reach = dict[Any, Cells](), dict[Any, None](), defaultdict[Any, float](float, {root: 1.0})
        while reach and len(opened) + len(reach) <= self.positions:
            state = max(reach, key=reach.__getitem__)
            cells = opened[state] = self._cells[state]
            share = reach.pop(state) / len(cells)
            for after, chance in (outcome for odds in cells for outcome in odds.items()):
                if self.game.is_over(after):
                    ended[after] = None
                elif after not in opened:
                    reach[after] += share * chance
        return opened, [*sorted(reach, key=reach.__getitem__, reverse=True), *ended]

    def _outlooks(self, states: list[Any]) -> Mapping[Any, float]:
        """The first seat's. One volley can end in hundreds of ways, so the network values only the likeliest."""
        game = self.game
        values = {state: game.payoff(state) for state in states}
        playing = [state for state in states if not game.is_over(state)]
        if asked := playing[: 1 + self.positions // 2]:
            seats = [int(len(game.legal_actions(state, 0)) < 2) for state in asked]
            outlooks = self.guide.outlook(Decisions(game, asked, seats).observations, np.array(seats))
            to_come = float(np.mean(outlooks - [values[state] for state in asked]))
            values |= {state: values[state] + to_come for state in playing}
            values.update(zip(asked, outlooks.tolist(), strict=True))
        return values


def _value(table: Floats) -> float:
    lower, upper = table.min(axis=1).max(), table.max(axis=0).min()
    return float(lower) if lower == upper else solve_matrix(table).value
