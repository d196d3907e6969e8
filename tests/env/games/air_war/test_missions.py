"""The missions' own rules. Blue is the Invader."""

import pytest
from pytest import approx

from flyer_env import InputError
from flyer_env.engine.battle import NOBODY
from flyer_env.games.air_war import build
from flyer_env.games.air_war.state import Place
from flyer_env.rules.geometry import Point
from tests.env.games.air_war.positions import FULL_BS, SNAP, Position, flyer, force, gun, squad, tank, wing

START = ("wait", "wait")
ON_THE_SPOT = 5
"""On the scatter die."""


def at(x, y, **fields):
    return {"x": x, "y": y} | fields


def sweep(x=10, **scenario):
    blue = force(
        flyer("Blue", gun("skyfire", range=72), role="fighter", entry=at(x, 10)),
        flyer("Warlord", entry=at(10, 20, warlord=True)),
        wing("Pair", entry=at(10, 40)),
        faction="Space Wolves",
    )
    red = force(
        flyer("Red", role="fighter", entry=at(60, 10)),
        flyer("Bomber", role="bomber", entry=at(60, 20)),
        flyer("Dearest", points=101, entry=at(60, 30)),
    )
    return Position(blue, red, mission="fighter-sweep", **scenario)


def strike(*weapons, red=(), **scenario):
    bunkers = [at(6 + 12 * n, 40, name=f"Bunker {n}", type="bunker", comms=n == 5) for n in range(1, 6)]
    blue = force(wing("Blue", 2, *weapons))
    return Position(blue, force(flyer("Red"), *bunkers, *red), **{"mission": "tactical-strike"} | scenario)


def assault(**scenario):
    troops = [squad(gun(), name=name, bs=4, reserve=True) for name in "ABC"]
    blue, red = force(wing("Blue", 2, gun()), *troops), force(flyer("Red"), tank(x=60))
    return Position(blue, red, mission="lightning-assault", **scenario)


def drop(**scenario):
    carriers = [flyer(f"Blue {number}", entry={"munitions": True}) for number in range(1, 6)]
    blue, red = force(*carriers, tank(gun())), force(flyer("Red", points=200), squad(x=2, y=30))
    return Position(blue, red, mission="munitions-drop", **scenario)


def thunder(*mysteries, guard=(), pilots=()):
    blue = force(wing("Blue", 2, gun(), entry=pilots), tank(gun(), name="Gun", y=10, points=300))
    bunker = at(66, 42, name="Bunker", type="bunker")
    red = force(flyer("Red", points=200), tank(gun(), x=12, y=38, **dict(guard)), bunker)
    position = Position(
        blue, red, mission="crashing-thunder", graded=True, objectives=[at(x, 42) for x in (12, 30, 48)]
    )
    position.state.mysteries += mysteries
    return position


# Common rules


def test_a_unit_outside_its_zone_is_refused():
    with pytest.raises(InputError, match=r"blue.flyers\[0\].*x 24 or less"):
        sweep(x=25)


@pytest.mark.parametrize(("mission", "first"), [(sweep, 1), (strike, 0), (assault, 0), (drop, 1)])
def test_the_other_side_seizes_the_first_turn_on_a_six(mission, first):
    assert mission(turn=0).odds_after(lambda after: after.state.first == first, START) == approx(5 / 6)


def test_night_falls_on_a_four_and_gives_stealth_for_one_turn():
    assert strike(turn=0).odds_after(lambda after: after.state.night, START) == approx(1 / 2)
    position = strike(gun(), red=[tank()], turn=1).put("Blue 1")
    position.state.night = True
    assert position.hits("Blue 1", "Tank") == approx(FULL_BS * 5 / 6)
    assert position.begin("turn_end").hits("Blue 1", "Tank") == approx(FULL_BS)


def test_a_side_with_nothing_on_the_table_and_no_flyer_in_reserve_loses():
    position = assault().put("A", 60, 10).change("Tank", x=20).put("Red").destroy("Red", ON_THE_SPOT).destroy("Tank")
    assert position.change("A", x=10).begin("turn_end").state.over and position.payoff == 1


# Fighter Sweep


@pytest.mark.parametrize(("graded", "payoff"), [(False, 1), (True, 1 / 3)])
def test_the_score_of_a_fighter_sweep(graded, payoff):
    position = sweep(graded=graded)
    for name in "Red", "Bomber", "Blue":
        position.destroy(name, ON_THE_SPOT)
    assert position.payoff == approx(payoff)


def test_a_warlord_is_worth_a_point_and_a_flyer_that_left_scores_as_destroyed():
    position = sweep(graded=True).destroy("Dearest", ON_THE_SPOT).change("Blue", place=Place.ONGOING_RESERVE)
    assert position.payoff == approx((3 - 2) / (3 + 2))


def test_a_destroyed_flyer_swoops_back_whole_with_preferred_enemy():
    position = sweep().change("Blue", weapons=0).destroy("Blue", ON_THE_SPOT)
    position.begin("mode", "Blue").play("enter_7").play("straight_on")
    assert (position.inches, position.left("Blue")) == ([30, 33, 36, 39, 42, 45, 48], 3)
    assert position.play("move_30").hits("Blue", "Red") == approx(FULL_BS * 7 / 6)
    assert position.begin("recovery", 0).hits("Blue", "Red") == approx(FULL_BS)


def test_a_wing_leader_returns_to_a_fighter_sweep_with_its_ability():
    position = sweep(turn=0).play(START, 1, 1)
    assert position.destroy("Pair 1", ON_THE_SPOT)["Pair 1"].ability == "keen_hunter"


@pytest.mark.parametrize(("radius", "share"), [(1, 1), (1.5, 4 / 6), (6, 4 / 6), (6.5, 0)])
def test_cloud_shrouds_and_then_blocks(radius, share):
    position = sweep(terrain=[at(36, 10, type="cloud", radius=radius)])
    assert position.hits("Blue", "Red") == approx(FULL_BS * share)


# Tactical Strike


@pytest.mark.parametrize(("mission", "chance"), [("tactical-strike", 65 / 108), (None, 1 / 18)])
def test_a_stormstrike_hit_on_a_bunker(mission, chance):
    position = strike(gun("one_use", strength=8, ap=2), mission=mission).put("Blue 1")
    assert position.odds(lambda after: not after.left("Bunker 1"), "volley", "Blue 1", "Bunker 1") == approx(
        FULL_BS * chance
    )


@pytest.mark.parametrize(("rolls", "lost"), [([1], 1), ([2], 0), ([5, 3], 3)])
def test_a_penetrating_hit_may_weaken_a_fortification_for_good(rolls, lost):
    position = strike(gun(strength=8)).put("Blue 1").begin("volley", "Blue 1", 6, 6, *rolls, other="Bunker 1")
    position.begin("recovery", 1).change("Bunker 1", hull_points=1)
    assert position.damage("Blue 1", "Bunker 1") == approx(FULL_BS * (2 + lost) / 6)


def test_the_payoff_goes_by_fortifications_destroyed_and_the_last_ends_the_game():
    position, payoffs = strike(gun(strength=8)).put("Blue 1"), []
    for number in range(1, 5):
        payoffs += [position.payoff]
        position.destroy(f"Bunker {number}")
    assert [*payoffs, position.payoff] == [-1, -1, -1 / 2, 0, 1 / 2]
    assert position.begin("volley", "Blue 1", 6, 6, 6, other="Bunker 5").state.over and position.payoff == 1


def test_a_comms_post_calls_the_wardens_reserves_and_hinders_the_invaders():
    def arrives(position):
        return position.odds(lambda after: after["Blue 1"].place is Place.ARRIVED, "reserves", 0)

    assert [arrives(strike()), arrives(strike().destroy("Bunker 5")), arrives(strike(turn=4))] == approx(
        [1 / 2, 2 / 3, 1]
    )
    assert strike().begin("reserves", 1).play("hasten_reserves")["Red"].place is Place.ARRIVED
    assert strike().begin("reserves", 1).play("delay_reserves")["Red"].place is Place.RESERVE
    assert strike(turn=4).begin("reserves", 1)["Red"].place is Place.ARRIVED


# Lightning Assault


@pytest.mark.parametrize(("turn", "sixths"), [(7, 6), (8, 4), (9, 3), (10, 0)])
def test_a_lightning_assault_lasts_eight_to_ten_turns(turn, sixths):
    assert assault(turn=turn).odds(lambda after: after.state.turn > turn, "turn_end", NOBODY) == approx(sixths / 6)


def test_the_invader_strafes_and_snap_shoots_after_running_or_going_flat_out():
    def hits(position):
        return position.odds_after(lambda after: 6 * (3 - after.left("Tank")), "target_tank")

    assert assault().put("Blue 1").hits("Blue 1", "Tank") == approx(5 / 6)
    assert hits(assault().put("Blue 1").begin("fire", "Blue 1").play("flat_out").play("move_12")) == approx(SNAP)
    assert hits(assault().put("A").begin("fire", "A").play("run").play("toward_enemy", 3)) == approx(SNAP)


def test_ground_units_score_in_the_wardens_zone():
    position = assault(graded=True).put("A", 48, 5).put("B", 60, 5).put("C", 47, 40).put("Blue 1", 60, 40)
    assert position.payoff == approx((2 - 1) / (2 + 1))


# Munitions Drop


def dropping(**scenario):
    position = drop(**scenario).change("Blue 1", place=Place.ARRIVED).begin("mode", "Blue 1")
    return position.play("enter_4").play("straight_on").play("move_18")


def test_a_carrier_must_drop_an_objective_on_its_path_once():
    assert dropping().inches == [0, 3, 6, 9, 12, 15, 18] and "pass" not in dropping().options
    position = dropping().play("move_12", 1, 1, 2, 3, 360)
    assert position.state.drops == [approx((24, 12))]
    assert position.begin("recovery", 0).begin("mode", "Blue 1").play("straight_on").play("move_18").phase == "done"


def test_a_drop_stops_inside_the_edge_and_outside_solid_terrain():
    assert dropping().play("move_3", 1, 6, 6, 6, 270).state.drops == [approx((18, 1))]
    position = dropping(terrain=[at(19, 12, type="solid", radius=3)])
    assert position.play("move_12", ON_THE_SPOT).state.drops == [approx((16, 12))]


def test_a_unit_runs_out_of_ammunition_until_it_holds_an_objective():
    position = drop(graded=True).begin("fire", "Tank").play("target_squad", 1).begin("recovery", 0)
    assert "target_squad" not in position.begin("fire", "Tank").options
    position.state.drops.append(Point(36, 33))
    position.begin("recovery", 0).begin("fire", "Tank").play("target_squad", 1)
    assert (position["Tank"].supply, position.payoff) == ("full", 1)


def test_the_wardens_infantry_return_by_any_edge_but_the_invaders():
    position = drop().destroy("Squad").begin("movement", 1)
    assert position.options == ["from_the_north", "from_the_west", "from_the_east"]
    position.play("from_the_east").play("enter_7")
    assert (position["Squad"].at, position.left("Squad")) == ((72, 24), 5)


# Crashing Thunder


def test_the_invaders_flyers_return_without_their_skills():
    position = thunder(2, 2, 2, pilots={"skills": ["crack_shot"]}).put("Blue 1", 20, 20)
    assert position.hits("Blue 1", "Tank") == approx(5 / 6)
    assert position.destroy("Blue 1", ON_THE_SPOT).put("Blue 1", 20, 20).hits("Blue 1", "Tank") == approx(FULL_BS)


def test_a_wingman_that_is_shot_down_as_it_arrives_waits_a_turn():
    position = thunder(2, 2, 2, guard={"weapons": [gun("interceptor")]}).change("Blue 2", hull_points=1)
    position.begin("reserves", 0, 3).begin("movement", 0).play("enter_7").play("straight_on").play("move_24")
    position.play("vigilance_right").play("target_blue_2").play("pass", 6, 6, ON_THE_SPOT)
    assert (position.phase, position["Blue 2"].place) == ("advance", Place.ONGOING_RESERVE)


def test_the_first_unit_near_an_objective_rolls_for_it_and_the_warden_may_take_skyfire():
    assert thunder(0, 0, 0).begin("mystery", "Tank").play("take_skyfire").state.mysteries == [3, 0, 0]
    assert thunder(0, 0, 0).put("Gun", 30, 38).begin("halt", "Gun", 4).state.mysteries == [0, 4, 0]


def test_passengers_who_get_out_by_an_objective_roll_for_it():
    carrier = wing("Blue", hover=True, transport=True, entry={"passengers": 50})
    position = Position(force(carrier), mission="crashing-thunder", objectives=[at(x, 42) for x in (12, 30, 48)])
    position.state.mysteries += 0, 0, 0
    position.put("Blue 1", 30, 34, hovering=True).begin("disembark", "Blue 1").play("disembark")
    assert position.play("toward_objective_2", 4).state.mysteries == [0, 4, 0]


def test_what_each_mystery_does():
    assert thunder(3, 2, 2).put("Blue 1").hits("Tank", "Blue 1") == approx(FULL_BS)
    assert thunder(3, 2, 2).hits("Tank", "Gun") == thunder(2, 4, 4).hits("Tank", "Gun") == approx(FULL_BS)
    assert thunder(4, 2, 2).hits("Tank", "Gun") == approx(FULL_BS * 7 / 6)
    assert thunder(5, 2, 2).hits("Gun", "Tank") == approx(FULL_BS * 5 / 6)
    sabotaged = thunder(1, 2, 2, guard={"armour": "10/10/10"})
    assert sabotaged.begin("recovery", 0, 2).begin("recovery", 1, 1, 2, 6, 5).left("Tank") == 2


def test_objectives_and_fortifications_score():
    assert thunder(2, 2, 2).put("Gun", 30, 40).payoff == approx((3 - 4) / (3 + 4))
    assert thunder(2, 2, 2).destroy("Bunker").payoff == approx((2 - 3) / (2 + 3))


def test_a_misspelt_mission_gets_a_suggestion():
    with pytest.raises(InputError, match="tactical-strike"):
        build("tactical-strik")
