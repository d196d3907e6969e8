"""The actions, and the phases of a turn."""

from __future__ import annotations

from enum import IntEnum

from flyer_env.games.skirmish.actions import COMMON


class Phase(IntEnum):
    # The decisions that both games have, and then this one's
    PACE, SPLIT, RELEASE, REROLL, WEAPON_LOST, SILENCE = range(6)
    LEVEL, TURN, DISTANCE, WALK, RUN_TURN, TARGET, RUN_TARGET, ASSAULT, FALL_BACK, SECOND_TURN, EDGE = range(6, 17)
    # The parts of a player's turn, in order
    MOVEMENT, ENEMY_RUNS, SHOOTING, ENEMY_RUN_ATTACKS, ASSAULTS, AFTER_ASSAULTS, END_OF_TURN = range(17, 24)


TURNS = 0, 45, -45, 90, -90, 135, -135, 180
FLIGHTS = 6, 12, 18, 24, 30, 36, 48
LEGS = 6, 12, 18, 24
"""The flights after which a flier may turn again."""
ACTIONS = (
    *COMMON,
    *("climb", "dive", "attack_run", "straight"),
    *(f"{'left' if turn > 0 else 'right'}_{abs(turn)}" for turn in TURNS[1:-1]),
    "about",
    *(f"fly_{inches}" for inches in FLIGHTS),
    "fly_full",
    *(f"leg_{inches}" for inches in LEGS),
    "leave",
)
CLIMB, DIVE, ATTACK_RUN, STRAIGHT, FIRST_FLIGHT, FLY_FULL, FIRST_LEG, LEAVE = map(
    ACTIONS.index, ("climb", "dive", "attack_run", "straight", "fly_6", "fly_full", "leg_6", "leave")
)
