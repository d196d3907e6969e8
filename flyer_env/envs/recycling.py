"""Large arrays are used again once nobody holds them, because the first write to new memory is slower than a step."""

from __future__ import annotations

import sys
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

_MOST_KEPT = 6


class Recycler:
    def __init__(self) -> None:
        self._kept: list[NDArray[Any]] = [np.empty(())]
        """The first is never lent, so it shows how many references an array has when it is free."""

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return Recycler, ()

    def empty(self, shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
        """As `np.empty`. Every view of an array, a tensor's too, refers to the one that is kept here."""
        kept = self._kept
        references = list(map(sys.getrefcount, kept))
        for array, count in zip(kept, references, strict=True):
            if count == references[0] and array.shape == shape and array.dtype == dtype:
                return array.view()
        kept[1:] = *kept[1:][1 - _MOST_KEPT :], np.empty(shape, dtype)
        return kept[-1].view()
