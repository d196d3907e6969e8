"""The table as it is set up, and where a unit stands when nobody has said."""

from collections.abc import Callable, Sequence
from itertools import groupby
from math import cos, radians, sin

from pydantic import BaseModel, Field

from flyer_env.errors import InputError
from flyer_env.rules.geometry import Edge, Point, Table, distance

_FROM_THE_EDGE, _GRID, _CLEARANCE = 8, 2, 3
UNIT_RADIUS = 3.0
Disc = tuple[Point, float]


class Feature(BaseModel):
    name: str
    x: float
    y: float
    radius: float = 1
    is_goal: bool = False


class Battlefield(BaseModel):
    """In inches, with x running east and y north."""

    width: float
    depth: float
    features: list[Feature] = Field(description="Terrain, objectives and any landing zone.")
    zones: list[list[list[int]]] = Field(
        [], description="By seat, boxes of x, y, width and depth in which it may start."
    )


def boxes_of(table: Table, holds: Callable[[Point], bool]) -> list[list[int]]:
    """A zone, to the inch."""

    def spans(y: int) -> list[list[int]]:
        runs = groupby(range(int(table.width)), lambda x: holds(Point(x + 0.5, y + 0.5)))
        return [list(run) for is_inside, run in runs if is_inside]

    bands = ((across, list(rows)) for across, rows in groupby(range(int(table.depth)), spans))
    return [[span[0], rows[0], len(span), len(rows)] for across, rows in bands for span in across]


def free_spot(
    table: Table,
    home: Edge,
    taken: Sequence[Disc],
    allowed: Callable[[Point], bool],
    places: Callable[[Point], Sequence[Point]],
) -> Point:
    """Near the middle of its own edge, and clear of all else. `places` gives a whole Wing's, from its first flyer's."""
    east, north = cos(radians(home.inward)), sin(radians(home.inward))
    middle = table.centre
    ideal = Point(middle.x - east * (middle.x - _FROM_THE_EDGE), middle.y - north * (middle.y - _FROM_THE_EDGE))
    columns, rows = (range(2 * _GRID, int(side) - _GRID, _GRID) for side in table)

    def is_free(at: Point) -> bool:
        is_clear = all(distance(at, centre) >= radius + _CLEARANCE for centre, radius in taken)
        return is_clear and table.holds(at) and allowed(at)

    def remoteness(at: Point) -> float:
        """Along the edge is better than away from it."""
        return distance(at, ideal) + 3 * abs((at.x - ideal.x) * east + (at.y - ideal.y) * north)

    for spot in sorted((Point(x, y) for x in columns for y in rows), key=remoteness):
        if all(map(is_free, places(spot))):
            return spot
    raise InputError("there is no room left for it in its side's zone")
