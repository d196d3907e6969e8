"""The names of a table game's inputs and actions, by which a saved agent finds its way in another layout."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from flyer_env.games.base import Field


class Block(NamedTuple):
    """A field of an observation, with a name for each number: `name.column`, or `name.row.column` if it has rows."""

    name: str
    columns: Sequence[str]
    meaning: str = ""
    rows: Sequence[object] | None = None

    @property
    def field(self) -> Field:
        return Field(self.name, len(self.columns) * (1 if self.rows is None else len(self.rows)), self.meaning)


def numbered(count: int) -> range:
    return range(1, count + 1)


def inputs_of(layout: Iterable[Block]) -> list[str]:
    return [
        f"{name}{row}.{column}"
        for name, columns, _, rows in layout
        for row in ([""] if rows is None else [f".{each}" for each in rows])
        for column in columns
    ]


class Names(NamedTuple):
    """What an agent saw and could do, in its own order and under today's names."""

    inputs: Sequence[str]
    actions: Sequence[str]
    like: Mapping[str, str] = {}
    """For a newer input or action, the one whose weights it takes. Any other input has none, and any other action
    is chosen only where the agent knows none of the options."""
    state: Callable[[Any], Any] | None = None
    """A state in the public form by which a saved table knows it, if that has changed."""
