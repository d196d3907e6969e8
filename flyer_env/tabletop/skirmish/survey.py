"""What a unit could deal and might suffer at a spot, quickly enough to work out for every move on offer."""

from __future__ import annotations

from collections.abc import Iterable
from math import ceil, cos, hypot, radians, sin
from typing import NamedTuple

from flyer_env.tabletop.geometry import Point

BAND = 3
"""Ranges are rounded up to so many inches."""


class Profile(NamedTuple):
    """The mean points that one unit's fire destroys of another's side armour, in each band of range."""

    forward: list[float]
    around: list[float]
    """From the weapons that need not face the target."""


Facts = tuple[float, float, float]
"""What is known of a choice: the points that it may gain, the points that it risks, and the inches to its goal."""

Mark = tuple[Point, Profile, Profile | None]
"""An enemy: where it is, our fire at it, and its fire at us if it can shoot."""


def survey(marks: Iterable[Mark], at: Point, heading: float, arc: float, run: float = 0) -> Facts:
    """The best target's gain, all the enemies' fire, and the distance to the nearest.

    Forward weapons bear within `arc` degrees of the heading. Enemies may shoot at any point of the last `run` inches.
    """
    x, y = at
    east, north, least = cos(radians(heading)), sin(radians(heading)), cos(radians(arc))
    gain = risk = 0.0
    nearest = 1000.0
    for (mark_x, mark_y), ours, theirs in marks:
        across, up = mark_x - x, mark_y - y
        inches, along = hypot(across, up), across * east + up * north
        dealt = (ours.forward if along >= least * inches else ours.around)[ceil(inches / BAND)]
        if dealt > gain:
            gain = dealt
        if inches < nearest:
            nearest = inches
        if theirs:
            if run and along < 0:
                back = -along if -along < run else run
                inches = hypot(across + back * east, up + back * north)
            risk += theirs.forward[ceil(inches / BAND)]
    return gain, risk, nearest
