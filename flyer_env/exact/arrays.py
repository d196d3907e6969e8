"""The flat form of a game: nodes, cells and lotteries."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.int32]


class Arrays(NamedTuple):
    """A node is a state, and comes before every node that it leads to.

    A node has a cell for each pair of legal actions, row by row. A cell names a lottery, which is a run of outcomes.
    """

    choices: Indices
    """By node and seat: how many actions are legal, or 0 when the game is over."""
    actions: NDArray[np.int16]
    """By node and seat: the legal actions, padded."""
    first_cell: Indices
    lottery: Indices
    first_outcome: Indices
    """By lottery, with one more entry for where the last ends."""
    successor: Indices
    chance: Floats
    payoff: Floats
    """By node: the first seat's, and 0 until the game is over."""


def starts_of(lengths: Sequence[int] | NDArray[np.integer]) -> Indices:
    """Where each of some consecutive runs begins, and where the last ends."""
    return np.concatenate(([0], np.cumsum(lengths))).astype(np.int32)


def joined(parts: Sequence[Arrays]) -> Arrays:
    """Several games side by side, as one set of arrays."""
    if len(parts) == 1:
        return parts[0]
    nodes = starts_of([len(part.payoff) for part in parts])
    cells = starts_of([len(part.lottery) for part in parts])
    lotteries = starts_of([len(part.first_outcome) - 1 for part in parts])
    widest = max(part.actions.shape[2] for part in parts)
    return Arrays(
        np.concatenate([part.choices for part in parts]),
        np.concatenate([np.pad(part.actions, ((0, 0), (0, 0), (0, widest - part.actions.shape[2]))) for part in parts]),
        np.concatenate([part.first_cell + cells[index] for index, part in enumerate(parts)]),
        np.concatenate([part.lottery + lotteries[index] for index, part in enumerate(parts)]),
        starts_of(np.concatenate([np.diff(part.first_outcome) for part in parts])),
        np.concatenate([part.successor + nodes[index] for index, part in enumerate(parts)]),
        np.concatenate([part.chance for part in parts]),
        np.concatenate([part.payoff for part in parts]),
    )
