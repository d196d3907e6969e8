"""What a unit could deal and might suffer at a spot, quickly enough to work out for every move on offer."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import ceil, cos, hypot, radians, sin
from typing import NamedTuple

from flyer_env.tabletop.geometry import Point

BAND = 3
"""Ranges are rounded up to so many inches."""
ALL_ROUND = 180


class Profile(NamedTuple):
    """The mean points that one unit destroys of another's side armour, in each band of range."""

    forward: list[float]
    around: list[float]
    """From the weapons that need not face the target."""


Facts = tuple[float, float, float]
"""What is known of a choice: the points that it may gain, the points that it risks, and the inches to its goal."""

Mark = tuple[Point, Profile, Profile | None]
"""An enemy: where it is, our fire at it, and its fire at us if it can shoot."""

Spot = tuple[float, float, float, float, float]
"""Where a move ends, its heading's cosine and sine, and how many of its last inches an enemy may shoot at."""


@lru_cache(maxsize=256)
def direction(heading: float) -> tuple[float, float]:
    return cos(radians(heading)), sin(radians(heading))


def spot_ahead(start: Point, heading: float, inches: float = 0, exposed: float = 0) -> Spot:
    east, north = direction(heading)
    return start[0] + inches * east, start[1] + inches * north, east, north, exposed


def survey(marks: Sequence[Mark], spots: Iterable[Spot], arc: float = ALL_ROUND) -> list[Facts]:
    """For each spot: the best target's gain, all the enemies' fire, and the distance to the nearest.

    Forward weapons bear within `arc` degrees of the heading.
    """
    least, facts = direction(arc)[0], []
    for x, y, east, north, exposed in spots:
        gain = risk = 0.0
        nearest = 1000.0
        for (mark_x, mark_y), ours, theirs in marks:
            across, up = mark_x - x, mark_y - y
            inches, along = hypot(across, up), across * east + up * north
            band = ceil(inches / BAND)
            dealt = ours[along < least * inches][band]
            if dealt > gain:
                gain = dealt
            if inches < nearest:
                nearest = inches
            if theirs:
                if exposed and along < 0:
                    back = -along if -along < exposed else exposed
                    band = ceil(hypot(across + back * east, up + back * north) / BAND)
                risk += theirs[0][band]
        facts.append((gain, risk, nearest))
    return facts
