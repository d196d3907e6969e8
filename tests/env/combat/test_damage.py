"""The damage table, and what damage does to the reply."""

from collections import Counter

import pytest
from pytest import approx

from flyer_env.rules.gun import counts_of
from flyer_env.rules.sheet import sheet_of
from tests.env.combat.trials import (
    DEFENDER_FIRST,
    HEAD_ON,
    chance_that,
    damage,
    dies,
    endings,
    flyer,
    gun,
    kills,
    whole,
)

HIT = 2 / 3
BOMB = gun("bomb", name="Bomb")


def results(ap=None, own_rules=(), rules=(), weapons=(BOMB,)):
    """What one penetrating hit does to a flyer that has hull points to spare, in 18ths."""
    target, found = flyer(*weapons, hull_points=3, rules=rules), Counter()
    armed = sheet_of(target).starting_weapons
    for (_, left), chance in endings(flyer(gun(strength=12, ap=ap), rules=own_rules), target, keep=whole).items():
        if not left.hull_points:
            found["destroyed"] += 18 * chance / HIT
        elif left.hull_points == 2:
            found["weapon" if left.weapons != armed else left.crew.name.lower()] += 18 * chance / HIT
    return dict(found)


@pytest.mark.parametrize(
    ("ap", "expected"),
    [
        (None, {"shaken": 9, "stunned": 5, "weapon": 3, "destroyed": 1}),
        (3, {"shaken": 9, "stunned": 5, "weapon": 3, "destroyed": 1}),
        (2, {"shaken": 6, "stunned": 5, "weapon": 3, "destroyed": 4}),
        (1, {"shaken": 3, "stunned": 5, "weapon": 3, "destroyed": 7}),
    ],
)
def test_the_damage_table(ap, expected):
    assert results(ap) == approx(expected)


@pytest.mark.parametrize(
    ("rules", "crew"),
    [
        (["living_metal"], {"steady": 9, "stunned": 5}),
        (["daemonic_possession"], {"steady": 14 * 5 / 6, "shaken": 9 / 6, "stunned": 5 / 6}),
        (["spirit_stones"], {"steady": 9 * 5 / 6 + 5 / 2, "shaken": 9 / 6, "stunned": 5 / 2}),
        (["armoured_cockpit"], {"steady": 7, "shaken": 9 / 2, "stunned": 5 / 2}),
        (["extra_armour"], {"shaken": 14}),
        (["extra_armour", "armoured_cockpit"], {"steady": 7, "shaken": 7}),
        (["extra_armour", "living_metal"], {"steady": 14}),
    ],
)
def test_rules_that_steady_the_crew(rules, crew):
    assert results(rules=rules) == approx(crew | {"weapon": 3, "destroyed": 1})


@pytest.mark.parametrize(
    "case",
    [{"own_rules": ["unrelenting_hunter"]}, {"weapons": ()}, {"weapons": [gun("interceptor_drone", strength=1)]}],
)
def test_a_five_immobilises_for_a_hunter_or_with_no_weapon_to_lose(case):
    assert results(**case) == approx({"shaken": 9, "stunned": 7, "destroyed": 2})


def test_an_unrelenting_hunter_counts_its_five_after_modifiers():
    assert results(2, ["unrelenting_hunter"]) == approx({"shaken": 6, "stunned": 7, "destroyed": 5})


def test_each_of_a_count_is_as_likely_to_be_lost_as_any_other_weapon():
    target = flyer(BOMB | {"count": 3}, gun(strength=1), hull_points=2)
    lost = chance_that(
        lambda _, left: counts_of(sheet_of(target).guns, left.weapons) == [3, 0],
        flyer(gun(strength=12)),
        target,
        keep=whole,
    )
    assert lost == approx(HIT / 6 / 4)


def test_a_spent_weapon_cannot_be_lost():
    missile = flyer(gun("one_use", "skyfire", strength=6), hull_points=2)
    unharmed_shooter = flyer(gun(strength=12), hull_points=2)
    assert kills(unharmed_shooter, missile) == approx(HIT / 18)
    assert kills(unharmed_shooter, missile, picks=DEFENDER_FIRST) == approx(HIT * 2 / 18)


@pytest.mark.parametrize(
    ("weapon", "penetrates"), [(gun(strength="D6+4"), 5 / 18), (gun("haywire"), 1 / 6), (gun("gauss", strength=2), 0)]
)
def test_only_a_penetrating_hit_rolls_on_the_table(weapon, penetrates):
    assert kills(flyer(weapon), flyer(BOMB, hull_points=2)) == approx(HIT * penetrates / 18)


def test_no_more_hull_points_are_lost_than_there_are():
    odds = damage(flyer(gun(ap=2, count=3)), flyer(hull_points=2))
    assert set(odds) == {0, 1, 2}
    assert odds[0] == approx((5 / 9) ** 3)
    assert sum(odds.values()) == approx(1)


def test_a_destroyed_flyer_does_not_reply():
    frail = flyer(gun("skyfire"), armour="10/10/10")
    odds = {tuple(each.hull_points for each in pair): p for pair, p in endings(frail, frail, HEAD_ON).items()}
    assert odds == approx({(1, 0): 2 / 3, (0, 1): 2 / 9, (1, 1): 1 / 9})


def test_a_shaken_flyer_replies_with_snap_shots_and_a_lost_weapon_is_silent():
    reply = (1 - HIT) * HIT + HIT * 14 / 18 * 1 / 6
    assert dies(flyer(gun(strength=12)), flyer(gun("skyfire", strength=12), hull_points=2)) == approx(reply)
