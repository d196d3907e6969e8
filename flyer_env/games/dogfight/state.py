"""A Dogfight's states and actions."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

from flyer_env.rules.condition import Condition
from flyer_env.rules.volley import Use

SEAT_NAMES = ("attacker", "defender")
ATTACKER, DEFENDER = 0, 1

STARTING_DISTANCE = 36
DISTANCES = tuple(range(12, 61, 6))
TURNS = (0, 30, 90, 180)

ACTIONS = (
    *(f"pick_{face}" for face in (1, 2, 3)),
    *(f"range_{distance}" for distance in DISTANCES),
    "disengage",
    *(f"pivot_{turn}" for turn in TURNS),
    "jink",
    "wait",
)
PICKS = (0, 1, 2)
RANGES = {ACTIONS.index(f"range_{distance}"): distance for distance in DISTANCES}
PIVOTS = {ACTIONS.index(f"pivot_{turn}"): turn for turn in TURNS}
FIRST_RANGE, FIRST_PIVOT = min(RANGES), min(PIVOTS)
DISENGAGE, JINK, WAIT = map(ACTIONS.index, ("disengage", "jink", "wait"))

ELECTIVE_ACTIONS = (
    *ACTIONS,
    "use_nothing",
    "rokkit_boostaz",
    "daemonforge",
    "markerlight",
    "daemonforge_and_markerlight",
)
USE_NOTHING, BOOST = len(ACTIONS), len(ACTIONS) + 1
LIMITS = ("no_missiles", "one_missile", "two_missiles")
"""Before a volley, the first twelve actions are these limits: alone, then with each use of the elective rules."""


def action_using(use: Use) -> int:
    rules = use.daemonforge + 2 * use.markerlight
    return len(LIMITS) * rules + use.missiles if use.missiles < len(LIMITS) else BOOST + rules if rules else USE_NOTHING


def use_of(action: int) -> Use:
    rules = action // len(LIMITS)
    if rules < 4:
        return Use(rules % 2 > 0, rules > 1, action % len(LIMITS))
    return Use(action in (BOOST + 1, BOOST + 3), action > BOOST + 1)


def is_seat(who: int | None, seat: int) -> bool:
    return who is not None and who == seat


class Phase(StrEnum):
    BOOST = "boost"
    INTERCEPTION = "interception"
    KEEP = "keep"
    RANGE = "range"
    MANOEUVRE = "manoeuvre"
    PIVOT = "pivot"
    ATTACK = "attack"
    VOLLEY = "volley"
    OVER = "over"


ELECTIVE_PHASES = (Phase.BOOST, Phase.VOLLEY)


Conditions = tuple[Condition, Condition]


class Position(NamedTuple):
    """How the flyers stand when they shoot."""

    distance: int
    turns: tuple[int, int] = (0, 0)
    jinking: int | None = None


class State(NamedTuple):
    phase: Phase
    conditions: Conditions
    distance: int = STARTING_DISTANCE
    winner: int | None = None
    """Who decides alone: a table's winner, an Interceptor that keeps a die, or the owner of an elective rule."""
    lead: bool = False
    turns: tuple[int, int] = (0, 0)
    """How far each seat's flyer has been turned from facing the other."""
    jinking: int | None = None
    first: int | None = None
    """Who shoots first, once a volley waits for its owner's decision."""
    bonus: bool = False
    """Whether the Attacker then has +1 BS."""
    table: Phase = Phase.OVER
    """While an Interceptor keeps one of its two dice: the table that it has set them for."""
    picks: tuple[int, int] = (0, 0)
    """And the one that it left out, with the Defender's."""

    @property
    def position(self) -> Position:
        return Position(self.distance, self.turns, self.jinking)
