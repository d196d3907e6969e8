"""A saved agent of version 0, in a game whose observations are as they were but which has gained choices."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flyer_env.exact import graph_of
from flyer_env.exact.arrays import Floats
from flyer_env.games.base import SEATS, Game


def released_actions(game: Game[Any]) -> int | None:
    """How many it had. They are still the first."""
    masks = game.as_released(np.zeros((0, len(game.actions)), np.int8))
    return None if masks is None else masks.shape[1]


def _padded(chances: Floats, game: Game[Any]) -> Floats:
    return np.pad(chances, [(0, 0)] * (chances.ndim - 1) + [(0, len(game.actions) - chances.shape[-1])])


def asked(
    network: Callable[..., Floats], game: Game[Any], seen: NDArray[np.float32], masks: NDArray[np.int8]
) -> Floats:
    return _padded(network(seen, game.as_released(masks)), game)


def table(game: Game[Any], nodes: NDArray[np.intp], stored: Floats) -> Floats:
    """In the states that are new to it, it plays the choices that it knows evenly."""
    masks = graph_of(game).masks
    known = _padded(np.stack([np.asarray(game.as_released(masks[:, seat]), np.float64) for seat in SEATS], 1), game)
    known[nodes] *= _padded(stored, game) + 1e-30
    return np.asarray(known / known.sum(axis=2, keepdims=True))
