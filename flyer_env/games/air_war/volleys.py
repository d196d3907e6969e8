"""What each weapon does in an engagement, and the best set of them to fire."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from flyer_env.datasheets.weapon import MAX_WEAPONS
from flyer_env.dice import NEVER, Amount
from flyer_env.engine.records import scratch
from flyer_env.games.air_war.engagements import Engagement
from flyer_env.games.air_war.tables import Profile
from flyer_env.rules.armour import Punch, can_penetrate
from flyer_env.rules.blasts import models_caught
from flyer_env.rules.chances import mean_damage
from flyer_env.rules.damage import Hit
from flyer_env.rules.firing import aim_of, ballistic_skill, can_fire, cover_save, hit_of, punch_of, salvoes, snap_shoots
from flyer_env.rules.geometry import TOLERANCE
from flyer_env.rules.gun import STRENGTH_D, Gun, Working
from flyer_env.rules.hitting import Scatter, mean_hits
from flyer_env.rules.wounds import MODELS_UNDER_A_MARKER, Wound, slaying_chance

TIE = 1e-12
_STRONGEST_BOMB = 10
_SAPPING_DAMAGE = 3


class Volley(NamedTuple):
    aimed: Working = 0
    snapped: Working = 0
    """Those that Snap Shoot only because of the rest of the volley. These bits follow on from `aimed`'s."""
    mean: float = 0.0
    """Hull points or models that it removes, on average."""

    @property
    def fired(self) -> int:
        return self.aimed | self.snapped


# One weapon


def snaps(engaged: Engagement, gun: Gun) -> bool:
    at_the_ground = gun.traits.skyfire and not engaged.enemy.air_target
    return snap_shoots(gun, engaged.firing) or at_the_ground or (gun.heavy and engaged.marched)


def _strength(engaged: Engagement, gun: Gun) -> Amount:
    strength = gun.strength
    if strength == STRENGTH_D:
        return strength
    more = engaged.bomb_strength if strength.most < _STRONGEST_BOMB else 0
    return Amount(strength.fixed + more, strength.dice + int(engaged.saps and gun.traits.one_use), strength.sides)


def _punch(engaged: Engagement, gun: Gun) -> Punch:
    punch = punch_of(gun, engaged.shooter, engaged.target, engaged.firing, engaged.plating)
    return punch._replace(strength=_strength(engaged, gun))


def hit_by(engaged: Engagement, gun: Gun) -> Hit:
    """A fortification falls on a 6, so its damage die counts 1 more toward a vehicle's 7."""
    firing = engaged.firing
    firing = firing._replace(aids=firing.aids._replace(ignores_cover=True)) if gun.template else firing
    hit = hit_of(gun, engaged.shooter, engaged.target, firing)
    bonus = hit.table.bonus + int(engaged.enemy.fortification) + _SAPPING_DAMAGE * (engaged.saps and gun.traits.one_use)
    return hit._replace(
        punch=hit.punch._replace(strength=_strength(engaged, gun)), table=hit.table._replace(bonus=bonus)
    )


def wound_by(engaged: Engagement, gun: Gun) -> Wound:
    enemy, firing = engaged.enemy, engaged.firing
    covered = not (gun.template or gun.traits.ignores_cover or firing.aids.ignores_cover)
    return Wound(
        _strength(engaged, gun),
        gun.ap,
        enemy.toughness,
        enemy.save,
        gun.poison,
        cover_save(engaged.target, firing, False).needs if covered else NEVER,
        engaged.wound_rerolls,
        2 + gun.distort_scythe,
        gun.traits.rending,
    )


def scatter_of(engaged: Engagement, gun: Gun) -> Scatter:
    if gun.bomb:
        return Scatter(1, engaged.bomb_aim)
    shooter, firing = engaged.shooter, engaged.firing
    rerolls = shooter.traits.rerolls_misses or gun.traits.rerolls_misses
    return Scatter(2, ballistic_skill(gun, shooter, firing) + firing.marks, rerolls)


def hits_under(gun: Gun, victim: Profile, inches: float, models: int) -> int:
    """From a blast whose centre is this far from the victim's."""
    return min(models if victim.infantry else 1, models_caught(gun.blast_size, inches - TOLERANCE, victim.radius))


def hits_from_template(victim: Profile, models: int) -> int:
    return min(models, MODELS_UNDER_A_MARKER) if victim.infantry else 1


def mean_hits_under(gun: Gun, victim: Profile, scatter: Scatter) -> float:
    hits, misses = hits_under(gun, victim, 0.0, victim.full_strength) / 3, 0.0
    for total in range(scatter.dice, 6 * scatter.dice + 1):
        chance = 2 / 3 * Amount(0, scatter.dice).chance_of(total)
        count = hits_under(gun, victim, max(0, total - scatter.less), victim.full_strength)
        hits, misses = hits + chance * count, misses + (0.0 if count else chance)
    return hits * (1 + misses) if scatter.rerolls else hits


def mean_harm(engaged: Engagement, gun: Gun) -> float:
    """Of one hit, once any void shields are down."""
    if engaged.enemy.infantry:
        return slaying_chance(wound_by(engaged, gun))
    hit = hit_by(engaged, gun)
    plated = hit.plated_armour if engaged.plating else 0
    return mean_damage(hit._replace(void_shields=False, plated_armour=plated), engaged.target)


def _can_hurt(engaged: Engagement, gun: Gun, snap: bool) -> bool:
    if not can_fire(gun, engaged.firing, snap):
        return False
    return slaying_chance(wound_by(engaged, gun)) > 0 if engaged.enemy.infantry else can_penetrate(_punch(engaged, gun))


def has_a_shot(engaged: Engagement) -> bool:
    for gun in engaged.shooter.guns:
        if engaged.weapons & gun.bits and _can_hurt(engaged, gun, snaps(engaged, gun) or not engaged.slots):
            return True
    return False


@lru_cache(maxsize=1 << 14)
def mean_of(engaged: Engagement, gun: Gun, snap: bool) -> float:
    """Of one weapon. `snap` makes it Snap Shoot when nothing else does."""
    enemy, snap = engaged.enemy, snap or snaps(engaged, gun)
    if not _can_hurt(engaged, gun, snap):
        return 0.0
    if gun.template:
        hits = float(hits_from_template(enemy, enemy.full_strength))
    elif gun.traits.misses_flyers:
        hits = mean_hits_under(gun, enemy, scatter_of(engaged, gun))
    else:
        hits = mean_hits(aim_of(gun, engaged.shooter, engaged.firing, snap))
    return gun.shots.mean * salvoes(gun, engaged.firing) * hits * mean_harm(engaged, gun)


# The best set


def leading(engaged: Engagement) -> Engagement:
    """For the first weapon of a volley."""
    bonus = engaged.firing.bs_bonus + engaged.shooter.traits.first_weapon_bs
    return engaged._replace(firing=engaged.firing._replace(bs_bonus=bonus))


def best_volley(engaged: Engagement) -> Volley:
    """The weapons that remove most on average, with ordnance or without."""
    ordnance = engaged.weapons & engaged.shooter.ordnance
    best = _best_of(engaged, engaged.weapons & ~ordnance, False)
    heavy = _best_of(engaged, engaged.weapons, True) if ordnance else best
    return heavy if heavy.mean > best.mean + TIE else best


def _best_of(engaged: Engagement, weapons: int, with_ordnance: bool) -> Volley:
    """Slots go to the best weapons first. Ordnance makes the rest Snap Shoot, all but drones."""
    guns, shooter = engaged.shooter.guns, engaged.shooter
    spoilt = ~(shooter.ordnance | shooter.drones) if with_ordnance else 0
    slotless = shooter.drones | engaged.firing.defensive | shooter.slotless & ~shooter.bombs
    means = scratch(0.0, len(guns), MAX_WEAPONS)
    for line, gun in enumerate(guns):
        if weapons & gun.bits:
            means[line] = mean_of(engaged, gun, gun.bits & spoilt != 0)
    aimed, snapped, mean, slots, missiles = 0, 0, 0.0, engaged.slots - engaged.firing.slots_taken, engaged.missiles
    while True:
        best = 0
        for line in range(len(guns)):
            best = line if means[line] > means[best] + TIE else best
        if not guns or not means[best]:
            return Volley(aimed, snapped, mean)
        gun = guns[best]
        count = min(gun.working(weapons), missiles if gun.traits.one_use else MAX_WEAPONS)
        slotted = count if gun.bits & slotless else max(0, min(slots, count))
        extra = mean_of(engaged, gun, True) if engaged.cruising and slotted < count else 0.0
        count = count if extra else slotted
        aimed |= gun.first(slotted) & ~spoilt
        snapped |= gun.first(count) & ~aimed
        mean, means[best] = mean + slotted * means[best] + (count - slotted) * extra, 0.0
        slots, missiles = slots - (0 if gun.bits & slotless else slotted), missiles - count * gun.traits.one_use
