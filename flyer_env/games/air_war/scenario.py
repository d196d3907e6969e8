"""What a scenario file holds."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import cached_property
from itertools import combinations
from math import pi
from typing import Annotated, ClassVar, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from flyer_env.datasheets import Role
from flyer_env.documents import Document, Draft, Inches, Keyword, RealInches, Text, Whole, keyword, listed
from flyer_env.errors import InputError, unknown
from flyer_env.games.air_war.actions import MAX_OBJECTIVES
from flyer_env.games.air_war.army import FlyerEntry, Force, Troops
from flyer_env.games.air_war.briefs import MISSIONS, ON_POINTS, Brief
from flyer_env.games.air_war.state import SEAT_NAMES
from flyer_env.games.dogfight import Options
from flyer_env.rules.geometry import Point, Table, distance
from flyer_env.tabletop.ground import Placed

MAX_PIECES = 12
LAST_TURN = max(brief.last_turn for brief in MISSIONS.values())
_EDGE_MARGIN, _APART = 6, 12


class Objective(Placed):
    name: Text = "Objective"


class TerrainType(StrEnum):
    RUIN = "ruin"
    WOOD = "wood"
    CRATER = "crater"
    SOLID = "solid"
    CLOUD = "cloud"


class Terrain(Placed):
    synonyms: ClassVar[Mapping[str, str]] = {"kind": "type"}

    name: Text = "Terrain"
    type: Annotated[TerrainType, Keyword]
    radius: Annotated[RealInches, Field(gt=0, le=24)]
    height: Annotated[RealInches, Field(ge=0, le=100)] | None = None
    """None is the usual one for its type."""


class BattleOptions(Options):
    electives: bool = True


def _mission(typed: str) -> str:
    if keyword(typed) not in MISSIONS:
        raise unknown("mission", typed, (name.replace("_", "-") for name in MISSIONS))
    return keyword(typed).replace("_", "-")


class Enlisted(NamedTuple):
    """One unit of a force."""

    field: str
    entry: FlyerEntry | Troops
    at: Point | None
    """Where it starts, if on the table."""
    words: frozenset[str]
    """Those that describe it to a mission."""


class Scenario(Document):
    """On points, Blue enters from the south edge, and Red from the north."""

    synonyms: ClassVar[Mapping[str, str]] = {"invader": "blue", "warden": "red"}

    format_version: Annotated[Whole, Field(ge=1, le=1)] = 1
    name: Text | None = None
    table: bool = True
    width: Annotated[Inches, Field(ge=48, le=144)] = 72
    depth: Annotated[Inches, Field(ge=36, le=96)] = 48
    turns: Annotated[Whole, Field(ge=1, le=LAST_TURN)] = ON_POINTS.last_turn
    """The last game turn that may be played."""
    superiority_weight: Annotated[float, Field(ge=0, le=0.5)] = 0.05
    options: BattleOptions = Field(default_factory=BattleOptions)
    blue: Force
    red: Force
    objectives: Annotated[tuple[Objective, ...], Field(max_length=MAX_OBJECTIVES), BeforeValidator(listed)] = ()
    terrain: Annotated[tuple[Terrain, ...], Field(max_length=MAX_PIECES), BeforeValidator(listed)] = ()
    mission: Annotated[Text, AfterValidator(_mission)] | None = None
    graded: bool = False

    @classmethod
    def complete(cls, draft: Draft) -> None:
        if brief := MISSIONS.get(keyword(str(draft.get("mission")))):
            draft.setdefault("turns", brief.last_turn)

    @property
    def forces(self) -> tuple[Force, Force]:
        return self.blue, self.red

    @property
    def brief(self) -> Brief:
        return MISSIONS[keyword(self.mission)] if self.mission else ON_POINTS

    @cached_property
    def surface(self) -> Table:
        return Table(self.width, self.depth)

    def objective_name(self, number: int) -> str:
        """Counted from 1."""
        return self.objectives[number - 1].name if self.objectives else "Munitions"

    def enlisted(self, seat: int) -> list[Enlisted]:
        """Its flyers, then their passengers, then its ground units, which take no part in the sky alone."""
        force, side, units = self.forces[seat], SEAT_NAMES[seat], []

        def add(field: str, entry: FlyerEntry | Troops, at: Point | None, **words: object) -> None:
            words |= {"warden" if seat else "invader": True, "deployed": at, "reserve": not at}
            units.append(
                Enlisted(f"{side}.{field}", entry, at if self.table else None, frozenset(filter(words.get, words)))
            )

        wingmen = {place for flight in force.flights if len(flight) > 1 for place in flight}
        for line, entry in enumerate(force.flyers):
            fighter = entry.datasheet.role.fights_as is Role.FIGHTER
            for at in entry.places(self.brief.edges[seat].inward):
                wingman = len(units) in wingmen
                add(f"flyers[{line}]", entry, at, flyer=True, fighter=fighter, wingman=wingman, carrier=entry.munitions)
        for field, troops, at in self._troops(force):
            fort = troops.is_fortification
            add(field, troops, at, ground=True, infantry=not troops.is_vehicle, fortification=fort, troops=not fort)
        return units

    def _troops(self, force: Force) -> Iterator[tuple[str, Troops, Point | None]]:
        yield from (("flyers", entry.passengers, None) for entry in force.pilots if entry.passengers)
        for line, troops in enumerate(force.ground if self.table else ()):
            yield f"ground[{line}]", troops, None if troops.reserve else troops.position

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.turns > self.brief.last_turn:
            raise InputError(f"turns: this battle lasts at most {self.brief.last_turn}")
        placed = {"blue.ground": self.blue.ground, "red.ground": self.red.ground}
        for field, things in (placed | {"objectives": self.objectives, "terrain": self.terrain}).items():
            for line, thing in enumerate(things if self.table else ()):
                if (missing := {"x", "y"} - thing.model_fields_set) and not getattr(thing, "reserve", False):
                    raise InputError(f"{field}[{line}].{min(missing)}: this field is required")
                self._check_place(f"{field}[{line}]", thing.position)
        units = [*self.enlisted(0), *self.enlisted(1)]
        for unit in units:
            zone = self.brief.zones["warden" in unit.words]
            if unit.at and not zone.holds(unit.at):
                raise InputError(f"{unit.field}: in this mission it must start {zone.words}")
            if unit.at:
                self._check_place(unit.field, unit.at)
        carriers = sum("carrier" in unit.words for unit in units)
        if carriers + len(self.objectives) > MAX_OBJECTIVES or (carriers and self.mission != "munitions-drop"):
            raise InputError("munitions: only the Invader's five carriers in a Munitions Drop have them")
        if self.mission:
            self._check_mission(units)
        return self

    def _check_place(self, field: str, at: Point) -> None:
        if not self.surface.holds(at):
            raise InputError(f'{field}: x {at.x:g}, y {at.y:g} is off the {self.width}" × {self.depth}" table')

    def _check_mission(self, units: list[Enlisted]) -> None:
        brief, marks, sweep = self.brief, [each.position for each in self.objectives], self.mission == "fighter-sweep"
        clouds = [piece for piece in self.terrain if piece.type is TerrainType.CLOUD]
        inside = all(min(x, y, self.width - x, self.depth - y) >= _EDGE_MARGIN for x, y in marks)
        apart = all(distance(*pair) >= _APART for pair in combinations(marks, 2))
        faults = {
            'it is played on a table of 72" × 48"': not self.table or self.surface != Table(),
            f"it has {brief.objectives} objectives at the start": len(marks) != brief.objectives,
            'objectives go in the Warden\'s zone, 6" from every edge and 12" apart': not (
                inside and apart and all(map(brief.zones[1].holds, marks))
            ),
            "Blue, the Invader, is the side with more flyers": sweep and len(self.blue.pilots) < len(self.red.pilots),
            "its only terrain is cloud": sweep and len(clouds) < len(self.terrain),
            "cloud covers at most a third of the table": 3 * sum(pi * each.radius**2 for each in clouds)
            > self.width * self.depth,
            "one fortification at most is the comms post": sum(each.comms for each in self.red.ground) > 1,
        } | {
            need.words: not need.least <= sum(unit.words.issuperset(need.units.split()) for unit in units) <= need.most
            for need in brief.needs
        }
        if fault := next(filter(faults.get, faults), None):
            raise InputError(f"mission: in {self.mission}, {fault}")
