"""One line of a datasheet's weapons."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from enum import StrEnum
from functools import cached_property
from itertools import groupby
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer, PlainValidator, model_validator

from flyer_env.datasheets.roster import named_weapon
from flyer_env.datasheets.rules import WEAPON_RULES, FlyerTraits, WeaponTraits, weapon_traits
from flyer_env.dice import Amount
from flyer_env.documents import Dash, Document, Inches, Keyword, Save, Text, Whole, keyword, listed
from flyer_env.errors import InputError, unknown

MAX_WEAPONS = 40
MAX_SHOTS = 20
MAX_STRENGTH = 20
MAX_RULES = 100
UNLIMITED = 1000
TEMPLATE_REACH = 8
_FLAGS = ("aa_mount", "pintle_mount", "heavy_store")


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


def active_rules(rules: tuple[str, ...], ignored: Collection[str], known: Collection[str]) -> tuple[str, ...]:
    """The rules that are not ignored. Any of them that is not known is refused."""
    active = tuple(rule for rule in rules if rule not in ignored)
    for rule in active:
        if rule not in known:
            raise InputError(f"rules: {unknown('rule', rule, known)} (ignored_rules carries a rule without effect)")
    return active


class Weapon(Document):
    """`count` weapons of one kind. The name of a roster weapon may stand for the whole profile."""

    synonyms: ClassVar[Mapping[str, str]] = {"s": "strength", "mount": "arc", "special_rules": "rules"}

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

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, typed: Any) -> Any:
        if isinstance(typed, Mapping) and (flags := [key for key in typed if keyword(key) in _FLAGS]):
            on = [key for key in flags if str(typed[key]).lower() == "true"]
            typed = {key: value for key, value in typed.items() if key not in flags}
            return typed | {"rules": [*listed(typed.get("rules")), *on]}  # type: ignore[misc]
        return named_weapon(typed) if isinstance(typed, str) else typed

    @model_validator(mode="after")
    def _check(self) -> Self:
        traits = self.traits
        if self.range is None and not (traits.misses_flyers or traits.unlimited_range):
            raise InputError("range: only a bomb, blast, template or dogfight missile may have none")
        return self

    @cached_property
    def active_rules(self) -> tuple[str, ...]:
        return active_rules(self.rules, self.ignored_rules, WEAPON_RULES)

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

    @cached_property
    def reach(self) -> int:
        return TEMPLATE_REACH if self.has("template") else self.range or UNLIMITED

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
        """Its profile as a pilot's skills change it. Drones have no pilot."""
        if self.traits.drone or not (flyer.extra_range or flyer.extra_strength or flyer.extra_shots):
            return self
        changes: dict[str, object] = {"range": self.range and self.range + flyer.extra_range}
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


def repeats_counted(weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    """A weapon written several times running becomes one line, which is far less work to solve."""
    lines = groupby(weapons, key=lambda weapon: weapon.model_copy(update={"count": 1}))
    return tuple(one.model_copy(update={"count": sum(weapon.count for weapon in same)}) for one, same in lines)
