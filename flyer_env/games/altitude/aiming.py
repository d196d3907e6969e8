"""What a shot needs, from any level to any other."""

from __future__ import annotations

from typing import NamedTuple

from flyer_env.combat.shooting import Aim
from flyer_env.datasheets import Weapon
from flyer_env.games.altitude.state import ALOFT, LARGE, MAN_SIZED, SMALLEST, Place
from flyer_env.tabletop.ground import BLAST_REACH
from flyer_env.tabletop.skirmish.fire import Accuracy, Sighting, aimed, at_the_ground

HEIGHT = 12
"""Added to the range between High Altitude and a lower level."""
STOREY = 3
ATTACK_STOREYS, HIGH_STOREYS = 2, 4
"""The building levels that match each altitude."""
SPEED_STEP = 12
THROW = 6
_ONE_HIT_IN = {SMALLEST: 3, MAN_SIZED: 2, LARGE: 1}
_BLIND_DROP = Accuracy(Aim(6), scatter_dice=2, confirm=4)


class Stance(NamedTuple):
    """All that aiming needs to know of a shooter or a target."""

    place: Place
    size: int = MAN_SIZED
    speed: int = 0
    storeys: int = 0
    """Of the building that it stands on."""

    @property
    def height(self) -> int:
        """In building levels."""
        if self.place is Place.GROUND:
            return self.storeys
        return ATTACK_STOREYS if self.place is Place.ATTACK else HIGH_STOREYS

    @property
    def is_high(self) -> bool:
        return self.height >= HIGH_STOREYS


def sighting(gun: Weapon, bs: int, shooter: Stance, target: Stance) -> Sighting:
    if target.is_high and not shooter.is_high:
        return _upward(gun, bs, target)
    if shooter.place in ALOFT and not target.is_high and shooter.size < LARGE:
        return _shot(gun, bs, target, sixes=True)._replace(extra_range=HEIGHT, divisor=_ONE_HIT_IN[target.size])
    slow = gun.has("low_velocity") or gun.has("template")
    climb = STOREY * max(0, target.height - shooter.height) if slow and not target.is_high else 0
    if target.place is Place.GROUND:
        return Sighting(at_the_ground(gun, bs), extra_range=climb)
    bs += target.size - MAN_SIZED - _for_speed(gun, target.speed)
    sixes = target.place is Place.RUN and not gun.has("aa_mount")
    return _shot(gun, bs, target, sixes=sixes)._replace(extra_range=climb)


def _upward(gun: Weapon, bs: int, target: Stance) -> Sighting:
    """A large flier's penalties begin above each 12", and not at it."""
    sixes = not gun.has("aa_mount") and (target.size < LARGE or target.place is Place.RUN)
    shot = _shot(gun, bs - _for_speed(gun, max(0, target.speed - 1)), target, sixes=sixes)
    return shot._replace(extra_range=HEIGHT, divisor=_ONE_HIT_IN[target.size])


def _for_speed(gun: Weapon, inches: int) -> int:
    return 0 if gun.is_laser or gun.has("aa_mount") else inches // SPEED_STEP


def _shot(gun: Weapon, bs: int, target: Stance, *, sixes: bool) -> Sighting:
    airborne, aim = target.place is not Place.GROUND, aimed(gun, bs, sixes=sixes)
    if not gun.is_area:
        accuracy = Accuracy(aim)
    elif gun.has("template") or (gun.has("aa_mount") and not sixes):
        accuracy = at_the_ground(gun, max(1, bs))
    else:
        dud = airborne or target.is_high
        accuracy = Accuracy(aim, scatter_dice=1 if dud else 2, dud=dud)
    return Sighting(accuracy, airborne, glancing_only=target.place is Place.RUN)


def drop(gun: Weapon, bs: int, shooter: Stance, target: Stance, *, sights: bool, high_drops: bool) -> Sighting | None:
    """For a bomb, a grenade or a stone, which can fall only on what is on the ground below."""
    if shooter.place is Place.GROUND or target.place is not Place.GROUND:
        return None
    if shooter.place is Place.ATTACK:
        return None if target.is_high else Sighting(Accuracy(aimed(gun, bs), 1), reach=THROW, dropped=True)
    if not (sights or high_drops):
        return None
    return Sighting(at_the_ground(gun, bs) if sights else _BLIND_DROP, reach=BLAST_REACH, dropped=True)
