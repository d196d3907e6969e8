"""Transports and their passengers."""

import pytest
from pytest import approx

from flyer_env import InputError
from flyer_env.games.air_war import wrecks
from flyer_env.games.air_war.state import NO_FIGHT, Place
from flyer_env.rules.condition import Condition, Fate
from tests.env.games.air_war.positions import FULL_BS, SNAP, Position, flyer, force, gun, squad, tank

PAIR = squad(models=2, save=5)
"""Each model rolls alone, so ten fare five times as well as these two."""


def carrying(passengers=PAIR, *others, red=(), **fields):
    carrier = flyer("Blue", hover=True, transport=True, entry={"passengers": passengers}, **fields)
    return Position(force(carrier, *others), force(flyer("Red"), *red))


def flown(position, mode, move):
    position.put("Blue", 36, 6).begin("mode", "Blue").play(mode)
    if mode == "hover":
        return position.play("pass").play("straight_on").play(move).play("straight_on")
    return position.play("straight_on").play(move)


def of_ten(after):
    return 5 * after.left("Squad")


@pytest.mark.parametrize(
    ("hovering", "fate", "survivors"), [(True, Fate.WRECKED, 10), (True, Fate.EXPLODED, 50 / 9), (False, None, 5 / 3)]
)
def test_the_survivors_of_a_transport_that_is_destroyed(hovering, fate, survivors):
    position = carrying().put("Blue", hovering=hovering, hull_points=0, fate=fate)
    assert position.odds_by(of_ten, wrecks.clear) == approx(survivors)


def test_the_survivors_of_a_dogfight():
    position = carrying()
    position.state.fight = NO_FIGHT._replace(conditions=(Condition(0, fate=Fate.WRECKED), Condition(3)))
    assert position.odds(of_ten, "aftermath", "Blue", "Red") == approx(5 / 9)


def test_survivors_stand_at_the_wreck_and_its_blast_spares_them():
    position = carrying().put("Blue").destroy("Blue", 1, 2, 3, 90, 1, 1)
    assert (position["Squad"].place, position.left("Squad"), position["Squad"].at) == ("table", 2, approx((36, 17)))


def test_invasion_beams_send_passengers_to_ongoing_reserve_and_they_walk_on():
    position = carrying(rules=["invasion_beams"]).put("Blue").destroy("Blue", 5)
    assert (position["Squad"].place, position.left("Squad")) == (Place.ONGOING_RESERVE, 2)
    assert position.begin("movement", 0).play("enter_7").play("toward_enemy_edge")["Squad"].at == approx((36, 6))


@pytest.mark.parametrize(("name", "room"), [("vendetta", 6), ("valkyrie", 12), ("night-scythe", 15), ("stormwolf", 16)])
def test_a_transport_carries_only_so_many(name, room):
    def loaded(models):
        return Position(force({"datasheet": name, "passengers": squad(models=models)}))

    assert loaded(room).left("Squad") == room
    with pytest.raises(InputError, match=f"carries {room} models"):
        loaded(room + 1)


def test_passengers_given_as_points_are_five_models():
    position = carrying(50)
    profile = position.game.tables.profiles[position.number("Passengers")]
    assert (position.left("Passengers"), profile.toughness, profile.save) == (5, 4, 4)


def test_passengers_get_out_only_from_a_slow_hover():
    position = flown(carrying(), "hover", "move_6").play("disembark").play("toward_enemy_edge")
    assert (position["Squad"].place, position["Squad"].at) == (Place.TABLE, approx((36, 19)))
    assert flown(carrying(), "hover", "move_9").phase == flown(carrying(), "zoom", "move_18").phase == "done"


def test_those_who_get_out_have_moved_and_cannot_board_again():
    position = carrying(squad(gun(type="heavy"), bs=4), red=[tank()]).put("Blue", hovering=True).begin("movement", 0)
    position.play("hover").play("disembark").play("pass").play("straight_on").play("move_0")
    assert position.phase == "done" and position.hits("Squad", "Tank") == approx(SNAP)


@pytest.mark.parametrize(("move", "hits"), [("move_21", FULL_BS), ("move_24", SNAP)])
def test_a_night_scythe_unloads_as_it_zooms(move, hits):
    scythe = {"name": "Blue", "datasheet": "night-scythe", "passengers": squad(gun(), bs=4)}
    position = Position(force(scythe), force(flyer("Red"), tank(x=10))).put("Blue", 36, 6).begin("mode", "Blue")
    position.play("straight_on").play(move).play("disembark").play("pass")
    assert position.hits("Squad", "Tank") == approx(hits)


def dropping(**fields):
    return flown(carrying(rules=["grav_chute_insertion"], **fields), "zoom", "move_36").play("disembark")


def test_dropping_on_open_ground_kills_20_in_27_of_ten():
    assert dropping().odds_after(lambda after: 10 - of_ten(after), "toward_own_edge") == approx(20 / 27)
    assert dropping().play("toward_own_edge", 5)["Squad"].at == (36, 6)


def test_a_drop_that_scatters_to_an_illegal_spot_kills_all():
    assert dropping().play("toward_own_edge", 1, 6, 6, 270, 2, 2)["Squad"].place is Place.LOST
    assert dropping(red=[tank(x=46, y=6)]).play("toward_own_edge", 1, 5, 5, 360, 2, 2)["Squad"].place is Place.LOST


def test_infantry_board_a_slow_hovering_transport_within_two_inches():
    def boards(y=18, models=5, **piece):
        blue = force(flyer("Blue", hover=True, transport=True, entry={"capacity": 6}), squad(y=y, models=models))
        return Position(blue).put("Blue", **{"hovering": True} | piece).begin("embark", "Squad")

    assert boards().play("embark")["Squad"].place is Place.ABOARD
    assert {each.phase for each in (boards(18.1), boards(models=7), boards(hovering=False), boards(flown=9))} == {
        "done"
    }


def test_a_transport_takes_one_unit():
    position = carrying(PAIR, squad(name="More", y=17)).put("Blue", hovering=True)
    assert position.begin("embark", "More").phase == "done"


def test_passengers_in_a_transport_that_ends_in_reserve_are_lost_with_it():
    assert carrying().change("Blue", place=Place.ONGOING_RESERVE).payoff == -1
