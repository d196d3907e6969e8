"""A batch's decisions as tensors."""

from __future__ import annotations

from functools import cache, partial
from typing import Any, NamedTuple, Protocol

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from flyer_env.envs.arenas import Step
from flyer_env.opponents.wiring import Inputs, Links, Wiring

PICKS = 4
"""The critic tells so many options apart in a pair of hidden picks. Any more share the last one's place."""


class Positions(NamedTuple):
    """A *row* is one deciding seat's view of a position, and a *move* is that seat's action in one game."""

    inputs: Inputs
    links: Links
    options: Tensor
    """By row: its legal actions, padded to one length. A move is a place in this list."""
    legal: Tensor
    """1 for each of those, and 0 for the padding."""
    counts: Tensor
    """By row: how many moves it has."""
    hidden: Tensor
    """The rows in which both seats decide, in pairs."""
    rows: Tensor
    """By move, as are the next two."""
    games: Tensor
    signs: Tensor
    """1 for the first seat and −1 for the second."""
    picks: Tensor
    """The moves in hidden rows, in pairs."""
    deciders: Tensor
    """By game: how many seats decide."""

    def chosen(self, by_option: Tensor, moves: Tensor) -> Tensor:
        return by_option.flatten().index_select(0, self.rows * by_option.shape[1] + moves)

    def actions(self, moves: Tensor) -> NDArray[np.int64]:
        """By game and seat."""
        actions = moves.new_zeros(2 * len(self.deciders))
        actions.scatter_(0, 2 * self.games + (self.signs < 0), self.chosen(self.options, moves))
        return actions.view(-1, 2).cpu().numpy()

    def for_first_seat(self, payoffs: Tensor) -> Tensor:
        """From each mover's own, to one for each game. Two seats' estimates are averaged."""
        return torch.zeros_like(self.deciders).scatter_add_(0, self.games, payoffs * self.signs) / self.deciders

    def for_movers(self, payoffs: Tensor) -> Tensor:
        return payoffs.index_select(0, self.games) * self.signs

    def product(self, factors: Tensor) -> Tensor:
        return torch.ones_like(self.deciders).scatter_reduce_(0, self.games, factors, "prod")


class Stepped(Protocol):
    """What a learner needs of a batch."""

    def reset(self, seed: int) -> Step: ...

    def step(self, actions: NDArray[np.int64]) -> Step: ...


class Playing:
    """A batch of games, and the positions in which they now stand."""

    positions: Positions

    def __init__(self, batch: Stepped, wiring: Wiring, device: torch.device, *, recur: bool) -> None:
        """Where positions `recur`, games that stand alike share a row, so the network reads each position once."""
        self.batch, self.wiring, self.device, self.recur = batch, wiring, device, recur
        self.links = Links(*(_tensor(link, device) for link in wiring.links))

    def reset(self, seed: int) -> None:
        self.positions = self._positions(self.batch.reset(seed))

    def step(self, moves: Tensor) -> tuple[Tensor, Tensor]:
        """The first seat's rewards, and which games ended."""
        step = self.batch.step(self.positions.actions(moves))
        self.positions = self._positions(step)
        return self.positions.signs.new_tensor(step.rewards[:, 0]), torch.tensor(step.ended, device=self.device)

    def _positions(self, step: Step) -> Positions:
        tensor = partial(_tensor, device=self.device)
        position = _numbered(step) if self.recur else np.arange(len(step.ended))
        example = np.empty(position.max() + 1, np.intp)
        example[position] = np.arange(len(position))
        deciding = step.deciding[example]
        (row_positions, row_seats), (games, seats) = deciding.nonzero(), step.deciding.nonzero()
        views, rows = (example[row_positions], row_seats), deciding.cumsum()[2 * position[games] + seats] - 1
        options, legal = _padded(step.masks[views])
        observations = step.observations.reshape(-1, step.observations.shape[2])
        is_hidden = (deciding[:, 0] & deciding[:, 1])[row_positions]
        return Positions(
            Inputs(
                *map(tensor, self.wiring.inputs(observations, np.ravel_multi_index(views, step.observations.shape[:2])))
            ),
            self.links,
            tensor(options),
            tensor(legal).float(),
            tensor(np.bincount(rows)).float(),
            tensor(np.flatnonzero(is_hidden)),
            tensor(rows),
            tensor(games),
            tensor(1 - 2 * seats).float(),
            tensor(np.flatnonzero(is_hidden[rows])),
            tensor(np.bincount(games, minlength=len(position)).clip(1)).float(),
        )


def _tensor(arrays: Any, device: torch.device) -> Any:
    if isinstance(arrays, dict):
        return {name: _tensor(array, device) for name, array in arrays.items()}
    return torch.from_numpy(arrays).to(device)


def _padded(masks: NDArray[np.int8]) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
    rows, actions = np.divmod(np.flatnonzero(masks.view(np.bool_)), masks.shape[1])
    counts = np.bincount(rows)
    legal = np.arange(counts.max(initial=PICKS)) < counts[:, None]
    options = np.zeros(legal.shape, np.int64)
    options[legal] = actions
    return options, legal


def _numbered(step: Step) -> NDArray[np.intp]:
    """Each game's position, as a number from 0 up."""
    return np.unique((_sketch(step.observations) + _sketch(step.masks)).view(np.uint64), return_inverse=True)[1].ravel()


def _sketch(numbers: NDArray[Any]) -> NDArray[np.float32]:
    """Two random sums of each game's numbers, which are far quicker to compare than the numbers are."""
    flat = numbers.reshape(len(numbers), -1).astype(np.float32, copy=False)
    return np.stack([flat @ direction for direction in _directions(flat.shape[1])], axis=1)


@cache
def _directions(size: int) -> NDArray[np.float32]:
    return np.random.default_rng(size).standard_normal((2, size), np.float32)
