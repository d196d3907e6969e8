"""A batch's decisions as tensors. Games that stand alike share a row, so the network reads each position once."""

from __future__ import annotations

from functools import cache
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from flyer_env.envs.arenas import Step
from flyer_env.opponents.wiring import Inputs, Wiring


class Positions(NamedTuple):
    """A *row* is one deciding seat's view of a position, and a *move* is that seat's action in one game."""

    inputs: Inputs
    masks: Tensor
    counts: Tensor
    """By row: how many moves it has."""
    hidden: Tensor
    """The rows in which both seats decide, in pairs."""
    rows: Tensor
    """By move, as are the next two."""
    games: Tensor
    seats: Tensor
    deciders: Tensor
    """By game: how many seats decide."""

    def pairs(self, actions: Tensor) -> NDArray[np.int64]:
        pairs = actions.new_zeros(len(self.deciders), 2)
        pairs[self.games, self.seats] = actions
        return pairs.cpu().numpy()

    def for_first_seat(self, payoffs: Tensor) -> Tensor:
        """From each mover's own, to one for each game. Two seats' estimates are averaged."""
        totals = torch.zeros_like(self.deciders).index_add_(0, self.games, payoffs * (1 - 2 * self.seats))
        return totals / self.deciders.clamp(min=1)

    def for_movers(self, payoffs: Tensor) -> Tensor:
        return payoffs[self.games] * (1 - 2 * self.seats)

    def product(self, factors: Tensor) -> Tensor:
        return torch.ones_like(self.deciders).scatter_reduce_(0, self.games, factors, "prod")


def positions_of(step: Step, wiring: Wiring, device: torch.device) -> Positions:
    def tensor(array: NDArray[Any]) -> Tensor:
        return torch.from_numpy(array).to(device)

    sketch = _sketch(step.observations) + _sketch(step.masks)
    _, first, position = np.unique(sketch.view(np.uint64)[:, 0], return_index=True, return_inverse=True)
    deciding = step.deciding[first]
    (row_positions, row_seats), (games, seats) = deciding.nonzero(), step.deciding.nonzero()
    views, rows = (first[row_positions], row_seats), deciding.cumsum()[2 * position[games] + seats] - 1
    situation, numbers, shares, hints = wiring.inputs(step.observations[views])
    blocks = ({block: tensor(array) for block, array in each.items()} for each in (numbers, shares))
    return Positions(
        Inputs(tensor(situation), *blocks, tensor(hints)),  # type: ignore[call-arg]
        tensor(step.masks[views]).float(),
        tensor(np.bincount(rows)).float(),
        tensor(np.flatnonzero(deciding.all(axis=1)[row_positions])),
        tensor(rows),
        tensor(games),
        tensor(seats),
        tensor(np.bincount(games, minlength=len(position))).float(),
    )


def _sketch(numbers: NDArray[Any]) -> NDArray[np.float32]:
    """Two random sums of each game's numbers, which are far quicker to compare than the numbers are."""
    flat = numbers.reshape(len(numbers), -1).astype(np.float32, copy=False)
    return np.stack([flat @ direction for direction in _directions(flat.shape[1])], axis=1)


@cache
def _directions(size: int) -> NDArray[np.float32]:
    return np.random.default_rng(size).standard_normal((2, size), np.float32)
