"""Sharing a large batch among the cores."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numba


def cores() -> int:
    """Those that this process may use, or `NUMBA_NUM_THREADS`."""
    return int(vars(numba.config)["NUMBA_NUM_THREADS"])


def in_slices(work: Callable[[int, int], object], size: int, least: int) -> None:
    """Call `work(start, stop)` over `range(size)`, on as many threads as get `least` items each.

    `NUMBA_NUM_THREADS` caps the threads. Plain threads are used because Numba's own pools do not survive a fork, or
    calls from several threads at once.
    """
    threads = min(size // least, cores())
    if threads < 2:
        work(0, size)
        return
    first, *others = pairwise(size * part // threads for part in range(threads + 1))
    with ThreadPoolExecutor(len(others)) as pool:
        running = [pool.submit(work, *bounds) for bounds in others]
        work(*first)
        for future in running:
            future.result()
