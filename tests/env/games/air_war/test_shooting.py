"""Shooting over the table, and the score."""

import pytest
from pytest import approx

from flyer_env.games.air_war.state import Place
from flyer_env.rules.condition import Crew
from flyer_env.rules.gun import STRENGTH_D
from flyer_env.rules.wounds import needed_to_wound
from tests.env.games.air_war.positions import FULL_BS, SNAP, Position, bomb, flyer, force, gun, sheet, squad, tank, wing


def over(target, *weapons, **fields):
    """Blue is 18 inches south of Red's ground unit, and faces it."""
    return Position(force(flyer("Blue", *weapons, **fields)), force(flyer("Red"), target)).put("Blue")


def duel(*weapons, red=(), **fields):
    """Nose to nose, 18 inches apart."""
    position = Position(force(flyer("Blue", *weapons, **fields)), force(flyer("Red", **dict(red))))
    return position.put("Blue").put("Red", 36, 30, 270)


def test_a_zooming_flyer_is_hard_to_hit_without_skyfire():
    assert duel(gun()).hits("Blue", "Red") == approx(SNAP)
    assert duel(gun("skyfire")).hits("Blue", "Red") == approx(FULL_BS)
    assert over(tank(gun())).hits("Tank", "Blue") == approx(SNAP)
    assert over(tank(gun("skyfire"))).hits("Tank", "Blue") == approx(FULL_BS)
    assert over(tank(gun("blast", "skyfire"), gun("template", range=8), y=16)).damage("Tank", "Blue") == 0


def test_a_hovering_flyer_is_shot_at_with_normal_skill():
    assert over(tank(gun()), hover=True).change("Blue", hovering=True).hits("Tank", "Blue") == approx(FULL_BS)


def test_only_a_zooming_fighter_has_skyfire_mode():
    assert duel(gun(), role="fighter").hits("Blue", "Red") == approx(FULL_BS)
    assert duel(gun(), role="fighter", hover=True).change("Blue", hovering=True).hits("Blue", "Red") == approx(SNAP)


def test_a_fighter_loses_one_bs_against_ground_targets_and_strafing_run_gains_one():
    assert over(tank(), gun(), role="fighter").hits("Blue", "Tank") == approx(3 / 6)
    assert over(tank(), gun(), rules=["strafing_run"]).hits("Blue", "Tank") == approx(5 / 6)
    assert over(tank(type="skimmer"), gun(), role="fighter").hits("Blue", "Tank") == approx(FULL_BS)


def test_a_skyfire_weapon_snap_shoots_at_ground_targets():
    assert over(tank(), gun("skyfire")).hits("Blue", "Tank") == approx(SNAP)
    assert over(tank(type="skimmer"), gun("skyfire")).hits("Blue", "Tank") == approx(FULL_BS)


def test_a_zooming_flyer_fires_four_weapons():
    position = over(tank(hull_points=9), gun(count=5))
    assert position.begin("volley", "Blue", *[3, 6] * 4, other="Tank").left("Tank") == 5


@pytest.mark.parametrize(("flown", "hits"), [(6, 3 * FULL_BS), (9, 2 * FULL_BS + SNAP)])
def test_a_hovering_flyer_fires_everything_only_after_a_short_move(flown, hits):
    position = over(tank(hull_points=9), gun(count=3), hover=True).change("Blue", hovering=True, flown=flown)
    assert position.hits("Blue", "Tank") == approx(hits)


@pytest.mark.parametrize(
    ("turned", "bearing"), [(15, "hull front turret"), (30, "front turret"), (90, "side turret"), (180, "rear turret")]
)
def test_each_mount_covers_its_arc(turned, bearing):
    def bears(arc):
        return over(tank(), gun(arc=arc)).put("Blue", heading=90 + turned).damage("Blue", "Tank") > 0

    assert list(filter(bears, ["hull", "front", "side", "rear", "turret"])) == bearing.split()


@pytest.mark.parametrize(("heading", "sixths"), [(270, 1), (0, 2), (90, 3)])
def test_the_facing_is_the_quarter_that_the_shooter_stands_in(heading, sixths):
    position = over(tank(armour="12/11/10", heading=heading, hull_points=1), gun())
    assert position.damage("Blue", "Tank") == approx(FULL_BS * sixths / 6)


def test_range_is_measured_from_edge_to_edge():
    assert [over(tank(), gun(range=inches)).damage("Blue", "Tank") > 0 for inches in (13, 14)] == [False, True]


def test_a_jink_is_declared_when_shot_at_and_costs_the_next_turns_aim():
    position = over(tank(gun()), gun()).begin("fire", "Tank").play("target_blue")
    assert (position.seat, position.options) == (0, ["jink", "pass"])
    assert position.play("jink", 6, 6, 4).left("Blue") == 3
    assert position.begin("recovery", 1).hits("Blue", "Tank") == approx(SNAP)
    assert position.begin("recovery", 0).hits("Blue", "Tank") == approx(FULL_BS)


def test_a_shaken_flyer_snap_shoots():
    assert over(tank(), gun()).change("Blue", crew=Crew.SHAKEN).hits("Blue", "Tank") == approx(SNAP)


def test_an_interceptor_fires_at_an_arrival_and_not_in_its_next_turn():
    position = over(tank(gun("interceptor", "skyfire"))).change("Blue", place=Place.ARRIVED).begin("mode", "Blue")
    position.play("enter_7").play("straight_on").play("move_18")
    assert position.play("target_blue").play("pass", 3, 6).left("Blue") == 2
    assert position.damage("Tank", "Blue") == 0
    assert position.begin("recovery", 1).damage("Tank", "Blue") > 0


def test_a_blast_scatters_two_dice_less_bs_two_times_in_three():
    assert over(tank(), gun("blast")).hits("Blue", "Tank") == approx(1 / 3 + 2 / 3 * 21 / 36)


def test_the_hits_of_a_small_blast_and_a_large_bomb_on_ten_models():
    assert over(squad(models=10), gun("blast"), bs=3).damage("Blue", "Squad") == approx(89 / 54 * 5 / 6)
    bomber = over(squad(models=10), bomb(blast_size="large"))
    assert bomber.odds(lambda after: 10 - after.left("Squad"), "bombing", "Blue", "Squad") == approx(4 * 5 / 6)


def test_a_blast_that_scatters_hits_friends_but_no_zooming_flyer():
    def scattered(direction, *rolls):
        position = Position(force(flyer("Blue", gun("blast")), tank(name="Friend", x=44)), force(flyer("Red"), tank()))
        position.put("Blue").put("Red", 28, 30).begin("volley", "Blue", 1, 6, 6, direction, *rolls, other="Tank")
        return [position.left(name) for name in ("Tank", "Friend", "Red")]

    assert (scattered(360, 6), scattered(180)) == ([3, 2, 3], [3, 3, 3])


def test_a_twin_linked_blast_that_scatters_off_rolls_again():
    misses = 2 / 3 * 15 / 36
    position = over(tank(), gun("blast", "twin_linked"))
    assert position.begin("volley", "Blue", 1, 6, 6, 90, 5, 6, other="Tank").left("Tank") == 2
    assert over(tank(), gun("blast", "twin_linked")).hits("Blue", "Tank") == approx(1 - misses**2)


def test_a_template_hits_three_models_within_eight_inches():
    assert over(squad(y=24), gun("template", range=8)).damage("Blue", "Squad") == approx(3 * 5 / 6)
    assert over(squad(y=25), gun("template", range=8)).damage("Blue", "Squad") == 0


def test_a_bomb_falls_on_a_unit_that_was_flown_over_and_scatters_one_die():
    def flown(x):
        position = over(tank(x=x), bomb())
        return position.begin("mode", "Blue").play("straight_on").play("move_24")

    assert flown(40).phase == "done"
    assert flown(38).play("target_tank", 4, 4, 90).left("Tank") == 3
    bombed = flown(38).play("target_tank", 4, 3, 90, 6)
    assert (bombed.left("Tank"), bombed["Blue"].weapons) == (2, 0)
    assert bombed.begin("fire", "Blue").phase == "done"


def test_only_a_zooming_flyer_bombs_and_it_may_as_it_leaves():
    hovering = over(tank(y=18), bomb(), hover=True).begin("mode", "Blue").play("hover").play("straight_on")
    assert hovering.play("move_12").play("straight_on").phase == "done"
    leaving = over(tank(y=40), bomb()).put("Blue", 36, 30).begin("mode", "Blue").play("straight_on").play("move_21")
    assert (leaving.play("target_tank", 5, 6).left("Tank"), leaving["Blue"].place) == (2, Place.ONGOING_RESERVE)


def test_high_altitude_fighter_does_nothing_on_the_table():
    def sheets(position):
        return [position.state.sheet(position.number(name)) for name in ("Blue", "Red")]

    position = Position(force(flyer("Blue", gun(), rules=["high_altitude_fighter"])), force(flyer("Red", gun())))
    assert len({(each.pursuit, each.agility, each.traits) for each in sheets(position)}) == 2
    assert len({(each.pursuit, each.agility, each.traits) for each in sheets(position.put("Blue").put("Red", 9))}) == 1


def test_wounding():
    assert [needed_to_wound(strength, 5) for strength in range(1, 9)] == [7, 6, 6, 5, 4, 3, 2, 2]
    assert (needed_to_wound(STRENGTH_D.fixed, 10), needed_to_wound(1, 10, poison=4)) == (2, 4)
    for ap, unsaved in (5, 1 / 2), (4, 1):
        assert over(squad(save=4), gun(ap=ap)).damage("Blue", "Squad") == approx(FULL_BS * 5 / 6 * unsaved)


def test_a_zooming_flyer_that_is_destroyed_crashes_and_burns():
    def shot_down(*rolls, **piece):
        position = over(tank(gun(), y=14), hull_points=1, hover=True).change("Blue", **piece)
        return position.begin("volley", "Tank", 6, 6, *rolls, other="Blue")

    assert shot_down(5, 6).left("Tank") == 2
    assert shot_down(1, 3, 3, 270).left("Tank") == 3
    assert shot_down(hovering=True)["Blue"].place is Place.WRECK


def test_immobilised_halts_a_hovering_flyer_and_may_down_a_zooming_one():
    def struck(*rolls, **piece):
        position = over(tank(gun(strength=9)), hover=True).change("Blue", **piece)
        return position.begin("volley", "Tank", 6, 6, 6, *rolls, other="Blue")

    assert struck(hovering=True)["Blue"].immobilised
    assert struck(3)["Blue"].crew is Crew.STUNNED
    crashed = struck(2, 5)
    assert crashed.game.battle_report(crashed.state)[0] == [("Blue", 0, "crashed")]


@pytest.mark.parametrize(("kind", "kills"), [("flying_creature", 1), ("ground", 0)])
def test_a_flying_creature_counts_as_a_kill(kind, kills):
    position = over(squad(models=1, type=kind), gun()).begin("volley", "Blue", 6, 6, other="Squad")
    assert position.game.battle_report(position.state)[0] == [("Blue", kills, None)]


def test_the_payoff_is_points_lost_over_the_larger_force():
    position = over(squad(points=200)).change("Blue", hull_points=2).change("Squad", hull_points=3)
    assert position.payoff == approx((200 * 0.5 * 2 / 5 - 100 * 0.5 / 3) / 300)
    assert position.change("Red", hull_points=0).payoff == approx((100 + 40 - 100 / 6) / 300)


def test_a_flyer_that_ends_in_ongoing_reserve_is_destroyed():
    def ended(place, turn):
        blue, red = (force(wing(name, points=125)) for name in ("Blue", "Red"))
        position = Position(blue, red, turn=turn, turns=turn).put("Blue 2").put("Red 1", 9).put("Red 2", 20)
        position.change("Blue 1", place=place).state.agenda.clear()
        return position.payoff

    assert [ended(Place.ONGOING_RESERVE, 5), ended(Place.RESERVE, 4), ended(Place.RESERVE, 3)] == [-1 / 2, -1 / 2, 0]


def test_a_hovering_flyer_holds_an_objective_and_a_zooming_one_does_not():
    position = Position(force(flyer("Blue", hover=True)), objectives=[{"x": 36, "y": 17, "points": 50}]).put("Blue")
    assert (position.payoff, position.change("Blue", hovering=True).payoff) == (0, 1 / 2)
    assert position.change("Blue", y=11.9).payoff == 0


def test_a_zooming_loss_is_a_crash_and_a_hovering_one_explodes_on_any_seven():
    def fate(*rolls, **piece):
        position = over(tank(gun(strength=9, ap=2, shots=2)), hull_points=1, hover=True).change("Blue", **piece)
        position.begin("volley", "Tank", *rolls, other="Blue")
        return position.game.battle_report(position.state)[0][0].fate

    assert fate(6, 3, 5) == "crashed"
    assert fate(6, 3, 6, 6, 5, hovering=True) == "wrecked"
    assert fate(6, 3, 6, 6, 6, 1, hovering=True) == "exploded"


def test_a_flyer_that_burns_itself_out_is_nobodys_kill():
    position = duel(gun(), rules=["daemonforge"], hull_points=1).begin("volley", "Blue", other="Red")
    position.play(position.options[-1], 1, 1, 5)
    assert position.game.battle_report(position.state) == ([("Blue", 0, "crashed")], [("Red", 0, None)])


def test_an_objective_goes_to_the_only_side_near_it_unless_secured():
    def payoff(blue_y, red_y, hovering=False, detachment=True):
        carriers = {"name": "Lander", "datasheet": sheet(hover=True, transport=True), "count": 2}
        blue = force(carriers, squad(y=blue_y), faction="Astra Militarum", detachment=detachment)
        position = Position(blue, force(flyer("Red"), tank(y=red_y)), objectives=[{"x": 36, "y": 30, "points": 60}])
        return position.put("Lander 1", 40, 30, hovering=hovering).payoff

    assert [payoff(25, 36), payoff(25, 35), payoff(24, 35)] == approx([0.2, 0, -0.2])
    assert [payoff(5, 35, hovering=True), payoff(5, 35, hovering=True, detachment=False)] == approx([0.2, 0])


def test_the_wing_leaders_abilities_that_need_a_table():
    def led(skill):
        pilots = [flyer(name, gun(), entry={"wing": "One", "skills": own}) for name, own in (("A", [skill]), ("B", []))]
        return Position(force(*pilots), force(flyer("Red"), tank())).put("A")

    assert led("show_off").hits("A", "Tank") == approx(FULL_BS)
    assert led("show_off").put("B", 10).hits("A", "Tank") == approx(5 / 6)
    assert led("guided_wing").put("B", 10).hits("B", "Tank") == approx(FULL_BS * 7 / 6)
    assert led("taste_for_blood").change("A", blooded=True).hits("A", "Tank") == approx(8 / 9)
    repaired = led("running_repairs").change("A", hull_points=1).begin("running_repairs", 0, 4, 3)
    assert repaired.left("A") == 2
