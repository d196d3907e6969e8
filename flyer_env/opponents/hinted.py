"""An agent that reads hints, in a game that was made with `hints=False`."""

from __future__ import annotations

from typing import Any

from flyer_env.exact.arrays import Floats
from flyer_env.games.base import Game, once_per_game
from flyer_env.games.table import TableGame
from flyer_env.opponents.agent import Agent, Decisions


@once_per_game
def with_hints(game: Game[Any]) -> Game[Any]:
    return type(game)(game.scenario, True, game.room) if isinstance(game, TableGame) and not game.hints else game


def hinted(game: Game[Any], state: Any) -> Any:
    """The same position, as a state of this game."""
    if isinstance(game, TableGame) and state.tables is not game.tables:
        state = state.copy()
        state.tables = game.tables
    return state


class Hinted(Agent):
    """It works the hints out for itself, in plain Python."""

    fixed = True

    def __init__(self, agent: Agent, game: Game[Any]) -> None:
        super().__init__(game)
        self.agent = agent

    def probabilities(self, decisions: Decisions) -> Floats:
        states = [hinted(self.agent.game, state) for state in decisions.states]
        return self.agent.mixes(Decisions(self.agent.game, states, decisions.seats, masks=decisions.masks))
