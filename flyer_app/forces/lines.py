"""One line of a force: a flyer with its options and its pilot, or a ground unit."""

from __future__ import annotations

import re
from collections import Counter
from functools import lru_cache
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, JsonValue

from flyer_app.phrases import label
from flyer_env.datasheets import Datasheet, printed, roster
from flyer_env.datasheets.outfits import Outfit, outfits
from flyer_env.datasheets.rules import FLYER_RULES
from flyer_env.documents import checked, parse
from flyer_env.errors import InputError

Name = Annotated[str, Field(max_length=200)]
Names = Annotated[list[Name], Field(max_length=40)]
Scalar = bool | int | float | Name
STRICT = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)
_JSON_START = re.compile(r'[\s\ufeff]*\{\s*"')


class Line(BaseModel):
    """One of `flyer`, `text`, `ground` and `own` says what it is, and the rest change it."""

    model_config = STRICT

    flyer: Name | dict[str, JsonValue] | None = Field(None, description="A roster id, or a datasheet's fields.")
    text: str | None = Field(None, description="A datasheet in YAML or JSON.")
    ground: Name | None = Field(None, description="One of the ground units that its force is offered.")
    own: int | None = Field(None, ge=0, description="A unit that the mission gives this force, counted from 0.")
    options: Names | None = Field(None, description="All that it buys, from its `slots`.")
    skills: Names | None = Field(None, description="All of its pilot's.")
    name: Name | None = None
    wing: Name | None = Field(None, description="Lines with the same one fly together, in a game that has Wings.")
    settings: dict[Name, Scalar] = Field(default_factory=dict, description="Of those that its unit is offered.")


class Purchase(BaseModel):
    name: str = Field(description="As a line's `options` give it.")
    label: str
    points: int
    summary: str


class Slot(BaseModel):
    """Options that rival each other."""

    replaces: str | None
    most: int = Field(description="How many may be taken in all.")
    options: list[Purchase]


def parsed(text: str) -> Any:
    """YAML reads nearly all JSON, but not the escapes in which JSON writes an emoji."""
    return parse(text.encode(errors="replace"), is_json=bool(_JSON_START.match(text)))


def datasheet_of(flyer: object) -> Datasheet:
    """From a roster name or from fields, but never from a path."""
    return checked(Datasheet.model_validate, flyer)


def sheet_of(line: Line, own: object = None) -> Datasheet:
    """`own` is the flyer that the line has if it names none."""
    sheet = datasheet_of(parsed(line.text) if line.text is not None else line.flyer or own or {})
    if line.options is not None:
        legal = (each.sheet for each in _outfits(sheet) if Counter(_names(each)) == Counter(line.options))
        if (fitted := next(legal, None)) is None:
            raise InputError(f"{sheet.name} cannot take {', '.join(line.options):.200}")
        sheet = fitted
    changes = {"skills": line.skills, "name": (line.name or "").strip() or None}
    given = {field: value for field, value in changes.items() if value is not None}
    return sheet.changed(**given) if given else sheet


def options_of(sheet: Datasheet) -> list[str] | None:
    """What it has bought, or None if its weapons are no load-out of the roster's flyer."""
    return next((_names(each) for each in _outfits(sheet) if _kit(each.sheet) == _kit(sheet)), None)


def slots_of(sheet: Datasheet) -> list[Slot]:
    slots: dict[str, Slot] = {}
    for option in roster.options(sheet.roster_id):
        replaces = option.replaces and option_label(option.replaces)
        slot = slots.setdefault(option.slot, Slot(replaces=replaces, most=option.most, options=[]))
        summary = FLYER_RULES[option.rule].summary if option.rule else ""
        slot.options.append(
            Purchase(name=option.name, label=option_label(option.name), points=option.points, summary=summary)
        )
    return list(slots.values())


def option_label(name: str) -> str:
    """A weapon's name is as printed already, but an upgrade's is a keyword."""
    return label(name) if name in FLYER_RULES else name


_outfits = lru_cache(maxsize=64)(outfits)


def _names(outfit: Outfit) -> list[str]:
    return [option.name for option in outfit.options]


def _kit(sheet: Datasheet) -> Counter[str]:
    weapons = (printed.squeezed(weapon.name) for weapon in sheet.weapons for _ in range(weapon.count))
    return Counter([*weapons, *sheet.rules])
