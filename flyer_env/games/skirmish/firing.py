"""Which of a unit's weapons can fire at a target, and what to expect of them."""

from __future__ import annotations

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from flyer_env.datasheets import Facing
from flyer_env.games.skirmish.aiming import Sighting, Stance, mean_hits
from flyer_env.games.skirmish.profiles import Hit, Profile
from flyer_env.rules.geometry import TOLERANCE
from flyer_env.rules.gun import HARMLESS, Gun

REMEMBERED = 1 << 15
"""Answers that plain play keeps. A kernel works each out afresh."""


class Situation(NamedTuple):
    """How a shooter sees a target, in whole inches."""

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
    return ceil(inches - TOLERANCE)


def _range(sighting: Sighting, situation: Situation) -> int:
    return (situation.off_path if sighting.dropped else situation.distance) + sighting.extra_range


def in_range(gun: Gun, sighting: Sighting, situation: Situation) -> bool:
    return sighting.reach > 0 and gun.minimum_range <= _range(sighting, situation) <= sighting.reach


def hit_of(gun: Gun, sighting: Sighting, situation: Situation) -> Hit:
    return Hit(
        situation.facing, _range(sighting, situation) <= gun.half_range, sighting.airborne, sighting.glancing_only
    )


def salvoes(gun: Gun, hit: Hit) -> int:
    return 2 if gun.traits.rapid_fire and hit.close else 1


@lru_cache(REMEMBERED)
def able_to_fire(shooter: Profile, weapons: int, target: Profile, situation: Situation) -> int:
    """Those of these weapons that may fire, are in range and can do harm."""
    able = 0
    for gun in shooter.guns:
        if weapons & gun.bits and gun.strength != HARMLESS:
            sighting = shooter.sighting(gun, situation.own, situation.other)
            if in_range(gun, sighting, situation):
                chances = gun.against(target, hit_of(gun, sighting, situation))
                if gun.stalling or chances.glancing + chances.penetrating > 0:
                    able |= weapons & gun.bits
    return able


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
                loss += mean_hits(gun, fired, sighting, target.marker_hits(target.life)) * target.mean_loss(gun, hit)
    return loss
