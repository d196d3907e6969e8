"""Where units are, what they can fire at, and what the ground does to them."""

from __future__ import annotations

from dataclasses import field

from flyer_env.datasheets import Facing
from flyer_env.dice import Dice
from flyer_env.engine.battle import NOBODY
from flyer_env.engine.records import Row
from flyer_env.games.altitude.aiming import ATTACK_STOREYS, Profile
from flyer_env.games.altitude.levels import LEVELS, MAX_SPEED, Place
from flyer_env.games.public import UnitNumber
from flyer_env.games.skirmish import state
from flyer_env.games.skirmish.aiming import Sighting, Stance
from flyer_env.games.skirmish.damage import take_hits
from flyer_env.games.skirmish.firing import whole
from flyer_env.games.skirmish.moving import settle
from flyer_env.games.skirmish.profiles import Hit, Line
from flyer_env.games.skirmish.terrain import ground_at
from flyer_env.rules.geometry import (
    HULL_ARC,
    TOLERANCE,
    Point,
    cosine_to,
    direction,
    distance,
    distance_to_segment,
    heading_to,
)
from flyer_env.rules.gun import Gun

PIVOT = 45
"""How far a flier on an Attack Run may turn to aim."""
HIGH_FALL, LOW_FALL = 10, 6
"""The Strength of the hit from a stall."""
_PIVOTED_HULL, _ABEAM = direction(HULL_ARC + PIVOT + TOLERANCE).x, direction(90 + TOLERANCE).x
_BEHIND = 1000
DETAILS = (
    "speed",
    "locked",
    "foe",
    "climbed",
    "turning",
    "beaten",
    "answered",
    "hidden",
    "turned",
    "corner_x",
    "corner_y",
)
_PLACES = len(Place)


class Tables(state.Tables):
    profiles: list[Profile]
    high_fall: Line
    low_fall: Line


class UnitState(state.UnitState):
    place: Place
    climbed: int = 0
    """The change of level in its last turn: 1, 0 or −1."""
    turning: int = 0
    """The inches that it has spent on turning, in a move that is under way."""
    foe: UnitNumber = NOBODY
    """The unit with which it is locked in close combat."""
    beaten: bool = False
    """Whether it has lost a combat in the air, and is yet to change level."""
    answered: bool = False
    """Whether it has used its next attack, by firing back on an Attack Run."""

    @property
    def on_table(self) -> bool:
        return self.place != Place.AWAY

    @property
    def level(self) -> int:
        return NOBODY if self.place >= Place.RUN else self.place

    @property
    def is_passing(self) -> bool:
        return self.place == Place.RUN

    @property
    def in_play(self) -> bool:
        return self.foe == NOBODY and self.on_table

    @property
    def is_flying(self) -> bool:
        """A flier that lands makes its move first."""
        return self.place != Place.GROUND or self.climbed < 0


class Battle(state.Battle):
    tables: Tables = field(compare=False, repr=False)
    units: list[UnitState]

    def nearest_enemy(self, seat: int, at: Point) -> Point:
        """Its position, or `at` with no enemy left."""
        nearest, least = at, 1000.0
        for enemy in self.force(1 - seat):
            inches = distance(at, self.units[enemy].at)
            if self.units[enemy].life and self.units[enemy].on_table and inches < least:
                nearest, least = self.units[enemy].at, inches
        return nearest

    def observe_unit(self, unit: int, seen: Row, at: int) -> None:
        own, at = self.units[unit], at + _PLACES
        seen[at], seen[at + 3], seen[at + 4] = own.speed / MAX_SPEED, own.climbed, own.turning / 16
        if own.beaten or own.answered or own.hidden:
            seen[at + 5], seen[at + 6], seen[at + 7] = own.beaten, own.answered, own.hidden
        if own.foe != NOBODY:
            seen[at + 1], seen[at + 2] = 1, self.row_of(own.foe)
        if own.turned:
            width, depth = self.tables.table
            seen[at + 8], seen[at + 9], seen[at + 10] = (
                1,
                (own.corner.x - own.x) / width,
                (own.corner.y - own.y) / depth,
            )

    # Shooting

    def bearing(self, shooter: int, mark: Point) -> int:
        own = self.units[shooter]
        cosine = cosine_to(own.at, own.heading, mark) if own.place == Place.RUN else -1.0
        if cosine >= _ABEAM:
            return self.tables.profiles[shooter].arcs[0 if cosine >= _PIVOTED_HULL else 1]
        return self.in_arcs(shooter, mark)

    def stance_towards(self, shooter: int, target: int) -> Stance:
        own, stance = self.units[shooter], self.stance(shooter)
        if self.tables.profiles[shooter].emplaced and own.place == Place.GROUND:
            return stance._replace(traversed=cosine_to(own.at, own.heading, self.units[target].at) < _ABEAM)
        return stance

    def off_path(self, shooter: int, target: int) -> int:
        """Nothing is thrown backwards from where a move began."""
        if not self.tables.profiles[shooter].drops:
            return 0
        own, mark, radius = self.units[shooter], self.units[target].at, self.tables.profiles[target].radius
        heading = heading_to(own.origin, own.corner) if own.turned else own.heading
        behind = own.origin != mark and cosine_to(own.origin, heading, mark) < _ABEAM
        inches = _BEHIND if behind else distance_to_segment(mark, own.origin, own.corner if own.turned else own.at)
        return whole((min(inches, distance_to_segment(mark, own.corner, own.at)) if own.turned else inches) - radius)

    def answers(self, shooter: int, target: int) -> bool:
        """Two fliers at Attack Run speed fire at the same moment."""
        own, other = self.units[shooter], self.units[target]
        return own.place == Place.RUN and other.place == Place.RUN and other.can_shoot and not other.answered

    def after_fire(self, shooter: int, target: int, answered: bool) -> None:
        self.units[target].answered = self.units[target].answered or answered
        self.face(shooter, self.units[target].at)
        self.units[shooter].recover()

    def face(self, number: int, mark: Point) -> None:
        """Infantry on the ground turns to the nearest point of the compass."""
        unit = self.units[number]
        if unit.place == Place.GROUND and not self.tables.profiles[number].is_vehicle and mark != unit.at:
            unit.heading = 45 * round(heading_to(unit.at, mark) / 45) % 360

    def is_exposed(self, unit: int, target: int, sighting: Sighting, marker: Point) -> bool:
        """A marker that misses a flier explodes only if it strikes a wall."""
        mark = self.units[target]
        explodes = not sighting.accuracy.dud or marker == mark.at
        if not explodes and mark.place == Place.ATTACK:
            explodes = ground_at(self.tables.terrain, marker).storeys >= ATTACK_STOREYS
        return explodes and self.units[unit].on_table and LEVELS[self.units[unit].place] == LEVELS[mark.place]

    def after_hits(self, dice: Dice, gun: Gun, unit: int) -> None:
        if gun.stalling and self.units[unit].place == Place.ATTACK:
            self.fall(dice, unit, self.tables.low_fall)

    def after_loss(self, dice: Dice, unit: int) -> None:
        self.part(unit)

    def part(self, unit: int) -> None:
        """End a unit's close combat, if it is in one."""
        foe = self.units[unit].foe
        if foe != NOBODY:
            self.units[unit].foe = self.units[foe].foe = NOBODY

    def fall(self, dice: Dice, number: int, impact: Gun) -> None:
        """Every model takes a hit."""
        dice.emit("stalls", unit=number)
        self.units[number].place, self.units[number].climbed = Place.GROUND, -1
        settle(self, number)
        take_hits(self, dice, number, impact, Hit(Facing.SIDE), self.models_left(number))
