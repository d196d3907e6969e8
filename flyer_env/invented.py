"""Random datasheets. The benchmark is drawn from here, so a change to any draw makes its old scores incomparable."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from random import Random
from typing import Any, TypeVar

from flyer_env.datasheets import Datasheet, Role, Weapon, roster, roster_ids
from flyer_env.datasheets.rules import FLYER_RULES, WEAPON_RULES

T = TypeVar("T")
Inventor = Callable[[Random], Datasheet]

_MOST_BULK = 18
_ROLES = {
    Role.FIGHTER: 5,
    Role.ATTACK: 6,
    Role.BOMBER: 3,
    Role.INTERCEPTOR: 2,
    Role.STRIKE_FIGHTER: 1,
    Role.UTILITY_CRAFT: 1,
    Role.AIR_LEVIATHAN: 3,
}
_FLYER_RULES = sorted(name for name, rule in FLYER_RULES.items() if rule.traits and name != "invincible_behemoth")
_WEAPON_RULES = sorted(name for name, rule in WEAPON_RULES.items() if rule.traits and "drone" not in rule.traits)


@cache
def _armoury() -> list[Weapon]:
    fitted = [weapon for flyer in roster_ids() for weapon in Datasheet.load(flyer).weapons]
    return fitted + [Weapon.load(weapon) for flyer in roster_ids() for weapon in roster.optional_weapons(flyer)]


def variant(generator: Random) -> Datasheet:
    """One of the book's flyers with its stats nudged, and perhaps another of the book's roles and other weapons."""
    base = Datasheet.load(generator.choice(roster_ids()))

    def nudged(value: int, least: int, most: int) -> int:
        return max(least, min(most, value + generator.choice((-2, -1, -1, 0, 0, 0, 1, 1, 2))))

    front = nudged(base.armour.front, 9, 13)
    side = min(front, nudged(base.armour.side, 9, 13))
    kept = [weapon for weapon in base.weapons if generator.random() < 0.6]
    added = generator.sample(_armoury(), generator.randint(0 if kept else 1, 2))
    return base.changed(
        id=None,
        name=f"{base.name} variant",
        role=generator.choice([base.role, base.role, Role.FIGHTER, Role.ATTACK, Role.BOMBER]),
        pursuit=nudged(base.pursuit, 1, 6),
        agility=nudged(base.agility, 0, 5),
        bs=nudged(base.bs, 2, 5),
        armour=(front, side, min(side, nudged(base.armour.rear, 9, 12))),
        hull_points=nudged(base.hull_points, 2, 4),
        weapons=[weapon.model_dump() for weapon in kept + added],
    )


def _draw(generator: Random, weights: Mapping[T, float]) -> T:
    return generator.choices(list(weights), list(weights.values()))[0]


def _weapon(generator: Random, number: int) -> dict[str, Any]:
    rules = [rule for rule, chance in (("twin_linked", 0.35), ("one_use", 0.15)) if generator.random() < chance]
    strength = _draw(generator, {4: 1, 5: 4, 6: 5, 7: 5, 8: 5, 9: 4, 10: 1.5, "D": 0.5})
    return {
        "name": f"Weapon {number}",
        "range": _draw(generator, {12: 1, 18: 1, 24: 3, 30: 1, 36: 6, 48: 6, 60: 1, 72: 3}),
        "strength": strength,
        "ap": generator.choice((3, 4, 4, 5, 6, None) if strength in range(8) else (1, 2, 2, 3, 3)),
        "shots": generator.choice((1, 2, 3, 3, 4, 6) if strength in range(8) else (1, 1, 1, 2, 3)),
        "count": _draw(generator, {1: 6, 2: 3, 4: 1}),
        "arc": _draw(generator, {"hull": 10, "front": 3, "side": 2, "rear": 2, "turret": 4}),
        "rules": rules + generator.sample(_WEAPON_RULES, _draw(generator, {0: 5, 1: 4, 2: 1})),
    }


def invention(generator: Random) -> Datasheet:
    """A flyer made from nothing: any role, mounts and special rules, from unarmed to super-heavy."""
    role = _draw(generator, _ROLES)
    huge = generator.random() < (0.9 if role is Role.AIR_LEVIATHAN else 0.03)
    front = _draw(generator, {9: 1, 10: 6, 11: 5, 12: 6, 13: 2, 14: 0.5})
    side = max(9, front - _draw(generator, {0: 6, 1: 3, 2: 1}))
    hull_points = {6: 5, 9: 4, 12: 2, 20: 1} if huge else {1: 0.5, 2: 6, 3: 8, 4: 3, 5: 1}
    weapons = _draw(generator, {0: 0.3, 1: 4, 2: 6, 3: 4, 4: 1}) + huge * generator.randint(0, 2)
    return Datasheet.load(
        {
            "name": f"Invention {generator.getrandbits(24):06X}",
            "role": role,
            "pursuit": generator.randint(1, 6),
            "agility": generator.randint(0, 2 if huge else 5),
            "bs": _draw(generator, {2: 2, 3: 4, 4: 5, 5: 1}),
            "armour": (front, side, max(9, side - _draw(generator, {0: 5, 1: 3, 2: 2}))),
            "hull_points": _draw(generator, hull_points),
            "rules": ["invincible_behemoth"] * huge + generator.sample(_FLYER_RULES, generator.randint(0, 3)),
            "weapons": [_weapon(generator, number + 1) for number in range(weapons)],
        }
    )


def random_pairs(invent: Inventor, seed: str) -> Iterator[tuple[Datasheet, Datasheet]]:
    """Matchups without end. The few whose dice would take long to work out are left out."""
    generator = Random(seed)
    while True:
        pair = invent(generator), invent(generator)
        if not (any(map(_names_losses, pair)) and max(map(_bulk, pair)) > _MOST_BULK):
            yield pair


def _names_losses(flyer: Datasheet) -> bool:
    """Whether the exact odds of its Dogfights must follow which weapons are lost, and not only how many."""
    return bool(flyer.elective_rules) or any(weapon.traits.gets_hot for weapon in flyer.weapons)


def _bulk(flyer: Datasheet) -> int:
    return flyer.hull_points * sum(weapon.count for weapon in flyer.weapons)
