"""Turning a weapon, its flyer, the target and the situation into an `Attack`."""

from __future__ import annotations

from typing import NamedTuple

from flyer_env.combat.shooting import NEVER, Attack, DamageTable, Hit, Punch, Save, aim, ap_bonus
from flyer_env.datasheets import Datasheet, Facing, Mount, Weapon
from flyer_env.datasheets.rules import FlyerTraits
from flyer_env.dice import Amount

WEAPON_SLOTS = 4
JINK_SAVE = 4
SHROUD = 2
LANCE_ARMOUR = 12
AERIAL_STRIKE = Weapon(name="Aerial strike", range=12, strength=Amount(7), ap=2)
_NO_PILOT = FlyerTraits()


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
    target_shrouded: bool = False
    """By its pilot's skill, at this distance."""
    marks: int = 0
    """Markerlight hits."""
    daemonforge: bool = False
    gets_hot: bool = False
    """Whether harm to the firer is counted."""
    slots_taken: int = 0
    """By markerlights."""

    def between(self, shooter: Datasheet, target: Datasheet) -> Firing:
        """With what the two pilots' skills give at this distance."""
        spots, shrouds = shooter.traits.spots_within, target.traits.shrouded_within
        if not (spots or shrouds):
            return self
        marks = marks_from(shooter, int(bool(spots) and self.distance <= spots))
        return self._replace(marks=self.marks + marks, target_shrouded=bool(shrouds) and self.distance <= shrouds)


def marks_from(shooter: Datasheet, hits: int) -> int:
    return hits * (2 if shooter.traits.double_markerlights else 1)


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
    """`weapon` is a line of the shooter's `armament`. A drone gains nothing from its pilot."""
    traits, piloted = weapon.traits, not weapon.traits.drone
    pilot = shooter.traits if piloted else _NO_PILOT
    sights = aim(
        ballistic_skill(weapon, shooter, firing),
        snap=snap,
        rerolls=traits.rerolls_misses or pilot.rerolls_misses or (traits.one_use and shooter.traits.rerolls_missiles),
        tesla=traits.tesla,
        rerolls_ones=pilot.rerolls_ones,
        marks=firing.marks * piloted,
    )
    salvoes = 2 if traits.rapid_fire and weapon.within_half_range(firing.distance) else 1
    hit = hit_of(weapon, shooter, target, firing)
    on_six = None
    if pilot.armourbane_on_six:
        on_six = hit._replace(punch=hit.punch._replace(dice=2), plated=hit.plated and hit.plated._replace(dice=2))
    gets_hot = invulnerable_save(shooter) if traits.gets_hot and firing.gets_hot else None
    return Attack(weapon.shots, sights, hit, salvoes, on_six, gets_hot)


def ballistic_skill(weapon: Weapon, shooter: Datasheet, firing: Firing) -> int:
    return (weapon.bs or shooter.bs) + (0 if weapon.traits.drone else shooter.traits.bs + firing.bs_bonus)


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
    hardest = LANCE_ARMOUR if traits.lance else armour + defence.plating
    rerolls = offence.rerolls_penetration or firing.daemonforge
    melts = traits.melta and not defence.resists_melta and weapon.within_half_range(firing.distance)
    punch = Punch(
        weapon.strength or Amount(0),
        min(armour, hardest),
        2 if traits.armourbane or melts else 1,
        traits.ordnance,
        traits.rending,
        traits.gauss,
        traits.haywire,
        rerolls,
        offence.rerolls_penetration_ones and not (rerolls or traits.drone),
    )
    plated = punch._replace(armour=min(armour + defence.plating, hardest)) if defence.plating else None
    table = DamageTable(
        ap_bonus(weapon.ap),
        offence.immobilises_on_five,
        defence.ignores_shaken,
        defence.ignores_stunned,
        defence.softens_stunned,
    )
    save = invulnerable_save(target) if traits.ignores_cover else best_save(target, firing)
    first = Save(defence.first_hit_save) if defence.first_hit_save else None
    first = first if first and first.chance > save.chance else None
    return Hit(punch, save, table, first, plated, defence.ward, defence.rerolls_first_save)


def invulnerable_save(flyer: Datasheet) -> Save:
    return Save(min(flyer.invulnerable_save or NEVER, NEVER - flyer.traits.ignores_hits))


def best_save(target: Datasheet, firing: Firing) -> Save:
    traits, jinking, invulnerable = target.traits, firing.target_jinking, invulnerable_save(target)
    shroud = SHROUD if firing.target_shrouded and "shrouded" not in target.active_rules else 0
    needs = (JINK_SAVE - traits.jink_bonus if jinking else NEVER) - traits.cover_bonus - shroud
    if needs == NEVER:
        return invulnerable
    cover = Save(max(2, needs), jinking and traits.rerolls_jink)
    return cover if cover.chance > invulnerable.chance else invulnerable
