"""Rolling to hit, and the scatter of a blast."""

from __future__ import annotations

from typing import NamedTuple

from flyer_env.dice import NEVER, Amount, Dice, Rule

BLAST_REACH = 3
"""A marker hits the units that are this near to it."""
_ON_TARGET = 5


class Aim(NamedTuple):
    needs: int
    reroll_needs: int = NEVER
    hits_on_six: int = 1
    rerolls_ones: bool = False


SURE = Aim(0)
"""For a weapon that hits without a roll."""


def aim(
    bs: int, *, snap: bool, rerolls: bool = False, tesla: bool = False, rerolls_ones: bool = False, marks: int = 0
) -> Aim:
    """A Snap Shot is at BS 1, which only markerlight hits can raise."""
    skill = (1 if snap else bs) + marks
    needs = max(2, 7 - skill)
    again = needs if rerolls else min(NEVER, max(2, 12 - skill))
    return Aim(needs, again, 3 if tesla and not snap else 1, rerolls_ones and not rerolls)


class Shot(NamedTuple):
    hits: int
    six: bool
    one: bool
    second_chance: bool
    """Whether the firer may still re-roll its first miss."""


@Rule
def shoot(dice: Dice, sights: Aim, second_chance: bool) -> Shot:
    """One roll to hit. No die is re-rolled twice, so a second chance waits for a miss that has no re-roll as good."""
    needs = sights.needs
    face = dice.roll("to_hit", 6, needs) if 0 < needs < NEVER else 0
    if face < needs:
        needs = needs if face == 1 and sights.rerolls_ones else sights.reroll_needs
        if second_chance and needs > sights.needs:
            needs, second_chance = sights.needs, False
        if needs < NEVER:
            face = dice.roll("re-rolled", 6, needs)
    return Shot(0 if face < needs else sights.hits_on_six if face == 6 else 1, face == 6, face == 1, second_chance)


@Rule
def to_hit(dice: Dice, sights: Aim) -> int:
    """The hits from one shot."""
    return shoot(dice, sights, False).hits


def chance_of(needs: int) -> float:
    """That a D6 shows this or more."""
    return min(6, max(0, 7 - needs)) / 6


def hit_chances(sights: Aim) -> tuple[float, float]:
    """That a shot hits, and that it does so with a 6: the odds of `shoot`, for a kernel."""
    if not 0 < sights.needs < NEVER:
        return (chance_of(sights.reroll_needs), chance_of(max(6, sights.reroll_needs))) if sights.needs else (1.0, 0.0)
    ones = 1 / 6 if sights.rerolls_ones else 0.0
    others = 1 - chance_of(sights.needs) - ones
    hits = (1 + ones) * chance_of(sights.needs) + others * chance_of(sights.reroll_needs)
    return hits, (1 + ones) / 6 + others * chance_of(max(6, sights.reroll_needs))


def mean_hits(sights: Aim) -> float:
    hits, sixes = hit_chances(sights)
    return hits + sixes * (sights.hits_on_six - 1)


def scatter_inches(dice: Dice, dice_count: int = 2, less: int = 0) -> int:
    """How far a marker drifts: not at all one time in three, else `dice_count` D6 − `less` inches."""
    if dice.test(_ON_TARGET, "on_target"):
        return 0
    inches = -less
    for _ in range(dice_count):
        inches += dice.roll("scatter")
    return max(0, inches)


@Rule
def blast_lands(dice: Dice, dice_count: int, less: int) -> bool:
    """Whether a blast aimed at a unit hits it."""
    return scatter_inches(dice, dice_count, less) <= BLAST_REACH


class Scatter(NamedTuple):
    """How a marker finds the unit that it is aimed at. With no dice it always does."""

    dice: int
    less: int = 0
    rerolls: bool = False

    def lands(self, dice: Dice) -> bool:
        if not self.dice or blast_lands(dice, self.dice, self.less):
            return True
        return self.rerolls and blast_lands(dice, self.dice, self.less)

    @property
    def chance(self) -> float:
        """The odds of `lands`, for a kernel."""
        misses = 0.0
        for inches in range(BLAST_REACH + self.less + 1, 6 * self.dice + 1):
            misses += (1 - chance_of(_ON_TARGET)) * Amount(0, self.dice).chance_of(inches)
        return 1 - (misses * misses if self.rerolls else misses)
