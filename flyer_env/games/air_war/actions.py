"""The air war's actions. The Dogfight's come first, and those that name units come last."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import product

from flyer_env.games.dogfight.state import ELECTIVE_ACTIONS as DOGFIGHT_ACTIONS

TURN_STEP = 15
MOVE_STEP = 3
ENTRY_POINTS = 13

_NAMES = list(DOGFIGHT_ACTIONS)


def _added(names: Iterable[str]) -> range:
    before = len(_NAMES)
    _NAMES.extend(names)
    return range(before, len(_NAMES))


def _turn_name(degrees: int) -> str:
    return f"left_{degrees}" if degrees > 0 else f"right_{-degrees}" if degrees else "straight_on"


_DEGREES = range(TURN_STEP - 180, 181, TURN_STEP)
_INCHES = range(0, 37, MOVE_STEP)

DECLINE, FIGHT = _added(("decline", "fight"))
PASS, REROLL = _added(("pass", "reroll"))
DELAY, HASTEN = _added(("delay_reserves", "hasten_reserves"))
SEPARATELY, TOGETHER = _added(("roll_separately", "roll_together"))
ZOOM, HOVER = _added(("zoom", "hover"))
DISEMBARK, EMBARK = _added(("disembark", "embark"))
(FLAT_OUT,) = _added(("flat_out",))
FIRST_ENTRY = _added(f"enter_{point + 1}" for point in range(ENTRY_POINTS))[0]
FIRST_TURN = _added(map(_turn_name, _DEGREES))[0]
STRAIGHT_ON = FIRST_TURN + _DEGREES.index(0)
FIRST_MOVE = _added(f"move_{inches}" for inches in _INCHES)[0]
(BREAK_TURN,) = _added(("break_turn",))
FIRST_TARGET = len(_NAMES)


def degrees_of(action: int) -> int:
    """To the left."""
    return (action - STRAIGHT_ON) * TURN_STEP


def inches_of(action: int) -> int:
    return (action - FIRST_MOVE) * MOVE_STEP


def all_actions(units: int, flyers: int) -> tuple[str, ...]:
    """For forces of up to this many units, and this many flyers, each."""
    targets = (f"target_{unit + 1}" for unit in range(units))
    pairs = (f"pair_{own + 1}_{enemy + 1}" for own, enemy in product(range(flyers), repeat=2))
    return *_NAMES, *targets, *pairs
