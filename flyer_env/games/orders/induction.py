"""Backward induction over arrays, for scenarios with far too many states to list.

An array has an axis for each unit, and holds the first seat's value for every way in which they can stand. An attack
changes only two units, so it is one sparse product for all of those states at once. Orders, and who has yet to
attack, are followed by recursion. Only the arrays at the start of each side's turn are kept.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flyer_env.dice import Odds, odds_of
from flyer_env.games.orders.attacks import Pair
from flyer_env.games.orders.axes import Axis, Stance, Step, Values, spread, ways_to_stand
from flyer_env.games.orders.forces import Forces
from flyer_env.games.orders.size import orders_ever
from flyer_env.games.orders.state import Order, Phase, Place, State, Unit
from flyer_env.games.orders.turn import (
    ATTACKING_ORDERS,
    CHASING_ORDERS,
    NEEDING_A_TARGET,
    Turns,
    departed,
    exchange,
    is_screened,
)
from flyer_env.memo import Memo

MAX_ENTRIES = 3_000_000
"""Of one array, with all of a side's flyers on the table."""
MAX_WORK = 5e9
"""Entries, times the attacks that are worked out on each: about two minutes."""
_WORK_OF_A_PAIR = 50_000
"""The odds of two units' attacks, for one way in which they can stand."""

Frame = tuple[Axis, ...]
"""Each unit's axis."""
Tally = tuple[int, ...]
"""The enemies that have been attacked in the air this turn, once for each attack."""


class Induction:
    def __init__(self, forces: Forces, turns: Turns) -> None:
        self.forces, self.turns = forces, turns
        self.axis = cache(lambda index, *stances: Axis(forces, index, stances))
        self.orders = {index: [o for o in Order if o in orders_ever(forces, turns, index)] for index in forces.flyers}
        self.attack, self.open = cache(self._attack), cache(self._open)
        self._starts = Memo(self._start)

    def away(self, index: int) -> list[Stance]:
        flyer = self.forces.flyers[index]
        places = {Place.RESERVE: flyer.in_reserve, Place.DISENGAGED: Order.DISENGAGE in self.orders[index]}
        return [place for place, possible in places.items() if possible]

    def stances(self, index: int, side: int) -> list[Stance]:
        """At the start of this side's turn."""
        if index not in self.forces.flyers:
            return [Place.TABLE, Place.DESTROYED]
        if index in self.forces.sides[side]:
            return [Place.TABLE, Place.DESTROYED, *self.away(index)]
        bombs = any(weapon.is_bomb for weapon in self.forces.flyers[index].weapons)
        held = {*self.orders[index], *[Order.GROUND_ATTACK] * bombs} - {Order.DISENGAGE}
        return [*(order for order in Order if order in held), Place.DESTROYED, *self.away(index)]

    def frame(self, side: int) -> Frame:
        return tuple(self.axis(index, *self.stances(index, side)) for index in range(len(self.forces.profiles)))

    def fits(self) -> bool:
        """Whether it takes little enough time and memory. This is quick."""
        forces, work = self.forces, 0.0
        for side, own in enumerate(forces.sides):
            lengths = [
                ways_to_stand(forces, index) * (1 if index in own else len(self.stances(index, side)) - 1) + 1
                for index in range(len(forces.profiles))
            ]
            if prod(lengths) > MAX_ENTRIES:
                return False
            armed = [index for index in own if index in forces.flyers or forces.profiles[index].weapons]
            plans = prod(2 * len(self.orders.get(index, [None])) for index in armed)
            work += prod(lengths) * plans * len(forces.sides[1 - side]) * self.turns.last_turn
            work += _WORK_OF_A_PAIR * sum(lengths[i] * lengths[enemy] for i in armed for enemy in forces.reach[i])
        return work <= MAX_WORK

    def value(self, state: State) -> float | None:
        """None unless a side is about to give its first Order. The very first turn has no array."""
        turn, side, phase, units = state
        ordered = any(units[index].order for index in self.forces.side_flyers[side])
        if phase is not Phase.ORDERS or ordered or (turn, side) == (1, 0):
            return None
        return float(self._starts[turn, side][tuple(map(Axis.find, self.frame(side), units))])

    def _start(self, key: tuple[int, int]) -> Values:
        turn, side = key
        following = self._starts[turn + side, 1 - side] if key != (self.turns.last_turn, 1) else None
        return _Turn(self, turn, side, following).start(self.frame(side), self.forces.side_flyers[side])

    def _open(self, phase: Phase, index: int, own: Axis, enemy: int, other: Axis) -> NDArray[np.int8]:
        """By the two units' axes: 0 where there is no attack, 1 where there is, and 2 where an escort would stop it."""

        def kind(unit: Unit, target: Unit) -> int:
            move = unit.place is target.place is Place.TABLE and self.turns.open[phase, index, unit, enemy, target]
            return 1 + is_screened(move, target) if move else 0

        return np.array([[kind(unit, target) for target in other.units] for unit in own.units], np.int8)

    def _attack(self, phase: Phase, index: int, own: Axis, enemy: int, other: Axis, after: Frame, earlier: int) -> Step:
        """`after` is the two units' axes once it is made, and `earlier` counts the attacks on this enemy."""
        ready = phase in (Phase.SHOOTING, Phase.ASSAULT)

        def odds(unit: Unit, target: Unit) -> Odds[Pair]:
            move = unit.place is target.place is Place.TABLE and self.turns.open[phase, index, unit, enemy, target]
            if not move:
                return {}
            return exchange.odds(self.forces, move, unit._replace(ready=ready), target._replace(attackers=earlier))

        return Step.of(odds, {index: own, enemy: other}, after)  # type: ignore[arg-type]


class _Turn:
    """One side's turn. Each method gives the values, over a frame, from that point of the turn on."""

    def __init__(self, induction: Induction, turn: int, side: int, following: Values | None) -> None:
        self.induction, self.forces, self.turns = induction, induction.forces, induction.turns
        self.turn, self.side, self.following = turn, side, following
        self.flyers = self.forces.side_flyers[side]
        self.ground = frozenset(self.forces.sides[side]) - set(self.flyers)

    def start(self, frame: Frame, flyers: list[int]) -> Values:
        """A flyer that is away takes no part, so those states are worked out apart."""
        if not flyers:
            return self.bombing(frame)
        index, *others = flyers
        axes = [self.on(index, Place.TABLE), self.induction.axis(index, *self.induction.away(index))]
        return np.concatenate([self.start(_with(frame, index, axis), others) for axis in axes if axis], index)

    def bombing(self, frame: Frame) -> Values:
        best = self.ordering(frame, frozenset())
        for index in self.waiting(frame):
            after = _with(frame, index, self.on(index, Order.GROUND_ATTACK))
            later = cache(partial(self.bombing, after))
            for enemy in self.forces.reach[index]:
                best = self.attacked(best, Phase.ORDERS, frame, index, enemy, after, later)
        return best

    def ordering(self, frame: Frame, ready: frozenset[int]) -> Values:
        if not (waiting := self.waiting(frame)):
            return self.phase(Phase.SHOOTING, frame, ready | self.ground)
        index, best = waiting[0], None
        for order in sorted(self.induction.orders[index], key=lambda order: order is not Order.EVASIVE_ACTION):
            if not self.turns.allows(order, self.turn, index):
                continue
            after = _with(frame, index, self.on(index, order))
            allowed = np.full((1,) * len(frame), order not in NEEDING_A_TARGET)
            for enemy in self.forces.reach[index]:
                allowed = allowed | (self.open(Phase.SHOOTING, after, index, enemy) > 0)
            later = self.ordering(after, ready | {index} if order in ATTACKING_ORDERS else ready)
            worth = _changed(later, index, frame, after, partial(self.turns.ordered, index, order))
            best = worth if best is None else _better(self.side, best, worth, allowed)
        assert best is not None  # Evasive Action comes first, and is always allowed
        return best

    def phase(self, phase: Phase, frame: Frame, ready: frozenset[int]) -> Values:
        leapers = self.ground.intersection(self.turns.leapers)
        rest = self.phase(Phase.ASSAULT, frame, leapers) if leapers and phase is Phase.SHOOTING else self.parting(frame)

        @cache
        def values(ready: frozenset[int], tally: Tally) -> Values:
            best = rest
            for index in ready:
                best = _changed(best, index, frame, frame, Unit.stood_down)
            for index in ready:
                for enemy in self.forces.reach[index]:
                    counted = frame[index].stances[0] in CHASING_ORDERS and len(ready & {*self.flyers}) > 1
                    later = partial(values, ready - {index}, tuple(sorted((*tally, enemy))) if counted else tally)
                    best = self.attacked(best, phase, frame, index, enemy, frame, later, tally.count(enemy))
            return best

        first = values(ready, ())
        values.cache_clear()  # it refers to itself, so its arrays would wait for the collector
        return first

    def parting(self, frame: Frame) -> Values:
        index = next((index for index in self.flyers if Order.DISENGAGE in frame[index].stances), None)
        if index is None:
            return self.end(frame)
        after = _with(frame, index, self.on(index, Place.DISENGAGED))
        later = self.parting(after)
        best = _changed(later, index, frame, after, departed)
        for enemy in self.forces.reach[index]:
            best = self.attacked(best, Phase.PARTING_SHOT, frame, enemy, index, after, lambda: later)
        return best

    def end(self, frame: Frame) -> Values:
        forces = self.forces
        if self.following is None:
            lost = (
                spread(np.array([forces.points_lost(index, unit) for unit in axis.units]), [index], len(frame))
                * (1 if index in forces.sides[1] else -1)
                for index, axis in enumerate(frame)
            )
            return np.asarray(sum(lost) / forces.larger_points)
        values, after = self.following, self.induction.frame(1 - self.side)
        for index in self.flyers:
            values = _changed(values, index, frame, after, lambda unit: unit)
        for index in forces.side_flyers[1 - self.side]:
            arrival = partial(self._arrival, index)
            values = Step.of(arrival, {index: frame[index]}, [after[index]]).worth(values)
        return values

    def _arrival(self, index: int, unit: Unit) -> Odds[tuple[Unit, ...]]:
        return odds_of(lambda dice: (self.turns.at_its_turn(dice, index, unit, self.turn + self.side),))

    def on(self, index: int, stance: Stance) -> Axis:
        return self.induction.axis(index, stance, Place.DESTROYED)

    def waiting(self, frame: Frame) -> list[int]:
        return [index for index in self.flyers if Place.TABLE in frame[index].stances]

    def open(self, phase: Phase, frame: Frame, index: int, enemy: int) -> NDArray[np.int8]:
        return spread(self.induction.open(phase, index, frame[index], enemy, frame[enemy]), [index, enemy], len(frame))

    def attacked(
        self,
        best: Values,
        phase: Phase,
        frame: Frame,
        index: int,
        enemy: int,
        after: Frame,
        later: Callable[[], Values],
        earlier: int = 0,
    ) -> Values:
        """`best`, or this attack wherever it can be made and is better for its side."""
        kinds = self.open(phase, frame, index, enemy)
        if not kinds.any():
            return best
        escorted: Any = False
        for other in self.forces.reach[index]:
            escorted = escorted | spread(
                frame[other].where(lambda unit: unit.order is Order.ESCORT), [other], len(frame)
            )
        pair = after[index], after[enemy]
        step = self.induction.attack(phase, index, frame[index], enemy, frame[enemy], pair, earlier)
        side = int(index in self.forces.sides[1])
        return _better(side, best, step.worth(later()), (kinds == 1) | (kinds == 2) & np.logical_not(escorted))


def _with(frame: Frame, index: int, axis: Axis) -> Frame:
    return (*frame[:index], axis, *frame[index + 1 :])


def _changed(later: Values, index: int, frame: Frame, after: Frame, change: Callable[[Unit], Unit]) -> Values:
    """The values before a change to one unit that needs no dice. A wreck stays a wreck."""
    changed = (unit if unit.place is Place.DESTROYED else change(unit) for unit in frame[index].units)
    return later.take(list(map(after[index].find, changed)), axis=index)


def _better(side: int, best: Values, other: Values, allowed: NDArray[np.bool_]) -> Values:
    return (np.minimum if side else np.maximum)(best, other, out=best.copy(), where=allowed)
