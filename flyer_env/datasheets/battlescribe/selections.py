"""What a player has selected, alike for every version of the format, and which selections are flyers."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple
from xml.etree.ElementTree import Element

from flyer_env.documents import keyword, one_line
from flyer_env.errors import InputError, TooLargeError

MAX_PARTS = 500
_FLYER = re.compile("fl[yi]er", re.IGNORECASE)


class Profile(NamedTuple):
    """Catalogues have ids of their own for its kind and characteristics, so only names are read."""

    name: str
    values: dict[str, str]

    @classmethod
    def of(cls, element: Element) -> Profile:
        return cls(one_line(element.get("name", "")), dict(map(characteristic, element.iterfind("characteristics/*"))))

    @property
    def unit_type(self) -> str:
        return self.values.get("type") or self.values.get("unit_type", "")

    @property
    def is_weapon(self) -> bool:
        return {"range", "ap"} <= self.values.keys() and bool(self.values.keys() & {"strength", "s", "str"})

    @property
    def is_model(self) -> bool:
        return "bs" in self.values

    @property
    def is_flyer(self) -> bool:
        """Some Skimmers may fly, and have a flyer's characteristics."""
        flies = _FLYER.search(self.unit_type) or self.values.get("pursuit", "").isdecimal()
        return self.is_model and "t" not in self.values and bool(flies)


def characteristic(element: Element) -> tuple[str, str]:
    return keyword(element.get("name", "")), one_line(element.get("value") or element.text or "", 300)


@dataclass(frozen=True, eq=False)
class Selection:
    """Its `number` and `points` are totals, over all the models of the selection that holds it."""

    name: str
    kind: str
    number: int
    points: float
    profiles: list[Profile]
    rules: list[str]
    parts: list[Selection]
    group: str = ""
    notes: list[str] = field(default_factory=list)
    squadron: Selection | None = None

    def walk(self) -> Iterator[Selection]:
        yield self
        for part in self.parts:
            yield from part.walk()

    @cached_property
    def flight_profile(self) -> Profile | None:
        return next((profile for profile in self.profiles if profile.is_flyer), None)

    @cached_property
    def has_models(self) -> bool:
        return any(profile.is_model for profile in self.profiles) or any(part.has_models for part in self.parts)

    @cached_property
    def is_armed(self) -> bool:
        return any(profile.is_weapon for profile in self.profiles) or any(part.is_armed for part in self.parts)

    @cached_property
    def is_flyer(self) -> bool:
        """Its profile may come with an upgrade, such as a pilot or a combat role."""
        if self.flight_profile:
            return True
        pilots = [part for part in self.parts if part.flight_profile and part.kind == "upgrade"]
        rest = replace(self, parts=[part for part in self.parts if part not in pilots])
        return bool(pilots) and rest.is_armed and not rest.has_models


def amount(text: str | None, default: float = 0) -> float:
    try:
        if math.isfinite(value := float(text or default)):
            return value
    except ValueError:
        pass
    raise InputError(f"expected a number, got {text!r:.40}")


def points_of(element: Element) -> float:
    costs = (cost for cost in element.iterfind("costs/*") if is_points(cost.get("name", "pts")))
    return amount(next((cost.get("value") for cost in costs), element.get("points")))


def is_points(name: str) -> bool:
    return keyword(name) in ("pts", "points")


def selections_of(holder: Element) -> list[Selection]:
    """Those of a list, a force or a selection. Forces hold forces, and in version 1.15 categories hold selections."""
    if len(selected := holder.findall("selections/*")) > MAX_PARTS:
        raise TooLargeError(f"has more than the limit of {MAX_PARTS} selections in one force or unit")
    own = [
        Selection(
            one_line(each.get("name", "")),
            each.get("type", ""),
            int(amount(each.get("number"), 1)),
            points_of(each),
            [Profile.of(profile) for profile in each.iterfind("profiles/*") if profile.get("hidden") != "true"],
            [one_line(rule.get("name", "")) for rule in each.iterfind("rules/*") if rule.get("hidden") != "true"],
            selections_of(each),
            each.get("group") or each.get("entryGroupName", ""),
        )
        for each in selected
    ]
    within = (*holder.iterfind("categories/*"), *holder.iterfind("forces/*"))
    return [each for each in own if each.number > 0] + [each for part in within for each in selections_of(part)]


def flyers_among(selections: Iterable[Selection]) -> Iterator[Selection]:
    """At any depth: in a formation, in a squadron, or as a unit's transport."""
    for selection in selections:
        members = _members(selection)
        if selection.is_flyer and not members:
            yield selection
            continue
        shared = replace(selection, parts=[part for part in selection.parts if part not in members])
        holds_others = any(part.has_models for part in shared.parts) or (
            shared.has_models and not shared.flight_profile
        )
        is_squadron = members and selection.kind != "model" and not holds_others
        yield from flyers_among(
            [_with_share(each, shared, members) for each in members] if is_squadron else selection.parts
        )


def _members(squadron: Selection) -> list[Selection]:
    """The flyers directly within it. A squadron may hold the profile of its models."""
    return [
        part
        for part in squadron.parts
        if (part.is_flyer and (part.kind != "upgrade" or not squadron.is_flyer))
        or (squadron.flight_profile and part.kind == "model" and not part.has_models and squadron.kind == "unit")
    ]


def _with_share(member: Selection, shared: Selection, members: list[Selection]) -> Selection:
    """With what its squadron holds for all: profiles, rules, upgrades and points."""
    share = member.number / sum(each.number for each in members)

    def part_of(upgrade: Selection) -> Selection:
        number = max(1, round(upgrade.number * share))
        points = upgrade.points * share / (member.number if number % member.number else 1)
        return replace(upgrade, number=number, points=points, parts=list(map(part_of, upgrade.parts)))

    points = sum(each.points for each in shared.walk())
    return replace(
        member,
        squadron=shared,
        points=member.points + shared.points * share,
        profiles=member.profiles + [each for each in shared.profiles if each.is_flyer or not member.is_armed],
        rules=member.rules + shared.rules,
        parts=member.parts + list(map(part_of, shared.parts)),
        notes=member.notes
        + [f"The {points:g} points of {shared.name} are shared evenly."] * (share < 1 and points > 0),
    )
