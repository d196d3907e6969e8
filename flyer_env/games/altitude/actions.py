"""The actions, and the phases of a turn."""

from __future__ import annotations

from enum import IntEnum

from flyer_env.games.skirmish.state import COMPASS


class Phase(IntEnum):
    # A unit's decisions
    LEVEL, TURN, DISTANCE, WALK, RUN_TURN, TARGET, RUN_TARGET, ASSAULT, FALL_BACK = range(9)
    # The parts of a player's turn, in order
    MOVEMENT, ENEMY_RUNS, SHOOTING, ENEMY_RUN_ATTACKS, ASSAULTS, AFTER_ASSAULTS, END_OF_TURN = range(9, 16)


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
