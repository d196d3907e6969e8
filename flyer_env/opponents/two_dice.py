"""An observation does not say that the Attacker is an Interceptor, though its two dice change what a range is worth.

A run's `random_matchups` are told. No agent is told when it plays.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from flyer_env.datasheets import Role
from flyer_env.games.base import Game
from flyer_env.games.dogfight import Dogfight, observation
from flyer_env.games.dogfight.state import Phase, State

_JINKING = [field.name for field in observation.fields(False) for _ in range(field.size)].index("jinking")
_WHILE_THEY_MATTER = Phase.INTERCEPTION, Phase.RANGE, Phase.MANOEUVRE, Phase.KEEP


class _TwoDiceShown(Dogfight):
    """Nobody Jinks so early, so that number is free to say who sets two dice."""

    def observe(self, state: State, seat: int) -> NDArray[np.float32]:
        seen = super().observe(state, seat)
        if state.phase in _WHILE_THEY_MATTER:
            seen[_JINKING] = 1 - 2 * seat
        return seen


def with_two_dice_shown(game: Game[Any]) -> Game[Any]:
    """The game itself, unless it is a Dogfight in which an Interceptor attacks."""
    if isinstance(game, Dogfight) and game.flyers[0].role is Role.INTERCEPTOR:
        return _TwoDiceShown(*game.flyers, game.options)
    return game
