"""A force as a scenario gives it."""

from __future__ import annotations

from collections.abc import Mapping
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, model_validator

from flyer_env.datasheets import Datasheet
from flyer_env.datasheets.flyer import Faction, SkillNames
from flyer_env.datasheets.skills import MAX_WING, has_leader_ability
from flyer_env.documents import Dash, Document, Draft, Keyword, Save, Text, Whole, keyword, listed
from flyer_env.errors import InputError
from flyer_env.games.air_war.patterns import SHAPES, beside, station
from flyer_env.games.air_war.tables import Pattern, Shape
from flyer_env.rules.blasts import radius_of
from flyer_env.rules.geometry import Point
from flyer_env.tabletop.ground import MAX_MODELS, Coordinate, GroundUnit

MAX_FLYERS = 12
MAX_GROUND_UNITS = 12

_CAPACITIES = {
    6: "stormfang vendetta",
    7: "aquila",
    10: "dreadclaw caestus warkopta",
    12: "corvus stormraven valkyrie d-99-valkyrie renegade-valkyrie arvus renegade-arvus",
    15: "night-scythe thunderhawk-transporter",
    16: "stormwolf",
    20: "storm-eagle storm-eagle-roc chaos-storm-eagle kharybdis",
    30: "thunderhawk vampire-raider",
    50: "stormbird",
    145: "manta",
}
CAPACITIES = {flyer: models for models, flyers in _CAPACITIES.items() for flyer in flyers.split()}


class UnitType(StrEnum):
    GROUND = "ground"
    SKIMMER = "skimmer"
    JETBIKE = "jetbike"
    FLYING_CREATURE = "flying_creature"
    JUMP = "jump"
    CREATURE = "creature"
    EMPLACEMENT = "emplacement"
    BUNKER = "bunker"
    LANDING_PAD = "landing_pad"


AIR_TARGETS = UnitType.SKIMMER, UnitType.JETBIKE, UnitType.FLYING_CREATURE
_FORTIFICATION_RADIUS = 3.0
_HULL_POINTS = {UnitType.BUNKER: 4, UnitType.LANDING_PAD: 5}


class Troops(GroundUnit):
    unit_types: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        **GroundUnit.unit_types,
        **{kind: {"type": kind} for kind in UnitType},
        **{kind: {"type": kind, "armour": [13] * 3, "hull_points": hull} for kind, hull in _HULL_POINTS.items()},
        "monstrous_creature": {"type": UnitType.CREATURE},
        "flying_monstrous_creature": {"type": UnitType.FLYING_CREATURE},
    }

    type: Annotated[UnitType, Keyword] = UnitType.GROUND
    reserve: bool = False
    """It rolls for Reserves, and appears at its place. In a mission, or with no place, it comes on at its edge."""
    repairs: Annotated[Save | None, Dash] = None
    """What it needs on a D6 to make a repair."""
    shielded: bool = False
    comms: bool = False
    warlord: bool = False

    @property
    def is_fortification(self) -> bool:
        return self.type in _HULL_POINTS

    @property
    def radius(self) -> float:
        return _FORTIFICATION_RADIUS if self.is_fortification else radius_of(not self.is_vehicle, self.models, False)

    @property
    def pace(self) -> int:
        if self.is_fortification or self.type is UnitType.EMPLACEMENT:
            return 0
        return 12 if not self.is_vehicle and self.type in (UnitType.JUMP, *AIR_TARGETS) else 6

    @model_validator(mode="after")
    def _check_fortification(self) -> Self:
        if (self.shielded or self.comms) and not self.is_fortification:
            raise InputError("only a bunker or a landing pad can be shielded, or the comms post")
        if self.is_fortification and (self.reserve or not self.is_vehicle):
            raise InputError("a fortification has armour, and cannot be in Reserve")
        return self

    @classmethod
    def complete(cls, draft: Draft) -> None:
        if "type" in draft and "unit_type" not in draft:
            draft["unit_type"] = draft.pop("type")
        super().complete(draft)


def _passengers(typed: object) -> object:
    """Points alone stand for five unarmed models."""
    if typed is None or isinstance(typed, Mapping | Troops):
        return typed
    return {"name": "Passengers", "points": typed, "models": 5, "toughness": 4, "save": 4}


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
    capacity: Annotated[Whole, Field(ge=1, le=200)] | None = None
    """The models that it can carry, if it is not a roster Transport."""
    x: Coordinate | None = None
    y: Coordinate | None = None
    """With a place it starts on the table. The others of `count` are abreast of it, or in `pattern`."""
    heading: Annotated[float, Field(ge=-360, le=360)] | None = None
    pattern: Annotated[Pattern, Keyword] = Pattern.NONE
    munitions: bool = False
    warlord: bool = False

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

    @property
    def room(self) -> int:
        """For passengers."""
        return (self.capacity or CAPACITIES.get(self.datasheet.roster_id or "", MAX_MODELS)) * self.datasheet.transport

    @property
    def radius(self) -> float:
        return radius_of(False, 1, self.datasheet.traits.super_heavy)

    def places(self, inward: float) -> list[Point | None]:
        if self.x is None or self.y is None:
            return [None] * self.count
        at, heading = Point(self.x, self.y), inward if self.heading is None else self.heading
        if self.pattern is Pattern.NONE:
            return [beside(at, heading, (2 * self.radius + 1) * place, 0) for place in range(self.count)]
        return [station(self._shape, place, 1, at, heading, self.radius) for place in range(self.count)]

    @property
    def _shape(self) -> Shape:
        return next(shape for shape in SHAPES if shape.pattern is self.pattern)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.x is None) != (self.y is None):
            raise InputError("give both x and y for a flyer that starts on the table, or neither")
        if self.pattern is not Pattern.NONE and (self.x is None or len(self._shape.stations) != self.count):
            raise InputError(f"pattern: {self.pattern} needs a place, and a count of {len(self._shape.stations)}")
        if self.passengers and self.datasheet.transport and self.passengers.models > self.room:
            raise InputError(
                f"passengers: {self.datasheet.name} carries {self.room} models, not {self.passengers.models}"
            )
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
