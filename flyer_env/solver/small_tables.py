"""Zero-sum tables of up to 3 × 3, solved in closed form. Rows maximise.

A mix `x` guarantees `min_j x · column_j`. That function is concave, and linear between six lines across the triangle of
mixes: the three sides, and the three lines on which two columns pay alike. So the optimal mixes form a polygon whose
corners are among the points where two of those lines meet. Entropy is strictly concave, so on that polygon it peaks
either at the uniform mix or on a segment between two corners. The column player is the row player of `-tableᵀ`.

Most tables need none of this. If equally many rows and columns can be mixed to make each other indifferent, and every
other pick is clearly worse, that equilibrium is the only one.

Payoffs are rescaled to run from 0 to 1, and kept in tuples, which Numba holds in registers.
"""

import math

import numpy as np
from numpy.typing import NDArray

from flyer_env.jit import inlined, kernel

Floats = NDArray[np.float64]
Triple = tuple[float, float, float]
Table = tuple[Triple, Triple, Triple]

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
    rows, columns = table.shape
    low, high = extremes(table)
    if high - low <= tolerance:
        x, y, unique = _uniform(rows), _uniform(columns), rows * columns == 1
    else:
        shrink = 0.5 if math.isinf(high - low) else 1.0
        span = shrink * high - shrink * low
        scaled = _rescaled(table, shrink, low, span)
        x, y, unique = _equilibrium(scaled, rows, columns, max(shrink * tolerance / span, ROUNDING))
    value = 0.0
    for i in range(rows):
        row[i] = x[i]
        for j in range(columns):
            value += x[i] * y[j] * table[i, j]
    for j in range(columns):
        column[j] = y[j]
    return min(max(value, low), high), unique


@inlined
def extremes(table: Floats) -> tuple[float, float]:
    """The lowest and the highest payoff."""
    low = high = table[0, 0]
    for i in range(table.shape[0]):
        for j in range(table.shape[1]):
            low, high = min(low, table[i, j]), max(high, table[i, j])
    return low, high


@kernel
def _rescaled(table: Floats, shrink: float, low: float, span: float) -> Table:
    """Payoffs from 0 to 1, filled out to 3 × 3 with picks that their owner would never make."""
    rows, columns = table.shape

    def cell(i: int, j: int) -> float:
        if i >= rows:
            return -1.0
        return float(shrink * table[i, j] - shrink * low) / span if j < columns else 2.0

    return (
        (cell(0, 0), cell(0, 1), cell(0, 2)),
        (cell(1, 0), cell(1, 1), cell(1, 2)),
        (cell(2, 0), cell(2, 1), cell(2, 2)),
    )


@kernel
def _equilibrium(table: Table, rows: int, columns: int, slack: float) -> tuple[Triple, Triple, bool]:
    margin = max(CLEAR, 10 * slack)
    x, y = _strict_saddle(table, margin)
    if x == NO_MIX:
        x, y = _strict_full_mix(table, margin)
    if x == NO_MIX:
        x, y = _strict_two_way_mix(table, margin)
    if x != NO_MIX:
        return x, y, True
    losses = (_minus(NO_MIX, table[0]), _minus(NO_MIX, table[1]), _minus(NO_MIX, table[2]))
    x, x_unique = _optimal_mix(_transposed(table), rows, slack)
    y, y_unique = _optimal_mix(losses, columns, slack)
    return x, y, x_unique and y_unique


@kernel
def _strict_saddle(table: Table, margin: float) -> tuple[Triple, Triple]:
    """A cell that is clearly the least of its row and the greatest of its column."""
    for i in range(3):
        for j in range(3):
            rest_of_row = min(table[i][(j + 1) % 3], table[i][(j + 2) % 3])
            rest_of_column = max(table[(i + 1) % 3][j], table[(i + 2) % 3][j])
            if min(rest_of_row - table[i][j], table[i][j] - rest_of_column) > margin:
                return PURE[i], PURE[j]
    return NO_MIX, NO_MIX


@kernel
def _strict_full_mix(table: Table, margin: float) -> tuple[Triple, Triple]:
    """Mixes of all three picks, against which all three replies pay alike."""
    columns = _transposed(table)
    x = _cross(_minus(columns[1], columns[0]), _minus(columns[2], columns[0]))
    y = _cross(_minus(table[1], table[0]), _minus(table[2], table[0]))
    if min(x + y) > margin or max(x + y) < -margin:
        return _over(x, sum(x)), _over(y, sum(y))
    return NO_MIX, NO_MIX


@kernel
def _strict_two_way_mix(table: Table, margin: float) -> tuple[Triple, Triple]:
    """Mixes that leave out row `i` and column `j`, both of which are clearly worse than the rest."""
    columns = _transposed(table)
    for i in range(3):
        for j in range(3):
            x = _cross(PURE[i], _minus(columns[(j + 1) % 3], columns[(j + 2) % 3]))
            y = _cross(PURE[j], _minus(table[(i + 1) % 3], table[(i + 2) % 3]))
            weights = (x[(i + 1) % 3], x[(i + 2) % 3], y[(j + 1) % 3], y[(j + 2) % 3])
            if min(weights) > margin or max(weights) < -margin:
                x, y = _over(x, sum(x)), _over(y, sum(y))
                value = _dot(x, columns[(j + 1) % 3])
                if min(_dot(x, columns[j]) - value, value - _dot(y, table[i])) > margin:
                    return _as_mix(x, 3), _as_mix(y, 3)
    return NO_MIX, NO_MIX


@kernel
def _optimal_mix(replies: Table, picks: int, slack: float) -> tuple[Triple, bool]:
    """The optimal mix of highest entropy, and whether it is the only one. `replies[j][i]` is what pick `i` wins."""
    corners = _optimal_corners(replies, picks, slack)
    best = corners[0]
    unique = True
    for corner in corners:
        # Moving a cell by `slack` moves a lone equilibrium about as far, but the two ends of a tie are far apart.
        unique &= _distance(corner, best) <= math.sqrt(slack)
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
    """The distinct corners of the polygon of optimal mixes, simplest first, after the uniform mix if that is optimal."""
    a, b, c = replies
    lines = (PURE[0], PURE[1], PURE[2], _minus(a, b), _minus(b, c), _minus(c, a))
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
            wanted &= _distance(mix, corner) > ROUNDING
        if wanted:
            corners.append(mix)
    return corners


@kernel
def _meeting(u: Triple, v: Triple) -> Triple:
    """Weights `x` with `x · u = x · v = 0`. A step of elimination keeps them accurate when `u` and `v` nearly agree."""
    pivot = 0 if abs(u[0]) >= max(abs(u[1]), abs(u[2])) else 1 if abs(u[1]) >= abs(u[2]) else 2
    if u[pivot] == 0:
        return NO_MIX
    u = _over(u, u[pivot])
    return _cross(u, _minus(v, _times(u, v[pivot])))


@kernel
def _as_mix(weights: Triple, picks: int) -> Triple:
    """Weights as chances of the first `picks` picks. A point outside the triangle becomes a harmless one inside it."""
    a, b, c = weights if sum(weights) > 0 else _minus(NO_MIX, weights)
    kept = (a if a > 0 else 0.0, b if b > 0 and picks > 1 else 0.0, c if c > 0 and picks > 2 else 0.0)
    return _over(kept, sum(kept)) if sum(kept) > 0 else PURE[0]


@kernel
def _entropy_peak(start: Triple, end: Triple) -> Triple:
    """The mix of highest entropy between two, by bisection on the slope."""
    step = _minus(end, start)
    while _distance(start, end) > ROUNDING:
        middle = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2, (start[2] + end[2]) / 2)
        if _dot(step, _surprise(middle)) > 0:
            start = middle
        else:
            end = middle
    return start if _entropy(start) >= _entropy(end) else end


@kernel
def _surprise(mix: Triple) -> Triple:
    never = 1e-300
    return -math.log(mix[0] + never), -math.log(mix[1] + never), -math.log(mix[2] + never)


@kernel
def _entropy(mix: Triple) -> float:
    return _dot(mix, _surprise(mix))


@kernel
def _guarantee(mix: Triple, replies: Table) -> float:
    return min(_dot(mix, replies[0]), _dot(mix, replies[1]), _dot(mix, replies[2]))


@kernel
def _uniform(picks: int) -> Triple:
    return _as_mix((1.0, 1.0, 1.0), picks)


@kernel
def _transposed(table: Table) -> Table:
    a, b, c = table
    return (a[0], b[0], c[0]), (a[1], b[1], c[1]), (a[2], b[2], c[2])


@kernel
def _distance(u: Triple, v: Triple) -> float:
    return max(abs(u[0] - v[0]), abs(u[1] - v[1]), abs(u[2] - v[2]))


@kernel
def _minus(u: Triple, v: Triple) -> Triple:
    return u[0] - v[0], u[1] - v[1], u[2] - v[2]


@kernel
def _times(u: Triple, factor: float) -> Triple:
    return u[0] * factor, u[1] * factor, u[2] * factor


@kernel
def _over(u: Triple, divisor: float) -> Triple:
    return u[0] / divisor, u[1] / divisor, u[2] / divisor


@kernel
def _dot(u: Triple, v: Triple) -> float:
    return u[0] * v[0] + u[1] * v[1] + u[2] * v[2]


@kernel
def _cross(u: Triple, v: Triple) -> Triple:
    return u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]
