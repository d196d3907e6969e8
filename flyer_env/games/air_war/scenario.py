"""What a scenario file holds."""

from __future__ import annotations

from collections.abc import Mapping
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, model_validator

from flyer_env.datasheets import Datasheet
from flyer_env.datasheets.flyer import Faction, SkillNames
from flyer_env.datasheets.skills import MAX_WING, has_leader_ability
from flyer_env.documents import Dash, Document, Draft, Inches, Keyword, Save, Text, Whole, keyword, listed
from flyer_env.errors import InputError
from flyer_env.games.dogfight import Options
from flyer_env.rules.geometry import Table
from flyer_env.tabletop.ground import GroundUnit, Placed

MAX_FLYERS = 12
MAX_GROUND_UNITS = 12
MAX_OBJECTIVES = 6
LAST_TURN = 7


class UnitType(StrEnum):
    """All but `GROUND` are Air Targets."""

    GROUND = "ground"
    SKIMMER = "skimmer"
    JETBIKE = "jetbike"
    FLYING_CREATURE = "flying_creature"


class Troops(GroundUnit):
    unit_types: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        **GroundUnit.unit_types,
        **{kind: {"type": kind} for kind in UnitType},
        "flying_monstrous_creature": {"type": UnitType.FLYING_CREATURE},
    }

    type: Annotated[UnitType, Keyword] = UnitType.GROUND
    reserve: bool = False
    """It rolls for Reserves, and appears at its place."""
    repairs: Annotated[Save | None, Dash] = None
    """What it needs on a D6 to give back a hull point."""

    @classmethod
    def complete(cls, draft: Draft) -> None:
        if "type" in draft and "unit_type" not in draft:
            draft["unit_type"] = draft.pop("type")
        super().complete(draft)


def _passengers(typed: object) -> object:
    """Points alone stand for five unarmed models."""
    if typed is None or isinstance(typed, Mapping | Troops):
        return typed
    return {"name": "Passengers", "points": typed, "models": 5, "toughness": 3, "save": 5}


class FlyerEntry(Document):
    """One flyer, or `count` of them as a Wing. A roster name may stand for the whole entry."""

    synonyms: ClassVar[Mapping[str, str]] = {"flyer": "datasheet", "based_on": "datasheet", "pilot": "name"}
    shorthand: ClassVar[tuple[str, ...]] = ("add", "remove")

    datasheet: Datasheet
    name: Text | None = None
    count: Annotated[Whole, Field(ge=1, le=MAX_WING)] = 1
    wing: Text | None = None
    """Entries with the same `wing` fly as one."""
    skills: SkillNames = ()
    kills: Annotated[Whole, Field(ge=0, le=100_000)] = 0
    commander: bool = False
    passengers: Annotated[Troops | None, BeforeValidator(_passengers)] = None

    @classmethod
    def expanded(cls, typed: Any) -> Any:
        return {"datasheet": typed} if isinstance(typed, str) else typed

    @classmethod
    def complete(cls, draft: Draft) -> None:
        if (changes := {field: draft.pop(field) for field in cls.shorthand if field in draft}) and "datasheet" in draft:
            draft["datasheet"] = {"based_on": draft["datasheet"], **changes}

    @cached_property
    def sheet(self) -> Datasheet:
        """With its pilot's skills."""
        return self.datasheet.with_skills(*self.skills)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.passengers and not self.datasheet.transport:
            raise InputError(f"passengers: {self.datasheet.name} is not a Transport")
        if self.passengers and (self.passengers.is_vehicle or self.passengers.reserve):
            raise InputError("passengers: they must be infantry, and cannot be in Reserve on their own")
        return self


class Force(Document):
    synonyms: ClassVar[Mapping[str, str]] = {"ground_units": "ground"}

    name: Text | None = None
    faction: Faction = None
    detachment: bool = False
    flyers: Annotated[tuple[FlyerEntry, ...], Field(min_length=1, max_length=MAX_FLYERS), BeforeValidator(listed)]
    ground: Annotated[tuple[Troops, ...], Field(max_length=MAX_GROUND_UNITS), BeforeValidator(listed)] = ()

    @cached_property
    def pilots(self) -> tuple[FlyerEntry, ...]:
        """Each flyer's entry."""
        return tuple(entry for entry in self.flyers for _ in range(entry.count))

    @cached_property
    def flights(self) -> tuple[tuple[int, ...], ...]:
        """Each Wing and each lone flyer, as places in `pilots`."""
        flights: dict[str | int, list[int]] = {}
        listed_so_far = 0
        for line, entry in enumerate(self.flyers):
            flight = flights.setdefault(entry.wing.casefold() if entry.wing else line, [])
            flight.extend(range(listed_so_far, listed_so_far + entry.count))
            listed_so_far += entry.count
        return tuple(map(tuple, flights.values()))

    @cached_property
    def leaders(self) -> tuple[int, ...]:
        """Of each Wing: the Ace with a Wing Leader ability and the most kills; then the commander; then the first."""

        def claim(place: int) -> tuple[int, bool]:
            entry = self.pilots[place]
            return entry.kills if has_leader_ability(entry.sheet) else -1, entry.commander

        return tuple(max(flight, key=claim) for flight in self.flights if len(flight) > 1)

    @cached_property
    def commander(self) -> int | None:
        """A detachment's: the Wing Leader that is marked so, or else the first."""
        return max(self.leaders, key=lambda place: self.pilots[place].commander) if self.detachment else None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if len(self.pilots) > MAX_FLYERS:
            raise InputError(f"flyers: {len(self.pilots)} is more than the limit of {MAX_FLYERS}")
        for flight in self.flights:
            self._check_wing([self.pilots[place] for place in flight])
        if self.detachment:
            self._check_detachment()
        elif any(entry.commander for entry in self.flyers):
            raise InputError("flyers: only a detachment has a commander; add `detachment: true`")
        return self

    @staticmethod
    def _check_wing(members: list[FlyerEntry]) -> None:
        if len(members) > MAX_WING:
            raise InputError(f"flyers: the Wing {members[0].wing!r} has {len(members)} flyers; the limit is {MAX_WING}")
        sheets = [member.datasheet for member in members]
        if len({sheet.based_on or sheet.id or sheet.name for sheet in sheets}) > 1:
            raise InputError(f"flyers: the Wing {members[0].wing!r} must be of one datasheet")

    def _check_detachment(self) -> None:
        if self.faction is None:
            raise InputError("faction: a detachment needs one")
        for line, entry in enumerate(self.flyers):
            if keyword(self.faction) not in map(keyword, entry.datasheet.factions or [self.faction]):
                raise InputError(f"flyers[{line}]: {entry.datasheet.name} is not of the faction {self.faction}")
        if not self.leaders:
            raise InputError("flyers: a detachment needs a Wing, whose leader commands it")
        if sum(entry.commander for entry in self.flyers) > 1:
            raise InputError("flyers: only one can be the commander")
        if any(entry.commander for entry in self.flyers) and not self.pilots[self.commander or 0].commander:
            raise InputError("flyers: the commander must be its Wing's leader, and an Ace with an ability comes first")


class Objective(Placed):
    name: Text = "Objective"


class BattleOptions(Options):
    electives: bool = True


class Scenario(Document):
    """Blue enters from the south edge, and Red from the north."""

    format_version: Annotated[Whole, Field(ge=1, le=1)] = 1
    name: Text | None = None
    table: bool = True
    width: Annotated[Inches, Field(ge=48, le=144)] = 72
    depth: Annotated[Inches, Field(ge=36, le=96)] = 48
    turns: Annotated[Whole, Field(ge=1, le=LAST_TURN)] = LAST_TURN
    """The last game turn that may be played."""
    superiority_weight: Annotated[float, Field(ge=0, le=0.5)] = 0.05
    options: BattleOptions = Field(default_factory=BattleOptions)
    blue: Force
    red: Force
    objectives: Annotated[tuple[Objective, ...], Field(max_length=MAX_OBJECTIVES), BeforeValidator(listed)] = ()

    @property
    def forces(self) -> tuple[Force, Force]:
        return self.blue, self.red

    @cached_property
    def surface(self) -> Table:
        return Table(self.width, self.depth)

    @model_validator(mode="after")
    def _check_places(self) -> Self:
        placed = {"blue.ground": self.blue.ground, "red.ground": self.red.ground, "objectives": self.objectives}
        for field, things in placed.items() if self.table else ():
            for line, thing in enumerate(things):
                if missing := {"x", "y"} - thing.model_fields_set:
                    raise InputError(f"{field}[{line}].{min(missing)}: this field is required")
                if not self.surface.holds(thing.position):
                    size = f'{self.width}" × {self.depth}"'
                    raise InputError(f"{field}[{line}]: x {thing.x:g}, y {thing.y:g} is off the {size} table")
        return self
