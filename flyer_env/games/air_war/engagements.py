"""How one unit on the table stands toward another: all that decides a volley, before its weapons are chosen."""

from __future__ import annotations

from math import floor
from typing import NamedTuple

from flyer_env.datasheets import Mount, Role
from flyer_env.datasheets.weapon import MAX_WEAPONS
from flyer_env.dice import NEVER
from flyer_env.engine.battle import NOBODY
from flyer_env.games.air_war import patterns, score, space
from flyer_env.games.air_war.patterns import FORTIFIED, IGNORES_COVER, TANK_HUNTERS, UNMERCIFUL, VIGILANT, benefits
from flyer_env.games.air_war.prey import prey_of
from flyer_env.games.air_war.space import Sight
from flyer_env.games.air_war.state import Battle
from flyer_env.games.air_war.tables import IN_SECOND_MODE, Profile, skill_bit
from flyer_env.rules.condition import PLATING, Crew
from flyer_env.rules.firing import Aids, Firing
from flyer_env.rules.geometry import ANY_BEARING, TOLERANCE, cosine_to, distance_to_segment, quarter_of
from flyer_env.rules.gun import Working
from flyer_env.rules.sheet import WEAPON_SLOTS, Sheet

SLOW_MOVE = 6
"""The most that a Hovering flyer may move and still open its doors, or fire everything."""
CRUISING_WEAPONS = 2
"""Those that a Hovering flyer fires at full BS after a longer move."""
FORTITUDE_SAVE = 4
SABOTAGED, SKYFIRE_NEXUS, TARGETING_RELAY, SCATTERFIELD = 1, 3, 4, 5
"""The rolls for a mysterious objective that do something."""
_BEAST_HUNTER = skill_bit("beast_hunter")


class Engagement(NamedTuple):
    shooter: Sheet
    target: Sheet
    enemy: Profile
    firing: Firing
    weapons: Working
    slots: int = MAX_WEAPONS
    cruising: bool = False
    """Whether the weapons beyond its slots Snap Shoot, as a Hovering flyer's do. Otherwise they are silent."""
    missiles: int = MAX_WEAPONS
    """The most one-use weapons that it may fire."""
    marched: bool = False
    """Infantry that has moved Snap Shoots its heavy weapons."""
    wound_rerolls: int = 0
    saps: bool = False
    bomb_strength: int = 0
    bomb_aim: int = 0
    """Inches less of scatter."""
    plating: int = 0
    """The armour that the target's bolted plates still add."""


def engagement_at(
    battle: Battle, unit: int, target: int, firing: Firing, weapons: int, *, hovering: bool = False
) -> Engagement:
    """A Zooming Fighter enters Skyfire mode whenever its target Zooms. An Interceptor never leaves it."""
    own, enemy = battle.tables.profiles[unit], battle.tables.profiles[target]
    shooter, victim, zooms = battle.sheet(unit), battle.sheet(target), own.flyer and not hovering
    skyfire = zooms and (
        shooter.role == Role.INTERCEPTOR or (shooter.fights_as == Role.FIGHTER and firing.target_zooms)
    )
    on_the_ground = 0 if enemy.air_target else int(own.strafing_run) - int(shooter.role == Role.FIGHTER)
    firing = firing._replace(
        clear_shot=enemy.air_target if skyfire else firing.clear_shot or not firing.target_zooms,
        snap_only=firing.snap_only or (zooms and shooter.traits.snap_shots_when_zooming),
        bs_bonus=firing.bs_bonus + on_the_ground,
        air_target=enemy.air_target,
        prey=prey_of(battle, unit, target),
        defensive=shooter.defensive if zooms and enemy.air_target and battle.units[unit].crew != Crew.STUNNED else 0,
    )
    hunts = enemy.creature and battle.talent(unit).skills & _BEAST_HUNTER != 0
    return Engagement(
        shooter,
        victim,
        enemy,
        firing.between(shooter, victim),
        0 if zooms and shooter.traits.cannot_shoot else weapons,
        shooter.slots if zooms else MAX_WEAPONS,
        wound_rerolls=6 if hunts else int(shooter.traits.rerolls_penetration_ones),
        saps=own.saps and enemy.fortification,
        plating=0 if battle.units[target].used & PLATING else victim.traits.plating,
    )


def in_second_mode(battle: Battle, unit: int, engaged: Engagement) -> Engagement:
    return engaged._replace(shooter=battle.tables.sheets[battle.sheet_number(unit, IN_SECOND_MODE)])


def _mystery(battle: Battle, unit: int) -> int:
    objective = score.objective_held_by(battle, unit) if battle.mysteries else NOBODY
    return 0 if objective == NOBODY else battle.mysteries[objective]


def shelter(battle: Battle, target: int, cover: int, dark: bool) -> Aids:
    """What helps a target against any hit."""
    unit, profile = battle.units[target], battle.tables.profiles[target]
    return Aids(
        cover,
        int(dark and not profile.stealth) + int(_mystery(battle, target) == SCATTERFIELD),
        int(benefits(unit) & VIGILANT != 0) + int(unit.hovering and profile.vectored_afterburners),
        FORTITUDE_SAVE if benefits(unit) & FORTIFIED else NEVER,
        unit.armour_lost,
    )


def _aided(battle: Battle, unit: int, target: int, engaged: Engagement, sight: Sight, keen: int) -> Engagement:
    """With terrain, the night, objectives, and the benefits of its pattern that it has against this target."""
    profile = battle.tables.profiles[unit]
    prefers = patterns.has_studied(battle, unit, target) or (profile.swoops and battle.units[unit].entering)
    aids = shelter(battle, target, sight.cover, battle.night and not profile.night_vision)._replace(
        ignores_cover=keen & IGNORES_COVER != 0,
        rerolls_ones=prefers or _mystery(battle, unit) == TARGETING_RELAY,
        rerolls_penetration=keen & TANK_HUNTERS != 0,
    )
    firing = engaged.firing._replace(aids=aids, target_shrouded=engaged.firing.target_shrouded or sight.shrouded)
    return engaged._replace(firing=firing, wound_rerolls=max(engaged.wound_rerolls, int(prefers)))


def interceptors_of(battle: Battle, unit: int) -> int:
    """The weapons that may fire at an arrival."""
    sheet = battle.sheet(unit)
    weapons = -1 if benefits(battle.units[unit]) & FORTIFIED else sheet.interceptors
    if battle.tables.profiles[unit].gitbusta_turret:
        for gun in sheet.guns:
            weapons |= gun.bits if gun.arc == Mount.TURRET else 0
    return weapons


def ready_weapons(battle: Battle, unit: int, intercepting: bool) -> int:
    own, profile, sheet = battle.units[unit], battle.tables.profiles[unit], battle.sheet(unit)
    weapons = own.weapons & ~sheet.bombs
    if intercepting:
        weapons &= interceptors_of(battle, unit)
    elif own.intercepted:  # with none now, it fired them all in a pattern that it has since left
        weapons &= ~(interceptors_of(battle, unit) or -1)
    if profile.infantry:  # the survivors have their share of its weapons, rounded up
        for gun in sheet.guns:
            weapons &= ~gun.bits | gun.first(-(-gun.count * own.hull_points // profile.full_strength))
    return weapons


def range_to(battle: Battle, unit: int, target: int) -> float:
    return max(0.0, floor(battle.gap(unit, target) * 1e5 + 0.5) / 1e5)  # so that rounding never decides a range


def bearing_to(battle: Battle, unit: int, target: int) -> float:
    own, has_arcs = battle.units[unit], battle.tables.profiles[unit].flyer and battle.tables.arcs
    return cosine_to(own.at, own.heading, battle.units[target].at) if has_arcs else ANY_BEARING


def engagement(battle: Battle, unit: int, target: int, intercepting: bool = False) -> Engagement:
    own, enemy, profile = battle.units[unit], battle.units[target], battle.tables.profiles[unit]
    sight, keen = space.sight(battle, unit, target), patterns.benefits_against(battle, unit, target, False)
    before = patterns.wingmen_before(battle, unit, target) if own.sped and keen & UNMERCIFUL else -1
    rushed = own.sped and before < 0
    firing = Firing(
        range_to(battle, unit, target),
        bearing_to(battle, unit, target),
        quarter_of(cosine_to(enemy.at, enemy.heading, own.at)),
        _mystery(battle, unit) == SKYFIRE_NEXUS,
        snap_only=own.snaps or rushed,
        target_jinking=enemy.jinking,
        bs_bonus=int(keen & VIGILANT != 0) + max(0, before),
        slots_taken=int(own.bombed) + int(own.struck),
        target_zooms=battle.zooms(target),
    )
    weapons = (
        0 if sight.blocked or (rushed and not profile.hits_and_runs) else ready_weapons(battle, unit, intercepting)
    )
    engaged = engagement_at(battle, unit, target, firing, weapons, hovering=own.hovering)
    engaged = _aided(battle, unit, target, engaged, sight, keen)
    if before >= 0:
        return engaged._replace(slots=WEAPON_SLOTS)
    if profile.infantry or not own.flown or battle.zooms(unit) or engaged.shooter.traits.super_heavy:
        return engaged._replace(marched=profile.infantry and own.flown > 0)
    if own.hovering and own.flown <= SLOW_MOVE:
        return engaged
    slots = CRUISING_WEAPONS if own.hovering else int(own.flown <= SLOW_MOVE)
    return engaged._replace(slots=slots + engaged.shooter.traits.extra_weapons, cruising=True)


def passed_over(battle: Battle, unit: int, target: int) -> bool:
    """In its latest move."""
    own, enemy, radius = battle.units[unit], battle.units[target], battle.tables.profiles[target].radius
    for leg in range(len(own.path) - 1 if own.sped and own.path else 0, len(own.path) if enemy.on_table else 0):
        end = own.path[leg + 1] if leg + 1 < len(own.path) else own.at
        if distance_to_segment(enemy.at, own.path[leg], end) <= radius + TOLERANCE:
            return True
    return False


def bombing(battle: Battle, unit: int, target: int) -> Engagement:
    """A bomb needs no sight, and falls on side armour."""
    own, keen = battle.units[unit], patterns.benefits_against(battle, unit, target, True)
    before = patterns.wingmen_before(battle, unit, target) if own.sped else 0
    bombs = own.weapons & battle.sheet(unit).bombs if before >= 0 and not battle.zooms(target) else 0
    firing = Firing(0, snap_only=own.snaps, target_jinking=battle.units[target].jinking, target_zooms=False)
    engaged = engagement_at(battle, unit, target, firing, bombs)
    engaged = engaged._replace(slots=1, bomb_strength=int(keen & VIGILANT != 0), bomb_aim=before)
    return _aided(battle, unit, target, engaged, Sight(cover=space.cover_where_it_stands(battle, target)), keen)


def exposed(battle: Battle, target: int) -> Engagement:
    """To a hazard, which strikes a vehicle's side."""
    aids = shelter(battle, target, space.cover_where_it_stands(battle, target), False)
    firing = Firing(0, target_zooms=battle.zooms(target), aids=aids if battle.units[target].on_table else Aids())
    return Engagement(battle.tables.nobody, battle.sheet(target), battle.tables.profiles[target], firing, 0)
