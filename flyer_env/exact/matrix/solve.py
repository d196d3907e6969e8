"""Equilibria of zero-sum matrix games of any size. Rows maximise."""

import math
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from flyer_env.errors import InputError
from flyer_env.exact.matrix.small_tables import ROUNDING, Flags, Floats, solve_each_small
from flyer_env.threads import in_slices

Value = TypeVar("Value", float, Floats)
Flag = TypeVar("Flag", bool, Flags)

TIE = 1e-12
"""The default tolerance, as a share of a table's payoff range."""
TABLES_PER_THREAD = 10_000


@dataclass(frozen=True, eq=False)
class Equilibrium(Generic[Value, Flag]):
    """Best play of a table. From `solve_matrices`, each field is an array with one entry per table."""

    value: Value
    """What the row player wins on average."""
    row: Floats
    """The chance of each row. Of several optimal mixes, this is the one of highest entropy."""
    column: Floats
    """The chance of each column, likewise."""
    unique: Flag
    """Whether neither player has another optimal mix."""


def solve_matrix(matrix: ArrayLike, tolerance: float | None = None) -> Equilibrium[float, bool]:
    """Solve an m × n table of the row player's payoffs.

    Payoffs within `tolerance` of each other are tied. It is 1e-12 of the table's payoff range by default.
    """
    table = _payoffs(matrix, 2, "a matrix must be a list of equally long rows")
    solved = _solve(table[None], tolerance)
    return Equilibrium(float(solved.value[0]), solved.row[0], solved.column[0], bool(solved.unique[0]))


def solve_matrices(matrices: ArrayLike, tolerance: float | None = None) -> Equilibrium[Floats, Flags]:
    """Solve an array of shape (tables, m, n), as `solve_matrix` would each table. Up to 3 × 3, it uses every core."""
    return _solve(_payoffs(matrices, 3, "matrices must be an array of shape (tables, rows, columns)"), tolerance)


def _solve(tables: Floats, tolerance: float | None) -> Equilibrium[Floats, Flags]:
    if tolerance is not None and not (isinstance(tolerance, Real) and 0 <= tolerance < math.inf):
        raise InputError(f"tolerance must be a finite number, 0 or more, not {tolerance!r:.40}")
    absolute, relative = (0.0, TIE) if tolerance is None else (float(tolerance), 0.0)
    count, rows, columns = tables.shape
    value, unique = np.empty(count), np.empty(count, dtype=np.bool_)
    row, column = np.empty((count, rows)), np.empty((count, columns))

    def solve_slice(start: int, stop: int) -> None:
        part = slice(start, stop)
        solve_each_small(tables[part], absolute, relative, value[part], row[part], column[part], unique[part])

    if max(rows, columns) <= 3:
        in_slices(solve_slice, count, TABLES_PER_THREAD)
    else:
        for index, table in enumerate(tables):
            value[index], row[index], column[index], unique[index] = _solve_large(table, absolute, relative)
    return Equilibrium(value, row, column, unique)


def _solve_large(table: Floats, absolute: float, relative: float) -> tuple[float, Floats, Floats, bool]:
    # SciPy is slow to import, and no game needs it.
    from flyer_env.exact.matrix.entropy import highest_entropy
    from flyer_env.exact.matrix.linear_program import optimal_play

    rows, columns = table.shape
    low, high = float(table.min()), float(table.max())
    if high - low <= absolute:
        return low + (high - low) / 2, np.full(rows, 1 / rows), np.full(columns, 1 / columns), False
    shrink = 0.5 if math.isinf(high - low) else 1.0
    span = shrink * high - shrink * low
    scaled = (shrink * table - shrink * low) / span
    slack = max(shrink * absolute / span + relative, ROUNDING)
    x, y = optimal_play(scaled, slack)
    row, row_unique = highest_entropy(scaled, x, y, slack)
    column, column_unique = highest_entropy(1 - scaled.T, y, x, slack)
    value = float(x.mix @ (shrink * table) @ y.mix) / shrink
    return min(max(value, low), high), row, column, row_unique and column_unique


def _payoffs(given: ArrayLike, dimensions: int, shape_rule: str) -> Floats:
    """Finite numbers, in a contiguous array with that many dimensions."""
    try:
        array = np.asarray(given)
    except ValueError:
        raise InputError(f"{shape_rule}, but the lengths differ") from None
    if 0 in array.shape[-2:]:
        raise InputError("a matrix needs at least one row and one column")
    if array.ndim != dimensions:
        raise InputError(f"{shape_rule}, but this has shape {array.shape}")
    if array.dtype.kind not in "biuf":
        for cell in np.asarray(given, dtype=object).flat:
            if not isinstance(cell, Real | Decimal):
                raise InputError(f"payoffs must be real numbers, not {cell!r:.40}")
    try:
        payoffs = np.ascontiguousarray(array, dtype=np.float64)
    except OverflowError:
        raise InputError("payoffs must be finite, but one is too large for a float") from None
    if not np.isfinite(payoffs).all():
        place = np.argwhere(~np.isfinite(payoffs))[0]
        raise InputError(f"payoffs must be finite, but the one at {place.tolist()} is {payoffs[tuple(place)]}")
    return payoffs
