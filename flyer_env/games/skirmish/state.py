"""The state of a battle in which units decide one at a time."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import field
from typing import NamedTuple

from flyer_env.dice import Dice
from flyer_env.engine import battle as engine
from flyer_env.engine.battle import Step
from flyer_env.engine.records import Record, Row
from flyer_env.games.skirmish.aiming import Sighting, Stance
from flyer_env.games.skirmish.firing import Attack
from flyer_env.games.skirmish.profiles import Profile
from flyer_env.rules.condition import Crew
from flyer_env.rules.geometry import Point, Table, ahead
from flyer_env.rules.gun import Gun, Working
from flyer_env.tabletop.damage_tables import Result

WAIT, HOLD = 0, 1
"""The first two actions."""
MOST_OPTIONS = 12
_POINTS = "east", "north_east", "north", "north_west", "west", "south_west", "south", "south_east"
COMPASS = tuple(f"go_{point}" for point in _POINTS)
"""Moves over the ground, 45° apart."""


class Tables(engine.Tables):
    profiles: Sequence[Profile]
    """Units are numbered through both forces, the first seat's first."""
    first_force: int
    """How many units it has."""
    table: Table
    turns: int
    glancing: list[list[Result]]
    penetrating: list[list[Result]]
    stake: float
    """The larger force's points."""
    first_move: int
    first_target: int
    """The action that picks the first enemy. The others follow, and are the last actions."""
    actions: int
    decisions: int
    """So many of a game's phases, the first, are a unit's decisions. The rest open a part of the turn."""
    details: int
    """How many numbers `UnitState.observe` gives."""
    hints: bool


class UnitState(Record):
    place: int
    x: float
    y: float
    heading: float
    origin: Point
    """Where its last move began."""
    life: int
    """Structure points or wounds left."""
    weapons: Working
    crew: Crew = Crew.STEADY
    """For infantry, Stunned means pinned."""
    immobilised: bool = False

    @property
    def on_table(self) -> bool:
        return True

    @property
    def in_play(self) -> bool:
        """Whether it can shoot and be shot at from where it is."""
        raise NotImplementedError

    def observe(self, seen: Row, at: int) -> None:
        seen[at + self.place] = 1

    @property
    def at(self) -> Point:
        return Point(self.x, self.y)

    @property
    def can_shoot(self) -> bool:
        return self.life > 0 and not self.crew

    @property
    def can_move(self) -> bool:
        """Over the ground."""
        return self.crew != Crew.STUNNED and not self.immobilised

    def move_to(self, end: Point) -> None:
        self.origin = self.at
        self.x, self.y = end


class Hint(NamedTuple):
    """The points that an option may gain, the points that it risks, and the inches that it leaves to a goal."""

    gain: float = 0.0
    risk: float = 0.0
    gap: float = 0.0


class Mark(NamedTuple):
    """An enemy, as hints reckon with it."""

    unit: int
    at: Point
    stance: Stance
    weapons: int
    """Those that it can fire."""


class Battle(engine.Battle):
    """Its agenda is the decisions left in this part of the turn, and then the step that opens the next part."""

    tables: Tables = field(compare=False, repr=False)
    turn: int = 1
    units: Sequence[UnitState]

    # A game's own rules

    def aim(self, shooter: int, target: int) -> Attack:
        """With the weapons that would fire."""
        raise NotImplementedError

    def is_exposed(self, unit: int, target: int, sighting: Sighting, marker: Point) -> bool:
        """Whether a marker that was aimed at `target` hits a unit that it falls near."""
        raise NotImplementedError

    def after_hits(self, dice: Dice, gun: Gun, unit: int) -> None:
        """Once a unit has survived a line's hits."""

    def after_loss(self, dice: Dice, unit: int) -> None:
        """Once a unit is destroyed."""

    def points(self, seat: int) -> float:
        return self.losses(1 - seat)

    def add_mark(self, enemy: int, marks: list[Mark]) -> None:
        """If hints should reckon with this living enemy."""
        raise NotImplementedError

    def hint(self, step: Step, action: int, marks: list[Mark]) -> Hint:
        raise NotImplementedError

    # What follows from them

    def force(self, seat: int) -> range:
        first = self.tables.first_force
        return range(first, len(self.units)) if seat else range(first)

    def losses(self, seat: int) -> float:
        lost, profiles = 0.0, self.tables.profiles
        for unit in self.force(seat):
            lost += (profiles[unit].life - self.units[unit].life) * profiles[unit].points_per_life
        return lost

    def payoff(self) -> float:
        return (self.points(0) - self.points(1)) / self.tables.stake

    def models_left(self, unit: int) -> int:
        return self.tables.profiles[unit].models_left(self.units[unit].life)

    def target_action(self, target: int) -> int:
        first = self.tables.first_force
        return self.tables.first_target + (target if target < first else target - first)

    def target_of(self, seat: int, action: int) -> int:
        return action - self.tables.first_target + (0 if seat else self.tables.first_force)

    def offer_several(self, seat: int, first: int, count: int) -> None:
        for action in range(first, first + count):
            self.offer(seat, action)

    def in_turn(self, units: range, decision: int) -> None:
        """Put a decision to each of these units that is left."""
        for unit in units:
            if self.units[unit].life:
                self.then(decision, int(unit >= self.tables.first_force), unit)

    def walk_end(self, unit: int, action: int) -> Point:
        return ahead(self.units[unit].at, 45 * (action - self.tables.first_move), self.tables.profiles[unit].stride)

    def walk(self, dice: Dice, number: int, action: int) -> None:
        unit = self.units[number]
        unit.move_to(self.tables.table.clamp(self.walk_end(number, action)))
        unit.heading = 45 * (action - self.tables.first_move)
        dice.emit("moves", unit=number, x=unit.x, y=unit.y, heading=unit.heading)

    def recover(self, seat: int) -> None:
        for unit in self.force(seat):
            self.units[unit].crew = Crew.STEADY

    def begin_turn(self, dice: Dice) -> None:
        dice.emit("turn", turn=self.turn, first=self.points(0), second=self.points(1))

    def next_turn(self, dice: Dice) -> bool:
        """Whether there is one."""
        if self.turn == self.tables.turns:
            dice.emit("game_over", first=self.points(0), second=self.points(1))
            return False
        self.turn += 1
        return True
