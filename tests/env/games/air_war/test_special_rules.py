"""Special rules and Wing Leaders' abilities that act on the table."""

import pytest
from pytest import approx

from flyer_env.games.air_war.state import Place
from flyer_env.games.air_war.tables import Pattern
from flyer_env.rules.condition import PLATING, Crew
from tests.env.games.air_war.positions import FULL_BS, Position, bomb, flyer, force, gun, squad, tank

SUPER_HEAVY = ["invincible_behemoth"]


def against(*targets, weapons=(), **fields):
    return Position(force(flyer("Blue", *weapons, **fields)), force(flyer("Red"), *targets)).put("Blue")


def led(skill, *targets, **fields):
    """A has the ability, and B is its wingman."""
    pilots = [
        flyer(name, gun(), entry={"wing": "One", "skills": own}, **fields) for name, own in (("A", [skill]), ("B", []))
    ]
    return Position(force(*pilots), force(flyer("Red"), *targets)).put("A").put("B", 42, 6)


def flown_over(position):
    return position.begin("mode", "Blue").play("straight_on").play("move_24")


def test_a_lascannon_costs_a_super_heavy_five_sixths_of_a_hull_point_and_never_shakes_it():
    position = against(tank(gun("skyfire", strength=9, ap=2)), rules=SUPER_HEAVY, hull_points=9)
    assert position.damage("Tank", "Blue") == approx(FULL_BS * 5 / 6)
    assert position.odds(lambda after: after["Blue"].crew is not Crew.STEADY, "volley", "Tank", "Blue") == 0
    assert position.begin("fire", "Tank").play("target_blue", 1).phase == "done"


@pytest.mark.parametrize(
    ("y", "ring_die", "wounds", "left"), [(18.4, 1, [2] * 3, 7), (19.4, 1, [4] * 5, 5), (20.9, 6, [2] * 7, 3)]
)
def test_a_super_heavy_blows_up_and_a_unit_takes_the_innermost_ring_that_it_touches(y, ring_die, wounds, left):
    position = against(squad(y=y, models=10), rules=SUPER_HEAVY).change("Blue", y=14)
    assert position.destroy("Blue", 5, ring_die, *wounds).left("Squad") == left


def test_void_shields_take_hits_first_and_come_back_on_a_five():
    position = against(tank(gun(shots=3)), rules=["dual_void_shield_generator"])
    assert position.begin("volley", "Tank", *[6] * 6, other="Blue").left("Blue") == 2
    position.begin("recovery", 1).begin("recovery", 0, 5, 4)
    assert position.begin("volley", "Tank", 6, 6, 6, 6, 1, other="Blue").left("Blue") == 1


def test_meteoric_descent_strikes_a_unit_passed_over_and_uses_a_slot():
    position = flown_over(against(tank(hull_points=9), weapons=[gun(count=4)], rules=["meteoric_descent"]))
    assert position.play("target_tank", 5).left("Tank") == 8
    assert position.hits("Blue", "Tank") == approx(3 * FULL_BS)


def test_a_pulse_bomb_generator_makes_a_new_bomb_on_a_two():
    position = flown_over(against(tank(), weapons=[bomb()], rules=["pulse_bomb_generator"]))
    assert position.odds_after(lambda after: after["Blue"].weapons, "target_tank") == approx(5 / 6)


def test_vectored_afterburners_help_a_hovering_jink_and_widen_flat_out():
    def position():
        return against(tank(gun(), x=10), rules=["vectored_afterburners"], hover=True).put("Blue", y=2)

    assert position().change("Blue", hovering=True, jinking=True).hits("Tank", "Blue") == approx(FULL_BS / 3)
    assert position().begin("fire", "Blue").play("flat_out").play("move_27")["Blue"].y == 2 + 24 + 6


def test_rokkit_boostaz_give_pursuit_six_for_a_turn_once():
    position = against(rules=["rokkit_boostaz"]).put("Blue", 2, 24, 0).begin("mode", "Blue")
    position.play(position.options[-1]).play("straight_on").play("move_18")
    assert position.begin("fire", "Blue").play("flat_out").play("move_12")["Blue"].x == 2 + 18 + 12 + 6
    assert position.begin("recovery", 0).begin("mode", "Blue").phase == "pivot"


def test_a_drilled_wing_in_a_pattern_flies_farther_and_passes_break_turns():
    assert led("drilled_wing").begin("move", "B").inches[-1] == 36
    position = led("drilled_wing").begin("pattern", "A").begin("move", "B")
    assert position["B"].pattern is Pattern.VIGILANCE and position.inches[-1] == 39
    assert position.play("break_turn").play("move_12", 6).phase == "break_turn"


def test_an_evasive_wing_in_a_pattern_re_rolls_its_jink():
    position = led("evasive_wing", tank(gun("skyfire"))).change("B", jinking=True)
    assert position.hits("Tank", "B") == approx(FULL_BS / 2)
    assert position.begin("pattern", "A").hits("Tank", "B") == approx(FULL_BS / 4)


def test_a_cleansing_flame_burns_enemies_within_nine_inches():
    position = led("cleansing_flame", squad(y=25), squad(name="Far", x=22.9, y=12)).begin("halt", "A", 4, 1, 1, 2, 2)
    assert (position.left("Squad"), position.left("Far")) == (3, 5)


def test_an_encircling_wing_returns_by_any_edge():
    position = led("encircling_wing").change("B", place=Place.ONGOING_RESERVE).begin("mode", "B")
    assert len(position.options) == 4 and position.play("from_the_west").play("enter_7")["B"].at == (0, 24)


def test_a_beast_hunter_re_rolls_failed_wounds_on_creatures():
    position = led("beast_hunter", squad(models=1, toughness=6, type="creature"))
    assert [position.damage(name, "Squad") for name in "AB"] == approx([FULL_BS * 3 / 4, FULL_BS / 2])


def test_a_last_volley_answers_the_shot_that_destroys_it():
    position = led("last_volley", tank(gun()), hull_points=1).begin("volley", "Tank", 6, 6, 3, 6, 5, other="A")
    assert (position["A"].place, position.left("Tank")) == (Place.WRECK, 2)


def test_troops_that_drop_near_a_homing_beacon_do_not_scatter():
    entry = {"passengers": 50, "skills": ["homing_beacon"]}
    position = flown_over(against(transport=True, rules=["grav_chute_insertion"], entry=entry)).play("disembark")
    assert position.play("toward_enemy_edge")["Passengers"].place is Place.TABLE


def test_bolted_plates_keep_off_a_weak_weapon_only_until_they_are_gone():
    position = led("bolted_plates", tank(gun("skyfire")))
    assert position.hits("Tank", "A") == 0
    assert position.change("A", used=PLATING).hits("Tank", "A") == approx(FULL_BS)
