"""Agents made from other things: a plain function, or an agent of the tactics game."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from flyer_env.errors import InputError
from flyer_env.exact import graph_of
from flyer_env.exact.arrays import Floats
from flyer_env.games.base import Actions, Game
from flyer_env.games.dogfight import Dogfight, full_view
from flyer_env.opponents.agent import Agent, Decisions
from flyer_env.opponents.basic import nash
from flyer_env.tactics import Tactics, full_game, tactics_of

Function = Callable[[NDArray[np.float32], NDArray[np.int8]], ArrayLike]
"""From a batch of observations and a batch of masks to a batch of probabilities."""


class FunctionAgent(Agent):
    sees_only_observations = True

    def __init__(self, game: Game[Any], function: Function, *, fixed: bool = False) -> None:
        super().__init__(game)
        self.function, self.fixed = function, fixed

    def probabilities(self, decisions: Decisions) -> ArrayLike:
        return self.function(decisions.observations, decisions.masks.copy())


class WithNashChoices(Agent):
    """An agent of the tactics game in the whole Dogfight."""

    remark = "This agent only picks, so nash makes its winner's choices."

    def __init__(self, picker: Agent, tactics: Tactics) -> None:
        super().__init__(tactics.full)
        self.picker, self.chooser, self.fixed = picker, nash(tactics.full), picker.fixed
        graph = graph_of(tactics.full)
        if not all(picker.knows(graph.states[node]) for node in np.flatnonzero(graph.simultaneous)):
            self.remark += " Where those choices never lead, its table has no entry, and it picks by a fair die."

    def probabilities(self, decisions: Decisions) -> Floats:
        chances = np.array(self.chooser.probabilities(decisions), dtype=np.float64)
        picks = len(self.picker.game.actions)
        rows = np.flatnonzero(decisions.masks[:, :picks].all(axis=1)).tolist()
        chances[rows, :picks] = 1 / picks
        if rows := [row for row in rows if self.picker.knows(decisions.states[row])]:
            states, seats = [decisions.states[row] for row in rows], [decisions.seats[row] for row in rows]
            seen, masks = decisions.observations[rows], decisions.masks[rows, :picks]
            asked = Decisions(self.picker.game, states, seats, observations=seen, masks=masks)
            chances[rows, :picks] = self.picker.mixes(asked)
        return chances


def in_view_of(size: int, game: Game[Any]) -> Game[Any]:
    """The game as it must be seen by an agent whose observations have this size. Only a Dogfight has two views."""
    whole = full_game(game)
    if not isinstance(whole, Dogfight) or (size == full_view.SIZE) == isinstance(whole, full_view.FullView):
        return game
    if whole.options.electives:
        raise InputError("the agent was trained with full_view, so it cannot play with electives")
    twin = full_view.with_other_view(whole)
    return twin if whole is game else tactics_of(twin)


class Transferred(Agent):
    """An agent in a game that has the states of its own: under other options or observations, or with only picks."""

    def __init__(self, agent: Agent, game: Game[Any]) -> None:
        super().__init__(game)
        self.agent, self.fixed, self.has_memory = agent, agent.fixed, agent.has_memory

    def probabilities(self, decisions: Decisions) -> Floats:
        mixes = self.agent.mixes(Decisions(self.agent.game, decisions.states, decisions.seats))
        return mixes[:, : len(self.game.actions)]

    def knows(self, state: Any) -> bool:
        return self.agent.knows(state)

    def start_match(self) -> None:
        self.agent.start_match()

    def reveal(self, state: Any, seat: int, actions: Actions) -> None:
        self.agent.reveal(state, seat, actions)
