"""The air war's actions. The Dogfight's come first, and those that name units come last."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import product

from flyer_env.games.air_war.tables import Pattern
from flyer_env.games.dogfight.state import BOOST, JINK
from flyer_env.games.dogfight.state import ELECTIVE_ACTIONS as DOGFIGHT_ACTIONS
from flyer_env.rules.geometry import Edge

TURN_STEP = 15
MOVE_STEP = 3
ENTRY_POINTS = 13
MAX_OBJECTIVES = 6

_NAMES = list(DOGFIGHT_ACTIONS)


def _added(names: Iterable[str]) -> range:
    before = len(_NAMES)
    _NAMES.extend(names)
    return range(before, len(_NAMES))


def _turn_name(degrees: int) -> str:
    return f"left_{degrees}" if degrees > 0 else f"right_{-degrees}" if degrees else "straight_on"


_DEGREES = range(TURN_STEP - 180, 181, TURN_STEP)
_INCHES = range(0, 49, MOVE_STEP)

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
(FOLLOW,) = _added(("follow",))
FIRST_PATTERN = _added(f"{name}_{side}" for name in list(Pattern)[1:] for side in ("right", "left"))[0]
FIRST_EDGE = _added(f"from_the_{edge}" for edge in Edge)[0]
TO_ENEMY, TO_TRANSPORT, TO_OWN_EDGE, TO_ENEMY_EDGE = _added(
    f"toward_{goal}" for goal in ("enemy", "transport", "own_edge", "enemy_edge")
)
TO_OBJECTIVE = _added(f"toward_objective_{number + 1}" for number in range(MAX_OBJECTIVES))[0]
HOLD_MISSILES, _, _, ANY_MISSILES = _added(f"fire_{most}" for most in ("no_missile", "1_missile", "2_missiles", "any"))
FIRST_MODE, SECOND_MODE = _added(("first_mode", "second_mode"))
REPAIR_HULL, REPAIR_WEAPON, REPAIR_MOVEMENT = _added(f"repair_{part}" for part in ("hull", "weapon", "movement"))
(TAKE_SKYFIRE,) = _added(("take_skyfire",))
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


def rows_of(units: int, flyers: int) -> list[int]:
    """Each action's row among an observation's options. Actions that are never legal together share rows."""
    rows = [
        int(action in (FIGHT, REROLL, TOGETHER, HOVER, DISEMBARK, EMBARK, FLAT_OUT, JINK, BOOST, TAKE_SKYFIRE))
        for action in range(FIRST_TARGET)
    ]
    for first, stop, row in (
        (BOOST + 1, BOOST + 4, 1),
        (DELAY, HASTEN + 1, 1),
        (FIRST_ENTRY, FIRST_TURN, 0),
        (FIRST_TURN, FIRST_MOVE, 0),
        (FIRST_MOVE, FOLLOW, 0),
        (FOLLOW, FIRST_PATTERN, len(_DEGREES)),
        (FIRST_PATTERN, FIRST_EDGE, 1),
        (FIRST_EDGE, TO_ENEMY, 0),
        (TO_ENEMY, HOLD_MISSILES, 1),
        (HOLD_MISSILES, FIRST_MODE, 0),
        (FIRST_MODE, REPAIR_HULL, 0),
        (REPAIR_HULL, TAKE_SKYFIRE, max(len(_DEGREES) - 2, 2 + units)),
    ):
        rows[first:stop] = range(row, row + stop - first)
    return [*rows, *range(2, 2 + units), *range(flyers**2)]
