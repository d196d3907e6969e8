"""The flyers and weapons that ship with the project, as they are written in their files."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from flyer_env.datasheets.printed import squeezed
from flyer_env.documents import read_file

_FOLDER = Path(__file__).parent / "flyers"


@cache
def roster_ids() -> tuple[str, ...]:
    """The ids of the roster's flyers, in their usual order."""
    return tuple(_options())


@cache
def _options() -> dict[str, list[dict[str, Any]]]:
    options: dict[str, list[dict[str, Any]]] = read_file(Path(__file__).with_name("options.yaml"))
    return options


@cache
def entry(flyer_id: str) -> dict[str, Any]:
    fields: dict[str, Any] = read_file(_FOLDER / f"{flyer_id}.yaml")
    return fields


class Option(NamedTuple):
    """A weapon that a flyer may take."""

    weapon: dict[str, Any]
    replaces: str | None = None
    """The name of the weapon that it gives up."""


def options(flyer_id: str | None) -> list[Option]:
    return [Option(**option) for option in _options().get(flyer_id or "", ())]


def optional_weapons(flyer_id: str | None) -> list[dict[str, Any]]:
    return [option.weapon for option in options(flyer_id)]


def find_id(name: object) -> str | None:
    """The id of the flyer with this id or full name, however it is spaced or capitalised."""
    wanted = squeezed(name)
    by_id = (flyer_id for flyer_id in roster_ids() if squeezed(flyer_id) == wanted)
    by_name = (flyer_id for flyer_id in roster_ids() if squeezed(entry(flyer_id)["name"]) == wanted)
    return next(by_id, None) or next(by_name, None)


def all_weapons() -> Iterator[dict[str, Any]]:
    """The flyers' own, and then their options."""
    for flyer_id in roster_ids():
        yield from entry(flyer_id)["weapons"]
    for flyer_id in roster_ids():
        yield from optional_weapons(flyer_id)
