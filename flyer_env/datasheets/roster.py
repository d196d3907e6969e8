"""The flyers and weapons that ship with the project, as they are written in their files."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from flyer_env.documents import keyword, read_file
from flyer_env.errors import unknown

_FOLDER = Path(__file__).parent / "flyers"


@cache
def roster_ids() -> tuple[str, ...]:
    """The ids of the roster's flyers, in their usual order."""
    return tuple(_options())


@cache
def _options() -> dict[str, list[dict[str, Any]]]:
    options: dict[str, list[dict[str, Any]]] = read_file(Path(__file__).with_name("optional_weapons.yaml"))
    return options


@cache
def entry(flyer_id: str) -> dict[str, Any]:
    fields: dict[str, Any] = read_file(_FOLDER / f"{flyer_id}.yaml")
    return fields


def optional_weapons(flyer_id: str) -> list[dict[str, Any]]:
    return _options()[flyer_id]


def _squeezed(name: object) -> str:
    return keyword(name).replace("_", "")


def find_id(name: object) -> str | None:
    """The id of the flyer with this id or full name, however it is spaced or capitalised."""
    wanted = _squeezed(name)
    by_id = (flyer_id for flyer_id in roster_ids() if _squeezed(flyer_id) == wanted)
    by_name = (flyer_id for flyer_id in roster_ids() if _squeezed(entry(flyer_id)["name"]) == wanted)
    return next(by_id, None) or next(by_name, None)


def _weapons(flyer_ids: tuple[str, ...]) -> Iterator[dict[str, Any]]:
    for flyer_id in flyer_ids:
        yield from entry(flyer_id)["weapons"]
    for flyer_id in flyer_ids:
        yield from optional_weapons(flyer_id)


def named_weapon(name: object, flyer_id: str | None = None) -> dict[str, Any]:
    """One of the weapon of this name: on the given flyer's mount for it, or else on a hull mount."""
    for flyer_ids, changes in (((flyer_id,) if flyer_id else (), {}), (roster_ids(), {"arc": "hull"})):
        for weapon in _weapons(flyer_ids):
            if _squeezed(weapon["name"]) == _squeezed(name):
                return {**weapon, "count": 1, **changes}
    raise unknown("weapon", name, {weapon["name"] for weapon in _weapons(roster_ids())})
