"""What the induction will cost, from counts alone, so that a scenario past the limits is refused at once.

The rates are fitted to random scenarios on one core. A run is usually within a factor of two of its estimate.
"""

from __future__ import annotations

from functools import cached_property
from math import prod
from typing import NamedTuple

from flyer_env.exact.solver import check_needs
from flyer_env.games.orders.exact.starts import stances_at_start
from flyer_env.games.orders.size import count_bodies, orders_ever
from flyer_env.games.orders.state import Order, Place
from flyer_env.games.orders.turn import ATTACKING_ORDERS, Turns
from flyer_env.games.orders.units import Flyer
from flyer_env.games.solver import Needs, Policy

MINUTES_TO_GRADE = 20
"""Longer than for a solve, since no simulation can stand in for it."""


class Work(NamedTuple):
    """Counts for one side's turn, or what each costs."""

    arrays: float
    entries: float
    """Of all those arrays."""
    starts: float
    """The states in which the turn can begin."""


_SWEEP = Work(1.3e-5, 6e-11, 1.5e-7)
_SHOWING_OBSERVATIONS, _SHOWING_STATES = Work(5e-5, 2.4e-7, 0), Work(5e-5, 5e-6, 0)
"""For both seats, to a network of the default size and to rules like `scripted`'s."""
_BYTES_KEPT = Work(0, 0, 8)
_SECONDS_OF_ODDS, _SECONDS_OF_HINTS = 2.3e-7, 2e-5
_BYTES_OF_A_START, _BYTES_OF_ODDS = 40, 20


class Budget:
    def __init__(self, turns: Turns, title: str, observation_size: int) -> None:
        self.turns, self.title, self.observation_size = turns, title, observation_size
        self.bodies = list(map(count_bodies, turns.forces.profiles))

    def needs(self, policy: Policy | None = None) -> Needs:
        starts = max(work.starts for work in self._work)
        seconds = self._at(_SWEEP) + self._odds * _SECONDS_OF_ODDS
        memory = starts * _BYTES_OF_A_START + self._odds * _BYTES_OF_ODDS
        check_needs(Needs(seconds, memory, 0), self.title)
        if policy and policy.known_as != "nash":
            seconds += 2 * self._at(_SWEEP) + self._odds * _SECONDS_OF_HINTS * (policy.known_as != "uniform")
            if not policy.known_as:
                seconds += self._at(_SHOWING_OBSERVATIONS if policy.sees_only_observations else _SHOWING_STATES)
                memory += prod(count + 1.0 for count, _ in self.bodies) * self.observation_size * 8
            check_needs(Needs(seconds, memory, 0), self.title, "grade this agent", MINUTES_TO_GRADE)
        return Needs(seconds, memory, self._at(_BYTES_KEPT))

    def _at(self, rates: Work) -> float:
        """The very first turn begins in one state, and is not counted."""
        first, second = (sum(count * rate for count, rate in zip(work, rates, strict=True)) for work in self._work)
        return first * (self.turns.last_turn - 1) + second * self.turns.last_turn

    @cached_property
    def _odds(self) -> float:
        """In proportion to the entries of every attack's matrix."""
        counts, reach = [count + 1.0 for count, _ in self.bodies], self.turns.forces.reach
        return sum(
            own * counts[i] * (own + counts[i]) for own, enemies in zip(counts, reach, strict=True) for i in enemies
        )

    @cached_property
    def _work(self) -> list[Work]:
        factors = ([self._factors(index, side) for index in range(len(self.bodies))] for side in (0, 1))
        return [Work(*map(prod, zip(*each, strict=True))) for each in factors]

    def _factors(self, index: int, side: int) -> Work:
        """What one unit multiplies each count by."""
        count, steady = self.bodies[index]
        plays = self._plays(index) if index in self.turns.forces.sides[side] else 1
        wreck = index not in self.turns.forces.flyers
        axes = [
            (plays if stance.place is Place.TABLE else 1.0, {"any": count, "steady": steady}.get(damage, 1.0) + wreck)
            for stance, damage in stances_at_start(self.turns, index, side)
        ]
        return Work(
            float(sum(ways for ways, _ in axes)),
            float(sum(ways * length for ways, length in axes)),
            float(sum(length for _, length in axes)),
        )

    def _plays(self, index: int) -> int:
        """The ways in which a unit can spend its turn."""
        profile, targets = self.turns.forces.profiles[index], len(self.turns.forces.reach[index])
        if not isinstance(profile, Flyer):
            return int((1 + targets) ** (bool(profile.weapons) + (index in self.turns.leapers)))
        orders = orders_ever(self.turns.forces, self.turns, index)
        return len(orders) + targets * (len(orders & {*ATTACKING_ORDERS, Order.DISENGAGE}) + min(2, profile.bombs))
