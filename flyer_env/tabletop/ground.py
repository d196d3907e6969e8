"""Ground units as a scenario gives them."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from flyer_env.datasheets.flyer import HullPoints
from flyer_env.datasheets.unit import UnitProfile
from flyer_env.documents import Document, Points, RealInches, Text, Whole
from flyer_env.errors import InputError
from flyer_env.rules.geometry import Point
from flyer_env.rules.wounds import MODELS_UNDER_A_MARKER

MAX_MODELS = 50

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
