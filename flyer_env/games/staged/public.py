"""A state as JSON values, and back again. One that does not fit the scenario is refused."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from pydantic import TypeAdapter

from flyer_env.documents import checked
from flyer_env.errors import InputError
from flyer_env.games.staged.decision import OVER, START
from flyer_env.tabletop.damage_tables import WRECK, VehicleState
from flyer_env.tabletop.geometry import Point
from flyer_env.tabletop.skirmish.state import P, State, X
from flyer_env.tabletop.skirmish.units import Unit

if TYPE_CHECKING:
    from flyer_env.games.staged.game import StagedGame


def public_state(state: State[Any, Any]) -> dict[str, Any]:
    """What `Game.public_state` gives, ten times as fast, since every step's `info` has it."""
    turn, phase, actor, decision, conditions, pieces, notes = state
    return {
        "turn": turn,
        "phase": phase,
        "actor": actor,
        "decision": decision,
        "conditions": [
            {"structure": structure, "weapons": [*weapons], "crew": int(crew), "immobilised": immobilised}
            for structure, weapons, crew, immobilised in conditions
        ],
        "pieces": [{**rest, "at": at.copy(), "origin": origin.copy()} for rest, at, origin in map(_parts, pieces)],
        "notes": notes
        and {name: _point(each) if type(each) is Point else each for name, each in notes._asdict().items()},
    }


def _point(point: Point) -> dict[str, float]:
    return {"x": point[0], "y": point[1]}


@lru_cache(maxsize=1024)
def _parts(piece: Any) -> tuple[dict[str, Any], dict[str, float], dict[str, float]]:
    return piece._asdict() | {"place": str(piece.place)}, _point(piece.at), _point(piece.origin)


def parse_state(game: StagedGame[P, X], public: Mapping[str, Any]) -> State[P, X]:
    state: State[P, X] = checked(_adapter(game.state_type).validate_python, public, "state")
    if not len(state.conditions) == len(state.pieces) == len(game.units):
        raise InputError(f"state: conditions and pieces need one entry for each of the {len(game.units)} units")
    if not 1 <= state.turn <= game.setting.turns:
        raise InputError(f"state: turn: should be from 1 to {game.setting.turns}")
    for unit, piece in enumerate(state.pieces):
        if not _could_befall(game.units[unit], state.conditions[unit]):
            raise InputError(f"state: conditions[{unit}]: does not fit {game.labels[unit]}")
        on_table = game.table.holds(piece.at) and game.table.holds(piece.origin) and 0 <= piece.heading <= 360
        if not (on_table and game.piece_fits(state, unit)):
            raise InputError(f"state: pieces[{unit}]: does not fit {game.labels[unit]}")
    if not game.notes_fit(state):
        raise InputError("state: notes: do not fit the scenario")
    if not _can_be_asked(game, state):
        raise InputError("state: phase, actor and decision do not fit one another")
    return state


@cache
def _adapter(state_type: Any) -> TypeAdapter[Any]:
    return TypeAdapter(state_type, config={"allow_inf_nan": False})


def _could_befall(unit: Unit, condition: VehicleState) -> bool:
    most = unit.fresh
    if not 0 < condition.structure <= most.structure:
        return condition == WRECK
    return len(condition.weapons) == len(most.weapons) and all(
        0 <= left <= count for left, count in zip(condition.weapons, most.weapons, strict=True)
    )


def _can_be_asked(game: StagedGame[P, X], state: State[P, X]) -> bool:
    if state.phase not in game.phase_numbers:
        return state.phase in (START, OVER) and state.actor is None and state.decision is None
    phase, unit = game.phases[game.phase_numbers[state.phase]], state.actor
    decision = game.decisions.get(state.decision or "")
    if unit is None or unit not in phase.units or decision is None or decision not in phase.decisions:
        return False
    return bool(state.conditions[unit].structure and decision.applies(state, unit) and decision.options(state, unit))
