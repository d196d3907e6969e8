"""Where units are, what they can fire at, and what the ground does to them."""

from __future__ import annotations

from dataclasses import field
from functools import lru_cache
from typing import NamedTuple

from flyer_env.datasheets import Facing
from flyer_env.dice import Dice
from flyer_env.engine.battle import NOBODY
from flyer_env.engine.records import Row
from flyer_env.games.altitude.aiming import ATTACK_STOREYS, Profile
from flyer_env.games.altitude.levels import LEVELS, MAX_SPEED, Place
from flyer_env.games.public import UnitNumber
from flyer_env.games.skirmish import state
from flyer_env.games.skirmish.aiming import Sighting, Stance
from flyer_env.games.skirmish.damage import lose_life, suffer, take_hits
from flyer_env.games.skirmish.firing import REMEMBERED, Attack, Situation, able_to_fire, whole
from flyer_env.games.skirmish.profiles import Hit, Line
from flyer_env.rules.geometry import (
    HULL_ARC,
    TOLERANCE,
    Point,
    cosine_to,
    direction,
    distance,
    distance_to_segment,
    nearest_on_segment,
    quarter_of,
    within,
)
from flyer_env.rules.gun import Gun
from flyer_env.tabletop.damage_tables import Result

PIVOT = 45
"""How far a flier on an Attack Run may turn to aim."""
HIGH_FALL, LOW_FALL = 10, 6
"""The Strength of the hit from a stall."""
_PIVOTED_HULL, _ABEAM = direction(HULL_ARC + PIVOT + TOLERANCE).x, direction(90 + TOLERANCE).x
_BEHIND = 1000


class Piece(NamedTuple):
    """Of terrain."""

    at: Point
    radius: float
    storeys: int
    dangerous: bool


class Tables(state.Tables):
    profiles: list[Profile]
    terrain: list[Piece]
    high_fall: Line
    low_fall: Line


@lru_cache(REMEMBERED)
def ground_at(tables: Tables, at: Point) -> tuple[int, bool]:
    """The level on which a unit stands here, which is always a building's top, and whether it is dangerous."""
    storeys, dangerous = 0, False
    for piece in tables.terrain:
        if within(at, piece.at, piece.radius):
            storeys, dangerous = max(storeys, piece.storeys), dangerous or piece.dangerous
    return storeys, dangerous


class UnitState(state.UnitState):
    place: Place
    speed: int = 0
    """The inches of its last move."""
    climbed: int = 0
    """The change of level in its last turn: 1, 0 or −1."""
    turning: int = 0
    """The inches that it has spent on turning, in a move that is under way."""
    foe: UnitNumber = NOBODY
    """The unit with which it is locked in close combat."""
    beaten: bool = False
    """Whether it has lost a combat in the air, and is yet to change level."""

    @property
    def in_play(self) -> bool:
        return self.foe == NOBODY

    @property
    def is_flying(self) -> bool:
        """A flier that lands makes its move first."""
        return self.place != Place.GROUND or self.climbed < 0

    def observe(self, seen: Row, at: int) -> None:
        seen[at + self.place], seen[at + 4], seen[at + 5] = 1, self.speed / MAX_SPEED, self.foe != NOBODY


class Battle(state.Battle):
    tables: Tables = field(compare=False, repr=False)
    units: list[UnitState]

    def nearest_enemy(self, seat: int, at: Point) -> Point:
        """Its position, or `at` with no enemy left."""
        nearest, least = at, 1000.0
        for enemy in self.force(1 - seat):
            inches = distance(at, self.units[enemy].at)
            if self.units[enemy].life and inches < least:
                nearest, least = self.units[enemy].at, inches
        return nearest

    # Shooting

    def stance(self, number: int, traversed: bool = False) -> Stance:
        unit = self.units[number]
        storeys = ground_at(self.tables, unit.at)[0] if unit.place == Place.GROUND else 0
        return self.tables.profiles[number].stance(unit.place, unit.speed, storeys, traversed)

    def aim(self, shooter: int, target: int) -> Attack:
        """An Attack Run is shot at where it comes nearest. Only an aircraft's weapons have arcs."""
        own, other, profile = self.units[shooter], self.units[target], self.tables.profiles[shooter]
        at, weapons, off_path = own.at, own.weapons, 0
        mark = nearest_on_segment(at, other.origin, other.at) if other.place == Place.RUN else other.at
        if profile.flies and profile.is_vehicle:
            cosine = cosine_to(at, own.heading, mark)
            if own.place == Place.RUN and cosine >= _ABEAM:
                weapons &= profile.arcs[0 if cosine >= _PIVOTED_HULL else 1]
            else:
                weapons &= profile.bearing(cosine)
        if profile.drops:
            behind = own.origin != mark and cosine_to(own.origin, own.heading, mark) < _ABEAM
            off_path = _BEHIND if behind else whole(distance_to_segment(mark, own.origin, at))
        traversed = profile.emplaced and own.place == Place.GROUND and cosine_to(at, own.heading, other.at) < _ABEAM
        facing = quarter_of(cosine_to(mark, other.heading, at))
        situation = Situation(
            self.stance(shooter, traversed), self.stance(target), whole(distance(at, mark)), facing, off_path
        )
        return Attack(
            shooter, target, able_to_fire(profile, weapons, self.tables.profiles[target], situation), situation
        )

    def is_exposed(self, unit: int, target: int, sighting: Sighting, marker: Point) -> bool:
        """A marker that misses a flier explodes only if it strikes a wall."""
        mark = self.units[target]
        explodes = not sighting.accuracy.dud or marker == mark.at
        if not explodes and mark.place == Place.ATTACK:
            explodes = ground_at(self.tables, marker)[0] >= ATTACK_STOREYS
        return explodes and LEVELS[self.units[unit].place] == LEVELS[mark.place]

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

    # Meeting the ground

    def fall(self, dice: Dice, number: int, impact: Gun) -> None:
        """Every model takes a hit."""
        dice.emit("stalls", unit=number)
        self.units[number].place, self.units[number].climbed = Place.GROUND, -1
        take_hits(self, dice, number, impact, Hit(Facing.SIDE), self.models_left(number))

    def touch_down(self, dice: Dice, number: int) -> None:
        """At the end of a move on the ground: dangerous ground costs a wound, or immobilises, on a 1."""
        profile = self.tables.profiles[number]
        if profile.skimmer or not ground_at(self.tables, self.units[number].at)[1]:
            return
        dice.emit("dangerous_ground", unit=number)
        for _ in range(self.models_left(number)):
            if dice.test(2, "safe"):
                continue
            if profile.is_vehicle:
                suffer(self, dice, number, Result.IMMOBILISED, False)
            else:
                lose_life(self, dice, number)
