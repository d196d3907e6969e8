"""Flyers and units that were stored in format 1, which read them more literally.

There `rules` replaced those of the `based_on` flyer, a weapon's name stood for one weapon, and nothing was read from a
name. Whatever would now mean something else is written out in full, which is taken at its word.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from flyer_env.datasheets import printed, roster
from flyer_env.datasheets.flyer import Datasheet
from flyer_env.datasheets.printed import squeezed
from flyer_env.datasheets.weapon import RECORD, Carrier, Weapon
from flyer_env.documents import listed
from flyer_env.written import MAX_DEPTH

_LEFT_OUT: dict[str, Any] = {"id": None, "factions": [], "points": 0, "rules": []}


def from_format_1(value: Any, game: str, depth: int = 0) -> Any:
    """A game's settings or scenario, with the meaning that format 1 gave it. What keeps its meaning is left alone."""
    if isinstance(value, list | tuple) and depth < MAX_DEPTH:
        parts: Any = [from_format_1(part, game, depth + 1) for part in value]
        return value if parts == list(value) else parts
    if not isinstance(value, Mapping) or depth >= MAX_DEPTH:
        return value
    fields = {Datasheet.field_named(key): part for key, part in value.items()}
    with suppress(ValueError):  # a mistake is for the reader to name
        if game not in ("orders", "attack-run", "altitude") and fields.keys() & {"role", "based_on"}:
            return _datasheet(value, fields)
        if "weapons" in fields:
            return _unit(value, fields)
    parts = {key: from_format_1(part, game, depth + 1) for key, part in value.items()}
    return value if parts == value else parts


def _datasheet(typed: Mapping[str, Any], fields: dict[str, Any]) -> Mapping[str, Any]:
    base = roster.find_id(fields.get("based_on"))
    full = {**_LEFT_OUT, **(roster.entry(base) if base else {}), "id": None, **fields}
    full["weapons"] = [_weapon(each, base) for each in _items(full.get("weapons"))]
    meant = Datasheet.load(full)
    with suppress(ValueError):
        if Datasheet.load(typed) == meant:
            return typed
    return meant.model_dump(mode="json")


def _unit(typed: Mapping[str, Any], fields: dict[str, Any]) -> Mapping[str, Any]:
    meant = [Carrier().read(_weapon(each, None)) for each in _items(fields["weapons"])]
    base = Datasheet.model_validate(fields["based_on"]) if fields.get("based_on") else None
    carrier = Carrier(base.weapons, base.id) if base else Carrier()
    with suppress(ValueError):
        if list(map(carrier.read, _items(fields["weapons"]))) == meant:
            return typed
    others = {key: part for key, part in typed.items() if Datasheet.field_named(key) != "weapons"}
    return others | {"weapons": [weapon.model_dump(mode="json") for weapon in meant]}


def _items(weapons: object) -> list[Any]:
    return list(items) if isinstance(items := listed(weapons), list | tuple) else [weapons]


def _weapon(typed: object, base: str | None) -> object:
    """In full, if it is written in a way that format 1 could read."""
    if isinstance(typed, str):
        carrier = Carrier(Datasheet.load(base).weapons if base else (), base, singly=True)
        if (profile := carrier.find(printed.weapon_name(typed))) and squeezed(profile["name"]) == squeezed(typed):
            return RECORD | profile
    elif isinstance(typed, Mapping):
        fields = {Weapon.field_named(key): part for key, part in typed.items()}
        if {"range", "strength"} <= fields.keys() and "type" not in fields:
            return RECORD | fields
    return typed
