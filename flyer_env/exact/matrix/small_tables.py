"""Zero-sum tables of up to 3 × 3, solved in closed form. Rows maximise.

A mix `x` guarantees `min_j x · column_j`. That function is concave, and linear between six lines across the triangle of
mixes: the three sides, and the three lines on which two columns pay alike. So the optimal mixes form a polygon whose
corners are among the points where two of those lines meet. Entropy is strictly concave, so on that polygon it peaks
either at the uniform mix or on a segment between two corners. The column player is the row player of `-tableᵀ`.

Most tables need none of this. If equally many rows and columns can be mixed to make each other indifferent, and every
other pick is clearly worse, that equilibrium is the only one.
"""

import math

import numpy as np
from numpy.typing import NDArray

from flyer_env.exact.matrix.triples import (
    Table,
    Triple,
    cross,
    cycled,
    distance,
    dot,
    folded,
    minus,
    over,
    plus,
    times,
    transposed,
)
from flyer_env.jit import kernel

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

ROUNDING = 1e-14
"""The finest tolerance that arithmetic can honour, as a share of the payoff range."""
CLEAR = 1e-4
"""A margin so wide that the textbook formulas lose no accuracy."""
NO_MIX = (0.0, 0.0, 0.0)
PURE = ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0))


@kernel
def solve_small(table: Floats, tolerance: float, row: Floats, column: Floats) -> tuple[float, bool]:
    """The value, and whether the equilibrium is unique. Each player's highest-entropy optimal mix is written out.

    Payoffs within `tolerance` of each other are tied.
    """
    return _solve(table, tolerance, 0.0, row, column)


@kernel
def solve_each_small(
    tables: Floats, absolute: float, relative: float, value: Floats, row: Floats, column: Floats, unique: Flags
) -> None:
    """The same for a stack of tables. The tolerance is `absolute`, plus `relative` times each table's range."""
    for index in range(len(tables)):
        value[index], unique[index] = _solve(tables[index], absolute, relative, row[index], column[index])


@folded
def _solve(table: Floats, absolute: float, relative: float, row: Floats, column: Floats) -> tuple[float, bool]:
    rows, columns = table.shape
    a, b, c = _load(table, 0), _load(table, min(1, rows - 1)), _load(table, rows - 1)
    low, high = min(min(a), min(b), min(c)), max(max(a), max(b), max(c))
    if high - low <= absolute:
        x, y, unique = _uniform(rows), _uniform(columns), rows * columns == 1
    else:
        shrink = 0.5 if math.isinf(high - low) else 1.0
        span = shrink * high - shrink * low
        scaled = _rescaled(a, shrink, low, span), _rescaled(b, shrink, low, span), _rescaled(c, shrink, low, span)
        slack = max(shrink * absolute / span + relative, ROUNDING)
        x, y, unique = _equilibrium(_padded(scaled, rows, columns), rows, columns, slack)
    _store(x, row, rows)
    _store(y, column, columns)
    value = dot(x, (dot(a, y), dot(b, y), dot(c, y)))
    return min(max(value, low), high), unique


@folded
def _load(table: Floats, row: int) -> Triple:
    """A row, with its last payoff repeated if it is short."""
    last = table.shape[1] - 1
    return float(table[row, 0]), float(table[row, min(1, last)]), float(table[row, last])


@folded
def _store(mix: Triple, out: Floats, picks: int) -> None:
    out[0] = mix[0]
    if picks > 1:
        out[1] = mix[1]
    if picks > 2:
        out[2] = mix[2]


@folded
def _rescaled(payoffs: Triple, shrink: float, low: float, span: float) -> Triple:
    """From 0 to 1. Shrinking first keeps the differences of huge payoffs finite."""
    return over(minus(times(payoffs, shrink), times((low, low, low), shrink)), span)


@folded
def _padded(table: Table, rows: int, columns: int) -> Table:
    """With the rows and columns that it lacks made so bad that their owner would never pick them."""
    bad_row, bad_column = (-1.0, -1.0, -1.0), (2.0, 2.0, 2.0)
    a, b, c = transposed(table)
    a, b, c = transposed((a, b if columns > 1 else bad_column, c if columns > 2 else bad_column))
    return a, b if rows > 1 else bad_row, c if rows > 2 else bad_row


@folded
def _equilibrium(table: Table, rows: int, columns: int, slack: float) -> tuple[Triple, Triple, bool]:
    margin = max(CLEAR, 10 * slack)
    x, y = _clear_part_mix(table, margin)
    if x == NO_MIX:
        x, y = _clear_full_mix(table, margin)
    if x != NO_MIX:
        return x, y, True
    losses = minus(NO_MIX, table[0]), minus(NO_MIX, table[1]), minus(NO_MIX, table[2])
    x, x_unique = _optimal_mix(transposed(table), rows, slack)
    y, y_unique = _optimal_mix(losses, columns, slack)
    return x, y, x_unique and y_unique


@folded
def _clear_part_mix(table: Table, margin: float) -> tuple[Triple, Triple]:
    """Each cell takes a turn at the top left, either as a saddle point or with its row and column left unused."""
    rows = columns = PURE
    for _ in range(3):
        for _ in range(3):
            (corner, over_a, over_b), (beside_a, a, b), (beside_c, c, d) = table
            if min(min(over_a, over_b) - corner, corner - max(beside_a, beside_c)) > margin:
                return rows[0], columns[0]
            x1, x2, y1, y2 = abs(d - c), abs(a - b), abs(d - b), abs(a - c)
            crossing = max(min(a, d) - max(b, c), min(b, c) - max(a, d))
            column_lead = x1 * (beside_a - a) + x2 * (beside_c - c)
            row_lead = y1 * (a - over_a) + y2 * (b - over_b)
            if min(crossing, column_lead, row_lead) > margin:
                x, y = plus(times(rows[1], x1), times(rows[2], x2)), plus(times(columns[1], y1), times(columns[2], y2))
                return over(x, x1 + x2), over(y, y1 + y2)
            table, columns = transposed(cycled(transposed(table))), cycled(columns)
        table, rows = cycled(table), cycled(rows)
    return NO_MIX, NO_MIX


@folded
def _clear_full_mix(table: Table, margin: float) -> tuple[Triple, Triple]:
    """Mixes of all three picks, against which all three replies pay alike."""
    columns = transposed(table)
    x = cross(minus(columns[1], columns[0]), minus(columns[2], columns[0]))
    y = cross(minus(table[1], table[0]), minus(table[2], table[0]))
    if min(x + y) > margin or max(x + y) < -margin:
        return over(x, sum(x)), over(y, sum(y))
    return NO_MIX, NO_MIX


@kernel
def _optimal_mix(replies: Table, picks: int, slack: float) -> tuple[Triple, bool]:
    """The optimal mix of highest entropy, and whether it is the only one. `replies[j][i]` is what pick `i` wins."""
    corners = _optimal_corners(replies, picks, slack)
    best = corners[0]
    unique = True
    for corner in corners:
        # Moving a cell by `slack` moves a lone equilibrium about as far, but the two ends of a tie are far apart.
        unique &= distance(corner, best) <= math.sqrt(slack)
    if unique or best == _uniform(picks):
        return best, unique
    for i in range(len(corners)):
        for j in range(i):
            mix = _entropy_peak(corners[i], corners[j])
            if _entropy(mix) > _entropy(best):
                best = mix
    return best, False


@kernel
def _optimal_corners(replies: Table, picks: int, slack: float) -> list[Triple]:
    """The distinct corners of the optimal polygon, simplest first, after the uniform mix if that is optimal."""
    a, b, c = replies
    lines = (PURE[0], PURE[1], PURE[2], minus(a, b), minus(b, c), minus(c, a))
    mixes = [_uniform(picks)]
    value = _guarantee(mixes[0], replies)
    for i in range(6):
        for j in range(i):
            mixes.append(_as_mix(_meeting(lines[j], lines[i]), picks))
            value = max(value, _guarantee(mixes[-1], replies))
    corners: list[Triple] = []
    for mix in mixes:
        wanted = _guarantee(mix, replies) >= value - slack
        for corner in corners:
            wanted &= distance(mix, corner) > ROUNDING
        if wanted:
            corners.append(mix)
    return corners


@folded
def _meeting(u: Triple, v: Triple) -> Triple:
    """Weights `x` with `x · u = x · v = 0`. A step of elimination keeps them accurate when `u` and `v` nearly agree."""
    pivot = 0 if abs(u[0]) >= max(abs(u[1]), abs(u[2])) else 1 if abs(u[1]) >= abs(u[2]) else 2
    if u[pivot] == 0:
        return NO_MIX
    u = over(u, u[pivot])
    return cross(u, minus(v, times(u, v[pivot])))


@folded
def _as_mix(weights: Triple, picks: int) -> Triple:
    """Weights as chances of the first `picks` picks. A point outside the triangle becomes a harmless one inside it."""
    a, b, c = weights if sum(weights) > 0 else minus(NO_MIX, weights)
    kept = (a if a > 0 else 0.0, b if b > 0 and picks > 1 else 0.0, c if c > 0 and picks > 2 else 0.0)
    return over(kept, sum(kept)) if sum(kept) > 0 else PURE[0]


@kernel
def _entropy_peak(start: Triple, end: Triple) -> Triple:
    """The mix of highest entropy between two, by bisection on the slope."""
    step = minus(end, start)
    while distance(start, end) > ROUNDING:
        middle = times(plus(start, end), 0.5)
        slope = dot(step, _surprise(middle))
        start, end = middle if slope >= 0 else start, middle if slope <= 0 else end
    return start if _entropy(start) >= _entropy(end) else end


@folded
def _surprise(mix: Triple) -> Triple:
    never = 1e-300
    return -math.log(mix[0] + never), -math.log(mix[1] + never), -math.log(mix[2] + never)


@folded
def _entropy(mix: Triple) -> float:
    return dot(mix, _surprise(mix))


@folded
def _guarantee(mix: Triple, replies: Table) -> float:
    return min(dot(mix, replies[0]), dot(mix, replies[1]), dot(mix, replies[2]))


@folded
def _uniform(picks: int) -> Triple:
    return _as_mix((1.0, 1.0, 1.0), picks)
