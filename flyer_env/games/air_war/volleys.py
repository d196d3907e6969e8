"""What a unit on the table fires at a target: each weapon's attack, and the best set of them."""

from __future__ import annotations

from functools import lru_cache
from math import floor
from typing import NamedTuple

from flyer_env.datasheets import Role
from flyer_env.datasheets.weapon import MAX_WEAPONS
from flyer_env.engine.records import scratch
from flyer_env.games.air_war.cargo import SLOW_MOVE
from flyer_env.games.air_war.prey import prey_of
from flyer_env.games.air_war.state import Battle
from flyer_env.games.air_war.tables import Profile
from flyer_env.rules.armour import can_penetrate
from flyer_env.rules.chances import mean_damage
from flyer_env.rules.condition import Crew
from flyer_env.rules.firing import Firing, aim_of, ballistic_skill, can_fire, hit_of, punch_of, salvoes, snap_shoots
from flyer_env.rules.geometry import ANY_BEARING, TOLERANCE, cosine_to, distance, distance_to_segment, quarter_of
from flyer_env.rules.gun import Gun, Working
from flyer_env.rules.hitting import Scatter, mean_hits
from flyer_env.rules.sheet import Sheet
from flyer_env.rules.wounds import Wound, slaying_chance

CRUISING_WEAPONS = 2
"""Those that a Hovering flyer fires at full BS after a long move."""
BOMB_REACH = 3
"""A flyer has passed over a unit that is this near its path."""
TIE = 1e-12


class Engagement(NamedTuple):
    """All that decides a volley."""

    shooter: Sheet
    target: Sheet
    enemy: Profile
    firing: Firing
    weapons: Working
    slots: int = MAX_WEAPONS
    cruising: bool = False
    """Whether the weapons beyond its slots Snap Shoot, as a Hovering flyer's do. Otherwise they are silent."""


class Volley(NamedTuple):
    aimed: Working = 0
    snapped: Working = 0
    """Those that Snap Shoot only because of the rest of the volley. These bits follow on from `aimed`'s."""
    mean: float = 0.0
    """Hull points or models that it removes, on average."""


def engagement_at(
    battle: Battle, unit: int, target: int, firing: Firing, weapons: int, *, hovering: bool = False
) -> Engagement:
    """A Zooming Fighter enters Skyfire mode whenever its target is a flyer, as it has just the one."""
    own, enemy = battle.tables.profiles[unit], battle.tables.profiles[target]
    shooter, victim = battle.sheet(unit), battle.sheet(target)
    skyfire, defends = shooter.fights_as == Role.FIGHTER and not hovering, enemy.air_target and not hovering
    locked = skyfire and shooter.role == Role.INTERCEPTOR and not enemy.air_target  # it cannot leave the mode
    firing = firing._replace(
        clear_shot=(skyfire or not firing.target_zooms) and not locked,
        snap_only=firing.snap_only or (shooter.traits.snap_shots_when_zooming and not hovering),
        bs_bonus=0 if enemy.air_target else int(own.strafing_run) - int(shooter.role == Role.FIGHTER),
        air_target=enemy.air_target,
        prey=prey_of(battle, unit, target),
        defensive=shooter.defensive if defends and battle.units[unit].crew != Crew.STUNNED else 0,
    )
    slots = shooter.slots if own.flyer and not hovering else MAX_WEAPONS
    return Engagement(shooter, victim, enemy, firing.between(shooter, victim), weapons, slots)


def engagement(battle: Battle, unit: int, target: int, intercepting: bool = False) -> Engagement:
    own, enemy, profile, sheet = (
        battle.units[unit],
        battle.units[target],
        battle.tables.profiles[unit],
        battle.sheet(unit),
    )
    weapons = own.weapons & ~sheet.bombs
    if intercepting or own.intercepted:
        weapons &= sheet.interceptors if intercepting else ~sheet.interceptors
    if profile.infantry:  # the survivors have their share of its weapons, rounded up
        for gun in sheet.guns:
            weapons &= ~gun.bits | gun.first(-(-gun.count * own.hull_points // profile.full_strength))
    inches = distance(own.at, enemy.at)
    firing = Firing(
        floor(inches * 1e5 + 0.5) / 1e5,  # so that rounding never decides a range
        cosine_to(own.at, own.heading, enemy.at) if profile.flyer and battle.tables.arcs else ANY_BEARING,
        quarter_of(cosine_to(enemy.at, enemy.heading, own.at) * (1 if inches else -1)),
        snap_only=own.snaps,
        target_jinking=enemy.jinking,
        slots_taken=int(own.bombed),
        target_zooms=battle.zooms(target),
    )
    engaged = engagement_at(battle, unit, target, firing, weapons, hovering=own.hovering)
    if own.hovering and own.flown > SLOW_MOVE and not sheet.traits.super_heavy:
        return engaged._replace(slots=CRUISING_WEAPONS + sheet.traits.extra_weapons, cruising=True)
    return engaged


def bombing(battle: Battle, unit: int, target: int) -> Engagement:
    """A bomb falls on the side armour of a unit under the flyer's path."""
    own, enemy, bombs = battle.units[unit], battle.units[target], 0
    for leg, start in enumerate(own.path):
        end = own.path[leg + 1] if leg + 1 < len(own.path) else own.at
        if enemy.on_table and distance_to_segment(enemy.at, start, end) <= BOMB_REACH + TOLERANCE:
            bombs = own.weapons & battle.sheet(unit).bombs
    return engagement_at(battle, unit, target, Firing(0, snap_only=own.snaps, target_zooms=False), bombs)._replace(
        slots=1
    )


def snaps(engaged: Engagement, gun: Gun) -> bool:
    return snap_shoots(gun, engaged.firing) or (gun.traits.skyfire and not engaged.enemy.air_target)


def wound_of(gun: Gun, enemy: Profile) -> Wound:
    return Wound(gun.strength, gun.ap, enemy.toughness, enemy.save, gun.poison)


def scatter_of(engaged: Engagement, gun: Gun) -> Scatter:
    """A template has no dice."""
    shooter, firing = engaged.shooter, engaged.firing
    if gun.bomb or not gun.blast:
        return Scatter(int(gun.bomb))
    rerolls = shooter.traits.rerolls_misses or gun.traits.rerolls_misses
    return Scatter(2, ballistic_skill(gun, shooter, firing) + firing.marks, rerolls)


def _can_hurt(engaged: Engagement, gun: Gun, snap: bool) -> bool:
    if not can_fire(gun, engaged.firing, snap):
        return False
    if engaged.enemy.infantry:
        return slaying_chance(wound_of(gun, engaged.enemy)) > 0
    return can_penetrate(punch_of(gun, engaged.shooter, engaged.target, engaged.firing, engaged.target.traits.plating))


def has_a_shot(engaged: Engagement) -> bool:
    for gun in engaged.shooter.guns:
        if engaged.weapons & gun.bits and _can_hurt(engaged, gun, snaps(engaged, gun)):
            return True
    return False


@lru_cache(maxsize=1 << 14)
def mean_of(engaged: Engagement, gun: Gun, snap: bool) -> float:
    """Of one weapon. `snap` makes it Snap Shoot when nothing else does."""
    shooter, target, enemy, firing = engaged.shooter, engaged.target, engaged.enemy, engaged.firing
    snap = snap or snaps(engaged, gun)
    if not _can_hurt(engaged, gun, snap):
        return 0.0
    if gun.traits.misses_flyers:
        hits = scatter_of(engaged, gun).chance * enemy.hits_from_marker(enemy.full_strength)
    else:
        hits = mean_hits(aim_of(gun, shooter, firing, snap))
    harm = (
        slaying_chance(wound_of(gun, enemy))
        if enemy.infantry
        else mean_damage(hit_of(gun, shooter, target, firing), target)
    )
    return gun.shots.mean * salvoes(gun, firing) * hits * harm


def best_volley(engaged: Engagement) -> Volley:
    """The weapons that remove most on average, with ordnance or without. Drones take no slot."""
    shooter = engaged.shooter
    own = engaged.weapons & ~shooter.drones
    best = _best_of(engaged, own & ~shooter.ordnance, False)
    if own & shooter.ordnance:
        heavy = _best_of(engaged, own, True)
        best = heavy if heavy.mean > best.mean + TIE else best
    aimed, mean, first = best.aimed, best.mean, shooter.traits.first_weapon_bs > 0
    for gun in shooter.guns:
        if gun.traits.drone and engaged.weapons & gun.bits and mean_of(engaged, gun, False):
            aimed, mean = (
                aimed | engaged.weapons & gun.bits,
                mean + gun.working(engaged.weapons) * mean_of(engaged, gun, False),
            )
        elif first and (best.aimed | best.snapped) & gun.bits:
            snap, first = not best.aimed & gun.bits, False
            mean += mean_of(leading(engaged), gun, snap) - mean_of(engaged, gun, snap)
    return Volley(aimed, best.snapped, mean)


def leading(engaged: Engagement) -> Engagement:
    """For the first weapon of a volley."""
    bonus = engaged.firing.bs_bonus + engaged.shooter.traits.first_weapon_bs
    return engaged._replace(firing=engaged.firing._replace(bs_bonus=bonus))


def _best_of(engaged: Engagement, weapons: int, with_ordnance: bool) -> Volley:
    """Slots go to the best weapons first. Ordnance makes the rest Snap Shoot."""
    guns = engaged.shooter.guns
    means = scratch(0.0, len(guns), MAX_WEAPONS)
    for line, gun in enumerate(guns):
        if weapons & gun.bits:
            means[line] = mean_of(engaged, gun, with_ordnance and not gun.traits.ordnance)
    aimed, snapped, mean, slots = 0, 0, 0.0, engaged.slots - engaged.firing.slots_taken
    while True:
        best = 0
        for line in range(len(guns)):
            best = line if means[line] > means[best] + TIE else best
        if not guns or not means[best]:
            return Volley(aimed, snapped, mean)
        gun = guns[best]
        free = gun.bits & (engaged.shooter.slotless | engaged.firing.defensive) != 0 and not gun.bomb
        slotted = gun.working(weapons) if free else max(0, min(slots, gun.working(weapons)))
        slots, mean, means[best] = slots - (0 if free else slotted), mean + slotted * means[best], 0.0
        if with_ordnance and not gun.traits.ordnance:
            snapped |= gun.first(slotted)
        else:
            aimed |= gun.first(slotted)
        if engaged.cruising and slotted < gun.working(weapons) and mean_of(engaged, gun, True):
            snapped |= weapons & gun.bits & ~aimed
            mean += (gun.working(weapons) - slotted) * mean_of(engaged, gun, True)
