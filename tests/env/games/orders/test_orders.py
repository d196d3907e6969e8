import pytest

from flyer_env import make_game
from flyer_env.games.orders import build
from flyer_env.games.orders.state import Place
from flyer_env.games.orders.turn import arrival_needs
from tests.env.games.orders.positions import Sky, creature, flyer
from tests.env.games.skirmish.table import gun, squad, vehicle

MISS = 1
LASCANNON = gun(ap=2)


def flak(weapon, target=None, order="Escort", **fields):
    """A flyer has its Order, and a tank is about to fire at it."""
    return Sky([target or flyer("A")], [vehicle(weapon, **fields)]).play(f"A: {order}")


def kill_chance(*args, **fields):
    return flak(*args, **fields).mean_loss("Tank shoots at A", "A")


def test_the_six_orders():
    orders = "Intercept", "Ground Attack", "Escort", "Ram", "Evasive Action", "Disengage"
    assert Sky([flyer("A")], [flyer("B"), vehicle()]).options == [f"A: {order}" for order in orders]


def test_an_order_is_public_and_lasts_through_the_enemy_turn():
    sky = Sky([flyer("A")], [flyer("B")]).play("A: Escort")
    assert sky.game.public_state(sky.state)["units"][0]["order"] == "escort"
    assert sky.play("B: Intercept").value("A") == 7


def test_attacks_are_made_in_any_order():
    sky = Sky([flyer("A"), flyer("C")], [flyer("B"), vehicle()]).orders("A: Intercept", "C: Ground Attack")
    assert sky.options == ["hold_fire", "A intercepts B", "C shoots at Tank"]


# Fire from the ground


def test_ground_fire_needs_sixes_unless_from_an_aa_or_pintle_mount():
    assert kill_chance(LASCANNON, bs=5) == pytest.approx(1 / 6 * 2 / 6)
    for mount in ("aa_mount", "pintle_mount"):
        assert kill_chance(LASCANNON | {mount: True}, bs=4) == pytest.approx(4 / 6 * 2 / 6)


@pytest.mark.parametrize("rule", ["blast", "template"])
def test_a_blast_or_template_needs_an_aa_mount_and_a_six(rule):
    assert flak(gun(rule, ap=2)).state.side == 0  # the tank had no shot, and its turn has passed
    assert kill_chance(gun(rule, ap=2, aa_mount=True), bs=5) == pytest.approx(1 / 6 * 2 / 6)


@pytest.mark.parametrize(
    ("fields", "faces"), [({"ap": 2}, 2), ({"ap": 1}, 3), ({"strength": "D", "ap": 2}, 3), ({"ap": "-"}, 1)]
)
def test_glancing_minus_one_and_its_ap_cases(fields, faces):
    assert kill_chance(gun(**fields)) == pytest.approx(1 / 6 * faces / 6)


def test_shots_strike_the_side_armour():
    assert kill_chance(LASCANNON, flyer("A", armour="10/13/10")) == pytest.approx(1 / 6 * 3 / 6 * 2 / 6)


def test_a_shaken_flyer_cannot_shoot_for_a_turn():
    sky = flak(LASCANNON).play("Tank shoots at A", 6, 6, 2)
    assert "A: Ground Attack" not in sky.options
    assert "A: Ground Attack" in sky.orders("A: Escort", "hold_fire").options


def test_a_scenario_may_replace_the_damage_table():
    sky = Sky([flyer("A")], [vehicle(LASCANNON)], damage_table=["wrecked"] * 6).play("A: Escort")
    assert sky.mean_loss("Tank shoots at A", "A") == pytest.approx(1 / 6)


# Evasive Action


@pytest.mark.parametrize(
    ("saves", "rules", "unsaved"),
    [
        ({}, (), 1 / 2),
        ({"invulnerable_save": 4}, (), 1 / 4),
        ({"cover_save": 5}, (), 4 / 9),
        ({}, ("ignores_cover",), 1),
        ({"invulnerable_save": 4}, ("ignores_cover",), 1 / 2),
    ],
)
def test_evasive_action_gives_a_save_or_re_rolls_one(saves, rules, unsaved):
    assert kill_chance(gun(*rules, ap=2), flyer("A", **saves), "Evasive Action") == pytest.approx(unsaved / 18)


def test_evasive_action_saves_against_a_ram():
    sky = Sky([flyer("A")], [flyer("B", order="evasive action")]).play("A: Ram").play("A rams B", 6, 1, 5, 6, 4)
    assert (sky.left("A"), sky.left("B")) == (0, 1)


# Attacking the ground


def test_ground_attack_is_ordinary_shooting():
    sky = Sky([flyer("A", gun(ap=2, count=2))], [vehicle()]).play("A: Ground Attack")
    assert not sky.play("A shoots at Tank", 3, 4, 2, 5).left("Tank")


def test_bombing_runs_come_first_and_count_as_ground_attack():
    def raid():
        return Sky([flyer("A"), flyer("C", gun("bomb", strength=6), gun())], [squad()])

    assert "C bombs Squad" not in raid().play("A: Escort").options
    sky = raid().play("C bombs Squad", 5, 6, 6, 6)
    assert (sky.left("Squad"), sky["C"].order, sky["C"].body.weapons) == (2, "ground_attack", (0, 1))
    assert sky.play("A: Escort").state.turn == 2  # the bomber does not shoot as well
    assert raid().play("C bombs Squad", 4, 4).left("Squad") == 5


# Disengage


def disengaging(turns=6):
    return Sky([flyer("A")], [flyer("B", LASCANNON), vehicle(LASCANNON)], turns=turns).play("A: Disengage")


def test_one_enemy_takes_a_free_parting_shot():
    sky = disengaging()
    assert (sky.seat, sky.options) == (1, ["hold_fire", "B shoots at A", "Tank shoots at A"])
    assert sky.mean_loss("Tank shoots at A", "A") == pytest.approx(1 / 18)
    assert sky.mean_loss("B shoots at A", "A") == pytest.approx(1 / 6)
    assert (sky.play("B shoots at A", MISS)["A"].place, sky.state.phase) == ("disengaged", "orders")


def test_a_disengaged_flyer_returns_as_a_reserve_on_three_at_best():
    assert [arrival_needs(Place.DISENGAGED, turn) for turn in range(2, 7)] == [4, 3, 3, 3, 3]
    assert [arrival_needs(Place.RESERVE, turn) for turn in range(1, 7)] == [7, 4, 3, 2, 2, 2]
    assert disengaging().play("hold_fire").play("B: Escort", 4)["A"].place == "table"


def test_a_flyer_still_disengaged_at_the_end_is_destroyed():
    sky = disengaging(turns=2).play("hold_fire").play("B: Escort", 3).play("B: Evasive Action")
    assert sky.game.is_over(sky.state)
    assert sky.game.payoff(sky.state) == -100 / 200


# Hover, and creatures


def test_a_hovering_flyer_is_hit_at_normal_skill_on_its_side():
    chance = kill_chance(LASCANNON, flyer("A", hover=True, armour="14/10/14"), "Hover", bs=4, armour="20/20/20")
    assert chance == pytest.approx(4 / 6 * (1 / 6 * 1 / 6 + 5 / 6 * 3 / 6))


@pytest.mark.parametrize("name", ["valkyrie", "vendetta", "stormraven", "voidraven", "razorwing"])
def test_the_sources_converted_flyers_have_hover(name):
    game = build({"first": {"name": "Us", "flyers": [name]}, "second": {"name": "Them", "flyers": ["dakkajet"]}})
    assert [flyer.can_hover for flyer in game.forces.flyers.values()] == [True, False]


def test_passengers_land_from_a_hover_and_are_lost_aboard():
    transport = flyer("A", hover=True, passengers={"models": 10, "capacity": 10, "points": 100, "landing_points": 50})
    sky = flak(LASCANNON, transport, "Hover", armour="20/20/20")
    assert (sky.game.payoff(sky.state), sky.value("A")) == (50 / 200, 6)
    sky = flak(LASCANNON, transport).play("Tank shoots at A", 6, 6, 6)
    assert sky.game.payoff(sky.state) == -1


def test_a_creature_chooses_each_turn_to_fly_or_to_land():
    harpy, light = creature("A", melee={"strength": 9, "attacks": 2}), gun(strength=6)
    assert flak(light, harpy).mean_loss("Tank shoots at A", "A") == pytest.approx(1 / 6 * 2 / 6)
    landed = flak(light, harpy, "Hover")
    assert landed.play("A shoots at Tank", MISS, MISS, MISS).mean_loss("Tank shoots at A", "A") == pytest.approx(1 / 4)
    assert "A: Escort" in landed.play("hold_fire").options


# The optional assault by jump troops


def leap(order="Escort", moves_as="jump infantry", rule=True, **fields):
    troops = squad(models=2, moves_as=moves_as, melee={"strength": 9, "attacks": 3}, **fields)
    return Sky([flyer("A")], [troops], jump_assault=rule).play(f"A: {order}")


@pytest.mark.parametrize(
    ("moves_as", "rule", "leaps"),
    [("jump infantry", True, True), ("jetbike", True, True), ("jetbike", False, False)]
    + [(slow, True, False) for slow in ("foot", "jetpack", "warp jump")],
)
def test_only_jump_infantry_and_jetbikes_leap_at_flyers(moves_as, rule, leaps):
    assert ("Squad leaps at A" in leap(moves_as=moves_as, rule=rule).options) == leaps


@pytest.mark.parametrize(("order", "each"), [("Escort", 1 / 18), ("Evasive Action", 1 / 36)])
def test_each_leaping_model_strikes_once_on_a_six(order, each):
    sky = leap(order)
    assert sky.play("Squad leaps at A", 5, 5, 4, 4).left("A") == 1
    kill = leap(order).mean_loss("Squad leaps at A", "A")
    disarmed_twice = (each / 2) ** 2  # a second lost weapon, with none left, brings it down too
    assert kill == pytest.approx(1 - (1 - each) ** 2 + disarmed_twice)


@pytest.mark.parametrize(("rerolls", "falls"), [(False, 1 / 2), (True, 1 / 4)])
def test_every_leaping_model_risks_a_wound_on_one_to_three(rerolls, falls):
    assert leap(rerolls_dangerous_terrain=rerolls).mean_loss("Squad leaps at A", "Squad") == pytest.approx(2 * falls)


def test_a_force_may_be_just_its_flyers():
    game = make_game("orders", scenario={"first": ["valkyrie"], "second": ["stormhawk", "corvus"]})
    assert (game.title, len(game.forces.flyers)) == ("First army against Second army", 3)
