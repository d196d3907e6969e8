"""The exact chances of one gun's attack on a flyer."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from flyer_env.dice import Dice, Odds, odds_of, then
from flyer_env.games.skirmish.aiming import Sighting, Stance, direct_hits, is_area, marker_lands, marker_radius
from flyer_env.games.skirmish.firing import Situation, hit_of, in_range, salvoes
from flyer_env.games.skirmish.profiles import lines_of, punch_of
from flyer_env.rules.armour import Effect, penetrate
from flyer_env.rules.blasts import radius_of
from flyer_env.rules.gun import HARMLESS, Gun
from flyer_env.tabletop.damage_tables import GLANCING, PENETRATING, VehicleState, roll_damage
from flyer_env.tabletop.one_attack import Chances, Shot


def attack_on_flyer(shot: Shot, sighting_of: Callable[[Gun], Sighting]) -> Chances | None:
    [gun] = lines_of([shot.weapon.with_rules(*["aa_mount"] * shot.anti_air)])
    sighting, situation = sighting_of(gun), Situation(Stance(0), Stance(0), shot.distance, shot.facing)
    if gun.strength == HARMLESS or not in_range(gun, sighting, situation):
        return None
    hit = hit_of(gun, sighting, situation)
    punch = punch_of(gun, shot.target.armour[shot.facing], hit.close)

    def fire(dice: Dice, flyer: VehicleState) -> VehicleState:
        accuracy, reach = sighting.accuracy, radius_of(False, 1, False) + marker_radius(gun)
        for _ in range(marker_lands(dice, accuracy, reach) if is_area(gun) else direct_hits(dice, accuracy)):
            if flyer.structure and (effect := penetrate(dice, punch)):
                table = GLANCING if hit.glancing_only or effect == Effect.GLANCE else PENETRATING
                flyer = roll_damage(dice, table, 0, flyer, hit.airborne)
        return flyer

    @cache
    def after_shots(flyer: VehicleState, shots: int) -> Odds[VehicleState]:
        if shots == 1:
            return odds_of(fire, flyer)
        return then(after_shots(flyer, shots - 1), lambda before: after_shots(before, 1))

    @cache
    def after_weapon(flyer: VehicleState) -> Odds[VehicleState]:
        return then(odds_of(gun.shots.roll), lambda shots: after_shots(flyer, shots))

    whole = VehicleState(1, (sum(shot.target.starting_weapons),))  # which weapon is lost makes no difference here
    odds = {whole: 1.0}
    for _ in range(gun.count * salvoes(gun, hit)):
        odds = then(odds, after_weapon)
    return Chances.of(odds, whole, lambda after: after.structure)
