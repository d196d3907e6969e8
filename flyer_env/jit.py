"""How kernels are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import cgutils
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile with Numba, once: the machine code is kept on disk. It releases the GIL, so threads can share a batch."""
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def inlined(function: Function) -> Function:
    """A kernel's helper. Inlining spares the reference counting of the arrays that it is given."""
    return cast(Function, numba.njit(inline="always", error_model="numpy")(function))


@intrinsic
def _copy_row(_: Any, source: Any, source_row: Any, target: Any, target_row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        rows = []
        for array_type, array, row in zip(signature.args[::2], args[::2], args[1::2], strict=True):
            parts = context.make_array(array_type)(context, builder, array)
            width = builder.extract_value(parts.shape, 1)
            rows.append(builder.gep(parts.data, [builder.mul(row, width)]))
        cgutils.raw_memcpy(builder, rows[1], rows[0], width, parts.itemsize)

    return numba.void(source, numba.intp, target, numba.intp), emit


copy_row = cast(Callable[[Any, int, Any, int], None], _copy_row)
"""In a kernel, `target[target_row] = source[source_row]` for contiguous arrays of one width and type, as a `memcpy`.

Numba's own slice assignment is several times slower, and copying observations is most of a vector step.
"""
