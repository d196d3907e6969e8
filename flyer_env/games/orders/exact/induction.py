"""The sweep from the last turn back to the first, and what is kept of it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy
from functools import cached_property, partial
from tempfile import TemporaryFile, gettempdir

import numpy as np

from flyer_env.games.orders.exact import players
from flyer_env.games.orders.exact.axes import Frame, Values
from flyer_env.games.orders.exact.budget import Budget
from flyer_env.games.orders.exact.choice import Player
from flyer_env.games.orders.exact.hints import PairTables
from flyer_env.games.orders.exact.one_turn import OneTurn
from flyer_env.games.orders.exact.rules import Rules
from flyer_env.games.orders.exact.starts import Starts
from flyer_env.games.orders.observation import Observer
from flyer_env.games.orders.state import Phase, State
from flyer_env.games.solver import Needs, Policy, ValueFunction
from flyer_env.memo import Memo

Clock = tuple[int, int]
"""A turn, and the side whose turn it is."""
_AFTER_THE_OPENING = 2, 0


class Induction:
    """A `Solver`. A seat that is not among `seated` plays its best."""

    def __init__(self, observer: Observer, title: str) -> None:
        self.observer, self.forces, self.turns = observer, observer.forces, observer.turns
        self.budget = Budget(self.turns, title, observer.size)
        self.clocks = [(turn + 1, side) for turn in range(self.turns.last_turn) for side in (0, 1)]
        self.seated: dict[int, Player] = {}
        self._kept: dict[Clock, Values] = {}
        self._values = Memo(self._value)

    @cached_property
    def rules(self) -> Rules:
        self.needs()  # it refuses a scenario whose bodies are too many to list
        return Rules(self.turns)

    @cached_property
    def starts(self) -> list[Starts]:
        return [Starts(self.turns, self.rules.axes, side) for side in (0, 1)]

    @cached_property
    def tables(self) -> PairTables:
        return PairTables(self.observer.hints, self.rules)

    def needs(self, policy: Policy | None = None) -> Needs:
        return self.budget.needs(policy)

    def forget(self) -> None:
        self._kept = {}

    def value(self, state: State) -> float:
        return self._values[state]

    def keep_everything(self) -> None:
        if self.clocks[-1] not in self._kept:
            self._kept = {clock: _on_disk(values) for clock, values in self._sweep()}

    def values_against(self, policy: Policy, seats: Sequence[int]) -> Iterator[ValueFunction]:
        self.needs(policy)
        known: dict[str, Player] = {
            "uniform": players.uniform,
            "scripted": partial(players.rules_of_thumb, self.tables),
        }
        player = known.get(policy.known_as) or players.Asking(self.observer, self.tables, policy)
        for seat in seats:
            against = copy(self)  # it shares the odds of every attack
            against.seated, against._kept = {} if policy.known_as == "nash" else {seat: player}, {}
            yield Memo(against._value).__getitem__

    def _value(self, state: State) -> float:
        turn, side, phase, units = state
        if phase is Phase.OVER:
            return self.forces.lead(units)
        place = self.starts[side].position(units) if phase is Phase.ORDERS and (turn, side) != self.clocks[0] else None
        if place:
            return float(self._at((turn, side))[place])
        return self._from(state, None if (turn, side) == self.clocks[-1] else self._at((turn + side, 1 - side)))

    def _at(self, clock: Clock) -> Values:
        if clock > _AFTER_THE_OPENING:
            self.keep_everything()
        elif not self._kept:
            self._kept = {clock: values for clock, values in self._sweep() if clock <= _AFTER_THE_OPENING}
        return self._kept[clock]

    def _sweep(self) -> Iterator[tuple[Clock, Values]]:
        """The values at the start of each side's turn, the last first. The very first has one state, and no array."""
        later = None
        for turn, side in reversed(self.clocks[1:]):
            starts, play = self.starts[side], self._turn((turn, side), later)
            later = np.empty(starts.shape)
            for frames in starts.batches():
                for frame, block in zip(frames, play.ordering(frames), strict=True):
                    later[starts.block(frame)] = block
            yield (turn, side), later

    def _from(self, state: State, later: Values | None) -> float:
        play, frame = self._turn((state.turn, state.side), later), self.rules.axes.only(state.units)
        values = next(play.ordering([frame])) if state.phase is Phase.ORDERS else play.attacking(state.phase, frame)
        return float(values.item())

    def _turn(self, clock: Clock, later: Values | None) -> OneTurn:
        turn, side = clock
        following = self._payoffs if later is None else partial(self.starts[1 - side].before, turn + side, later)
        return OneTurn(self.rules, turn, side, following, self.seated)

    def _payoffs(self, frame: Frame) -> Values:
        lost = [axis.spread([self.forces.points_lost(axis.index, unit) for unit in axis.units]) for axis in frame]
        return np.asarray(self.forces.lead_after(lost))


def _on_disk(values: Values) -> Values:
    """A whole game's arrays may not fit in memory, and play reads very little of them."""
    with TemporaryFile() as file:
        try:
            file.write(values.data)
            file.flush()
        except OSError as error:
            raise OSError(error.errno, error.strerror, gettempdir()) from None
        return np.asarray(np.memmap(file, values.dtype, "c", shape=values.shape))
