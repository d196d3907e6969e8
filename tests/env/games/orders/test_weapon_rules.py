"""The weapon rules that depend on range, scatter and cover."""

import pytest
from pytest import approx

from flyer_env.datasheets import Weapon
from flyer_env.exact import solution_of
from flyer_env.games.orders.shooting import Angle, Target, fire_of, volley
from flyer_env.games.orders.state import Order
from flyer_env.games.orders.units import Flyer
from flyer_env.tabletop.damage_tables import FIFTH_EDITION, VehicleState
from tests.env.combat.trials import gun
from tests.env.games.orders.positions import Sky, flyer


def kills(weapon, angle, order=None, **fields):
    target = Target(Flyer.load(flyer("Target", armour="12/12/12", **fields)), order, FIFTH_EDITION)
    odds = volley.odds((fire_of(Weapon.load(weapon), 3, target, angle),), VehicleState(1, (1,)))
    return sum(chance for after, chance in odds.items() if not after.structure)


@pytest.mark.parametrize(("rule", "alike"), [("melta", gun("armourbane")), ("rapid_fire", gun(shots=2))])
def test_only_a_dogfight_is_at_half_range(rule, alike):
    for angle in (Angle.TAILING, Angle.TIED):
        assert kills(gun(rule), angle) == approx(kills(alike, angle))
        assert kills(gun(rule), angle) > kills(gun(), angle)
    for angle in (Angle.PASSING, Angle.FROM_BELOW):
        assert kills(gun(rule), angle) == kills(gun(), angle)


@pytest.mark.parametrize("rule", ["melta", "rapid_fire"])
def test_both_solvers_play_half_range(rule):
    plain, game = (Sky([flyer("A", gun(*rules, strength=7))], [flyer("B")], turns=2).game for rules in ([], [rule]))
    assert game.own_solver.value(game.start()) == approx(solution_of(game).value, abs=1e-12)
    assert solution_of(game).value > solution_of(plain).value + 1e-3


def test_a_twin_linked_blast_re_rolls_a_scatter_that_misses():
    sure, once, twice = (
        kills(gun(*rules), Angle.PASSING, Order.HOVER) for rules in (["template"], ["blast"], ["blast", "twin_linked"])
    )
    assert twice / sure == approx(1 - (1 - once / sure) ** 2)


def test_a_template_allows_no_cover():
    assert kills(gun("template"), Angle.PASSING, Order.HOVER, cover_save=4) == kills(
        gun("template"), Angle.PASSING, Order.HOVER
    )


def test_the_solver_knows_the_disk_that_it_needs_and_can_give_it_back():
    solver = Sky([flyer("A")], [flyer("B")], turns=3).game.own_solver
    solver.keep_everything()
    kept = sum(values.nbytes for values in solver._kept.values())
    assert kept <= solver.needs().disk <= 2 * kept
    solver.forget()
    assert not solver._kept
