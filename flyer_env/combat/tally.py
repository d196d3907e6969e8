"""Exact odds that count a flyer's lost weapons without naming them.

Lost weapons are drawn evenly, and which they are matters only when their flyer fires. Drawing them just then spares
a state for every set of losses. So this serves an exchange in which each flyer fires its own weapons once at most.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from flyer_env.combat import exact
from flyer_env.combat.gunnery import Battery, Gunnery, Volley
from flyer_env.dice import Odds
from flyer_env.jit import kernel
from flyer_env.memo import Memo
from flyer_env.rules.condition import Condition, unpacked
from flyer_env.rules.gun import bit_count
from flyer_env.rules.sheet import Sheet


class Tally(NamedTuple):
    """A `Condition` with just the number of weapons that damage can still take."""

    hull_points: int
    weapons: int = 0
    crew: bool = False
    """Whether it is Shaken or Stunned, which are alike to a volley."""
    used: int = 0

    @classmethod
    def of(cls, flyer: Sheet, condition: Condition) -> Tally:
        if not condition.hull_points:
            return cls(0)
        return cls(
            condition.hull_points, bit_count(condition.weapons & flyer.losable), bool(condition.crew), condition.used
        )


class Tallies:
    """The volleys of a `Gunnery`, from a shooter that has lost some of its weapons."""

    def __init__(self, gunnery: Gunnery) -> None:
        self.gunnery = gunnery
        self._one_use = gunnery.shooter.one_use & gunnery.shooter.losable
        self._targets = Memo(self._as_target)
        self._volleys = Memo(self._mean_volleys)
        self._fired = Memo(self._ranked_sets)
        self._survivors = Memo(self._surviving_weapons)
        self._after = Memo(self._tallies_after)

    def volleys(self, battery: Battery, weapons: int, lost: int, target: Tally) -> dict[int, Volley]:
        """What is fired once `lost` of `weapons` have gone, by how many it spends. Their chances together add to 1."""
        return self._volleys[battery, weapons, lost, self._targets[target]]

    def after(self, volley: Volley, target: Tally) -> Odds[Tally]:
        return self._after[volley, target]

    def _as_target(self, tally: Tally) -> exact.Target:
        weapons = min(tally.weapons, tally.hull_points - 1)
        return exact.Target(tally.hull_points, weapons, tally.used & self.gunnery.defences, self.gunnery.defences)

    def _mean_volleys(self, key: tuple[Battery, int, int, exact.Target]) -> dict[int, Volley]:
        battery, weapons, lost, target = key
        ranking = self.gunnery.ranking(battery, weapons, target)
        chances = _chances_of_being_best(
            self._fired[battery, weapons, target], *self._survivors[weapons, lost]
        ).tolist()
        damage: dict[int, exact.Damage] = {}
        for (fired, volley), chance in zip(ranking, chances, strict=True):
            if chance:
                spent = bit_count(fired & self._one_use)
                if chance == 1:
                    return {spent: volley}
                damage[spent] = damage.get(spent, 0) + chance * volley.damage
        return {spent: Volley((), mean) for spent, mean in damage.items()}

    def _ranked_sets(self, key: tuple[Battery, int, exact.Target]) -> NDArray[np.int64]:
        return np.array([choice.fired for choice in self.gunnery.ranking(*key)], np.int64)

    def _surviving_weapons(self, key: tuple[int, int]) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        weapons, count = key
        left = exact.after_losses(self.gunnery.shooter, weapons, count)
        return np.array(list(left), np.int64), np.array(list(left.values()))

    def _tallies_after(self, key: tuple[Volley, Tally]) -> Odds[Tally]:
        volley, before = key
        odds: Odds[Tally] = {}
        for hull_points, crew, lost, used, chance in volley.results():
            rattled, used = bool(before.crew or crew), unpacked(used, self.gunnery.defences)
            after = Tally(hull_points, before.weapons - lost, rattled, used) if hull_points else Tally(0)
            odds[after] = odds.get(after, 0.0) + chance
        return odds


@kernel
def _chances_of_being_best(
    ranked: NDArray[np.int64], survivors: NDArray[np.int64], chances: NDArray[np.float64]
) -> NDArray[np.float64]:
    """For each ranked set of weapons, the chance that it is the first one that the survivors can make up."""
    best = np.zeros(len(ranked))
    for row in range(len(survivors)):
        for rank in range(len(ranked)):
            if not ranked[rank] & ~survivors[row]:
                best[rank] += chances[row]
                break
    return best
