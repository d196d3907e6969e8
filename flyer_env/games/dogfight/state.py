"""A Dogfight's states and actions."""

from __future__ import annotations

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from flyer_env.combat.condition import Condition
from flyer_env.documents import Dash, Document, Inches, Keyword, Whole, checked
from flyer_env.errors import InputError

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


class Phase(StrEnum):
    INTERCEPTION = "interception"
    RANGE = "range"
    MANOEUVRE = "manoeuvre"
    PIVOT = "pivot"
    ATTACK = "attack"
    OVER = "over"


Conditions = tuple[Condition, Condition]


class State(NamedTuple):
    phase: Phase
    conditions: Conditions
    distance: int = STARTING_DISTANCE
    winner: int | None = None
    lead: bool = False
    turns: tuple[int, int] = (0, 0)
    """How far each seat's flyer has been turned from facing the other."""
    jinking: int | None = None


_PUBLIC_FIELDS = {
    Phase.INTERCEPTION: (),
    Phase.RANGE: ("winner", "lead"),
    Phase.MANOEUVRE: ("distance",),
    Phase.PIVOT: ("distance", "winner", "lead"),
    Phase.ATTACK: ("distance", "attacker_turn", "defender_turn", "jinking"),
    Phase.OVER: ("attacker_hull_points", "defender_hull_points"),
}


def public_state(state: State) -> dict[str, Any]:
    values = {
        "distance": state.distance,
        "winner": None if state.winner is None else SEAT_NAMES[state.winner],
        "lead": state.lead,
        "attacker_turn": state.turns[ATTACKER],
        "defender_turn": state.turns[DEFENDER],
        "jinking": None if state.jinking is None else SEAT_NAMES[state.jinking],
        "attacker_hull_points": state.conditions[ATTACKER].hull_points,
        "defender_hull_points": state.conditions[DEFENDER].hull_points,
    }
    return {"phase": state.phase.value} | {name: values[name] for name in _PUBLIC_FIELDS[state.phase]}


_Seat = Annotated[Literal["attacker", "defender"], Keyword]


class _PublicState(Document):
    phase: Annotated[Phase, Keyword]
    distance: Annotated[Inches, Field(ge=DISTANCES[0], le=DISTANCES[-1], multiple_of=6)] = STARTING_DISTANCE
    winner: _Seat = "attacker"
    lead: bool = False
    attacker_turn: Whole = 0
    defender_turn: Whole = 0
    jinking: Annotated[_Seat | None, Dash] = None


def parse_state(public: Mapping[str, Any], conditions: Conditions) -> State:
    """The state in which a decision is asked for."""
    if isinstance(public, Mapping) and public.get("phase") == Phase.OVER:
        raise InputError("state: phase: the Dogfight is over, so there is nothing to decide")
    given = checked(_PublicState.model_validate, public, "state")
    needed = _PUBLIC_FIELDS[given.phase]
    if odd := set(needed) ^ (given.model_fields_set - {"phase"}):
        fields = ", ".join(needed) or "no other field"
        raise InputError(f"state: {min(odd)}: the {given.phase} phase takes {fields}")
    for name in ("attacker_turn", "defender_turn"):
        if getattr(given, name) not in TURNS:
            raise InputError(f"state: {name}: should be one of {', '.join(map(str, TURNS))}")
    turns = given.attacker_turn, given.defender_turn
    if sum(map(bool, (*turns, given.jinking))) > 1:
        raise InputError("state: only one of attacker_turn, defender_turn and jinking can be set")
    winner = SEAT_NAMES.index(given.winner) if "winner" in needed else None
    jinking = SEAT_NAMES.index(given.jinking) if given.jinking else None
    return State(given.phase, conditions, given.distance, winner, given.lead, turns, jinking)
