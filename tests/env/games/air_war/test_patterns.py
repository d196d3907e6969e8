"""Attack Patterns: their shapes, getting into one, and their benefits."""

import pytest
from pytest import approx

from flyer_env.games.air_war.state import Place
from flyer_env.games.air_war.tables import Pattern
from tests.env.games.air_war.positions import FULL_BS, Position, bomb, flyer, force, gun, tank, wing

STATIONS = {
    "vigilance": [(6, 6)],
    "vehemence": [(-6, 6), (6, 6)],
    "intolerance": [(6, 6), (12, 12)],
    "unmerciful": [(0, 6), (0, 12)],
    "indomitable": [(-6, 6), (6, 6), (12, 12)],
    "omniscience": [(6, 0), (12, 0), (18, 0)],
    "fortitude": [(6, 0), (0, 6), (6, 6)],
}


def stationed(stations, *weapons, red=(), front=(36, 21), **fields):
    """Blue 1 is at the front, and all face north."""
    position = Position(force(wing("Blue", len(stations) + 1, *weapons, **fields)), force(flyer("Red"), *red))
    for number, (right, back) in enumerate([(0, 0), *stations], 1):
        position.put(f"Blue {number}", front[0] + right, front[1] - back)
    return position


def formed(name, *weapons, **fields):
    return stationed(STATIONS[name], *weapons, **fields).begin("pattern", "Blue 1")


def earned(position):
    assert position.begin("pattern", "Blue 1").phase == "done", "two patterns fit"
    return position["Blue 1"].pattern


@pytest.mark.parametrize("name", STATIONS)
def test_each_row_of_stations_earns_its_own_pattern_and_no_other(name):
    stretch = 5 / 3 if name in ("unmerciful", "omniscience", "fortitude") else 3 / 2
    assert earned(stationed(STATIONS[name])) == name
    assert earned(stationed([(-right, back) for right, back in reversed(STATIONS[name])])) == name
    wide = [(stretch * right, stretch * back) for right, back in STATIONS[name]]
    assert earned(stationed(wide, rules=["invincible_behemoth"])) == name


@pytest.mark.parametrize(
    ("at", "earns"), [((8, 6), True), ((-6, -6), True), ((9, 9), False), ((6, 0), False), ((0, 6), False)]
)
def test_the_limits_of_vigilance(at, earns):
    assert (earned(stationed([at])) is Pattern.VIGILANCE) == earns


def test_a_pattern_needs_every_survivor_on_the_table_with_one_heading():
    assert earned(stationed([(6, 6)]).change("Blue 2", heading=105)) is Pattern.NONE
    three = [(6, 6), (30, 0)]
    assert earned(stationed(three).change("Blue 3", place=Place.ONGOING_RESERVE)) is Pattern.NONE
    assert earned(stationed(three).destroy("Blue 3", 5)) is Pattern.VIGILANCE


def test_a_pattern_lasts_to_the_end_of_the_next_movement_phase():
    position = formed("vigilance").destroy("Blue 2", 5).begin("recovery", 0).begin("movement", 0).play("straight_on")
    assert position["Blue 1"].pattern is Pattern.VIGILANCE
    assert position.play("move_18")["Blue 1"].pattern is Pattern.NONE


def arriving(count, entry="enter_7", move="move_30"):
    position = Position(force(wing("Blue", count)), turn=4).begin("reserves", 0).begin("movement", 0)
    return position.play(entry).play("straight_on").play(move)


def test_an_arriving_wing_takes_the_stations_that_each_could_have_flown_to():
    assert arriving(2, "enter_1").options == ["pass", "vigilance_right"]
    assert {name.partition("_")[0] for name in arriving(4, move="move_24").options[1:]} == {"omniscience", "fortitude"}
    position = arriving(3).play("intolerance_left")
    assert (position["Blue 3"].at, position["Blue 3"].pattern, position.phase) == (
        approx((24, 18)),
        "intolerance",
        "done",
    )


def test_a_wing_in_no_pattern_still_arrives_together():
    position, names = arriving(4, "enter_13", "move_18").play("pass"), [f"Blue {number}" for number in range(1, 5)]
    assert all(0 <= min(position.gap(name, other) for other in names if other != name) <= 4 for name in names)


@pytest.mark.parametrize(
    ("name", "chance"),
    [(None, 2 / 9), ("vigilance", 5 / 18), ("vehemence", 8 / 27), ("intolerance", 4 / 9), ("indomitable", 20 / 27)],
)
def test_a_lascannon_at_a_jinking_flyer(name, chance):
    position = stationed(STATIONS.get(name, [(20, 0)]), gun(strength=9, ap=2), role="fighter").begin(
        "pattern", "Blue 1"
    )
    position.put("Red", 36, 40, jinking=True, hull_points=1)
    assert position.damage("Blue 1", "Red") == approx(chance)


def test_vigilance_helps_only_the_front_flyer_and_only_against_its_prey():
    position = formed("vigilance", gun("skyfire"), gun(), red=[tank(gun("skyfire"), y=40)]).put("Red", 20, 40)
    assert position.hits("Blue 1", "Tank") - position.hits("Blue 2", "Tank") == approx(1 / 6)
    assert position.hits("Blue 1", "Red") == approx(position.hits("Blue 2", "Red"))
    position.change("Blue 1", jinking=True).change("Blue 2", jinking=True)
    assert [position.hits("Tank", name) for name in ("Blue 1", "Blue 2")] == approx([FULL_BS / 3, FULL_BS / 2])


def test_a_bombers_benefit_goes_to_its_bombs():
    position = formed("vigilance", bomb(), gun(), role="bomber", red=[tank(y=40, hull_points=1)])
    front, back = (position.odds(lambda after: 1 - after.left("Tank"), "bombing", f"Blue {n}", "Tank") for n in (1, 2))
    assert front == approx(2 * back) and position.hits("Blue 1", "Tank") == approx(FULL_BS)


def test_unmerciful_doubles_pursuit_and_fires_at_one_target_after_going_flat_out():
    position = formed("unmerciful", gun(), red=[tank(x=50), tank(name="Other", x=20)], front=(36, 15))
    for number, inches, hits in (1, 24, 4 / 6), (2, 18, 5 / 6), (3, 12, 5 / 6 + 1 / 36):
        name, before = f"Blue {number}", position[f"Blue {number}"].y
        position.begin("fire", name).play("flat_out").play(f"move_{inches}")
        assert position[name].y == before + inches + 2 * 3 and ("target_other" in position.options) == (number == 1)
        assert position.odds_after(lambda after: 6 * (3 - after.left("Tank")), "target_tank") == approx(hits)
        position.play("target_tank", 6, 1)


def test_omniscience_gives_preferred_enemy_against_a_datasheet_for_good():
    red = [tank(name="Tank 1", y=40), tank(name="Tank 2", x=50, y=40), tank(name="Other", x=20, y=40)]
    position = formed("omniscience", gun(), red=red).begin("shooting", 0).play("target_tank_1")
    position.change("Blue 4", heading=0).begin("pattern", "Blue 1")
    assert [position.hits("Blue 3", name) for name in ("Tank 2", "Other")] == approx([FULL_BS * 7 / 6, FULL_BS])


def test_fortitude_saves_mends_and_intercepts():
    position = formed("fortitude", gun(), red=[tank(gun("skyfire"), x=10)]).change("Blue 1", hull_points=2)
    assert position.hits("Tank", "Blue 2") == approx(FULL_BS / 2)
    assert position.odds(lambda after: after.left("Blue 1"), "recovery", 0) == approx(2 + 1 / 3)
    position.change("Red", place=Place.ARRIVED).begin("mode", "Red").play("enter_3").play("straight_on").play("move_18")
    assert (position.phase, position.options) == ("intercept", ["pass", "target_red"])
