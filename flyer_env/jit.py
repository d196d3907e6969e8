"""How kernels are compiled."""

import hashlib
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from filelock import FileLock
from llvmlite import ir
from numba.core import caching, cgutils
from numba.core.runtime.nrt import rtsys
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])
LANES = 32
_IMPORTED = time.time()


def kernel(function: Function) -> Function:
    """Compile with Numba, once: the machine code is kept on disk. It releases the GIL, so threads can share a batch."""
    return cast(Function, cached(function, function.__module__))


def cached(function: Callable[..., Any], *modules: str, **options: Any) -> Any:
    """A kernel that is compiled again when the source of these modules changes, or that of any that they import.

    Numba itself looks only at the kernel's own file, and so would run old code after an upgrade.
    """
    dispatcher = _deferring(numba.njit(nogil=True, error_model="numpy", **options)(function))
    with suppress(RuntimeError):  # no folder can be written, so each process compiles for itself
        dispatcher._cache = _Cache(function, modules)
    return dispatcher


class _Cache(caching.FunctionCache):
    def __init__(self, function: Callable[..., Any], modules: tuple[str, ...]) -> None:
        super().__init__(function)  # type: ignore[no-untyped-call]
        self._modules = modules

    def is_fresh(self) -> bool:
        self._cache_file._source_stamp = source_digest(*self._modules)
        return bool(self._cache_file._load_index())

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        """Numba's own method first imports its whole compiler, which doubles a warm start. Code needs only `rtsys`."""
        if not self.is_fresh():
            return None
        rtsys.initialize(target_context)
        return self._load_overload(sig, target_context)  # type: ignore[no-untyped-call]

    def save_overload(self, sig: Any, data: Any) -> None:
        # Numba writes the index before the code, and an interruption between the two would leave the old code listed.
        for old in () if self.is_fresh() else Path(self.cache_path).glob(f"{self._impl.filename_base}.*.nbc"):
            old.unlink(missing_ok=True)
        super().save_overload(sig, data)  # type: ignore[no-untyped-call]


def _is_kept(kernel: Any) -> bool:
    return isinstance(kernel._cache, _Cache) and kernel._cache.is_fresh()


def compile_once(kernel: Any, signature: str, name: str) -> None:
    """For a kernel that is slow to compile. Processes that start together wait for the first one's work."""
    kept = isinstance(kernel._cache, _Cache)
    with ExitStack() as held:
        if not _is_kept(kernel):
            how_often = (
                "once for an install" if kept else "in every process until NUMBA_CACHE_DIR names a writable folder"
            )
            print(f"Compiling {name}. It takes about a minute, {how_often}.", file=sys.stderr, flush=True)
            if kept:
                held.enter_context(FileLock(Path(kernel._cache.cache_path, f"{kernel.py_func.__qualname__}.lock")))
        kernel.compile(signature)
    kernel.disable_compile()


_PLAIN_PACKAGES = "flyer_env.combat.", "flyer_env.exact."
_PLAIN_NUMBERS, _PLAIN_SECONDS = 20_000, 2.0
_plain_seconds_left = ContextVar("plain_seconds_left", default=0.0)


@contextmanager
def uncompiled() -> Iterator[None]:
    """Within this, the kernels that list and solve a game run as plain Python if they were never compiled.

    So one match waits for no compile. They are compiled after all for large arrays, or once they have taken 2 seconds.
    """
    token = _plain_seconds_left.set(_PLAIN_SECONDS)
    try:
        yield
    finally:
        _plain_seconds_left.reset(token)


def _deferring(dispatcher: Any) -> Any:
    """Numba asks `_compile_for_args` what to call when it holds no machine code for the arguments."""
    function, compile_for = dispatcher.py_func, dispatcher._compile_for_args

    def run_plainly(*args: Any) -> Any:
        left, began = _plain_seconds_left.get(), time.process_time()
        with np.errstate(all="ignore"):
            result = function(*args)
        _plain_seconds_left.set(left - (time.process_time() - began))
        return result

    def choose(*args: Any) -> Any:
        is_light = _plain_seconds_left.get() > 0 and _numbers_in(args) <= _PLAIN_NUMBERS
        return run_plainly if is_light and not _is_kept(dispatcher) else compile_for(*args)

    if function.__module__.startswith(_PLAIN_PACKAGES):
        dispatcher._compile_for_args = choose
    return dispatcher


def _numbers_in(value: Any) -> int:
    return sum(map(_numbers_in, value)) if isinstance(value, tuple) else getattr(value, "size", 1)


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
    file = Path(sys.modules[module].__file__ or "")
    source, imported = file.read_text("utf-8"), []
    if _IMPORTED < file.stat().st_ctime <= time.time():  # this may not be the source that is running
        source += f"#{_IMPORTED}"
    for package, names in _IMPORT.findall(source):
        imported += [package, *(f"{package}.{name}".lstrip(".") for name in re.findall(r"[\w.]+", names))]
    return hashlib.sha256(source.encode()).hexdigest(), imported


def inlined(function: Function) -> Function:
    """A kernel's helper. Inlining spares the reference counting of the arrays that it is given."""
    return cast(Function, _deferring(numba.njit(inline="always", error_model="numpy")(function)))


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
