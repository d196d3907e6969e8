"""The players that can be graded. Each gives its chances in every state of a decision's frame."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from flyer_env.games.orders import scripted
from flyer_env.games.orders.exact.axes import Axis, Mask, Values
from flyer_env.games.orders.exact.choice import Decision
from flyer_env.games.orders.exact.prospects import FrameProspects, PairTables
from flyer_env.games.orders.turn import Play
from flyer_env.games.solver import Asked

if TYPE_CHECKING:
    from flyer_env.games.orders.game import Orders

_BATCH = 2048
"""Few enough decisions for a network's layers to stay in the cache."""


def uniform(decision: Decision) -> dict[Play, Values]:
    return {play: legal / decision.options for play, legal in decision.legal.items()}


def rules_of_thumb(tables: PairTables, decision: Decision) -> dict[Play, Mask]:
    """`scripted.choose`, which also takes the first of equals."""
    state, choices, legal = decision.state, decision.choices, decision.legal
    prospects, units = FrameProspects(tables, decision.frame), state.units
    gains: dict[Play, Any] = {
        move: np.where(legal[move], prospects.gain(move, units[move.attacker], units[move.enemy]), -np.inf)
        for move in choices.attacks
    }
    if not choices.orders:
        return _first_best({None: 0.0, **gains})
    worth: dict[Play, Any] = {
        order: np.where(legal[order], scripted.worth(prospects, state, choices.flyer, order), -np.inf)
        for order in choices.orders
    }
    best = np.max(np.broadcast_arrays(*worth.values()), axis=0) if gains else 0.0
    for move in choices.attacks:
        gains[move] = np.where(scripted.bombs(prospects, state, choices, move, gains[move], best), gains[move], -np.inf)
    runs = _first_best({None: -np.inf, **gains})
    no_run = runs.pop(None)
    return runs | {order: chosen & no_run for order, chosen in _first_best(worth).items()}


def _first_best(scores: Mapping[Play, Any]) -> dict[Play, Mask]:
    best: Any = -np.inf
    for score in scores.values():
        best = np.maximum(best, score)
    chosen, open_still = {}, np.True_
    for play, score in scores.items():
        chosen[play] = open_still & (score == best)
        open_still = open_still ^ chosen[play]
    return chosen


class Asking:
    """Any other player, which is shown each state as the game would show it."""

    def __init__(self, game: Orders, tables: PairTables, asked: Asked) -> None:
        self.game, self.tables, self.asked = game, tables, asked
        self._features = cache(self._unit_features)

    def __call__(self, decision: Decision) -> dict[Play, Values]:
        shape, seat = tuple(map(len, decision.frame)), decision.choices.seat
        actions = {play: self.game.action_of(play) for play in decision.legal}
        masks = np.zeros((*shape, len(self.game.actions)), np.int8)
        for play, legal in decision.legal.items():
            masks[..., actions[play]] = legal
        observations = self._observations(decision, masks).reshape(-1, self.game.observation_size)
        masks = masks.reshape(len(observations), -1)
        chances = masks.astype(np.float64)
        free = np.flatnonzero(np.broadcast_to(decision.options > 1, shape))
        for first in range(0, len(free), _BATCH):
            rows = free[first : first + _BATCH]
            states = self._states(decision, np.unravel_index(rows, shape)) if self.asked.needs_states else []
            chances[rows] = self.asked.mixes(states, seat, observations[rows], masks[rows])
        return {play: chances[:, action].reshape(shape).copy() for play, action in actions.items()}

    def _states(self, decision: Decision, places: tuple[NDArray[np.intp], ...]) -> list[Any]:
        columns = (
            map(axis.units.__getitem__, rows.tolist()) for axis, rows in zip(decision.frame, places, strict=True)
        )
        return [decision.state._replace(units=units) for units in zip(*columns, strict=True)]

    def _observations(self, decision: Decision, masks: NDArray[np.int8]) -> NDArray[np.float32]:
        state, choices, frame = decision.state, decision.choices, decision.frame
        observer = self.game.observer
        prospects = np.zeros((*masks.shape[:-1], observer.decision_size), np.float32)
        observer.fill_decision(np.moveaxis(prospects, -1, 0), FrameProspects(self.tables, frame), state, choices)
        prospects[..., observer.forces.slots :] *= masks[..., self.game.actions_described]
        parts = [*observer.board(state, choices.seat, list(map(self._features, frame))), prospects]
        return np.concatenate([np.broadcast_to(part, (*masks.shape[:-1], part.shape[-1])) for part in parts], axis=-1)

    def _unit_features(self, axis: Axis) -> NDArray[np.float32]:
        return axis.spread([self.game.observer.units[axis.index, unit] for unit in axis.units])
