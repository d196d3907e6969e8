"""Where units are, and the actions."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

from flyer_env.games.staged.walking import COMPASS
from flyer_env.tabletop.geometry import Point
from flyer_env.tabletop.skirmish import state

SMALLEST, MAN_SIZED, LARGE = 1, 2, 3
RUN_SPEED = 30
MAX_SPEED = 72


class Place(StrEnum):
    GROUND = "ground"
    ATTACK = "attack"
    HIGH = "high"
    RUN = "run"  # at High Altitude, and at Attack Run speed


LEVELS = Place.GROUND, Place.ATTACK, Place.HIGH
LEVEL = {place: level for level, place in enumerate(LEVELS)} | {Place.RUN: 2}
ALOFT = frozenset({Place.HIGH, Place.RUN})


class Piece(NamedTuple):
    place: Place
    at: Point
    heading: float
    origin: Point
    """Where its last move began."""
    speed: int = 0
    """The inches of that move."""
    climbed: int = 0
    """The change of level in its last turn: 1, 0 or −1."""
    turning: int = 0
    """The inches that it has spent on turning, in a move that is under way."""
    foe: int | None = None
    """The unit with which it is locked in close combat."""
    beaten: bool = False
    """Whether it has lost a combat in the air, and is yet to change level."""


State = state.State[Piece, None]

_CLIMBS = {"climb": 1, "dive": -1}
_TURNS = {
    "straight": 0,
    **{f"{side}_{angle}": sign * angle for angle in (45, 90, 135) for side, sign in (("left", 1), ("right", -1))},
    "about": 180,
}
_FLIGHTS = {f"fly_{inches}": inches for inches in (6, 12, 18, 24, 30, 36, 48)}
ACTIONS = ("wait", "hold", *_CLIMBS, "attack_run", *_TURNS, *_FLIGHTS, "fly_full", *COMPASS)

CLIMBS, TURNS, FLIGHTS, MOVES = (
    {ACTIONS.index(name): value for name, value in group.items()} for group in (_CLIMBS, _TURNS, _FLIGHTS, COMPASS)
)
ATTACK_RUN, STRAIGHT, FLY_FULL = map(ACTIONS.index, ("attack_run", "straight", "fly_full"))
