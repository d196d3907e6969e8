"""A primal-dual interior-point method that stays accurate inside very thin polytopes.

A point is held as its `room` to each wall, and each wall has a `price`. Newton's method minimises
`objective - barrier · Σ log room`, at whose minimum `room · price = barrier` for every wall. As the barrier falls, that
minimum runs along the *central path* to the objective's own.

Rooms span twenty powers of ten. So each step is found by an orthogonal projection and applied to the rooms themselves:
the normal equations, or subtracting payoffs afresh, would lose the small ones to rounding.
"""

from abc import ABC, abstractmethod

import numpy as np
from scipy.linalg import null_space, qr

from flyer_env.exact.matrix.small_tables import Floats

MOST_STEPS = 300


class CentralPath(ABC):
    """Rooms may move within the span of the columns of `span`, or, if those are `normals`, at right angles to it."""

    def __init__(self, room: Floats, price: Floats, span: Floats, normals: bool = False) -> None:
        self.room, self.price, self.span, self.normals = room, price, span, normals
        self.barrier = float((room * price).mean())

    @abstractmethod
    def derivatives(self) -> tuple[Floats, Floats]:
        """The objective's slope and curvature along each room."""

    def descend(self, barrier: float) -> None:
        """Follow the path down to this barrier."""
        for _ in range(MOST_STEPS):
            change = self._step()
            if self.barrier == barrier and change < 1e-2:
                break
            if change < 1:
                self.barrier = max(self.barrier / 30, barrier)

    def _step(self) -> float:
        """One Newton step. Returns the largest relative change that it called for."""
        slope, curvature = self.derivatives()
        unit = (curvature + self.price / self.room) ** -0.5
        growth = unit * self._allowed(unit * (self.barrier / self.room - slope), unit) / self.room
        price_growth = self.barrier / (self.room * self.price) - 1 - growth
        self.room = self.room * _kept_positive(growth)
        self.price = self.price * _kept_positive(price_growth)
        return float(max(np.abs(growth).max(), np.abs(price_growth).max()))

    def _allowed(self, move: Floats, unit: Floats) -> Floats:
        """The allowed move nearest to this one, with each room measured in its own `unit`."""
        scaled = self.span * unit[:, None] if self.normals else self.span / unit[:, None]
        # With the largest rows first and the columns pivoted, even the smallest rows keep their accuracy.
        order = np.argsort(-np.abs(scaled).max(axis=1))
        frame = np.empty_like(scaled)
        frame[order] = qr(scaled[order], mode="economic", pivoting=True)[0]
        along = frame @ (move @ frame)
        return move - along if self.normals else along


def shifts(picks: int) -> Floats:
    """Columns that span the changes to a mix which keep its total."""
    return np.asarray(null_space(np.ones((1, picks))))


def _kept_positive(growth: Floats) -> Floats:
    """Factors for as much of a relative change as stops short of 0."""
    return 1 + growth / max(1.0, -float(growth.min()) / 0.99)
