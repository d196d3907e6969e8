"""The state of a battle in which units decide one at a time."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import field
from typing import NamedTuple

from flyer_env.dice import NEVER, Dice
from flyer_env.engine import battle as engine
from flyer_env.engine.battle import NOBODY, Step
from flyer_env.engine.records import Record, Row
from flyer_env.games.public import UnitNumber
from flyer_env.games.skirmish.actions import HOLD
from flyer_env.games.skirmish.aiming import Sighting, Stance
from flyer_env.games.skirmish.profiles import Line, Profile
from flyer_env.games.skirmish.scenario import MAX_UNITS
from flyer_env.games.skirmish.terrain import Piece, ground_at, seen_from
from flyer_env.rules.condition import Crew
from flyer_env.rules.geometry import Point, Table, cosine_to, distance
from flyer_env.rules.gun import Gun, Working
from flyer_env.tabletop.damage_tables import Result

NOWHERE = Point(0.0, 0.0)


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
    terrain: list[Piece]
    heights: list[int]
    """Of a unit in each place, or 0 for one on the ground."""
    clear_skies: bool
    """Whether nothing blocks the sight to or from a unit in the air."""
    explosion: Line
    first_weapon: int
    first_target: int
    """The actions that pick the first line of weapons and the first enemy. The others of each follow them."""
    most_units: int
    most_lines: int
    statistics: int
    """How many a unit has."""
    scenery: Row
    scenery_room: int
    decisions: int
    """So many of a game's phases, the first, are a unit's decisions. The rest open a part of the turn."""
    details: int
    """How many numbers a unit's place and `observe_unit` give."""
    hints: bool

    def seen_from(self, eye: Point, own: Stance, mark: Point, other: Stance) -> Stance:
        if not self.terrain:
            return other
        seen = seen_from(self.terrain, eye, own, mark, other)
        return seen._replace(unseen=False) if self.clear_skies and (own.airborne or other.airborne) else seen

    def stance(self, unit: int, place: int, at: Point, speed: int) -> Stance:
        """After a move of so many inches."""
        profile = self.profiles[unit]
        if self.heights[place]:
            return Stance(place, 0, speed, profile.size, self.heights[place], True)
        ground = ground_at(self.terrain, at)
        cover, seen = NEVER if profile.is_vehicle else ground.cover, speed * profile.is_vehicle
        return Stance(place, speed, seen, profile.size, ground.height, False, cover)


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
    speed: int = 0
    """The inches of its last move."""
    turned: bool = False
    """Whether that move had a second leg, which began at `corner`."""
    corner: Point = NOWHERE
    hidden: bool = False
    slowed: bool = False
    halted: bool = False
    silenced: Working = 0
    """A super-heavy's Drive Damaged, its Driver Stunned, and the weapons that cannot fire in its next turn."""
    losing: int = 0
    silencing: int = 0
    """How many weapons the enemy is yet to choose, to be lost and to be silenced."""
    salvo: Working = 0
    """The stores that it is releasing."""

    @property
    def on_table(self) -> bool:
        return True

    @property
    def in_play(self) -> bool:
        """Whether it can shoot and be shot at from where it is."""
        raise NotImplementedError

    @property
    def level(self) -> int:
        """The height at which it takes up room: 0 on the ground, and `NOBODY` if it takes none."""
        raise NotImplementedError

    @property
    def is_passing(self) -> bool:
        """Whether it may be shot at anywhere along its last move."""
        raise NotImplementedError

    @property
    def is_target(self) -> bool:
        return self.life > 0 and self.in_play and not self.hidden

    @property
    def last_leg(self) -> Point:
        """Where that began."""
        return self.corner if self.turned else self.origin

    def recover(self) -> None:
        self.crew, self.halted, self.silenced = Crew.STEADY, False, 0

    def stand_still(self) -> None:
        """Forget its last move."""
        self.origin, self.speed, self.turned, self.corner = self.at, 0, False, NOWHERE

    @property
    def at(self) -> Point:
        return Point(self.x, self.y)

    @property
    def can_shoot(self) -> bool:
        return self.life > 0 and not self.crew

    @property
    def can_move(self) -> bool:
        """Over the ground."""
        return self.crew != Crew.STUNNED and not self.immobilised and not self.halted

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
    second: UnitNumber = NOBODY
    third: UnitNumber = NOBODY
    """The other targets of a super-heavy that is splitting its fire."""
    line: int = 0
    """Of the stores that are being released."""
    marker: Point = NOWHERE
    """Where the first bomb of a smart battery has scattered to."""

    # A game's own rules

    def bearing(self, shooter: int, mark: Point) -> int:
        """The weapons whose arcs hold a point."""
        raise NotImplementedError

    def stance_towards(self, shooter: int, target: int) -> Stance:
        return self.stance(shooter)

    def off_path(self, shooter: int, target: int) -> int:
        """How far a target is from the shooter's last move, where that matters."""
        return 0

    def answers(self, shooter: int, target: int) -> bool:
        """Whether a target fires back at the same moment."""
        return False

    def after_fire(self, shooter: int, target: int, answered: bool) -> None:
        """Once a unit's guns have fired."""

    def observe_unit(self, unit: int, seen: Row, at: int) -> None:
        """Add the game's `details`. Its places begin at `at`."""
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

    def row_of(self, unit: int) -> float:
        """Its place in its force, as it is observed."""
        return (self.target_action(unit) - self.tables.first_target + 1) / MAX_UNITS

    def offer_several(self, seat: int, first: int, count: int) -> None:
        for action in range(first, first + count):
            self.offer(seat, action)

    def in_turn(self, units: range, decision: int) -> None:
        """Put a decision to each of these units that is left."""
        for unit in units:
            if self.units[unit].life:
                self.then(decision, int(unit >= self.tables.first_force), unit)

    def offer_or_hold(self, seat: int, action: int) -> None:
        self.offer(seat, HOLD)
        self.offer(seat, action)

    def stance(self, number: int) -> Stance:
        unit = self.units[number]
        return self.tables.stance(number, unit.place, unit.at, unit.speed)

    def in_arcs(self, shooter: int, mark: Point) -> int:
        unit, profile = self.units[shooter], self.tables.profiles[shooter]
        return profile.bearing(cosine_to(unit.at, unit.heading, mark)) if profile.has_arcs else profile.arcs[0]

    def gap(self, unit: int, other: int) -> float:
        """From edge to edge."""
        radii = self.tables.profiles[unit].radius + self.tables.profiles[other].radius
        return max(0.0, distance(self.units[unit].at, self.units[other].at) - radii)

    def ready(self, number: int) -> int:
        """Its weapons that are not silenced."""
        unit = self.units[number]
        weapons = unit.weapons
        if unit.silenced:
            for gun in self.tables.profiles[number].guns:
                weapons = gun.without(weapons, gun.working(unit.silenced))
        return weapons

    def spend(self, shooter: int, line: int, fired: int) -> None:
        gun, unit = self.tables.profiles[shooter].guns[line], self.units[shooter]
        if gun.traits.one_use:
            unit.weapons = gun.without(unit.weapons, fired)

    def begin_turn(self, dice: Dice) -> None:
        dice.emit("turn", turn=self.turn, first=self.points(0), second=self.points(1))

    def next_turn(self, dice: Dice) -> bool:
        """Whether there is one."""
        if self.turn == self.tables.turns:
            dice.emit("game_over", first=self.points(0), second=self.points(1))
            return False
        self.turn += 1
        return True
