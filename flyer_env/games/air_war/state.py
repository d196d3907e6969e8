"""The state of a battle."""

from __future__ import annotations

from dataclasses import field
from enum import IntEnum, StrEnum
from typing import Annotated

from flyer_env.datasheets.weapon import MAX_WEAPONS
from flyer_env.engine import battle
from flyer_env.engine.battle import NOBODY
from flyer_env.engine.records import Record, Room
from flyer_env.games.air_war.actions import FIRST_TARGET, MAX_OBJECTIVES
from flyer_env.games.air_war.tables import (
    BLOODED,
    FIRST_GIFT,
    ON_TABLE,
    WATCHED,
    Ability,
    Gift,
    Pattern,
    Tables,
    Talent,
)
from flyer_env.games.dogfight.observation import FIREPOWER_SIZE
from flyer_env.games.dogfight.state import Phase as FightPhase
from flyer_env.games.dogfight.state import State as Fight
from flyer_env.games.public import Flags, Seat, UnitNumber
from flyer_env.rules.condition import DESTROYED, USED, Condition, Crew, Fate
from flyer_env.rules.geometry import Point, distance
from flyer_env.rules.gun import Working
from flyer_env.rules.sheet import Sheet

SEAT_NAMES = ("blue", "red")
NO_FIGHT = Fight(FightPhase.OVER, (DESTROYED, DESTROYED))
MOST_LEGS = 3
"""Of one turn's flight: up to a Break Turn, after it, and Flat Out."""


class Place(StrEnum):
    RESERVE = "reserve"
    ONGOING_RESERVE = "ongoing_reserve"
    ARRIVED = "arrived"
    """It has passed its Reserve roll, and is not on the table. In the sky alone it stays so."""
    TABLE = "table"
    ABOARD = "aboard"
    WRECK = "wreck"
    """Destroyed on the table, where it lies."""
    LOST = "lost"
    """Destroyed elsewhere."""


class Phase(IntEnum):
    """What can be on the agenda. In a Dogfight a step's seat is the Attacker."""

    SET_UP = 0
    OPT_IN = 1
    COMMAND = 2
    PAIR = 3
    DOGFIGHT = 4
    REGROUP = 5  # a pause after a Dogfight, so that exact odds need not multiply its dice by the Reserve rolls
    CRASH_SITE = 6
    RESERVE_MODIFIER = 7
    RESERVES = 8
    CALL = 9
    MODE = 10
    ENTRY = 11
    PIVOT = 12
    MOVE = 13
    BREAK_POINT = 14
    BREAK_TURN = 15
    CARRY_ON = 16
    LAST_PIVOT = 17
    FLAT_OUT = 18
    BOOST = 19
    EDGE = 20
    FORM_UP = 21
    PATTERN = 22
    DROP = 23
    DISEMBARK = 24
    SPOT = 25
    ADVANCE = 26
    PACE = 27
    RUN = 28
    EMBARK = 29
    MYSTERY = 30
    STUDY = 31
    BOMB = 32
    STRIKE = 33
    INTERCEPT = 34
    FIRE = 35
    SPLIT = 36
    JINK = 37
    MISSILES = 38
    FIRING_MODE = 39
    VOLLEY = 40
    INTERCEPTING_VOLLEY = 41
    # From here on, nobody chooses.
    BOMBING = 42
    HALT = 43
    GAME_TURN = 44
    AFTERMATH = 45
    SUPERIORITY = 46
    RUNNING_REPAIRS = 47
    MOVEMENT = 48
    SHOOTING = 49
    RECOVERY = 50
    TURN_END = 51


DECISIONS = int(Phase.BOMBING)


class Supply(StrEnum):
    """Of a unit that is short of ammunition, or that carries munitions."""

    UNSURE = "unsure"
    OUT = "out"
    FULL = "full"


class Unit(Record):
    """Infantry count their models as hull points."""

    place: Place
    hull_points: int
    x: float
    y: float
    heading: float
    weapons: Working = 0
    crew: Crew = Crew.STEADY
    immobilised: bool = False
    used: Annotated[int, Flags(tuple(USED))] = 0
    path: Annotated[list[Point], Room(2 * MOST_LEGS)] = field(default_factory=list)
    """Where each leg of its latest move began."""
    flown: int = 0
    """Inches, this turn."""
    hovering: bool = False
    jinking: bool = False
    entering: bool = False
    """It came on this turn, and so may not leave."""
    bombed: bool = False
    intercepted: bool = False
    """Its `interceptor` weapons have fired since its last turn."""
    killed: bool = False
    blooded: bool = False
    """Only for a pilot with `taste_for_blood`: it made a kill in this game turn, and in the last."""
    ability: Ability | None = None
    """What it rolled as a Wing Leader."""
    carrier: UnitNumber = NOBODY
    turned: int = 0
    """Degrees to the left, before this turn's move."""
    danced: bool = False
    """It has pivoted after Zooming."""
    struck: bool = False
    """It has used `meteoric_descent`."""
    sped: bool = False
    """It has run or gone Flat Out."""
    hurried: bool = False
    """It got out at such speed that it must Snap Shoot."""
    unloaded: bool = False
    fired: bool = False
    pattern: Pattern = Pattern.NONE
    leads: bool = False
    """It was at the front of its pattern."""
    quarry: UnitNumber = NOBODY
    """What it attacked after going Flat Out in the Unmerciful pattern."""
    studied_by: int = 0
    """A bit for each enemy flyer, in order, that has Preferred Enemy against it."""
    armour_lost: int = 0
    supply: Supply = Supply.UNSURE
    losses: int = 0
    """In a mission: how often it has been destroyed."""
    returning: bool = False
    # No rule depends on these two, so the solver takes states that differ only in them as one.
    kills: int = field(default=0, compare=False)
    fate: Fate | None = field(default=None, compare=False)

    @property
    def at(self) -> Point:
        return Point(self.x, self.y)

    @property
    def on_table(self) -> bool:
        return self.place == Place.TABLE

    @property
    def in_reserve(self) -> bool:
        return self.place == Place.RESERVE or self.place == Place.ONGOING_RESERVE

    @property
    def is_coming_on(self) -> bool:
        return self.place == Place.ARRIVED or self.place == Place.ONGOING_RESERVE

    @property
    def can_move(self) -> bool:
        return self.on_table and self.crew != Crew.STUNNED and not self.immobilised

    @property
    def snaps(self) -> bool:
        return self.jinking or self.hurried or self.crew != Crew.STEADY

    @property
    def condition(self) -> Condition:
        return Condition(self.hull_points, self.weapons, self.crew, self.used, None, self.immobilised)

    def take(self, condition: Condition) -> None:
        self.hull_points, self.weapons, self.crew = condition.hull_points, condition.weapons, condition.crew
        self.used, self.immobilised = condition.used, condition.immobilised

    def end_turn(self) -> None:
        self.crew, self.flown, self.turned, self.quarry = Crew.STEADY, 0, 0, NOBODY
        self.jinking = self.entering = self.bombed = self.intercepted = self.danced = self.struck = False
        self.sped = self.hurried = self.unloaded = self.fired = False

    def lift(self) -> None:
        """Take its model off the table."""
        self.end_turn()
        self.path.clear()
        self.x = self.y = self.heading = 0.0
        self.hovering, self.pattern, self.leads = False, Pattern.NONE, False

    def retire(self, place: Place, hull_points: int) -> None:
        """It takes no further part."""
        self.lift()
        self.take(Condition(hull_points))
        self.place, self.ability, self.carrier = place, None, NOBODY
        self.killed = self.blooded = False


class Battle(battle.Battle):
    tables: Tables = field(compare=False, repr=False)
    turn: int
    first: Seat = NOBODY
    """The seat that goes first in each game turn."""
    reserve_modifiers: list[int] = field(default_factory=lambda: [0, 0])
    superiority_turns: int = 0
    """In the sky alone: Blue's game turns of Air Superiority, less Red's."""
    night: bool = False
    first_blood: int = 0
    """A bit for each seat that scored for the first unit destroyed."""
    drops: Annotated[list[Point], Room(MAX_OBJECTIVES)] = field(default_factory=list)
    """The objectives that have been dropped."""
    mysteries: Annotated[list[int], Room(MAX_OBJECTIVES)] = field(default_factory=list)
    """Where objectives are mysterious: each one's roll, or 0."""
    # What has been decided about the volley that is next.
    second_target: UnitNumber = NOBODY
    third_target: UnitNumber = NOBODY
    missiles: int = MAX_WEAPONS
    second_mode: bool = False
    units: list[Unit]
    command_dice: tuple[int, int] = field(default=(0, 0), repr=False)
    """Both seats' dice in the roll for Attacker, while a commander may re-roll."""
    fight: Fight = field(default=NO_FIGHT, repr=False)
    firepower: Annotated[list[float], Room(FIREPOWER_SIZE)] = field(default_factory=list, compare=False, repr=False)
    """The present Dogfight's, once it has been asked for."""

    @property
    def objectives(self) -> list[Point]:
        return self.drops or self.tables.objectives

    def has_forgotten(self, unit: int) -> bool:
        return self.units[unit].losses > 0 and self.tables.profiles[unit].forgets

    def talent_number(self, unit: int) -> int:
        ability, profile = self.units[unit].ability, self.tables.profiles[unit]
        if self.has_forgotten(unit):
            return len(profile.talents) - 1
        if ability is not None:
            for number, talent in enumerate(profile.talents):
                if talent.ability is not None and talent.ability == ability:
                    return number
        return 0

    def talent(self, unit: int) -> Talent:
        return self.tables.profiles[unit].talents[self.talent_number(unit)]

    def sheet(self, unit: int) -> Sheet:
        """With the skills that its pilot has just now."""
        only = self.tables.profiles[unit].only_sheet
        return self.tables.sheets[self.sheet_number(unit) if only == NOBODY else only]

    def sheet_number(self, unit: int, moment: int = 0) -> int:
        own, profile = self.units[unit], self.tables.profiles[unit]
        moment |= (ON_TABLE if own.on_table else 0) | (BLOODED if own.blooded else 0)
        sheets = self.talent(unit).sheets
        if len(sheets) > WATCHED:
            moment |= WATCHED if self._is_watched(unit) else 0
            for place, gift in enumerate(profile.gifts):
                moment |= FIRST_GIFT << place if self.wing_has(unit, gift) else 0
        return sheets[moment]

    def _is_watched(self, unit: int) -> bool:
        """Whether it has a wingman on the table, and is the first of its Wing to fire."""
        watched = False
        for wingman in self.tables.profiles[unit].flight:
            if wingman != unit and self.units[wingman].fired:
                return False
            watched |= wingman != unit and self.units[wingman].on_table
        return watched

    def wing_has(self, unit: int, gift: Gift) -> bool:
        own = self.units[unit]
        if (gift.needs_pattern and own.pattern == Pattern.NONE) or self.has_forgotten(unit):
            return False
        for giver in self.tables.profiles[unit].flight:
            other = self.units[giver]
            if other.hull_points and self.talent(giver).skills & gift.skill:
                beside = own.on_table and other.on_table and self.gap(unit, giver) <= gift.within
                if beside or gift.anywhere:
                    return True
        return False

    def gap(self, unit: int, other: int) -> float:
        """From edge to edge."""
        profiles = self.tables.profiles
        return distance(self.units[unit].at, self.units[other].at) - profiles[unit].radius - profiles[other].radius

    def zooms(self, unit: int) -> bool:
        return self.tables.profiles[unit].flyer and not self.units[unit].hovering

    def has_reserves(self, seat: int) -> bool:
        """Whether it has a flyer in Reserve or Ongoing Reserve."""
        for unit in self.tables.sides[seat].flyers:  # noqa: SIM110
            if self.units[unit].in_reserve:
                return True
        return False

    def commander_in_reserve(self, seat: int) -> bool:
        commander = self.tables.sides[seat].commander
        return commander != NOBODY and self.units[commander].in_reserve and not self.has_forgotten(commander)

    def load(self, carrier: int) -> int:
        """The models aboard."""
        models = 0
        for unit in self.tables.sides[self.tables.profiles[carrier].seat].ground:
            models += self.units[unit].hull_points if self.units[unit].carrier == carrier else 0
        return models

    def offer_target(self, seat: int, target: int) -> None:
        self.offer(seat, FIRST_TARGET + target - self.tables.sides[1 - seat].first)

    def target_of(self, seat: int, action: int) -> int:
        return self.tables.sides[1 - seat].first + action - FIRST_TARGET

    def pair_of(self, seat: int, action: int) -> tuple[int, int]:
        tables = self.tables
        own, enemy = divmod(action - FIRST_TARGET - tables.most_units, tables.most_flyers)
        return tables.sides[seat].first + own, tables.sides[1 - seat].first + enemy
