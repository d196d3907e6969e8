"""What a hit must get through. Each target has one hull point, so a kill is any unsaved glancing hit or better."""

import pytest
from pytest import approx

from tests.env.combat.trials import JINKED_AT, SIDE_ON, damage, flyer, gun, kills

HIT = 2 / 3


def through(weapon, armour=12, *, own_rules=(), rules=(), distance=24):
    target = flyer(armour=[armour] * 3, rules=rules)
    return kills(flyer(weapon, rules=own_rules), target, distance=distance) / HIT


@pytest.mark.parametrize(
    ("weapon", "armour", "chance"),
    [
        (gun(), 12, 4 / 6),
        (gun(strength=5), 12, 0),
        (gun(strength=10), 10, 1),
        (gun(strength="D6+4"), 12, 5 / 12),
        (gun("ordnance", strength=8), 12, 3 / 4),
        (gun("rending", strength=4), 12, 1 / 6 * 2 / 3),
        (gun("rending", strength=4), 14, 0),
        (gun("rending", "armourbane", strength=1), 19, 1 / 36 * 1 / 9),
        (gun("armourbane", strength=5), 12, 21 / 36),
        (gun("armourbane", "melta", strength=5), 12, 21 / 36),
        (gun("melta", strength=8), 14, 26 / 36),
        (gun("melta", strength=8, range=47), 14, 1 / 6),
        (gun("lance", strength=8), 14, 1 / 2),
        (gun("lance", strength=8), 11, 4 / 6),
        (gun("gauss", strength=1), 14, 1 / 6),
        (gun("haywire", strength=1), 14, 5 / 6),
        (gun("haywire", strength=10), 10, 5 / 6),
        (gun(strength="D"), 20, 5 / 6),
    ],
)
def test_penetration(weapon, armour, chance):
    assert through(weapon, armour) == approx(chance)


def test_ceramite_plating_stops_melta_but_not_armourbane():
    assert through(gun("melta", strength=8), rules=["ceramite_plating"]) == approx(1 / 2)
    assert through(gun("armourbane", strength=8), rules=["ceramite_plating"]) == approx(33 / 36)


def test_skyhunter_re_rolls_failed_penetration_once():
    assert through(gun(strength=8), own_rules=["skyhunter"]) == approx(3 / 4)


@pytest.mark.parametrize(("turn", "chance"), [(0, 1 / 6), (30, 1 / 6), (90, 2 / 6), (180, 3 / 6)])
def test_the_armour_shown_follows_the_turn(turn, chance):
    shooter = flyer(gun("skyfire", strength=7))
    assert kills(shooter, flyer(armour="13/12/11"), {"defender_turn": turn}) == approx(HIT * chance)


@pytest.mark.parametrize(
    ("rules", "invulnerable", "position", "unsaved"),
    [
        ((), None, SIDE_ON, 1),
        ((), "5+", SIDE_ON, 2 / 3),
        ((), None, JINKED_AT, 1 / 2),
        ((), "5+", JINKED_AT, 1 / 2),
        ((), "3+", JINKED_AT, 1 / 3),
        (("ravenwing",), None, JINKED_AT, 1 / 4),
        (("ravenwing",), "3+", JINKED_AT, 1 / 4),
        (("ravenwing",), "2+", JINKED_AT, 1 / 6),
        (("ravenwing", "infernum_halo_launcher"), None, JINKED_AT, 1 / 4),
        (("infernum_halo_launcher",), None, JINKED_AT, 1 / 4),
        (("ravenwing", "stealth"), None, SIDE_ON, 5 / 6),
        (("agile",), None, SIDE_ON, 1),
        (("agile",), None, JINKED_AT, 1 / 3),
        (("stealth",), None, JINKED_AT, 1 / 3),
        (("shrouded",), None, SIDE_ON, 2 / 3),
        (("stealth", "shrouded"), None, SIDE_ON, 1 / 2),
        (("agile", "stealth", "shrouded"), None, JINKED_AT, 1 / 6),
        (("stikkbomb_flinga",), None, SIDE_ON, 2 / 3),
        (("stikkbomb_flinga",), None, JINKED_AT, 1 / 2),
    ],
)
def test_only_the_best_save_is_taken(rules, invulnerable, position, unsaved):
    target = flyer(rules=rules, invulnerable_save=invulnerable)
    assert kills(flyer(gun("skyfire")), target, position) == approx(4 / 9 * unsaved)


@pytest.mark.parametrize(("invulnerable", "unsaved"), [(None, 1), (5, 2 / 3)])
def test_ignores_cover_leaves_the_invulnerable_save(invulnerable, unsaved):
    target = flyer(rules=["shrouded"], invulnerable_save=invulnerable)
    assert kills(flyer(gun("skyfire", "ignores_cover")), target, JINKED_AT) == approx(4 / 9 * unsaved)


def test_the_flinga_saves_against_one_hit_only():
    one, both = 2 * 4 / 9 * 5 / 9, (4 / 9) ** 2
    assert kills(flyer(gun(shots=2)), flyer(rules=["stikkbomb_flinga"])) == approx(one * 2 / 3 + both)


def test_the_flinga_is_kept_for_a_hit_against_which_its_own_save_is_worse():
    shooter = flyer(gun("skyfire"), gun("skyfire", "ignores_cover"))
    survives = (1 - 4 / 9 * 1 / 2) * (1 - 4 / 9 * 2 / 3)
    assert kills(shooter, flyer(rules=["stikkbomb_flinga"]), JINKED_AT) == approx(1 - survives)


def test_strength_d_takes_d3_hull_points_or_d6_plus_6_with_no_save():
    odds = damage(flyer(gun(strength="D")), flyer(hull_points=20, invulnerable_save=4))
    heavy, devastating = HIT * 4 / 6 * 1 / 2, HIT * 1 / 6
    crashes = 2 / 6 * 1 / 3  # unarmed, so both 5 and 6 immobilise it
    assert odds == approx(
        {0: 1 - heavy - devastating, 20: (heavy + devastating) * crashes}
        | dict.fromkeys((1, 2, 3), heavy * (1 - crashes) / 3)
        | dict.fromkeys(range(7, 13), devastating * (1 - crashes) / 6)
    )
