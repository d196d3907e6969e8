"""What a game offers when it can solve itself without listing its states."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray


class Asked(NamedTuple):
    """A player that is asked for its chances, many decisions at a time."""

    mixes: Callable[[Sequence[Any], int, NDArray[np.float32], NDArray[np.int8]], NDArray[np.float64]]
    """From the states, the seat, the observations and the masks."""
    needs_states: bool
    """If not, it is given none, which is much quicker."""


Graded = Literal["uniform", "scripted"] | Asked
"""The named players follow from the game, so it need not ask them."""


class Needs(NamedTuple):
    """Roughly what it takes to play a whole game at its best."""

    seconds: float
    """On one core, before the first move."""
    memory: float
    """Bytes, at the peak."""
    disk: float
    """Bytes, in temporary files without names, which go when the game or its process does."""


class Solver(Protocol):
    """Values are the first seat's. A method raises `TooLargeError`, before any work, if it would pass the limits."""

    def seconds(self, graded: Graded | None = None) -> float:
        """Roughly how long it takes on one core to find the game's value, and a best response in each seat."""

    def needs(self) -> Needs:
        """Of `keep_everything`. It comes from counts alone, so it is quick."""

    def forget(self) -> None:
        """Give back the memory and disk that the values take. They are worked out again if they are asked for."""

    def value(self, state: Any) -> float:
        """Under best play. Only what the opening needs is kept, unless `keep_everything` came first."""

    def keep_everything(self) -> None:
        """Solve the game now, so that any state's value is quick."""

    def value_against(self, graded: Graded, seat: int) -> float:
        """From the start, with this player in this seat and a best response in the other."""
