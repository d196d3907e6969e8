"""A scenario for Dogfight 40,000: two forces, and the options that they play by."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from flyer_env.documents import Document, Draft, Text, Whole, keyword, listed
from flyer_env.errors import InputError, unknown
from flyer_env.games.orders.units import Flyer, Ground, Profile
from flyer_env.games.public import distinct_names
from flyer_env.tabletop.damage_tables import FIFTH_EDITION, TURNS, Table

DEFAULT = Path(__file__).with_name("default.yaml")
MAX_TURNS = 10
MAX_FLYERS = 6
MAX_GROUND_UNITS = 4

Pair = Annotated[tuple[Text, ...], Field(min_length=2, max_length=2), BeforeValidator(listed)]


class Force(Document):
    name: Text
    flyers: Annotated[tuple[Flyer, ...], Field(max_length=MAX_FLYERS), BeforeValidator(listed)] = ()
    ground: Annotated[tuple[Ground, ...], Field(max_length=MAX_GROUND_UNITS), BeforeValidator(listed)] = ()

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not self.points:
            raise InputError("a force needs flyers or ground units that are worth some points")
        if sum(flyer.passengers.landing_points for flyer in self.flyers if flyer.passengers) > self.points:
            raise InputError(f"landing_points: together more than the force's {self.points} points")
        return self

    @property
    def units(self) -> tuple[Profile, ...]:
        return *self.flyers, *self.ground

    @property
    def points(self) -> int:
        passengers = sum(flyer.passengers.points for flyer in self.flyers if flyer.passengers)
        return passengers + sum(unit.points for unit in self.units)


class Scenario(Document):
    format_version: Annotated[Whole, Field(ge=1, le=1)] = 1
    turns: Annotated[Whole, Field(ge=1, le=MAX_TURNS)] = TURNS
    first: Force
    second: Force
    jump_assault: bool = False
    positions: bool = False
    """They are not played, and every result says so."""
    out_of_range: Annotated[tuple[Pair, ...], Field(max_length=100), BeforeValidator(listed)] = ()
    damage_table: Table = FIFTH_EDITION

    @classmethod
    def complete(cls, draft: Draft) -> None:
        """A force may be just its flyers, such as an army list's."""
        for side in ("first", "second"):
            if isinstance(draft.get(side), list):
                draft[side] = {"name": f"{side.title()} army", "flyers": draft[side]}

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not (self.first.flyers or self.second.flyers):
            raise InputError("neither force has a flyer")
        if any(flyer.order for flyer in self.first.flyers):
            raise InputError("first.flyers: order: only the second force starts on Orders; the first gives its own")
        _ = self.forbidden  # it refuses unknown names
        return self

    @property
    def forces(self) -> tuple[Force, Force]:
        return self.first, self.second

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Every unit's name, the first force's first. Units that share a name are numbered."""
        return tuple(distinct_names([unit.name for unit in (*self.first.units, *self.second.units)]))

    @cached_property
    def forbidden(self) -> frozenset[tuple[int, int]]:
        """The pairs of units that cannot attack each other, both ways round."""
        index = {keyword(name): unit for unit, name in enumerate(self.names)}
        for name in (name for pair in self.out_of_range for name in pair if keyword(name) not in index):
            raise InputError(f"out_of_range: {unknown('unit', name, self.names)}")
        pairs = {(index[keyword(one)], index[keyword(other)]) for one, other in self.out_of_range}
        return frozenset(pairs | {(other, one) for one, other in pairs})
