"""The state of a battle."""

from __future__ import annotations

from dataclasses import field
from enum import IntEnum, StrEnum
from typing import Annotated

from flyer_env.engine import battle
from flyer_env.engine.battle import NOBODY
from flyer_env.engine.records import Record, Room
from flyer_env.games.air_war.actions import FIRST_TARGET
from flyer_env.games.air_war.tables import BLOODED, WATCHED, Ability, Tables, Talent
from flyer_env.games.dogfight.observation import FIREPOWER_SIZE
from flyer_env.games.dogfight.state import Phase as FightPhase
from flyer_env.games.dogfight.state import State as Fight
from flyer_env.games.public import Flags, Seat, UnitNumber
from flyer_env.rules.condition import DESTROYED, USED, Condition, Crew, Fate
from flyer_env.rules.geometry import Point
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
    MODE = 9
    ENTRY = 10
    PIVOT = 11
    MOVE = 12
    BREAK_POINT = 13
    BREAK_TURN = 14
    CARRY_ON = 15
    LAST_PIVOT = 16
    DISEMBARK = 17
    EMBARK = 18
    BOMB = 19
    INTERCEPT = 20
    FIRE = 21
    FLAT_OUT = 22
    JINK = 23
    VOLLEY = 24
    INTERCEPTING_VOLLEY = 25
    # From here on, nobody chooses.
    GAME_TURN = 26
    AFTERMATH = 27
    SUPERIORITY = 28
    RUNNING_REPAIRS = 29
    MOVEMENT = 30
    SHOOTING = 31
    RECOVERY = 32
    TURN_END = 33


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
    def snaps(self) -> bool:
        return self.jinking or self.crew != Crew.STEADY

    @property
    def condition(self) -> Condition:
        return Condition(self.hull_points, self.weapons, self.crew, self.used, None, self.immobilised)

    def take(self, condition: Condition) -> None:
        self.hull_points, self.weapons, self.crew = condition.hull_points, condition.weapons, condition.crew
        self.used, self.immobilised = condition.used, condition.immobilised

    def end_turn(self) -> None:
        self.crew, self.flown = Crew.STEADY, 0
        self.jinking = self.entering = self.bombed = self.intercepted = False

    def lift(self) -> None:
        """Take its model off the table."""
        self.end_turn()
        self.path.clear()
        self.x = self.y = self.heading = 0.0
        self.hovering = False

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
    units: list[Unit]
    command_dice: tuple[int, int] = field(default=(0, 0), repr=False)
    """Both seats' dice in the roll for Attacker, while a commander may re-roll."""
    fight: Fight = field(default=NO_FIGHT, repr=False)
    firepower: Annotated[list[float], Room(FIREPOWER_SIZE)] = field(default_factory=list, compare=False, repr=False)
    """The present Dogfight's, once it has been asked for."""

    def talent_number(self, unit: int) -> int:
        ability = self.units[unit].ability
        if ability is not None:
            for number, talent in enumerate(self.tables.profiles[unit].talents):
                if talent.ability is not None and talent.ability == ability:
                    return number
        return 0

    def talent(self, unit: int) -> Talent:
        return self.tables.profiles[unit].talents[self.talent_number(unit)]

    def sheet(self, unit: int) -> Sheet:
        """With the skills that its pilot has just now."""
        return self.tables.sheets[self.sheet_number(unit)]

    def sheet_number(self, unit: int) -> int:
        moment = BLOODED if self.units[unit].blooded else 0
        for wingman in self.tables.profiles[unit].wingmen:
            if self.units[wingman].hull_points:
                moment |= self.talent(wingman).gives_wing | (WATCHED if self.units[wingman].on_table else 0)
        return self.talent(unit).sheets[moment]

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
        return commander != NOBODY and self.units[commander].in_reserve

    def has_passengers(self, carrier: int) -> bool:
        for unit in self.tables.sides[self.tables.profiles[carrier].seat].ground:
            if self.units[unit].carrier == carrier:
                return True
        return False

    def offer_target(self, seat: int, target: int) -> None:
        self.offer(seat, FIRST_TARGET + target - self.tables.sides[1 - seat].first)

    def target_of(self, seat: int, action: int) -> int:
        return self.tables.sides[1 - seat].first + action - FIRST_TARGET

    def pair_of(self, seat: int, action: int) -> tuple[int, int]:
        tables = self.tables
        own, enemy = divmod(action - FIRST_TARGET - tables.most_units, tables.most_flyers)
        return tables.sides[seat].first + own, tables.sides[1 - seat].first + enemy
