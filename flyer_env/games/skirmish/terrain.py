"""What the ground is like at a point, and what lies between two."""

from __future__ import annotations

from math import sqrt
from typing import NamedTuple

from flyer_env.dice import NEVER
from flyer_env.games.skirmish.aiming import STOREY, Stance
from flyer_env.rules.geometry import TOLERANCE, Point

ROOF_COVER = 4


class Piece(NamedTuple):
    at: Point
    radius: float
    height: float
    cover: int
    solid: bool
    storeys: int
    """A solid piece that has none cannot be stood on."""
    dangerous: bool

    def holds(self, point: Point) -> bool:
        across, up = point.x - self.at.x, point.y - self.at.y
        return across * across + up * up <= self.radius * self.radius + TOLERANCE

    def crossing(self, start: Point, end: Point) -> tuple[float, float]:
        """The shares of the way at which a line enters it and leaves it. They are equal if it does not."""
        run, rise, across, up = end.x - start.x, end.y - start.y, self.at.x - start.x, self.at.y - start.y
        squared, aside = run * run + rise * rise, across * rise - up * run
        inside = self.radius * self.radius * squared - aside * aside
        if inside <= 0:
            return 0.0, 0.0
        middle, half = (across * run + up * rise) / squared, sqrt(inside) / squared
        return min(1.0, max(0.0, middle - half)), min(1.0, max(0.0, middle + half))


class Ground(NamedTuple):
    storeys: int
    """A unit in a building stands on its roof."""
    cover: int
    """Ground that gives cover is difficult."""
    dangerous: bool
    impassable: bool

    @property
    def height(self) -> int:
        """Of a unit's eyes."""
        return STOREY * self.storeys + 1


def ground_at(terrain: list[Piece], at: Point) -> Ground:
    storeys, cover, dangerous, impassable = 0, NEVER, False, False
    for piece in terrain:
        if piece.holds(at):
            storeys, cover = max(storeys, piece.storeys), min(cover, piece.cover)
            dangerous, impassable = dangerous or piece.dangerous, impassable or (piece.solid and piece.storeys == 0)
    return Ground(storeys, cover, dangerous, impassable)


def seen_from(terrain: list[Piece], eye: Point, own: Stance, mark: Point, other: Stance) -> Stance:
    """A target's stance with the cover that it has from this shooter, and whether it is out of sight."""
    cover, unseen = other.cover, False
    if own.height < other.height and other.height > 1:
        cover = min(cover, ROOF_COVER)
    for piece in terrain:
        if min(own.height, other.height) < piece.height:
            enters, leaves = piece.crossing(eye, mark)
            lowest = own.height + (other.height - own.height) * (enters if own.height < other.height else leaves)
            if enters < leaves and lowest < piece.height and not piece.holds(eye):
                cover, unseen = min(cover, piece.cover), unseen or (piece.solid and not piece.holds(mark))
    return other._replace(cover=NEVER if other.airborne else cover, unseen=unseen)
