"""Where units are, what they can fire at, and what each side has scored."""

from __future__ import annotations

from dataclasses import field

from flyer_env.dice import Dice
from flyer_env.engine.battle import NOBODY
from flyer_env.engine.records import Row
from flyer_env.games.attack_run.actions import ABSENT, AIRBORNE, IN_PLAY, ON_THE_GROUND, Place
from flyer_env.games.attack_run.aiming import Profile
from flyer_env.games.public import UnitNumber
from flyer_env.games.skirmish import state
from flyer_env.games.skirmish.aiming import Sighting
from flyer_env.games.skirmish.damage import destroy, wound_on_fours
from flyer_env.games.skirmish.moving import settle
from flyer_env.games.skirmish.state import NOWHERE
from flyer_env.rules.geometry import Point, ahead, distance

AIR, GROUND = 0, 1
"""The seats."""
_PLACES = len(Place)


class Tables(state.Tables):
    profiles: list[Profile]
    """The air side's flyers and its troops, then the ground side's troops and its flyers."""
    first_troops: int
    first_defending_flyer: int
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
    def level(self) -> int:
        return 0 if self.place in ON_THE_GROUND else 1 if self.place == Place.HOVERING else NOBODY

    @property
    def is_passing(self) -> bool:
        return self.place in AIRBORNE

    @property
    def moved(self) -> bool:
        return self.origin.x != self.x or self.origin.y != self.y

    def put(self, place: Place, at: Point = NOWHERE, heading: float = 0.0) -> None:
        self.place, self.x, self.y, self.heading, self.carrier = place, at.x, at.y, heading, NOBODY
        self.stand_still()


class Battle(state.Battle):
    tables: Tables = field(compare=False, repr=False)
    units: list[UnitState]
    ground_fire: int = 0
    """The points that it has earned."""

    def flyers(self, seat: int) -> range:
        return range(self.tables.first_defending_flyer, len(self.units)) if seat else range(self.tables.first_troops)

    def troops(self, seat: int) -> range:
        tables = self.tables
        if seat:
            return range(tables.first_force, tables.first_defending_flyer)
        return range(tables.first_troops, tables.first_force)

    def friends_of(self, flyer: int) -> range:
        """The troops of its side."""
        return self.troops(self.tables.profiles[flyer].seat)

    def observe_unit(self, unit: int, seen: Row, at: int) -> None:
        seen[at + _PLACES], carrier = min(1.0, self.units[unit].speed / 12), self.units[unit].carrier
        if carrier != NOBODY:
            seen[at + _PLACES + 1] = self.row_of(carrier)

    # Shooting

    def bearing(self, shooter: int, mark: Point) -> int:
        if self.units[shooter].place == Place.HOVERING:
            return self.tables.profiles[shooter].arcs[0]
        return self.in_arcs(shooter, mark)

    def is_exposed(self, unit: int, target: int, sighting: Sighting, marker: Point) -> bool:
        return unit == target if sighting.airborne else self.units[unit].place in ON_THE_GROUND

    def after_loss(self, dice: Dice, unit: int) -> None:
        """Passengers die in the air, and get out of a wreck on the ground."""
        for troops in self.friends_of(unit):
            if not self.is_aboard(troops, unit):
                continue
            if self.units[unit].level:
                dice.emit("passengers_lost", unit=troops)
                destroy(self, troops)
            else:
                self._disembark(dice, troops, unit)
                wound_on_fours(self, dice, troops, self.models_left(troops))

    # Transport

    def unload(self, dice: Dice, flyer: int) -> None:
        for troops in self.friends_of(flyer):
            if self.is_aboard(troops, flyer):
                self._disembark(dice, troops, flyer)

    def _disembark(self, dice: Dice, troops: int, flyer: int) -> None:
        """At the rear, or as near to it as there is room."""
        unit, carrier, profiles = self.units[troops], self.units[flyer], self.tables.profiles
        at = ahead(carrier.at, carrier.heading + 180, profiles[flyer].radius + profiles[troops].radius)
        unit.put(Place.GROUND, self.tables.table.clamp(at), carrier.heading)
        settle(self, troops)
        unit.stand_still()
        dice.emit("disembarks", unit=troops, target=flyer, x=unit.x, y=unit.y)

    def is_aboard(self, troops: int, flyer: int) -> bool:
        return self.units[troops].carrier == flyer and self.units[troops].life > 0

    def load(self, flyer: int) -> int:
        models = 0
        for troops in self.friends_of(flyer):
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
        return (
            0.0
            if profile.airlifted or profile.is_vehicle
            else self.tables.troops_rescued * (self.units[troops].life / profile.life)
        )

    def points(self, seat: int) -> float:
        points = self.losses(1 - seat) + self.ground_fire * (seat == GROUND)
        for troops in self.troops(seat):
            unit = self.units[troops]
            if unit.place == Place.ABOARD:
                points += self.rescue_points(troops)
            elif self.tables.profiles[troops].airlifted:
                points += self.landing_points(troops, unit.at)
        return points
