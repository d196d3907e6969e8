"""The actions, the phases of a turn, and where a unit can be."""

from __future__ import annotations

from enum import IntEnum

from flyer_env.games.attack_run.scenario import MAX_STORES
from flyer_env.games.skirmish.state import COMPASS
from flyer_env.rules.geometry import Edge


class Place(IntEnum):
    """A flyer is away between runs, and arriving once it has passed its roll but is yet to be placed."""

    RESERVE, AWAY, ARRIVING, EDGE, RUN, HOVERING, LANDED, ABOARD, GROUND = range(9)


ABSENT = Place.RESERVE, Place.AWAY, Place.ARRIVING, Place.ABOARD
AIRBORNE = Place.RUN, Place.HOVERING
STOPPED = Place.HOVERING, Place.LANDED
ON_THE_GROUND = Place.LANDED, Place.GROUND
IN_PLAY = AIRBORNE + ON_THE_GROUND


class Phase(IntEnum):
    # A unit's decisions
    EDGE, HEADING, MOVE, TARGET, RELEASE, REROLL, END_HOVER, HALT, HOVER, FLAK, PIVOT, UNLOAD = range(12)
    HOVER_TARGET, TAKE_OFF, ASSAULT = range(12, 15)
    # The parts of a game turn, in order
    ARRIVALS, AIR_MOVEMENT, AIR_SHOOTING, END_OF_AIR_TURN, GROUND_MOVEMENT, RUNS, GROUND_SHOOTING = range(15, 22)
    ATTACKS, HOVER_ATTACKS, DEPARTURES, ASSAULTS, END_OF_TURN = range(22, 27)


EDGES = tuple(Edge)
ENTRIES = 3 * len(EDGES)
TURNS = 45, 30, 15, 0, -15, -30, -45
HALTS = 6, 12, 18, 24, 30, 36, 42, 48, 60, 72, 96, 120
_SINGLES = "hover", "land", "unload", "leave", "board", "reroll", "ground_fire"
ACTIONS = (
    "wait",
    "hold",
    *(f"{edge}_{third}" for edge in EDGES for third in (1, 2, 3)),
    *(f"{'left' if turn > 0 else 'right'}_{abs(turn)}" if turn else "straight" for turn in TURNS),
    *(f"halt_{inches}" for inches in HALTS),
    *(f"release_{count + 1}" for count in range(MAX_STORES)),
    *COMPASS,
    *_SINGLES,
)
FIRST_ENTRY, FIRST_TURN, STRAIGHT, FIRST_HALT, RELEASE_ONE, FIRST_MOVE = map(
    ACTIONS.index, ("south_1", "left_45", "straight", "halt_6", "release_1", "go_east")
)
HOVER, LAND, UNLOAD, LEAVE, BOARD, REROLL, GROUND_FIRE = map(ACTIONS.index, _SINGLES)
