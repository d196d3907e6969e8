"""A state as JSON values, and back again with every part checked against the scenario."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from flyer_env.combat.condition import DESTROYED, Condition, Fate, usable
from flyer_env.documents import Document, Keyword, Whole, checked
from flyer_env.errors import InputError
from flyer_env.games.air_war import turns
from flyer_env.games.air_war.battle import Decision, JointDecision
from flyer_env.games.air_war.dogfights import is_settled
from flyer_env.games.air_war.forces import Forces, Unit
from flyer_env.games.air_war.scenario import LAST_TURN
from flyer_env.games.air_war.state import IN_RESERVE, NOBODY, SEAT_NAMES, Phase, Piece, Place, Record, State, Step
from flyer_env.games.dogfight import public as dogfight
from flyer_env.games.dogfight.public import PublicCondition, used_names
from flyer_env.tabletop.geometry import Point

if TYPE_CHECKING:
    from flyer_env.games.air_war.game import AirWar

_FLAGS = ("hovering", "jinking", "entering", "bombed", "intercepted", "killed", "blooded")


def public_state(forces: Forces, state: State) -> dict[str, Any]:
    """A field that has its usual value is left out of a unit or a step."""
    return {
        "turn": state.turn,
        "first": _seat_name(state.first),
        "reserve_modifiers": list(state.reserve_modifiers),
        "superiority_turns": state.superiority_turns,
        "agenda": [_public_step(step) for step in state.agenda],
        "dogfight": state.fight and dogfight.public_state(state.fight, _fighters(state)),
        "units": [
            _public_unit(*parts)
            for parts in zip(forces.units, state.pieces, state.record.kills, state.record.fates, strict=True)
        ],
    }


def _fighters(state: State) -> tuple[Condition, Condition]:
    """The conditions in which the present Dogfight began."""
    step = state.agenda[0]
    return state.pieces[step.unit].condition, state.pieces[step.other].condition


def _seat_name(seat: int) -> str | None:
    return None if seat == NOBODY else SEAT_NAMES[seat]


def _public_step(step: Step) -> dict[str, Any]:
    shown: dict[str, Any] = {"phase": step.phase.value}
    if step.seat != NOBODY:
        shown["seat"] = SEAT_NAMES[step.seat]
    shown |= {name: unit for name, unit in (("unit", step.unit), ("other", step.other)) if unit != NOBODY}
    return shown | {"dice": list(step.dice)} if step.dice else shown


def _public_unit(unit: Unit, piece: Piece, kills: int, fate: Fate | None) -> dict[str, Any]:
    condition = piece.condition
    shown = {"name": unit.name, "seat": SEAT_NAMES[unit.seat], "place": piece.place.value}
    unusual = {
        "hull_points": condition.hull_points,
        "weapons": list(condition.weapons),
        "crew": condition.crew and condition.crew.name.lower(),
        "immobilised": condition.immobilised,
        "used": used_names(condition.used),
        "x": piece.at.x,
        "y": piece.at.y,
        "heading": piece.heading,
        "path": [list(point) for point in piece.path],
        "flown": piece.flown,
        **{flag: getattr(piece, flag) for flag in _FLAGS},
        "ability": piece.ability,
        "kills": kills,
        "fate": fate and fate.value,
    }
    carrier = {} if piece.carrier == NOBODY else {"carrier": piece.carrier}
    return shown | {name: value for name, value in unusual.items() if value or name in _ALWAYS_SHOWN} | carrier


_ALWAYS_SHOWN = ("hull_points", "x", "y", "heading")
_Seat = Annotated[Literal["blue", "red"], Keyword]
_Count = Annotated[Whole, Field(ge=0, le=1000)]
_Coordinate = Annotated[float, Field(ge=-1000, le=1000)]
_Modifier = Annotated[Whole, Field(ge=-2, le=2)]


class _PublicStep(Document):
    phase: Annotated[Phase, Keyword]
    seat: _Seat | None = None
    unit: _Count = NOBODY
    other: _Count = NOBODY
    dice: tuple[Annotated[Whole, Field(ge=1, le=6)], ...] = ()


class _PublicUnit(PublicCondition):
    name: str = ""
    seat: _Seat | None = None
    place: Annotated[Place, Keyword]
    immobilised: bool = False
    x: _Coordinate = 0.0
    y: _Coordinate = 0.0
    heading: Annotated[float, Field(ge=0, le=360)] = 0.0
    path: Annotated[tuple[tuple[_Coordinate, _Coordinate], ...], Field(max_length=3)] = ()
    flown: _Count = 0
    hovering: bool = False
    jinking: bool = False
    entering: bool = False
    bombed: bool = False
    intercepted: bool = False
    killed: bool = False
    blooded: bool = False
    carrier: _Count = NOBODY
    ability: str = ""
    kills: _Count = 0
    fate: Fate | None = None

    def piece(self) -> Piece:
        condition = self.condition()._replace(immobilised=self.immobilised)
        path, flags = tuple(Point(*point) for point in self.path), {flag: getattr(self, flag) for flag in _FLAGS}
        piece = Piece(condition, self.place, Point(self.x, self.y), self.heading, path=path, flown=self.flown, **flags)
        return piece._replace(carrier=self.carrier, ability=self.ability)


class _PublicState(Document):
    turn: Annotated[Whole, Field(ge=0, le=LAST_TURN)]
    first: _Seat | None = None
    reserve_modifiers: tuple[_Modifier, _Modifier] = (0, 0)
    superiority_turns: Annotated[Whole, Field(ge=-LAST_TURN, le=LAST_TURN)] = 0
    agenda: Annotated[tuple[_PublicStep, ...], Field(max_length=200)]
    dogfight: dict[str, Any] | None = None
    units: Annotated[tuple[_PublicUnit, ...], Field(max_length=100)]


def parse_state(game: AirWar, public: Mapping[str, Any]) -> State:
    given, forces = checked(_PublicState.model_validate, public, "state"), game.forces
    if len(given.units) != len(forces.units):
        raise InputError(f"state: units: the scenario has {len(forces.units)}, not {len(given.units)}")
    pieces = tuple(unit.piece() for unit in given.units)
    agenda = tuple(Step(step.phase, _seat(step.seat), step.unit, step.other, step.dice) for step in given.agenda)
    record = Record(tuple(unit.kills for unit in given.units), tuple(unit.fate for unit in given.units))
    first, modifiers = _seat(given.first), given.reserve_modifiers
    state = State(given.turn, pieces, agenda, None, first, modifiers, given.superiority_turns, record, turns.BOTH_WAIT)
    for unit in range(len(pieces)):
        if fault := _fault_in_unit(game, state, unit):
            raise InputError(f"state: units[{unit}]: {fault}")
    for number, step in enumerate(agenda):
        if not _fits(game, state, step, is_next=number == 0):
            raise InputError(f"state: agenda[{number}]: this step does not fit the scenario and the units")
    if agenda and first == NOBODY:
        raise InputError("state: first: this field is required while the game lasts")
    return _with_decision(game, state, given.dogfight) if agenda else state


def _seat(name: str | None) -> int:
    return NOBODY if name is None else SEAT_NAMES.index(name)


def _with_decision(game: AirWar, state: State, fight: Mapping[str, Any] | None) -> State:
    step = state.agenda[0]
    if (step.phase is Phase.DOGFIGHT) != (fight is not None):
        raise InputError("state: dogfight: give it when, and only when, the agenda begins with a Dogfight")
    if fight is not None:
        state = state._replace(
            fight=game.hangar.dogfight(state.pieces, step.unit, step.other).parse_from(_fighters(state), fight)
        )
    stage, battle, legal = turns.STAGES[step.phase], game.review(state), None
    if isinstance(stage, JointDecision):
        legal = stage.options(battle, step)
    elif isinstance(stage, Decision) and len(options := stage.options(battle, step)) > 1:
        legal = turns.seated(step.seat, options)
    if legal is None:
        raise InputError("state: agenda[0]: there is nothing to decide in this step")
    return state._replace(legal=legal)


def _fault_in_unit(game: AirWar, state: State, index: int) -> str | None:
    unit, piece, table = game.forces.units[index], state.pieces[index], game.scenario.table
    condition, most = piece.condition, [weapon.count for weapon in unit.sheet.weapons]
    if (piece.place in (Place.WRECK, Place.LOST)) != (condition.hull_points == 0):
        return "a unit has no hull points when, and only when, it is a wreck or lost"
    if condition.hull_points > unit.full_strength:
        return f"hull_points: more than its {unit.full_strength}"
    bare = condition == DESTROYED or (not table and is_settled(game.review(state), index) and not condition.weapons)
    if not bare and (len(condition.weapons) != len(most) or any(map(int.__gt__, condition.weapons, most))):
        return f"weapons: should be how many work of each line, at most {most}"
    if piece.place is Place.TABLE and not (table and game.scenario.surface.holds(piece.at)):
        return "it is off the table"
    if unit.troops and piece.place in (Place.ONGOING_RESERVE, Place.ARRIVED):
        return "place: only a flyer can be there"
    if (piece.place is Place.ABOARD) != (piece.carrier != NOBODY) or (piece.place is Place.ABOARD and unit.entry):
        return "carrier: passengers have one, and nobody else"
    if piece.carrier != NOBODY and piece.carrier not in game.forces.flyers[unit.seat]:
        return "carrier: should be the number of one of its side's flyers"
    if piece.hovering and not (unit.sheet.hover and piece.place is not Place.RESERVE):
        return "hovering: it cannot Hover"
    if piece.ability and piece.ability not in game.forces.abilities.get(index, ()):
        return "ability: it cannot have rolled that"
    if condition.used & ~usable(unit.sheet.with_skills(*filter(None, [piece.ability]))):
        return "used: it has no such rule"
    return None


_WHOLE_GAME = {
    Phase.SET_UP,
    Phase.GAME_TURN,
    Phase.OPT_IN,
    Phase.COMMAND,
    Phase.REGROUP,
    Phase.SUPERIORITY,
    Phase.TURN_END,
}
_WHOLE_SIDE = {Phase.PAIR, Phase.RESERVE_MODIFIER, *turns.TABLE_PHASES}
_WITH_AN_OPPONENT = {Phase.DOGFIGHT, Phase.INTERCEPT, Phase.JINK, Phase.VOLLEY, Phase.INTERCEPTING_VOLLEY}
_ANY_UNIT = {Phase.FIRE, Phase.INTERCEPT, Phase.VOLLEY, Phase.INTERCEPTING_VOLLEY}
_ONLY_NEXT = {Phase.SET_UP, Phase.GAME_TURN, Phase.OPT_IN, Phase.COMMAND, Phase.PAIR, Phase.DOGFIGHT}
_IN_THE_SKY = {*_WHOLE_GAME, Phase.PAIR, Phase.DOGFIGHT, Phase.RESERVE_MODIFIER, Phase.RESERVES}


def _fits(game: AirWar, state: State, step: Step, *, is_next: bool) -> bool:
    forces, phase = game.forces, step.phase
    if (phase in _ONLY_NEXT and not is_next) or (phase not in _IN_THE_SKY and not game.scenario.table):
        return False
    if len(step.dice) != (2 if phase is Phase.COMMAND else 0) or (step.seat == NOBODY) != (phase in _WHOLE_GAME):
        return False
    if phase is Phase.SET_UP:
        return state == game.start()
    if phase in _ONLY_NEXT and not all(map(game.review(state).in_reserve, (0, 1))):
        return False
    if phase in _WHOLE_GAME or phase in _WHOLE_SIDE:
        return step.unit == step.other == NOBODY
    if phase is Phase.CRASH_SITE:
        fallen = step.unit in forces.flyers[0] + forces.flyers[1] and state.pieces[step.unit].place is Place.LOST
        return fallen and step.other == NOBODY
    if step.unit not in (forces.sides if phase in _ANY_UNIT else forces.flyers)[step.seat]:
        return False
    if phase is Phase.DOGFIGHT:
        pair = step.unit, step.other
        return step.other in forces.flyers[1 - step.seat] and all(state.pieces[u].place in IN_RESERVE for u in pair)
    return step.other in forces.sides[1 - step.seat] if phase in _WITH_AN_OPPONENT else step.other == NOBODY
