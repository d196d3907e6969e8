"""The dice of shooting in these rules: Glancing −1, creatures at −1 Strength, and saves on Evasive Action."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import NamedTuple

from flyer_env.datasheets import Facing, Weapon
from flyer_env.datasheets.weapon import BlastSize
from flyer_env.dice import NEVER, Amount, Dice, Rule
from flyer_env.games.orders.state import Order
from flyer_env.games.orders.units import Flyer, Ground, Profile, is_squad
from flyer_env.rules.armour import LANCE_ARMOUR, Effect, Punch, Save, penetrate, saved
from flyer_env.rules.blasts import models_caught, radius_of
from flyer_env.rules.condition import Crew
from flyer_env.rules.gun import STRENGTH_D, strength_of
from flyer_env.rules.hitting import Aim, Scatter, aim, scatter_inches, to_hit
from flyer_env.rules.wounds import Wound, needed_to_save, slays
from flyer_env.tabletop.damage_tables import WRECK, Table, VehicleState, less_structure, roll_damage, working_lines
from flyer_env.tabletop.super_heavy import CHAIN_REACTION, PRIMARY_WEAPON_SAVE, Blow, blow_for

EVASIVE_SAVE = 4
MELEE_NEEDS = 4
_NO_SCATTER = Scatter(0)
LATER_RULES = ("gets_hot", "interceptor", "interceptor_drone", "markerlight")


class Angle(StrEnum):
    """How an attack is made."""

    TAILING = auto()
    """By the winner of a Dogfight."""
    TIED = auto()
    """By either flyer of a tied Dogfight."""
    PASSING = auto()
    """By a flyer at any other time."""
    FROM_BELOW = auto()
    """By a ground unit or a hovering flyer."""
    BOMBING = auto()
    MELEE = auto()

    @property
    def is_close(self) -> bool:
        """Whether it is within half range. Without positions, only a Dogfight is."""
        return self in (Angle.TAILING, Angle.TIED)


class Target(NamedTuple):
    profile: Profile
    order: Order | None
    table: Table
    ranking: tuple[int, ...] = ()
    """Its lines of weapons, in the order in which an attacker takes them."""

    @property
    def is_high(self) -> bool:
        """Whether the rules for flyers protect it."""
        return isinstance(self.profile, Flyer) and self.order is not Order.HOVER


@dataclass(frozen=True, eq=False)
class Hit:
    """Everything that a hit's dice depend on. With neither `punch` nor `wound` it penetrates by itself."""

    target: Target
    save: Save
    punch: Punch | None = None
    wound: Wound | None = None
    glancing_modifier: int = 0
    penetrating_modifier: int = 0


@dataclass(frozen=True, eq=False)
class Fire:
    """One weapon's fire, with every modifier applied."""

    name: str
    shots: Amount
    hit: Hit
    aim: Aim | None = None
    """None for a marker, which hits unless it scatters."""
    scatter: Scatter = _NO_SCATTER
    salvoes: int = 1
    """Rapid fire doubles the shots."""
    size: BlastSize = BlastSize.SMALL
    """A marker's. A template catches as many models as a small blast."""


def fire_of(weapon: Weapon, bs: int, target: Target, angle: Angle) -> Fire | None:
    """None where the weapon cannot be used in this way."""
    if weapon.strength is None or weapon.is_bomb != (angle is Angle.BOMBING):
        return None
    traits, bs = weapon.traits, weapon.bs or bs
    salvoes = 1 + (traits.rapid_fire and angle.is_close)
    fire = Fire(weapon.name, weapon.shots, hit_of(weapon, target, angle), salvoes=salvoes)
    if angle is Angle.MELEE:
        return replace(fire, aim=Aim(6 if isinstance(target.profile, Flyer) else MELEE_NEEDS))
    if not traits.misses_flyers:
        needs_six = target.is_high and angle is Angle.FROM_BELOW and not weapon.is_anti_air
        return replace(fire, aim=aim(bs, snap=needs_six, rerolls=traits.rerolls_misses, tesla=traits.tesla))
    if target.is_high:
        on_sixes = aim(bs, snap=True, rerolls=traits.rerolls_misses)
        return replace(fire, aim=on_sixes) if weapon.is_anti_air and not weapon.is_bomb else None
    if "template" in weapon.active_rules and not weapon.is_bomb:
        return fire
    return replace(
        fire, scatter=Scatter(*(1, 0) if weapon.is_bomb else (2, bs), traits.rerolls_misses), size=weapon.blast_size
    )


def hit_of(weapon: Weapon, target: Target, angle: Angle) -> Hit:
    traits, profile = weapon.traits, target.profile
    save = special_save(target, ignores_cover=traits.ignores_cover or "template" in weapon.active_rules)
    strength = strength_of(weapon)
    if not profile.armour:
        ap = weapon.ap or NEVER
        if target.is_high and strength != STRENGTH_D:
            strength = strength._replace(fixed=strength.fixed - 1)
        if angle is Angle.TAILING:
            ap = max(1, ap - 1)
        return wounding_hit(target, Wound(strength, ap, 0, NEVER, weapon.poison), save)
    armour = profile.armour[Facing.REAR if angle in (Angle.TAILING, Angle.MELEE) else Facing.SIDE]
    armour = min(armour, LANCE_ARMOUR) if traits.lance else armour
    dice = 2 if traits.armourbane or (traits.melta and angle.is_close) else 1
    punch = Punch(strength, armour, dice, traits.best_of_two, traits.rending, traits.gauss, traits.haywire)
    piercing = weapon.ap == 1 or strength == STRENGTH_D
    blunt = weapon.ap is None and not piercing and angle is not Angle.MELEE
    if target.is_high:
        glancing = penetrating = 0 if piercing else -1 - blunt
    else:
        glancing, penetrating = piercing - blunt - 2, piercing - blunt
    return Hit(target, save, None if strength == STRENGTH_D else punch, None, glancing, penetrating)


def wounding_hit(target: Target, wound: Wound, save: Save) -> Hit:
    """A hit on a creature or a squad, which takes the better of its armour save and this one."""
    profile = target.profile
    wears_armour = Save(needed_to_save(profile.save or NEVER, wound.ap)).chance >= save.chance
    wound = wound._replace(toughness=profile.toughness or 0, save=(wears_armour and profile.save) or NEVER)
    return Hit(target, Save() if wears_armour else save, wound=wound)


def special_save(target: Target, *, ignores_cover: bool = False) -> Save:
    """The best of its cover and invulnerable saves. Evasive Action gives 4+, or a re-roll of one that it has."""
    invulnerable = target.profile.invulnerable_save or NEVER
    if ignores_cover:
        return Save(invulnerable)
    own = min(invulnerable, target.profile.cover_save or NEVER)
    if target.order is not Order.EVASIVE_ACTION:
        return Save(own)
    return max(Save(EVASIVE_SAVE), Save(own, rerolls=True), key=lambda save: save.chance)


@Rule
def strike(dice: Dice, hit: Hit, body: VehicleState) -> VehicleState:
    """A target after one hit."""
    profile = hit.target.profile
    if hit.wound:
        if not slays(dice, hit.wound) or _is_saved(dice, hit.save):
            return body
        dice.emit("life_lost", what="models" if is_squad(profile) else "wounds", life=body.structure - 1)
        return wounded(profile, body)
    effect = penetrate(dice, hit.punch) if hit.punch else Effect.PENETRATE
    dice.emit("effect", effect=effect)
    if not effect or _is_saved(dice, hit.save):
        return body
    modifier = hit.glancing_modifier if effect is Effect.GLANCE else hit.penetrating_modifier
    if profile.structure_points > 1:
        return _super_heavy_damage(dice, hit, modifier, body)
    after = roll_damage(dice, hit.target.table, modifier, body, isinstance(profile, Flyer), hit.target.ranking)
    return after._replace(crew=Crew.SHAKEN if after.crew and any(after.weapons) else Crew.STEADY)


@Rule
def _super_heavy_damage(dice: Dice, hit: Hit, modifier: int, body: VehicleState) -> VehicleState:
    """Nothing here can halt it. A second Drive Damaged destroys a flyer, and leaves any other with no drive to lose."""
    profile, lines = hit.target.profile, working_lines(body, hit.target.ranking)
    total = dice.roll("damage") + modifier
    if modifier:
        dice.emit("modified", by=modifier)
    blow = blow_for(total, body.silenced < len(lines), False, bool(lines), body.drive_damage < 2)
    dice.emit("damage", result=blow)
    if blow in (Blow.GUN_CREW_SHAKEN, Blow.WEAPON_LOST):
        line = lines[0 if blow is Blow.WEAPON_LOST else body.silenced]
        if "primary_weapon" in profile.weapons[line].active_rules and dice.test(PRIMARY_WEAPON_SAVE, "ignored"):
            return body
        return body.without(line) if blow is Blow.WEAPON_LOST else body._replace(silenced=body.silenced + 1)
    if blow is Blow.DRIVE_DAMAGED:
        if body.drive_damage and isinstance(profile, Flyer):
            return less_structure(dice, body._replace(structure=1))
        return body._replace(drive_damage=body.drive_damage + 1)
    body = less_structure(dice, body) if blow is Blow.STRUCTURAL_DAMAGE else body
    return _super_heavy_damage(dice, hit, modifier, body) if total >= CHAIN_REACTION and body.structure else body


def _is_saved(dice: Dice, save: Save) -> bool:
    if is_saved := save.needs < NEVER and saved(dice, save):
        dice.emit("saved")
    return is_saved


def wounded(profile: Profile, body: VehicleState) -> VehicleState:
    """With one wound or model fewer."""
    left = body.structure - 1
    if not left:
        return WRECK
    if isinstance(profile, Ground) and is_squad(profile):
        return VehicleState(left, tuple(map(min, body.weapons, profile.weapons_carried(left))))
    return body._replace(structure=left)


@Rule
def strikes(dice: Dice, hit: Hit, count: int, body: VehicleState) -> VehicleState:
    return strikes(dice, hit, count - 1, strike(dice, hit, body)) if count and body.structure else body


def each_once(profile: Profile, body: VehicleState, models: int) -> int:
    """The hits from something that can catch this many models."""
    return min(models, body.structure if is_squad(profile) else 1)


@Rule
def _models_caught(dice: Dice, fire: Fire) -> int:
    profile, (count, less, rerolls) = fire.hit.target.profile, fire.scatter
    infantry = isinstance(profile, Ground) and not profile.armour
    radius = radius_of(infantry, profile.life if is_squad(profile) else 1, profile.structure_points > 1)
    caught = models_caught(fire.size, scatter_inches(dice, count, less) if count else 0, radius)
    return models_caught(fire.size, scatter_inches(dice, count, less), radius) if rerolls and not caught else caught


@Rule
def one_shot(dice: Dice, fire: Fire, body: VehicleState) -> VehicleState:
    dice.emit("shot", weapon=fire.name)
    hits = to_hit(dice, fire.aim) if fire.aim else each_once(fire.hit.target.profile, body, _models_caught(dice, fire))
    dice.emit("hits", hits=hits)
    return strikes(dice, fire.hit, hits, body)


@Rule
def shots(dice: Dice, fire: Fire, count: int, body: VehicleState) -> VehicleState:
    """Recursion lets the exact odds merge after every shot, where a loop would multiply the paths."""
    body = one_shot(dice, fire, body)
    return shots(dice, fire, count - 1, body) if count > 1 and body.structure else body


@Rule
def volley(dice: Dice, fires: tuple[Fire, ...], body: VehicleState) -> VehicleState:
    """A target after these weapons. Shooting stops when it is destroyed."""
    if not (fires and body.structure):
        return body
    body = shots(dice, fires[0], fires[0].shots.roll(dice, "shots") * fires[0].salvoes, body)
    return volley(dice, fires[1:], body) if len(fires) > 1 else body
