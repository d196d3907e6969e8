import pytest

from flyer_env.dice import Tape
from flyer_env.games.attack_run import build
from flyer_env.games.attack_run.flight import roll_arrivals
from flyer_env.rules.condition import Crew
from tests.env.games.skirmish.table import Table, gun, squad, vehicle

JET, TANK = 0, 1
HIT = 6
ON_TARGET, SCATTERS, EAST = 5, 1, 360


def table(flyer=None, *ground, **fields):
    """The ground side stands in the middle of the table, and faces south."""
    ground = [{"x": 36, "y": 24} | unit for unit in ground or [vehicle(gun())]]
    flyers = [flyer or vehicle(gun(), name="Jet")]
    return Table(build({"flyers": flyers, "ground": ground, "ground_fire": 0} | fields))


def on_a_run(flyer=None, *ground, place="run", short_by=12, **fields):
    """The flyer has come from the south, and halted short of the middle."""
    return table(flyer, *ground, **fields).put(JET, place, 36, 24 - short_by, origin=(36, 0), heading=90)


def arrives(place, turn, *rolls):
    t, dice = table().put(JET, place), Tape(rolls)
    t.state.turn = turn
    roll_arrivals(t.state, dice, 0)
    assert not dice.remaining
    return t.place(JET) == "arriving"


# On station, and the run


@pytest.mark.parametrize(("turn", "needs"), [(2, 4), (3, 3), (4, 2), (6, 2)])
def test_flyers_start_on_station_and_roll_from_turn_two(turn, needs):
    assert table().place(JET) == "reserve"
    assert not arrives("reserve", 1)
    assert arrives("reserve", turn, needs)
    assert not arrives("reserve", turn, needs - 1)


def test_a_flyer_is_placed_on_any_edge_with_a_heading():
    t = table().put(JET, "arriving").ask(JET, "edge")
    assert {option.split("_")[0] for option in t.options} == {"north", "south", "east", "west"}
    t.play("west_2").play("left_30")
    assert (t.place(JET), t.unit(JET).at, t.unit(JET).heading) == ("edge", (0, 24), 30)


def test_a_flyer_at_the_edge_neither_shoots_nor_is_shot():
    t = table().put(JET, "edge", 36, 0, heading=90)
    assert t.ask(TANK, "flak").options == ["ground_fire"]
    assert t.ask(JET, "target").options == []


def test_the_run_interrupts_the_enemy_turn():
    t = table().step("wait", 4).step("south_2").step("straight")
    assert (t.state.turn, t.asked) == (2, (TANK, "move"))
    assert t.step("hold").asked == (JET, "halt")
    assert t.step("halt_12").asked == (TANK, "flak")
    assert t.step("target_1", 5).asked == (JET, "pivot")
    t.step("straight").step("target_1", 1, 2)  # it misses, leaves, and returns on a 2
    assert (t.state.turn, t.asked) == (3, (JET, "edge"))


def test_a_run_is_straight_and_halts_on_the_table():
    t = table().put(JET, "edge", 36, 0, heading=90).ask(JET, "halt")
    assert t.options[-1] == "halt_48"
    assert t.play("halt_30").unit(JET).at == pytest.approx((36, 30))


@pytest.mark.parametrize("turn", [3, 6])
def test_a_second_strike_comes_on_two_or_more(turn):
    assert arrives("away", turn, 2)
    assert not arrives("away", turn, 1)


# Shooting at a flyer


@pytest.mark.parametrize(("reach", "fires"), [(20, True), (19, False)])
def test_twelve_inches_are_added_to_the_range(reach, fires):
    assert bool(on_a_run(None, vehicle(gun(range=reach))).lines(TANK, JET)) == fires


def test_the_range_is_to_any_point_of_the_run():
    t = table(None, vehicle(gun(range=18))).put(JET, "run", 72, 18, origin=(0, 18))
    assert t.lines(TANK, JET)
    assert not t.put(JET, "run", 72, 18, origin=(60, 18)).lines(TANK, JET)


@pytest.mark.parametrize("bs", [1, 5])
def test_a_lascannon_downs_armour_ten_one_time_in_eighteen(bs):
    t = on_a_run(None, vehicle(gun(), bs=bs)).ask(TANK, "flak")
    assert t.kill_chance("target_1", JET) == pytest.approx(1 / 18)


@pytest.mark.parametrize(("face", "survives"), [(1, True), (2, True), (3, True), (5, False), (6, False)])
def test_every_hit_glances_and_immobilised_destroys(face, survives):
    t = on_a_run().ask(TANK, "flak").play("target_1", HIT, 6, face)
    assert bool(t.left(JET)) == survives


@pytest.mark.parametrize("face", [1, 3])
def test_shaken_or_stunned_stops_the_attack_and_nothing_else(face):
    t = on_a_run()
    t.state.turn = 2
    t.ask(TANK, "flak").step("target_1", HIT, 6, face).step("left_15", 2)
    assert (t.state.turn, t.asked) == (3, (JET, "edge"))
    assert t.is_whole(JET)
    assert t.is_whole(TANK)


@pytest.mark.parametrize("rules", [("blast", "ordnance"), ("blast", "barrage")])
def test_ordnance_and_barrage_need_an_aa_mount_and_a_hit_on_the_scatter_die(rules):
    assert not on_a_run(None, vehicle(gun(*rules))).lines(TANK, JET)
    t = on_a_run(None, vehicle(gun(*rules, "aa_mount"), bs=5)).ask(TANK, "flak")
    assert t.kill_chance("target_1", JET) == pytest.approx(1 / 3 * 1 / 3)


def test_a_unit_that_leaves_the_flyers_alone_earns_points():
    assert on_a_run(ground_fire=7).ask(TANK, "flak").play("ground_fire").state.ground_fire == 7
    assert on_a_run(ground_fire=7).ask(TANK, "flak").play("target_1", 1).state.ground_fire == 0
    assert on_a_run(None, vehicle(), ground_fire=7).ask(TANK, "flak").play("ground_fire").state.ground_fire == 0


@pytest.mark.parametrize(("strength", "chance"), [(7, 1 / 27), (5, 1 / 54)])
def test_flak_fires_at_the_rear_of_a_flyer_that_has_passed(strength, chance):
    t = table(vehicle(gun(), armour="12/12/10"), vehicle(gun(strength=strength, arc="turret")))
    t.put(JET, "run", 60, 18, origin=(0, 18)).ask(TANK, "flak")
    assert t.kill_chance("target_1", JET) == pytest.approx(chance)


def test_range_facing_and_arc_all_come_from_one_point():
    def fires(reach, **fields):
        t = table(vehicle(armour="12/12/10"), vehicle(gun(strength=5, range=reach, arc="front"), **fields))
        return bool(t.put(JET, "run", 72, 18, origin=(0, 18)).lines(TANK, JET))

    assert (fires(17), fires(16)) == (True, False)  # its side is 14" away, and its rear 17"
    assert (fires(48, heading=0), fires(48, heading=180)) == (True, False)


# Both sides in the air


def test_the_ground_sides_flyers_run_in_the_air_sides_turn():
    t = table(troops=[vehicle(gun(), x=36, y=6)], defending_flyers=[vehicle(gun(), name="Foe")], ground_fire=None)
    flak, foe, t.state.turn = 1, 3, 2
    assert t.state.tables.ground_fire == 0 and table(ground_fire=None).state.tables.ground_fire == 5
    t.put(foe, "arriving").ask(foe, "edge").step("north_2").step("straight", 1)
    assert (t.state.turn, t.asked) == (3, (flak, "move"))
    assert t.step("hold").asked == (foe, "halt")
    assert t.step("halt_12").options == ["hold", "target_1", "target_2"]
    assert t.step("target_2", 1).step("straight").asked == (foe, "target")
    t.play("target_2", 6, 6, 4)
    assert t.game.payoff(t.state) == -1 / 2


# Anti-aircraft mounts


def test_an_aa_mount_fires_at_its_own_skill():
    t = on_a_run(None, vehicle(gun("aa_mount"), bs=3)).ask(TANK, "flak")
    assert t.kill_chance("target_1", JET) == pytest.approx(1 / 6)


@pytest.mark.parametrize(("structure", "fired"), [(1, [1]), (2, [0, 1])])
def test_an_aa_mount_cannot_fire_after_moving_except_on_a_war_machine(structure, fired):
    t = on_a_run(None, vehicle(gun("aa_mount"), gun(arc="turret"), structure_points=structure))
    t.ask(TANK, "move").play("go_east").play("drive_6")
    assert t.lines(TANK, JET) == fired


@pytest.mark.parametrize(("structure", "fired"), [(1, [0]), (2, [0, 1])])
def test_an_aa_mount_precludes_other_weapons_except_on_a_war_machine(structure, fired):
    t = on_a_run(None, vehicle(gun("aa_mount"), gun(), structure_points=structure))
    assert t.lines(TANK, JET) == fired


# The flyer's attack


def test_a_flyer_pivots_up_to_45_degrees_to_aim():
    def targets_after(turn):
        return on_a_run(None, vehicle(x=16, y=22)).ask(JET, "pivot").play(turn).options

    assert on_a_run().ask(JET, "pivot").options[::6] == ["left_45", "right_45"]
    assert targets_after("left_45") == ["hold", "target_1"]
    assert targets_after("left_30") == ["hold"]


def test_a_flyer_fires_everything_at_its_own_skill_with_nothing_added_to_the_range():
    t = on_a_run(vehicle(*[gun(range=12, name=f"Gun {n}") for n in range(6)], bs=4))
    t.ask(JET, "target").play("target_1", 2, 2, 2, 2, 2, 3, 6, 4)
    assert not t.left(TANK)  # a 4 on the penetrating table


def test_stores_have_the_profiles_and_costs_of_the_source():
    stores = {"rockets": 1, "bombs": 2, "heavy_bombs": 1, "smart_bombs": 2, "smart_heavy_bombs": 1}
    flyer = table(vehicle(**stores)).game.scenario.flyers[JET]
    assert flyer.cost == 100 + 10 + 2 * 5 + 20 + 2 * 7.5 + 30
    profiles = [(g.minimum_range, g.range, g.strength.fixed, g.ap, g.is_area, g.traits.ordnance) for g in flyer.guns]
    bomb, heavy = (0, 48, 4, 6, True, False), (12, 48, 6, 4, True, True)
    assert profiles == [(0, 1000, 8, 3, False, False), bomb, heavy, bomb, heavy]


def test_each_store_is_used_once():
    t = on_a_run(vehicle(rockets=3)).ask(JET, "target").play("target_1")
    assert t.options == ["hold", "release_1", "release_2", "release_3"]
    assert t.play("release_2", 1, 1).weapons(JET) == [1]


def test_a_bomb_may_pin():
    t = on_a_run(vehicle(bombs=1), squad(gun())).ask(JET, "target").play("target_1")
    t.play("release_1", ON_TARGET, 6, 1, 1, 4, 4)
    assert t.left(TANK) == 4
    assert t.ask(TANK, "move").options == t.ask(TANK, "flak").options == []


def test_a_scattered_bomb_strikes_whatever_it_lands_on():
    t = on_a_run(vehicle(bombs=1), squad(), squad(x=42)).ask(JET, "target").play("target_1")
    t.play("release_1", SCATTERS, 6, EAST, 6, 6, 6, 1, 1)
    assert (t.left(1), t.left(2)) == (5, 2)


@pytest.mark.parametrize(("short_by", "fires"), [(15, False), (16, True)])
def test_a_heavy_bomb_has_a_minimum_range(short_by, fires):
    assert bool(on_a_run(vehicle(heavy_bombs=1), short_by=short_by).lines(JET, TANK)) == fires


def test_a_smart_bombs_scatter_may_be_rolled_again_once():
    def scattered():
        t = on_a_run(vehicle(smart_bombs=1), squad()).ask(JET, "target").play("target_1")
        return t.play("release_1", SCATTERS, 6, EAST)

    assert scattered().options == ["hold", "reroll"]
    assert scattered().play("hold").left(TANK) == 5
    assert scattered().play("reroll", ON_TARGET, 6, 6, 6, 1, 1).left(TANK) == 2
    again = scattered().play("reroll", SCATTERS, 5, EAST)
    assert (again.asked, again.left(TANK), again.weapons(JET)) == (None, 5, [0])


def test_smart_bombs_all_fall_when_the_last_would_do_less_than_the_aa_mount():
    t = on_a_run(vehicle(gun("aa_mount", strength=5, shots=4), smart_bombs=2), squad(toughness=3)).ask(JET, "target")
    t.play("target_1").play("release_2", SCATTERS, 6, EAST).play("hold", ON_TARGET)
    assert (t.asked, t.weapons(JET)) == (None, [1, 0])


# Landers and hovering

STORM_TROOPERS = [squad(name="Storm Troopers", aboard="Valkyrie")]
TROOPERS, FLAK = 1, 2


def valkyrie(**fields):
    return vehicle(gun(), name="Valkyrie", armour="11/11/10", lander=True, vtol=True, capacity=12, **fields)


def valkyrie_arrives():
    t = table(valkyrie(), vehicle(gun(range=24), bs=4), troops=STORM_TROOPERS)
    return t.step("wait", 4).step("south_2").step("straight").step("hold").step("halt_12")


def test_the_orbital_lander_example():
    t = valkyrie_arrives().step("hold")
    t.step("target_1", 5)  # a 5 misses, for all its BS 4
    t.step("land").step("unload")
    assert t.place(TROOPERS) == "ground"
    assert 0 <= t.state.gap(TROOPERS, JET) <= 2
    t.step("leave", 2)
    assert (t.state.turn, t.asked, t.is_whole(FLAK)) == (3, (JET, "edge"), True)


def test_the_hover_example():
    t = valkyrie_arrives().step("hover")
    t.step("target_1", 3, 6, 4)  # hit at its BS; S9 + 6 would penetrate, and a 4 would then destroy
    assert (t.left(JET), t.weapons(JET)) == (1, [0])

    t = valkyrie_arrives().step("hover").step("target_1", 2).step("unload")
    assert (t.state.turn, t.place(JET), t.asked) == (3, "hovering", (TROOPERS, "move"))
    assert t.step("go_west").asked == (JET, "target")
    assert t.step("target_1", 1).asked == (JET, "end_hover")
    assert t.step("leave").place(JET) == "away"
    t.step("hold").step("ground_fire", 2)  # it misses this enemy turn, and then returns on a 2
    assert (t.state.turn, t.asked) == (4, (JET, "edge"))


def test_only_a_lander_lands_and_only_vtol_hovers():
    t = table().put(JET, "edge", 36, 0, heading=90).ask(JET, "halt").play("halt_12")
    assert t.asked is None
    assert "land" not in t.ask(JET, "pivot").options


def test_a_hovering_flyer_fires_or_unloads_but_not_both():
    t = on_a_run(valkyrie(), place="hovering", troops=STORM_TROOPERS).ask(JET, "hover_target")
    assert t.options == ["hold", "unload", "target_1"]
    assert t.play("unload").asked is None


def test_a_hovering_flyer_turns_any_way_and_keeps_its_height():
    t = on_a_run(valkyrie(), vehicle(gun(range=19)), place="hovering").put(JET, "hovering", heading=270)
    assert not t.lines(TANK, JET)
    assert t.ask(JET, "target").play("target_1", 1).unit(JET).heading == pytest.approx(90)


def test_a_landed_flyer_is_shot_like_any_vehicle():
    t = on_a_run(valkyrie(), vehicle(gun(range=12), bs=4), place="landed")
    assert not t.ask(TANK, "flak").play("target_1", 3, 6, 4).left(JET)
    t = on_a_run(valkyrie(), place="landed").ask(TANK, "flak").play("target_1", HIT, 2, 5)
    assert t.left(JET)
    assert t.ask(JET, "take_off").options == []


def test_a_landed_flyer_fires_guns_but_no_stores():
    t = on_a_run(valkyrie(rockets=1, bombs=1), squad(), place="landed")
    assert t.lines(JET, TANK) == [0]


def test_a_landed_flyer_may_stay_and_take_off_later():
    t = on_a_run(valkyrie(), place="landed").ask(JET, "take_off")
    assert t.play("hold").place(JET) == "landed"
    assert t.ask(JET, "take_off").play("leave").place(JET) == "away"


def test_a_stunned_lander_still_lands_unloads_and_takes_off():
    t = on_a_run(valkyrie(), troops=STORM_TROOPERS).set(JET, crew=Crew.STUNNED).ask(JET, "pivot")
    assert t.play("land").play("unload").ask(JET, "take_off").play("leave").place(JET) == "away"


def test_passengers_get_out_of_a_wreck_on_the_ground_each_wounded_on_a_four():
    t = on_a_run(valkyrie(), place="landed", troops=STORM_TROOPERS).ask(FLAK, "flak")
    assert (t.play("target_1", HIT, 6, 4, 4, 4, 3, 3, 3).place(TROOPERS), t.left(TROOPERS)) == ("ground", 3)


@pytest.mark.parametrize(
    ("place", "y", "models", "boards"),
    [
        ("landed", 4, 5, True),
        ("hovering", 4, 5, True),
        ("run", 4, 5, False),
        ("landed", 25, 5, False),
        ("landed", 4, 13, False),
    ],
)
def test_troops_walk_to_a_stopped_flyer_to_embark(place, y, models, boards):
    t = on_a_run(valkyrie(), place=place, troops=[squad(x=36, y=y, models=models)], troops_rescued=50)
    assert ("board" in t.ask(TROOPERS, "move").options) == boards
    if boards:
        assert t.play("board").state.points(0) == 50


@pytest.mark.parametrize(
    ("place", "jump", "dice"),
    [("hovering", False, None), ("run", True, None), ("hovering", True, (3, 4, 6, 5)), ("landed", False, (6, 4))],
)
def test_only_jump_troops_assault_a_hovering_flyer(place, jump, dice):
    t = on_a_run(valkyrie(), squad(models=1, strength=6, jump=jump), place=place, short_by=6).ask(TANK, "assault")
    assert t.options == ["hold", "target_1"][: 2 if dice else 1]
    if dice:  # a moving vehicle is hit on 4+, and a landed one without a roll
        assert not t.play("target_1", *dice).left(JET)


# Points


def test_passengers_are_lost_with_their_flyer():
    t = on_a_run(valkyrie(), troops=STORM_TROOPERS).ask(FLAK, "flak").play("target_1", HIT, 6, 6)
    assert t.game.payoff(t.state) == -1


@pytest.mark.parametrize(("x", "points"), [(36, 24), (43, 0)])
def test_troops_score_in_the_landing_zone(x, points):
    t = table(valkyrie(), troops=STORM_TROOPERS, troops_landed=40, landing_zone={"x": 36, "y": 6, "radius": 6})
    t.put(TROOPERS, "ground", x, 6, carrier=-1).set(TROOPERS, life=3)
    assert t.game.payoff(t.state) == pytest.approx((points - 40) / 200)


def test_a_scenario_may_replace_the_damage_tables():
    t = on_a_run(damage_tables={"glancing": ["stunned"] * 6}).ask(TANK, "flak").play("target_1", HIT, 6, 6)
    assert t.unit(JET).crew is Crew.STUNNED
