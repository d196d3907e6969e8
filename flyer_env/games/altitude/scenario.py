"""The scenario file."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from flyer_env.datasheets import Datasheet
from flyer_env.dice import NEVER
from flyer_env.documents import Draft, Inches, Whole, keyword
from flyer_env.errors import InputError
from flyer_env.games.altitude.levels import LARGE, LEVELS, MAN_SIZED, MAX_SPEED, RUN_SPEED, SMALLEST, Place
from flyer_env.games.skirmish.scenario import MAX_UNITS, Setting, Unit
from flyer_env.games.skirmish.terrain import ground_at

MAX_MINIMUM_SPEED = 18
_USUAL_SPEEDS = {SMALLEST: 12, MAN_SIZED: 12, LARGE: 48}
_FLIERS_FIELDS = "minimum_speed", "ceiling", "altitude", "bomb_sights", "starting_speed"

_LevelName = BeforeValidator(lambda typed: keyword(typed).removesuffix("_altitude").removesuffix("_level"))


class Combatant(Unit):
    """A unit on the ground, or with `flies` a flier."""

    unit_types: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        **Unit.unit_types,
        **{"flyer": {"flies": True}, "flier": {"flies": True}, "skimmer": {"skimmer": True}},
    }

    size: Annotated[Whole, Field(ge=SMALLEST, le=LARGE)] = MAN_SIZED
    speed: Annotated[Inches, Field(ge=1, le=MAX_SPEED)] | None = None
    skimmer: bool = False
    flies: bool = False
    minimum_speed: Annotated[Inches, Field(ge=0, le=MAX_MINIMUM_SPEED)] = 6
    ceiling: Annotated[Literal["attack", "high"], _LevelName] = "high"
    altitude: Annotated[Literal["ground", "attack", "high"], _LevelName] = "attack"
    bomb_sights: bool = False
    starting_speed: Annotated[Inches, Field(ge=0, le=MAX_SPEED)] | None = None
    """What it is taken to have flown before the battle: 0 if it hovers."""
    hidden: bool = False

    @classmethod
    def fields_from(cls, sheet: Datasheet) -> dict[str, Any]:
        return super().fields_from(sheet) | {"flies": True}

    @classmethod
    def complete(cls, draft: Draft) -> None:
        super().complete(draft)
        draft.setdefault("size", MAN_SIZED if draft.get("armour") is None else LARGE)

    @model_validator(mode="after")
    def _check_flight(self) -> Self:
        if not self.flies:
            for field in _FLIERS_FIELDS:
                if getattr(self, field) != type(self).model_fields[field].default:
                    raise InputError(f"{field}: only a flier has this; add flies: true")
            if any(gun.is_dropped for gun in self.weapons):
                raise InputError("weapons: only a flier can drop bombs and stones; add flies: true")
        elif self.minimum_speed > self.air_speed:
            raise InputError(f'minimum_speed: more than its speed of {self.air_speed}"')
        elif LEVELS[self.start] > self.top_level:
            raise InputError("altitude: above its ceiling")
        elif not self.minimum_speed <= self.first_speed <= self.air_speed and self.start != Place.GROUND:
            raise InputError(f'starting_speed: should be from {self.minimum_speed}" to {self.air_speed}"')
        return self

    @property
    def start(self) -> Place:
        if self.altitude == "high" and self.first_speed >= RUN_SPEED:
            return Place.RUN
        return Place[self.altitude.upper()] if self.flies else Place.GROUND

    @property
    def first_speed(self) -> int:
        if not self.flies or self.altitude == "ground":
            return 0
        runs = self.altitude == "high" and self.size == LARGE and self.air_speed >= RUN_SPEED
        return (RUN_SPEED if runs else self.minimum_speed) if self.starting_speed is None else self.starting_speed

    @property
    def top_level(self) -> int:
        return Place[self.ceiling.upper()] if self.flies else Place.GROUND

    @cached_property
    def air_speed(self) -> int:
        return self.speed or _USUAL_SPEEDS[self.size]

    @property
    def stride(self) -> int:
        """A landed aircraft has none."""
        if not self.flies:
            return self.speed or super().stride
        return 0 if self.is_vehicle and not self.skimmer else super().stride


Force = Annotated[tuple[Combatant, ...], Field(min_length=1, max_length=MAX_UNITS)]


class Scenario(Setting):
    first: Force
    second: Force
    high_drops: bool = False
    """Whether things may be dropped from High Altitude without bomb sights."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        for field in ("first", "second", "terrain"):
            self.check_on_table(field, getattr(self, field))
        for unit in (*self.first, *self.second):
            ground = ground_at([each.piece for each in self.terrain], unit.position) if unit.hidden else None
            if ground and (unit.is_vehicle or unit.start or not (ground.storeys or ground.cover < NEVER)):
                raise InputError(f"{unit.name}: hidden: only infantry that starts in cover or in a building can hide")
        return self

    @property
    def forces(self) -> tuple[tuple[Combatant, ...], ...]:
        return self.first, self.second
