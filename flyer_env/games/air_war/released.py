"""What agents of version 0 saw and could do, under today's names."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from flyer_env.games.air_war.actions import FIRST_MOVE, FIRST_TARGET, all_actions
from flyer_env.games.air_war.observation import CONDITION
from flyer_env.games.air_war.tables import Tables
from flyer_env.games.dogfight import observation as dogfight
from flyer_env.games.layout import Block, Names, inputs_of, numbered

_PHASES = """set_up opt_in command pair dogfight regroup crash_site reserve_modifier reserves mode entry pivot move
    break_point break_turn carry_on last_pivot disembark embark bomb intercept fire flat_out jink volley
    intercepting_volley"""
_MOVES = 13


def names(tables: Tables, room: Mapping[str, int]) -> Names:
    units, flyers = room["units"], room["flyers"]
    actions, rows = all_actions(units, flyers), numbered(max(24, 2 + units, flyers**2))
    fight = sum(field.size for field in dogfight.fields(tables.electives))
    layout = (
        Block("phase", _PHASES.split()),
        Block("situation", ("seat", "turn", "first", "deciding", "reserve_modifier", "payoff")),
        Block("objectives", ["held"], rows=numbered(room["objectives"])),
        *(Block(side, CONDITION, rows=numbered(units)) for side in ("own", "enemy")),
        Block("situation", ("own_die", "other_die")),
        Block("best", ("gain", "risk", "lead")),
        *(Block("options", [hint], rows=rows) for hint in ("gain", "risk", "trade")),
        Block("dogfight", list(map(str, numbered(fight)))),
    )
    known = [*actions[: FIRST_MOVE + _MOVES], "break_turn", *actions[FIRST_TARGET:]]
    return Names(inputs_of(layout), known, {"fire_any": "pass", "first_mode": "pass"})


def public(state: dict[str, Any]) -> dict[str, Any]:
    """A saved table knows every flyer that is lost as Wrecked."""
    return state | {"units": [unit | {"fate": "wrecked"} if "fate" in unit else unit for unit in state["units"]]}
