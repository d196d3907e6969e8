"""Troops that move and make repairs, terrain, cover and sight."""

import pytest
from pytest import approx

from flyer_env.games.air_war import space
from flyer_env.rules.condition import Crew
from tests.env.games.air_war.positions import FULL_BS, SNAP, Position, flyer, force, gun, squad, tank

TO_THE_NORTH = "toward_enemy_edge"


def piece(kind, x=36, y=30, radius=3, **fields):
    return {"type": kind, "x": x, "y": y, "radius": radius} | fields


def marching(unit, *terrain, **scenario):
    """It starts at 36, 10, and an enemy is far to the east."""
    blue, red = force(flyer("Blue"), unit | {"name": "Unit", "y": 10}), force(flyer("Red"), tank(x=66, y=10))
    return Position(blue, red, terrain=terrain, **scenario).begin("movement", 0)


@pytest.mark.parametrize(
    ("goal", "at"),
    [
        ("pass", (36, 10)),
        ("toward_enemy", (42, 10)),
        ("toward_own_edge", (36, 4)),
        (TO_THE_NORTH, (36, 16)),
        ("toward_objective_1", (32, 10)),
    ],
)
def test_infantry_go_six_inches_straight_toward_a_goal(goal, at):
    assert marching(squad(), objectives=[{"x": 32, "y": 10}]).play(goal)["Unit"].at == approx(at)


def test_jump_troops_go_twelve_and_an_emplacement_never_moves():
    assert marching(squad(type="jump")).play(TO_THE_NORTH)["Unit"].y == approx(22)
    assert marching(tank(type="emplacement")).phase == "done"


def test_troops_stop_an_inch_short_of_an_enemy():
    position = marching(squad()).change("Tank", x=44).play("toward_enemy")
    assert position.gap("Unit", "Tank") == approx(1)


@pytest.mark.parametrize(("kind", "hits"), [("heavy", SNAP), ("assault", FULL_BS)])
def test_infantry_that_move_snap_shoot_heavy_weapons(kind, hits):
    assert marching(squad(gun(type=kind), bs=4)).play(TO_THE_NORTH).hits("Unit", "Tank") == approx(hits)


def test_a_vehicle_aims_one_weapon_after_six_inches_and_none_after_twelve():
    def after(*moves):
        position = marching(tank(gun(count=2)))
        for move in moves:
            position.play(move)
        return position["Unit"].y, position.hits("Unit", "Tank")

    assert after("pass") == approx((10, 2 * FULL_BS))
    assert after(TO_THE_NORTH, "pass") == approx((16, FULL_BS + SNAP))
    assert after(TO_THE_NORTH, "move_6") == approx((22, 2 * SNAP))


@pytest.mark.parametrize(("unit", "rolls", "y"), [(squad(gun()), [4], 14), (tank(gun()), [], 16)])
def test_running_replaces_shooting(unit, rolls, y):
    position = marching(unit).play("pass").begin("fire", "Unit").play("run").play(TO_THE_NORTH, *rolls)
    assert (position["Unit"].y, position.phase) == (approx(y), "done")


@pytest.mark.parametrize("harm", [{"crew": Crew.STUNNED}, {"immobilised": True}])
def test_a_stunned_or_immobilised_vehicle_stays(harm):
    assert marching(tank()).change("Unit", **harm).begin("movement", 0).phase == "done"


def test_a_zooming_flyer_is_repaired_only_from_inside():
    def mending(*others, **fields):
        return Position(force(flyer("Blue", hover=True, **fields), *others)).put("Blue", hull_points=1)

    def mended(position):
        return position.begin("fire", "Squad").odds_after(lambda after: after.left("Blue") - 1, "repair_hull")

    assert "repair_hull" not in mending(squad(y=19, repairs=5)).begin("fire", "Squad").options
    assert mended(mending(squad(y=19, repairs=5)).change("Blue", hovering=True)) == approx(1 / 3)
    assert mended(mending(transport=True, entry={"passengers": squad(repairs=4)})) == approx(1 / 2)
    assert mending(rules=["it_will_not_die"]).odds(lambda after: after.left("Blue") - 1, "recovery", 0) == approx(1 / 3)


def test_a_repair_restores_what_its_owner_picks_but_no_spent_weapon():
    def mending(*rules):
        position = Position(force(flyer("Blue"), tank(gun(*rules)), squad(y=24, repairs=5)))
        return position.change("Tank", weapons=0, immobilised=True).begin("fire", "Squad")

    assert mending().play("repair_weapon", 5)["Tank"].weapons == 1
    assert not mending().play("repair_movement", 5)["Tank"].immobilised
    assert mending("one_use").options == ["pass", "run", "repair_movement"]


# Terrain


def test_infantry_that_start_in_terrain_go_half_as_far():
    assert marching(squad(), piece("wood", y=10)).play(TO_THE_NORTH)["Unit"].y == approx(13)


def test_ground_units_stop_at_a_solid_piece():
    position = marching(squad(type="jump"), piece("solid", y=16, radius=1))
    assert position.play(TO_THE_NORTH)["Unit"].y == approx(13)


def test_a_vehicle_that_ends_in_terrain_may_be_immobilised():
    def ends(face):
        unit = marching(tank(), piece("crater", y=16)).play(TO_THE_NORTH).play("pass", face)["Unit"]
        return unit.hull_points, unit.immobilised

    assert (ends(1), ends(2)) == ((2, True), (3, False))


def test_only_a_zooming_flyer_stops_over_a_solid_piece():
    def moves(y, **mode):
        position = Position(force(flyer("Blue", hover=True)), terrain=[piece("solid", y=y, radius=2)])
        return position.put("Blue", 36, 6, **mode).begin("move", "Blue").inches

    assert (moves(12, hovering=True), len(moves(30))) == ([0, 12], 7)


@pytest.mark.parametrize(("x", "seen"), [(15, True), (30, False)])
def test_a_solid_piece_hides_what_is_below_its_top(x, seen):
    red, wall = force(flyer("Red"), tank(gun(), x=0, y=20)), piece("solid", 12, 20, 2, height=4)
    assert (Position(red=red, terrain=[wall]).put("Blue", x, 20).damage("Tank", "Blue") > 0) == seen


def unsaved(target, *terrain, weapon=None):
    """The share of a tank's fire from 20 inches south that cover does not stop."""

    def damage(*pieces):
        blue = force(flyer("Blue"), tank(weapon or gun(), name="Gun", y=10))
        return Position(blue, force(flyer("Red"), target), terrain=pieces).damage("Gun", target["name"])

    return damage(*terrain) / damage()


@pytest.mark.parametrize(("kind", "inside", "behind"), [("ruin", 3, 3), ("wood", 4, 4), ("crater", 5, 6)])
def test_cover_for_infantry_in_a_piece_and_for_anything_behind_it(kind, inside, behind):
    assert unsaved(squad(), piece(kind)) == approx(inside / 6)
    assert unsaved(tank(), piece(kind, y=20)) == approx(behind / 6)


def test_one_save_is_taken_and_none_from_the_shooters_own_piece_or_against_a_template():
    assert unsaved(squad(save=5), piece("wood"), piece("ruin", y=20)) == approx(3 / 4)
    assert unsaved(tank(), piece("ruin", y=10)) == approx(1)
    assert unsaved(squad(y=20), piece("ruin", y=20), weapon=gun("template", range=8)) == approx(1)


def test_a_zooming_flyer_has_no_cover_from_terrain():
    def cover(**mode):
        position = Position(
            force(flyer("Blue", hover=True)), force(flyer("Red"), tank()), terrain=[piece("ruin", y=22)]
        )
        return space.sight(position.put("Blue", **mode).state, position.number("Tank"), position.number("Blue")).cover

    assert (cover(hovering=True), cover()) == (4, 7)
