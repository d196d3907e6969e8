"""Units and scenarios as the 3rd and 4th editions describe them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from flyer_env.datasheets import Weapon
from flyer_env.datasheets.unit import Characteristic
from flyer_env.dice import NEVER
from flyer_env.documents import Document, Draft, Inches, Keyword, RealInches, Text, Whole, listed
from flyer_env.errors import InputError
from flyer_env.games.skirmish.aiming import STOREY
from flyer_env.games.skirmish.terrain import Piece
from flyer_env.rules.blasts import radius_of
from flyer_env.rules.geometry import Edge, Point, Table, inward
from flyer_env.tabletop.damage_tables import TURNS, DamageTables
from flyer_env.tabletop.ground import Coordinate, GroundUnit, Placed

MAX_UNITS = 10
"""Of one side."""
MAX_TURNS = 12
MAX_TERRAIN = 12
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
    def radius(self) -> float:
        return radius_of(not self.is_vehicle, self.models, self.super_heavy)

    @property
    def stride(self) -> int:
        """Its move over the ground."""
        return DRIVE if self.is_vehicle or self.jump else WALK


_KINDS = {"ruin": (6, 4), "wood": (4, 5), "crater": (0, 6), "solid": (6, NEVER), None: (0, NEVER)}
"""The usual height of each, and its cover save."""


class Terrain(Document):
    """A piece of some `kind`, a building with so many `levels`, or only `dangerous` ground."""

    name: Text
    x: Coordinate
    y: Coordinate
    radius: Annotated[Inches, Field(ge=1, le=36)] = 4
    kind: Annotated[Literal["ruin", "wood", "crater", "solid"], Keyword] | None = None
    height: Annotated[RealInches, Field(ge=0, le=100)] | None = None
    levels: Annotated[Whole, Field(ge=0, le=10)] = 0
    dangerous: bool = False

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.levels and (self.kind not in (None, "solid") or self.height is not None):
            raise InputError('levels: a building is solid and 3" high for each, so give no other kind or height')
        if self.height and not self.kind:
            raise InputError("height: give a kind too: ruin, wood, crater or solid")
        return self

    @cached_property
    def position(self) -> Point:
        return Point(self.x, self.y)

    @property
    def piece(self) -> Piece:
        usual, cover = _KINDS[self.kind]
        height = STOREY * self.levels or (usual if self.height is None else self.height)
        solid = self.kind == "solid" or self.levels > 0
        return Piece(self.position, self.radius, height, cover, solid, self.levels, self.dangerous)


class TableSize(Document):
    width: TableSide = 72
    depth: TableSide = 48


class Setting(Document):
    """The fields that every scenario has."""

    format_version: Annotated[Literal[1], BeforeValidator(lambda typed: 1 if typed == "1" else typed)] = 1
    name: Text = "Scenario"
    turns: Annotated[Whole, Field(ge=1, le=MAX_TURNS)] = TURNS
    table: TableSize = Field(default_factory=TableSize)
    terrain: Annotated[tuple[Terrain, ...], Field(max_length=MAX_TERRAIN), BeforeValidator(listed)] = ()
    damage_tables: DamageTables = Field(default_factory=DamageTables)

    @cached_property
    def surface(self) -> Table:
        return Table(self.table.width, self.table.depth)

    def check_on_table(self, field: str, things: Iterable[Placed | Terrain]) -> None:
        for number, thing in enumerate(things):
            if not self.surface.holds(thing.position):
                size = f'{self.table.width}" × {self.table.depth}"'
                raise InputError(f"{field}[{number}]: ({thing.x:g}, {thing.y:g}) is off the {size} table")
