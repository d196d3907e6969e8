"""How a game's observations and actions divide into the situation, rows and options. It all follows from their names.

An input called `block.3.column` is in row 3 of that block, and one called `options.row.column` is a hint about an
option. Any other is part of the situation.
"""

from __future__ import annotations

import re
from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from flyer_env.games.air_war import AirWar
from flyer_env.games.base import Game, once_per_game

OPTIONS, ACTING = "options", "acting"
_POINTERS = {
    r"target_(\d+)": ("enemy",),
    r"pair_(\d+)_(\d+)": ("own", "enemy"),
    r"unit_(\d+)_\D+_(\d+)": ("own", "enemy"),
    r"toward_objective_(\d+)": ("objectives",),
    r"weapon_(\d+)": ("weapons",),
}
"""The actions that name rows, with the block of each number. They share one set of weights, whatever the numbers."""


class Vocabulary(BaseModel, frozen=True):
    """The name of everything that has weights of its own. No name says how many rows there are."""

    situation: tuple[str, ...]
    blocks: dict[str, tuple[str, ...]]
    """The columns of each block of rows."""
    hints: tuple[str, ...]
    kinds: tuple[str, ...]
    """Of actions."""


class Inputs(NamedTuple):
    """A batch of observations, taken apart. These are NumPy's arrays or torch's tensors."""

    situation: Any
    """With the row of whichever unit is acting, from each block that has one."""
    rows: dict[str, Any]
    shares: dict[str, Any]
    """Each row's weight in the mean of its block, which is 0 for a row that only pads it."""
    hints: Any
    """By column and then by option row."""


class Links(NamedTuple):
    """Matrices of 0 and 1, with a column for each action."""

    kinds: Any
    hints: Any
    rows: dict[str, Any]


class Wiring:
    def __init__(self, game: Game[Any]) -> None:
        situation: dict[str, int] = {}
        cells: dict[str, dict[str, dict[str, int]]] = defaultdict(lambda: defaultdict(dict))
        for place, name in enumerate(input_names(game)):
            block, row, column = (*name.split(".", 2), "")[:3]
            if column:
                cells[block][row][column] = place
            else:
                situation[name] = place
        options = cells.pop(OPTIONS, {})
        hints, self.hints = _grid(options)
        grids = {block: _grid(rows) for block, rows in cells.items()}
        self.situation, self.hints = np.array(list(situation.values())), self.hints.T
        self.rows = {block: places for block, (_, places) in grids.items()}
        self.acting = {block: columns.index(ACTING) for block, (columns, _) in grids.items() if ACTING in columns}
        kinds, pointed = zip(*map(_kind_of, game.actions), strict=True)
        self.vocabulary = Vocabulary(
            situation=(*situation, *(f"{block}.{column}" for block in self.acting for column in grids[block][0])),
            blocks={block: columns for block, (columns, _) in grids.items()},
            hints=hints,
            kinds=tuple(dict.fromkeys(kinds)),
        )
        option_rows = [str(row + 1) for row in game.forces.tables.rows] if isinstance(game, AirWar) else game.actions
        self.links = Links(
            _matches(self.vocabulary.kinds, kinds),
            _matches(options, option_rows),
            {
                block: _matches(cells[block], [each.get(block) for each in pointed])
                for block in cells
                if any(block in each for each in pointed)
            },
        )

    def inputs(self, observations: NDArray[np.float32]) -> Inputs:
        rows = {block: observations.take(places, axis=1) for block, places in self.rows.items()}
        actors = (np.matmul(rows[block][:, None, :, at], rows[block])[:, 0] for block, at in self.acting.items())
        present = {block: np.sign(np.einsum("brc,brc->br", each, each)) for block, each in rows.items()}
        hints = observations.take(self.hints, axis=1)
        hints[:, self.hints < 0] = 0
        return Inputs(
            np.concatenate([observations.take(self.situation, axis=1), *actors], axis=1),
            rows,
            {block: each / each.sum(axis=1, keepdims=True).clip(1) for block, each in present.items()},
            hints,
        )


@once_per_game
def wiring_of(game: Game[Any]) -> Wiring:
    return Wiring(game)


def input_names(game: Game[Any]) -> list[str]:
    unnamed = (f"{field.name}.{number + 1}" for field in game.fields for number in range(field.size))
    return list(getattr(game, "inputs", None) or unnamed)


def _grid(rows: dict[str, dict[str, int]]) -> tuple[tuple[str, ...], NDArray[np.intp]]:
    """The columns, and each cell's place in an observation, or −1 if it has none."""
    columns = tuple(dict.fromkeys(column for row in rows.values() for column in row))
    places = [[row.get(column, -1) for column in columns] for row in rows.values()]
    return columns, np.array(places, np.intp).reshape(len(rows), len(columns))


def _kind_of(action: str) -> tuple[str, dict[str, str]]:
    """Its name without the numbers of rows, and the row that it names in each block."""
    for pattern, blocks in _POINTERS.items():
        if found := re.fullmatch(pattern, action):
            return re.sub(r"_\d+", "", action), dict(zip(blocks, found.groups(), strict=True))
    return action, {}


def _matches(names: Any, wanted: Any) -> NDArray[np.float32]:
    return np.array([[name == each for each in wanted] for name in names], np.float32).reshape(-1, len(wanted))
