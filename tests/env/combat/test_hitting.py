"""Shots, range and the roll to hit."""

import pytest
from pytest import approx

from tests.env.combat.trials import BONUS, HEAD_ON, SIDE_ON, damage, flyer, gun, kills, mean_hits


def light(*rules, **fields):
    return gun(*rules, **{"strength": 6} | fields)


@pytest.mark.parametrize(
    ("bs", "rules", "hits"),
    [
        *((bs, (), bs / 6) for bs in range(1, 6)),
        (6, (), 31 / 36),
        (7, (), 32 / 36),
        (10, (), 35 / 36),
        (3, ("twin_linked",), 3 / 4),
        (6, ("twin_linked",), 35 / 36),
        (10, ("twin_linked",), 35 / 36),
        (4, ("tesla",), 1),
        (6, ("tesla",), 7 / 6 + 1 / 6 * 3 / 6),
    ],
)
def test_ballistic_skill(bs, rules, hits):
    assert mean_hits(flyer(light(*rules), bs=bs)) == approx(hits)


@pytest.mark.parametrize(
    ("bs", "weapon", "hits"),
    [
        (3, light("twin_linked"), 8 / 9),
        (5, light(), 31 / 36),
        (10, light(), 35 / 36),
        (5, light(bs=2), 3 / 6),
        (5, light("interceptor_drone", bs=2), 2 / 6),
    ],
)
def test_the_bonus_cell_adds_one_to_bs_except_for_drones(bs, weapon, hits):
    assert mean_hits(flyer(weapon, bs=bs), picks=BONUS) == approx(hits)


@pytest.mark.parametrize(("bs", "rules", "hits"), [(3, (), 1 / 6), (10, (), 1 / 6), (3, ("twin_linked",), 11 / 36)])
def test_a_snap_shot_needs_a_six_whatever_the_bonuses(bs, rules, hits):
    assert mean_hits(flyer(light(*rules), bs=bs), HEAD_ON, picks=BONUS) == approx(hits)


def test_twin_linked_tesla():
    shooter = flyer(light("tesla", "twin_linked", shots=4))
    assert mean_hits(shooter) == approx(16 / 3)
    assert max(damage(shooter, flyer(hull_points=30))) == 12
    assert mean_hits(shooter, HEAD_ON) == approx(11 / 9)
    assert max(damage(shooter, flyer(hull_points=30), HEAD_ON)) == 4


@pytest.mark.parametrize(("rules", "hits"), [((), 2 / 3), (("one_use",), 8 / 9), (("one_use", "twin_linked"), 8 / 9)])
def test_missile_lock_re_rolls_one_use_weapons_once(rules, hits):
    assert mean_hits(flyer(light(*rules), rules=["missile_lock"])) == approx(hits)


@pytest.mark.parametrize(
    ("reach", "distance", "shots"), [(36, 18, 2), (36, 24, 1), (36, 36, 1), (35, 18, 1), (36, 42, 0)]
)
def test_range_and_rapid_fire(reach, distance, shots):
    assert mean_hits(flyer(light("rapid_fire", range=reach)), distance=distance) == approx(shots * 2 / 3)


def test_rolled_shots_are_rolled_for_each_weapon():
    miss = 1 - 2 / 3 * 1 / 6
    assert kills(flyer(light(shots="D3", count=2)), flyer()) == approx(1 - ((miss + miss**2 + miss**3) / 3) ** 2)


def test_a_dogfight_missile_has_unlimited_range_and_skyfire():
    assert mean_hits(flyer(light("dogfight_missile", range=12)), HEAD_ON, distance=60) == approx(2 / 3)


@pytest.mark.parametrize("rule", ["blast", "template", "bomb"])
def test_some_weapons_cannot_hit_a_flyer(rule):
    assert kills(flyer(gun(rule)), flyer()) == 0


@pytest.mark.parametrize(("position", "chance"), [(SIDE_ON, 2 / 3 * 8 / 9), (HEAD_ON, 0)])
def test_ordnance_cannot_snap_shoot(position, chance):
    assert kills(flyer(gun("ordnance")), flyer(), position) == approx(chance)


def test_other_weapons_snap_shoot_beside_ordnance():
    ordnance, snap_shot = 2 / 3 * 8 / 9, 1 / 6 * 2 / 3
    assert kills(flyer(gun("skyfire"), gun("ordnance")), flyer()) == approx(1 - (1 - ordnance) * (1 - snap_shot))
    assert kills(flyer(gun("ordnance", count=2)), flyer()) == approx(1 - (1 - ordnance) ** 2)
