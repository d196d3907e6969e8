"""One decision's simulations: which to run next, and what they show."""

from __future__ import annotations

from itertools import product

import numpy as np
from numpy.typing import NDArray

from flyer_env.envs.arenas import Slots
from flyer_env.exact import solve_matrix
from flyer_env.exact.arrays import Floats

CAUTION = 0.25
"""An option that the network finds e times less likely must come out this many standard errors better."""
HOPELESS = 2.0
"""An option that is so many standard errors behind is tried no further."""


class Trial:
    """The seat's own options come first, and then the other seat's. Every pair of them meets the same dice.

    If it `halves`, the options run in heats, and at most the better half goes on from each. That is sequential
    halving (Karnin et al., 2013).
    """

    def __init__(
        self, options: list[Slots], priors: list[Floats], dice: NDArray[np.uint64], *, replies: bool, halves: bool
    ) -> None:
        """There is one of `dice` for each simulation. It `replies` to the other's prior, or else solves the table."""
        self.options, self.priors, self.dice, self.replies = options, priors, dice, replies
        self.heats_left = (len(options[0]) - 1).bit_length() if halves else 1
        self.simulations_a_heat = len(dice) // self.heats_left
        self.payoffs = np.zeros((*map(len, options), 0))
        """To the seat, by pair of options and then by roll of the dice."""

    def heat(self, seat: int) -> tuple[Slots, NDArray[np.uint64]]:
        """Each simulation's first actions, in seat order, and its dice."""
        pairs = np.array(list(product(*self.options)))[:, :: 1 - 2 * seat]
        dice = self.dice[self.payoffs.shape[2] :][: max(2, self.simulations_a_heat // len(pairs))]
        return np.repeat(pairs, len(dice), axis=0), np.tile(dice, len(pairs))

    def record(self, payoffs: Floats) -> None:
        self.payoffs = np.concatenate([self.payoffs, payoffs.reshape(*self.payoffs.shape[:2], -1)], axis=2)
        self.heats_left -= 1
        if self.heats_left:
            scores, noise = self._scores()
            kept = np.argsort(-scores)[: (len(scores) + 1) // 2]
            kept = kept[scores[kept] >= scores.max() - HOPELESS * noise]
            self.options[0], self.priors[0], self.payoffs = (
                self.options[0][kept],
                self.priors[0][kept],
                self.payoffs[kept],
            )
            self.heats_left *= len(kept) > 1

    def mixes(self) -> tuple[Floats, Floats]:
        """Both seats'. Each leaves the network's mix only as far as the simulations give reason to."""
        (own, other), table = self.priors, self.payoffs.mean(axis=2)
        if self.replies:
            return np.eye(len(own))[self._scores()[0].argmax() if len(own) > 1 else 0], other
        solved, noise = solve_matrix(table), _noise(self.payoffs.reshape(table.size, -1))
        regret = (table @ other).max() - (own @ table).min()
        trust = regret**2 / (regret**2 + 4 * noise**2 + 1e-18)
        return own + trust * (solved.row - own), other + trust * (solved.column - other)

    def _scores(self) -> tuple[Floats, float]:
        outcomes = self.priors[1] @ self.payoffs
        noise = _noise(outcomes)
        return outcomes.mean(axis=1) + (CAUTION * noise + 1e-9) * np.log(self.priors[0] + 1e-9), noise


def _noise(outcomes: Floats) -> float:
    """The standard error of a gap between two rows' means. The luck that a roll gives to all of them cancels."""
    residuals = outcomes - outcomes.mean(axis=0) - outcomes.mean(axis=1, keepdims=True) + outcomes.mean()
    rows, rolls = outcomes.shape
    return float(np.sqrt(2 * np.square(residuals).sum() / ((rows - 1) * (rolls - 1) * rolls)))
