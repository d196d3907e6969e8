"""The states in which a side's turn can begin, as one array with each unit's stances end to end."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import product
from math import prod
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from flyer_env.dice import odds_of
from flyer_env.games.orders.exact.axes import Axes, Axis, Frame, Places, Values
from flyer_env.games.orders.exact.kernels import gathered, offsets
from flyer_env.games.orders.size import may_hover, orders_ever
from flyer_env.games.orders.state import Order, Place, Unit, Units
from flyer_env.games.orders.turn import CHASING_ORDERS, Turns
from flyer_env.tabletop.damage_tables import WRECK

Damage = Literal["any", "steady", "none", "wrecked"]
"""The bodies that a stance can have."""


def stances_at_start(turns: Turns, index: int, side: int) -> Iterator[tuple[Unit, Damage]]:
    """Shaken wears off in a unit's own turn, so only a Dogfight or a parting shot leaves it Shaken for the enemy's."""
    forces = turns.forces
    own, flyer = index in forces.sides[side], forces.flyers.get(index)
    if not flyer:
        yield Unit(WRECK), "any" if own else "steady"
        return
    orders = orders_ever(forces, turns, index)
    low = any(enemy not in forces.flyers or may_hover(forces, enemy) for enemy in forces.reach[index])
    held = orders | ({Order.GROUND_ATTACK} if low and flyer.bombs else set())
    if flyer.in_reserve:
        yield Unit(WRECK, Place.RESERVE), "none"
    for unloaded in (False, True) if flyer.can_unload else (False,):
        for order in [None] if own else (order for order in Order if order in held - {Order.DISENGAGE}):
            yield Unit(WRECK, order=order, unloaded=unloaded), "any" if own or order in CHASING_ORDERS else "steady"
        if Order.DISENGAGE in orders:
            yield Unit(WRECK, Place.DISENGAGED, unloaded=unloaded), "steady" if own else "any"
        yield Unit(WRECK, Place.DESTROYED, unloaded=unloaded), "wrecked"


class Starts:
    def __init__(self, turns: Turns, axes: Axes, side: int) -> None:
        self.turns, self.side = turns, side
        self.axes = [
            [self._axis(axes, index, *each) for each in stances_at_start(turns, index, side)]
            for index in range(len(axes.bodies))
        ]
        self.places = [Places(unit for axis in each for unit in axis.units) for each in self.axes]
        self.shape = tuple(map(len, self.places))
        self._arrivals = cache(self._arrival)

    def _axis(self, axes: Axes, index: int, stance: Unit, damage: Damage) -> Axis:
        """A ground unit's wreck is on its one axis, where a flyer's is a stance of its own."""
        forces = self.turns.forces
        standing = axes.bodies[index][index in forces.flyers :]
        bodies = {
            "any": standing,
            "steady": [body for body in standing if not body.is_rattled],
            "none": [forces.at_start(index).body],
            "wrecked": [WRECK],
        }
        return axes.of(index, stance, bodies[damage])

    def batches(self) -> Iterator[list[Frame]]:
        """Every frame, gathered by the stances of the side whose turn it is."""
        own, enemy = (self.turns.forces.sides[side] for side in (self.side, 1 - self.side))
        for ours in product(*self.axes[own.start : own.stop]):
            yield [
                theirs + ours if self.side else ours + theirs
                for theirs in product(*self.axes[enemy.start : enemy.stop])
            ]

    def block(self, frame: Frame) -> tuple[slice, ...]:
        firsts = (places[axis.units[0]] for places, axis in zip(self.places, frame, strict=True))
        return tuple(slice(first, first + len(axis)) for first, axis in zip(firsts, frame, strict=True))

    def position(self, units: Units) -> tuple[int, ...] | None:
        found = tuple(places.get(unit, -1) for places, unit in zip(self.places, units, strict=True))
        return None if -1 in found else found

    def before(self, turn: int, values: Values, frame: Frame) -> Values:
        """From the values at the start of this turn, those as the last one ends: before the rolls to arrive."""
        half, mean = len(frame) // 2, None
        for ways in product(*(self._arrivals(turn, axis) for axis in frame)):
            chances, steps = zip(*ways, strict=True)
            found = gathered(values.ravel(), offsets(steps[:half]), offsets(steps[half:]))
            if (chance := prod(chances)) < 1:
                found *= chance
            mean = found if mean is None else np.add(mean, found, out=mean)
        assert mean is not None
        return mean.reshape(tuple(map(len, frame)))

    def _arrival(self, turn: int, axis: Axis) -> list[tuple[float, NDArray[np.int64]]]:
        """Each result of the roll: its chance, and where it takes each unit. A wreck has only one."""
        index, stride = axis.index, prod(self.shape[axis.index + 1 :])
        rolls = index in self.turns.forces.side_flyers[self.side]
        odds = [odds_of(self.turns.at_its_turn, index, unit, turn) if rolls else {unit: 1.0} for unit in axis.units]
        return [
            (chance, stride * np.array([self.places[index][list(each)[result % len(each)]] for each in odds]))
            for result, chance in enumerate(odds[-1].values())
        ]
