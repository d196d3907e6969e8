"""A Dogfight's state as JSON values, and back again."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from flyer_env.combat.condition import DESTROYED, USED, Condition, Crew, most_hull_points, usable
from flyer_env.datasheets import Datasheet
from flyer_env.datasheets.weapon import MAX_WEAPONS, RuleNames
from flyer_env.documents import Dash, Document, Inches, Keyword, Whole, checked
from flyer_env.errors import InputError
from flyer_env.games.dogfight.state import (
    ATTACKER,
    DEFENDER,
    DISTANCES,
    SEAT_NAMES,
    STARTING_DISTANCE,
    TURNS,
    Conditions,
    Phase,
    State,
)

_POSITION = ("distance", "attacker_turn", "defender_turn", "jinking")
_PUBLIC_FIELDS = {
    Phase.BOOST: ("deciding",),
    Phase.INTERCEPTION: (),
    Phase.RANGE: ("winner", "lead"),
    Phase.MANOEUVRE: ("distance",),
    Phase.PIVOT: ("distance", "winner", "lead"),
    Phase.ATTACK: _POSITION,
    Phase.VOLLEY: (*_POSITION, "first", "bonus", "deciding"),
    Phase.OVER: ("attacker_hull_points", "defender_hull_points"),
}
_CHANGES = ("attacker_condition", "defender_condition")


def used_names(used: int) -> list[str]:
    return [name for name, bit in USED.items() if used & bit]


def public_condition(condition: Condition) -> dict[str, Any]:
    """A steady crew, and an empty list of used rules, are left out."""
    unusual = {"crew": condition.crew and condition.crew.name.lower(), "used": used_names(condition.used)}
    shown = {"hull_points": condition.hull_points, "weapons": list(condition.weapons)}
    return shown | {name: value for name, value in unusual.items() if value}


def public_state(state: State, start: Conditions) -> dict[str, Any]:
    """A flyer's condition is given only where skills or elective rules have changed it since the `start`."""
    values = {
        "distance": state.distance,
        "winner": _name(state.winner),
        "deciding": _name(state.winner),
        "lead": state.lead,
        "attacker_turn": state.turns[ATTACKER],
        "defender_turn": state.turns[DEFENDER],
        "jinking": _name(state.jinking),
        "first": _name(state.first),
        "bonus": state.bonus,
        "attacker_hull_points": state.conditions[ATTACKER].hull_points,
        "defender_hull_points": state.conditions[DEFENDER].hull_points,
    }
    shown: dict[str, Any] = {"phase": state.phase.value} | {name: values[name] for name in _PUBLIC_FIELDS[state.phase]}
    if state.phase is not Phase.OVER and state.conditions != start:
        changes = zip(_CHANGES, state.conditions, start, strict=True)
        shown |= {name: public_condition(now) for name, now, before in changes if now != before}
    return shown


def _name(seat: int | None) -> str | None:
    return None if seat is None else SEAT_NAMES[seat]


_Seat = Annotated[Literal["attacker", "defender"], Keyword]
_Count = Annotated[Whole, Field(ge=0, le=1000)]


class PublicCondition(Document):
    hull_points: _Count
    weapons: Annotated[tuple[_Count, ...], Field(max_length=MAX_WEAPONS)] = ()
    crew: Annotated[Literal["steady", "shaken", "stunned"], Keyword] = "steady"
    used: RuleNames = ()

    def condition(self) -> Condition:
        """An unknown name sets a bit that no flyer can have."""
        used = sum({USED.get(name, 1 << len(USED)) for name in self.used})
        return Condition(self.hull_points, self.weapons, Crew[self.crew.upper()], used)

    def of(self, flyer: Datasheet, field: str) -> Condition:
        """The condition, if this flyer could be left in it."""
        if fault := fault_in(flyer, self.condition(), most_hull_points(flyer)):
            raise InputError(f"state: {field}: {fault}")
        return self.condition() if self.hull_points else DESTROYED


def fault_in(flyer: Datasheet, condition: Condition, hull_points: int) -> str | None:
    weapons, most = condition.weapons, flyer.starting_weapons
    if condition.hull_points > hull_points:
        return f"hull_points: more than its {hull_points}"
    if condition.hull_points and (len(weapons) != len(most) or any(map(int.__gt__, weapons, most))):
        return f"weapons: should be how many work of each line, at most {list(most)}"
    if condition.used & ~usable(flyer):
        return f"used: it has {', '.join(used_names(usable(flyer))) or 'nothing'} to use"
    return None


class _PublicState(Document):
    phase: Annotated[Phase, Keyword]
    distance: Annotated[Inches, Field(ge=DISTANCES[0], le=DISTANCES[-1], multiple_of=6)] = STARTING_DISTANCE
    winner: _Seat | None = None
    deciding: _Seat | None = None
    lead: bool = False
    attacker_turn: Whole = 0
    defender_turn: Whole = 0
    jinking: Annotated[_Seat | None, Dash] = None
    first: _Seat | None = None
    bonus: bool = False
    attacker_condition: PublicCondition | None = None
    defender_condition: PublicCondition | None = None


def parse_state(public: Mapping[str, Any], flyers: tuple[Datasheet, Datasheet], start: Conditions) -> State:
    """The state in which a decision is asked for."""
    if isinstance(public, Mapping) and public.get("phase") == Phase.OVER:
        raise InputError("state: phase: the Dogfight is over, so there is nothing to decide")
    given = checked(_PublicState.model_validate, public, "state")
    needed = _PUBLIC_FIELDS[given.phase]
    if odd := set(needed) ^ (given.model_fields_set - {"phase", *_CHANGES}):
        fields = ", ".join(needed) or "no other field"
        raise InputError(f"state: {min(odd)}: the {given.phase} phase takes {fields}")
    for name in ("winner", "deciding", "first"):
        if name in needed and getattr(given, name) is None:
            raise InputError(f"state: {name}: should be 'attacker' or 'defender'")
    for name in ("attacker_turn", "defender_turn"):
        if getattr(given, name) not in TURNS:
            raise InputError(f"state: {name}: should be one of {', '.join(map(str, TURNS))}")
    turns = given.attacker_turn, given.defender_turn
    if sum(map(bool, (*turns, given.jinking))) > 1:
        raise InputError("state: only one of attacker_turn, defender_turn and jinking can be set")
    attacker, defender = (
        changed.of(flyer, name) if (changed := getattr(given, name)) else before
        for name, flyer, before in zip(_CHANGES, flyers, start, strict=True)
    )
    if not (attacker.hull_points and defender.hull_points):
        raise InputError("state: a flyer is destroyed, so there is nothing to decide")
    winner, jinking, first = (
        SEAT_NAMES.index(name) if name else None
        for name in (given.winner or given.deciding, given.jinking, given.first)
    )
    return State(
        given.phase, (attacker, defender), given.distance, winner, given.lead, turns, jinking, first, given.bonus
    )
