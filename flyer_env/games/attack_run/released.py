"""What agents of version 0 saw and could do."""

from flyer_env.games.layout import Names
from flyer_env.games.skirmish.released import COMPASS, released_names

_DECISIONS = (
    "edge heading move target release reroll end_hover halt hover flak pivot unload hover_target take_off assault"
)
_PLACES = "reserve away arriving edge run hovering landed aboard ground"
_ACTIONS = f"""wait hold south_1 south_2 south_3 north_1 north_2 north_3 west_1 west_2 west_3 east_1 east_2 east_3
    left_45 left_30 left_15 straight right_15 right_30 right_45
    halt_6 halt_12 halt_18 halt_24 halt_30 halt_36 halt_42 halt_48 halt_60 halt_72 halt_96 halt_120
    release_1 release_2 release_3 release_4 release_5 release_6
    {COMPASS} hover land unload leave board reroll ground_fire"""


def released(units: int) -> Names:
    return released_names(units, _DECISIONS, _PLACES, _ACTIONS, {"decision.pace": "decision.move"})
