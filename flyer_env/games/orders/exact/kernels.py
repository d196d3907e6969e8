"""The loops in which the induction spends its time."""

from __future__ import annotations

from collections.abc import Iterable
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flyer_env.games.orders.exact.axes import Values
from flyer_env.jit import LANES, kernel, sum_rows

Offsets = NDArray[np.uint64]
"""Unsigned, so that Numba does not check them for negative indices."""


class Rows(NamedTuple):
    """A sparse matrix of chances, row by row."""

    starts: NDArray[np.int64]
    columns: NDArray[np.uint32]
    chances: Values


def offsets(axes: Iterable[NDArray[Any]]) -> Offsets:
    """Every sum of one offset from each axis, in the order of an array with those axes."""
    total = np.zeros(1, np.int64)
    for axis in axes:
        total = (total[:, None] + axis).ravel()
    return total.view(np.uint64)


@kernel
def gathered(flat: Values, outer: Offsets, inner: Offsets) -> Values:
    found = np.empty((len(outer), len(inner)))
    for row in range(len(outer)):
        for column in range(len(inner)):
            found[row, column] = flat[outer[row] + inner[column]]
    return found


def as_rows(array: NDArray[Any], shape: tuple[int, ...]) -> tuple[NDArray[Any], NDArray[np.intp]]:
    """An array that broadcasts over a shape, with its later axes in full: its rows, and which goes with each of the
    shape's. NumPy's own broadcasting is slow when the last axis is short."""
    half = len(shape) // 2
    table = np.empty(array.shape[:half] + shape[half:], array.dtype)
    table[...] = array
    rows = np.empty(shape[:half], np.intp)
    rows[...] = np.arange(prod(array.shape[:half])).reshape(array.shape[:half])
    return table.reshape(-1, prod(shape[half:])), rows.ravel()


@kernel
def keep_better(
    best: Values, other: Values, sign: float, legal: NDArray[np.bool_], rows: NDArray[np.intp], kept: Values
) -> None:
    """The arrays of values are flat, and `kept` may be `best`."""
    width = legal.shape[1]
    for row in range(len(rows)):
        span = slice(row * width, (row + 1) * width)
        old, new, into, allowed = best[span], other[span], kept[span], legal[rows[row]]
        for column in range(width):
            one, two = old[column], new[column]
            into[column] = two if allowed[column] & (sign * two > sign * one) else one


@kernel
def add_weighted(total: Values, other: Values, weights: Values, rows: NDArray[np.intp]) -> None:
    width = weights.shape[1]
    for row in range(len(rows)):
        span = slice(row * width, (row + 1) * width)
        into, new, weight = total[span], other[span], weights[rows[row]]
        for column in range(width):
            into[column] += weight[column] * new[column]


@kernel
def joint_odds(
    cases: Values, own_rows: NDArray[np.int64], other_rows: NDArray[np.int64], own: Rows, other: Rows, width: int
) -> Rows:
    """The odds of two units' fates, which are independent within each case.

    The first three arrays are by pair and case. A column is `width` times one unit's fate, plus the other's.
    """
    fates = np.diff(own.starts)[own_rows.ravel()] * np.diff(other.starts)[other_rows.ravel()]
    most = fates[cases.ravel() > 0].sum()
    starts, columns, chances = np.zeros(len(cases) + 1, np.int64), np.empty(most, np.uint32), np.empty(most)
    entry_of, count = np.full((own.columns.max() + 1) * width, -1), 0
    for pair in range(len(cases)):
        for case in range(cases.shape[1]):
            if not cases[pair, case]:
                continue
            first, second = own_rows[pair, case], other_rows[pair, case]
            for one in range(own.starts[first], own.starts[first + 1]):
                for two in range(other.starts[second], other.starts[second + 1]):
                    column = own.columns[one] * width + other.columns[two]
                    if entry_of[column] < starts[pair]:
                        entry_of[column], columns[count], chances[count] = count, column, 0.0
                        count += 1
                    chances[entry_of[column]] += cases[pair, case] * own.chances[one] * other.chances[two]
        starts[pair + 1] = count
    return Rows(starts, columns[:count].copy(), chances[:count].copy())


@kernel
def fill_means(
    odds: Rows, later: Values, source: tuple[Offsets, Offsets], earlier: Values, target: tuple[Offsets, Offsets]
) -> None:
    """`earlier` = `odds` × `later`, along two axes. Offsets are by pair of those axes, and by all of the others.

    A few of the others at a time are copied side by side, so that the sums are vector instructions in the cache.
    """
    tile, mean = np.zeros((len(source[0]), LANES)), np.empty(LANES)
    for first in range(0, len(source[1]), LANES):
        reads, writes = source[1][first : first + LANES], target[1][first : first + LANES]
        for column, offset in enumerate(source[0]):
            for lane in range(len(reads)):
                tile[column, lane] = later[offset + reads[lane]]
        for row, offset in enumerate(target[0]):
            sum_rows(tile, odds.columns, odds.chances, odds.starts[row], odds.starts[row + 1], mean)
            for lane in range(len(writes)):
                earlier[offset + writes[lane]] = mean[lane]
