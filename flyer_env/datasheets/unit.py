"""What a unit has in every game's scenario."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, model_validator

from flyer_env.datasheets import printed, roster
from flyer_env.datasheets.flyer import ARMOUR_SYNONYMS, Armour, Datasheet, Facing, base_of, read_facings
from flyer_env.datasheets.loadout import CHANGES, Loadout
from flyer_env.datasheets.rules import FLYER_RULES, FORGE_WORLD_WEAPON_RULES
from flyer_env.datasheets.weapon import MAX_WEAPONS, BallisticSkill, Carrier, RuleNames, Weapon, WeaponType
from flyer_env.documents import Dash, Document, Draft, Points, Save, Text, Whole, keyword, listed
from flyer_env.errors import InputError, unknown

MAX_WEAPON_LINES = 12

Characteristic = Annotated[Whole, Field(ge=1, le=10)]
OptionalSave = Annotated[Save | None, Dash]


class UnitProfile(Document):
    """A vehicle if it has `armour`, and infantry or a creature if it has `toughness`. A game adds its own fields."""

    synonyms: ClassVar[Mapping[str, str]] = {
        **ARMOUR_SYNONYMS,
        **{"t": "toughness", "sv": "save", "ballistic_skill": "bs", "pts": "points", "type": "unit_type"},
    }
    shorthand: ClassVar[tuple[str, ...]] = (*map(str, Facing), "unit_type", *CHANGES)
    unit_types: ClassVar[Mapping[str, Mapping[str, Any]]] = {name: {} for name in ("vehicle", "tank", "infantry")}
    """The words that a printed Unit Type may have, and the fields that each gives."""

    name: Text
    points: Points = 0
    bs: BallisticSkill = 3
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=MAX_WEAPON_LINES), BeforeValidator(listed)] = ()
    armour: Armour | None = None
    toughness: Characteristic | None = None
    save: OptionalSave = None
    ignored_rules: RuleNames = ()

    @classmethod
    def expanded(cls, typed: Any) -> Any:
        return {"based_on": typed} if isinstance(typed, str) and "based_on" in cls.model_fields else typed

    @classmethod
    def fields_from(cls, sheet: Datasheet) -> dict[str, Any]:
        """What a unit that is `based_on` a datasheet takes from it, beside its weapons."""
        return {"name": sheet.name, "points": sheet.points, "bs": sheet.bs or 1, "armour": sheet.armour}

    @classmethod
    def _own_fields(cls, fields: Mapping[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in fields.items() if name in cls.model_fields}

    @classmethod
    def complete(cls, draft: Draft) -> None:
        if "name" in (named := roster.older_aircraft(draft.get("based_on"))):
            del draft["based_on"]
            draft.fill(cls._own_fields(named))
        base = base_of(draft)
        read_facings(draft, base)
        for name in printed.unit_types(draft.pop("unit_type", None)):
            with draft.at("unit_type"):
                if keyword(name) not in cls.unit_types:
                    raise unknown("unit type", name, cls.unit_types)
                draft.fill(cls.unit_types[keyword(name)])
        Loadout(draft, base).fit()
        if base:  # these games do not play a datasheet's own rules and skills
            draft["ignored_rules"] += [
                *(rule for rule in base.rules_in_force if FLYER_RULES[rule].traits),
                *base.skills,
            ]
            older = roster.older_aircraft(base.roster_id)
            if base.traits.super_heavy and "structure_points" in cls.model_fields:
                older = older | {"structure_points": max(1, base.hull_points // 3)}
                draft["ignored_rules"].remove("invincible_behemoth")
            draft.fill(cls.fields_from(base) | cls._own_fields(older))
        if "structure_points" in cls.model_fields:  # the older systems
            carried = (rule for weapon in draft.get("weapons", ()) for rule in weapon.active_rules)
            if later := [rule for rule in carried if rule in FORGE_WORLD_WEAPON_RULES]:
                draft["weapons"] = list(map(Carrier(ignores=later).read, draft["weapons"]))
        if draft.get("armour") is None and "weapons" in draft:  # a vehicle fires a Heavy weapon on the move
            weapons: list[Weapon] = draft["weapons"]
            draft["weapons"] = [each.with_rules("heavy") if each.type is WeaponType.HEAVY else each for each in weapons]

    @model_validator(mode="after")
    def _check_kind(self) -> Self:
        if (self.armour is None) == (self.toughness is None):
            raise InputError("give armour for a vehicle or toughness for infantry" + ", not both" * self.is_vehicle)
        if (weapons := sum(weapon.count for weapon in self.weapons)) > MAX_WEAPONS:
            raise InputError(f"weapons: {weapons} is more than the limit of {MAX_WEAPONS}")
        return self

    @property
    def is_vehicle(self) -> bool:
        return self.armour is not None
