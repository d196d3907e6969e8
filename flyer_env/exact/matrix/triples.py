"""Vectors of three numbers for kernels. They are tuples, which Numba holds in registers."""

from numba.extending import register_jitable

from flyer_env.jit import Function

Triple = tuple[float, float, float]
Table = tuple[Triple, Triple, Triple]


def folded(function: Function) -> Function:
    """A kernel's helper. LLVM inlines it, so unlike `jit.inlined` it is typed only once."""
    return register_jitable(forceinline=True, error_model="numpy")(function)


@folded
def plus(u: Triple, v: Triple) -> Triple:
    return u[0] + v[0], u[1] + v[1], u[2] + v[2]


@folded
def minus(u: Triple, v: Triple) -> Triple:
    return u[0] - v[0], u[1] - v[1], u[2] - v[2]


@folded
def times(u: Triple, factor: float) -> Triple:
    return u[0] * factor, u[1] * factor, u[2] * factor


@folded
def over(u: Triple, divisor: float) -> Triple:
    return u[0] / divisor, u[1] / divisor, u[2] / divisor


@folded
def dot(u: Triple, v: Triple) -> float:
    return u[0] * v[0] + u[1] * v[1] + u[2] * v[2]


@folded
def cross(u: Triple, v: Triple) -> Triple:
    return u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]


@folded
def distance(u: Triple, v: Triple) -> float:
    return max(abs(u[0] - v[0]), abs(u[1] - v[1]), abs(u[2] - v[2]))


@folded
def transposed(table: Table) -> Table:
    a, b, c = table
    return (a[0], b[0], c[0]), (a[1], b[1], c[1]), (a[2], b[2], c[2])


@folded
def cycled(table: Table) -> Table:
    """With the first row moved to the end."""
    return table[1], table[2], table[0]
