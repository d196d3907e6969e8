"""A Dogfight's state as JSON values, and back again."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from flyer_env.datasheets.weapon import MAX_WEAPONS, RuleNames
from flyer_env.documents import Dash, Document, Inches, Keyword, Whole, checked
from flyer_env.errors import InputError
from flyer_env.games.dogfight.rules import Matchup, add_choices, begin, keeping, standard_range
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
from flyer_env.games.dogfight.tables import sets_two_dice
from flyer_env.rules.condition import DESTROYED, USED, Condition, Crew, most_hull_points, usable
from flyer_env.rules.gun import counts_of, working_of
from flyer_env.rules.sheet import Sheet

_POSITION = ("distance", "attacker_turn", "defender_turn", "jinking")
_PUBLIC_FIELDS = {
    Phase.BOOST: ("deciding",),
    Phase.INTERCEPTION: (),
    Phase.KEEP: ("table", "distance", "left_out", "defender_pick"),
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


def public_condition(flyer: Sheet, condition: Condition) -> dict[str, Any]:
    """A steady crew, and an empty list of used rules, are left out."""
    unusual = {"crew": condition.crew and condition.crew.name.lower(), "used": used_names(condition.used)}
    shown = {
        "hull_points": condition.hull_points,
        "weapons": counts_of(flyer.guns, condition.weapons) * bool(condition.hull_points),
    }
    return shown | {name: value for name, value in unusual.items() if value}


def public_state(state: State, flyers: tuple[Sheet, Sheet], start: Conditions) -> dict[str, Any]:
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
        "table": state.table.value,
        "left_out": state.picks[ATTACKER] + 1,
        "defender_pick": state.picks[DEFENDER] + 1,
        "attacker_hull_points": state.conditions[ATTACKER].hull_points,
        "defender_hull_points": state.conditions[DEFENDER].hull_points,
    }
    shown: dict[str, Any] = {"phase": state.phase.value} | {name: values[name] for name in _PUBLIC_FIELDS[state.phase]}
    if state.phase is not Phase.OVER and state.conditions != start:
        changes = zip(_CHANGES, flyers, state.conditions, start, strict=True)
        shown |= {name: public_condition(flyer, now) for name, flyer, now, before in changes if now != before}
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

    def of(self, flyer: Sheet, field: str) -> Condition:
        """The condition, if this flyer could be left in it."""
        most, names = counts_of(flyer.guns, flyer.starting_weapons), used_names(usable(flyer))
        if self.hull_points > most_hull_points(flyer):
            raise InputError(f"state: {field}: hull_points: more than its {most_hull_points(flyer)}")
        if self.hull_points and (len(self.weapons) != len(most) or any(map(int.__gt__, self.weapons, most))):
            raise InputError(f"state: {field}: weapons: should be how many work of each line, at most {most}")
        if not set(self.used) <= set(names):
            raise InputError(f"state: {field}: used: it has {', '.join(names) or 'nothing'} to use")
        weapons, used = working_of(flyer.guns, self.weapons), sum(map(USED.__getitem__, self.used))
        return Condition(self.hull_points, weapons, Crew[self.crew.upper()], used) if self.hull_points else DESTROYED


class PublicState(Document):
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
    table: Annotated[Literal["interception", "manoeuvre"], Keyword] = "interception"
    left_out: Annotated[Whole, Field(ge=1, le=3)] = 1
    defender_pick: Annotated[Whole, Field(ge=1, le=3)] = 1
    attacker_condition: PublicCondition | None = None
    defender_condition: PublicCondition | None = None


def parse_state(public: Mapping[str, Any], matchup: Matchup, start: Conditions) -> State:
    """The state in which a decision is asked for."""
    if isinstance(public, Mapping) and public.get("phase") == Phase.OVER:
        raise InputError("state: phase: the Dogfight is over, so there is nothing to decide")
    return state_of(checked(PublicState.model_validate, public, "state"), matchup, start)


def state_of(given: PublicState, matchup: Matchup, start: Conditions) -> State:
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
        for name, flyer, before in zip(_CHANGES, matchup.sheets, start, strict=True)
    )
    if not (attacker.hull_points and defender.hull_points):
        raise InputError("state: a flyer is destroyed, so there is nothing to decide")
    winner, jinking, first = (
        SEAT_NAMES.index(name) if name else None
        for name in (given.winner or given.deciding, given.jinking, given.first)
    )
    distance = standard_range(matchup, given.distance) if matchup.standard_ranges else given.distance
    if jinking is not None and matchup.sheets[jinking].traits.cannot_jink:
        raise InputError(f"state: jinking: the {given.jinking} cannot Jink")
    if given.phase is Phase.KEEP:
        table = State(Phase(given.table), (attacker, defender), distance)
        if not sets_two_dice(matchup.sheets[ATTACKER].role, table.phase):
            raise InputError("state: phase: only an attacking Interceptor keeps one of two dice")
        if table.phase is Phase.INTERCEPTION and given.distance != STARTING_DISTANCE:
            raise InputError(f"state: distance: should be {STARTING_DISTANCE} in the Interception table")
        return keeping(table, given.left_out - 1, given.defender_pick - 1)
    state = State(given.phase, (attacker, defender), distance, winner, given.lead, turns, jinking, first, given.bonus)
    legal: list[int] = []
    add_choices(matchup, state, winner or 0, legal)
    if len(legal) < 2 or (
        state.phase is Phase.BOOST and begin(matchup, state.conditions, winner or 0).winner != winner
    ):
        raise InputError(f"state: deciding: the {SEAT_NAMES[winner or 0]} has no elective rule to use here")
    return state
