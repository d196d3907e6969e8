"""Among a player's optimal mixes, the one of highest entropy.

Every optimal mix keeps to the picks that are used, and makes all the replies that are used pay alike. If those
equations have one solution, it is the only optimal mix.

Otherwise `Σ x log x` is minimised over the mixes that guarantee the value less `slack`. That polytope is very thin, but
it has an inside for the central path to cross, and no point of it concedes more than the slack.
"""

import math

import numpy as np

from flyer_env.exact.matrix.barrier import CentralPath, shifts
from flyer_env.exact.matrix.linear_program import Play
from flyer_env.exact.matrix.small_tables import Floats

LAST_BARRIER = 1e-20
"""The peak is found to within the square root of this, at worst."""


def highest_entropy(table: Floats, own: Play, other: Play, slack: float) -> tuple[Floats, bool]:
    """The row player's optimal mix of highest entropy, and whether it is the only one."""
    # Near ties leave the tiniest chances undecided, which hardly makes a second equilibrium.
    sizeable = own.middle > min(math.sqrt(slack), 0.1 / len(table))
    if _fixes_the_mix(table[sizeable][:, other.middle > 0], slack):
        return own.mix, True
    picks = (own.middle > 0) | (own.mix > 0)
    path = _Entropy(table[picks], own.mix[picks], slack)
    path.descend(LAST_BARRIER)
    mix = np.zeros_like(own.mix)
    mix[picks] = path.room[: path.picks]
    return mix / float(mix.sum()), False


def _fixes_the_mix(used: Floats, slack: float) -> bool:
    """Whether every change of mix changes what some column pays."""
    picks, replies = used.shape
    if picks <= 1:
        return True
    if picks > replies:
        return False
    return bool(np.linalg.matrix_rank(used[1:] - used[0], tol=slack * math.sqrt(replies)) == picks - 1)


class _Entropy(CentralPath):
    """Rooms are `(x, tableᵀx - floor)`, where the floor is `slack` below what `mix` guarantees."""

    def __init__(self, table: Floats, mix: Floats, slack: float) -> None:
        self.picks, replies = table.shape
        inwards = slack / 2 * (1 / self.picks - mix)
        payoffs = mix @ table
        room = np.concatenate([mix + inwards, payoffs - payoffs.min() + slack + inwards @ table])
        normals = replies < self.picks  # Either describes the allowed moves, and the fewer columns the faster.
        if normals:
            span = np.block([[table, np.ones((self.picks, 1))], [-np.eye(replies), np.zeros((replies, 1))]])
        else:
            moves = shifts(self.picks)
            span = np.vstack([moves, table.T @ moves])
        super().__init__(room, 1 / room, span, normals)

    def derivatives(self) -> tuple[Floats, Floats]:
        chances, surpluses = self.room[: self.picks], np.zeros(len(self.room) - self.picks)
        return np.concatenate([np.log(chances), surpluses]), np.concatenate([1 / chances, surpluses])
