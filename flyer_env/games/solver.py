"""What an exact solver of a game offers. `flyer_env.exact.solver_of` gives the one that suits a game."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, ClassVar, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

ValueFunction = Callable[[Any], float]
"""From a state to the first seat's mean payoff."""


class Policy(Protocol):
    """What a solver may ask of an agent. `Agent` says what each means."""

    known_as: ClassVar[str]
    sees_only_observations: bool

    def table(self) -> NDArray[np.float64]: ...

    def mixes_in(
        self, states: Sequence[Any], seat: int, observations: NDArray[np.float32], masks: NDArray[np.int8]
    ) -> NDArray[np.float64]: ...


class Needs(NamedTuple):
    """Roughly what a solve takes."""

    seconds: float
    """On one core."""
    memory: float
    """Bytes, at the peak."""
    disk: float
    """Bytes, in temporary files without names, which go when the game or its process does."""


class Solver(Protocol):
    """A method raises `TooLargeError`, before any work, if it would pass the limits."""

    def needs(self, policy: Policy | None = None) -> Needs:
        """To solve the game, and to find a best response to this policy in each seat. It is quick."""

    def value(self, state: Any) -> float:
        """The first seat's, under best play. Only what the opening needs may be kept, until `keep_everything`."""

    def values_against(self, policy: Policy, seats: Sequence[int]) -> Iterator[ValueFunction]:
        """For each of these seats, the values with the policy in that seat and a best response in the other."""

    def keep_everything(self) -> None:
        """Solve the game now, so that any state's value is quick."""

    def forget(self) -> None:
        """Give back the disk that the values take. They are worked out again if they are asked for."""
