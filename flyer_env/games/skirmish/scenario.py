"""Units and scenarios as the 3rd and 4th editions describe them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from flyer_env.datasheets import Weapon
from flyer_env.datasheets.unit import Characteristic
from flyer_env.documents import Document, Draft, Inches, Text, Whole
from flyer_env.errors import InputError
from flyer_env.rules.geometry import Edge, Table, inward
from flyer_env.tabletop.damage_tables import TURNS, DamageTables
from flyer_env.tabletop.ground import GroundUnit, Placed

MAX_UNITS = 10
"""Of one side."""
MAX_TURNS = 12
WALK, DRIVE, CHARGE = 6, 12, 6

TableSide = Annotated[Inches, Field(ge=36, le=144)]


class Unit(GroundUnit):
    """A vehicle, or a unit of infantry or creatures. `based_on` fills in a roster flyer's profile."""

    synonyms: ClassVar[Mapping[str, str]] = {
        **GroundUnit.synonyms,
        "s": "strength",
        "w": "wounds",
        "i": "initiative",
        "a": "attacks",
        "ld": "leadership",
    }
    unit_types: ClassVar[Mapping[str, Mapping[str, Any]]] = {**GroundUnit.unit_types, "jump_infantry": {"jump": True}}

    based_on: Text | None = None
    hull_points: Annotated[int, Field(exclude=True)] = 0
    structure_points: Annotated[Whole, Field(ge=1, le=12)] = 1
    wounds: Characteristic = 1
    ws: Characteristic = 3
    strength: Characteristic = 3
    initiative: Characteristic = 3
    attacks: Characteristic = 1
    leadership: Characteristic = 7
    jump: bool = False

    @classmethod
    def complete(cls, draft: Draft) -> None:
        with draft.at("hull_points"):
            if draft.pop("hull_points", None) is not None:
                raise InputError("these rules have none; a super-heavy has structure_points")
        super().complete(draft)

    @model_validator(mode="after")
    def _check_profile(self) -> Self:
        if self.structure_points > 1 and not self.is_vehicle:
            raise InputError("structure_points: only a vehicle has them; a creature has wounds")
        if self.wounds > 1 and self.is_vehicle:
            raise InputError("wounds: a vehicle has none; a super-heavy has structure_points")
        return self

    @cached_property
    def guns(self) -> tuple[Weapon, ...]:
        """Every line of weapons that it carries. A stone has the Strength of whoever drops it."""
        return tuple(gun.changed(strength=self.strength) if gun.has("stone") else gun for gun in self.weapons)

    def heading_from(self, home: Edge) -> float:
        """As it is deployed."""
        return (inward(home) if self.heading is None else self.heading) % 360

    @cached_property
    def cost(self) -> float:
        return self.points

    @property
    def super_heavy(self) -> bool:
        return self.structure_points > 1

    @property
    def stride(self) -> int:
        """Its move over the ground."""
        return DRIVE if self.is_vehicle or self.jump else WALK


class TableSize(Document):
    width: TableSide = 72
    depth: TableSide = 48


class Setting(Document):
    """The fields that every scenario has."""

    format_version: Annotated[Literal[1], BeforeValidator(lambda typed: 1 if typed == "1" else typed)] = 1
    name: Text = "Scenario"
    turns: Annotated[Whole, Field(ge=1, le=MAX_TURNS)] = TURNS
    table: TableSize = Field(default_factory=TableSize)
    damage_tables: DamageTables = Field(default_factory=DamageTables)

    @cached_property
    def surface(self) -> Table:
        return Table(self.table.width, self.table.depth)

    def check_on_table(self, field: str, things: Iterable[Placed]) -> None:
        for number, thing in enumerate(things):
            if not self.surface.holds(thing.position):
                size = f'{self.table.width}" × {self.table.depth}"'
                raise InputError(f"{field}[{number}]: ({thing.x:g}, {thing.y:g}) is off the {size} table")
