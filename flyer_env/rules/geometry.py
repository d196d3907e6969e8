"""Places on the table, in inches, and headings, in degrees.

The origin is the south-west corner. Heading 0 is east (+x) and 90 is north (+y), so a left turn is positive.
"""

from __future__ import annotations

from enum import StrEnum
from math import atan2, cos, degrees, inf, radians, sin, sqrt
from typing import NamedTuple

from flyer_env.datasheets import Facing, Mount
from flyer_env.dice import Dice
from flyer_env.engine.records import ordinal
from flyer_env.rules.hitting import scatter_inches

TOLERANCE = 1e-6
"""Inches or degrees by which a measurement may be over, so that rounding never decides a rule."""
HULL_ARC = 22.5
QUARTER = 45.0


class Point(NamedTuple):
    x: float
    y: float


def length(across: float, up: float) -> float:
    return sqrt(across * across + up * up)  # Python's hypot rounds otherwise than a kernel's


_COSINES, _SINES = ([ratio(radians(degree)) for degree in range(360)] for ratio in (cos, sin))


def direction(heading: float) -> Point:
    """One inch along a heading."""
    whole = int(heading)
    if whole == heading:
        return Point(_COSINES[whole % 360], _SINES[whole % 360])
    return Point(cos(radians(heading)), sin(radians(heading)))


def distance(start: Point, end: Point) -> float:
    return length(end.x - start.x, end.y - start.y)


def within(start: Point, end: Point, inches: float) -> bool:
    return distance(start, end) <= inches + TOLERANCE


def ahead(start: Point, heading: float, inches: float) -> Point:
    east, north = direction(heading)
    return Point(start.x + inches * east, start.y + inches * north)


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


ANY_BEARING = 2.0
"""In place of a cosine, for a shooter that turns to aim."""
_IN_HULL_ARC, _IN_QUARTER = cos(radians(HULL_ARC + TOLERANCE)), cos(radians(QUARTER + TOLERANCE))


def cosine_to(start: Point, heading: float, end: Point) -> float:
    """Of the `bearing`, which is all that arcs and facings need, and far quicker."""
    (east, north), inches = direction(heading), distance(start, end)
    return ((end.x - start.x) * east + (end.y - start.y) * north) / inches if inches else east


def quarter_of(cosine: float) -> Facing:
    """The dividing lines belong to the front and the rear."""
    return Facing.FRONT if cosine >= _IN_QUARTER else Facing.REAR if cosine <= -_IN_QUARTER else Facing.SIDE


def bears(mount: Mount, cosine: float) -> bool:
    if mount == Mount.TURRET or cosine == ANY_BEARING:
        return True
    if mount == Mount.HULL:
        return cosine >= _IN_HULL_ARC
    return ordinal(mount) - ordinal(Mount.FRONT) == ordinal(quarter_of(cosine))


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
        return inward(self)


def inward(edge: Edge) -> int:
    return (90, 270, 0, 180)[ordinal(edge)]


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
            return Point(share * self.width, 0.0 if edge == Edge.SOUTH else self.depth)
        return Point(0.0 if edge == Edge.WEST else self.width, share * self.depth)

    def room_ahead(self, start: Point, heading: float) -> float:
        """How far a model on the table can go straight on before it leaves."""
        east, north = direction(heading)
        return min(_room(start.x, east, self.width), _room(start.y, north, self.depth))


def _room(place: float, speed: float, side: float) -> float:
    if abs(speed) < 1e-9:
        return inf
    return ((side if speed > 0 else 0.0) - place) / speed


def scatter(dice: Dice, aim: Point, dice_count: int = 2, less: int = 0) -> Point:
    """Where a marker lands, when it may drift in any direction."""
    inches = scatter_inches(dice, dice_count, less)
    return ahead(aim, dice.roll("direction", 360), inches) if inches else aim
