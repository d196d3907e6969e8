"""How kernels are compiled."""

import hashlib
import re
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.core import caching, cgutils
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])
LANES = 32


def kernel(function: Function) -> Function:
    """Compile with Numba, once: the machine code is kept on disk. It releases the GIL, so threads can share a batch."""
    return cast(Function, cached(function, function.__module__))


def cached(function: Callable[..., Any], *modules: str, **options: Any) -> Any:
    """A kernel that is compiled again when the source of these modules changes, or that of any that they import.

    Numba itself looks only at the kernel's own file, and so would run old code after an upgrade.
    """
    dispatcher = numba.njit(nogil=True, error_model="numpy", **options)(function)
    dispatcher._cache = _Cache(function, modules)
    return dispatcher


class _Cache(caching.FunctionCache):
    def __init__(self, function: Callable[..., Any], modules: tuple[str, ...]) -> None:
        super().__init__(function)  # type: ignore[no-untyped-call]
        self._modules = modules

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        self._cache_file._source_stamp = source_digest(*self._modules)
        return super().load_overload(sig, target_context)  # type: ignore[no-untyped-call]


def source_digest(*modules: str) -> str:
    """Of these modules, and of all that they import from their own package or from this one."""
    packages, digests = {__package__, *(name.partition(".")[0] for name in modules)}, {}
    waiting = list(modules)
    while waiting:
        name = waiting.pop()
        if name not in digests and name.partition(".")[0] in packages and name in sys.modules:
            digests[name], imported = _read(name)
            waiting += imported
    return hashlib.sha256(repr(sorted(digests.items())).encode()).hexdigest()


_IMPORT = re.compile(r"^(?:from ([\w.]+) )?import (\([^)]*|.*)", re.MULTILINE)


@cache
def _read(module: str) -> tuple[str, list[str]]:
    """A digest of its source, and every name in its imports that may be a module."""
    source, imported = Path(sys.modules[module].__file__ or "").read_text("utf-8"), []
    for package, names in _IMPORT.findall(source):
        imported += [package, *(f"{package}.{name}".lstrip(".") for name in re.findall(r"[\w.]+", names))]
    return hashlib.sha256(source.encode()).hexdigest(), imported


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


@intrinsic
def _sum_rows(_: Any, table: Any, rows: Any, weights: Any, start: Any, stop: Any, total: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        lanes, one = ir.VectorType(ir.DoubleType(), LANES), context.get_constant(numba.intp, 1)
        table, rows, weights, total = (
            context.make_array(signature.args[index])(context, builder, args[index]).data for index in (0, 1, 2, 5)
        )
        table, total = (builder.bitcast(array, lanes.as_pointer()) for array in (table, total))
        running = cgutils.alloca_once_value(builder, lanes(None))
        with cgutils.for_range_slice(builder, args[3], args[4], one) as (entry, _):
            row, weight = (builder.load(builder.gep(array, [entry])) for array in (rows, weights))
            weight = builder.insert_element(lanes(None), weight, ir.IntType(32)(0))
            weight = builder.shuffle_vector(weight, weight, ir.VectorType(ir.IntType(32), LANES)(None))
            term = builder.fmul(weight, builder.load(builder.gep(table, [row]), align=8), flags=["contract"])
            builder.store(builder.fadd(builder.load(running), term, flags=["contract"]), running)
        builder.store(builder.load(running), total, align=8)

    return numba.void(table, rows, weights, numba.intp, numba.intp, total), emit


sum_rows = cast(Callable[[Any, Any, Any, int, int, Any], None], _sum_rows)
"""In a kernel, `total[:] = weights[start:stop] @ table[rows[start:stop]]`, for contiguous doubles `LANES` wide.

The running sum stays in vector registers. Numba's own loop stores it after every term, and is several times slower.
"""
