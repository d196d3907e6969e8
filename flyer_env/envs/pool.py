"""An environment's opponents, of which one is drawn for each game."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

from flyer_env.envs.lineup import Lineup
from flyer_env.errors import InputError
from flyer_env.opponents import AgentSource

PoolSource = AgentSource | Sequence[AgentSource] | Mapping[AgentSource, float]
"""One agent, a list of equally likely ones, or a mapping from agents to their weights."""


class Pool:
    def __init__(self, source: PoolSource, lineup: Lineup) -> None:
        members = list(source) if isinstance(source, list | tuple | Mapping) else [source]
        weights = list(source.values()) if isinstance(source, Mapping) else [1] * len(members)
        for weight in weights:
            if not (isinstance(weight, Real) and 0 <= float(weight) < math.inf):
                raise InputError(f"opponent: a pool maps each agent to a weight of 0 or more, not to {weight!r:.40}")
        if not any(weights):
            raise InputError("opponent: a pool needs at least one agent whose weight is above 0")
        self.members = list(map(lineup.opponent, members))
        self.draws = len(members) > 1
        """A lone opponent takes nothing from the dice."""
        totals = np.cumsum(np.array(weights, np.float64) / float(max(weights)))
        self._bounds = totals / totals[-1]

    def drawn(self, fractions: ArrayLike) -> NDArray[np.intp]:
        """A member's place for each random number from 0 up to 1."""
        return np.asarray(np.searchsorted(self._bounds, fractions, side="right"))
