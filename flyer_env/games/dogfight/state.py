"""A Dogfight's states and actions."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

from flyer_env.combat.condition import Condition
from flyer_env.combat.electives import Use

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
DISENGAGE, JINK, WAIT = map(ACTIONS.index, ("disengage", "jink", "wait"))

ELECTIVE_ACTIONS = (
    *ACTIONS,
    "use_nothing",
    "rokkit_boostaz",
    "daemonforge",
    "markerlight",
    "daemonforge_and_markerlight",
)
USE_NOTHING, BOOST, *_AIDS = range(len(ACTIONS), len(ELECTIVE_ACTIONS))
USES = dict(zip((USE_NOTHING, *_AIDS), (Use(), Use(True, False), Use(False, True), Use(True, True)), strict=True))
USING = {use: action for action, use in USES.items()}


class Phase(StrEnum):
    BOOST = "boost"
    INTERCEPTION = "interception"
    RANGE = "range"
    MANOEUVRE = "manoeuvre"
    PIVOT = "pivot"
    ATTACK = "attack"
    VOLLEY = "volley"
    OVER = "over"


ELECTIVE_PHASES = (Phase.BOOST, Phase.VOLLEY)


Conditions = tuple[Condition, Condition]


class State(NamedTuple):
    phase: Phase
    conditions: Conditions
    distance: int = STARTING_DISTANCE
    winner: int | None = None
    """The seat that decides alone: a table's winner, or the owner of an elective rule."""
    lead: bool = False
    turns: tuple[int, int] = (0, 0)
    """How far each seat's flyer has been turned from facing the other."""
    jinking: int | None = None
    first: int | None = None
    """Who shoots first, once a volley waits for its owner's decision."""
    bonus: bool = False
    """Whether the Attacker then has +1 BS."""
