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


@intrinsic(prefer_literal=True)
def _copy_row(_: Any, source: Any, source_row: Any, target: Any, target_row: Any, block: Any) -> Any:
    if not isinstance(block, numba.types.IntegerLiteral):
        return None

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        rows = []
        for array_type, array, row in zip(signature.args[:4:2], args[:4:2], args[1::2], strict=True):
            parts = context.make_array(array_type)(context, builder, array)
            width = builder.extract_value(parts.shape, 1)
            rows.append(builder.gep(parts.data, [builder.mul(row, width)]))
        items, item_size = width.type(block.literal_value), width.type(source.dtype.bitwidth // 8)

        def copy(start: Any, count: Any) -> None:
            cgutils.raw_memcpy(builder, builder.gep(rows[1], [start]), builder.gep(rows[0], [start]), count, item_size)

        with builder.if_else(builder.icmp_signed("<", width, items), likely=False) as (narrow, wide):
            with narrow:
                copy(width.type(0), width)
            with wide:
                last = builder.sub(width, items)
                with cgutils.for_range_slice(builder, width.type(0), last, items) as (start, _):
                    copy(start, items)
                copy(last, items)

    return numba.void(source, numba.intp, target, numba.intp, block), emit


copy_row = cast(Callable[[Any, int, Any, int, int], None], _copy_row)
"""In a kernel, `target[target_row] = source[source_row]` for contiguous arrays of one width and type.

It copies a constant `block` of items at a time, which compiles to vector moves. Numba's own slice assignment is several
times slower, and copying observations is most of a vector step.
"""
