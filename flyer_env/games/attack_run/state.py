"""Where units are, what they can fire at, and what each side has scored."""

from __future__ import annotations

from dataclasses import field

from flyer_env.dice import Dice
from flyer_env.engine.battle import NOBODY
from flyer_env.games.attack_run.actions import ABSENT, AIRBORNE, IN_PLAY, ON_THE_GROUND, Place
from flyer_env.games.attack_run.aiming import Profile
from flyer_env.games.public import UnitNumber
from flyer_env.games.skirmish import state
from flyer_env.games.skirmish.aiming import Sighting, Stance
from flyer_env.games.skirmish.damage import destroy
from flyer_env.games.skirmish.firing import Attack, Situation, able_to_fire, mean_loss, whole
from flyer_env.rules.geometry import Point, cosine_to, distance, nearest_on_segment, quarter_of

AIR, GROUND = 0, 1
"""The seats."""
NOWHERE = Point(0.0, 0.0)


class Tables(state.Tables):
    profiles: list[Profile]
    """The flyers, their troops, then the ground side."""
    flyers: int
    ground_fire: int
    troops_landed: int
    troops_rescued: int
    zone: Point
    zone_radius: float
    """0 where troops may land anywhere."""

    def outside_zone(self, at: Point) -> float:
        """By how many inches."""
        return max(0.0, distance(at, self.zone) - self.zone_radius) if self.zone_radius else 0.0


class UnitState(state.UnitState):
    place: Place
    carrier: UnitNumber = NOBODY

    @property
    def on_table(self) -> bool:
        return self.place not in ABSENT

    @property
    def in_play(self) -> bool:
        return self.place in IN_PLAY

    @property
    def moved(self) -> bool:
        return self.origin.x != self.x or self.origin.y != self.y

    def put(self, place: Place, at: Point = NOWHERE, heading: float = 0.0) -> None:
        self.place, self.x, self.y, self.heading, self.origin, self.carrier = place, at.x, at.y, heading, at, NOBODY


class Battle(state.Battle):
    tables: Tables = field(compare=False, repr=False)
    units: list[UnitState]
    ground_fire: int = 0
    """The points that it has earned."""
    line: int = 0
    """Of the stores that are being released."""
    bombs: int = 0
    """Smart bombs still to land."""
    marker: Point = NOWHERE
    """Where the first of them has scattered to."""

    @property
    def flyers(self) -> range:
        return range(self.tables.flyers)

    @property
    def troops(self) -> range:
        return range(self.tables.flyers, self.tables.first_force)

    # Shooting

    def aim(self, shooter: int, target: int) -> Attack:
        """A flyer in the air is shot at where its run comes nearest. Only a flyer's weapons have arcs."""
        own, other = self.units[shooter], self.units[target]
        profile, victim, at = self.tables.profiles[shooter], self.tables.profiles[target], own.at
        mark = nearest_on_segment(at, other.origin, other.at) if other.place in AIRBORNE else other.at
        weapons = own.weapons
        if own.place != Place.GROUND:
            weapons &= profile.bearing(1.0 if own.place == Place.HOVERING else cosine_to(at, own.heading, mark))
        stance = Stance(own.place, own.place == Place.GROUND and own.moved)
        facing = quarter_of(cosine_to(mark, other.heading, at))
        situation = Situation(stance, Stance(other.place), whole(distance(at, mark)), facing)
        weapons = able_to_fire(profile, weapons, victim, situation)
        mounted, others = weapons & profile.aa_mounts, weapons & ~profile.aa_mounts
        if mounted and others and profile.is_vehicle and not profile.super_heavy:  # it fires whichever do more
            worse = mean_loss(profile, mounted, victim, situation) < mean_loss(profile, others, victim, situation)
            weapons = others if worse else mounted
        return Attack(shooter, target, weapons, situation)

    def is_exposed(self, unit: int, target: int, sighting: Sighting, marker: Point) -> bool:
        return unit == target if sighting.airborne else self.units[unit].place in ON_THE_GROUND

    def after_loss(self, dice: Dice, unit: int) -> None:
        for troops in self.troops:
            if self.is_aboard(troops, unit):
                dice.emit("passengers_lost", unit=troops)
                destroy(self, troops)

    # Transport

    def is_aboard(self, troops: int, flyer: int) -> bool:
        return self.units[troops].carrier == flyer and self.units[troops].life > 0

    def load(self, flyer: int) -> int:
        models = 0
        for troops in self.troops:
            if self.is_aboard(troops, flyer):
                models += self.models_left(troops)
        return models

    def has_room(self, flyer: int, troops: int) -> bool:
        return self.load(flyer) + self.models_left(troops) <= self.tables.profiles[flyer].capacity

    # Points

    def landing_points(self, troops: int, at: Point) -> float:
        """What troops score for standing here at the end."""
        profile = self.tables.profiles[troops]
        scores = profile.airlifted and not self.tables.outside_zone(at)
        return self.tables.troops_landed * (self.units[troops].life / profile.life) if scores else 0.0

    def rescue_points(self, troops: int) -> float:
        """What troops score for being aboard at the end."""
        profile = self.tables.profiles[troops]
        return 0.0 if profile.airlifted else self.tables.troops_rescued * (self.units[troops].life / profile.life)

    def points(self, seat: int) -> float:
        if seat == GROUND:
            return self.losses(AIR) + self.ground_fire
        points = self.losses(GROUND)
        for troops in self.troops:
            unit = self.units[troops]
            points += self.rescue_points(troops) if unit.place == Place.ABOARD else self.landing_points(troops, unit.at)
        return points
