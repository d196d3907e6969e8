"""Moving over the table."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from flyer_env.dice import RandomDice
from flyer_env.games.air_war import build
from flyer_env.games.air_war.state import Phase, Place
from flyer_env.play.episode import Episode
from flyer_env.rules.condition import Crew
from flyer_env.rules.geometry import distance
from tests.env.games.air_war.positions import Position, flyer, force, gun, squad, tank

ZOOMING_MOVES = [18, 21, 24, 27, 30, 33, 36]


def flying(*others, red=(), **fields):
    return Position(force(flyer("Blue", **fields), *others), force(flyer("Red"), *red)).put("Blue", 36, 6)


def test_a_zooming_flyer_pivots_up_to_90_degrees_and_flies_18_to_36_inches():
    position = flying().begin("mode", "Blue")
    assert (position.options[0], position.options[-1], len(position.options)) == ("right_90", "left_90", 13)
    assert position.play("right_90").inches == ZOOMING_MOVES
    assert position.play("move_21")["Blue"].at == (57, 6) and position.phase == "done"


def test_a_flyer_cannot_stop_within_an_inch_of_an_enemy():
    position = flying(red=[tank(x=36.5, y=30)]).begin("move", "Blue")
    assert position.inches == [inches for inches in ZOOMING_MOVES if inches != 24]


def test_a_flyer_that_cannot_make_its_minimum_move_is_wrecked():
    wall = [tank(name=f"Tank {inches}", y=6 + inches) for inches in ZOOMING_MOVES]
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


def test_a_vector_dancer_pivots_again_after_moving():
    position = flying(rules=["vector_dancer"]).begin("mode", "Blue").play("straight_on").play("move_18")
    assert position.play("left_90")["Blue"].heading == 180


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


def test_passengers_get_out_only_from_a_slow_hover():
    def after(mode, move):
        position = flying(hover=True, transport=True, entry={"passengers": 50}).begin("mode", "Blue").play(mode)
        if mode == "hover":
            return position.play("pass").play("straight_on").play(move).play("straight_on")
        return position.play("straight_on").play(move)

    assert after("hover", "move_6").play("disembark")["Passengers"].at == (36, 12)
    assert after("hover", "move_9").phase == after("zoom", "move_18").phase == "done"


def test_infantry_embark_on_a_hovering_transport():
    position = flying(squad(y=8), hover=True, transport=True)
    assert position.begin("embark", "Blue").phase == "done"
    assert position.change("Blue", hovering=True).begin("embark", "Blue").play("embark")["Squad"].place is Place.ABOARD


def test_a_zooming_flyer_is_repaired_only_from_inside():
    def mended(position):
        return position.change("Blue", hull_points=1).odds(lambda after: after.left("Blue") - 1, "recovery", 0)

    assert mended(flying(squad(y=8, repairs=5))) == 0
    assert mended(flying(squad(y=8, repairs=5), hover=True).change("Blue", hovering=True)) == approx(1 / 3)
    assert mended(flying(transport=True, entry={"passengers": squad(repairs=4)})) == approx(1 / 2)
    assert mended(flying(rules=["it_will_not_die"])) == approx(1 / 3)


GAMES = [build(), build("configs/air-war.yaml")]


@given(st.sampled_from(GAMES), st.integers(0, 2**32))
def test_no_flyer_breaks_its_movement_limits_in_random_play(game, seed):
    dice = RandomDice(seed)
    episode = Episode(game, dice)
    while not episode.over:
        before = episode.state
        episode.advance(tuple(map(dice.generator.choice, episode.legal)))
        step = before.now
        if (
            step.phase in (Phase.PIVOT, Phase.BREAK_TURN, Phase.MOVE, Phase.CARRY_ON)
            and episode.state.turn == before.turn
        ):
            old, new = before.units[step.unit], episode.state.units[step.unit]
            if new.place is Place.TABLE and not old.hovering:
                assert abs((new.heading - old.heading + 180) % 360 - 180) <= 90
            if step.phase in (Phase.MOVE, Phase.CARRY_ON) and new.place is Place.TABLE and new.at != old.at:
                flown = old.flown + distance(old.at, new.at)
                assert flown < 12.001 if old.hovering else 17.999 < flown < 36.001
        assert all(game.scenario.surface.holds(each.at) for each in episode.state.units if each.place is Place.TABLE)
    assert 5 <= episode.state.turn <= 7 and episode.payoff(0) == -episode.payoff(1)
