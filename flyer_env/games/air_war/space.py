"""Room and sight on the table, where every unit and every piece of terrain is a disc."""

from __future__ import annotations

from math import sqrt
from typing import NamedTuple

from flyer_env.dice import NEVER
from flyer_env.engine.battle import NOBODY
from flyer_env.games.air_war.state import Battle, Place
from flyer_env.games.air_war.tables import Piece
from flyer_env.rules.geometry import TOLERANCE, Point, ahead, distance, length, within

CLEARANCE = 1
"""Inches that a unit must keep from enemies where it stops."""
_ON_THE_GROUND, _HOVERING, _ZOOMING = 1.0, 4.0, 6.0
_THIN_CLOUD, _THICK_CLOUD = 3, 12
_FARTHEST_SPOT = 80


def berth(battle: Battle, unit: int, other: int) -> float:
    """The least distance between two units' centres."""
    own, theirs = battle.tables.profiles[unit], battle.tables.profiles[other]
    return own.radius + theirs.radius + (CLEARANCE if own.seat != theirs.seat else 0) - TOLERANCE


def is_free(battle: Battle, unit: int, at: Point, zooming: bool = False) -> bool:
    """Whether it may stop there."""
    for number, other in enumerate(battle.units):
        if other.on_table and number != unit and distance(at, other.at) < berth(battle, unit, number):
            return False
    for piece in battle.tables.terrain:
        if piece.solid and not zooming and distance(at, piece.at) < piece.radius + battle.tables.profiles[unit].radius:
            return False
    return battle.tables.table.holds(at)


def nearest_spot(battle: Battle, unit: int, at: Point) -> Point:
    at = battle.tables.table.clamp(at)
    for inches in range(_FARTHEST_SPOT):
        for heading in range(0, 360 if inches else 1, 15):
            if is_free(battle, unit, ahead(at, heading, inches), battle.zooms(unit)):
                return ahead(at, heading, inches)
    return at


def set_down(battle: Battle, number: int, at: Point) -> None:
    """At the nearest legal spot."""
    unit = battle.units[number]
    unit.x, unit.y = nearest_spot(battle, number, at)
    unit.place, unit.carrier, unit.returning = Place.TABLE, NOBODY, False


def cover_at(battle: Battle, at: Point) -> int:
    """The best save of the pieces that hold this point."""
    cover = NEVER
    for piece in battle.tables.terrain:
        cover = min(cover, piece.cover) if within(at, piece.at, piece.radius) else cover
    return cover


def chord(start: Point, end: Point, centre: Point, radius: float) -> tuple[float, float]:
    """The inches along a line at which it enters a disc and leaves it. If it misses, the second is no greater."""
    inches, across, up = distance(start, end), centre.x - start.x, centre.y - start.y
    along = (across * (end.x - start.x) + up * (end.y - start.y)) / inches if inches else 0.0
    half = sqrt(max(0.0, radius * radius - length(across, up) ** 2 + along * along))
    return max(0.0, along - half), min(inches, along + half)


class Sight(NamedTuple):
    blocked: bool = False
    cover: int = NEVER
    shrouded: bool = False


def _height(battle: Battle, unit: int) -> float:
    return _HOVERING if battle.units[unit].hovering else _ZOOMING if battle.zooms(unit) else _ON_THE_GROUND


def _passes_below(piece: Piece, enters: float, leaves: float, height: float, rise: float) -> bool:
    return leaves > enters + TOLERANCE and height + min(rise * enters, rise * leaves) < piece.height


def cover_where_it_stands(battle: Battle, unit: int) -> int:
    return cover_at(battle, battle.units[unit].at) if battle.tables.profiles[unit].infantry else NEVER


def sight(battle: Battle, unit: int, target: int) -> Sight:
    if not battle.tables.terrain:
        return Sight()
    start, end, height = battle.units[unit].at, battle.units[target].at, _height(battle, unit)
    rise = (_height(battle, target) - height) / max(TOLERANCE, distance(start, end))
    cover, cloud = cover_where_it_stands(battle, target), 0.0
    for piece in battle.tables.terrain:
        enters, leaves = chord(start, end, piece.at, piece.radius)
        if piece.cloud:
            cloud += max(0.0, leaves - enters)
        elif _passes_below(piece, enters, leaves, height, rise):
            if piece.solid:
                return Sight(True)
            cover = cover if within(start, piece.at, piece.radius) else min(cover, piece.cover)
    return Sight(cloud > _THICK_CLOUD, NEVER if battle.zooms(target) else cover, cloud >= _THIN_CLOUD)
