"""The actions, and the phases of a turn."""

from __future__ import annotations

from enum import IntEnum, auto

from flyer_env.games.skirmish.state import COMPASS


class Phase(IntEnum):
    # A unit's decisions
    LEVEL = 0
    TURN = auto()
    DISTANCE = auto()
    WALK = auto()
    RUN_TURN = auto()
    TARGET = auto()
    RUN_TARGET = auto()
    ASSAULT = auto()
    FALL_BACK = auto()

    # The parts of a player's turn, in order
    MOVEMENT = auto()
    ENEMY_RUNS = auto()
    SHOOTING = auto()
    ENEMY_RUN_ATTACKS = auto()
    ASSAULTS = auto()
    AFTER_ASSAULTS = auto()
    END_OF_TURN = auto()


TURNS = 0, 45, -45, 90, -90, 135, -135, 180
FLIGHTS = 6, 12, 18, 24, 30, 36, 48
ACTIONS = (
    *("wait", "hold", "climb", "dive", "attack_run", "straight"),
    *(f"{'left' if turn > 0 else 'right'}_{abs(turn)}" for turn in TURNS[1:-1]),
    "about",
    *(f"fly_{inches}" for inches in FLIGHTS),
    "fly_full",
    *COMPASS,
)
CLIMB, DIVE, ATTACK_RUN, STRAIGHT, FIRST_FLIGHT, FLY_FULL, FIRST_MOVE = map(
    ACTIONS.index, ("climb", "dive", "attack_run", "straight", "fly_6", "fly_full", "go_east")
)
