"""What a seat sees. Red's view is turned half a circle, so that both seats see their own edge nearest."""

from __future__ import annotations

from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flyer_env.games.air_war import facts
from flyer_env.games.air_war.battle import Procedure
from flyer_env.games.air_war.board import STATUS, Board
from flyer_env.games.air_war.prospects import EAST, NORTH, ON_TABLE, Floats, X, Y
from flyer_env.games.air_war.scenario import LAST_TURN
from flyer_env.games.air_war.state import NOBODY, Legal, Phase, State
from flyer_env.games.air_war.turns import STAGES
from flyer_env.games.base import Field
from flyer_env.games.dogfight import observation as dogfight_observation
from flyer_env.jit import kernel
from flyer_env.memo import Memo

if TYPE_CHECKING:
    from flyer_env.games.air_war.game import AirWar

DECISIONS = tuple(phase for phase in Phase if not isinstance(STAGES[phase], Procedure))
_PHASE_NUMBERS = {phase: number for number, phase in enumerate(DECISIONS)}
_STATUS_SIZE = len(STATUS)
_UNIT_SIZE = _STATUS_SIZE + 5
_WORTH_SCALE = 5
"""One volley seldom decides more than a fifth of the payoff."""


class _Layout(NamedTuple):
    """Where fields begin in an observation, and columns in the board."""

    score: int
    units: int
    most_units: int
    status_column: int
    lost_column: int
    width: float
    depth: float


class Observer:
    def __init__(self, game: AirWar) -> None:
        self.game, self.board = game, Board(game.hangar)
        forces, scenario = game.forces, game.scenario
        slots = facts.slots_of(forces)
        self._slot_count = max(slots) + 1
        self._legal_slots: Memo[Legal, NDArray[np.int64]] = Memo(
            lambda legal: np.array([slots[action] for action in legal])
        )
        self.fields = _fields(forces.most_units, len(scenario.objectives), self._slot_count, scenario.options.electives)
        starts = accumulate((field.size for field in self.fields), initial=0)
        self._at = at = dict(zip((field.name for field in self.fields), starts, strict=False))
        size = float(scenario.width), float(scenario.depth)
        self._layout = _Layout(at["score"], at["own"], forces.most_units, self.board.status, self.board.lost, *size)
        prizes = [(*each.position, each.points / forces.larger_points) for each in scenario.objectives]
        self.prizes: Floats = np.array(prizes, np.float32).reshape(-1, 3)

    def observe(self, state: State, seat: int) -> Floats:
        game, at, sign = self.game, self._at, 1 - 2 * seat
        seen = np.zeros(game.observation_size, np.float32)
        board = self.board.rows(state.pieces)
        step = state.agenda[0] if state.agenda else None
        first = 0 if state.first == NOBODY else 1 if state.first == seat else -1
        modifier = state.reserve_modifiers[seat] / 2
        deciding = len(state.legal[seat]) > 1
        seen[at["situation"] : at["score"]] = sign, state.turn / LAST_TURN, first, deciding, modifier
        banked = sign * state.superiority_turns * game.scenario.superiority_weight
        actor, other = (step.unit, step.other) if step else (NOBODY, NOBODY)
        _write_units(seen, board, self._layout, self.prizes, len(game.forces.sides[0]), seat, actor, other, banked)
        if step is None:
            return seen
        seen[_PHASE_NUMBERS[step.phase]] = 1
        if state.fight:
            dogfight = game.hangar.dogfight(state.pieces, step.unit, step.other)
            seen[at["dogfight"] :] = dogfight.observe(state.fight, int(seat != step.seat))
        elif step.dice:
            seen[at["dice"] : at["dice"] + 2] = step.dice[seat] / 6, step.dice[1 - seat] / 6
        elif deciding and (fill := facts.BY_PHASE.get(step.phase)):
            table = np.zeros((2, self._slot_count), np.float32)
            fill(facts.Facts(game, state, board, table))
            _write_options(seen, at["best"], table, self._legal_slots[state.legal[seat]])
        return seen


def _fields(units: int, objectives: int, slots: int, electives: bool) -> tuple[Field, ...]:
    dogfight = dogfight_observation.ELECTIVE_FIELDS if electives else dogfight_observation.FIELDS
    unit = f"{', '.join(STATUS)}; 1 if it is acting and −1 if it is the actor's opponent; x, y; its heading's two parts"
    each = "for each option: pivots from the right, moves from the shortest, and targets after two other options"
    return (
        Field("phase", len(DECISIONS), f"one-hot: {', '.join(DECISIONS)}"),
        Field("situation", 5, "1 for Blue; turn / 7; 1 if this seat goes first, or decides now; Reserve modifier / 2"),
        Field("score", 1 + objectives, "the payoff if the game ended now; for each objective, 1 if held, −1 if lost"),
        Field("own", units * _UNIT_SIZE, f"for each unit: {unit}"),
        Field("enemy", units * _UNIT_SIZE, "the same for each enemy unit"),
        Field("dice", 2, "this seat's die and the other's, / 6, while a commander may re-roll"),
        Field("best", 3, f"the gain and risk of the best trade on offer, and its lead on the worst, × {_WORTH_SCALE}"),
        Field("gain", slots, f"{each}: the payoff that its best volley is worth, × {_WORTH_SCALE}"),
        Field("risk", slots, "the same for what enemy fire would cost after it"),
        Field("trade", slots, "gain less risk, from 0 for the worst legal option to 1 for the best"),
        Field("dogfight", sum(field.size for field in dogfight), "during a Dogfight, its own observation"),
    )


@kernel
def _write_units(
    seen: Floats,
    board: Floats,
    layout: _Layout,
    prizes: Floats,
    blue_units: int,
    seat: int,
    actor: int,
    other: int,
    lead: float,
) -> None:
    sign = 1 - 2 * seat
    claims = np.zeros((2, len(prizes)))
    for unit in range(len(board)):
        enemy = int((unit >= blue_units) != seat)
        at = layout.units + (enemy * layout.most_units + unit - blue_units * (unit >= blue_units)) * _UNIT_SIZE
        for column in range(_STATUS_SIZE):
            seen[at + column] = board[unit, layout.status_column + column]
        at += _STATUS_SIZE
        seen[at] = int(unit == actor) - int(unit == other)
        if board[unit, ON_TABLE]:
            seen[at + 1] = sign * min(1, max(-1, 2 * board[unit, X] / layout.width - 1))
            seen[at + 2] = sign * min(1, max(-1, 2 * board[unit, Y] / layout.depth - 1))
            seen[at + 3], seen[at + 4] = sign * board[unit, EAST], sign * board[unit, NORTH]
        lead += (2 * enemy - 1) * board[unit, layout.lost_column]
        for prize in range(len(prizes)):
            claims[enemy, prize] = max(claims[enemy, prize], board[unit, layout.lost_column + 1 + prize])
    for prize in range(len(prizes)):
        seen[layout.score + 1 + prize] = held = np.sign(claims[0, prize] - claims[1, prize])
        lead += held * prizes[prize, 2]
    seen[layout.score] = min(1, max(-1, lead))


@kernel
def _write_options(seen: Floats, at: int, table: Floats, legal: NDArray[np.int64]) -> None:
    slots, best, worst = table.shape[1], -np.inf, np.inf
    for slot in legal:
        gain, risk = min(1, _WORTH_SCALE * table[0, slot]), min(1, _WORTH_SCALE * table[1, slot])
        seen[at + 3 + slot], seen[at + 3 + slots + slot] = gain, risk
        trade = table[0, slot] - table[1, slot]
        if trade > best:
            seen[at], seen[at + 1], best = gain, risk, trade
        worst = min(worst, trade)
    seen[at + 2] = min(1, _WORTH_SCALE * (best - worst))
    for slot in legal:
        seen[at + 3 + 2 * slots + slot] = (table[0, slot] - table[1, slot] - worst) / max(1e-4, best - worst)
