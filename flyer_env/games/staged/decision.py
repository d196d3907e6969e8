"""The parts that a game is put together from."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, NamedTuple

from flyer_env.dice import Dice
from flyer_env.tabletop.skirmish.state import P, State, X
from flyer_env.tabletop.skirmish.survey import Facts

WAIT, HOLD = 0, 1
"""The first two actions of every game."""
START, OVER = "start", "over"
NO_FACTS: Facts = (0.0, 0.0, 0.0)


class Decision(ABC, Generic[P, X]):
    """One question for a unit's owner."""

    name: ClassVar[str]
    caution: ClassVar[float] = 1.0
    """`scripted` takes the most gain − `caution` × risk − `haste` × inches."""
    haste: ClassVar[float] = 0.0

    @abstractmethod
    def applies(self, state: State[P, X], unit: int) -> bool:
        """Whether a living unit can be asked this."""

    @abstractmethod
    def options(self, state: State[P, X], unit: int) -> Sequence[int]:
        """In rising order, and never empty. A lone option is played without asking."""

    @abstractmethod
    def facts(self, state: State[P, X], unit: int, options: Sequence[int]) -> Sequence[Facts]: ...

    @abstractmethod
    def play(self, state: State[P, X], unit: int, action: int, dice: Dice) -> State[P, X]:
        """`state` has no decision. To go on with the same unit, return it `asking` the next."""


class Phase(NamedTuple, Generic[P, X]):
    """After `opening`, each of `units` is asked the first of `decisions`, which may lead to the others."""

    name: str
    units: range
    decisions: tuple[Decision[P, X], ...]
    opening: Callable[[State[P, X], Dice], State[P, X]] | None = None
