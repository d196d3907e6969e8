"""The state of a battle."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from flyer_env.combat.condition import Condition, Fate
from flyer_env.games.dogfight.state import State as Fight
from flyer_env.tabletop.geometry import Point

SEAT_NAMES = ("blue", "red")
NOBODY = -1
"""In place of a seat or a unit."""


class Place(StrEnum):
    RESERVE = "reserve"
    ONGOING_RESERVE = "ongoing_reserve"
    ARRIVED = "arrived"
    """It has passed its Reserve roll, and is not on the table. In the sky alone it stays so."""
    TABLE = "table"
    ABOARD = "aboard"
    WRECK = "wreck"
    """Destroyed on the table, where it lies."""
    LOST = "lost"
    """Destroyed elsewhere."""


IN_RESERVE = (Place.RESERVE, Place.ONGOING_RESERVE)


class Piece(NamedTuple):
    """A unit as it now stands. Infantry count their models as hull points."""

    condition: Condition
    place: Place
    at: Point = Point(0.0, 0.0)
    heading: float = 0.0
    hovering: bool = False
    jinking: bool = False
    path: tuple[Point, ...] = ()
    """Where each leg of its latest move began."""
    flown: int = 0
    """Inches, this turn."""
    entering: bool = False
    """It came on this turn, and so may not leave."""
    bombed: bool = False
    intercepted: bool = False
    """Its `interceptor` weapons have fired since its last turn."""
    carrier: int = NOBODY
    ability: str = ""
    """What it rolled as a Wing Leader."""
    killed: bool = False
    blooded: bool = False
    """Only for a pilot with `taste_for_blood`: it made a kill in this game turn, and in the last."""


class Phase(StrEnum):
    """What can be on the agenda."""

    SET_UP = "set_up"
    GAME_TURN = "game_turn"
    OPT_IN = "opt_in"
    COMMAND = "command"
    PAIR = "pair"
    DOGFIGHT = "dogfight"
    REGROUP = "regroup"
    CRASH_SITE = "crash_site"
    SUPERIORITY = "superiority"
    RESERVE_MODIFIER = "reserve_modifier"
    RUNNING_REPAIRS = "running_repairs"
    RESERVES = "reserves"
    MOVEMENT = "movement"
    MODE = "mode"
    ENTRY = "entry"
    PIVOT = "pivot"
    MOVE = "move"
    BREAK_POINT = "break_point"
    BREAK_TURN = "break_turn"
    CARRY_ON = "carry_on"
    LAST_PIVOT = "last_pivot"
    DISEMBARK = "disembark"
    EMBARK = "embark"
    BOMB = "bomb"
    INTERCEPT = "intercept"
    SHOOTING = "shooting"
    FIRE = "fire"
    FLAT_OUT = "flat_out"
    JINK = "jink"
    VOLLEY = "volley"
    INTERCEPTING_VOLLEY = "intercepting_volley"
    RECOVERY = "recovery"
    TURN_END = "turn_end"


class Step(NamedTuple):
    """Something still to do. Units are numbered as in `Forces.units`."""

    phase: Phase
    seat: int = NOBODY
    """Whose decision it is; in a Dogfight, the Attacker."""
    unit: int = NOBODY
    other: int = NOBODY
    """The unit's opponent in this step."""
    dice: tuple[int, ...] = ()
    """Both seats' dice in the roll for Attacker, while a commander may re-roll."""


@dataclass(frozen=True, slots=True)
class Record:
    """What no rule or payoff depends on. All records are equal, so that the solver meets fewer states."""

    kills: tuple[int, ...] = field(compare=False)
    fates: tuple[Fate | None, ...] = field(compare=False)


Legal = tuple[int, ...]


class State(NamedTuple):
    turn: int
    pieces: tuple[Piece, ...]
    agenda: tuple[Step, ...]
    """What is still to do, from the present decision on. It is empty once the game is over."""
    fight: Fight | None
    first: int
    """The seat that goes first in each game turn."""
    reserve_modifiers: tuple[int, int]
    superiority_turns: int
    """In the sky alone: Blue's game turns of Air Superiority, less Red's."""
    record: Record
    legal: tuple[Legal, Legal]
    """Each seat's actions. They follow from the rest, and are kept because finding them is most of a step's work."""
