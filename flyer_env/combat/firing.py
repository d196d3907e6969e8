"""Turning a weapon, its flyer, the target and the situation into an `Attack`."""

from __future__ import annotations

from typing import NamedTuple

from flyer_env.combat.shooting import NEVER, Attack, DamageTable, Hit, Punch, Save, aim, ap_bonus
from flyer_env.datasheets import Datasheet, Facing, Mount, Weapon
from flyer_env.dice import Amount

WEAPON_SLOTS = 4
JINK_SAVE = 4
LANCE_ARMOUR = 12
AERIAL_STRIKE = Weapon(name="Aerial strike", range=12, strength=Amount(7), ap=2)


class Firing(NamedTuple):
    """The situation in which one flyer shoots at another."""

    distance: float
    mounts: frozenset[Mount]
    """Those that bear on the target."""
    facing: Facing
    """The armour that the target shows."""
    clear_shot: bool
    """Whether the angle allows full BS to weapons without skyfire."""
    tailing: bool = False
    snap_only: bool = False
    """Jinking, Shaken or Stunned."""
    target_jinking: bool = False
    bs_bonus: int = 0
    drones: bool = False
    """Whether these are the drones' shots, which come before the flyer's own."""


def weapon_slots(flyer: Datasheet) -> int:
    return WEAPON_SLOTS + flyer.traits.extra_weapons


def can_fire(weapon: Weapon, firing: Firing) -> bool:
    """Whether it is a weapon that can be aimed at a Zooming flyer in this situation."""
    traits = weapon.traits
    if traits.misses_flyers or weapon.strength is None or traits.drone != firing.drones:
        return False
    if traits.ordnance and snap_shoots(weapon, firing):
        return False
    return weapon.arc in firing.mounts and weapon.reaches(firing.distance)


def snap_shoots(weapon: Weapon, firing: Firing) -> bool:
    traits = weapon.traits
    return not traits.drone and (firing.snap_only or not (firing.clear_shot or traits.skyfire))


def attack_of(weapon: Weapon, shooter: Datasheet, target: Datasheet, firing: Firing, *, snap: bool) -> Attack:
    traits = weapon.traits
    bs = (weapon.bs or shooter.bs) + (0 if traits.drone else firing.bs_bonus)
    rerolls = traits.rerolls_misses or (traits.one_use and shooter.traits.rerolls_missiles)
    salvoes = 2 if traits.rapid_fire and weapon.within_half_range(firing.distance) else 1
    hit = hit_of(weapon, shooter, target, firing)
    return Attack(weapon.shots, aim(bs, snap=snap, rerolls=rerolls, tesla=traits.tesla), hit, salvoes)


def aerial_strike(shooter: Datasheet, target: Datasheet, firing: Firing) -> Attack | None:
    """The free hit that opens a volley, where there is one."""
    if firing.drones or not (firing.tailing and shooter.traits.strikes_when_tailing):
        return None
    if not AERIAL_STRIKE.reaches(firing.distance):
        return None
    return Attack(AERIAL_STRIKE.shots, None, hit_of(AERIAL_STRIKE, shooter, target, firing))


def hit_of(weapon: Weapon, shooter: Datasheet, target: Datasheet, firing: Firing) -> Hit:
    traits, offence, defence = weapon.traits, shooter.traits, target.traits
    armour = target.armour[firing.facing]
    melts = traits.melta and not defence.resists_melta and weapon.within_half_range(firing.distance)
    punch = Punch(
        weapon.strength or Amount(0),
        min(armour, LANCE_ARMOUR) if traits.lance else armour,
        2 if traits.armourbane or melts else 1,
        traits.ordnance,
        traits.rending,
        traits.gauss,
        traits.haywire,
        offence.rerolls_penetration,
    )
    table = DamageTable(
        ap_bonus(weapon.ap),
        offence.immobilises_on_five,
        defence.ignores_shaken,
        defence.ignores_stunned,
        defence.softens_stunned,
    )
    save = best_save(target, jinking=firing.target_jinking, ignores_cover=traits.ignores_cover)
    first = Save(defence.first_hit_save) if defence.first_hit_save else None
    return Hit(punch, save, table, first if first and first.chance > save.chance else None)


def best_save(target: Datasheet, *, jinking: bool, ignores_cover: bool) -> Save:
    traits = target.traits
    invulnerable = Save(target.invulnerable_save or NEVER)
    needs = (JINK_SAVE - traits.jink_bonus if jinking else NEVER) - traits.cover_bonus
    if ignores_cover or needs == NEVER:
        return invulnerable
    cover = Save(max(2, needs), jinking and traits.rerolls_jink)
    return cover if cover.chance > invulnerable.chance else invulnerable
