"""A scenario's units, numbered, and its tables."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from flyer_env.datasheets import Armour, Datasheet, Role
from flyer_env.datasheets.flyer import MAX_HULL_POINTS
from flyer_env.datasheets.skills import SKILLS, has_leader_ability, wing_leader_row
from flyer_env.dice import NEVER
from flyer_env.engine.battle import NOBODY
from flyer_env.games.air_war import state
from flyer_env.games.air_war.actions import all_actions
from flyer_env.games.air_war.scenario import Force, Scenario, Troops, UnitType
from flyer_env.games.air_war.state import SEAT_NAMES, Place
from flyer_env.games.air_war.tables import (
    BLOODED,
    MOMENTS,
    WATCHED,
    WING_SKILLS,
    Ability,
    Objective,
    Profile,
    Side,
    Tables,
    Talent,
)
from flyer_env.games.base import SEATS
from flyer_env.games.dogfight.state import WAIT
from flyer_env.games.public import UnitName, distinct_names
from flyer_env.rules.sheet import sheet_of

_STEPS_BESIDES_UNITS = 24
"""Both players' phases, and the steps of one flyer's move or volley."""


@dataclass(frozen=True)
class Member:
    seat: int
    name: str
    sheet: Datasheet
    """A ground unit has one too, so that the same rules shoot with it and at it."""
    troops: Troops | None = None
    flight: tuple[int, ...] = ()
    """A flyer's Wing, or itself alone."""
    leader_row: tuple[tuple[str, ...], ...] = ()
    carrier: int = NOBODY

    @property
    def abilities(self) -> list[str]:
        """Those with an effect that it may roll as a Wing Leader."""
        return [skill for result in self.leader_row for skill in result if SKILLS[skill].traits]

    @property
    def possible_sheets(self) -> list[Datasheet]:
        return [self.sheet, *map(self.sheet.with_skills, self.abilities)]

    @property
    def is_infantry(self) -> bool:
        return self.troops is not None and not self.troops.is_vehicle


class Forces:
    def __init__(self, scenario: Scenario, hints: bool) -> None:
        self.scenario = scenario
        self.names = tuple(force.name or SEAT_NAMES[seat].title() for seat, force in enumerate(scenario.forces))
        self.members: list[Member] = []
        sides = [self._side(seat, force) for seat, force in enumerate(scenario.forces)]
        self.datasheets: dict[Datasheet, int] = {}
        """Each one that a unit can have, with its place in the tables."""
        profiles = [self._profile(unit) for unit in range(len(self.members))]
        most_units, most_flyers = max(len(side.units) for side in sides), max(len(side.flyers) for side in sides)
        self.actions = all_actions(most_units, most_flyers)
        self.tables = Tables(
            wait=WAIT,
            most_options=max(24, 2 + most_units, most_flyers**2),
            most_steps=_STEPS_BESIDES_UNITS + 2 * most_units,
            has_table=scenario.table,
            table=scenario.surface,
            turns=scenario.turns,
            superiority_weight=scenario.superiority_weight,
            **scenario.options.model_dump(),
            stake=max(1, *map(_points, scenario.forces)),
            most_units=most_units,
            most_flyers=most_flyers,
            sides=sides,
            profiles=profiles,
            sheets=list(map(sheet_of, self.datasheets)),
            objectives=[Objective(at=each.position, points=each.points) for each in scenario.objectives],
            hints=hints,
            punch=[],
        )

    def _side(self, seat: int, force: Force) -> Side:
        first = len(self.members)
        flights = [[first + place for place in flight] for flight in force.flights]
        self.members += _members(self.scenario, seat, force, first)
        return Side(
            first=first,
            first_on_ground=first + len(force.pilots),
            stop=len(self.members),
            flights=flights,
            commander=NOBODY if force.commander is None else first + force.commander,
            detachment=force.detachment,
        )

    def _profile(self, unit: int) -> Profile:
        member = self.members[unit]
        sheet, troops, abilities = member.sheet, member.troops, ["", *member.abilities]
        wing = [each for flyer in member.flight for each in self.members[flyer].possible_sheets]
        from_wing = sum({_gives_wing(each) for each in wing} - {0}) and sum(WING_SKILLS.values())
        can_have = BLOODED | from_wing | WATCHED * any(each.traits.boosted_by_wingman for each in wing)
        return Profile(
            seat=member.seat,
            points=sheet.points,
            full_strength=troops.models if troops and member.is_infantry else sheet.hull_points,
            flyer=troops is None,
            infantry=member.is_infantry,
            air_target=troops is None or troops.type is not UnitType.GROUND,
            counts_as_kill=troops is None or troops.type is UnitType.FLYING_CREATURE,
            toughness=(troops and troops.toughness) or 0,
            save=(troops and troops.save) or NEVER,
            repairs=(troops and troops.repairs) or 0,
            hover=sheet.hover,
            transport=sheet.transport,
            secures_objectives=sheet.transport and sheet.hover and self.scenario.forces[member.seat].detachment,
            **{rule: rule in sheet.active_rules for rule in ("strafing_run", "supersonic", "vector_dancer")},
            wingmen=[each for each in member.flight if each != unit and can_have != BLOODED],
            talents=[self._talent(*each, can_have) for each in zip(abilities, member.possible_sheets, strict=True)],
            leader_table=[
                [abilities.index(skill) if skill in abilities else 0 for skill in result]
                for result in (member.leader_row if member.abilities else ())
            ],
        )

    def _talent(self, ability: str, sheet: Datasheet, can_have: int) -> Talent:
        def number(moment: int) -> int:
            skilled = sheet.with_skills(*(skill for skill, bit in WING_SKILLS.items() if moment & bit))
            boosted = skilled.boosted(wingman_on_table=bool(moment & WATCHED), after_kill=bool(moment & BLOODED))
            return self.datasheets.setdefault(boosted, len(self.datasheets))

        numbers = {moment: number(moment) for moment in range(MOMENTS) if moment & can_have == moment}
        sheets = [numbers[moment & can_have] for moment in range(MOMENTS)]
        return Talent(ability=Ability(ability) if ability else None, gives_wing=_gives_wing(sheet), sheets=sheets)

    def unit_names(self) -> list[UnitName]:
        names = distinct_names([member.name for member in self.members])
        return [
            UnitName(name, each.seat, sheet_of(each.sheet).guns) for name, each in zip(names, self.members, strict=True)
        ]

    def deployed(self) -> Iterator[state.Unit]:
        for member, profile in zip(self.members, self.tables.profiles, strict=True):
            sheet, troops = sheet_of(member.sheet), member.troops
            unit = state.Unit(place=Place.RESERVE, hull_points=sheet.starting_hull_points, x=0.0, y=0.0, heading=0.0)
            unit.weapons, unit.carrier = sheet.starting_weapons, member.carrier
            if troops:
                unit.place = (
                    Place.ABOARD if unit.carrier != NOBODY else Place.RESERVE if troops.reserve else Place.TABLE
                )
                unit.hull_points, unit.x, unit.y = profile.full_strength, troops.x, troops.y
                unit.heading = 90 + 180 * member.seat if troops.heading is None else troops.heading % 360
            yield unit

    def pairings(self) -> list[tuple[Datasheet, Datasheet]]:
        """Blue's flyers' different datasheets with Red's."""
        flyers = ([self.members[unit] for unit in self.tables.sides[seat].flyers] for seat in SEATS)
        blue, red = ({sheet for flyer in side for sheet in flyer.possible_sheets} for side in flyers)
        return list(product(blue, red))


def _gives_wing(sheet: Datasheet) -> int:
    return sum(bit for skill, bit in WING_SKILLS.items() if skill in sheet.skills)


def _members(scenario: Scenario, seat: int, force: Force, first: int) -> Iterator[Member]:
    """In the sky alone, ground units take no part."""
    for place, entry in enumerate(force.pilots):
        sheet = entry.sheet
        flight = next(tuple(first + member for member in flight) for flight in force.flights if place in flight)
        rolls = place in force.leaders and not has_leader_ability(sheet)
        row = wing_leader_row(sheet, force.faction) if rolls else ()
        yield Member(seat, entry.name or sheet.name, sheet, flight=flight, leader_row=row)
    for place, entry in enumerate(force.pilots):
        if entry.passengers:
            yield _on_ground(seat, entry.passengers, first + place)
    for troops in force.ground if scenario.table else ():
        yield _on_ground(seat, troops)


def _on_ground(seat: int, troops: Troops, carrier: int = NOBODY) -> Member:
    sheet = Datasheet(
        name=troops.name,
        points=troops.points,
        role=Role.ATTACK,
        pursuit=0,
        agility=0,
        bs=troops.bs,
        armour=troops.armour or Armour(front=1, side=1, rear=1),
        hull_points=troops.hull_points if troops.is_vehicle else min(troops.models, MAX_HULL_POINTS),
        weapons=troops.weapons,
    )
    return Member(seat, troops.name, sheet, troops, carrier=carrier)


def _points(force: Force) -> int:
    passengers = [entry.passengers for entry in force.pilots if entry.passengers]
    return sum(entry.datasheet.points for entry in force.pilots) + sum(u.points for u in (*passengers, *force.ground))
