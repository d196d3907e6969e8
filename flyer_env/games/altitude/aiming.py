"""What a shot or a blow needs, from any level to any other."""

from __future__ import annotations

from typing import Self

from flyer_env.datasheets import Facing, Mount, Weapon
from flyer_env.engine.battle import NOBODY
from flyer_env.games.altitude.levels import LARGE, LEVELS, MAN_SIZED, MAX_SPEED, Place
from flyer_env.games.skirmish import profiles
from flyer_env.games.skirmish.aiming import (
    FORBIDDEN,
    SLOW,
    STOREY,
    Accuracy,
    Scatter,
    Sighting,
    Stance,
    aimed,
    at_the_ground,
    is_area,
)
from flyer_env.games.skirmish.profiles import Blows, Hit
from flyer_env.rules.gun import Gun
from flyer_env.rules.hitting import SURE, Aim

HEIGHT = 12
"""Added to the range between High Altitude and a lower level."""
ATTACK_STOREYS, HIGH_STOREYS = 2, 4
"""The building levels that match each altitude."""
SPEED_STEP = 12
THROW, BENEATH = 6, 1
"""How far from a flier's path it can hit from Attack Altitude, and from High."""
_BLIND_DROP = Accuracy(Aim(6), Scatter.TWO_DICE, confirm=4)


class Profile(profiles.Profile):
    air_speed: int
    minimum_speed: int
    top_level: int
    bomb_sights: bool
    high_drops: bool
    drops: bool
    """Whether it carries anything to drop."""
    emplaced: bool
    """Whether it is infantry with a heavy weapon."""

    @classmethod
    def mount(cls, weapon: Weapon) -> Mount:
        return Mount.TURRET if weapon.is_dropped else weapon.mount

    def observed(self) -> dict[str, float]:
        speeds = {name: getattr(self, name) / MAX_SPEED * self.flies for name in ("air_speed", "minimum_speed")}
        own = {"size": self.size / LARGE, "ceiling": self.top_level / 2, "skimmer": self.skimmer}
        return super().observed() | speeds | own | {"drops_from_high": self.bomb_sights or self.high_drops / 2}

    def sighting(self, gun: Gun, own: Stance, target: Stance) -> Sighting:
        if self.emplaced and gun.heavy and (own.moved or (own.traversed and not gun.aa_mount)):
            return FORBIDDEN
        bs = gun.bs or self.bs
        return self._drop(gun, bs, own, target) if gun.bomb or gun.stone else shot(gun, bs, own, target)

    def _drop(self, gun: Gun, bs: int, own: Stance, target: Stance) -> Sighting:
        """A bomb, a grenade or a stone can fall only on what is on the ground below."""
        if own.place == Place.GROUND or target.place != Place.GROUND:
            return FORBIDDEN
        if own.place == Place.ATTACK:
            return (
                FORBIDDEN
                if _is_high(target)
                else Sighting(Accuracy(aimed(gun, bs), Scatter.ONE_DIE), THROW, dropped=True)
            )
        if not (self.bomb_sights or self.high_drops):
            return FORBIDDEN
        accuracy = at_the_ground(gun, bs, own, target) if self.bomb_sights else _BLIND_DROP
        return Sighting(accuracy, BENEATH, dropped=True)

    # Close combat

    def level_for_charge(self, place: int, climbed: int, target: int) -> int:
        """Where it would fight a target, or `NOBODY`. A charge may be its one change of level in a turn."""
        if not self.trades_blows(place):
            return NOBODY
        if target == Place.GROUND:
            return place if place == Place.GROUND or (place == Place.ATTACK and climbed >= 0) else NOBODY
        level = LEVELS[target]
        return NOBODY if level > self.top_level or abs(level - place) > (0 if climbed else 1) else level

    def trades_blows(self, place: int) -> bool:
        """A vehicle does not strike back, and nor does a creature that flashes past on an Attack Run."""
        return not self.is_vehicle and place < Place.RUN

    def blow_at(self, enemy: Self, place: int, speed: int, facing: Facing) -> tuple[int, Hit]:
        """What a blow needs to hit an enemy that is in this place and has moved so far, and how it strikes."""
        if place == Place.RUN:
            needs = 6
        elif enemy.is_vehicle:
            needs = 6 if speed > SLOW or enemy.skimmer else 4 if speed else 1
        else:
            needs = 3 if self.ws > enemy.ws else 5 if enemy.ws > 2 * self.ws else 4
        return needs, Hit(facing, False, place != Place.GROUND, place == Place.RUN)

    def charge_gain(self, own: Stance, enemy: Self, other: Stance) -> float:
        """What it would win in a round of close combat between whole units."""
        level = self.level_for_charge(own.place, 0, other.place)
        if level == NOBODY:
            return 0.0
        lost = enemy._round_gain(self, level, 0) if enemy.trades_blows(other.place) else 0.0
        return max(0.0, self._round_gain(enemy, other.place, other.speed) - lost)

    def _round_gain(self, enemy: Self, place: int, speed: int) -> float:
        needs, hit = self.blow_at(enemy, place, speed, Facing.SIDE)
        return self.blows_gain(enemy, enemy.life, Blows(self.models * self.attacks, needs, hit))


def _height(stance: Stance) -> int:
    """In building levels."""
    if stance.place == Place.GROUND:
        return stance.height // STOREY
    return ATTACK_STOREYS if stance.place == Place.ATTACK else HIGH_STOREYS


def _is_high(stance: Stance) -> bool:
    return _height(stance) >= HIGH_STOREYS


def shot(gun: Gun, bs: int, own: Stance, target: Stance) -> Sighting:
    one_hit_in = 1 + LARGE - target.size
    if _is_high(target) and not _is_high(own):  # a large flier's penalties begin above each 12", and not at it
        sixes = not gun.aa_mount and (target.size < LARGE or target.place == Place.RUN)
        return _aimed(gun, bs - _for_speed(gun, max(0, target.speed - 1)), target, sixes, HEIGHT, one_hit_in)
    if own.place >= Place.HIGH and not _is_high(target) and own.size < LARGE:
        return _aimed(gun, bs, target, True, HEIGHT, one_hit_in)
    slow = gun.low_velocity or gun.template
    climb = STOREY * max(0, _height(target) - _height(own)) if slow and not _is_high(target) else 0
    if target.place == Place.GROUND:
        return Sighting(at_the_ground(gun, bs, own, target), gun.range, extra_range=climb)
    bs += target.size - MAN_SIZED - _for_speed(gun, target.speed)
    return _aimed(gun, bs, target, target.place == Place.RUN and not gun.aa_mount, climb, 1)


def _for_speed(gun: Gun, inches: int) -> int:
    return 0 if gun.laser or gun.aa_mount else inches // SPEED_STEP


def _aimed(gun: Gun, bs: int, target: Stance, sixes: bool, extra_range: int, divisor: int) -> Sighting:
    airborne, aim = target.place != Place.GROUND, aimed(gun, bs, sixes=sixes)
    if not is_area(gun):
        accuracy = Accuracy(aim)
    elif gun.template:
        accuracy = Accuracy(aim) if sixes else Accuracy()
    elif gun.aa_mount and not sixes:  # its fuse bursts it wherever it drifts
        accuracy = Accuracy(SURE, Scatter.ONE_DIE) if gun.barrage or gun.traits.ordnance else Accuracy(aim)
    else:
        dud = airborne or _is_high(target)
        accuracy = Accuracy(aim, Scatter.ONE_DIE if dud else Scatter.NONE, dud=dud)
    return Sighting(accuracy, gun.range, airborne, target.place == Place.RUN, extra_range, divisor)
