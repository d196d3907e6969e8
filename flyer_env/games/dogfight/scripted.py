"""Rules of thumb for a Dogfight: pick by a fair die, and as a winner take the best trade of volleys."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf

from flyer_env.engine.battle import EVENLY
from flyer_env.games.dogfight.observation import HEAD_ON, REAR, SIDE, TURNED, place_of
from flyer_env.games.dogfight.rules import kept_cell
from flyer_env.games.dogfight.state import (
    BOOST,
    DISENGAGE,
    DISTANCES,
    FIRST_PIVOT,
    FIRST_RANGE,
    JINK,
    TURNS,
    USE_NOTHING,
    Phase,
    State,
    is_seat,
    use_of,
)
from flyer_env.games.dogfight.tables import Cell

_TIE = 1e-9


def best_use(legal: Sequence[int], hull_points: int) -> int:
    """Everything, except a daemonforge that could take the last hull point."""
    best = USE_NOTHING
    for action in legal:
        if hull_points > 1 or not use_of(action).daemonforge:
            best = action
    return best


def choice(state: State, seat: int, legal: Sequence[int], firepower: list[float]) -> int:
    if state.winner is None:
        return EVENLY
    if state.phase == Phase.VOLLEY:
        if use_of(legal[0]).missiles == 0 and (is_seat(state.jinking, seat) or state.conditions[seat].crew > 0):
            return legal[0]  # they would be Snap Shots
        return best_use(legal, state.conditions[seat].hull_points)
    chosen, best = EVENLY, -inf
    for action in legal:
        gain = _gain(state, seat, action, firepower)
        if gain > best + _TIE:
            chosen, best = action, gain
    return chosen


def _trade(firepower: list[float], winner: int, distance: int, turn: int) -> float:
    """Once the winner has turned the loser so far."""
    angle = REAR if turn == 180 else SIDE if turn == 90 else HEAD_ON
    return (
        firepower[place_of(winner, distance, angle)]
        - firepower[place_of(1 - winner, distance, TURNED if turn else HEAD_ON)]
    )


def _gain(state: State, seat: int, action: int, firepower: list[float]) -> float:
    if state.phase == Phase.KEEP:  # a win is better than a contest, and that than a loss
        cell = kept_cell(state, action)
        return 0.0 if cell == Cell.DEFENDER_WINS else 1.0 if cell == Cell.CONTEST else 2.0
    if action == BOOST:  # speed is for a flyer that would rather get away
        threat = -inf
        for distance in DISTANCES:
            threat = max(threat, _trade(firepower, 1 - seat, distance, 90) - _trade(firepower, seat, distance, 90))
        return threat
    if action in (USE_NOTHING, DISENGAGE):
        return 0.0
    if action == JINK:
        return _trade(firepower, seat, state.distance, 0) + firepower[place_of(1 - seat, state.distance, HEAD_ON)] / 2
    if state.phase == Phase.PIVOT:
        return _trade(firepower, seat, state.distance, TURNS[action - FIRST_PIVOT])
    distance = DISTANCES[action - FIRST_RANGE]
    return _trade(firepower, seat, distance, 90) - _trade(firepower, 1 - seat, distance, 90)
