"""The actions, the phases of a turn, and where a unit can be."""

from __future__ import annotations

from enum import IntEnum

from flyer_env.games.skirmish.actions import COMMON


class Place(IntEnum):
    """A flyer is away between runs, and arriving once it has passed its roll but is yet to be placed."""

    RESERVE, AWAY, ARRIVING, EDGE, RUN, HOVERING, LANDED, ABOARD, GROUND = range(9)


ABSENT = Place.RESERVE, Place.AWAY, Place.ARRIVING, Place.ABOARD
AIRBORNE = Place.RUN, Place.HOVERING
STOPPED = Place.HOVERING, Place.LANDED
ON_THE_GROUND = Place.LANDED, Place.GROUND
IN_PLAY = AIRBORNE + ON_THE_GROUND
HEIGHTS = {Place.RUN: 6, Place.HOVERING: 4}
"""In inches, for what terrain hides."""


class Phase(IntEnum):
    # The decisions that both games have, and then this one's
    PACE, SPLIT, RELEASE, REROLL, WEAPON_LOST, SILENCE = range(6)
    EDGE, HEADING, MOVE, TARGET, END_HOVER, HALT, HOVER, FLAK, PIVOT, UNLOAD = range(6, 16)
    HOVER_TARGET, TAKE_OFF, ASSAULT = range(16, 19)
    # The parts of a player's turn, in order
    ARRIVALS, MOVEMENT, RUNS, SHOOTING, ATTACKS, DEPARTURES, ASSAULTS, END_OF_TURN = range(19, 27)


TURNS = 45, 30, 15, 0, -15, -30, -45
HALTS = 6, 12, 18, 24, 30, 36, 42, 48, 60, 72, 96, 120
_SINGLES = "hover", "land", "unload", "leave", "board", "ground_fire"
ACTIONS = (
    *COMMON,
    *(f"{'left' if turn > 0 else 'right'}_{abs(turn)}" if turn else "straight" for turn in TURNS),
    *(f"halt_{inches}" for inches in HALTS),
    *_SINGLES,
)
FIRST_TURN, FIRST_HALT = map(ACTIONS.index, ("left_45", "halt_6"))
HOVER, LAND, UNLOAD, LEAVE, BOARD, GROUND_FIRE = map(ACTIONS.index, _SINGLES)
