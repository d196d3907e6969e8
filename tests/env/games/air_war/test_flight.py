"""Moving over the table."""

import pytest

from flyer_env.games.air_war.state import Place
from flyer_env.rules.condition import Crew
from tests.env.games.air_war.positions import Position, flyer, force, gun, tank, wing

ZOOMING_MOVES = [18, 21, 24, 27, 30, 33, 36]


def flying(*others, red=(), **fields):
    return Position(force(flyer("Blue", **fields), *others), force(flyer("Red"), *red)).put("Blue", 36, 6)


def test_a_zooming_flyer_pivots_up_to_90_degrees_and_flies_18_to_36_inches():
    position = flying().begin("mode", "Blue")
    assert (position.options[0], position.options[-1], len(position.options)) == ("right_90", "left_90", 13)
    assert position.play("right_90").inches == ZOOMING_MOVES
    assert position.play("move_21")["Blue"].at == (57, 6) and position.phase == "done"


def test_a_flyer_cannot_stop_within_an_inch_of_an_enemy():
    assert flying(red=[tank(y=31.5)]).begin("move", "Blue").inches == [18, 33, 36]
    assert flying(red=[tank(x=41)]).begin("move", "Blue").inches == ZOOMING_MOVES


def test_a_flyer_may_stop_beside_a_friend_but_not_on_it():
    position = flying(flyer("Friend")).put("Friend", 36, 31.5)
    assert position.begin("move", "Blue").inches == [18, 21, 30, 33, 36]


def test_neither_end_of_a_break_turn_is_on_top_of_an_enemy():
    def attempt(face):
        return flying(red=[tank(y=24)]).begin("move", "Blue").play("break_turn").play("move_18", face)

    assert attempt(1).play("left_90").inches == attempt(6).inches == [6, 9, 12, 15, 18]


def test_a_forced_move_goes_on_to_the_first_legal_spot():
    assert flying(red=[tank(y=24)]).change("Blue", crew=Crew.STUNNED).begin("mode", "Blue")["Blue"].at == (36, 30)


def test_a_flyer_that_cannot_make_its_minimum_move_is_wrecked():
    wall = [tank(name=f"Tank {inches}", y=6 + inches) for inches in (18, 27, 36)]
    assert flying(red=wall).begin("move", "Blue", 5)["Blue"].place is Place.WRECK


def test_a_break_turn_is_made_on_agility_or_less():
    def attempt(face):
        return flying().begin("move", "Blue").play("break_turn").play("move_12", face)

    made = attempt(3).play("left_90")
    assert made.inches == [6, 9, 12, 15, 18, 21, 24] and "break_turn" not in made.options
    assert made.play("move_6")["Blue"].at == (30, 18)
    assert attempt(4).play("move_6")["Blue"].at == (36, 24)
    assert "break_turn" not in flying(agility=0).begin("move", "Blue").options


def test_a_stunned_flyer_goes_18_inches_straight_on():
    position = flying(hover=True).change("Blue", crew=Crew.STUNNED).begin("mode", "Blue")
    assert (position["Blue"].at, position.phase) == ((36, 24), "done")
    assert position.begin("fire", "Blue").phase == "done"


def test_a_vector_dancer_pivots_again_after_moving_or_goes_flat_out():
    def after(pivot):
        position = flying(rules=["vector_dancer"]).begin("mode", "Blue").play("straight_on").play("move_18")
        return position.play(pivot).begin("fire", "Blue")

    assert (after("left_90")["Blue"].heading, after("left_90").phase) == (180, "done")
    assert "flat_out" in after("straight_on").options


@pytest.mark.parametrize(("rules", "least", "most"), [([], 16, 28), (["supersonic"], 22, 40)])
def test_flat_out_adds_pursuit_and_replaces_shooting(rules, least, most):
    def position():
        return flying(pursuit=4, rules=rules, weapons=[gun()], red=[tank(x=10)]).begin("fire", "Blue").play("flat_out")

    for option, inches in (0, least), (-1, most):
        after = position().play(position().options[option])
        assert (after["Blue"].at.y, after.phase) == (6 + inches, "done")


def test_a_flyer_comes_on_at_its_own_edge_and_cannot_leave_that_turn():
    position = Position().change("Red", place=Place.ARRIVED).begin("mode", "Red").play("enter_1")
    assert position["Red"].at == (72, 48) and position.options == [
        "right_90", "right_75", "right_60", "right_45", "right_30", "right_15", "straight_on",
    ]  # fmt: skip
    position.play("straight_on").play("move_30").begin("fire", "Red").play("flat_out")
    assert position.inches == [12, 15]


def test_a_flyer_that_leaves_zooms_back_from_ongoing_reserve():
    position = flying(hover=True).put("Blue", 36, 40).begin("move", "Blue").play("move_18")
    assert position["Blue"].place is Place.ONGOING_RESERVE
    assert position.begin("mode", "Blue").phase == "entry" and not position["Blue"].hovering


def test_a_hovering_flyer_moves_12_inches_any_way_or_18_more_flat_out():
    assert flying().begin("mode", "Blue").phase == "pivot"
    position = flying(hover=True).put("Blue", 36, 40).begin("mode", "Blue").play("hover").play("left_180")
    assert position.inches == [0, 3, 6, 9, 12]
    position.play("move_12").play("straight_on").begin("fire", "Blue").play("flat_out").play("straight_on")
    assert position.play("move_18")["Blue"].at == (36, 10)


def test_an_immobilised_flyer_hovers_where_it_is():
    position = flying(hover=True).change("Blue", hovering=True).change("Blue", immobilised=True).begin("mode", "Blue")
    assert (position["Blue"].hovering, position["Blue"].at, position.phase) == (True, (36, 6), "done")


def test_a_wingman_may_follow_the_first_of_its_wing():
    position = Position(force(wing("Blue"))).put("Blue 1", 30, 6).put("Blue 2", 40, 6).begin("movement", 0)
    assert "follow" not in position.options
    position.play("left_90").play("move_21").play("follow")
    assert (position["Blue 2"].at, position["Blue 2"].heading, position.phase) == ((19, 6), 180, "done")


def test_a_pivot_that_would_leave_no_legal_move_is_not_offered():
    wall = [tank(name=f"Tank {y}", y=y) for y in (26, 33, 40)]
    options = flying(red=wall).begin("mode", "Blue").options
    assert "straight_on" not in options and "left_45" in options
