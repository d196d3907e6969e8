"""The damage that a flyer carries."""

from __future__ import annotations

from enum import IntEnum, StrEnum
from typing import NamedTuple

from flyer_env.rules.gun import Working
from flyer_env.rules.sheet import Sheet


class Crew(IntEnum):
    """A worse result replaces a milder one."""

    STEADY = 0
    SHAKEN = 1
    STUNNED = 2


class Fate(StrEnum):
    """How a flyer was destroyed."""

    WRECKED = "wrecked"
    EXPLODED = "exploded"
    CRASHED = "crashed"


USED = {
    "stikkbomb_flinga": (FIRST_HIT_SAVE := 1),
    "warded_hull": (WARD := 2),
    "second_save": (SAVE_REROLL := 4),
    "bolted_plates": (PLATING := 8),
    "daemonforge": (DAEMONFORGE := 16),
    "rokkit_boostaz": (BOOSTAZ := 32),
    "boosting": (BOOSTING := 64),
    "headlong_charge": (CHARGING := 128),
    "flare_launcher": (FLARES := 256),
    "flaring": (FLARING := 512),
    "first_void_shield": (FIRST_SHIELD := 1024),
    "second_void_shield": (SECOND_SHIELD := 2048),
}
"""The bits of `Condition.used`, by name. Boosting, the charge and flaring are in force for the rest of a Dogfight."""
ONCE_A_GAME = PLATING | DAEMONFORGE | BOOSTAZ | FLARES
WILL_NOT_DIE = 5
"""What It Will Not Die needs to give back a hull point."""


class Condition(NamedTuple):
    hull_points: int
    weapons: Working = 0
    crew: Crew = Crew.STEADY
    used: int = 0
    """Bits for the once-only rules that it has used."""
    fate: Fate | None = None
    """How an attack destroyed it. None if it burnt itself out, and in exact odds, where all are `DESTROYED`."""
    immobilised: bool = False
    """Never true of a Zooming flyer."""

    def using(self, bits: int) -> Condition:
        return self._replace(used=self.used | bits)

    def refreshed(self) -> Condition:
        """As a turn or a Dogfight ends, and what works once in each comes back."""
        return self._replace(used=self.used & ONCE_A_GAME) if self.used else self

    def rested(self) -> Condition:
        """All that lasts until a Dogfight in a later turn."""
        return Condition(self.hull_points, self.weapons, used=self.used & ONCE_A_GAME)


DESTROYED = Condition(0)


def at_start(flyer: Sheet) -> Condition:
    return Condition(flyer.starting_hull_points, flyer.starting_weapons)


def defences(flyer: Sheet) -> int:
    """The bits of `Condition.used` that a hit on this flyer can use up."""
    traits = flyer.traits
    saves = (FIRST_HIT_SAVE if traits.first_hit_save else 0) | (SAVE_REROLL if traits.rerolls_first_save else 0)
    gear = (FLARES | FLARING if traits.flares else 0) | (FIRST_SHIELD | SECOND_SHIELD if traits.void_shields else 0)
    return saves | gear | (WARD if traits.ward else 0) | (PLATING if traits.plating else 0)


def packed(used: int, among: int) -> int:
    """The bits of `used` that are `among` these, moved side by side, so that they index a small array."""
    index, place = 0, 1
    while used & among:
        lowest = among & -among
        index, place, among = index + (place if used & lowest else 0), 2 * place, among ^ lowest
    return index


def unpacked(index: int, among: int) -> int:
    used = 0
    while index:
        lowest = among & -among
        used, index, among = used + (lowest if index & 1 else 0), index >> 1, among ^ lowest
    return used


def usable(flyer: Sheet) -> int:
    """All the bits that it can ever have."""
    traits = flyer.traits
    forge = DAEMONFORGE * (traits.daemonforge and not traits.endless_daemonforge)
    return defences(flyer) | forge | (BOOSTAZ | BOOSTING) * traits.rokkit_boostaz | CHARGING * traits.closes_in


def most_hull_points(flyer: Sheet) -> int:
    """Repairs between Dogfights can also undo damage from before the game."""
    return flyer.hull_points if can_repair(flyer) else flyer.starting_hull_points


def can_repair(flyer: Sheet) -> bool:
    return flyer.traits.repairs_each > 0 or flyer.traits.it_will_not_die


def loss(flyer: Sheet, hull_points: int, damage_weight: float) -> float:
    """What being left with these hull points costs, counting only damage from this game."""
    now = damage_weight * (1 - hull_points / flyer.hull_points) if hull_points else 1.0
    return now - damage_weight * (1 - flyer.starting_hull_points / flyer.hull_points)
