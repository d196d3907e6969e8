"""The flyers and weapons that ship with the project, as they are written in their files."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from flyer_env.datasheets.printed import squeezed
from flyer_env.documents import Document, read_file

_FOLDER = Path(__file__).parent / "flyers"
_FORGE_WORLD = _FOLDER / "forge-world"


@cache
def roster_ids() -> tuple[str, ...]:
    """The ids of the book's flyers, in their usual order."""
    return tuple(_options())


@cache
def forge_world_ids() -> tuple[str, ...]:
    return tuple(sorted(file.stem for file in _FORGE_WORLD.glob("*.yaml")))


def every_id() -> tuple[str, ...]:
    """Of all the flyers that ship with the project."""
    return roster_ids() + forge_world_ids()


_SETS: dict[str, Callable[[], tuple[str, ...]]] = {
    **dict.fromkeys(("all", "random", "roster"), roster_ids),
    "forgeworld": forge_world_ids,
    "everything": every_id,
}


def ids_in(name: str) -> tuple[str, ...] | None:
    """The flyers of a named set."""
    return ids() if (ids := _SETS.get(re.sub("[-_ ]", "", name.lower()))) else None


@cache
def _options() -> dict[str, list[dict[str, Any]]]:
    options: dict[str, list[dict[str, Any]]] = read_file(Path(__file__).with_name("options.yaml"))
    return options


@cache
def _file(flyer_id: str) -> dict[str, Any]:
    fields: dict[str, Any] = read_file((_FOLDER if flyer_id in roster_ids() else _FORGE_WORLD) / f"{flyer_id}.yaml")
    return fields


def entry(flyer_id: str) -> dict[str, Any]:
    return {field: value for field, value in _file(flyer_id).items() if field != "optional_weapons"}


class Option(Document):
    """A weapon or an upgrade that a flyer may buy."""

    weapon: dict[str, Any] | None = None
    rule: str | None = None
    parts: tuple[str, ...] = ()
    """For a mixture of other options."""
    points: int
    replaces: str | None = None
    """The weapon or rule that it gives up: all of that name, unless it has a count."""
    most: int = 1
    """How many times it, and its rivals together, may be taken."""
    group: str | None = None
    """Options are rivals if they have one group, or replace the same thing."""

    @property
    def count(self) -> int:
        return int(self.weapon.get("count", 1)) if self.weapon else 1

    @property
    def names(self) -> tuple[str, ...]:
        """What to `add`, to take it once."""
        return self.parts or (self.rule or f"{self.count}x {(self.weapon or {})['name']}".removeprefix("1x "),)

    @property
    def name(self) -> str:
        return " and ".join(self.names)

    @property
    def slot(self) -> str:
        return self.group or self.replaces or self.name


@cache
def options(flyer_id: str | None) -> list[Option]:
    return list(map(Option.load, _options().get(flyer_id or "", ())))


def optional_weapons(flyer_id: str | None) -> list[dict[str, Any]]:
    """Its options' weapons, and those that its file lists because we know no price for them."""
    unpriced = _file(flyer_id).get("optional_weapons", []) if flyer_id else []
    return [*(option.weapon for option in options(flyer_id) if option.weapon), *unpriced]


def find_id(name: object) -> str | None:
    """The id of the flyer with this id or full name, however it is spaced or capitalised."""
    wanted = squeezed(name)
    by_id = (flyer_id for flyer_id in every_id() if squeezed(flyer_id) == wanted)
    by_name = (flyer_id for flyer_id in every_id() if squeezed(entry(flyer_id)["name"]) == wanted)
    return next(by_id, None) or next(by_name, None)


@cache
def _older_aircraft() -> dict[str, dict[str, Any]]:
    aircraft: dict[str, dict[str, Any]] = read_file(Path(__file__).with_name("older_aircraft.yaml"))
    return {squeezed(name): fields for name, fields in aircraft.items()}


def older_aircraft(name: object) -> dict[str, Any]:
    """The fields that the older rule systems give an aircraft. They include `name` if it has no datasheet."""
    return _older_aircraft().get(squeezed(name), {}) if isinstance(name, str) else {}


def all_weapons() -> Iterator[dict[str, Any]]:
    """The flyers' own, and then their options; the book's before Forge World's."""
    for ids in (roster_ids(), forge_world_ids()):
        for flyer_id in ids:
            yield from entry(flyer_id)["weapons"]
        for flyer_id in ids:
            yield from optional_weapons(flyer_id)
