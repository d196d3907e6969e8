"""What a unit has in every game's scenario."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, ClassVar, Self

from pydantic import BeforeValidator, Field, model_validator

from flyer_env.datasheets.flyer import Armour
from flyer_env.datasheets.weapon import MAX_WEAPONS, BallisticSkill, Weapon
from flyer_env.documents import Dash, Document, Save, Text, Whole, listed
from flyer_env.errors import InputError

MAX_WEAPON_LINES = 12

Points = Annotated[Whole, Field(ge=0, le=100_000)]
Characteristic = Annotated[Whole, Field(ge=1, le=10)]
OptionalSave = Annotated[Save | None, Dash]


class UnitProfile(Document):
    """A vehicle if it has `armour`, and infantry or a creature if it has `toughness`. A game adds its own fields."""

    synonyms: ClassVar[Mapping[str, str]] = {"armor": "armour", "t": "toughness", "sv": "save"}

    name: Text
    points: Points = 0
    bs: BallisticSkill = 3
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=MAX_WEAPON_LINES), BeforeValidator(listed)] = ()
    armour: Armour | None = None
    toughness: Characteristic | None = None
    save: OptionalSave = None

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
