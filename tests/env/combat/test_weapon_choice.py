"""Which weapons fire. One-use weapons show it, since those that fire are spent."""

import pytest
from pytest import approx

from flyer_env.rules.gun import counts_of
from flyer_env.rules.sheet import sheet_of
from tests.env.combat.trials import dies, endings, flyer, gun, kills, mean_hits, whole


def missile(name, *rules, **fields):
    return gun("one_use", *rules, name=name, **fields)


def fired(shooter, target=None):
    (left,) = {own.weapons for own, _ in endings(shooter, target or flyer(), keep=whole)}
    left = counts_of(sheet_of(shooter).guns, left)
    return {weapon.name: weapon.count - n for weapon, n in zip(shooter.weapons, left, strict=True) if n < weapon.count}


@pytest.mark.parametrize(("rules", "weapons"), [((), 4), (("power_of_the_machine_spirit",), 5)])
def test_four_weapons_fire_or_five(rules, weapons):
    assert mean_hits(flyer(gun(strength=6, count=7), rules=rules)) == approx(weapons * 2 / 3)


def test_the_best_four_fire_wherever_they_stand():
    assert fired(flyer(missile("Weak", strength=7, count=3), missile("Strong", count=3))) == {"Weak": 1, "Strong": 3}


def test_a_kill_counts_for_more_than_damage():
    shooter = flyer(missile("Glancing", strength=6, shots=5, count=4), missile("Lucky", strength=7, ap=1))
    assert fired(shooter, flyer(hull_points=25)) == {"Glancing": 3, "Lucky": 1}


def test_equal_kills_go_to_more_damage():
    shooter = flyer(missile("Slow", strength=6, count=4), missile("Quick", strength=6, shots=2))
    assert fired(shooter, flyer(hull_points=25)) == {"Slow": 3, "Quick": 1}


def test_equal_damage_goes_to_fewer_weapons():
    assert fired(flyer(missile("Harmless", strength=5), missile("Useful"))) == {"Useful": 1}


def test_equal_sets_go_to_earlier_weapons():
    assert fired(flyer(missile("First", count=3), missile("Second", count=3))) == {"First": 3, "Second": 1}


def test_ordnance_is_held_back_when_it_would_spoil_better_guns():
    assert fired(flyer(missile("Cannon", shots=4), missile("Ordnance", "ordnance"))) == {"Cannon": 1}


def test_a_spare_weapon_takes_the_place_of_a_lost_one():
    survivor = flyer(gun("skyfire", count=5), hull_points=2, rules=["living_metal", "extra_armour"])
    assert dies(flyer(gun(strength=12)), survivor) == approx((1 - 2 / 3 / 18) * (1 - (5 / 9) ** 4))


def test_drones_use_no_slot():
    assert kills(flyer(gun(count=4), gun("interceptor_drone", count=5)), flyer()) == approx(1 - (5 / 9) ** 9)
