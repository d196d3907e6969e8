"""Rules of thumb for a Dogfight: pick by a fair die, and as a winner take the best trade of volleys."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from flyer_env.games.dogfight.observation import ANGLES
from flyer_env.games.dogfight.state import BOOST, DISENGAGE, DISTANCES, JINK, PIVOTS, RANGES, USES, Phase, State

if TYPE_CHECKING:
    from flyer_env.games.dogfight.game import Dogfight

_HEAD_ON, _SIDE, _REAR, _TURNED = range(len(ANGLES))
_SHOT_AFTER = {0: (_HEAD_ON, _HEAD_ON), 30: (_HEAD_ON, _TURNED), 90: (_SIDE, _TURNED), 180: (_REAR, _TURNED)}
"""For each pivot, the winner's angle and the loser's."""


def volley_aids(legal: Sequence[int], hull_points: int) -> int:
    """Everything, except a daemonforge that could take the last hull point."""
    return max(action for action in legal if hull_points > 1 or not USES[action].daemonforge)


def policy(game: Dogfight, state: State, seat: int) -> dict[int, float]:
    legal = game.legal_actions(state, seat)
    if seat != state.winner:
        return dict.fromkeys(legal, 1 / len(legal))
    if state.phase is Phase.VOLLEY:
        return {volley_aids(legal, state.conditions[seat].hull_points): 1.0}
    firepower = game.firepower[state.conditions].tolist()

    def trade(shooter: int, distance: int, turn: int) -> float:
        row, (own, other) = DISTANCES.index(distance), _SHOT_AFTER[turn]
        return float(firepower[shooter][row][own] - firepower[1 - shooter][row][other])

    def worth(action: int) -> float:
        if state.phase is Phase.BOOST:  # speed is for a flyer that would rather get away
            return (action == BOOST) * max(trade(1 - seat, far, 90) - trade(seat, far, 90) for far in DISTANCES)
        if action == DISENGAGE:
            return 0.0
        if action == JINK:
            threat = firepower[1 - seat][DISTANCES.index(state.distance)][_HEAD_ON]
            return trade(seat, state.distance, 0) + float(threat) / 2
        if state.phase is Phase.PIVOT:
            return trade(seat, state.distance, PIVOTS[action])
        return trade(seat, RANGES[action], 90) - trade(1 - seat, RANGES[action], 90)

    return {max(legal, key=worth): 1.0}
