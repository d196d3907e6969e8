"""What each of a player's decisions in a finished game cost: exactly from a solver, or as a search estimates it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from flyer_env.games.base import Actions, Game
from flyer_env.games.table import TableGame
from flyer_env.opponents.lookahead import Lookahead
from flyer_env.play.advice import _Simulator as Simulator

Turns = Sequence[tuple[Any, Actions]]
"""Each state of a game, with the actions that were played in it."""

NEGLIGIBLE = 0.0005
FIRST_LOOK, SECOND_LOOK = 200, 1600
"""Simulations."""
MOST_SUSPECTS = 8
LEAST_MISTAKE, STANDARD_ERRORS = 0.005, 2.5
"""What an estimated cost must exceed to be called a mistake."""


class Grade(NamedTuple):
    """One decision. The dicts are by legal action, and payoffs are the player's."""

    step: int
    mix: dict[int, float]
    values: dict[int, float]
    best: int
    cost: float
    error: float | None = None
    """The standard error of an estimated cost."""
    hindsight: dict[int, float] | None = None
    """The values against the action that the opponent took."""


class Account(NamedTuple):
    """payoff = value − cost + gifts + guesses + dice."""

    value: float
    cost: float
    gifts: float
    guesses: float
    dice: float


def exact_review(game: Game[Any], turns: Turns, seat: int, payoff: float) -> tuple[Account, list[Grade]]:
    solved, grades, values = Lookahead(game, whole_game=True).solved, [], []
    gifts = guesses = cells = 0.0
    for step, (state, actions) in enumerate(turns):
        matrix, mixes = solved[state]
        matrix, legal = -matrix.T if seat else matrix, game.legal_actions(state, seat)
        own, reply = legal.index(actions[seat]), game.legal_actions(state, 1 - seat).index(actions[1 - seat])
        worth = matrix @ mixes[1 - seat]
        value, cell = float(mixes[seat] @ worth), float(matrix[own, reply])
        cost, gift = max(0.0, value - float(worth[own])), max(0.0, float(mixes[seat] @ matrix[:, reply]) - value)
        gifts, guesses, cells = gifts + gift, guesses + cell - (value - cost + gift), cells + cell
        values.append(value)
        if len(legal) > 1:
            mix, worths, hindsight = (
                dict(zip(legal, row.tolist(), strict=True)) for row in (mixes[seat], worth, matrix[:, reply])
            )
            grades.append(Grade(step, mix, worths, max(mix, key=mix.__getitem__), cost, None, hindsight))
    dice = sum(values[1:]) + payoff - cells
    return Account(values[0], sum(grade.cost for grade in grades), gifts, guesses, dice), grades


@dataclass
class SearchReview:
    """A review that goes a decision at a time, so that it can be paused.

    The best-looking of many noisy estimates looks better than it is. So a first look only names suspects, each with a
    better action, and a second look with fresh dice measures that one action against the one that was taken.
    """

    seat: int
    steps: list[int]
    """Those at which the player had a choice."""
    first_looks: list[Grade] = field(default_factory=list)
    second_looks: list[Grade] = field(default_factory=list)

    @classmethod
    def of(cls, game: Game[Any], turns: Turns, seat: int) -> SearchReview:
        return cls(seat, [step for step, (state, _) in enumerate(turns) if len(game.legal_actions(state, seat)) > 1])

    @property
    def _suspects(self) -> list[Grade]:
        costly = (grade for grade in self.first_looks if grade.cost > LEAST_MISTAKE)
        return sorted(costly, key=lambda grade: (grade.error or 0) - grade.cost)[:MOST_SUSPECTS]

    @property
    def progress(self) -> float:
        """The share of the simulations that are done."""
        suspects = len(self._suspects) if len(self.first_looks) == len(self.steps) else MOST_SUSPECTS
        done = FIRST_LOOK * len(self.first_looks) + SECOND_LOOK * len(self.second_looks)
        return done / (FIRST_LOOK * len(self.steps) + SECOND_LOOK * suspects) if self.steps else 1.0

    @property
    def mistakes(self) -> list[Grade]:
        """In the order of play."""
        return sorted(
            grade
            for grade in self.second_looks
            if grade.cost > max(LEAST_MISTAKE, STANDARD_ERRORS * (grade.error or 0))
        )

    def look_further(self, game: Game[Any], turns: Turns) -> None:
        if len(self.first_looks) < len(self.steps):
            self.first_looks.append(self._look(game, turns, self.steps[len(self.first_looks)], FIRST_LOOK))
        else:
            suspect = self._suspects[len(self.second_looks)]
            self.second_looks.append(self._look(game, turns, suspect.step, SECOND_LOOK, suspect.best))

    def _look(self, game: Game[Any], turns: Turns, step: int, simulations: int, better: int | None = None) -> Grade:
        (state, actions), seat, seed = turns[step], self.seat, 2 * step + (better is not None)
        legal = game.legal_actions(state, seat)
        episodes = max(4, simulations // len(legal) // (1 if isinstance(game, TableGame) else 8))
        found = Simulator(game, episodes, seed).verdict(state)
        assert found.playouts is not None
        payoffs = dict(
            zip(legal, (1 - 2 * seat) * np.tensordot(found.playouts, found.mixes[1 - seat], (1 - seat, 0)), strict=True)
        )
        values, taken = {action: float(each.mean()) for action, each in payoffs.items()}, actions[seat]
        best = max(values, key=values.__getitem__) if better is None else better
        error = float((payoffs[best] - payoffs[taken]).std(ddof=1)) / math.sqrt(episodes)
        mix = dict(zip(legal, found.mixes[seat].tolist(), strict=True))
        return Grade(step, mix, values, best, max(0.0, values[best] - values[taken]), error)
