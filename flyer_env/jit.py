"""How kernels are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile with Numba, once: the machine code is kept on disk. It releases the GIL, so threads can share a batch."""
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def inlined(function: Function) -> Function:
    """A kernel's helper. Inlining spares the reference counting of the arrays that it is given."""
    return cast(Function, numba.njit(inline="always", error_model="numpy")(function))
