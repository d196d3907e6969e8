"""How a game's observations and actions divide into the situation, rows and options. It all follows from their names.

An input called `block.3.column` is in row 3 of that block, and one called `options.row.column` is a hint about an
option. Any other is part of the situation.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain
from math import cos, pi, radians, sin
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from flyer_env.errors import InputError
from flyer_env.games.base import Game
from flyer_env.games.inputs import numbered_inputs
from flyer_env.jit import kernel

OPTIONS, ACTING = "options", "acting"
LEAST_WORTH = 1e-9
_POINTERS = {
    r"target_(\d+)": ("enemy",),
    r"pair_(\d+)_(\d+)": ("own", "enemy"),
    r"unit_(\d+)_\D+_(\d+)": ("own", "enemy"),
    r"toward_objective_(\d+)": ("objectives",),
    r"weapon_(\d+)": ("weapons",),
}
"""The actions that name rows, with the block of each number. They share one set of weights, whatever the numbers."""
SIDES = "own", "enemy"
_WORTH = {"worth", "points"}
"""The columns by which a unit counts for more than another."""
_TURN, _MOVE = re.compile(r"(left|right)_(\d+)|straight|straight_on|about"), re.compile(r"(?:move|halt|fly|leg)_(\d+)")
_FARTHEST = 60


class Vocabulary(BaseModel, frozen=True):
    """The name of everything that has weights of its own. No name says how many rows there are."""

    situation: tuple[str, ...]
    blocks: dict[str, tuple[str, ...]]
    """The columns of each block of rows."""
    hints: tuple[str, ...]
    kinds: tuple[str, ...]
    """Of actions."""

    @property
    def acting(self) -> list[str]:
        """The blocks that say which row is acting."""
        return [block for block, columns in self.blocks.items() if ACTING in columns]


class Inputs(NamedTuple):
    """A batch of observations, taken apart. These are NumPy's arrays or torch's tensors."""

    situation: Any
    """With the row of whichever unit is acting, from each block that has one."""
    rows: dict[str, Any]
    """By row, observation and column. With the rows first, each is one large product, and their sum is quick."""
    shares: dict[str, Any]
    """Each row's weight in its block: its worth, if it has one. In a mean, a row that pads the block has none."""
    hints: Any
    """By column, observation and option row."""
    payoff: Any
    """One column: the payoff so far, or 0 in a game that does not show it."""


class Links(NamedTuple):
    """Matrices with a column for each action."""

    kinds: Any
    hints: Any
    rows: dict[str, Any]


Cells = dict[str, dict[str, int]]
"""Places in an observation, by row and column."""


def input_names(game: Game[Any]) -> list[str]:
    return list(getattr(game, "inputs", None) or numbered_inputs(game.fields))


def _parts(game: Game[Any]) -> tuple[dict[str, int], dict[str, Cells], Cells]:
    """The situation, the blocks and the options."""
    situation, blocks = dict[str, int](), dict[str, Cells]()
    for place, name in enumerate(input_names(game)):
        block, row, column = (*name.split(".", 2), "")[:3]
        if column:
            blocks.setdefault(block, {}).setdefault(row, {})[column] = place
        else:
            situation[name] = place
    options = blocks.pop(OPTIONS, {})
    return situation, blocks, options


def vocabulary_of(games: Iterable[Game[Any]]) -> Vocabulary:
    situation, hints, kinds, blocks = list[str](), list[str](), list[str](), dict[str, list[str]]()
    for game in games:
        names, own, options = _parts(game)
        situation += names
        hints += chain(*options.values())
        kinds += chain(*map(_kinds_of, game.actions))
        for block, cells in own.items():
            blocks.setdefault(block, []).extend(chain(*cells.values()))
    columns = {block: _distinct(names) for block, names in blocks.items()}
    return Vocabulary(situation=_distinct(situation), blocks=columns, hints=_distinct(hints), kinds=_distinct(kinds))


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))


class Wiring:
    """One game, in a network's vocabulary. What the game lacks reads as 0, and what the network lacks is not read."""

    def __init__(self, game: Game[Any], names: Vocabulary) -> None:
        situation, blocks, options = _parts(game)
        self.size = game.observation_size
        self.situation = _places({"": situation}, names.situation)
        self.rows = {block: _places(blocks.get(block, {}), columns) for block, columns in names.blocks.items()}
        self.acting = {block: names.blocks[block].index(ACTING) for block in names.acting}
        self.hints = _places(options, names.hints).T.copy()
        self.payoff = _places({"": situation}, ["situation.payoff"])
        self.worth = {
            block: place
            for block in SIDES
            for place, column in enumerate(names.blocks.get(block, ()))
            if column in _WORTH
        }
        self.summed = SIDES * ("situation.payoff" not in situation)
        """Where the payoff so far is not shown, a side's rows are added up, since their mean would hide its losses."""
        kinds, named = list(map(_kinds_of, game.actions)), [_pointer(action)[1] for action in game.actions]
        rows = {block: _matches(blocks.get(block, {}), [each.get(block) for each in named]) for block in names.blocks}
        self.links = Links(
            np.array([[each.get(kind, 0) for each in kinds] for kind in names.kinds], np.float32),
            _matches(options, getattr(game, "option_rows", game.actions)),
            {block: link for block, link in rows.items() if link.any()},
        )

    def inputs(self, observations: NDArray[np.float32], among: NDArray[np.intp] | None = None) -> Inputs:
        """Of all these observations, or of those that are numbered."""
        if observations.shape[1:] != (self.size,):  # the kernel checks no bounds
            raise InputError(f"this game's observations have {self.size} numbers, but got shape {observations.shape}")
        read = partial(
            _read,
            np.require(observations, np.float32, ("C", "W")),
            np.arange(len(observations)) if among is None else among,
        )
        rows = {block: read(places) for block, places in self.rows.items()}
        actors = (np.einsum("rb,rbc->bc", rows[block][..., at], rows[block]) for block, at in self.acting.items())
        return Inputs(
            np.concatenate([*read(self.situation), *actors], axis=1),
            rows,
            {block: self._shares(block, each) for block, each in rows.items()},
            read(self.hints),
            read(self.payoff)[0],
        )

    def _shares(self, block: str, rows: NDArray[np.float32]) -> Any:
        if block in self.summed:
            return rows[..., self.worth[block]] if block in self.worth else np.ones(rows.shape[:2], np.float32)
        counts = rows[..., self.worth[block]] if block in self.worth else np.sign(np.einsum("rbc,rbc->rb", rows, rows))
        return counts / counts.sum(axis=0).clip(LEAST_WORTH)


def _places(cells: Cells, columns: Sequence[str]) -> NDArray[np.intp]:
    places = [[row.get(column, -1) for column in columns] for row in cells.values()]
    return np.array(places, np.intp).reshape(len(cells), len(columns))


@kernel
def _read(observations: NDArray[np.float32], among: NDArray[np.intp], places: NDArray[np.intp]) -> NDArray[np.float32]:
    """By row of `places`, observation and column."""
    numbers = np.empty((len(places), len(among), places.shape[1]), np.float32)
    for index, observation in enumerate(among):
        for row in range(len(places)):
            for column in range(places.shape[1]):
                place = places[row, column]
                numbers[row, index, column] = observations[observation, np.uint64(place)] if place >= 0 else 0
    return numbers


def _kinds_of(action: str) -> dict[str, float]:
    """How far it is of each kind. Turns and moves are partly of smooth kinds, so that one teaches its neighbours."""
    if turn := _TURN.fullmatch(action):
        angle = radians(180 if action == "about" else int(turn[2] or 0) * (1 if turn[1] == "left" else -1))
        smooth = {f"turn.{wave.__name__}.{times}": wave(times * angle) for wave in (cos, sin) for times in (1, 2)}
    elif move := _MOVE.fullmatch(action):
        smooth = {f"move.cos.{times}": cos(times * pi * min(1, int(move[1]) / _FARTHEST)) for times in (1, 2, 3)}
    else:
        return {_pointer(action)[0]: 1.0}
    return {action: 0.5} | smooth


def _pointer(action: str) -> tuple[str, dict[str, str]]:
    """Its name without the numbers of rows, and the row that it names in each block."""
    for pattern, blocks in _POINTERS.items():
        if found := re.fullmatch(pattern, action):
            return re.sub(r"_\d+", "", action), dict(zip(blocks, found.groups(), strict=True))
    return action, {}


def _matches(names: Iterable[str], wanted: Sequence[str | None]) -> NDArray[np.float32]:
    return np.array([[name == each for each in wanted] for name in names], np.float32).reshape(-1, len(wanted))
