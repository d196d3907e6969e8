"""Where units are, and the actions."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

from flyer_env.games.attack_run.scenario import MAX_STORES
from flyer_env.games.staged.walking import COMPASS
from flyer_env.tabletop.geometry import Edge, Point
from flyer_env.tabletop.skirmish import state


class Place(StrEnum):
    RESERVE = "reserve"
    AWAY = "away"  # between runs
    ARRIVING = "arriving"  # it has passed its roll, and is yet to be placed
    EDGE = "edge"
    RUN = "run"
    HOVERING = "hovering"
    LANDED = "landed"
    ABOARD = "aboard"
    GROUND = "ground"


AIRBORNE = frozenset({Place.RUN, Place.HOVERING})
STOPPED = frozenset({Place.HOVERING, Place.LANDED})
ON_THE_GROUND = frozenset({Place.LANDED, Place.GROUND})
IN_PLAY = AIRBORNE | ON_THE_GROUND
NOWHERE = Point(0.0, 0.0)


class Piece(NamedTuple):
    place: Place
    at: Point = NOWHERE
    heading: float = 0.0
    origin: Point = NOWHERE
    """Where this turn's run or move began."""
    carrier: int | None = None

    @property
    def moved(self) -> bool:
        return self.origin != self.at

    def halted(self) -> Piece:
        return Piece(self.place, self.at, self.heading, self.at)


class Notes(NamedTuple):
    ground_fire: int = 0
    """The points that it has earned."""
    target: int | None = None
    """Of the attack in progress."""
    line: int = 0
    """The line of stores being released."""
    bombs: int = 0
    """Smart bombs still to land."""
    marker: Point | None = None
    """Where the first of them has scattered to."""


State = state.State[Piece, Notes]

_ENTRIES = {f"{edge}_{third + 1}": (edge, (2 * third + 1) / 6) for edge in Edge for third in range(3)}
_TURNS = {"left_45": 45, "left_30": 30, "left_15": 15, "straight": 0, "right_15": -15, "right_30": -30, "right_45": -45}
_HALTS = {f"halt_{inches}": inches for inches in (6, 12, 18, 24, 30, 36, 42, 48, 60, 72, 96, 120)}
_RELEASES = {f"release_{count}": count for count in range(1, MAX_STORES + 1)}
_SINGLES = "hover", "land", "unload", "leave", "board", "reroll", "ground_fire"
ACTIONS = ("wait", "hold", *_ENTRIES, *_TURNS, *_HALTS, *_RELEASES, *COMPASS, *_SINGLES)

ENTRIES = {ACTIONS.index(name): entry for name, entry in _ENTRIES.items()}
TURNS, HALTS, RELEASES, MOVES = (
    {ACTIONS.index(name): value for name, value in group.items()} for group in (_TURNS, _HALTS, _RELEASES, COMPASS)
)
STRAIGHT = ACTIONS.index("straight")
HOVER, LAND, UNLOAD, LEAVE, BOARD, REROLL, GROUND_FIRE = map(ACTIONS.index, _SINGLES)
