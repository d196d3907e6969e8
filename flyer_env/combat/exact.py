"""The exact odds of attacks, as a Markov chain over the target's damage.

`Damage[hull points left, crew, weapons lost, packed defences used]` is a chance; a destroyed flyer is at 0 on every
axis. Which weapons were lost is left to the end, since each is drawn evenly from those that work. The chances of each
step come from the dice rules; the tests compare the whole with every path through those.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, reduce
from math import comb, prod
from operator import sub
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from flyer_env.dice import Amount, odds_of
from flyer_env.jit import kernel
from flyer_env.rules.condition import Crew, packed, unpacked
from flyer_env.rules.damage import Hit, strike
from flyer_env.rules.gun import working_of
from flyer_env.rules.hitting import Aim, to_hit
from flyer_env.rules.sheet import Sheet

Damage = NDArray[np.float64]


class Target(NamedTuple):
    """All that the chain needs to know of a target."""

    hull_points: int
    weapons: int
    """Those that it can lose, up to one fewer than its hull points: each costs one, and it cannot outlive more."""
    used: int
    defences: int
    """The bits of `used` that it has."""

    def undamaged(self) -> Damage:
        damage = np.zeros((self.hull_points + 1, len(Crew), self.weapons + 1, 1 << self.defences.bit_count()))
        damage[self.hull_points, 0, 0, packed(self.used, self.defences)] = 1
        return damage

    @property
    def can_be_disarmed(self) -> bool:
        return self.weapons < self.hull_points - 1


@lru_cache(maxsize=1 << 12)
def hit_odds(shots: Amount, salvoes: int, aim: Aim) -> NDArray[np.float64]:
    """The chance of each number of hits."""
    per_shot = to_hit.odds(aim)
    one_shot = np.array([per_shot.get(hits, 0.0) for hits in range(max(per_shot) + 1)])
    odds = np.zeros(shots.most * salvoes * max(per_shot) + 1)
    for count, chance in odds_of(shots.roll).items():
        hits = reduce(np.convolve, [one_shot] * (count * salvoes))
        odds[: len(hits)] += chance * hits
    return odds


@lru_cache(maxsize=1 << 14)
def blow_table(hit: Hit, defences: int, can_be_disarmed: bool) -> NDArray[np.float64]:
    """One row for each blow: the `used` and `armed` to which it applies, what it does, and its chance."""
    return np.array(
        [
            (way, armed, np.inf if blow.fate else blow.hull_points, *blow[1:3], packed(blow.used, defences), chance)
            for way in range(1 << defences.bit_count())
            for armed in ((True, False) if can_be_disarmed else (True,))
            for blow, chance in strike.odds(hit, unpacked(way, defences), armed).items()
        ]
    )


@kernel
def add_hits(
    before: Damage, hits: NDArray[np.float64], blows: NDArray[np.float64], total: Damage
) -> tuple[float, float]:
    """Adds to `total` the damage after one more weapon. Returns the chance of a kill, and the mean hull points left.

    Numba turns a Ctrl-C into a SystemError if it returns an array inside a tuple.
    """
    current = before
    for count in range(len(hits)):
        if count:
            current = _after_one_hit(current, blows)
        for index, chance in np.ndenumerate(current):
            total[index] += hits[count] * chance
    hull_points_left = 0.0
    for index, chance in np.ndenumerate(total):
        hull_points_left += index[0] * chance
    return total[0, 0, 0, 0], hull_points_left


@kernel
def _after_one_hit(before: Damage, blows: NDArray[np.float64]) -> Damage:
    after = np.zeros(before.shape)
    after[0, 0, 0, 0] = before[0, 0, 0, 0]
    for (hull_points, crew, lost, used), reached in np.ndenumerate(before):
        if hull_points == 0 or reached == 0:
            continue
        armed = lost < before.shape[2] - 1 or hull_points == 1
        for row in range(len(blows)):
            if blows[row, 0] != used or blows[row, 1] != armed:
                continue
            left, chance = hull_points - blows[row, 2], reached * blows[row, 6]
            if left <= 0:
                after[0, 0, 0, 0] += chance
            else:
                worst = max(crew, int(blows[row, 3]))
                after[int(left), worst, lost + int(blows[row, 4]), used | int(blows[row, 5])] += chance
    return after


def selections(available: tuple[int, ...], most: int) -> Iterator[tuple[int, ...]]:
    """Every way to take up to `most` items, as a count from each line."""
    if not available or not most:
        yield (0,) * len(available)
        return
    for taken in range(min(available[0], most) + 1):
        for rest in selections(available[1:], most - taken):
            yield (taken, *rest)


@lru_cache(maxsize=1 << 12)
def count_selections(available: tuple[int, ...], most: int) -> int:
    """How many `selections` there are, without listing them."""
    ways = [1] + [0] * most
    for line in available:
        ways = [sum(ways[max(0, size - line) : size + 1]) for size in range(most + 1)]
    return sum(ways)


def losable(flyer: Sheet, weapons: int) -> tuple[int, ...]:
    """How many of each line damage can take."""
    return tuple(gun.working(weapons & flyer.losable) for gun in flyer.guns)


@lru_cache(maxsize=1 << 10)
def after_losses(flyer: Sheet, weapons: int, count: int) -> dict[int, float]:
    """The odds of the weapons that are left, when `count` are lost at random."""
    exposed = losable(flyer, weapons)
    draws = comb(sum(exposed), count)
    return {
        weapons & ~flyer.losable | working_of(flyer.guns, list(map(sub, exposed, lost))): prod(map(comb, exposed, lost))
        / draws
        for lost in selections(exposed, count)
        if sum(lost) == count
    }


def without_first(flyer: Sheet, weapons: int, count: int) -> int:
    """Less the first `count` that damage can take. It stands for any such loss where only the number matters."""
    for gun, exposed in zip(flyer.guns, losable(flyer, weapons), strict=True):
        weapons, count = gun.without(weapons, min(count, exposed)), max(0, count - exposed)
    return weapons
