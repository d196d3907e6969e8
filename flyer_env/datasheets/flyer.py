"""A flyer's datasheet."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from enum import StrEnum
from functools import cache, cached_property
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from flyer_env.datasheets import printed, roster
from flyer_env.datasheets.loadout import CHANGES, FlyerLoadout
from flyer_env.datasheets.rules import FLYER_RULES, WEAPON_RULES, FlyerTraits, flyer_traits
from flyer_env.datasheets.skills import SKILLS, faction_named
from flyer_env.datasheets.weapon import (
    MAX_WEAPONS,
    RuleNames,
    Weapon,
    repeats_counted,
)
from flyer_env.documents import (
    Dash,
    Document,
    Draft,
    Keyword,
    Points,
    Save,
    Source,
    Text,
    Whole,
    checked,
    is_army,
    is_file_name,
    keyword,
    listed,
    read_whole,
)
from flyer_env.errors import InputError, unknown

MAX_HULL_POINTS = 30
RECORD = {"id", "name", "factions", "points", "role", "pursuit", "agility", "bs", "armour", "hull_points"}
RECORD |= {"rules", "weapons"}
"""A datasheet that gives all these fields, as a saved one does, lists all its rules: `based_on` adds none."""


class Role(StrEnum):
    """The book's three, in the order in which they shoot when the Attack table is contested, then Forge World's."""

    FIGHTER = "fighter"
    ATTACK = "attack"
    BOMBER = "bomber"
    INTERCEPTOR = "interceptor"
    STRIKE_FIGHTER = "strike_fighter"
    UTILITY_CRAFT = "utility_craft"
    AIR_LEVIATHAN = "air_leviathan"

    @property
    def label(self) -> str:
        return "Attack Flyer" if self is Role.ATTACK else self.replace("_", " ").title()

    @property
    def fights_as(self) -> Role:
        """The book's role whose aim, first shot and roll for Attacker it has."""
        return _FIGHTS_AS.get(self, self)


_FIGHTS_AS = {
    Role.INTERCEPTOR: Role.FIGHTER,
    Role.STRIKE_FIGHTER: Role.FIGHTER,
    Role.UTILITY_CRAFT: Role.ATTACK,
    Role.AIR_LEVIATHAN: Role.BOMBER,
}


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

    @classmethod
    def expanded(cls, typed: Any) -> Any:
        """Books print the three in a row, as 12/11/11 or F12 S11 R11."""
        labelled = re.findall(r"([A-Za-z]+)[:. ]*(\d+)", typed[:100]) if isinstance(typed, str) else []
        if len(labelled) == len(Facing):
            return dict(labelled)
        row = re.findall(r"[^\s/,|]+", re.sub(r"(?<=\d)[-–](?=\d)", "/", typed)) if isinstance(typed, str) else typed
        if not isinstance(row, list | tuple):
            return typed
        if len(row) != len(Facing):
            raise InputError(f"should be front, side and rear, such as 12/11/11, got {typed!r:.60}")
        return dict(zip(cls.model_fields, row, strict=True))

    def __getitem__(self, facing: Facing) -> int:
        value: int = getattr(self, facing)
        return value


ARMOUR_SYNONYMS = {"armor": "armour", "av": "armour"} | {
    wording.format(facing): facing.value for facing in Facing for wording in ("{}_armour", "armour_{}", "{}_armor")
}


def read_facings(draft: Draft, base: Datasheet | None) -> None:
    """`front`, `side` and `rear` may be fields of their own. A facing that is left out is the base flyer's."""
    facings = {facing.value: draft.pop(facing) for facing in Facing if facing in draft}
    if facings and "armour" in draft:
        with draft.at("armour"):
            raise InputError("give this or front, side and rear, not both")
    if facings:
        draft["armour"] = facings
    if base and isinstance(given := draft.get("armour"), Mapping):
        stated = set(map(Armour.field_named, given))
        draft["armour"] = {**{facing: value for facing, value in base.armour if facing not in stated}, **given}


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
        **ARMOUR_SYNONYMS,
        **Armour.synonyms,
        **dict.fromkeys(("pts", "cost", "points_cost", "points_value"), "points"),
        **dict.fromkeys(("invulnerable", "invuln", "inv"), "invulnerable_save"),
        **dict.fromkeys(("upgrades", "equipment"), "wargear"),
        **{"combat_role": "role", "hp": "hull_points", "special_rules": "rules", "ballistic_skill": "bs"},
        **{"pursuit_value": "pursuit", "agility_value": "agility", "faction": "factions", "type": "unit_type"},
    }
    shorthand: ClassVar[tuple[str, ...]] = (*map(str, Facing), "unit_type", *CHANGES)

    id: Text | None = None
    based_on: Text | None = None
    name: Text
    factions: Names = ()
    points: Points = 0
    role: Annotated[Role, BeforeValidator(lambda role: role.removesuffix("_flyer").removesuffix("_flier")), Keyword]
    pursuit: Stat
    agility: Stat
    bs: Annotated[Whole, Field(ge=0, le=10)]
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
                raise unknown("flyer", source, roster.every_id())
        if isinstance(source, str | os.PathLike) and is_army(source):
            return checked(cls.model_validate, read_whole(source), source)
        return super().load(source)

    @classmethod
    def expanded(cls, typed: Any) -> Any:
        """Within another document, a flyer may be just a roster name. `read_whole` has dealt with any path."""
        if isinstance(typed, list) and typed and all(isinstance(each, Mapping) for each in typed):  # an army list
            if any(each != typed[0] for each in typed):
                raise InputError(f"one flyer is needed, not {len(typed)}; `flyer import --out` saves each of a list's")
            return typed[0]
        return _roster_flyer(_roster_id(typed)) if isinstance(typed, str) else typed

    @classmethod
    def complete(cls, draft: Draft) -> None:
        is_record, base = draft.keys() >= RECORD, base_of(draft)
        read_facings(draft, base)
        is_typed = "unit_type" in draft
        FlyerLoadout(draft, base, is_record=is_record).fit()
        if is_typed:
            draft.fill({"hover": False, "transport": False})
        if base:
            draft.fill({name: getattr(base, name) for name in cls.model_fields} | {"id": None})
        if draft.get("weapons") and str(draft.get("bs")).strip() == "0":
            with draft.at("bs"):
                raise InputError("should be at least 1 for a flyer with weapons")

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (weapons := sum(weapon.count for weapon in self.weapons)) > MAX_WEAPONS:
            raise InputError(f"weapons: {weapons} is more than the limit of {MAX_WEAPONS}")
        if self.starting_hull_points > self.hull_points:
            raise InputError(f"condition.hull_points: more than the flyer's {self.hull_points}")
        _ = self.starting_weapons  # it refuses unknown names
        return self

    def __hash__(self) -> int:
        """Datasheets are the keys of many caches, and these few fields tell nearly all of them apart."""
        return hash((self.name, self.points, self.bs, self.rules, self.skills, len(self.weapons)))

    @property
    def roster_id(self) -> str | None:
        """The roster flyer that it is, or is a variant of."""
        return self.based_on or (self.id if self.id in roster.every_id() else None)

    @cached_property
    def active_rules(self) -> tuple[str, ...]:
        return tuple(rule for rule in self.rules if rule not in self.ignored_rules)

    @cached_property
    def rules_in_force(self) -> tuple[str, ...]:
        """Its active rules, and those that they include."""
        return tuple(dict.fromkeys(name for own in self.active_rules for name in (own, *FLYER_RULES[own].includes)))

    @cached_property
    def traits(self) -> FlyerTraits:
        rules = [FLYER_RULES[name] for name in self.rules_in_force]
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
            count = 1
            if not lines:
                named = printed.weapon_name(name)
                lines = [line for line, weapon in enumerate(self.weapons) if named.names(weapon.name)]
                count = named.count_given or 1
            if not lines:
                raise InputError(f"condition: {unknown('weapon', name, (weapon.name for weapon in self.weapons))}")
            if count > sum(working[line] for line in lines):
                raise InputError(f"condition: {name!r} is lost or spent more times than the flyer has it")
            for _ in range(count):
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


def base_of(draft: Draft) -> Datasheet | None:
    """The flyer that `based_on` gives. The field itself keeps only a roster id."""
    if (typed := draft.pop("based_on", None)) is None:
        return None
    with draft.at("based_on"):
        base = Datasheet.model_validate(typed)
        draft["based_on"] = base.roster_id
        return base
    draft.excused |= {*RECORD, "race"}
    draft.pop("remove", None)
    return None


def _roster_id(name: str) -> str:
    if flyer_id := roster.find_id(name):
        return flyer_id
    if is_file_name(name):
        raise InputError(f"{name[:80]!r} is a path, which only a file may name; give the datasheet's fields instead")
    raise unknown("flyer", name, roster.every_id())


@cache
def _roster_flyer(flyer_id: str) -> Datasheet:
    return Datasheet.model_validate(roster.entry(flyer_id))
