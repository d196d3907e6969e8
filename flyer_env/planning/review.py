"""A player's clear mistakes in a finished game that is too large to solve, as a search finds them."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import Any

from flyer_env.games.base import Game, once_per_game
from flyer_env.games.table import TableGame
from flyer_env.planning.search import Appraisal, Search
from flyer_env.play.review import Grade, Turns

FIRST_LOOK, SECOND_LOOK = 256, 2048
"""Simulations."""
PLAIN_SHARE = 0.25
"""Of those, for a game that is stepped in plain Python."""
MOST_SUSPECTS = 8
LEAST_SHARE = 0.02
LEAST_MISTAKE, STANDARD_ERRORS = 0.005, 2.5
"""What an estimated cost must exceed to be called a mistake."""


@dataclass
class SearchReview:
    """A review that goes a decision at a time, so that it can be paused.

    The best-looking of many noisy estimates looks better than it is. So a first look only names suspects, each with a
    better action, and a second look with fresh dice tests that one action against the one that was taken.
    """

    seat: int
    steps: list[int]
    """Those at which the player had a choice."""
    first_looks: list[Grade] = field(default_factory=list)
    second_looks: list[Grade | None] = field(default_factory=list)
    """None for a suspect that was cleared."""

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
        return sorted(filter(None, self.second_looks))

    def look_further(self, game: Game[Any], turns: Turns) -> None:
        first, second = _searches(game)
        if len(self.first_looks) < len(self.steps):
            self.first_looks.append(self._look(first, turns, self.steps[len(self.first_looks)])[0])
            return
        suspect = self._suspects[len(self.second_looks)]
        (grade, found), taken = self._look(second, turns, suspect.step), turns[suspect.step][1][self.seat]
        gap = min(grade.cost, found.values[suspect.best] - found.values[taken])
        error = math.hypot(found.errors[suspect.best], found.errors[taken])
        self.second_looks.append(grade if gap > max(LEAST_MISTAKE, STANDARD_ERRORS * error) else None)

    def _look(self, search: Search, turns: Turns, step: int) -> tuple[Grade, Appraisal]:
        """A hidden pick in the mix costs nothing, since any error in the other's mix makes one pick look best."""
        state, actions = turns[step]
        found, taken = search.appraise(state, self.seat), actions[self.seat]
        best = max(found.values, key=found.values.__getitem__)
        is_mixed = len(search.game.legal_actions(state, 1 - self.seat)) > 1 and found.mix[taken] >= LEAST_SHARE
        cost = 0.0 if is_mixed else found.values[best] - found.values[taken]
        return Grade(step, found.mix, found.values, best, cost, found.errors[taken]), found


@once_per_game
def _searches(game: Game[Any]) -> tuple[Search, Search]:
    share = 1 if isinstance(game, TableGame) else PLAIN_SHARE
    return Search(game, share * FIRST_LOOK, seed=1), Search(game, share * SECOND_LOOK, seed=2)
