"""The state of a battle in which units decide one at a time."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Generic, NamedTuple, Protocol, TypeVar

from flyer_env.tabletop.damage_tables import VehicleState
from flyer_env.tabletop.geometry import Point


class Positioned(Hashable, Protocol):
    @property
    def place(self) -> str: ...
    @property
    def at(self) -> Point: ...
    @property
    def heading(self) -> float: ...
    @property
    def origin(self) -> Point: ...


P = TypeVar("P", bound=Positioned)
X = TypeVar("X")


class State(NamedTuple, Generic[P, X]):
    """Units are numbered through both forces, the first seat's first."""

    turn: int
    phase: str
    actor: int | None
    """The unit whose go it is."""
    decision: str | None
    """What its owner has to decide."""
    conditions: tuple[VehicleState, ...]
    pieces: tuple[P, ...]
    notes: X
    """Whatever else a game has to remember."""

    # These run at every step, and `_replace` is several times slower.

    def asking(self, decision: str | None) -> State[P, X]:
        return State(self.turn, self.phase, self.actor, decision, self.conditions, self.pieces, self.notes)

    def with_piece(self, unit: int, piece: P) -> State[P, X]:
        pieces = (*self.pieces[:unit], piece, *self.pieces[unit + 1 :])
        return State(self.turn, self.phase, self.actor, self.decision, self.conditions, pieces, self.notes)

    def with_condition(self, unit: int, condition: VehicleState) -> State[P, X]:
        conditions = (*self.conditions[:unit], condition, *self.conditions[unit + 1 :])
        return State(self.turn, self.phase, self.actor, self.decision, conditions, self.pieces, self.notes)

    def with_notes(self, notes: X) -> State[P, X]:
        return State(self.turn, self.phase, self.actor, self.decision, self.conditions, self.pieces, notes)

    def recovered(self, units: range) -> State[P, X]:
        """Once these units are no longer Shaken, Stunned or pinned."""
        state = self
        for unit in units:
            if self.conditions[unit].crew:
                state = state.with_condition(unit, self.conditions[unit].recovered())
        return state
