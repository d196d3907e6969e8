"""Flyers and ground units as a scenario gives them."""

from __future__ import annotations

from collections.abc import Mapping
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, model_validator

from flyer_env.datasheets import Datasheet, Weapon
from flyer_env.datasheets.unit import Characteristic, OptionalSave, UnitProfile
from flyer_env.datasheets.weapon import MAX_SHOTS, BallisticSkill, Strength
from flyer_env.documents import Dash, Document, Keyword, Points, Text, Whole, listed
from flyer_env.errors import InputError
from flyer_env.games.orders.state import Order
from flyer_env.tabletop.ground import MAX_MODELS, GroundUnit


class Race(StrEnum):
    HUMAN = "human"
    SPACE_MARINE = "space_marine"
    ELDAR = "eldar"
    ORK = "ork"
    NECRON = "necron"
    CHAOS = "chaos"
    TYRANID = "tyranid"
    TAU = "tau"
    TAU_DRONE = "tau_drone"


INITIATIVE = {
    Race.HUMAN: 3,
    Race.SPACE_MARINE: 4,
    Race.ELDAR: 4,
    Race.ORK: 2,
    Race.NECRON: 3,
    Race.CHAOS: 3,
    Race.TAU: 3,
    Race.TAU_DRONE: 2,
}
"""A Tyranid has its own."""

_RACE_OF_FACTION = {
    "Astra Militarum": Race.HUMAN,
    "Renegades and Heretics": Race.HUMAN,
    "Dark Eldar": Race.ELDAR,
    "Eldar Craftworlds": Race.ELDAR,
    "Necrons": Race.NECRON,
    "Orks": Race.ORK,
    "Tau Empire": Race.TAU,
}
"""The roster's other factions are Space Marines of some kind."""


def _singular(race: str) -> str:
    return race if race == Race.CHAOS else race.removeprefix("imperial_").removesuffix("s")


class Melee(Document):
    """A model's close-combat weapon."""

    strength: Strength
    attacks: Annotated[Whole, Field(ge=1, le=MAX_SHOTS)] = 1
    ignores_armour: bool = False
    armourbane: bool = False

    @cached_property
    def weapon(self) -> Weapon:
        fields = {"name": "Close combat", "range": 1, "strength": str(self.strength), "shots": self.attacks}
        return Weapon.load(
            {**fields, "ap": 2 if self.ignores_armour else None, "rules": ["armourbane"] * self.armourbane}
        )


class Passengers(Document):
    models: Annotated[Whole, Field(ge=1, le=MAX_MODELS)]
    capacity: Annotated[Whole, Field(ge=1, le=MAX_MODELS)]
    points: Points = 0
    """Lost with the flyer while they are aboard."""
    landing_points: Points = 0

    @model_validator(mode="after")
    def _check_room(self) -> Self:
        if self.models > self.capacity:
            raise InputError(f"models: more than the capacity of {self.capacity}")
        return self


class Flyer(UnitProfile):
    """A vehicle or a creature. A roster name may stand for the whole."""

    synonyms: ClassVar[Mapping[str, str]] = {**UnitProfile.synonyms, "i": "initiative", "w": "wounds"}
    unit_types: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        **{name: {} for name in ("vehicle", "flyer", "transport", "flying_monstrous_creature")},
        "hover": {"hover": True},
    }

    based_on: Text | None = None
    points: Points
    race: Annotated[Race, BeforeValidator(_singular), Keyword]
    initiative: Characteristic | None = None
    bs: BallisticSkill
    structure_points: Characteristic = 1
    wounds: Annotated[Whole, Field(ge=1, le=12)] = 1
    cover_save: OptionalSave = None
    invulnerable_save: OptionalSave = None
    fires_as_listed: bool = False
    melee: Melee | None = None
    fuel_tanks: bool = False
    hover: bool = False
    passengers: Passengers | None = None
    never: Annotated[tuple[Annotated[Order, Keyword], ...], Field(max_length=len(Order)), BeforeValidator(listed)] = ()
    """Orders that the scenario does not allow it."""
    in_reserve: bool = False
    order: Annotated[Annotated[Order, Keyword] | None, Dash] = None

    @classmethod
    def fields_from(cls, sheet: Datasheet) -> dict[str, Any]:
        return super().fields_from(sheet) | {
            "race": _RACE_OF_FACTION.get(next(iter(sheet.factions), ""), Race.SPACE_MARINE),
            "invulnerable_save": sheet.invulnerable_save,
            "hover": sheet.hover,
        }

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.armour and (self.wounds > 1 or self.save or self.melee):
            raise InputError("only a creature has wounds, a save or melee; a vehicle has structure_points")
        if self.toughness and self.structure_points > 1:
            raise InputError("structure_points: a creature has wounds instead")
        if self.initiative is None and self.race not in INITIATIVE:
            raise InputError("initiative: a Tyranid needs its own")
        if self.order is Order.DISENGAGE or (self.order and self.in_reserve):
            raise InputError("order: a flyer that starts off the table has none; give in_reserve alone")
        if Order.EVASIVE_ACTION in self.never:
            raise InputError("never: Evasive Action is always allowed, so that a flyer has an Order to take")
        if self.order is Order.HOVER and not self.can_hover:
            raise InputError("order: this flyer cannot hover")
        return self

    @property
    def life(self) -> int:
        return max(self.structure_points, self.wounds)

    @property
    def can_hover(self) -> bool:
        return self.hover or self.toughness is not None

    @property
    def can_unload(self) -> bool:
        return self.passengers is not None and self.can_hover

    @property
    def bombs(self) -> int:
        return sum(weapon.count for weapon in self.weapons if weapon.is_bomb)

    @property
    def born_to_ram(self) -> bool:
        return self.race is Race.ORK or self.toughness is not None


class Movement(StrEnum):
    FOOT = "foot"
    JUMP_INFANTRY = "jump_infantry"
    JETBIKE = "jetbike"
    JETPACK = "jetpack"
    WARP_JUMP = "warp_jump"


class Ground(GroundUnit):
    """A vehicle, a squad, or with `wounds` a lone creature."""

    unit_types: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        **GroundUnit.unit_types,
        **{movement: {"moves_as": movement} for movement in Movement},
    }

    structure_points: Characteristic = 1
    wounds: Annotated[Whole, Field(ge=1, le=12)] = 1
    cover_save: OptionalSave = None
    invulnerable_save: OptionalSave = None
    moves_as: Annotated[Movement, Keyword] = Movement.FOOT
    melee: Melee | None = None
    rerolls_dangerous_terrain: bool = False

    @model_validator(mode="after")
    def _check_life(self) -> Self:
        for field in ("hull_points", "x", "y", "heading"):
            if getattr(self, field) != GroundUnit.model_fields[field].default:
                raise InputError(f"{field}: these rules have no hull points and no positions")
        if self.wounds > 1 and (self.armour or self.models > 1):
            raise InputError("wounds: only a lone creature has more than one")
        if self.structure_points > 1 and not self.armour:
            raise InputError("structure_points: only a vehicle has them")
        if self.armour and self.moves_as is not Movement.FOOT:
            raise InputError("moves_as: this is for troops, not vehicles")
        if self.can_leap and not self.melee:
            raise InputError("melee: jump troops need one, such as {strength: 4}")
        return self

    @property
    def life(self) -> int:
        return max(self.structure_points, self.wounds, self.models)

    @property
    def can_leap(self) -> bool:
        return self.moves_as in (Movement.JUMP_INFANTRY, Movement.JETBIKE)


Profile = Flyer | Ground


def is_squad(profile: Profile) -> bool:
    return isinstance(profile, Ground) and profile.models > 1
