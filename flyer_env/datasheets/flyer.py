"""A flyer's datasheet."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from enum import StrEnum
from functools import cache, cached_property
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from flyer_env.datasheets import roster
from flyer_env.datasheets.rules import FLYER_RULES, WEAPON_RULES, FlyerTraits, flyer_traits
from flyer_env.datasheets.skills import SKILLS, faction_named
from flyer_env.datasheets.weapon import (
    MAX_RULES,
    MAX_WEAPONS,
    BallisticSkill,
    RuleNames,
    Weapon,
    active_rules,
    repeats_counted,
)
from flyer_env.documents import Dash, Document, Keyword, Save, Source, Text, Whole, keyword, listed
from flyer_env.errors import InputError, unknown

MAX_HULL_POINTS = 30


class Role(StrEnum):
    """In the order in which they shoot when the Attack table is contested."""

    FIGHTER = "fighter"
    ATTACK = "attack"
    BOMBER = "bomber"

    @property
    def label(self) -> str:
        return "Attack Flyer" if self is Role.ATTACK else self.title()


class Facing(StrEnum):
    FRONT = "front"
    SIDE = "side"
    REAR = "rear"


ArmourValue = Annotated[Whole, Field(ge=1, le=20)]
HullPoints = Annotated[Whole, Field(ge=1, le=MAX_HULL_POINTS)]
Stat = Annotated[Whole, Field(ge=0, le=20)]
Names = Annotated[tuple[Text, ...], Field(max_length=MAX_WEAPONS), BeforeValidator(listed)]


def _known_skills(names: tuple[str, ...]) -> tuple[str, ...]:
    for name in names:
        if name not in SKILLS:
            raise unknown("skill", name, SKILLS)
    return names


SkillNames = Annotated[RuleNames, AfterValidator(_known_skills)]
Faction = Annotated[Annotated[Text, AfterValidator(faction_named)] | None, Dash]


class Armour(Document):
    synonyms: ClassVar[Mapping[str, str]] = {"f": "front", "s": "side", "r": "rear"}

    front: ArmourValue
    side: ArmourValue
    rear: ArmourValue

    @model_validator(mode="before")
    @classmethod
    def _from_row(cls, typed: Any) -> Any:
        """Books print the three in a row, as 12/11/11."""
        row = re.findall(r"[^\s/,]+", typed) if isinstance(typed, str) else typed
        if not isinstance(row, list | tuple):
            return typed
        if len(row) != len(Facing):
            raise InputError(f"should be front, side and rear, such as 12/11/11, got {typed!r:.60}")
        return dict(zip(cls.model_fields, row, strict=True))

    def __getitem__(self, facing: Facing) -> int:
        value: int = getattr(self, facing)
        return value


class StartingCondition(Document):
    """Damage from before the game. A weapon's name stands for one of it, and may be repeated."""

    synonyms: ClassVar[Mapping[str, str]] = {
        "hp": "hull_points",
        "hull_points_left": "hull_points",
        "lost": "weapons_lost",
        "lost_weapons": "weapons_lost",
        "spent": "weapons_spent",
        "spent_weapons": "weapons_spent",
    }

    hull_points: HullPoints | None = None
    weapons_lost: Names = ()
    weapons_spent: Names = ()


class Datasheet(Document):
    """A flyer. `load` takes a roster id or name, the path of a YAML or JSON file, or the fields."""

    synonyms: ClassVar[Mapping[str, str]] = {
        "armor": "armour",
        "combat_role": "role",
        "hp": "hull_points",
        "special_rules": "rules",
    }

    id: Text | None = None
    based_on: Text | None = None
    name: Text
    factions: Names = ()
    points: Annotated[Whole, Field(ge=0, le=100_000)] = 0
    role: Annotated[Role, BeforeValidator(lambda role: role.removesuffix("_flyer").removesuffix("_flier")), Keyword]
    pursuit: Stat
    agility: Stat
    bs: BallisticSkill
    armour: Armour
    hull_points: HullPoints
    hover: bool = False
    transport: bool = False
    invulnerable_save: Annotated[Save | None, Dash] = None
    rules: RuleNames = ()
    ignored_rules: RuleNames = ()
    skills: SkillNames = ()
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=MAX_WEAPONS), AfterValidator(repeats_counted)]
    condition: Annotated[StartingCondition | None, Dash] = None

    @classmethod
    def load(cls, source: Datasheet | Mapping[str, Any] | Source) -> Datasheet:
        if isinstance(source, str):
            looks_like_path = os.sep in source or "." in source
            if not looks_like_path and (flyer_id := roster.find_id(source)):
                return _roster_flyer(flyer_id)
            if not looks_like_path and not os.path.isfile(source):  # noqa: PTH113 - Path raises on a long name
                raise unknown("flyer", source, roster.roster_ids())
        return super().load(source)

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, typed: Any) -> Any:
        """Within another document, a flyer may be just a roster name. It is never a path there."""
        return roster.entry(_roster_id(typed)) if isinstance(typed, str) else typed

    @classmethod
    def completed(cls, fields: dict[str, Any]) -> dict[str, Any]:
        base = None
        if fields.get("based_on") is not None:
            try:
                base = _roster_id(fields["based_on"])
            except InputError as error:
                raise InputError(f"based_on: {error}") from None
            fields = {**roster.entry(base), "id": None, **fields, "based_on": base}
        if "weapons" in fields and isinstance(weapons := listed(fields["weapons"]), list | tuple):
            if len(weapons) > MAX_WEAPONS:
                raise InputError(f"weapons: {len(weapons)} is more than the limit of {MAX_WEAPONS}")
            names = listed(fields.get("ignored_rules"))
            ignored = set(map(keyword, names[:MAX_RULES])) if isinstance(names, list | tuple) else set()
            fields["weapons"] = [_completed_weapon(weapon, base, ignored) for weapon in weapons]
        return fields

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (weapons := sum(weapon.count for weapon in self.weapons)) > MAX_WEAPONS:
            raise InputError(f"weapons: {weapons} is more than the limit of {MAX_WEAPONS}")
        if self.starting_hull_points > self.hull_points:
            raise InputError(f"condition.hull_points: more than the flyer's {self.hull_points}")
        _ = self.traits, self.starting_weapons  # these refuse unknown names
        return self

    @cached_property
    def active_rules(self) -> tuple[str, ...]:
        return active_rules(self.rules, self.ignored_rules, FLYER_RULES)

    @cached_property
    def traits(self) -> FlyerTraits:
        rules = [FLYER_RULES[name] for name in self.active_rules]
        return flyer_traits([*rules, *(SKILLS[name] for name in self.skills)])

    @cached_property
    def armament(self) -> tuple[Weapon, ...]:
        """The lines of `weapons` as this pilot fires them. Shoot with these."""
        return tuple(weapon.fired_by(self.traits) for weapon in self.weapons)

    @property
    def elective_rules(self) -> list[str]:
        """Its rules, and its weapons', that are off unless electives are turned on."""
        own = [rule for rule in self.active_rules if FLYER_RULES[rule].elective]
        own += ["daemonforge"] * (self.traits.daemonforge and "daemonforge" not in own)
        return own + [rule for weapon in self.weapons for rule in weapon.active_rules if WEAPON_RULES[rule].elective]

    @property
    def starting_hull_points(self) -> int:
        return (self.condition and self.condition.hull_points) or self.hull_points

    @cached_property
    def starting_weapons(self) -> tuple[int, ...]:
        """How many of each line of `weapons` work when a game begins."""
        working = [weapon.count for weapon in self.weapons]
        for name in self.condition.weapons_lost + self.condition.weapons_spent if self.condition else ():
            lines = [line for line, weapon in enumerate(self.weapons) if keyword(weapon.name) == keyword(name)]
            if not lines:
                raise InputError(f"condition: {unknown('weapon', name, (weapon.name for weapon in self.weapons))}")
            if not any(working[line] for line in lines):
                raise InputError(f"condition: {name!r} is lost or spent more times than the flyer has it")
            working[next(line for line in lines if working[line])] -= 1
        return tuple(working)

    def changed(self, **fields: Any) -> Datasheet:
        """A copy with other values in some fields, checked again."""
        return Datasheet.load(self.model_dump() | fields)

    def with_skills(self, *skills: str) -> Datasheet:
        """The flyer with these skills too. Asking again gives the same object, quickly."""
        if all(skill in self.skills for skill in skills):
            return self
        if skills not in self._skilled:
            self._skilled[skills] = self.changed(skills=self.skills + skills)
        return self._skilled[skills]

    def boosted(self, *, wingman_on_table: bool = False, after_kill: bool = False) -> Datasheet:
        """The flyer as it fights at a moment on which its skills may depend."""
        showing_off = wingman_on_table and self.traits.boosted_by_wingman
        blooded = after_kill and self.traits.boosted_by_kill
        return self.with_skills(*["showing_off"] * showing_off, *["blooded"] * blooded)

    @cached_property
    def _skilled(self) -> dict[tuple[str, ...], Datasheet]:
        return {}


Flyer = Datasheet | Mapping[str, Any] | Source
"""Whatever `Datasheet.load` takes."""


def _roster_id(name: object) -> str:
    if flyer_id := roster.find_id(name):
        return flyer_id
    raise unknown("flyer", name, roster.roster_ids())


@cache
def _roster_flyer(flyer_id: str) -> Datasheet:
    return Datasheet.model_validate(roster.entry(flyer_id))


def _completed_weapon(weapon: object, base: str | None, flyer_ignores: set[str]) -> object:
    """Look up a weapon that is only named, and hand down those of the flyer's `ignored_rules` that it has."""
    if isinstance(weapon, str):
        try:
            weapon = roster.named_weapon(weapon, base)
        except InputError as error:
            raise InputError(f"weapons: {error}") from None
    if not (flyer_ignores and isinstance(weapon, Mapping)):
        return weapon
    spelling = {Weapon.synonyms.get(keyword(key), keyword(key)): key for key in weapon}
    field = spelling.get("ignored_rules", "ignored_rules")
    rules, own = listed(weapon.get(spelling.get("rules"))), listed(weapon.get(field))
    if not (isinstance(rules, list | tuple) and isinstance(own, list | tuple)):
        return weapon
    return {**weapon, field: [*own, *(rule for rule in rules[:MAX_RULES] if keyword(rule) in flyer_ignores)]}
