"""An agent that was trained in one layout of a table game, in another. Inputs and actions are matched by name."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flyer_env.exact.arrays import Floats
from flyer_env.games.layout import Names
from flyer_env.games.table import TableGame
from flyer_env.opponents.adapters import Function
from flyer_env.opponents.wiring import input_names

Layer = tuple[NDArray[np.float32], NDArray[np.float32]]
"""Weights, as (outputs, inputs), and biases."""
_UNKNOWN = -1
_LAST_RESORT = -1e4
"""The logit of an action that the agent has never met."""


def _places(old: Sequence[str], new: Sequence[str], like: Mapping[str, str]) -> NDArray[np.intp]:
    places = {name: place for place, name in enumerate(old)}
    return np.array([places.get(name, places.get(like.get(name, ""), _UNKNOWN)) for name in new], np.intp)


class Migration:
    def __init__(self, old: Names, game: TableGame[Any]) -> None:
        self.old = old
        self.inputs, self.actions = (
            _places(old.inputs, input_names(game), old.like),
            _places(old.actions, game.actions, old.like),
        )
        """For each of the game's, its place among the agent's."""

    def layers(self, old: Sequence[Layer]) -> list[Layer]:
        layers, known = list(old), self.actions != _UNKNOWN
        layers[0] = old[0][0][:, self.inputs] * (self.inputs != _UNKNOWN), old[0][1]
        weights, biases = layers[-1]
        layers[-1] = weights[self.actions] * known[:, None], np.where(known, biases[self.actions], _LAST_RESORT)
        return layers

    def chances(self, old: NDArray[Any], masks: NDArray[Any]) -> Floats:
        chances = (old[..., self.actions] * (self.actions != _UNKNOWN) + 1e-30) * masks
        return np.asarray(chances / chances.sum(axis=-1, keepdims=True), np.float64)

    def asking(self, old: Function, observations: NDArray[np.float32], masks: NDArray[np.int8]) -> Floats:
        """For a model whose weights are its owner's: it is shown what it knows, in its own order."""
        seen, legal = (
            _summed(observations, self.inputs, self.old.inputs),
            _summed(masks, self.actions, self.old.actions),
        )
        return self.chances(np.asarray(old(seen, legal.clip(0, 1)), np.float64), masks)


def _summed(rows: NDArray[Any], places: NDArray[np.intp], old: Sequence[str]) -> NDArray[Any]:
    sums = np.zeros((len(old) + 1, len(rows)), rows.dtype)  # what is unknown goes to the last
    np.add.at(sums, places, rows.T)
    return np.ascontiguousarray(sums[:-1].T)
