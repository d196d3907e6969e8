"""Turning a weapon, its flyer, the target and the situation into an `Attack`."""

from __future__ import annotations

from typing import NamedTuple

from flyer_env.datasheets import Facing, Role
from flyer_env.dice import NEVER, Amount
from flyer_env.engine.records import ordinal
from flyer_env.rules.armour import LANCE_ARMOUR, Punch, Save
from flyer_env.rules.damage import DamageTable, Hit
from flyer_env.rules.geometry import ANY_BEARING, bears
from flyer_env.rules.gun import HARMLESS, Gun
from flyer_env.rules.hitting import SURE, Aim, aim
from flyer_env.rules.sheet import Sheet

JINK_SAVE = 4
SHROUD = 2
NAMED_ROLE, NAMED_FLYER = 1, 2
"""The bits of `Firing.prey`: what an Interceptor's side, and an unnatural predator, name before the game."""
ANY_NUMBER = 64


class Aids(NamedTuple):
    """What a table adds to a shot: terrain, Attack Patterns, wingmen and a mission's rules."""

    cover: int = NEVER
    cover_bonus: int = 0
    jink_bonus: int = 0
    invulnerable_save: int = NEVER
    armour_lost: int = 0
    ignores_cover: bool = False
    rerolls_ones: bool = False
    rerolls_penetration: bool = False


class Firing(NamedTuple):
    """The situation in which one unit shoots at another."""

    distance: float
    bearing: float = ANY_BEARING
    """The cosine of the target's angle off the shooter's nose."""
    facing: Facing = Facing.SIDE
    """The armour that the target shows."""
    clear_shot: bool = True
    """Whether weapons without skyfire have full BS."""
    tailing: bool = False
    snap_only: bool = False
    """Jinking, Shaken or Stunned."""
    target_jinking: bool = False
    bs_bonus: int = 0
    drones: bool = False
    """Whether these are the drones' shots, which in a Dogfight come before the flyer's own."""
    target_shrouded: bool = False
    """By its pilot's skill, at this distance."""
    marks: int = 0
    """Markerlight hits."""
    daemonforge: bool = False
    gets_hot: bool = True
    """Whether harm to the firer is counted."""
    slots_taken: int = 0
    target_zooms: bool = True
    aids: Aids = Aids()
    air_target: bool = True
    prey: int = 0
    in_dogfight: bool = False
    held: int = 0
    """The weapons that may not fire."""
    defensive: int = 0
    """The weapons that now have skyfire and use no slot."""
    any_range: bool = False
    missiles: int = ANY_NUMBER
    """The most one-use weapons that it will fire."""

    def between(self, shooter: Sheet, target: Sheet) -> Firing:
        """With what the two flyers' rules and skills give at this distance."""
        spots, shrouds = shooter.traits.spots_within, target.traits.shrouded_within
        if not (spots or shrouds or shooter.traits.snap_shots_only or target.traits.easy_target):
            return self
        return self._replace(
            marks=self.marks + marks_from(shooter, int(spots > 0 and self.distance <= spots)),
            target_shrouded=shrouds > 0 and self.distance <= shrouds,
            snap_only=self.snap_only or shooter.traits.snap_shots_only,
            clear_shot=self.clear_shot or target.traits.easy_target,
        )

    def rattled(self) -> Firing:
        return self._replace(snap_only=True, clear_shot=False, bs_bonus=0)


class Attack(NamedTuple):
    """One weapon's fire, with every modifier applied."""

    shots: Amount
    aim: Aim
    hit: Hit
    salvoes: int = 1
    """Rapid fire doubles the shots."""
    armourbane_on_six: bool = False
    gets_hot: int = 0
    """For a weapon that can overheat, the firer's save."""

    def hit_after(self, six: bool) -> Hit:
        hit = self.hit
        return hit._replace(punch=hit.punch._replace(dice=2)) if six and self.armourbane_on_six else hit


def marks_from(shooter: Sheet, hits: int) -> int:
    return hits * (2 if shooter.traits.double_markerlights else 1)


def reaches(gun: Gun, firing: Firing) -> bool:
    """Whether it bears and is in range."""
    in_range = firing.any_range or gun.minimum_range <= firing.distance <= gun.range
    return in_range and not gun.bits & firing.held and bears(gun.arc, firing.bearing)


def is_close(gun: Gun, firing: Firing) -> bool:
    return firing.distance <= gun.half_range and not firing.any_range


def snap_shoots(gun: Gun, firing: Firing) -> bool:
    aims = firing.clear_shot or gun.traits.skyfire or gun.bits & firing.defensive != 0
    return not gun.traits.drone and (firing.snap_only or not aims)


def can_fire(gun: Gun, firing: Firing, snap: bool) -> bool:
    if gun.strength == HARMLESS or (snap and gun.traits.ordnance) or (gun.traits.air_to_air and not firing.air_target):
        return False
    return not (gun.traits.misses_flyers and (snap or firing.target_zooms)) and reaches(gun, firing)


def ballistic_skill(gun: Gun, shooter: Sheet, firing: Firing) -> int:
    own = max(shooter.bs, shooter.traits.air_bs) if firing.air_target else shooter.bs
    return (gun.bs or own) + (0 if gun.traits.drone else shooter.traits.bs + firing.bs_bonus)


def hunts(shooter: Sheet, firing: Firing) -> bool:
    """Whether it is an Interceptor that shoots at the role which its side has named."""
    return shooter.role == Role.INTERCEPTOR and firing.prey & NAMED_ROLE != 0


def aim_of(gun: Gun, shooter: Sheet, firing: Firing, snap: bool) -> Aim:
    """A drone gains nothing from its pilot."""
    traits, pilot, piloted = gun.traits, shooter.traits, not gun.traits.drone
    locked = (traits.one_use and pilot.rerolls_missiles) or (traits.heatseeker and firing.air_target)
    ones = pilot.rerolls_ones or firing.aids.rerolls_ones or (pilot.dogfight_rerolls_ones and firing.in_dogfight)
    return aim(
        ballistic_skill(gun, shooter, firing),
        snap=snap,
        rerolls=traits.rerolls_misses or locked or (piloted and pilot.rerolls_misses),
        tesla=traits.tesla,
        rerolls_ones=piloted and (ones or hunts(shooter, firing)),
        marks=firing.marks if piloted else 0,
    )


def salvoes(gun: Gun, firing: Firing) -> int:
    return 2 if gun.traits.rapid_fire and is_close(gun, firing) else 1


def attack_of(gun: Gun, shooter: Sheet, target: Sheet, firing: Firing, snap: bool) -> Attack:
    traits = gun.traits
    return Attack(
        gun.shots,
        SURE if traits.misses_flyers else aim_of(gun, shooter, firing, snap),
        hit_of(gun, shooter, target, firing),
        salvoes(gun, firing),
        shooter.traits.armourbane_on_six and not traits.drone,
        shooter.invulnerable_save if traits.gets_hot and firing.gets_hot else 0,
    )


def strikes(shooter: Sheet, firing: Firing) -> bool:
    """Whether an aerial strike opens the volley."""
    tails = firing.tailing and not firing.drones
    return tails and shooter.traits.strikes_when_tailing and firing.distance <= shooter.aerial_strike.range


def aerial_strike(shooter: Sheet, target: Sheet, firing: Firing) -> Attack:
    return Attack(shooter.aerial_strike.shots, SURE, hit_of(shooter.aerial_strike, shooter, target, firing))


def punch_of(gun: Gun, shooter: Sheet, target: Sheet, firing: Firing, plating: int = 0) -> Punch:
    traits, armour = gun.traits, target.armour[ordinal(firing.facing)] + plating - firing.aids.armour_lost
    rerolls = shooter.traits.rerolls_penetration or firing.daemonforge or firing.aids.rerolls_penetration
    melts = traits.melta and not target.traits.resists_melta and is_close(gun, firing)
    preys = hunts(shooter, firing) or (shooter.traits.predator and firing.prey & NAMED_FLYER != 0)
    return Punch(
        gun.strength,
        min(armour, LANCE_ARMOUR) if traits.lance else armour,
        2 if traits.armourbane or melts else 1,
        traits.best_of_two,
        traits.rending,
        traits.gauss,
        traits.haywire,
        rerolls,
        (shooter.traits.rerolls_penetration_ones or preys) and not (rerolls or traits.drone),
        gun.distort_scythe,
    )


def hit_of(gun: Gun, shooter: Sheet, target: Sheet, firing: Firing) -> Hit:
    defence = target.traits
    table = DamageTable(
        max(0, 3 - gun.ap) + defence.open_topped,
        shooter.traits.immobilises_on_five,
        defence.ignores_shaken,
        defence.ignores_stunned,
        defence.softens_stunned,
        firing.target_zooms,
        gun.traits.cluster_warhead,
        defence.super_heavy,
    )
    save, flares = save_against(gun, target, firing), NEVER
    if defence.flares and firing.target_jinking and firing.in_dogfight and not gun.traits.ignores_jink:
        flares = max(2, cover_save(target, firing, True).needs - 1)
    return Hit(
        punch_of(gun, shooter, target, firing),
        save,
        table,
        _if_better(defence.first_hit_save or NEVER, save),
        punch_of(gun, shooter, target, firing, defence.plating).armour if defence.plating else 0,
        defence.ward,
        defence.rerolls_first_save,
        _if_better(NEVER - defence.ignores_glances, save),
        _if_better(flares, save),
        defence.void_shields,
    )


def _if_better(needs: int, save: Save) -> int:
    return needs if needs < NEVER and Save(needs).chance > save.chance else NEVER


def cover_save(target: Sheet, firing: Firing, jinking: bool) -> Save:
    traits, aids = target.traits, firing.aids
    bonus = traits.cover_bonus + aids.cover_bonus + (SHROUD if firing.target_shrouded and not target.shrouded else 0)
    cover = Save(max(2, aids.cover - bonus))
    if not jinking:
        return cover
    jink = Save(max(2, JINK_SAVE - traits.jink_bonus - aids.jink_bonus - bonus), traits.rerolls_jink)
    return jink if jink.chance > cover.chance else cover


def save_against(gun: Gun, target: Sheet, firing: Firing) -> Save:
    """The better of its invulnerable save and its cover save."""
    frontal = target.traits.ignores_frontal_hits if firing.facing == Facing.FRONT else 0
    decoys = target.traits.ignores_interceptors if gun.interceptor else 0
    invulnerable = Save(min(target.invulnerable_save, firing.aids.invulnerable_save, NEVER - max(frontal, decoys)))
    cover = cover_save(target, firing, firing.target_jinking and not gun.traits.ignores_jink)
    if gun.traits.terminal_tracking:
        cover = Save(cover.needs, False, not cover.rerolls)
    ignored = gun.traits.ignores_cover or firing.aids.ignores_cover
    return cover if cover.chance > invulnerable.chance and not ignored else invulnerable
