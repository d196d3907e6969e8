"""A line of weapons as the rules read it, and which of a unit's weapons work."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import fields
from itertools import accumulate
from typing import Annotated

from flyer_env.datasheets import Mount, Weapon
from flyer_env.datasheets.printed import UNLIMITED
from flyer_env.datasheets.rules import WEAPON_RULES, WeaponTraits
from flyer_env.datasheets.weapon import BlastSize
from flyer_env.dice import NEVER, Amount, Dice
from flyer_env.engine.records import IN_PLACE, Constants, Wide

STRENGTH_D = Amount(-1)
HARMLESS = Amount(0)
DEFENSIVE_STRENGTH = 7

Working = Annotated[Wide, "working"]
"""A bit for each weapon of a unit that is neither lost nor spent. Within a line, the lowest bits are those set."""


class Gun(Constants):
    name: str
    range: int
    """A template's too, and `UNLIMITED` for a weapon that has none."""
    half_range: float
    minimum_range: int
    strength: Amount
    ap: int
    """`NEVER` for none."""
    shots: Amount
    arc: Mount
    bs: int
    """0 for its firer's own."""
    poison: int
    blast_size: BlastSize
    count: int
    bits: Wide
    """Those of `Working` that are this line's."""
    traits: Annotated[WeaponTraits, IN_PLACE]

    # The special rules that give no trait, by their own names.
    aa_mount: bool
    barrage: bool
    blast: bool
    bomb: bool
    distort_scythe: bool
    heavy: bool
    independent_turret: bool
    interceptor: bool
    laser: bool
    low_velocity: bool
    pinning: bool
    smart: bool
    stalling: bool
    stone: bool
    template: bool

    @property
    def is_light(self) -> bool:
        """Whether an Air Leviathan can use it as a defensive weapon."""
        return 0 < self.strength.most <= DEFENSIVE_STRENGTH and not (self.traits.drone or self.traits.misses_flyers)

    def working(self, weapons: int) -> int:
        """How many of this line are among these."""
        return bit_count(weapons & self.bits)

    def without(self, weapons: int, gone: int) -> int:
        return weapons & ~self.bits | (weapons & self.bits) >> gone & self.bits

    def first(self, count: int) -> int:
        """The bits of this many of the line."""
        return self.bits >> max(0, self.count - count) & self.bits


def strength_of(weapon: Weapon) -> Amount:
    return STRENGTH_D if weapon.strength == "D" else weapon.strength or HARMLESS


def guns_of(weapons: Sequence[Weapon]) -> list[Gun]:
    named_rules = [each.name for each in fields(Gun) if each.name in WEAPON_RULES]
    firsts = accumulate((weapon.count for weapon in weapons), initial=0)
    return [
        Gun(
            name=weapon.name,
            range=UNLIMITED if weapon.traits.unlimited_range else weapon.reach,
            half_range=weapon.range / 2 if weapon.range else UNLIMITED,
            minimum_range=weapon.minimum_range,
            strength=strength_of(weapon),
            ap=weapon.ap or NEVER,
            shots=weapon.shots,
            arc=weapon.arc,
            bs=weapon.bs or 0,
            poison=weapon.poison,
            blast_size=weapon.blast_size,
            count=weapon.count,
            bits=(1 << weapon.count) - 1 << first,
            traits=weapon.traits,
            **{rule: weapon.has(rule) for rule in named_rules} | {"laser": weapon.is_laser},
        )
        for weapon, first in zip(weapons, firsts, strict=False)
    ]


def bit_count(bits: int) -> int:
    count = 0
    while bits:
        bits, count = bits & bits - 1, count + 1
    return count


def working_of(guns: Sequence[Gun], counts: Sequence[int]) -> int:
    """From how many of each line work."""
    return sum(gun.first(count) for gun, count in zip(guns, counts, strict=False))


def counts_of(guns: Sequence[Gun], weapons: int) -> list[int]:
    return [gun.working(weapons) for gun in guns]


def random_line(dice: Dice, guns: list[Gun], weapons: int) -> int:
    """The line of one of these weapons, each as likely as any other."""
    total = bit_count(weapons)
    line, left = 0, dice.roll("which_weapon", total) if total > 1 else 1
    while left > guns[line].working(weapons):
        line, left = line + 1, left - guns[line].working(weapons)
    return line
