"""One line of a datasheet's weapons."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from copy import copy
from enum import StrEnum
from functools import cached_property
from itertools import chain, groupby
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainSerializer,
    PlainValidator,
    TypeAdapter,
    model_validator,
)

from flyer_env.datasheets import printed, roster
from flyer_env.datasheets.printed import UNLIMITED
from flyer_env.datasheets.rules import WEAPON_RULES, FlyerTraits, WeaponTraits, weapon_traits
from flyer_env.dice import Amount
from flyer_env.documents import Dash, Document, Draft, Inches, Keyword, Save, Text, Whole, keyword, listed
from flyer_env.errors import InputError, misspelt, unknown

MAX_WEAPONS = 40
MAX_SHOTS = 20
MAX_STRENGTH = 20
MAX_RULES = 100
TEMPLATE_REACH, TORRENT_REACH = 8, 20
RECORD: dict[str, Any] = {"name": None, "range": None, "strength": None, "ap": None, "shots": 1, "count": 1}
RECORD |= {"arc": "hull", "bs": None, "rules": (), "ignored_rules": ()}
"""A weapon that gives all these fields, as a saved one does, is taken at its word: nothing is read from its name."""


class Mount(StrEnum):
    HULL = "hull"
    FRONT = "front"
    SIDE = "side"
    REAR = "rear"
    TURRET = "turret"


class WeaponType(StrEnum):
    """The printed types that are not rules of their own, as Rapid Fire, Ordnance and Bomb are."""

    ASSAULT = "assault"
    HEAVY = "heavy"
    PISTOL = "pistol"
    SALVO = "salvo"


class BlastSize(StrEnum):
    SMALL = "small"
    LARGE = "large"
    MASSIVE = "massive"
    APOCALYPTIC = "apocalyptic"


def _amount(typed: object, most: int) -> Amount:
    text = str(typed).strip().upper()
    if found := re.fullmatch(r"([1-9]?) *D([36])(?: *\+ *(\d{1,9}))?", text):
        amount = Amount(int(found[3] or 0), int(found[1] or 1), int(found[2]))
    elif found := re.fullmatch(r"(\d{1,9})(?:\.0+)?", text):
        amount = Amount(int(found[1]))
    else:
        raise InputError(f"should be a whole number or dice such as D6+4, got {typed!r:.60}")
    if not 1 <= amount.most <= most:
        raise InputError(f"should be from 1 to the limit of {most}, got {amount}")
    return amount


def _strength(typed: object) -> Amount | Literal["D"]:
    return "D" if str(typed).strip().upper() == "D" else _amount(typed, MAX_STRENGTH)


def _as_typed(amount: Amount | str) -> int | str:
    return amount.fixed if isinstance(amount, Amount) and not amount.dice else str(amount)


_WRITTEN = PlainSerializer(_as_typed)
Shots = Annotated[
    Amount, PlainValidator(lambda typed: _amount(typed, MAX_SHOTS), json_schema_input_type=int | str), _WRITTEN
]
Strength = Annotated[Amount | Literal["D"], PlainValidator(_strength, json_schema_input_type=int | str), _WRITTEN]
BallisticSkill = Annotated[Whole, Field(ge=1, le=10)]
RuleNames = Annotated[
    tuple[Text, ...],
    Field(max_length=MAX_RULES),
    BeforeValidator(listed),
    AfterValidator(lambda names: tuple(dict.fromkeys(map(keyword, names)))),
]


def ignored_names(draft: Draft, *, is_record: bool) -> list[str]:
    names = list(map(keyword, draft.take_names("ignored_rules", MAX_RULES)))
    return names if is_record else [rule for name in names for rule in printed.left_to_ignore(name)]


class Carrier(NamedTuple):
    """What reading a weapon depends on, of the flyer that carries it."""

    stock: Sequence[Weapon] = ()
    flyer_id: str | None = None
    """Whose options it has."""
    ignores: Sequence[str] = ()
    singly: bool = False
    """A name alone stands for one weapon, and not for as many as the flyer has."""

    def read(self, typed: object) -> Weapon:
        if isinstance(typed, Weapon) and any(map(typed.has, self.ignores)):
            typed = typed.model_dump()
        return Weapon.model_validate(typed, context=self)

    def _profiles(self) -> Iterator[dict[str, Any]]:
        own = chain((weapon.model_dump() for weapon in self.stock), roster.optional_weapons(self.flyer_id))
        yield from (profile | {"count": 1} if self.singly else profile for profile in own)
        yield from (profile | {"count": 1, "arc": Mount.HULL} for profile in roster.all_weapons())

    def find(self, named: printed.WeaponName) -> dict[str, Any] | None:
        """As this flyer carries it or may take it, or else one of another flyer's on a hull mount."""
        same = (each for each in self._profiles() if named.names(each["name"]))
        single = (each for each in self._profiles() if named.names(each["name"], twin_linked=False))
        return next(chain(same, ({**each, "name": f"Twin-linked {each['name'].lower()}"} for each in single)), None)

    def known_names(self) -> list[str]:
        return [profile["name"] for profile in self._profiles()]

    def unknown(self, typed: str) -> InputError:
        name, known = printed.weapon_name(typed).name[:60], self.known_names()
        advice = "" if misspelt(name, known) else "; it is not in the roster, so give its range and strength"
        return InputError(f"{unknown('weapon', name, known)}{advice}")


class Weapon(Document):
    """`count` weapons of one kind. The name of a roster weapon gives whatever is left out of its profile."""

    synonyms: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(("weapon", "weapon_name"), "name"),
        **dict.fromkeys(("s", "str"), "strength"),
        **dict.fromkeys(("special_rules", "special", "notes"), "rules"),
        **dict.fromkeys(("number", "quantity", "qty"), "count"),
        **{"rng": "range", "armour_piercing": "ap", "mount": "arc", "weapon_type": "type"},
    }
    shorthand: ClassVar[tuple[str, ...]] = ("aa_mount", "pintle_mount", "heavy_store", "twin_linked")
    """Rules that may be given as true or false."""

    name: Text
    range: Annotated[Annotated[Inches, Field(ge=1, le=UNLIMITED)] | None, Dash]
    strength: Annotated[Strength | None, Dash]
    ap: Annotated[Annotated[Whole, Field(ge=1, le=6)] | None, Dash] = None
    shots: Shots = Field(default=Amount(1), json_schema_extra={"default": 1})
    count: Annotated[Whole, Field(ge=1, le=MAX_WEAPONS)] = 1
    arc: Annotated[Mount, Keyword] = Mount.HULL
    bs: Annotated[BallisticSkill | None, Dash] = None
    rules: RuleNames = ()
    ignored_rules: RuleNames = ()
    type: Annotated[Annotated[WeaponType, Keyword] | None, Dash] = None
    minimum_range: Annotated[Inches, Field(ge=0, le=UNLIMITED)] = 0
    blast_size: Annotated[BlastSize, Keyword] = BlastSize.SMALL
    poisoned_on: Save = 4

    @classmethod
    def expanded(cls, typed: Any) -> Any:
        if isinstance(typed, str):
            return printed.weapon_row(typed) or {"name": typed}
        if not isinstance(typed, Mapping):
            return typed
        if len(typed) == 1 and cls.field_named(name := next(iter(typed))) not in cls.model_fields:
            if isinstance(rest := typed[name], Mapping):  # a name, with its fields, its row or its count under it
                return {"name": name, **rest}
            return printed.weapon_row(f"{name} {rest}") or {"name": name, "count": rest}
        return cls._rejoined(typed) if None in typed.values() else typed

    @classmethod
    def _rejoined(cls, typed: Mapping[Any, Any]) -> Mapping[Any, Any]:
        """Within braces, YAML ends `type: Heavy 2, Twin-linked` at the comma, and takes the rest for empty fields."""
        fields, last = copy(typed) if isinstance(typed, dict) else dict(typed), None
        for key, value in typed.items():
            if last is None or value is not None or cls.field_named(key) in cls.model_fields:
                last = key if isinstance(value, str) and cls.field_named(key) in ("type", "rules") else None
            else:
                fields[last] += f", {key}"
                del fields[key]
        return fields

    @classmethod
    def name_in(cls, typed: object) -> str:
        """The name of a weapon in any form in which it may be written."""
        fields = cls.expanded(typed)
        pairs = fields.items() if isinstance(fields, Mapping) else fields if isinstance(fields, Weapon) else ()
        return next((str(value) for key, value in pairs if cls.field_named(key) == "name"), "")

    @classmethod
    def complete(cls, draft: Draft) -> None:
        carrier = draft.context or Carrier()
        is_record = draft.keys() >= RECORD.keys()
        ignored = ignored_names(draft, is_record=is_record)
        rules = _read_rules(draft, {*ignored, *carrier.ignores})
        if isinstance(draft.get("name"), str) and draft["name"].strip() and not is_record:
            rules = _read_name(draft, carrier, rules, ignored)
        if {"template", "bomb"}.intersection(rules):
            draft.setdefault("range", None)
        draft["rules"] = rules
        draft["ignored_rules"] = ignored + [rule for rule in rules if rule in carrier.ignores]

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.range is None and not (self.traits.misses_flyers or self.traits.unlimited_range):
            raise InputError("range: only a bomb, blast, template or dogfight missile may have none")
        if self.minimum_range > self.reach:
            raise InputError(f'minimum_range: more than its range of {self.reach}"')
        return self

    @cached_property
    def active_rules(self) -> tuple[str, ...]:
        return tuple(rule for rule in self.rules if rule not in self.ignored_rules)

    @cached_property
    def traits(self) -> WeaponTraits:
        return weapon_traits(self.active_rules)

    def has(self, rule: str) -> bool:
        return rule in self.active_rules

    def changed(self, **fields: Any) -> Weapon:
        """A copy with other values in some fields, checked again."""
        return Weapon.load(self.model_dump() | fields)

    def with_rules(self, *rules: str) -> Weapon:
        return self.changed(rules=self.rules + rules) if rules else self

    @cached_property
    def mount(self) -> Mount:
        """In the older systems, where an AA mount turns all the way round."""
        return Mount.TURRET if self.has("aa_mount") else self.arc

    @property
    def reach(self) -> int:
        if self.has("template"):
            return TORRENT_REACH if self.has("torrent") else TEMPLATE_REACH
        return self.range or UNLIMITED

    @property
    def poison(self) -> int:
        """What it needs at most to wound, or 0 if it is not poisoned."""
        return self.poisoned_on if self.has("poisoned") else 0

    @property
    def is_area(self) -> bool:
        return self.traits.misses_flyers and not self.has("stone")

    @property
    def is_bomb(self) -> bool:
        return self.has("bomb")

    @property
    def is_dropped(self) -> bool:
        return self.is_bomb or self.has("stone")

    @cached_property
    def is_laser(self) -> bool:
        return self.has("laser") or bool(re.search("(^|_)las", keyword(self.name)))

    @cached_property
    def is_anti_air(self) -> bool:
        return self.has("aa_mount") or self.has("pintle_mount") or self.traits.skyfire

    @cached_property
    def is_store(self) -> bool:
        """Whether it weighs on a flyer, and is gone once used."""
        return self.traits.one_use or self.is_bomb or self.has("heavy_store")

    def fired_by(self, flyer: FlyerTraits) -> Weapon:
        """Its profile as its flyer's crew changes it. Drones have no pilot."""
        gunner = flyer.big_shoota_bs and "big_shoota" in keyword(self.name) and flyer.big_shoota_bs
        if self.traits.drone or not (gunner or flyer.extra_range or flyer.extra_strength or flyer.extra_shots):
            return self
        changes: dict[str, object] = {"range": self.range and self.range + flyer.extra_range, "bs": gunner or self.bs}
        if isinstance(self.strength, Amount):
            changes["strength"] = self.strength._replace(fixed=self.strength.fixed + flyer.extra_strength)
        if not self.traits.one_use:
            changes["shots"] = self.shots._replace(fixed=self.shots.fixed + flyer.extra_shots)
        return self.model_copy(update=changes)

    def reaches(self, distance: float) -> bool:
        return self.minimum_range <= distance and (self.traits.unlimited_range or distance <= (self.range or 0))

    def within_half_range(self, distance: float) -> bool:
        return self.range is None or 2 * distance <= self.range

    def range_band(self, distance: float) -> tuple[bool, bool]:
        """Equal at distances where the weapon behaves in the same way."""
        close_matters = self.traits.rapid_fire or self.traits.melta
        return self.reaches(distance), close_matters and self.within_half_range(distance)


def _read_rules(draft: Draft, ignored: Collection[str]) -> list[str]:
    """Takes out the rules, wherever they are written, and gives the fields that a printed Type or Range implies."""
    rules = []

    def read(typed: str, meaning: printed.Meaning, *place: str | int) -> None:
        for field, value in meaning:
            with draft.at(*place):
                if field != "rules":
                    draft.state(field, value)
                elif value in WEAPON_RULES or value in ignored:
                    rules.append(value)
                else:
                    raise printed.unknown_rule(value, WEAPON_RULES, typed)

    if isinstance(draft.get("range"), str):
        read("", printed.weapon_range(draft.pop("range")), "range")
    for typed in draft.take_names("type", MAX_RULES):
        is_heavy = (name := keyword(typed)) == WeaponType.HEAVY  # among the rules, that is the older systems' rule
        read(typed, [("type", name)] if is_heavy else printed.weapon_rule(name, ignored), "type")
    for place, typed in enumerate(draft.take_names("rules", MAX_RULES)):
        read(typed, printed.weapon_rule(keyword(typed), ignored), "rules", place)
    for flag in filter(draft.__contains__, Weapon.shorthand):
        with draft.at(flag):
            rules += [flag] * TypeAdapter(bool).validate_python(draft.pop(flag))
    return rules


def _read_name(draft: Draft, carrier: Carrier, rules: list[str], ignored: list[str]) -> list[str]:
    """Gives the fields that a name implies, and returns the rules with those that it adds."""
    named = printed.weapon_name(draft["name"])
    with draft.at("name"):
        if named.count_given is not None:
            draft["name"] = named.name
            draft.state("count", named.count_given)
    if named.arc:
        draft.setdefault("arc", named.arc)
    if not {"range", "strength"} <= draft.keys():
        if profile := carrier.find(named):
            draft.fill(profile)
            draft["name"], rules = profile["name"], [*profile.get("rules", ()), *rules]
            ignored += profile.get("ignored_rules", ())
        elif not draft.keys() & {"range", "strength"}:
            draft.excused |= {"name", "range", "strength"}
            with draft.at():
                raise carrier.unknown(draft.pop("name"))
    return rules + ["twin_linked"] * named.twin_linked


def repeats_counted(weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    """A weapon written several times running becomes one line, which is far less work to solve."""
    lines = groupby(weapons, key=lambda weapon: weapon.model_copy(update={"count": 1}))
    return tuple(one.model_copy(update={"count": sum(weapon.count for weapon in same)}) for one, same in lines)
