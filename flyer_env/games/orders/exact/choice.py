"""One decision, made in every state of a frame at once: by best play, or by a player's chances."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flyer_env.games.orders.exact.axes import Frame, Mask, Values
from flyer_env.games.orders.exact.kernels import add_weighted, as_rows, keep_better
from flyer_env.games.orders.state import State
from flyer_env.games.orders.turn import Choices, Play

Legal = Mapping[Play, Mask]
"""Where each play can be made. None of the masks is empty."""


@dataclass(frozen=True)
class Decision:
    state: State
    """With the frame's stances for its units."""
    choices: Choices
    """All that is legal in any state of the frame."""
    frame: Frame
    legal: Legal

    @cached_property
    def options(self) -> Values:
        """How many plays each state has."""
        return np.asarray(sum(legal.astype(np.float64) for legal in self.legal.values()))


Player = Callable[[Decision], Mapping[Play, NDArray[Any]]]
"""It gives each play's chances, as arrays that broadcast over the frame."""


class Best:
    """The first play to be added must be legal everywhere."""

    values: Values

    def __init__(self, seat: int, legal: Legal) -> None:
        self.plays, self._sign, self._added = legal, 1.0 - 2 * seat, 0

    def add(self, play: Play, values: Values) -> None:
        if self._added:
            kept = np.empty(values.shape) if self._added == 1 else self.values  # the first array may be shared
            legal = as_rows(self.plays[play], values.shape)
            keep_better(self.values.ravel(), values.ravel(), self._sign, *legal, kept.ravel())
            values = kept
        self.values, self._added = values, self._added + 1


class Mixed:
    def __init__(self, decision: Decision, player: Player) -> None:
        self.plays = {play: chances for play, chances in player(decision).items() if chances.any()}
        self.values = np.zeros(tuple(map(len, decision.frame)))

    def add(self, play: Play, values: Values) -> None:
        chances = self.plays[play].astype(np.float64, copy=False)
        add_weighted(self.values.ravel(), values.ravel(), *as_rows(chances, values.shape))
