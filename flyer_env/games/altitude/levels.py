"""Levels of altitude, sizes and speeds."""

from enum import IntEnum

SMALLEST, MAN_SIZED, LARGE = 1, 2, 3
RUN_SPEED = 30
MAX_SPEED = 72


class Place(IntEnum):
    """The first three are the levels."""

    GROUND = 0
    ATTACK = 1
    HIGH = 2
    RUN = 3  # at High Altitude, and at Attack Run speed
    AWAY = 4  # off the table after an Attack Run


LEVELS = Place.GROUND, Place.ATTACK, Place.HIGH, Place.HIGH, Place.HIGH
HEIGHTS = 0, 6, 18, 18, 18
"""By place, as are the levels."""
