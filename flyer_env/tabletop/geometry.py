"""Places on the table, in inches, and headings, in degrees.

The origin is the south-west corner. Heading 0 is east (+x) and 90 is north (+y), so a left turn is positive.
"""

from __future__ import annotations

from enum import StrEnum
from math import atan2, cos, degrees, hypot, inf, radians, sin
from typing import NamedTuple

from flyer_env.datasheets import Facing, Mount
from flyer_env.dice import Dice

TOLERANCE = 1e-6
"""Inches or degrees by which a measurement may be over, so that rounding never decides a rule."""
HULL_ARC = 22.5
QUARTER = 45.0


class Point(NamedTuple):
    x: float
    y: float


def distance(start: Point, end: Point) -> float:
    return hypot(end[0] - start[0], end[1] - start[1])


def within(start: Point, end: Point, inches: float) -> bool:
    return distance(start, end) <= inches + TOLERANCE


def ahead(start: Point, heading: float, inches: float) -> Point:
    angle = radians(heading)
    return Point(start[0] + inches * cos(angle), start[1] + inches * sin(angle))


def heading_to(start: Point, end: Point) -> float:
    """From 0 up to 360."""
    return degrees(atan2(end[1] - start[1], end[0] - start[0])) % 360


def turn_between(heading: float, wanted: float) -> float:
    """The shorter turn, from −180 up to 180."""
    return (wanted - heading + 180) % 360 - 180


def bearing(start: Point, heading: float, end: Point) -> float:
    """How far to the left of its nose a model sees `end`, from −180 up to 180."""
    return turn_between(heading, heading_to(start, end))


def quarter(bearing: float) -> Facing:
    """The quarter that a bearing lies in. The dividing lines belong to the front and the rear."""
    off_the_nose = abs(bearing)
    if off_the_nose <= QUARTER + TOLERANCE:
        return Facing.FRONT
    return Facing.REAR if off_the_nose >= 180 - QUARTER - TOLERANCE else Facing.SIDE


def facing_shown(target: Point, heading: float, shooter: Point) -> Facing:
    """The armour that a target with this heading shows to a shooter."""
    return quarter(bearing(target, heading, shooter))


_DEAD_AHEAD = frozenset({Mount.HULL, Mount.FRONT, Mount.TURRET})
_COVERING = {facing: frozenset({Mount(facing.value), Mount.TURRET}) for facing in Facing}


def mounts_covering(bearing: float) -> frozenset[Mount]:
    """The mounts whose arcs hold this bearing."""
    return _DEAD_AHEAD if abs(bearing) <= HULL_ARC + TOLERANCE else _COVERING[quarter(bearing)]


def nearest_on_segment(point: Point, start: Point, end: Point) -> Point:
    run, rise = end[0] - start[0], end[1] - start[1]
    squared = run * run + rise * rise
    share = ((point[0] - start[0]) * run + (point[1] - start[1]) * rise) / squared if squared else 0.0
    share = min(1.0, max(0.0, share))
    return Point(start[0] + share * run, start[1] + share * rise)


def distance_to_segment(point: Point, start: Point, end: Point) -> float:
    return distance(point, nearest_on_segment(point, start, end))


class Edge(StrEnum):
    SOUTH = "south"
    NORTH = "north"
    WEST = "west"
    EAST = "east"

    @property
    def inward(self) -> int:
        """The heading straight onto the table."""
        return {"south": 90, "north": 270, "west": 0, "east": 180}[self]


class Table(NamedTuple):
    """South and north are the long edges."""

    width: float = 72.0
    depth: float = 48.0

    @property
    def centre(self) -> Point:
        return Point(self.width / 2, self.depth / 2)

    def holds(self, point: Point) -> bool:
        """Whether the point is on the table. Its edges are."""
        return -TOLERANCE <= point[0] <= self.width + TOLERANCE and -TOLERANCE <= point[1] <= self.depth + TOLERANCE

    def clamp(self, point: Point) -> Point:
        """The nearest point on the table."""
        return Point(min(self.width, max(0.0, point[0])), min(self.depth, max(0.0, point[1])))

    def on_edge(self, edge: Edge, share: float) -> Point:
        """The point this share of the way along an edge, from its western or southern end."""
        if edge in (Edge.SOUTH, Edge.NORTH):
            return Point(share * self.width, 0.0 if edge is Edge.SOUTH else self.depth)
        return Point(0.0 if edge is Edge.WEST else self.width, share * self.depth)

    def room_ahead(self, start: Point, heading: float) -> float:
        """How far a model on the table can go straight on before it leaves."""
        angle = radians(heading)
        return min(_room(start[0], cos(angle), self.width), _room(start[1], sin(angle), self.depth))


def _room(place: float, speed: float, length: float) -> float:
    if abs(speed) < 1e-9:
        return inf
    return ((length if speed > 0 else 0.0) - place) / speed


def scatter_inches(dice: Dice, dice_count: int = 2, less: int = 0) -> int:
    """How far a marker drifts: not at all one time in three, else `dice_count` D6 − `less` inches."""
    if dice.test(5, "on target"):
        return 0
    return max(0, sum(dice.roll("scatter") for _ in range(dice_count)) - less)


def scatter(dice: Dice, aim: Point, dice_count: int = 2, less: int = 0) -> Point:
    """Where a marker lands, when it may drift in any direction."""
    inches = scatter_inches(dice, dice_count, less)
    return ahead(aim, 360 * dice.fraction(), inches) if inches else aim
