"""The players that can be graded. Each gives its chances in every state of a decision's frame."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flyer_env.games.orders import scripted
from flyer_env.games.orders.actions import FIRST_ATTACK, ORDERS, action_names, action_of
from flyer_env.games.orders.exact.axes import Axis, Mask, Values
from flyer_env.games.orders.exact.choice import Decision
from flyer_env.games.orders.exact.hints import FrameHints, PairTables
from flyer_env.games.orders.observation import Observer
from flyer_env.games.orders.turn import Play
from flyer_env.games.solver import Policy

_BATCH = 2048
"""Few enough decisions for a network's layers to stay in the cache."""


def uniform(decision: Decision) -> dict[Play, Values]:
    return {play: legal / decision.options for play, legal in decision.legal.items()}


def rules_of_thumb(tables: PairTables, decision: Decision) -> dict[Play, Mask]:
    """`scripted.choose`, which also takes the first of equals."""
    state, choices, legal = decision.state, decision.choices, decision.legal
    hints, units = FrameHints(tables, decision.frame), state.units
    gains: dict[Play, Any] = {
        move: np.where(legal[move], hints.gain(move, units[move.attacker], units[move.enemy]), -np.inf)
        for move in choices.attacks
    }
    if not choices.orders:
        return _first_best({None: 0.0, **gains})
    scores: dict[Play, Any] = {
        order: np.where(legal[order], scripted.order_score(hints, state, choices.flyer, order), -np.inf)
        for order in choices.orders
    }
    best = np.max(np.broadcast_arrays(*scores.values()), axis=0) if gains else 0.0
    for move in choices.attacks:
        gains[move] = np.where(scripted.bombs(hints, state, choices, move, gains[move], best), gains[move], -np.inf)
    runs = _first_best({None: -np.inf, **gains})
    no_run = runs.pop(None)
    return runs | {order: chosen & no_run for order, chosen in _first_best(scores).items()}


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

    def __init__(self, observer: Observer, tables: PairTables, policy: Policy) -> None:
        self.observer, self.tables, self.policy = observer, tables, policy
        self._actions = len(action_names(observer.forces))
        self._hinted = [*range(len(ORDERS))] * 2 + [*range(FIRST_ATTACK, FIRST_ATTACK + observer.forces.slots**2)]
        """The action that each hint in an observation is for."""
        self._features = cache(self._unit_features)

    def __call__(self, decision: Decision) -> dict[Play, Values]:
        shape, seat = tuple(map(len, decision.frame)), decision.choices.seat
        actions = {play: action_of(self.observer.forces, play) for play in decision.legal}
        masks = np.zeros((*shape, self._actions), np.int8)
        for play, legal in decision.legal.items():
            masks[..., actions[play]] = legal
        observations = self._observations(decision, masks).reshape(-1, self.observer.size)
        masks = masks.reshape(len(observations), -1)
        chances = masks.astype(np.float64)
        free = np.flatnonzero(np.broadcast_to(decision.options > 1, shape))
        for first in range(0, len(free), _BATCH):
            rows = free[first : first + _BATCH]
            states = [] if self.policy.sees_only_observations else self._states(decision, np.unravel_index(rows, shape))
            chances[rows] = self.policy.mixes_in(states, seat, observations[rows], masks[rows])
        return {play: chances[:, action].reshape(shape).copy() for play, action in actions.items()}

    def _states(self, decision: Decision, places: tuple[NDArray[np.intp], ...]) -> list[Any]:
        columns = (
            map(axis.units.__getitem__, rows.tolist()) for axis, rows in zip(decision.frame, places, strict=True)
        )
        return [decision.state._replace(units=units) for units in zip(*columns, strict=True)]

    def _observations(self, decision: Decision, masks: NDArray[np.int8]) -> NDArray[np.float32]:
        state, choices, frame = decision.state, decision.choices, decision.frame
        observer = self.observer
        hints = np.zeros((*masks.shape[:-1], observer.decision_size), np.float32)
        observer.fill_decision(np.moveaxis(hints, -1, 0), FrameHints(self.tables, frame), state, choices)
        hints[..., observer.forces.slots :] *= masks[..., self._hinted]
        parts = [*observer.board(state, choices.seat, list(map(self._features, frame))), hints]
        return np.concatenate([np.broadcast_to(part, (*masks.shape[:-1], part.shape[-1])) for part in parts], axis=-1)

    def _unit_features(self, axis: Axis) -> NDArray[np.float32]:
        return axis.spread([self.observer.units[axis.index, unit] for unit in axis.units])
