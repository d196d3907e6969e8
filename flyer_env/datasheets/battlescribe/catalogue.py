"""A catalogue's flyers, each as BattleScribe would first add it to an empty list."""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from flyer_env.datasheets.battlescribe.selections import (
    Profile,
    Selection,
    amount,
    characteristic,
    flyers_among,
    points_of,
)
from flyer_env.documents import keyword, one_line
from flyer_env.errors import TooLargeError

MAX_LINKS = 200_000
"""A few links that lead to each other many times over would otherwise take for ever."""

_ENTRIES, _GROUPS = ("selectionEntry", "entry"), ("selectionEntryGroup", "entryGroup")
_COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "lessthan": operator.lt,
    "greaterthan": operator.gt,
    "equalto": operator.eq,
    "notequalto": operator.ne,
    "atleast": operator.ge,
    "atmost": operator.le,
    "instanceof": lambda count, _: count > 0,
    "notinstanceof": lambda count, _: not count,
}


class Entry(NamedTuple):
    """An entry, group, profile or rule, and then any link by which it was reached, which adds to it."""

    elements: tuple[Element, ...]

    @property
    def target(self) -> Element:
        return self.elements[0]

    @property
    def ids(self) -> list[str]:
        return [element.get("id", "") for element in self.elements]

    def find(self, path: str) -> list[Element]:
        return [found for element in self.elements for found in element.iterfind(path)]


class Catalogue:
    def __init__(self, roots: list[Element]) -> None:
        self.by_id = {key: each for root in reversed(roots) for each in root.iter() if (key := each.get("id"))}
        self.selected = Counter[str]()
        """What conditions see, by id: the selections of the flyer in hand."""
        self.followed = 0

    def held(self, holder: Entry, tags: tuple[str, ...]) -> Iterator[Entry]:
        """What it holds or links to, of these kinds."""
        for element in holder.find("*/*"):
            self.followed += 1
            if self.followed > MAX_LINKS:
                raise TooLargeError(f"its entries lead to more than the limit of {MAX_LINKS:,} others")
            target = self.by_id.get(element.get("targetId", ""), element)
            if target.tag in tags:
                yield Entry((element,) if target is element else (target, element))

    def within(self, holder: Entry) -> Iterator[Entry]:
        """Its entries, through any groups."""
        for each in self.held(holder, _ENTRIES + _GROUPS):
            yield from self.within(each) if each.target.tag in _GROUPS else [each]

    def holds(self, test: Element) -> bool:
        """A condition, or all those of a modifier or a group."""
        if test.tag == "condition":
            compare = _COMPARISONS.get(keyword(test.get("type", "")).replace("_", ""), operator.eq)
            return compare(self.selected[test.get("childId", "")], amount(test.get("value")))
        tests = map(self.holds, (*test.iterfind("conditions/*"), *test.iterfind("conditionGroups/*")))
        return any(tests) if test.get("type") == "or" else all(tests)

    def modifiers(self, holder: Element) -> Iterator[Element]:
        yield from filter(self.holds, holder.iterfind("modifiers/*"))
        for group in filter(self.holds, holder.iterfind("modifierGroups/*")):
            yield from self.modifiers(group)

    def repeats(self, modifier: Element) -> int:
        if (repeat := modifier.find("repeats/*")) is not None:
            steps = self.selected[repeat.get("childId", "")] // (amount(repeat.get("value")) or 1)
            return int(steps * amount(repeat.get("repeats"), 1))
        return self.selected[modifier.get("incrementChildId", "")] if modifier.get("repeat") == "true" else 1

    def modified(self, entry: Entry, field: str | None, value: str) -> str:
        for modifier in (each for element in entry.elements for each in self.modifiers(element)):
            kind, change = modifier.get("type"), modifier.get("value", "")
            if kind in ("hide", "show"):
                value = str(kind == "hide").lower() if field == "hidden" else value
            elif modifier.get("field") != field or not (times := self.repeats(modifier)):
                continue
            elif kind == "set":
                value = change
            elif kind == "append":
                value = f"{value} {change}".replace(" ,", ",")
            elif kind in ("increment", "decrement") and value.lstrip("-").replace(".", "", 1).isdecimal():
                value = f"{amount(value) + amount(change) * times * (1 if kind == 'increment' else -1):g}"
        return value

    def is_shown(self, entry: Entry) -> bool:
        hidden = any(element.get("hidden") == "true" for element in entry.elements)
        return self.modified(entry, "hidden", str(hidden).lower()) != "true"

    def name(self, entry: Entry) -> str:
        return one_line(self.modified(entry, "name", entry.target.get("name", "")))

    def points(self, entry: Entry) -> float:
        own = [each for each in entry.elements if each.find("costs/*") is not None or "points" in each.attrib]
        return amount(self.modified(entry, "points", str(points_of(own[-1]) if own else 0)))

    def limits(self, entry: Entry, kind: str) -> list[int]:
        """Its `min` or `max` numbers within its parent. A `max` of -1 is none."""
        stated = [(f"{kind}Selections", entry.target.get(f"{kind}Selections", "-1"))]
        for each in entry.find("constraints/*"):
            if (each.get("type"), each.get("field"), each.get("scope")) == (kind, "selections", "parent"):
                stated.append((each.get("id", ""), each.get("value", "")))
        limits = (int(amount(self.modified(entry, field, value))) for field, value in stated)
        return [limit for limit in limits if limit >= 0]

    def profiles(self, entry: Entry) -> list[Profile]:
        def values(profile: Entry) -> Iterator[tuple[str, str]]:
            for each in profile.find("characteristics/*"):
                name, value = characteristic(each)
                yield name, one_line(self.modified(profile, each.get("typeId") or _old_type_id(each), value), 300)

        shown = filter(self.is_shown, self.held(entry, ("profile",)))
        groups = filter(self.is_shown, self.held(entry, ("infoGroup",)))
        own = [Profile(self.name(each), dict(values(each))) for each in shown]
        return own + [profile for group in groups for profile in self.profiles(group)]

    def rules(self, entry: Entry) -> list[str]:
        shown = filter(self.is_shown, self.held(entry, ("rule", "infoGroup")))
        return [
            name for each in shown for name in ([self.name(each)] if each.target.tag == "rule" else self.rules(each))
        ]

    def select(self, entry: Entry, number: int, counts: Counter[str], group: str = "") -> Selection:
        """With all that it must have. `counts` gathers the ids of what is selected."""
        counts.update(dict.fromkeys(entry.ids, number))
        notes = [
            f"{self.name(entry)} links to something that is in no file beside the catalogue."
            for link in entry.find("*/*[@targetId]")
            if link.tag != "categoryLink" and link.get("targetId") not in self.by_id
        ]
        parts = [self.select(each, times * number, counts, name) for each, times, name in self.defaults(entry, notes)]
        name, kind, points = self.name(entry), entry.target.get("type", ""), self.points(entry) * number
        return Selection(name, kind, number, points, self.profiles(entry), self.rules(entry), parts, group, notes)

    def defaults(self, holder: Entry, notes: list[str]) -> list[tuple[Entry, int, str]]:
        """The entries that an entry or a group begins with: each with its number, and its group's name."""
        is_group = holder.target.tag in _GROUPS
        group, chosen = self.name(holder) if is_group else "", list[tuple[Entry, int, str]]()
        for each in filter(self.is_shown, self.held(holder, _ENTRIES + _GROUPS)):
            if each.target.tag in _GROUPS:
                chosen += self.defaults(each, notes)
            elif least := max(self.limits(each, "min"), default=0) or (not is_group and self.is_built_in(each)):
                chosen.append((each, int(least), group))
        if not is_group:
            return chosen
        usual = holder.target.get("defaultSelectionEntryId") or holder.target.get("defaultEntryId")
        offered = filter(self.is_shown, self.within(holder))
        for each in sorted(offered, key=lambda each: (usual not in each.ids, self.points(each))):
            short = max(self.limits(holder, "min"), default=0) - sum(times for _, times, _ in chosen)
            already = sum(times for other, times, _ in chosen if other == each)
            if (times := min([short, *(most - already for most in self.limits(each, "max"))])) > 0:
                chosen.append((each, times, group))
                notes += [f"{group} has no default, so {self.name(each)} is taken."] * (usual not in each.ids)
        return chosen

    def is_built_in(self, entry: Entry) -> bool:
        """Some catalogues forget the minimum of a standard weapon. No option is both free and unlimited."""
        is_free = not self.points(entry) and not self.limits(entry, "max")
        return is_free and any(profile.is_weapon for profile in self.profiles(entry))

    def flyers(self, entry: Entry, seen: set[Element]) -> Iterator[Selection]:
        """At or beneath this entry, hidden or not: catalogues hide Forge World's until a list asks for them."""
        if entry.target in seen:
            return
        seen.add(entry.target)
        parts = list(self.within(entry))
        if any(profile.is_flyer for each in (entry, *parts) for profile in self.profiles(each)):
            self.select(entry, 1, counts := Counter[str]())
            self.selected = counts  # a second time, now that conditions have something to see
            selection = self.select(entry, 1, Counter())
            self.selected = Counter()
            if selection.is_flyer:
                seen.update(part.target for part in parts if part.target.get("type") == "upgrade")
                yield from flyers_among([selection])
        for part in parts:
            yield from self.flyers(part, seen)


def _old_type_id(characteristic: Element) -> str | None:
    return characteristic.get("characteristicTypeId") or characteristic.get("characteristicId")


def flyers_of(root: Element, beside: list[Element]) -> tuple[list[Selection], list[str]]:
    """And notes on the whole catalogue."""
    catalogue, seen = Catalogue([root, *beside]), set[Element]()
    entries = sorted(catalogue.within(Entry((root,))), key=lambda each: each.target.get("type") == "upgrade")
    found = [flyer for entry in entries for flyer in catalogue.flyers(entry, seen)]
    has_system = any(each.tag == "gameSystem" for each in beside)
    missing = "No .gst or .gstz of its game system lies beside it, so rules and weapons may be missing."
    return found, [missing] * (not has_system)
