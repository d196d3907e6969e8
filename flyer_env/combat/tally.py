"""Exact odds that count a flyer's lost weapons without naming them.

Lost weapons are drawn evenly, and which they are matters only when their flyer fires. Drawing them just then spares
a state for every set of losses. So this serves an exchange in which each flyer fires its own weapons once at most.
"""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from flyer_env.combat import exact
from flyer_env.combat.gunnery import Battery, Choice, Gunnery, Volley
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


class Marked(Memo[int, Odds[Battery]]):
    """For a volley that uses its markerlights: by those that still work, the odds of what their hits let it fire."""

    __hash__ = object.__hash__  # type: ignore[assignment]


class Tallies:
    """The volleys of a `Gunnery`, from a shooter that has lost some of its weapons."""

    def __init__(self, gunnery: Gunnery) -> None:
        self.gunnery = gunnery
        self._one_use = gunnery.shooter.one_use & gunnery.shooter.losable
        self._targets = Memo(self._as_target)
        self._volleys = Memo(self._mean_volleys)
        self._fired = Memo(self._ranked_sets)
        self._after = Memo(self._tallies_after)

    def volleys(self, battery: Battery | Marked, weapons: int, lost: int, target: Tally) -> dict[int, Volley]:
        """What is fired once `lost` of `weapons` have gone, by how many it spends. Their chances together add to 1."""
        return self._volleys[battery, weapons, lost, self._targets[target]]

    def after(self, volley: Volley, target: Tally) -> Odds[Tally]:
        return self._after[volley, target]

    def _as_target(self, tally: Tally) -> exact.Target:
        weapons = min(tally.weapons, tally.hull_points - 1)
        return exact.Target(tally.hull_points, weapons, tally.used & self.gunnery.defences, self.gunnery.defences)

    def _mean_volleys(self, key: tuple[Battery | Marked, int, int, exact.Target]) -> dict[int, Volley]:
        aim, weapons, lost, target = key
        if isinstance(aim, Battery) and not (lost and aim.able):
            best = next(each for each in self.gunnery.ranking(aim, weapons, target) if not each.fired & ~weapons)
            return {(best.fired & self._one_use).bit_count(): best.volley}
        shooter, fired = self.gunnery.shooter, list[tuple[Choice, float]]()
        for markers, (survivors, chances) in _survivors(shooter, weapons, lost, not isinstance(aim, Battery)).items():
            for battery, share in ({aim: 1.0} if isinstance(aim, Battery) else aim[markers]).items():
                ranking = self.gunnery.ranking(battery, weapons, target)
                firsts = _chances_of_being_best(self._fired[battery, weapons, target], survivors, chances).tolist()
                fired += [(choice, share * chance) for choice, chance in zip(ranking, firsts, strict=True) if chance]
        if len(fired) == 1:
            return {(choice.fired & self._one_use).bit_count(): choice.volley for choice, _ in fired}
        damage: dict[int, exact.Damage] = {}
        for choice, chance in fired:
            spent = (choice.fired & self._one_use).bit_count()
            share_of_it = chance * choice.volley.damage
            damage[spent] = damage[spent] + share_of_it if spent in damage else share_of_it
        return {spent: Volley((), mean) for spent, mean in damage.items()}

    def _ranked_sets(self, key: tuple[Battery, int, exact.Target]) -> NDArray[np.int64]:
        return np.array([choice.fired for choice in self.gunnery.ranking(*key)], np.int64)

    def _tallies_after(self, key: tuple[Volley, Tally]) -> Odds[Tally]:
        volley, before = key
        odds: Odds[Tally] = {}
        for hull_points, crew, lost, used, chance in volley.results():
            rattled, used = bool(before.crew or crew), unpacked(used, self.gunnery.defences)
            after = Tally(hull_points, before.weapons - lost, rattled, used) if hull_points else Tally(0)
            odds[after] = odds.get(after, 0.0) + chance
        return odds


@lru_cache(maxsize=1 << 10)
def _survivors(
    flyer: Sheet, weapons: int, lost: int, by_markers: bool
) -> dict[int, tuple[NDArray[np.int64], NDArray[np.float64]]]:
    """The sets of weapons that may be left, and their chances; apart by the markerlights among them, if asked."""
    groups: dict[int, Odds[int]] = {}
    for left, chance in exact.after_losses(flyer, weapons, lost).items():
        groups.setdefault(left & flyer.markerlights * by_markers, {})[left] = chance
    return {key: (np.array(list(odds), np.int64), np.array(list(odds.values()))) for key, odds in groups.items()}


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
