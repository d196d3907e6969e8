"""Fitting out a flyer or unit: its `weapons` and `rules`, then what `remove`, `add` and `wargear` change."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from pydantic import TypeAdapter

from flyer_env.datasheets import printed, roster
from flyer_env.datasheets.rules import FLYER_RULES
from flyer_env.datasheets.skills import SKILLS
from flyer_env.datasheets.weapon import MAX_RULES, MAX_WEAPONS, Carrier, Weapon, ignored_names
from flyer_env.documents import Draft, Points, keyword
from flyer_env.errors import InputError, misspelt, unknown

if TYPE_CHECKING:
    from flyer_env.datasheets.flyer import Datasheet

CHANGES = ("remove", "add", "wargear")
"""In the order in which they apply."""


def bought(flyer_id: str | None, weapons: Sequence[Weapon], rules: Collection[str]) -> list[tuple[roster.Option, int]]:
    """The options that a flyer carries beyond the roster's flyer, each with its number of weapons, or 1."""

    def extra(option: roster.Option) -> int:
        if not option.weapon:
            return option.rule in rules
        named, stock = printed.weapon_name(option.name), roster.entry(str(flyer_id))["weapons"]
        standard = sum(int(each.get("count", 1)) for each in stock if named.names(each["name"]))
        return sum(weapon.count for weapon in weapons if named.names(weapon.name)) - standard

    return [(option, int(count)) for option in roster.options(flyer_id) if (count := extra(option)) > 0]


def price_of_options(flyer_id: str | None, weapons: Sequence[Weapon], rules: Collection[str]) -> int:
    return sum(-(-option.points * count // option.count) for option, count in bought(flyer_id, weapons, rules))


class Loadout:
    """Of a unit, which has only weapons."""

    def __init__(self, draft: Draft, base: Datasheet | None, *, is_record: bool = False) -> None:
        self.draft, self.base = draft, None if is_record else base
        ignored = [*(self.base.ignored_rules if self.base else ()), *ignored_names(draft, is_record=is_record)]
        self.ignored = draft["ignored_rules"] = ignored
        self.carrier = Carrier(base.weapons, base.roster_id, ignored) if base else Carrier(ignores=ignored)
        self.weapons = list(map(self.carrier.read, self.carrier.stock))
        self.rules: list[str] = []
        self.replaced: dict[str, str] = {}

    def fit(self) -> None:
        if "weapons" in self.draft:
            self._read_weapons()
        paid = self._price()
        for field in CHANGES:
            for place, item in enumerate(self.draft.take_list(field, MAX_RULES)):
                with self.draft.at(field, place):
                    if field == "remove":
                        self._remove(item)
                    else:
                        self._add(item, is_extra=field == "add")
        if self.weapons:
            self.draft["weapons"] = self.weapons
        if change := self._price() - paid:
            self._charge(change)

    def _price(self) -> int:
        return price_of_options(self.carrier.flyer_id, self.weapons, self.rules)

    def _charge(self, points: int) -> None:
        """Points that were typed are the total. A saved datasheet's are from before its changes."""
        if self.base:
            self.draft.setdefault("points", max(0, self.base.points + points))
        else:
            with self.draft.at("points"):
                self.draft["points"] = max(0, TypeAdapter(Points).validate_python(self.draft.get("points", 0)) + points)

    def _read_weapons(self) -> None:
        typed = self.draft.take_list("weapons", MAX_WEAPONS)
        uses = Counter(keyword(item) for item in typed if isinstance(item, str))
        self.weapons = self.draft["weapons"] = []
        for place, item in enumerate(typed):
            with self.draft.at("weapons", place):
                is_repeated = isinstance(item, str) and uses[keyword(item)] > 1
                self.weapons.append(self.carrier._replace(singly=is_repeated).read(item))

    def _lines(self, name: str) -> list[int]:
        named = printed.weapon_name(name)
        return [line for line, weapon in enumerate(self.weapons) if named.names(weapon.name)]

    def _remove(self, name: object) -> None:
        if not isinstance(name, str):
            raise InputError("should be a name, such as Lascannon or 2x Lascannon")
        if not (lines := self._lines(name)):
            self._remove_other(name)
            return
        carried, count = sum(self.weapons[line].count for line in lines), printed.weapon_name(name).count_given
        if count is not None and not 1 <= count <= carried:
            raise InputError(f"{name[:80]!r}: it has {carried} of these")
        self._take_off(lines, count or carried)
        self.draft["weapons"] = self.weapons

    def _take_off(self, lines: list[int], count: int) -> None:
        for line in reversed(lines):
            weapon = self.weapons.pop(line)
            if (left := weapon.count - count) > 0:
                self.weapons.insert(line, weapon.changed(count=left))
                return
            count = -left

    def _add(self, item: object, *, is_extra: bool) -> None:
        """Wargear lists what the flyer has, so there a weapon that it has already is not a further one."""
        if isinstance(item, str) and not printed.weapon_row(item):
            named, lines = printed.weapon_name(item), self._lines(item)
            if lines and not is_extra:
                self._restate(lines[0], named)
                return
            if keyword(item) in FLYER_RULES or not (lines or self.carrier.find(named)):
                self._add_other(item)
                return
        option = self._option(item)
        stock = () if option else (*self.weapons, *self.carrier.stock)
        weapon = self.carrier._replace(stock=stock, singly=is_extra and not option).read(item)
        line = self._make_room(option, weapon) if option and option.replaces else None
        one = weapon.changed(count=1)
        for same, own in enumerate(self.weapons):
            if own.changed(count=1) == one:
                self.weapons[same] = own.changed(count=own.count + weapon.count)
                return
        self.weapons.insert(len(self.weapons) if line is None else line, weapon)

    def _restate(self, line: int, named: printed.WeaponName) -> None:
        own = self.weapons[line]
        self.weapons[line] = own.changed(count=named.count_given or own.count, arc=named.arc or own.arc)

    def _option(self, item: object) -> roster.Option | None:
        named, options = printed.weapon_name(Weapon.name_in(item)), roster.options(self.carrier.flyer_id)
        return next((each for each in options if each.weapon and named.names(each.weapon["name"])), None)

    def _make_room(self, option: roster.Option, weapon: Weapon) -> int | None:
        """Takes off what the option replaces, and gives its line. Part of a pair replaces part of a pair."""
        replaces = str(option.replaces)
        given_up = printed.weapon_name(replaces)
        if not (lines := self._lines(replaces)):
            if (rival := self.replaced.get(replaces, weapon.name)) != weapon.name:
                raise InputError(f"{weapon.name!r} and {rival!r} both replace the {given_up.name}; choose one")
            rivals = (each for each in roster.options(self.carrier.flyer_id) if each.slot == option.slot)
            if not (lines := [line for each in rivals if each != option for line in self._lines(each.name)]):
                return None
        self.replaced[replaces] = weapon.name
        carried = sum(self.weapons[line].count for line in lines)
        self._take_off(lines, min(carried, -(-(given_up.count_given or carried) * weapon.count // option.count)))
        return lines[0]

    def _add_other(self, name: str) -> None:
        if keyword(name) not in self.ignored:
            raise self.carrier.unknown(name)

    def _remove_other(self, name: str) -> None:
        raise unknown("weapon", name, (weapon.name for weapon in self.weapons))


class FlyerLoadout(Loadout):
    """Of a datasheet, which has special rules too."""

    def fit(self) -> None:
        draft, self.rules = self.draft, list(self.base.rules if self.base else ())
        if not self.carrier.flyer_id and draft.keys() & CHANGES and draft.get("id") in roster.every_id():
            self.carrier = self.carrier._replace(flyer_id=draft["id"])
        for name in printed.unit_types(draft.pop("unit_type", None)):
            with draft.at("unit_type"):
                self._add_rule(name)
        for place, name in enumerate(draft.take_names("rules", MAX_RULES)):
            with draft.at("rules", place):
                self._add_rule(name)
        super().fit()
        draft["rules"] = self.rules

    def _add_rule(self, typed: str) -> None:
        name = keyword(typed)
        for field, value in [("rules", name)] if name in self.ignored else printed.flyer_rule(name):
            if field != "rules":
                self.draft.state(field, value)
            elif value in FLYER_RULES or value in self.ignored:
                self.rules.append(value)
            else:
                raise printed.unknown_rule(value, FLYER_RULES, typed)

    def _add_other(self, name: str) -> None:
        try:
            self._add_rule(name)
            replaced = {each.replaces for each in roster.options(self.carrier.flyer_id) if each.rule in self.rules[-1:]}
            self.rules = [rule for rule in self.rules if rule not in replaced]
        except InputError as error:
            named = printed.weapon_name(name)
            if named.count_given or named.twin_linked or misspelt(named.name, self.carrier.known_names()):
                raise self.carrier.unknown(name) from None
            if keyword(name) in SKILLS:
                raise InputError(f"{name!r} is a pilot's skill; list it under skills") from None
            if str(error).endswith("ignored_rules too"):
                advice = "give a weapon's profile; to play without a rule, list it under ignored_rules too"
                raise InputError(f"{unknown('weapon or rule', name, ())}; {advice}") from None
            raise

    def _remove_other(self, name: str) -> None:
        meaning = [("rules", keyword(name))] if keyword(name) in self.rules else printed.flyer_rule(keyword(name))
        for field, value in meaning or [("rules", name)]:
            if field != "rules":
                self.draft[field] = False if value is True else None
            elif value in self.rules:
                self.rules = [rule for rule in self.rules if rule != value]
            else:
                own = [*(weapon.name for weapon in self.weapons), *self.rules]
                raise unknown("weapon or rule of this flyer", name, own)
