"""What agents of version 0 saw and could do."""

from flyer_env.games.layout import Names
from flyer_env.games.skirmish.released import COMPASS, released_names

_DECISIONS = "level turn distance walk run_turn target run_target assault fall_back"
_ACTIONS = f"""wait hold climb dive attack_run straight left_45 right_45 left_90 right_90 left_135 right_135 about
    fly_6 fly_12 fly_18 fly_24 fly_30 fly_36 fly_48 fly_full {COMPASS}"""
_LIKE = {"decision.pace": "decision.walk", "decision.second_turn": "decision.turn"}


def released(units: int) -> Names:
    return released_names(units, _DECISIONS, "ground attack high run speed locked", _ACTIONS, _LIKE)
