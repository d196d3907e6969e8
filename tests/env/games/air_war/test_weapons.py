"""Choosing weapons: saving missiles, splitting fire, and firing modes."""

from pytest import approx

from flyer_env.rules.gun import bit_count
from tests.env.games.air_war.positions import FULL_BS, Position, flyer, force, gun, squad, tank


def missiles(count):
    return gun("one_use", name="Missile", count=count)


def facing(blue, *targets):
    return Position(force(blue), force(flyer("Red"), *targets)).put("Blue")


def test_a_shooter_says_how_many_missiles_it_may_fire():
    def aimed(count=4):
        return facing(flyer("Blue", missiles(count)), tank()).begin("fire", "Blue").play("target_tank")

    assert aimed().options == ["fire_no_missile", "fire_1_missile", "fire_2_missiles", "fire_any"]
    assert aimed(1).options == ["fire_no_missile", "fire_any"]
    for action, fired in zip(aimed().options, (0, 1, 2, 4), strict=True):
        assert bit_count(aimed().play(action, *[1] * fired)["Blue"].weapons) == 4 - fired


def test_a_saved_missile_leaves_its_slot_to_a_gun():
    position = facing(flyer("Blue", gun(count=4), missiles(4) | {"strength": 9}), tank(hull_points=9))
    position.begin("fire", "Blue").play("target_tank")
    assert position.play("fire_no_missile", *[3, 6] * 4).left("Tank") == 5


def test_a_jinking_stormraven_can_keep_its_missiles():
    position = facing({"name": "Blue", "datasheet": "stormraven"}, squad(models=1)).change("Blue", jinking=True)
    before = position["Blue"].weapons
    position.begin("fire", "Blue").play("target_squad").play("fire_no_missile", 6, 6)
    assert (position["Blue"].weapons, position.left("Squad")) == (before, 0)


def test_no_missile_is_asked_about_or_spent_where_it_can_do_nothing():
    position = facing(flyer("Blue", gun(), missiles(2) | {"strength": 4}), tank()).begin("fire", "Blue")
    assert (position.play("target_tank", 1).phase, bit_count(position["Blue"].weapons)) == ("done", 3)


def test_a_machine_spirit_gives_a_second_target_the_weapon_that_harms_it_most():
    def aimed(*rules):
        blue = flyer("Blue", gun(), gun(name="Small gun", strength=3), rules=rules)
        return facing(blue, tank(), squad(x=20)).begin("fire", "Blue")

    position = aimed("power_of_the_machine_spirit").play("target_squad")
    assert position.options == ["pass", "target_tank"]
    assert position.odds_after(lambda after: 5 - after.left("Squad"), "target_tank") == approx(FULL_BS / 2)
    assert position.odds_after(lambda after: 3 - after.left("Tank"), "target_tank") == approx(FULL_BS / 6)
    assert aimed().play("target_tank", 1).phase == "done"


def test_a_super_heavy_names_three_targets_and_fires_every_weapon():
    tanks = [tank(name=name, x=x) for name, x in (("A", 20), ("B", 36), ("C", 50))]
    position = facing(flyer("Blue", gun(count=6), rules=["invincible_behemoth"]), *tanks).begin("fire", "Blue")
    position.play("target_a").play("target_b").play("target_c", *[6] * 8, 1, 1)
    assert [position.left(name) for name in "ABC"] == [1, 2, 2]


def test_a_weapon_with_two_modes_fires_the_one_that_is_picked():
    launcher = gun(name="Typhoon missile launcher", strength=8)
    position = facing(flyer("Blue", launcher), squad(models=10)).begin("fire", "Blue").play("target_squad")
    assert position.options == ["first_mode", "second_mode"]
    assert position.odds_after(lambda after: 10 - after.left("Squad"), "first_mode") == approx(FULL_BS * 5 / 6)
    assert position.play("second_mode", 5, 3, 3, 3, 5, 3, 3, 2).left("Squad") == 5


def test_a_mode_is_not_asked_where_only_one_can_fire():
    position = facing(flyer("Blue", gun(name="Typhoon missile launcher"))).put("Red", 36, 30).begin("fire", "Blue")
    assert position.play("target_red").play("pass", 1).phase == "done"
