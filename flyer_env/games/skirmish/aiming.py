"""How a shot finds its mark, and how many hits to expect of a line of weapons."""

from __future__ import annotations

from math import sqrt
from typing import NamedTuple

from flyer_env.dice import Amount, Dice, Rule, odds_of
from flyer_env.rules.geometry import direction
from flyer_env.rules.gun import Gun
from flyer_env.rules.hitting import BLAST_REACH, SURE, Aim, aim, chance_of, hit_chances, scatter_inches, to_hit

BEST_BS = 5
LOST = -1
"""In place of the inches that a marker drifts, for a shot that places none."""


class Stance(NamedTuple):
    """What a game's rules for aiming know of a shooter or a target."""

    place: int
    moved: bool = False
    """Whether it has moved in a way that hinders its fire."""
    speed: int = 0
    size: int = 0
    storeys: int = 0
    """Of the building that it stands on."""
    traversed: bool = False
    """Whether it must turn more than 90° to fire."""


class Accuracy(NamedTuple):
    """A roll to hit, or scatter, or a roll to hit and scatter if that fails."""

    aim: Aim = SURE
    scatter_dice: int = 0
    less: int = 0
    confirm: int = 1
    """What a second die needs, after the roll to hit."""
    dud: bool = False
    """Whether a marker that drifts is harmless to the target."""


class Sighting(NamedTuple):
    """What a game's rules make of one weapon against one target."""

    accuracy: Accuracy
    reach: int
    """0 where the weapon may not fire."""
    airborne: bool = False
    glancing_only: bool = False
    extra_range: int = 0
    divisor: int = 1
    """Only one hit in so many counts."""
    dropped: bool = False
    """Whether the range is measured from the shooter's path."""


FORBIDDEN = Sighting(Accuracy(), 0)


def is_area(gun: Gun) -> bool:
    return gun.traits.misses_flyers and not gun.stone


def aimed(gun: Gun, bs: int, *, sixes: bool = False) -> Aim:
    """A roll to hit with this modified BS: 2+ at best and 6 at worst."""
    return aim(min(BEST_BS, max(1, bs)), snap=sixes, rerolls=gun.traits.rerolls_misses, tesla=gun.traits.tesla)


def at_the_ground(gun: Gun, bs: int) -> Accuracy:
    if gun.template:
        return Accuracy()
    if not is_area(gun):
        return Accuracy(aimed(gun, bs))
    return Accuracy(SURE, 1) if gun.bomb or gun.barrage else Accuracy(SURE, 2, bs)


@Rule
def direct_hits(dice: Dice, accuracy: Accuracy) -> int:
    """The hits from one shot, before any scatter."""
    hits = to_hit(dice, accuracy.aim)
    return hits if hits and dice.test(accuracy.confirm, "on_target") else 0


@Rule
def drift(dice: Dice, accuracy: Accuracy) -> int:
    """How many inches from its mark a marker falls."""
    if accuracy.scatter_dice and not accuracy.aim.needs:
        return scatter_inches(dice, accuracy.scatter_dice, accuracy.less)
    if direct_hits(dice, accuracy):
        return 0
    return Amount(0, accuracy.scatter_dice).roll(dice, "deviation") if accuracy.scatter_dice else LOST


def marker_lands(dice: Dice, accuracy: Accuracy) -> bool:
    """Whether it catches its target."""
    return 0 <= drift(dice, accuracy) <= (0 if accuracy.dud else BLAST_REACH)


def _lands(accuracy: Accuracy) -> float:
    return odds_of(marker_lands, accuracy).get(True, 0.0)


_SCATTER_LANDS = tuple(tuple(_lands(Accuracy(SURE, dice, less)) for less in range(12)) for dice in range(3))
_DEVIATION_LANDS = tuple(_lands(Accuracy(Aim(7), dice)) for dice in range(3))


def mean_hits(gun: Gun, weapons: int, sighting: Sighting, marker_hits: int) -> float:
    """Those that count, when a marker that catches the target scores `marker_hits`."""
    accuracy = sighting.accuracy
    hits, sixes = hit_chances(accuracy.aim)
    confirmed = chance_of(accuracy.confirm)
    # A shot scores one hit, or `many`, or none.
    one, several, many = (hits - sixes) * confirmed, sixes * confirmed, accuracy.aim.hits_on_six
    if is_area(gun):
        one, several, many = 0.0, hits * confirmed, marker_hits
        if not accuracy.aim.needs:
            several = _SCATTER_LANDS[accuracy.scatter_dice][accuracy.less]
        elif not accuracy.dud:
            several += (1 - several) * _DEVIATION_LANDS[accuracy.scatter_dice]
    mean = weapons * gun.shots.mean * (one + several * many)
    if sighting.divisor == 1:
        return mean
    counted = (mean - _mean_left_over(gun.shots, weapons, one, several, many, sighting.divisor)) / sighting.divisor
    return counted if counted > 1e-9 else 0.0


def _mean_left_over(shots: Amount, weapons: int, one: float, several: float, many: int, divisor: int) -> float:
    """When the hits are divided by 2 or 3.

    With ω a `divisor`th root of 1, it is linear in the mean of ω ** hits, which is a product over the shots.
    """
    single, multiple = direction(360 // divisor), direction(360 // divisor * many)
    shot = complex(1 + one * (single.x - 1) + several * (multiple.x - 1), one * single.y + several * multiple.y)
    die, total = complex(0, 0), complex(1, 0)
    for _ in range(shots.sides if shots.dice else 0):
        die = (die + 1 / shots.sides) * shot
    for _ in range(weapons * shots.fixed):
        total *= shot
    for _ in range(weapons * shots.dice):
        total *= die
    return (divisor - 1) * (1 - total.real) / 2 - total.imag / sqrt(3)
