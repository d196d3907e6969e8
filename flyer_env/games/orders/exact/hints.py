"""`Hints` in every state of a frame at once, so that the observation and the scripted player serve for arrays."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from flyer_env.games.orders.exact.axes import Axis, Frame, Values
from flyer_env.games.orders.exact.rules import Rules
from flyer_env.games.orders.hints import Hints
from flyer_env.games.orders.state import Order, Phase, Place, State, Unit, Units
from flyer_env.games.orders.turn import Move


class PairTables:
    """Each number depends on two units, so it is worked out once for each pair of their bodies."""

    def __init__(self, hints: Hints, rules: Rules) -> None:
        self.hints, self.rules = hints, rules
        self.gain, self.threat = cache(self._gain), cache(self._threat)

    def _gain(self, move: Move, own: Axis, other: Axis) -> Values:
        return _table(own, other, lambda unit, target: self.hints.gain(move, unit, target))

    def _threat(self, own: Axis, order: Order, other: Axis) -> Values:
        return _table(own, other, lambda unit, enemy: self.hints.threat(other.index, enemy, own.index, unit, order))


def _table(own: Axis, other: Axis, number: Callable[[Unit, Unit], float]) -> Values:
    """It is 0 unless both are on the table."""
    table = np.array(
        [[number(u, t) if u.place is t.place is Place.TABLE else 0.0 for t in other.units] for u in own.units]
    )
    return (table if own.index < other.index else table.T).reshape(
        np.broadcast_shapes(own.alive.shape, other.alive.shape)
    )


class FrameHints(Hints):
    """It takes the units from its frame, and ignores those that it is given."""

    def __init__(self, tables: PairTables, frame: Frame) -> None:
        self.forces, self.turns = tables.rules.forces, tables.rules.turns
        self.tables, self.frame = tables, frame

    def gain(self, move: Move, unit: Unit, target: Unit) -> Any:
        return self.tables.gain(move, self.frame[move.attacker], self.frame[move.enemy])

    def of_order(self, state: State, flyer: int, order: Order) -> Any:
        own = self.tables.rules.ordered(self.frame[flyer], order).after
        best: Any = -np.inf
        for move, legal in self.tables.rules.moves(Phase.SHOOTING, self.frame, own).items():
            best = np.maximum(best, np.where(legal, self.tables.gain(move, own, self.frame[move.enemy]), -np.inf))
        return np.where(best == -np.inf, 0.0, best)

    def exposure(self, units: Units, flyer: int, order: Order) -> Any:
        return sum(
            self.tables.threat(self.frame[flyer], order, self.frame[enemy]) for enemy in self.forces.reach[flyer]
        )
