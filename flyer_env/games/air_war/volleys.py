"""What a unit on the table fires at a target: each weapon's attack, and the best set of them."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass, field
from typing import NamedTuple

from flyer_env.combat.electives import Markers, has_electives, markers_of
from flyer_env.combat.firing import (
    Firing,
    attack_of,
    ballistic_skill,
    invulnerable_save,
    marks_from,
    snap_shoots,
    weapon_slots,
)
from flyer_env.combat.shooting import Attack, DamageTable, Hit, Punch, strike, to_hit
from flyer_env.datasheets import Datasheet, Facing, Mount, Role, Weapon
from flyer_env.datasheets.skills import SKILLS
from flyer_env.datasheets.weapon import TEMPLATE_REACH
from flyer_env.dice import Amount
from flyer_env.games.air_war.forces import Unit
from flyer_env.tabletop.geometry import TOLERANCE
from flyer_env.tabletop.ground import Wound, blast_lands

CRUISING_WEAPONS = 2
"""Those that a Hovering flyer fires at full BS after a long move."""
CRASH_STRENGTH = Amount(6)
EVERY_MOUNT = frozenset(Mount)
_BEYOND_ANY_TABLE = 1000
_SKILL_RANGES = SKILLS["close_shroud"].traits["shrouded_within"], SKILLS["spotter"].traits["spots_within"]


@dataclass(eq=False)
class Profile:
    """A unit with the datasheet that it has just now. Equal ones are one object, so that they are quick to look up."""

    unit: Unit
    sheet: Datasheet
    electives: bool
    has_electives: bool = field(init=False)
    _ranges: list[float] = field(init=False)

    def __post_init__(self) -> None:
        self.has_electives = self.electives and has_electives(self.sheet)
        reaches = {reach(weapon) for weapon in self.sheet.armament}
        halves = {(weapon.range or 0) / 2 for weapon in self.sheet.armament}
        self._ranges = sorted({*reaches, *halves, *_SKILL_RANGES, _BEYOND_ANY_TABLE})

    def standard_range(self, distance: float) -> float:
        """The furthest distance at which all of its weapons behave as they do at this one."""
        return self._ranges[bisect_left(self._ranges, distance - TOLERANCE)]


def reach(weapon: Weapon) -> float:
    if "template" in weapon.active_rules:
        return TEMPLATE_REACH
    return _BEYOND_ANY_TABLE if weapon.traits.unlimited_range else weapon.range or 0


class Engagement(NamedTuple):
    """All that decides a volley."""

    shooter: Profile
    target: Profile
    weapons: tuple[int, ...]
    """How many of each line may fire."""
    distance: float = 0
    mounts: frozenset[Mount] = EVERY_MOUNT
    facing: Facing = Facing.SIDE
    hovering: bool = False
    cruising: bool = False
    """Hovering, after a long move."""
    snap_only: bool = False
    bombed: bool = False
    target_hovering: bool = False
    target_jinking: bool = False
    daemonforge: bool = False
    markerlights: int = 0
    """Those that fire, each in place of a weapon."""
    marker_hits: int = 0
    bs_bonus: int = 0

    @property
    def target_zooms(self) -> bool:
        return self.target.unit.entry is not None and not self.target_hovering


class Scatter(NamedTuple):
    dice: int
    less: int = 0
    rerolls: bool = False

    @property
    def chance(self) -> float:
        lands = blast_lands.odds(self.dice, self.less).get(True, 0.0)
        return 1 - (1 - lands) ** 2 if self.rerolls else lands


class Shot(NamedTuple):
    """One weapon's fire. A blast, bomb or template has no aim."""

    line: int
    attack: Attack
    scatter: Scatter | None
    wound: Wound | None
    """Only against infantry."""
    snap: bool
    mean: float
    """Hull points or models that it removes, on average."""


class Volley(NamedTuple):
    shots: tuple[Shot, ...] = ()
    mean: float = 0.0


def bs_modifier(shooter: Profile, target: Profile) -> int:
    if target.unit.is_air_target or shooter.unit.entry is None:
        return 0
    return shooter.unit.has("strafing_run") - (shooter.sheet.role is Role.FIGHTER)


def firing_of(engagement: Engagement) -> Firing:
    """A Zooming Fighter enters Skyfire mode whenever its target is a flyer, as it has just the one."""
    shooter = engagement.shooter
    skyfire_mode = shooter.sheet.role is Role.FIGHTER and not engagement.hovering
    firing = Firing(
        engagement.distance,
        engagement.mounts,
        engagement.facing,
        clear_shot=skyfire_mode or not engagement.target_zooms,
        snap_only=engagement.snap_only,
        target_jinking=engagement.target_jinking,
        bs_bonus=bs_modifier(shooter, engagement.target) + engagement.bs_bonus,
        marks=marks_from(shooter.sheet, engagement.marker_hits),
        daemonforge=engagement.daemonforge,
        gets_hot=shooter.electives,
    )
    return firing.between(shooter.sheet, engagement.target.sheet)


def markers(engagement: Engagement) -> Markers:
    return markers_of(engagement.shooter.sheet, engagement.target.sheet, firing_of(engagement), engagement.weapons)


def shot_of(engagement: Engagement, line: int, *, snap: bool = False) -> Shot | None:
    """None if the weapon cannot hurt the target. `snap` makes it Snap Shoot when nothing else does."""
    shooter, target = engagement.shooter.sheet, engagement.target
    weapon, firing = shooter.armament[line], firing_of(engagement)
    traits = weapon.traits
    snap = snap or snap_shoots(weapon, firing) or (traits.skyfire and not target.unit.is_air_target)
    if weapon.arc not in engagement.mounts or engagement.distance > reach(weapon) or weapon.strength is None:
        return None
    if (snap and traits.ordnance) or (traits.misses_flyers and (snap or engagement.target_zooms)):
        return None
    attack = attack_of(weapon, shooter, target.sheet, firing, snap=snap)
    table = attack.hit.table._replace(zooming=engagement.target_zooms)
    hit, on_six = attack.hit._replace(table=table), attack.on_six and attack.on_six._replace(table=table)
    attack = attack._replace(hit=hit, on_six=on_six, aim=None if traits.misses_flyers else attack.aim)
    scatter = _scatter(weapon, shooter, firing)
    troops = target.unit.troops
    wound = Wound.of(weapon, troops) if troops and target.unit.is_infantry else None
    mean = _mean(attack, scatter, wound, target)
    return Shot(line, attack, scatter, wound, snap, mean) if mean else None


def crash_shot(target: Profile) -> Shot:
    """Falling wreckage, which strikes a vehicle's side."""
    troops = target.unit.troops
    attack = Attack(
        Amount(1),
        None,
        Hit(
            Punch(CRASH_STRENGTH, target.sheet.armour.side), invulnerable_save(target.sheet), DamageTable(zooming=False)
        ),
    )
    wound = Wound(CRASH_STRENGTH, None, troops.toughness, troops.save) if troops and troops.toughness else None
    return Shot(0, attack, Scatter(2), wound, False, _mean(attack, Scatter(2), wound, target))


def _scatter(weapon: Weapon, shooter: Datasheet, firing: Firing) -> Scatter | None:
    if is_bomb(weapon):
        return Scatter(1)
    bs, rerolls = ballistic_skill(weapon, shooter, firing) + firing.marks, shooter.traits.rerolls_misses
    return Scatter(2, bs, rerolls or weapon.traits.rerolls_misses) if "blast" in weapon.active_rules else None


def is_bomb(weapon: Weapon) -> bool:
    return "bomb" in weapon.active_rules


def _mean(attack: Attack, scatter: Scatter | None, wound: Wound | None, target: Profile) -> float:
    return _mean_hits(attack, scatter, target.unit) * (wound.chance if wound else _mean_damage(attack, target.sheet))


def _mean_hits(attack: Attack, scatter: Scatter | None, target: Unit) -> float:
    if attack.aim:
        each = sum(hits * chance for hits, chance in to_hit.odds(attack.aim).items())
    else:
        each = (scatter.chance if scatter else 1) * target.hits_from_marker(target.full_strength)
    return attack.shots.mean * attack.salvoes * each


def _mean_damage(attack: Attack, target: Datasheet) -> float:
    most = target.hull_points
    blows = strike.odds(attack.hit, 0, True).items()
    return sum(chance * (most if blow.fate else min(most, blow.hull_points)) for blow, chance in blows)


def best_volley(engagement: Engagement) -> Volley:
    """The weapons that remove most on average, with ordnance or without. They fire in the datasheet's order."""
    weapons = engagement.shooter.sheet.weapons
    lines = [line for line, count in enumerate(engagement.weapons) if not is_bomb(weapons[line]) for _ in range(count)]
    drones = [line for line in lines if weapons[line].traits.drone]
    ordnance = [line for line in lines if weapons[line].traits.ordnance and line not in drones]
    others = [line for line in lines if line not in drones and line not in ordnance]
    choices = [_within_limits(engagement, _shots(engagement, others))]
    if heavy := _shots(engagement, ordnance):
        choices.append(_within_limits(engagement, heavy + _shots(engagement, others, snap=True)))
    best = max(choices, key=lambda shots: sum(shot.mean for shot in shots))
    best.sort(key=lambda shot: shot.line)
    if best and (bonus := engagement.shooter.sheet.traits.first_weapon_bs):
        best[0] = shot_of(engagement._replace(bs_bonus=bonus), best[0].line, snap=best[0].snap) or best[0]
    return _volley([*_shots(engagement, drones), *best])


def best_bomb(engagement: Engagement) -> Volley:
    weapons = engagement.shooter.sheet.weapons
    bombs = _shots(
        engagement, [line for line, count in enumerate(engagement.weapons) if count and is_bomb(weapons[line])]
    )
    return _volley(bombs[:1])


def _volley(shots: list[Shot]) -> Volley:
    return Volley(tuple(shots), sum(shot.mean for shot in shots))


def _shots(engagement: Engagement, lines: list[int], *, snap: bool = False) -> list[Shot]:
    """Those that can hurt the target, best first."""
    shots = {line: shot_of(engagement, line, snap=snap) for line in set(lines)}
    return sorted(filter(None, map(shots.get, lines)), key=lambda shot: -shot.mean)


def _within_limits(engagement: Engagement, shots: list[Shot]) -> list[Shot]:
    shooter = engagement.shooter
    if shooter.unit.entry is None or (engagement.hovering and not engagement.cruising):
        return shots
    shots = sorted(shots, key=lambda shot: -shot.mean)
    taken = engagement.bombed + engagement.markerlights
    if not engagement.hovering:
        return shots[: weapon_slots(shooter.sheet) - taken]
    aimed = max(0, CRUISING_WEAPONS + shooter.sheet.traits.extra_weapons - taken)
    return shots[:aimed] + _shots(engagement, [shot.line for shot in shots[aimed:]], snap=True)
