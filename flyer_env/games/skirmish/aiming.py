"""How a shot finds its mark, and how many hits to expect of a line of weapons."""

from __future__ import annotations

from enum import IntEnum
from math import sqrt
from typing import NamedTuple

from flyer_env.dice import NEVER, Amount, Dice, Rule, odds_of
from flyer_env.engine.records import ordinal
from flyer_env.rules.blasts import BLAST_RADIUS, models_caught
from flyer_env.rules.geometry import direction
from flyer_env.rules.gun import Gun
from flyer_env.rules.hitting import SURE, Aim, aim, chance_of, hit_chances, to_hit

BEST_BS = 5
LOST = -1
"""In place of the inches that a marker drifts, for a shot that places none."""
ON_TARGET = 5
"""What a D6 needs to stand for a hit on the scatter die."""
STOREY = 3
SLOW = 6
"""The longest move after which a vehicle can still fire."""
_UNDER_A_TEMPLATE = 3


class Stance(NamedTuple):
    """What a game's rules for aiming know of a shooter or a target."""

    place: int
    moved: int = 0
    """The inches that it has come over the ground in this turn."""
    speed: int = 0
    size: int = 0
    height: int = 1
    airborne: bool = False
    cover: int = NEVER
    unseen: bool = False
    traversed: bool = False
    """Whether it must turn more than 90° to fire."""


class Scatter(IntEnum):
    NONE, ONE_DIE, HIGHER_DIE, TWO_DICE = range(4)


class Accuracy(NamedTuple):
    """A roll to hit, or scatter, or a roll to hit and scatter if that fails."""

    aim: Aim = SURE
    scatter: Scatter = Scatter.NONE
    confirm: int = 1
    """What a second die needs, after the roll to hit."""
    dud: bool = False
    """Whether a marker that drifts is harmless to the target."""
    rerolls: bool = False
    """Whether it scatters again if it falls clear of the target."""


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


def at_the_ground(gun: Gun, bs: int, own: Stance, target: Stance) -> Accuracy:
    if gun.template:
        return Accuracy()
    if not (is_area(gun) and (gun.bomb or gun.barrage or gun.traits.ordnance)):
        return Accuracy(aimed(gun, bs))
    wild = not gun.bomb and (target.unseen if gun.barrage else own.moved > 0)
    return Accuracy(SURE, Scatter.HIGHER_DIE if wild else Scatter.ONE_DIE, rerolls=gun.traits.rerolls_misses)


@Rule
def direct_hits(dice: Dice, accuracy: Accuracy) -> int:
    """The hits from one shot, before any scatter."""
    hits = to_hit(dice, accuracy.aim)
    return hits if hits and dice.test(accuracy.confirm, "on_target") else 0


def _scattered(dice: Dice, scatter: int) -> int:
    first, second = dice.roll("scatter"), dice.roll("scatter") if scatter > Scatter.ONE_DIE else 0
    return first + second if scatter == Scatter.TWO_DICE else max(first, second)


@Rule
def drift(dice: Dice, accuracy: Accuracy, reach: float) -> int:
    """How many inches from its mark a marker falls. Within `reach` it touches the target."""
    inches = LOST
    for _ in range(1 + accuracy.rerolls):
        if (
            direct_hits(dice, accuracy)
            if accuracy.aim.needs or not accuracy.scatter
            else dice.test(ON_TARGET, "on_target")
        ):
            return 0
        inches = _scattered(dice, accuracy.scatter) if accuracy.scatter else LOST
        if inches <= reach:
            break
    return inches


def marker_radius(gun: Gun) -> float:
    return BLAST_RADIUS[ordinal(gun.blast_size)]


def marker_hits(gun: Gun, apart: float, radius: float, models: int) -> int:
    """On a unit with this radius, when the marker is so far from its centre."""
    return min(models, _UNDER_A_TEMPLATE if gun.template else models_caught(gun.blast_size, apart, radius))


def marker_lands(dice: Dice, accuracy: Accuracy, reach: float) -> bool:
    """Whether it catches its target."""
    return 0 <= drift(dice, accuracy, reach) <= (0 if accuracy.dud else reach)


_WITHIN = [
    0.0 + sum(chance for gone, chance in odds_of(_scattered, scatter).items() if scatter and gone <= inches)
    for scatter in Scatter
    for inches in range(13)
]
"""The chance that each kind of scatter goes no further than 0 to 12 inches."""


def mean_hits(gun: Gun, weapons: int, sighting: Sighting, radius: float, models: int) -> float:
    """Those that count, on a unit with this radius."""
    accuracy = sighting.accuracy
    hits, sixes = hit_chances(accuracy.aim)
    confirmed = chance_of(accuracy.confirm)
    # A shot scores `few` hits with the chance `some`, `many` with the chance `most`, and otherwise none.
    some, few, most, many = (hits - sixes) * confirmed, 1, sixes * confirmed, accuracy.aim.hits_on_six
    if is_area(gun):
        few, many = marker_hits(gun, radius + 1, radius, models), marker_hits(gun, 0.0, radius, models)
        true = chance_of(ON_TARGET) if accuracy.scatter and not accuracy.aim.needs else hits * confirmed
        drifts, row = 0.0 if accuracy.dud else 1 - true, 13 * accuracy.scatter
        most = true + drifts * _WITHIN[row + int(radius)]
        some = true + drifts * _WITHIN[row + int(radius + marker_radius(gun))] - most
        tries = 1 + accuracy.rerolls * (1 - some - most)
        some, most = some * tries, most * tries
    mean = weapons * gun.shots.mean * (some * few + most * many)
    if sighting.divisor == 1:
        return mean
    low, high = direction(360 // sighting.divisor * few), direction(360 // sighting.divisor * many)
    real, imaginary = 1 + some * (low.x - 1) + most * (high.x - 1), some * low.y + most * high.y
    counted = (mean - _mean_left_over(gun.shots, weapons, real, imaginary, sighting.divisor)) / sighting.divisor
    return counted if counted > 1e-9 else 0.0


def _mean_left_over(shots: Amount, weapons: int, real: float, imaginary: float, divisor: int) -> float:
    """When the hits are divided by 2 or 3.

    With ω a `divisor`th root of 1, it is linear in the mean of ω ** hits, which is a product over the shots. That mean
    is given for one shot.
    """
    shot, die, total = complex(real, imaginary), complex(0, 0), complex(1, 0)
    for _ in range(shots.sides if shots.dice else 0):
        die = (die + 1 / shots.sides) * shot
    for _ in range(weapons * shots.fixed):
        total *= shot
    for _ in range(weapons * shots.dice):
        total *= die
    return (divisor - 1) * (1 - total.real) / 2 - total.imag / sqrt(3)
