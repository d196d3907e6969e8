"""One gun on the ground against one flyer: the question that every rule system answers for `flyer odds`."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import NamedTuple, TypeVar

from flyer_env.datasheets import Datasheet, Facing, Weapon
from flyer_env.dice import Odds

T = TypeVar("T", bound=Hashable)


class Shot(NamedTuple):
    weapon: Weapon
    """All of its `count` fire."""
    bs: int
    target: Datasheet
    distance: int
    """Over the table."""
    facing: Facing = Facing.FRONT
    anti_air: bool = False
    evading: bool = False
    speed: int = 36


class Chances(NamedTuple):
    unharmed: float
    damaged: float
    """Anything short of its destruction."""
    destroyed: float

    @classmethod
    def of(cls, odds: Odds[T], before: T, survives: Callable[[T], object]) -> Chances:
        damaged = sum(chance for after, chance in odds.items() if survives(after) and after != before)
        destroyed = sum(chance for after, chance in odds.items() if not survives(after))
        return cls(odds.get(before, 0.0), float(damaged), float(destroyed))


class RuleSystem(NamedTuple):
    title: str
    assumes: str
    chances: Callable[[Shot], Chances | None]
    """None where the weapon may not fire at the flyer, or is out of range."""
