"""The damage that a flyer carries."""

from __future__ import annotations

from enum import IntEnum, StrEnum
from typing import NamedTuple

from flyer_env.datasheets import Datasheet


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
}
"""The bits of `Condition.used`, by name. The last two are in force for the rest of a Dogfight."""
_DEFENCES = FIRST_HIT_SAVE | WARD | SAVE_REROLL | PLATING
ONCE_A_GAME = PLATING | DAEMONFORGE | BOOSTAZ


class Condition(NamedTuple):
    hull_points: int
    weapons: tuple[int, ...] = ()
    """How many of each line of the datasheet still work. Lost and spent weapons are alike from here on."""
    crew: Crew = Crew.STEADY
    used: int = 0
    """Bits for the once-only rules that it has used."""
    fate: Fate | None = None
    """Known from rolled dice. Exact odds count every destroyed flyer as `DESTROYED`."""
    immobilised: bool = False
    """Never true of a Zooming flyer."""

    @classmethod
    def at_start(cls, flyer: Datasheet) -> Condition:
        return cls(flyer.starting_hull_points, flyer.starting_weapons)

    def refreshed(self) -> Condition:
        """As a turn or a Dogfight ends, and what works once in each comes back."""
        return self._replace(used=self.used & ONCE_A_GAME) if self.used else self

    def rested(self) -> Condition:
        """All that lasts until a Dogfight in a later turn."""
        return Condition(self.hull_points, self.weapons, used=self.used & ONCE_A_GAME)


DESTROYED = Condition(0)


def usable(flyer: Datasheet) -> int:
    """The bits of `Condition.used` that this flyer can ever have."""
    traits = flyer.traits
    has = {
        FIRST_HIT_SAVE: traits.first_hit_save,
        WARD: traits.ward,
        SAVE_REROLL: traits.rerolls_first_save,
        PLATING: traits.plating,
        DAEMONFORGE: traits.daemonforge and not traits.endless_daemonforge,
        BOOSTAZ | BOOSTING: traits.rokkit_boostaz,
        CHARGING: traits.closes_in,
    }
    return sum(bits for bits, trait in has.items() if trait)


def defences(flyer: Datasheet) -> int:
    """Those of them that a hit can use up."""
    return usable(flyer) & _DEFENCES


def most_hull_points(flyer: Datasheet) -> int:
    """Repairs between Dogfights can also undo damage from before the game."""
    return flyer.hull_points if can_repair(flyer) else flyer.starting_hull_points


def can_repair(flyer: Datasheet) -> bool:
    return bool(flyer.traits.repairs_each or flyer.traits.it_will_not_die)


def loss(flyer: Datasheet, hull_points: int, damage_weight: float) -> float:
    """What being left with these hull points costs, counting only damage from this game."""
    now = damage_weight * (1 - hull_points / flyer.hull_points) if hull_points else 1.0
    return now - damage_weight * (1 - flyer.starting_hull_points / flyer.hull_points)


def losable(flyer: Datasheet, weapons: tuple[int, ...]) -> tuple[int, ...]:
    """The working weapons that damage can take, which leaves out drones."""
    return tuple(0 if weapon.traits.drone else count for weapon, count in zip(flyer.weapons, weapons, strict=True))


def without_first(flyer: Datasheet, weapons: tuple[int, ...], count: int) -> tuple[int, ...]:
    """Less the first `count` that damage can take. It stands for any such loss where only the number matters."""
    left = []
    for working, exposed in zip(weapons, losable(flyer, weapons), strict=True):
        left.append(working - min(count, exposed))
        count = max(0, count - exposed)
    return tuple(left)
