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


FIRST_HIT_SAVE = 1
"""A bit of `Condition.used`."""


class Condition(NamedTuple):
    hull_points: int
    weapons: tuple[int, ...] = ()
    """How many of each line of the datasheet still work. Lost and spent weapons are alike from here on."""
    crew: Crew = Crew.STEADY
    used: int = 0
    """Bits for the once-only defences that it has used."""
    fate: Fate | None = None
    """Known from rolled dice. Exact odds count every destroyed flyer as `DESTROYED`."""
    immobilised: bool = False
    """Never true of a Zooming flyer."""

    @classmethod
    def at_start(cls, flyer: Datasheet) -> Condition:
        return cls(flyer.starting_hull_points, flyer.starting_weapons)


DESTROYED = Condition(0)


def loss(flyer: Datasheet, hull_points: int, damage_weight: float) -> float:
    """What being left with these hull points costs, counting only damage from this game."""
    now = damage_weight * (1 - hull_points / flyer.hull_points) if hull_points else 1.0
    return now - damage_weight * (1 - flyer.starting_hull_points / flyer.hull_points)


def losable(flyer: Datasheet, weapons: tuple[int, ...]) -> tuple[int, ...]:
    """The working weapons that damage can take, which leaves out drones."""
    return tuple(0 if weapon.traits.drone else count for weapon, count in zip(flyer.weapons, weapons, strict=True))
