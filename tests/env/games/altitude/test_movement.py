import pytest

from flyer_env.rules.condition import Crew
from tests.env.games.altitude.positions import ENEMY, OWN, birds, plane, table, terrain
from tests.env.games.skirmish.table import gun, squad, vehicle


def moving(unit, place, change="hold", **fields):
    return table(unit, **fields).put(OWN, place).ask(OWN, "level").play(change)


@pytest.mark.parametrize(
    ("place", "changes"),
    [
        ("ground", {"climb": "attack"}),
        ("attack", {"climb": "high", "dive": "ground"}),
        ("high", {"dive": "attack"}),
        ("run", {"dive": "attack"}),
    ],
)
def test_a_flier_changes_one_level_a_turn(place, changes):
    assert table(birds()).put(OWN, place).ask(OWN, "level").options == ["hold", *changes]
    for change, after in changes.items():
        assert moving(birds(), place, change).place(OWN) == after


def test_some_fliers_cannot_reach_high_altitude():
    assert table(plane(ceiling="Attack Altitude")).ask(OWN, "level").options == ["hold", "dive"]
    assert table(squad()).ask(OWN, "level").options == ["hold"]


@pytest.mark.parametrize(("turn", "inches"), [("straight", 14), ("left_45", 12), ("right_90", 10), ("left_135", 8)])
def test_each_45_degrees_costs_two_inches(turn, inches):
    t = moving(birds(speed=14), "attack").play(turn)
    assert t.play([each for each in t.options if "fly" in each][-1]).unit(OWN).speed == inches


def test_no_turn_is_offered_that_leaves_less_than_the_minimum_speed():
    assert moving(birds(speed=9), "attack").options == ["straight", "left_45", "right_45"]


def test_a_flier_moves_forward_over_anything_and_stays_on_the_table():
    t = moving(birds(speed=24), "attack", terrain=terrain(36, 12, levels=3, dangerous=True))
    assert t.play("straight").play("fly_24").unit(OWN).at == pytest.approx((36, 30))
    assert moving(birds(speed=24), "attack").play("about").options == ["hold", "fly_6", "leg_6"]


def test_a_flier_that_is_too_slow_at_attack_altitude_lands():
    assert moving(birds(), "attack").play("straight").play("hold").place(OWN) == "ground"
    assert moving(birds(), "attack").play("straight").play("fly_6").place(OWN) == "attack"


@pytest.mark.parametrize("place", ["attack", "high"])
def test_a_flier_without_a_minimum_speed_hovers(place):
    assert moving(birds(minimum_speed=0), place).play("straight").play("hold").place(OWN) == place


@pytest.mark.parametrize("change", ["hold", "dive"])
def test_a_flier_that_is_too_slow_at_high_altitude_falls_at_strength_ten(change):
    t = moving(birds(toughness=10), "high", change).play("straight").play("hold", 3, 4, 3, 4, 3)
    assert (t.place(OWN), t.left(OWN)) == ("ground", 3)


def test_a_stalling_weapon_drops_a_low_flier_at_strength_six():
    t = table(squad(gun("stalling", strength=1)), birds(toughness=6, models=2, minimum_speed=0))
    t.ask(OWN, "target").play("target_1", 6, 3, 4)
    assert (t.place(ENEMY), t.left(ENEMY)) == ("ground", 1)


def test_landing_in_dangerous_ground_costs_a_wound_on_a_one():
    t = moving(birds(), "attack", "dive", terrain=terrain(36, 12, dangerous=True))
    t.play("straight").play("fly_6", 1, 2, 2, 1, 6)
    assert (t.place(OWN), t.left(OWN)) == ("ground", 3)


def test_a_skimmer_ignores_the_ground_that_stops_a_tank():
    def driven(skimmer, piece, *dice):
        t = moving(vehicle(skimmer=skimmer), "ground", terrain=terrain(48, 6, **piece))
        return t.play("go_east").play("drive_full", *dice).unit(OWN)

    assert driven(False, {"dangerous": True}, 1).immobilised
    assert not driven(True, {"dangerous": True}).immobilised
    assert [driven(skimmer, {"levels": 1}).x for skimmer in (False, True)] == pytest.approx([45, 48])


@pytest.mark.parametrize(
    ("unit", "inches"),
    [(squad(), 6), (squad(jump=True), 12), (vehicle(), 12), (birds(speed=24), 6), (plane(skimmer=True), 12)],
)
def test_moves_over_the_ground(unit, inches):
    t = moving(unit, "ground").play("go_east")
    assert (t.play("drive_full") if t.asked else t).unit(OWN).at == pytest.approx((36 + inches, 6))


def test_a_landed_aircraft_stands_until_it_takes_off():
    assert moving(plane(), "ground").asked is None
    for harm in ({"immobilised": True}, {"crew": Crew.STUNNED}):
        assert table(plane(altitude="ground")).set(OWN, **harm).ask(OWN, "level").options == ["hold"]


def test_only_a_large_flier_goes_no_faster_than_24_inches_at_attack_altitude():
    t = moving(plane(speed=48), "attack").play("straight")
    assert "fly_24" in t.options and "fly_30" not in t.options
    assert "fly_36" in moving(birds(speed=36), "attack").play("straight").options
    assert moving(plane(speed=48), "high").play("straight").play("fly_full").unit(OWN).speed == 29


@pytest.mark.parametrize(("unit", "runs"), [(plane(speed=30), True), (plane(speed=29), False), (birds(speed=36), True)])
def test_an_attack_run_takes_a_speed_of_thirty_inches(unit, runs):
    assert ("attack_run" in table(unit).put(OWN, "high").ask(OWN, "level").options) == runs
    assert "attack_run" not in table(unit).put(OWN, "ground").ask(OWN, "level").options


def test_a_flier_may_turn_once_more_during_its_move():
    t = moving(birds(speed=24), "attack").play("right_90").play("leg_6").play("left_90")
    assert t.options == ["hold", "fly_6", "fly_full"]
    assert (t.play("fly_full").unit(OWN).at, t.unit(OWN).speed) == (pytest.approx((42, 16)), 16)


@pytest.mark.parametrize(
    ("unit", "place"),
    [
        (plane(), "run"),
        (plane(speed=29), "high"),
        (plane(starting_speed=0, minimum_speed=0), "high"),
        (birds(speed=36), "high"),
    ],
)
def test_a_large_flier_starts_at_attack_run_speed_at_high_altitude(unit, place):
    assert table(unit | {"altitude": "high"}).place(OWN) == place


def test_an_attack_run_may_leave_the_table_and_returns_by_any_edge_on_a_two():
    t = table(plane(altitude="high"), squad(gun())).ask(OWN, "run_turn").play("leave")
    assert (t.place(OWN), t.lines(ENEMY, OWN), t.game.payoff(t.state)) == ("away", [], 0)
    assert t.ask(OWN, "level").play("hold", 1).asked is None
    t.ask(OWN, "level").play("hold", 2).play("east_2")
    assert (t.place(OWN), t.unit(OWN).at, t.unit(OWN).heading) == ("run", (72, 24), 180)


def on_a_run():
    t = table(plane(gun(), altitude="high"), vehicle(gun()), apart=40).step("wait").step("attack_run")
    assert t.asked == (ENEMY, "walk")
    assert t.step("hold").step("straight").options[:3] == ["fly_30", "fly_36", "fly_full"]
    assert t.step("fly_30").asked == (ENEMY, "target")
    return t


def test_an_attack_run_is_made_before_the_enemy_shoots_and_fires_after():
    assert on_a_run().step("target_1", 5).asked == (OWN, "run_target")


def test_a_shaken_flier_loses_that_attack_and_no_other():
    t = on_a_run().step("target_1", 6, 6, 1)
    assert (t.state.turn, t.asked, t.unit(OWN).can_shoot) == (2, (OWN, "level"), True)
