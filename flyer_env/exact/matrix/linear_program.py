"""One equilibrium of a table of any size, and the picks that any equilibrium uses.

The row player maximises `v` over mixes `x`, with `surplus = tableᵀx - v` never negative. The price of a column's
surplus is that column's chance, and the price of a row's chance is that row's shortfall, so one program solves both.

Along the central path, a pick's chance times its shortfall equals the barrier. As the barrier falls, a pick that some
equilibrium uses keeps its chance, and any other keeps its shortfall. Watching which, just as the barrier passes the
tolerance, tells a tie from a near tie. A simplex method, which stops at one corner within about 1e-9, cannot.
"""

from typing import NamedTuple

import numpy as np

from flyer_env.exact.matrix.barrier import CentralPath, shifts
from flyer_env.exact.matrix.small_tables import Floats

LAST_BARRIER = 1e-24
NEGLIGIBLE = 1e-13
"""A smaller chance than this comes of rounding, or of the barrier never quite reaching 0."""


class Play(NamedTuple):
    """One player's side of the solution."""

    mix: Floats
    """An optimal mix."""
    middle: Floats
    """Chances from the middle of the set of optimal mixes: 0 only for the picks that none of them uses."""


def optimal_play(table: Floats, slack: float) -> tuple[Play, Play]:
    """The row and the column player's, for payoffs from 0 to 1 that are tied when within `slack`."""
    rows, columns = table.shape
    if rows > columns:  # The work grows as the square of the rows.
        column, row = optimal_play(1 - table.T, slack)
        return row, column
    path = _Maximin(table)
    path.descend(slack)
    before = path.room / path.price
    path.descend(slack / 10)
    keeps_room = path.room / path.price > before
    row_middle, column_middle = (path.room * keeps_room)[:rows], (path.price * ~keeps_room)[rows:]
    path.descend(LAST_BARRIER)
    return Play(_as_mix(path.room[:rows]), row_middle), Play(_as_mix(path.price[rows:]), column_middle)


class _Maximin(CentralPath):
    """Rooms are `(x, surplus)`, and prices are `(shortfall, y)`."""

    def __init__(self, table: Floats) -> None:
        rows, columns = table.shape
        x, y, moves = np.full(rows, 1 / rows), np.full(columns, 1 / columns), shifts(rows)
        super().__init__(
            room=np.concatenate([x, x @ table + 1]),
            price=np.concatenate([2 - table @ y, y]),
            span=np.block([[moves, np.zeros((rows, 1))], [table.T @ moves, -np.ones((columns, 1))]]),
        )

    def derivatives(self) -> tuple[Floats, Floats]:
        """Any allowed move changes `price · room` exactly as it changes `-v`."""
        return self.price, np.zeros_like(self.price)


def _as_mix(weights: Floats) -> Floats:
    kept = np.where(weights > NEGLIGIBLE, weights, 0.0)
    return kept / float(kept.sum())
