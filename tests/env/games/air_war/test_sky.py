"""The Dogfight phase, Air Superiority, Reserves, Wings and the detachment."""

import pytest
from pytest import approx

import flyer_env
from flyer_env.engine.battle import NOBODY
from flyer_env.games.air_war import Scenario, dogfights
from flyer_env.games.air_war.state import Place
from flyer_env.rules.condition import Crew
from tests.env.games.air_war.positions import Position, flyer, force, gun, tank, wing

BOTH_FIGHT = ("fight", "fight")


def detachment(*units):
    return force(*units, faction="Astra Militarum", detachment=True)


def arrives(position, name, seat=0):
    return position.odds(lambda after: after[name].place is not Place.RESERVE, "reserves", seat)


def test_all_flyers_start_in_reserve_and_a_roll_off_decides_who_goes_first():
    position = Position(turn=0)
    assert position["Blue"].place is position["Red"].place is Place.RESERVE
    position.play(("wait", "wait"), 3, 3, 2, 5)
    assert (position.state.first, position.state.turn, position.phase) == (1, 1, "opt_in")


def test_a_dogfight_needs_flyers_in_reserve_on_both_sides():
    assert Position().put("Red").begin("opt_in").phase == "done"
    assert Position().change("Red", place=Place.ONGOING_RESERVE).begin("opt_in").phase == "opt_in"


def test_a_roll_off_settles_whether_to_fight():
    assert Position().begin("opt_in").play(("decline", "decline")).phase == "done"
    assert Position().begin("opt_in").play(("fight", "decline"), 2, 5).phase == "done"
    assert Position().begin("opt_in").play(("fight", "decline"), 5, 2, 6, 1).phase == "dogfight"


@pytest.mark.parametrize(
    ("roles", "advantage"),
    [("fighter", 1), ("fighter fighter", 1), ("fighter bomber", 0), ("attack", 0), ("bomber bomber fighter", -1)],
)
def test_fighters_and_bombers_change_the_roll_for_attacker(roles, advantage):
    position = Position(force(*(flyer(f"Blue {number}", role=role) for number, role in enumerate(roles.split()))))
    assert dogfights.advantage(position.state) == advantage


def test_the_attacker_picks_both_flyers_from_reserve():
    position = Position(force(flyer("A"), flyer("B", role="fighter")), force(flyer("X"), flyer("Y"), flyer("Z")))
    position.put("Z").begin("opt_in").play(BOTH_FIGHT, 3, 4, 1, 3)
    assert position.seat == 1
    assert position.options == ["X against A", "X against B", "Y against A", "Y against B"]


def at_the_attack(*weapons, passengers=None, ground=(), **red):
    """Blue has turned Red side-on, and shoots first if both pick 1."""
    carrier = flyer("Red", transport=True, entry={"passengers": passengers}, **red)
    position = Position(force(flyer("Blue", *weapons, role="fighter"), *ground), force(carrier, tank(name="Red tank")))
    position.begin("opt_in").play(BOTH_FIGHT, 6, 1).play(("track", "head_for_the_clouds")).play(("range_36", "wait"))
    return position.play(("snap_turn", "barrel_roll")).play(("pivot_90", "wait"))


FIRST_SHOT = ("roll_left", "break_left")


def test_a_dogfights_damage_and_ammunition_last():
    position = at_the_attack(gun("one_use", strength=9)).play(FIRST_SHOT)
    held, fired = position.options
    assert position.odds_after(lambda after: (after["Blue"].weapons, after.left("Red")) == (1, 3), held) == 1
    position.play(fired, 4, 6, 4)
    assert (position.left("Red"), position["Red"].crew) == (2, Crew.STUNNED)
    assert position["Blue"].weapons == 0
    assert position["Blue"].place is position["Red"].place is Place.RESERVE


def test_stunned_lasts_to_the_end_of_the_owners_turn():
    position = Position().change("Red", crew=Crew.STUNNED)
    assert position.begin("recovery", 0)["Red"].crew is Crew.STUNNED
    assert position.begin("recovery", 1)["Red"].crew is Crew.STEADY


def test_passengers_are_lost_with_their_transport():
    position = at_the_attack(gun(), hull_points=1, passengers=50).play(FIRST_SHOT, 4, 6, 3)
    assert position["Passengers"].place is Place.LOST
    assert position.payoff == approx((100 + 50) / 250)
    assert position.game.battle_report(position.state) == ([("Blue", 1, None)], [("Red", 0, "crashed")])


def test_where_a_flyer_falls_decides_who_places_the_wreck():
    def falls(face):
        return at_the_attack(gun(), hull_points=1, ground=[tank(x=10)]).play(FIRST_SHOT, 4, 6, face)

    assert (falls(1).seat, falls(1).options) == (0, ["pass", "target_red_tank"])
    assert (falls(6).seat, falls(6).options) == (1, ["pass", "target_tank"])
    assert [falls(face).phase for face in (2, 5)] == ["done", "done"]
    assert falls(6).play("target_tank", 5, 6).left("Tank") == 2


def test_air_superiority_goes_to_the_only_side_in_reserve():
    def modifiers(choice):
        position = Position(table=False, turn=2).change("Red", place=Place.ARRIVED).begin("superiority")
        assert position.options == ["pass", "delay_reserves", "hasten_reserves"]
        return position.begin("reserve_modifier", 0).play(choice).state.reserve_modifiers

    assert list(map(modifiers, ["pass", "delay_reserves", "hasten_reserves"])) == [[0, -1], [-1, -1], [1, -1]]


@pytest.mark.parametrize(
    ("turn", "modifier", "sixths"), [(1, 1, 0), (2, 0, 4), (3, -1, 3), (3, 1, 5), (2, 2, 5), (2, -2, 2), (4, -2, 6)]
)
def test_reserve_rolls(turn, modifier, sixths):
    position = Position(turn=turn)
    position.state.reserve_modifiers[0] = modifier
    assert arrives(position, "Blue") == approx(sixths / 6)


def test_a_wing_rolls_once():
    position = Position(force(wing("Pair"), flyer("Lone"))).begin("reserves", 0, 3, 2)
    assert [position[name].place for name in ("Pair 1", "Pair 2", "Lone")] == ["arrived", "arrived", "reserve"]


@pytest.mark.parametrize(("turn", "sixths"), [(4, 6), (5, 4), (6, 3), (7, 0)])
def test_the_battle_lasts_five_to_seven_turns(turn, sixths):
    position = Position(turn=turn)
    assert position.odds(lambda after: after.state.turn > turn, "turn_end", NOBODY) == approx(sixths / 6)


def test_a_commander_in_reserve_re_rolls_its_own_die():
    position = Position(detachment(wing("Pair"))).begin("opt_in").play(BOTH_FIGHT, 2, 4)
    assert position.state.options[1] == [position.game.wait]
    assert (position.play(("reroll", "wait"), 5).phase, position.seat) == ("pair", 0)
    assert Position(detachment(wing("Pair"))).put("Pair 1").begin("opt_in").play(BOTH_FIGHT, 2, 4).phase == "dogfight"


def test_a_commander_in_reserve_doubles_air_superiority():
    position = Position(detachment(wing("Pair"))).put("Red").begin("reserve_modifier", 0)
    assert position.play("hasten_reserves").state.reserve_modifiers == [2, -2]


def test_combined_formation_rolls_once_for_all():
    def places(choice, *rolls):
        position = Position(detachment(wing("A"), wing("B"))).begin("reserves", 0).play(choice, *rolls)
        return position["A 1"].place, position["B 2"].place

    assert places("roll_together", 3) == ("arrived", "arrived")
    assert places("roll_together", 2) == ("reserve", "reserve")
    assert places("roll_separately", 2, 3) == ("reserve", "arrived")


def test_a_wings_leader_rolls_on_its_factions_row():
    position = Position(force(wing("Pair"), flyer("Lone"), faction="Space Wolves"), turn=0).play(("wait",) * 2, 2, 6, 1)
    assert [position[name].ability for name in ("Pair 1", "Pair 2", "Lone")] == ["keen_hunter", None, None]


def test_the_ace_with_an_ability_and_most_kills_leads_and_does_not_roll():
    def pilot(name, kills, *skills):
        return flyer(name, entry={"wing": "One", "kills": kills, "skills": skills})

    pilots = pilot("A", 20, "crack_shot"), pilot("B", 5, "keen_hunter"), pilot("C", 10, "running_repairs")
    position = Position(force(*pilots, faction="Space Wolves"))
    assert position.game.scenario.blue.leaders == (position.number("C"),)
    assert not any(profile.leader_table for profile in position.game.tables.profiles)


def test_in_the_sky_each_turn_of_air_superiority_pays():
    position = Position(table=False, superiority_weight=0.1).change("Blue", place=Place.ARRIVED).begin("superiority")
    position.play("delay_reserves", 3).play("delay_reserves", 4)
    assert (position.phase, position.state.turn) == ("done", 3) and position.payoff == approx(-0.2)


@pytest.mark.parametrize(
    ("blue", "cause"),
    [
        ("{flyers: []}", "blue.flyers"),
        ("{flyers: [{datasheet: stormhawk, count: 5}]}", r"blue.flyers\[0\].count"),
        ("{flyers: [" + "{datasheet: stormhawk, count: 4}," * 4 + "]}", "16 is more than the limit of 12"),
        ("{flyers: [{datasheet: stormhawk, wing: A}, {datasheet: stormtalon, wing: a}]}", "of one datasheet"),
        ("{flyers: [{datasheet: stormhawk, passengers: 50}]}", "is not a Transport"),
        ("{flyers: [{datasheet: dakkajet, count: 2}], faction: Necrons, detachment: true}", "not of the faction"),
        ("{flyers: dakkajet, faction: Orks, detachment: true}", "needs a Wing"),
        ("{flyers: dakkajet, faction: Orcs}", "'Orks'"),
        ("{flyers: dakkajet, ground: [{name: T, x: 80, y: 1, armour: 10/10/10}]}", r"blue.ground\[0\].*off the"),
    ],
)
def test_a_bad_scenario_is_refused_with_the_file_the_field_and_the_cause(tmp_path, blue, cause):
    (path := tmp_path / "battle.yaml").write_text(f"blue: {blue}\nred: {{flyers: valkyrie}}")
    with pytest.raises(flyer_env.InputError, match=f"battle.yaml.*{cause}"):
        Scenario.load(path)
