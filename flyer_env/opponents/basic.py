"""The agents that follow from a game alone."""

from __future__ import annotations

from typing import Any

import numpy as np

from flyer_env.exact import graph_of, solution_of
from flyer_env.exact.arrays import Floats
from flyer_env.games.base import Game
from flyer_env.opponents.agent import Agent, Decisions
from flyer_env.opponents.lookahead import Lookahead, own_solver_of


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
    """Every legal action alike."""

    fixed = sees_only_observations = True

    def probabilities(self, decisions: Decisions) -> Floats:
        chances: Floats = decisions.masks / decisions.masks.sum(axis=1, keepdims=True)
        return chances

    def mix(self, state: Any, seat: int) -> dict[int, float]:
        legal = self.game.legal_actions(state, seat)
        return dict.fromkeys(legal, 1 / len(legal))


class Scripted(Agent):
    """The game's own rules of thumb."""

    fixed = True

    def probabilities(self, decisions: Decisions) -> Floats:
        chances = np.zeros((len(decisions), len(self.game.actions)))
        for row, state, seat in zip(chances, decisions.states, decisions.seats, strict=True):
            mix = self.mix(state, seat)
            row[list(mix)] = list(mix.values())
        return chances

    def mix(self, state: Any, seat: int) -> dict[int, float]:
        legal = self.game.legal_actions(state, seat)
        return dict.fromkeys(legal, 0.0) | dict(self.game.scripted(state, seat)) if len(legal) > 1 else {legal[0]: 1.0}


def nash(game: Game[Any]) -> Agent:
    """The equilibrium."""
    if solver := own_solver_of(game):
        solver.seconds()  # a scenario past the limits is refused now, and not in the middle of play
        return Lookahead(game, whole_game=True)
    return TableAgent(game, solution_of(game).policy)


def blind(game: Game[Any]) -> TableAgent:
    """Hidden picks by a fair die, and every other choice as `nash` makes it."""
    hidden = graph_of(game).simultaneous[:, None, None]
    return TableAgent(game, np.where(hidden, Uniform(game).table(), solution_of(game).policy))


def best_response(agent: Agent) -> TableAgent:
    """The exact best reply to an agent, in both seats."""
    return TableAgent(agent.game, solution_of(agent.game).best_response(agent.table()))
