"""Ground units as a scenario gives them, and the dice for blasts, templates and wounds."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, ClassVar, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from flyer_env.combat.shooting import NEVER
from flyer_env.datasheets import Weapon
from flyer_env.datasheets.flyer import HullPoints
from flyer_env.datasheets.unit import UnitProfile
from flyer_env.dice import Amount, Dice, Rule
from flyer_env.documents import Document, Points, RealInches, Text, Whole
from flyer_env.errors import InputError
from flyer_env.tabletop.geometry import Point, scatter_inches

MAX_MODELS = 50
BLAST_REACH = 3
MODELS_UNDER_A_MARKER = 3

Coordinate = Annotated[RealInches, Field(ge=0, le=1000)]


class Placed(Document):
    """Something with a name that stands at `x`, `y` and is worth points."""

    name: Text
    points: Points = 0
    x: Coordinate = 0.0
    y: Coordinate = 0.0

    @cached_property
    def position(self) -> Point:
        return Point(self.x, self.y)


class GroundUnit(Placed, UnitProfile):
    synonyms: ClassVar[Mapping[str, str]] = {**UnitProfile.synonyms, "hp": "hull_points"}

    heading: Annotated[float, Field(ge=-360, le=360)] | None = None
    """None faces the enemy's edge."""
    hull_points: HullPoints = 3
    models: Annotated[Whole, Field(ge=1, le=MAX_MODELS)] = 1

    @model_validator(mode="after")
    def _check_models(self) -> Self:
        if self.is_vehicle and self.models > 1:
            raise InputError("models: a vehicle is one model; list each as a unit of its own")
        return self

    def weapons_carried(self, models: int) -> tuple[int, ...]:
        """How many of each line of `weapons` these survivors have: their share of the unit's, rounded up."""
        return tuple(-(-weapon.count * models // self.models) for weapon in self.weapons)

    def hits_from_marker(self, models: int) -> int:
        """The hits from a blast or template that catches it, when it has this many models left."""
        return 1 if self.is_vehicle else min(models, MODELS_UNDER_A_MARKER)


@Rule
def blast_lands(dice: Dice, dice_count: int, less: int) -> bool:
    """Whether a blast aimed at a unit hits it, scattering `dice_count` D6 − `less` inches."""
    return scatter_inches(dice, dice_count, less) <= BLAST_REACH


def needed_to_wound(strength: int | Literal["D"], toughness: int, *, poison: int = 0) -> int:
    if strength == "D":
        return 2
    shortfall = toughness - strength
    needs = NEVER if shortfall > 3 else min(6, max(2, 4 + shortfall))
    return min(needs, poison or NEVER)


def needed_to_save(save: int | None, ap: int | None) -> int:
    return NEVER if save is None or (ap is not None and ap <= save) else save


class Wound(NamedTuple):
    """Everything that a hit on infantry depends on."""

    strength: Amount | Literal["D"]
    ap: int | None
    toughness: int
    save: int | None
    poison: int = 0

    @classmethod
    def of(cls, weapon: Weapon, target: GroundUnit) -> Wound:
        return cls(weapon.strength or Amount(0), weapon.ap, target.toughness or 0, target.save, weapon.poison)

    @property
    def chance(self) -> float:
        return slays.odds(self).get(True, 0.0)


@Rule
def slays(dice: Dice, wound: Wound) -> bool:
    """Whether one hit wounds, and gets past the save."""
    strength: int | Literal["D"] = "D" if wound.strength == "D" else wound.strength.roll(dice, "Strength")
    if not (strength or wound.poison):
        return False
    if not dice.test(needed_to_wound(strength, wound.toughness, poison=wound.poison), "to wound"):
        return False
    return not dice.test(needed_to_save(wound.save, wound.ap), "save")
