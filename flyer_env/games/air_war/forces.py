"""A scenario's units, numbered, with all that never changes about them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from flyer_env.combat.condition import Condition
from flyer_env.datasheets import Armour, Datasheet, Role
from flyer_env.datasheets.flyer import MAX_HULL_POINTS
from flyer_env.datasheets.skills import has_leader_ability, wing_leader_abilities
from flyer_env.documents import keyword
from flyer_env.games.air_war.actions import FIRST_TARGET
from flyer_env.games.air_war.scenario import FlyerEntry, Force, Scenario, Troops, UnitType
from flyer_env.games.air_war.state import NOBODY, SEAT_NAMES, Piece, Place
from flyer_env.games.base import SEATS
from flyer_env.tabletop.geometry import Edge

HOME_EDGES = (Edge.SOUTH, Edge.NORTH)


@dataclass(eq=False, slots=True)
class Unit:
    seat: int
    name: str
    sheet: Datasheet
    """A ground unit has one too, so that the same rules shoot with it and at it."""
    start: Piece
    entry: FlyerEntry | None = None
    troops: Troops | None = None
    flight: tuple[int, ...] = ()
    """A flyer's Wing, or itself alone."""

    @property
    def is_infantry(self) -> bool:
        return self.troops is not None and self.troops.armour is None

    @property
    def is_air_target(self) -> bool:
        return self.troops is None or self.troops.type is not UnitType.GROUND

    @property
    def can_embark(self) -> bool:
        return self.is_infantry and not self.is_air_target

    @property
    def counts_as_kill(self) -> bool:
        return self.troops is None or self.troops.type is UnitType.FLYING_CREATURE

    @property
    def full_strength(self) -> int:
        """Its hull points, or its models."""
        return self.troops.models if self.troops and self.is_infantry else self.sheet.hull_points

    def hits_from_marker(self, strength: int) -> int:
        return self.troops.hits_from_marker(strength) if self.troops else 1

    def has(self, rule: str) -> bool:
        return rule in self.sheet.active_rules

    def carries(self, weapon_rule: str) -> bool:
        return any(weapon_rule in weapon.active_rules for weapon in self.sheet.weapons)


class Forces:
    """Blue's units and then Red's: first a side's flyers, then their passengers, then its ground units."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.names = tuple(force.name or SEAT_NAMES[seat].title() for seat, force in enumerate(scenario.forces))
        self.units: list[Unit] = []
        for seat, force in enumerate(scenario.forces):
            self.units.extend(list(_units(scenario, seat, force, len(self.units))))
        _make_names_distinct(self.units)
        self.sides = [[index for index, unit in enumerate(self.units) if unit.seat == seat] for seat in SEATS]
        self.flyers = [[index for index in side if self.units[index].entry] for side in self.sides]
        self.ground = [[index for index in side if self.units[index].troops] for side in self.sides]
        self.flights = [list(dict.fromkeys(self.units[index].flight for index in side)) for side in self.flyers]
        self.interceptors = [
            [index for index in side if self.units[index].carries("interceptor")] for side in self.sides
        ]
        self.bombers = {index for side in self.flyers for index in side if self.units[index].carries("bomb")}
        self.leaders = [
            self.flyers[seat][place] for seat, force in enumerate(scenario.forces) for place in force.leaders
        ]
        self.commanders = [
            NOBODY if force.commander is None else self.flyers[seat][force.commander]
            for seat, force in enumerate(scenario.forces)
        ]
        self.abilities = {
            unit: wing_leader_abilities(sheet, scenario.forces[self.units[unit].seat].faction)
            for unit in self.leaders
            if not has_leader_ability(sheet := self.units[unit].sheet)
        }
        """For each leader that rolls, the results that have an effect."""
        self.most_units = max(map(len, self.sides))
        self.most_flyers = max(map(len, self.flyers))
        self.first_pair = FIRST_TARGET + self.most_units
        self.larger_points = max(1, *map(_points, scenario.forces))

    def target_action(self, unit: int) -> int:
        return FIRST_TARGET + unit - self.sides[self.units[unit].seat][0]

    def target_of(self, seat: int, action: int) -> int:
        return self.sides[1 - seat][action - FIRST_TARGET]

    def pair_action(self, own: int, enemy: int) -> int:
        seat = self.units[own].seat
        return self.first_pair + self.flyers[seat].index(own) * self.most_flyers + self.flyers[1 - seat].index(enemy)

    def pair_of(self, seat: int, action: int) -> tuple[int, int]:
        own, enemy = divmod(action - self.first_pair, self.most_flyers)
        return self.flyers[seat][own], self.flyers[1 - seat][enemy]


def _units(scenario: Scenario, seat: int, force: Force, first: int) -> Iterator[Unit]:
    """In the sky alone, ground units take no part."""
    inward = HOME_EDGES[seat].inward
    for place, entry in enumerate(force.pilots):
        sheet = entry.sheet
        flight = next(tuple(first + member for member in flight) for flight in force.flights if place in flight)
        start = Piece(Condition.at_start(sheet), Place.RESERVE)
        yield Unit(seat, entry.name or sheet.name, sheet, start, entry, flight=flight)
    for place, entry in enumerate(force.pilots):
        if entry.passengers:
            yield _ground_unit(seat, entry.passengers, Place.ABOARD, inward, first + place)
    for troops in force.ground if scenario.table else ():
        yield _ground_unit(seat, troops, Place.RESERVE if troops.reserve else Place.TABLE, inward)


def _ground_unit(seat: int, troops: Troops, place: Place, inward: int, carrier: int = NOBODY) -> Unit:
    strength = troops.hull_points if troops.is_vehicle else troops.models
    sheet = Datasheet(
        name=troops.name,
        points=troops.points,
        role=Role.ATTACK,
        pursuit=0,
        agility=0,
        bs=troops.bs,
        armour=troops.armour or Armour(front=1, side=1, rear=1),
        hull_points=min(strength, MAX_HULL_POINTS),
        weapons=troops.weapons,
    )
    heading = inward if troops.heading is None else troops.heading % 360
    start = Piece(Condition(strength, sheet.starting_weapons), place, troops.position, heading, carrier=carrier)
    return Unit(seat, troops.name, sheet, start, troops=troops)


def _points(force: Force) -> int:
    passengers = [entry.passengers for entry in force.pilots if entry.passengers]
    return sum(entry.datasheet.points for entry in force.pilots) + sum(u.points for u in (*passengers, *force.ground))


def _make_names_distinct(units: list[Unit]) -> None:
    """Number the names that would read alike in an action."""
    uses = Counter(keyword(unit.name) for unit in units)
    taken = {name for name, used in uses.items() if used == 1 and name}
    for unit in units:
        if uses[keyword(unit.name)] > 1 or not keyword(unit.name):
            unit.name = next(name for n in count(1) if keyword(name := f"{unit.name} {n}") not in taken)
            taken.add(keyword(unit.name))
