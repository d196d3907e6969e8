"""Agents between a game that was made with `hints=False` and the same game with hints."""

from __future__ import annotations

from typing import Any

import numpy as np

from flyer_env.exact.arrays import Floats
from flyer_env.games.base import Game, once_per_game
from flyer_env.games.table import TableGame
from flyer_env.opponents.agent import Agent, Decisions
from flyer_env.opponents.wiring import input_names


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


class _Unhinted(Agent):
    """In a game with hints, it is shown the observations without them."""

    sees_only_observations = True

    def __init__(self, agent: Agent, game: Game[Any]) -> None:
        super().__init__(game)
        places = {name: place for place, name in enumerate(input_names(game))}
        self.agent, self.places = agent, np.array([places[name] for name in input_names(agent.game)])

    def probabilities(self, decisions: Decisions) -> Floats:
        seen = decisions.observations[:, self.places]
        return self.agent.mixes(
            Decisions(self.agent.game, [], decisions.seats, observations=seen, masks=decisions.masks)
        )


def among_hints(agent: Agent) -> Agent:
    """An agent that plays just as this one does, in its game with hints."""
    game = with_hints(agent.game)
    if game is agent.game:
        return agent
    if isinstance(agent, Hinted):
        return agent.agent
    if agent.known_as:
        return type(agent)(game)
    return _Unhinted(agent, game) if agent.sees_only_observations else Hinted(agent, game)
