"""The dice of one line of weapons, and their exact odds."""

from __future__ import annotations

from collections import defaultdict
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from flyer_env.combat.condition import Crew
from flyer_env.combat.firing import LANCE_ARMOUR
from flyer_env.combat.shooting import Aim, Effect, Punch, aim, penetrate, to_hit
from flyer_env.datasheets import Facing, Weapon
from flyer_env.dice import Amount, Dice, Odds, Rule, odds_of
from flyer_env.tabletop.damage_tables import WRECK, DamageTables, VehicleState, roll_damage
from flyer_env.tabletop.geometry import scatter_inches
from flyer_env.tabletop.ground import BLAST_REACH, Wound, slays
from flyer_env.tabletop.one_attack import Chances, Shot, followed_by
from flyer_env.tabletop.skirmish.units import Unit

BEST_BS = 5


class Accuracy(NamedTuple):
    """How a shot finds its mark: by a roll to hit, by scatter, or by a roll to hit and scatter if that fails."""

    aim: Aim | None = None
    scatter_dice: int = 0
    less: int = 0
    confirm: int = 1
    """What a second die needs, after the roll to hit."""
    dud: bool = False
    """Whether a marker that drifts is harmless to the target."""


def aimed(gun: Weapon, bs: int, *, sixes: bool = False) -> Aim:
    """A roll to hit with this modified BS: 2+ at best and 6 at worst."""
    return aim(min(BEST_BS, max(1, bs)), snap=sixes, rerolls=gun.traits.rerolls_misses, tesla=gun.traits.tesla)


def at_the_ground(gun: Weapon, bs: int) -> Accuracy:
    if gun.has("template"):
        return Accuracy()
    if not gun.is_area:
        return Accuracy(aimed(gun, bs))
    return Accuracy(None, 1) if gun.has("bomb") or gun.has("barrage") else Accuracy(None, 2, bs)


@Rule
def direct_hits(dice: Dice, accuracy: Accuracy) -> int:
    """The hits from one shot, before any scatter."""
    hits = to_hit(dice, accuracy.aim) if accuracy.aim else 1
    return hits if hits and dice.test(accuracy.confirm, "on target") else 0


@Rule
def drift(dice: Dice, accuracy: Accuracy) -> int | None:
    """How many inches from its mark a marker falls, or None if the shot is lost."""
    if accuracy.aim is None and accuracy.scatter_dice:
        return scatter_inches(dice, accuracy.scatter_dice, accuracy.less)
    if direct_hits(dice, accuracy):
        return 0
    return Amount(0, accuracy.scatter_dice).roll(dice, "deviation") or None


class Sighting(NamedTuple):
    """What a game's rules make of one weapon against one target."""

    accuracy: Accuracy
    airborne: bool = False
    extra_range: int = 0
    glancing_only: bool = False
    divisor: int = 1
    """Only one hit in so many counts."""
    reach: int | None = None
    """In place of the weapon's own range."""
    dropped: bool = False
    """Whether the range is measured from the shooter's path."""


class Harm(NamedTuple):
    """Everything that one hit's dice depend on."""

    blow: Punch | Wound
    airborne: bool = False
    glancing_only: bool = False


def harm_of(gun: Weapon, target: Unit, facing: Facing, sighting: Sighting, *, close: bool = False) -> Harm:
    traits = gun.traits
    if target.armour is None:
        return Harm(Wound.of(gun, target), sighting.airborne)
    armour = min(target.armour[facing], LANCE_ARMOUR) if traits.lance else target.armour[facing]
    dice = 2 if traits.armourbane or (traits.melta and close) else 1
    extras = traits.ordnance, traits.rending, traits.gauss, traits.haywire
    return Harm(Punch(gun.strength or Amount(0), armour, dice, *extras), sighting.airborne, sighting.glancing_only)


def bare_harm(strength: int, target: Unit, facing: Facing, *, airborne: bool, glancing_only: bool = False) -> Harm:
    """A blow or a fall, which has Strength and nothing else."""
    if target.armour is None:
        return Harm(Wound(Amount(strength), None, target.toughness or 0, target.save), airborne)
    return Harm(Punch(Amount(strength), target.armour[facing]), airborne, glancing_only)


def can_harm(harm: Harm) -> bool:
    return bool(harm.blow.chance) if isinstance(harm.blow, Wound) else any(penetrate.odds(harm.blow))


def strike(dice: Dice, harm: Harm, target: Unit, tables: DamageTables, condition: VehicleState) -> VehicleState:
    """The target's condition after one hit."""
    if isinstance(harm.blow, Wound):
        return wounded(dice, target, condition) if slays(dice, harm.blow) else condition
    effect = penetrate(dice, harm.blow)
    if not effect:
        dice.note("no effect")
        return condition
    glances = harm.glancing_only or effect is Effect.GLANCE
    dice.note("glances" if glances else "penetrates")
    table = tables.glancing if glances else tables.penetrating
    return roll_damage(dice, table, 0, condition, harm.airborne, target.super_heavy)


def wounded(dice: Dice, target: Unit, condition: VehicleState) -> VehicleState:
    if condition.structure == 1:
        dice.note("destroyed")
        return WRECK
    dice.note("a wound lost")
    carried = target.weapons_carried(-(-(condition.structure - 1) // target.wounds))
    return VehicleState(condition.structure - 1, tuple(map(min, condition.weapons, carried)), condition.crew)


def holds_nerve(dice: Dice, unit: Unit, why: str) -> bool:
    """A Leadership test."""
    dice.note(f"{why} on Leadership {unit.leadership}:")
    return dice.roll() + dice.roll() <= unit.leadership


def pinned(condition: VehicleState) -> VehicleState:
    return condition._replace(crew=Crew.STUNNED)


class Volley(NamedTuple):
    """One weapon's fire at one target, with every modifier applied."""

    shots: Amount
    salvoes: int
    area: bool
    sighting: Sighting
    harm: Harm


def volley_of(gun: Weapon, target: Unit, facing: Facing, sighting: Sighting, *, close: bool) -> Volley:
    """`close` is within half range."""
    salvoes = 2 if gun.traits.rapid_fire and close else 1
    return Volley(gun.shots, salvoes, gun.is_area, sighting, harm_of(gun, target, facing, sighting, close=close))


def in_range(gun: Weapon, sighting: Sighting, distance: float) -> bool:
    return gun.minimum_range <= distance + sighting.extra_range <= (sighting.reach or gun.reach)


def is_close(gun: Weapon, sighting: Sighting, distance: float) -> bool:
    return gun.within_half_range(distance + sighting.extra_range)


# Exact odds


def _hits_of_shot(dice: Dice, accuracy: Accuracy, marker_hits: int) -> int:
    if not marker_hits:
        return direct_hits(dice, accuracy)
    inches = drift(dice, accuracy)
    return marker_hits if inches is not None and inches <= (0 if accuracy.dud else BLAST_REACH) else 0


@lru_cache(maxsize=1 << 12)
def hit_odds(shots: Amount, weapons: int, accuracy: Accuracy, marker_hits: int, divisor: int) -> Odds[int]:
    """The hits that count on the target. `marker_hits` is what a marker that catches it scores, or 0 for no marker."""
    per_shot = odds_of(_hits_of_shot, accuracy, marker_hits)
    shot = np.array([per_shot.get(hits, 0.0) for hits in range(max(per_shot) + 1)])
    weapon, fired = np.zeros(shots.most * (len(shot) - 1) + 1), np.ones(1)
    shot_odds = odds_of(shots.roll)
    for number in range(1, shots.most + 1):
        fired = np.convolve(fired, shot)
        weapon[: len(fired)] += shot_odds.get(number, 0.0) * fired
    total = np.ones(1)
    for _ in range(weapons):
        total = np.convolve(total, weapon)
    odds: Odds[int] = defaultdict(float)
    for hits, chance in enumerate(total.tolist()):
        odds[hits // divisor] += chance
    return dict(odds)


def volley_hit_odds(volley: Volley, weapons: int, target: Unit) -> Odds[int]:
    marker_hits = target.hits_from_marker(target.models) if volley.area else 0
    sighting = volley.sighting
    return hit_odds(volley.shots, weapons * volley.salvoes, sighting.accuracy, marker_hits, sighting.divisor)


def loss_per_hit(harm: Harm, target: Unit, tables: DamageTables) -> float:
    """The mean wounds or structure points that one hit takes from a fresh target."""
    odds = odds_of(strike, harm, target, tables, target.fresh)
    return sum(chance * (target.fresh.structure - after.structure) for after, chance in odds.items())


def attack_on_flyer(gun: Weapon, sighting: Sighting | None, shot: Shot) -> Chances | None:
    if sighting is None or gun.strength is None or not in_range(gun, sighting, shot.distance):
        return None
    target, tables = Unit(name=shot.target.name, armour=shot.target.armour), DamageTables()
    volley = volley_of(gun, target, shot.facing, sighting, close=is_close(gun, sighting, shot.distance))
    whole = VehicleState(1, (sum(shot.target.starting_weapons),))  # which weapon is lost makes no difference here
    hits = volley_hit_odds(volley, gun.count, target)
    one_more = cache(lambda before: odds_of(strike, volley.harm, target, tables, before))
    after_hits = [{whole: 1.0}]
    for _ in range(max(hits)):
        after_hits.append(followed_by(after_hits[-1], one_more))
    return Chances.of(followed_by(hits, after_hits.__getitem__), whole, lambda after: after.structure)
