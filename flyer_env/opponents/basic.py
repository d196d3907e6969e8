"""The agents that follow from a game alone."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from flyer_env.exact import graph_of, is_solvable, solution_of
from flyer_env.exact.arrays import Floats
from flyer_env.games.base import Game
from flyer_env.opponents.agent import Agent, Decisions, StateByState
from flyer_env.opponents.lookahead import BestResponse, Lookahead


class TableAgent(Agent):
    """Plays from chances by node, seat and action of the game's graph."""

    fixed = True

    def __init__(self, game: Game[Any], table: Floats) -> None:
        super().__init__(game)
        self._table = table

    def probabilities(self, decisions: Decisions) -> Floats:
        return self._table[list(map(graph_of(self.game).node, decisions.states)), decisions.seats]

    def knows(self, state: Any) -> bool:
        return state in graph_of(self.game)

    def table(self) -> Floats:
        return self._table.copy()


class Uniform(Agent):
    """Chooses at random, with every legal action alike."""

    fixed = sees_only_observations = True
    known_as = "uniform"

    def probabilities(self, decisions: Decisions) -> Floats:
        chances: Floats = decisions.masks / decisions.masks.sum(axis=1, keepdims=True)
        return chances

    def mix(self, state: Any, seat: int) -> dict[int, float]:
        legal = self.game.legal_actions(state, seat)
        return dict.fromkeys(legal, 1 / len(legal))


class Scripted(StateByState):
    """The game's own rules of thumb."""

    known_as = "scripted"

    def choose(self, state: Any, seat: int) -> Mapping[int, float]:
        return self.game.scripted(state, seat)


def nash(game: Game[Any]) -> Agent:
    """Plays perfectly, by the game's equilibrium."""
    return TableAgent(game, solution_of(game).policy) if is_solvable(game) else Lookahead(game, whole_game=True)


def blind(game: Game[Any]) -> TableAgent:
    """Hidden picks by a fair die, and every other choice as `nash` makes it."""
    hidden = graph_of(game).simultaneous[:, None, None]
    return TableAgent(game, np.where(hidden, Uniform(game).table(), solution_of(game).policy))


def best_response(agent: Agent) -> Agent:
    """The exact best reply to an agent, in both seats."""
    game = agent.game
    return (
        TableAgent(game, solution_of(game).best_response(agent.table())) if is_solvable(game) else BestResponse(agent)
    )
