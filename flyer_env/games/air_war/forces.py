"""A scenario's units, numbered, and its tables."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import product
from typing import Any

from flyer_env.datasheets import Armour, Datasheet, Role, Weapon
from flyer_env.datasheets.flyer import MAX_HULL_POINTS
from flyer_env.datasheets.rules import FLYER_RULES
from flyer_env.datasheets.skills import SKILLS, has_leader_ability, wing_leader_row
from flyer_env.dice import NEVER
from flyer_env.documents import keyword
from flyer_env.engine.battle import NOBODY
from flyer_env.games.air_war import pilots, state
from flyer_env.games.air_war.actions import all_actions, rows_of
from flyer_env.games.air_war.army import AIR_TARGETS, FlyerEntry, Troops, UnitType
from flyer_env.games.air_war.briefs import OBJECTIVE_POINTS
from flyer_env.games.air_war.patterns import SHAPES
from flyer_env.games.air_war.scenario import Enlisted, Scenario, Terrain, TerrainType
from flyer_env.games.air_war.state import SEAT_NAMES, Place
from flyer_env.games.air_war.tables import Piece, Prey, Profile, Side, Tables
from flyer_env.games.base import SEATS
from flyer_env.games.dogfight.state import WAIT
from flyer_env.games.public import UnitName, distinct_names
from flyer_env.rules.gun import guns_of
from flyer_env.rules.sheet import sheet_of

_STEPS_BESIDES_UNITS = 32
"""Both players' phases, and the steps of one unit's move or volley."""
_HEIGHT_AND_COVER = {"ruin": (6, 4), "wood": (4, 5), "crater": (0, 6), "solid": (6, NEVER), "cloud": (0, NEVER)}
_PREY = {Role.FIGHTER: Prey.AIR, Role.INTERCEPTOR: Prey.AIR, Role.BOMBER: Prey.BOMBED, Role.AIR_LEVIATHAN: Prey.BOMBED}
_NAMED_RULES = [each.name for each in fields(Profile) if each.name in FLYER_RULES]
_SHIELD_SAVE = 4


def _hazard(strength: int | str, ap: int | None = None, size: str = "large", *rules: str) -> Weapon:
    return Weapon.load(
        {"name": "Hazard", "range": 1, "strength": strength, "ap": ap, "blast_size": size, "rules": rules}
    )


_HAZARDS = guns_of(
    [
        _hazard(6),
        _hazard(4),
        _hazard(10, 2),
        _hazard(5, 4, "large", "ignores_cover"),
        _hazard(7, 2, "large", "ignores_cover"),
    ]
) + [
    gun
    for middle, outer in (((4, 4), (2, 6)), ((8, 3), (4, 5)), ((10, 3), (5, 4)))
    for gun in guns_of([_hazard("D", 2), _hazard(*middle, "massive"), _hazard(*outer, "apocalyptic")])
]
"""In the order of `Hazard`."""


@dataclass(frozen=True)
class Member:
    seat: int
    enlisted: Enlisted
    flight: tuple[int, ...]
    """Its Wing, or itself alone."""
    leader_row: tuple[tuple[str, ...], ...] = ()
    abilities: tuple[str, ...] = ()
    """Those with an effect here that it may roll as a Wing Leader."""
    carrier: int = NOBODY

    @property
    def troops(self) -> Troops | None:
        return self.enlisted.entry if isinstance(self.enlisted.entry, Troops) else None

    @cached_property
    def sheet(self) -> Datasheet:
        """A ground unit has one too, so that the same rules shoot with it and at it."""
        entry = self.enlisted.entry
        return entry.sheet if isinstance(entry, FlyerEntry) else _sheet_of_troops(entry)

    @property
    def points(self) -> int:
        return 0 if "carrier" in self.enlisted.words else self.sheet.points

    @property
    def possible_sheets(self) -> list[Datasheet]:
        return [self.sheet, *map(self.sheet.with_skills, self.abilities)]


def _sheet_of_troops(troops: Troops) -> Datasheet:
    return Datasheet(
        name=troops.name,
        points=troops.points,
        role=Role.ATTACK,
        pursuit=0,
        agility=0,
        bs=troops.bs,
        armour=troops.armour or Armour(front=1, side=1, rear=1),
        hull_points=troops.hull_points if troops.is_vehicle else min(troops.models, MAX_HULL_POINTS),
        invulnerable_save=_SHIELD_SAVE if troops.shielded else None,
        weapons=troops.weapons,
    )


_NOBODY = sheet_of(_sheet_of_troops(Troops(name="Nobody", toughness=1)))


def room_for(scenario: Scenario) -> dict[str, int]:
    return {
        "units": max(len(scenario.enlisted(seat)) for seat in SEATS),
        "flyers": max(len(force.pilots) for force in scenario.forces),
        "objectives": len(scenario.objectives) + sum(entry.munitions for entry in scenario.blue.pilots),
        "pieces": len(scenario.terrain),
    }


class Forces:
    def __init__(self, scenario: Scenario, hints: bool, room: Mapping[str, int]) -> None:
        self.scenario, brief = scenario, scenario.brief
        self.names = tuple(force.name or SEAT_NAMES[seat].title() for seat, force in enumerate(scenario.forces))
        self.members: list[Member] = []
        sides = list(map(self._side, SEATS))
        self.stake = max(1, *map(self._points, SEATS))
        self.datasheets: dict[Datasheet, int] = {}
        """Each one that a unit can have, with its place in the tables."""
        profiles = [self._profile(unit, sides) for unit in range(len(self.members))]
        units, flyers, points = room["units"], room["flyers"], [each.points for each in scenario.objectives]
        self.actions, rows = all_actions(units, flyers), rows_of(units, flyers)
        self.tables = Tables(
            wait=WAIT,
            most_options=max(rows) + 1,
            most_steps=_STEPS_BESIDES_UNITS + 5 * units,
            has_table=scenario.table,
            table=scenario.surface,
            turns=scenario.turns,
            superiority_weight=scenario.superiority_weight,
            **scenario.options.model_dump(),
            stake=self.stake,
            most_units=units,
            most_flyers=flyers,
            most_objectives=room["objectives"],
            sides=sides,
            profiles=profiles,
            sheets=list(map(sheet_of, self.datasheets)),
            objectives=[each.position for each in scenario.objectives],
            objective_points=[OBJECTIVE_POINTS] * room_for(scenario)["objectives"] if scenario.mission else points,
            objective_worth=1 / (brief.typical_score if scenario.mission else self.stake),
            terrain=list(map(_piece, scenario.terrain)),
            shapes=SHAPES,
            drilled_wing=pilots.gift("drilled_wing", needs_pattern=True),
            encircling_wing=pilots.gift("encircling_wing", anywhere=True),
            hazards=_HAZARDS,
            nobody=_NOBODY,
            mission=brief.number,
            graded=scenario.graded,
            payoffs=list(map(float, brief.payoffs)),
            **{name: getattr(brief, name) for name in ("sure_turns", "first", "night", "bonus_points", "mysteries")},
            hints=hints,
            punch=[],
            rows=rows,
            scenery=[],
        )

    def _points(self, seat: int) -> int:
        """Ground units count even in the sky alone."""
        flying = (
            each.points for each in self.members if each.seat == seat and (not each.troops or each.carrier != NOBODY)
        )
        return sum(flying) + sum(troops.points for troops in self.scenario.forces[seat].ground)

    def _side(self, seat: int) -> Side:
        first, force = len(self.members), self.scenario.forces[seat]
        self.members += self._members(seat, first)

        def rank(unit: int) -> tuple[bool, bool, int]:
            member = self.members[unit]
            return member.enlisted.entry.warlord, "fortification" not in member.enlisted.words, member.points

        return Side(
            first=first,
            first_on_ground=first + len(force.pilots),
            stop=len(self.members),
            flights=[[first + place for place in flight] for flight in force.flights],
            commander=NOBODY if force.commander is None else first + force.commander,
            detachment=force.detachment,
            warlord=max(range(first, len(self.members)), key=rank),
            edge=self.scenario.brief.edges[seat],
        )

    def _members(self, seat: int, first: int) -> Iterator[Member]:
        force = self.scenario.forces[seat]
        carriers = (first + place for place, entry in enumerate(force.pilots) if entry.passengers)
        for place, enlisted in enumerate(self.scenario.enlisted(seat)):
            if isinstance(entry := enlisted.entry, Troops):
                yield Member(seat, enlisted, (first + place,), carrier=next(carriers, NOBODY))
                continue
            flight = next(tuple(first + each for each in flight) for flight in force.flights if place in flight)
            rolls = place in force.leaders and not has_leader_ability(entry.sheet)
            row = wing_leader_row(entry.sheet, force.faction) if rolls else ()
            acts = [
                s for result in row for s in result if SKILLS[s].traits or (self.scenario.table and "blank" not in s)
            ]
            yield Member(seat, enlisted, flight, row, tuple(acts))

    def _profile(self, unit: int, sides: list[Side]) -> Profile:
        member, scenario = self.members[unit], self.scenario
        sheet, troops, entry, words = member.sheet, member.troops, member.enlisted.entry, member.enlisted.words
        rules, abilities, kind = sheet.rules_in_force, ["", *member.abilities], troops.type if troops else None
        granted: dict[str, Any] = {rule: rule in rules for rule in _NAMED_RULES}
        for described, given in scenario.brief.rules.items():
            granted |= given if words.issuperset(described.split()) else {}
        skills = {
            skill for flyer in member.flight for each in self.members[flyer].possible_sheets for skill in each.skills
        }
        gifts = [name for name in pilots.GIFTS if name in skills and (scenario.table or SKILLS[name].whole_wing)]
        sheets = [*zip(abilities, member.possible_sheets, strict=True)]
        sheets += [("", pilots.without_abilities(sheet))] if granted.get("forgets") else []
        talents = [pilots.talent(*each, gifts, scenario.table, self.datasheets) for each in sheets]
        first = talents[0].sheets[0]
        scores = granted.get("bounty", 0) + granted.get("upkeep", 0) + ("scores_beyond" in granted)
        scores += scenario.brief.bonus_points and sides[member.seat].warlord == unit
        worth = max(member.points, 50 * bool(scenario.mission)) / max(self.stake, 50 * bool(scenario.mission))
        guns = zip(sheet_of(sheet).guns, sheet.weapons, strict=True)
        return Profile(
            seat=member.seat,
            points=member.points,
            worth=worth / 2 + scores / scenario.brief.typical_score if scenario.mission else worth,
            full_strength=troops.models if troops and "infantry" in words else sheet.hull_points,
            starting_strength=troops.models if troops and "infantry" in words else sheet.starting_hull_points,
            radius=entry.radius,
            flyer=troops is None,
            infantry="infantry" in words,
            fortification="fortification" in words,
            air_target=troops is None or kind in AIR_TARGETS,
            creature=kind in (UnitType.CREATURE, UnitType.FLYING_CREATURE),
            toughness=(troops and troops.toughness) or 0,
            save=(troops and troops.save) or NEVER,
            pace=troops.pace if troops else 0,
            repairs=(troops and troops.repairs) or 0,
            hover=sheet.hover,
            capacity=entry.room if isinstance(entry, FlyerEntry) else 0,
            secures_objectives=sheet.transport and sheet.hover and scenario.forces[member.seat].detachment,
            splits=2
            if sheet.traits.super_heavy or "independent_machine_spirits" in rules
            else int("power_of_the_machine_spirit" in rules),
            two_modes=sum(gun.bits for gun, weapon in guns if pilots.second_mode(weapon)),
            prey=_PREY.get(sheet.role, Prey.GROUND),
            kind=next(number for number, other in enumerate(self.members) if _kind(other) == _kind(member)),
            flight=list(member.flight),
            only_sheet=first if {first} == {each for one in talents for each in one.sheets} else NOBODY,
            gifts=[pilots.GIFTS[name][1] for name in gifts],
            talents=talents,
            leader_table=[
                [abilities.index(skill) if skill in abilities else 0 for skill in result]
                for result in (member.leader_row if member.abilities else ())
            ],
            walks_on=bool(scenario.mission) or (entry.x, entry.y) == (0, 0),
            drops_troops="grav_chute_insertion" in rules or "skies_of_fury" in rules,
            munitions="carrier" in words,
            comms=bool(troops and troops.comms),
            **granted
            | {"night_vision": "night_vision" in rules or "blacksun_filter" in rules or "infrared_targeting" in rules},
        )

    def unit_names(self) -> list[UnitName]:
        names = distinct_names([member.enlisted.entry.name or member.sheet.name for member in self.members])
        return [
            UnitName(name, each.seat, sheet_of(each.sheet).guns) for name, each in zip(names, self.members, strict=True)
        ]

    def deployed(self) -> Iterator[state.Unit]:
        for member, profile in zip(self.members, self.tables.profiles, strict=True):
            sheet, entry, at = sheet_of(member.sheet), member.enlisted.entry, member.enlisted.at
            place = Place.TABLE if at else Place.RESERVE if member.carrier == NOBODY else Place.ABOARD
            unit = state.Unit(place=place, hull_points=profile.starting_strength, x=0.0, y=0.0, heading=0.0)
            unit.weapons, unit.carrier = sheet.starting_weapons, member.carrier
            if member.troops:
                at = member.troops.position
            if at:
                heading = self.tables.sides[member.seat].edge.inward if entry.heading is None else entry.heading % 360
                unit.x, unit.y, unit.heading = *at, heading
            yield unit

    def pairings(self) -> list[tuple[Datasheet, Datasheet]]:
        """Blue's flyers' different datasheets with Red's."""
        flyers = ([self.members[unit] for unit in self.tables.sides[seat].flyers] for seat in SEATS)
        blue, red = ({sheet for flyer in side for sheet in flyer.possible_sheets} for side in flyers)
        return list(product(blue, red))


def _kind(member: Member) -> str:
    return member.sheet.roster_id or keyword(member.sheet.name).rstrip("_0123456789")


def _piece(terrain: Terrain) -> Piece:
    height, cover = _HEIGHT_AND_COVER[terrain.type]
    return Piece(
        at=terrain.position,
        radius=terrain.radius,
        height=height if terrain.height is None else terrain.height,
        cover=cover,
        solid=terrain.type is TerrainType.SOLID,
        cloud=terrain.type is TerrainType.CLOUD,
    )
