"""Which of a unit's weapons can fire at a target, and what to expect of them."""

from __future__ import annotations

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from flyer_env.datasheets import Facing
from flyer_env.dice import NEVER
from flyer_env.games.skirmish.aiming import SLOW, Sighting, Stance, mean_hits
from flyer_env.games.skirmish.profiles import Hit, Profile
from flyer_env.rules.geometry import TOLERANCE
from flyer_env.rules.gun import HARMLESS, Gun

REMEMBERED = 1 << 15
"""Answers that plain play keeps. A kernel works each out afresh."""


class Situation(NamedTuple):
    """How a shooter sees a target, in whole inches from edge to edge."""

    own: Stance
    other: Stance
    distance: int
    facing: Facing
    off_path: int = 0
    """How far the target is from the shooter's last move."""


class Attack(NamedTuple):
    shooter: int
    target: int
    weapons: int
    situation: Situation

    def using(self, weapons: int) -> Attack:
        return Attack(self.shooter, self.target, weapons, self.situation)


def whole(inches: float) -> int:
    return max(0, ceil(inches - TOLERANCE))


def _range(sighting: Sighting, situation: Situation) -> int:
    return (situation.off_path if sighting.dropped else situation.distance) + sighting.extra_range


def in_range(gun: Gun, sighting: Sighting, situation: Situation) -> bool:
    if situation.other.unseen and not (gun.barrage or gun.bomb or gun.stone):
        return False
    return sighting.reach > 0 and gun.minimum_range <= _range(sighting, situation) <= sighting.reach


def hit_of(gun: Gun, sighting: Sighting, situation: Situation) -> Hit:
    cover = NEVER if gun.template or gun.traits.ignores_cover else situation.other.cover
    close = _range(sighting, situation) <= gun.half_range
    return Hit(situation.facing, close, sighting.airborne, sighting.glancing_only, cover)


def salvoes(gun: Gun, hit: Hit) -> int:
    return 2 if gun.traits.rapid_fire and hit.close else 1


@lru_cache(REMEMBERED)
def weapons_fired(shooter: Profile, weapons: int, target: Profile, situation: Situation) -> int:
    """Those that may fire, are in range and can do harm. Where a vehicle must choose, those that do most."""
    able = 0
    for gun in shooter.guns:
        if weapons & gun.bits and gun.strength != HARMLESS:
            sighting = shooter.sighting(gun, situation.own, situation.other)
            if in_range(gun, sighting, situation):
                chances = gun.against(target, hit_of(gun, sighting, situation))
                if gun.stalling or chances.glancing + chances.penetrating > 0:
                    able |= weapons & gun.bits
    if able and shooter.drives and situation.own.moved:
        return _best_weapon(shooter, able, target, situation) if situation.own.moved <= SLOW else 0
    mounted, others = able & shooter.exclusive, able & ~shooter.exclusive
    if mounted and others:
        worse = mean_loss(shooter, mounted, target, situation) < mean_loss(shooter, others, target, situation)
        return others if worse else mounted
    return able


def _best_weapon(shooter: Profile, weapons: int, target: Profile, situation: Situation) -> int:
    best, most = 0, -1.0
    for gun in shooter.guns:
        loss = mean_loss(shooter, gun.first(1), target, situation) if weapons & gun.bits else -1.0
        if loss > most:
            best, most = gun.first(1), loss
    return best


@lru_cache(REMEMBERED)
def mean_loss(shooter: Profile, weapons: int, target: Profile, situation: Situation) -> float:
    """The life that these weapons take from a whole target, were each hit the first."""
    loss = 0.0
    for gun in shooter.guns:
        if weapons & gun.bits and gun.strength != HARMLESS:
            sighting = shooter.sighting(gun, situation.own, situation.other)
            if in_range(gun, sighting, situation):
                hit = hit_of(gun, sighting, situation)
                fired = gun.working(weapons) * salvoes(gun, hit)
                loss += mean_hits(gun, fired, sighting, target.radius, target.models) * target.mean_loss(gun, hit)
    return loss
