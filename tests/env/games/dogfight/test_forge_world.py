"""Forge World's roles, super-heavies and rules. The figures are worked by hand."""

import random
from itertools import product

import pytest
from pytest import approx

import flyer_env
from flyer_env.datasheets import Datasheet, flyers_in
from flyer_env.dice import RandomDice, odds_of
from flyer_env.errors import InputError
from flyer_env.exact import graph_of, solution_of
from flyer_env.games.dogfight import Dogfight, observation
from flyer_env.games.dogfight.budget import check_work, counted_losses
from flyer_env.games.dogfight.rules import advance, best_weapons
from flyer_env.games.dogfight.state import JINK, Phase
from flyer_env.rules.condition import FLARES, Condition, Crew, Fate
from flyer_env.rules.damage import DamageTable
from flyer_env.rules.damage import damage as damage_roll
from tests.env.combat.trials import (
    ATTACKER_FIRST,
    DEFENDER_FIRST,
    HEAD_ON,
    JINKED_AT,
    SIDE_ON,
    TAILING,
    attack_state,
    chance_that,
    damage,
    dies,
    flyer,
    gun,
    kills,
    mean_hits,
    whole,
)

SURE = gun("skyfire", strength=20)
"""It penetrates whenever it hits, which at BS 4 is two times in three."""
SUPER_HEAVY = ["invincible_behemoth"]
WEAK = {"strength": 6}


def test_the_sets():
    assert [len(flyers_in(name)) for name in ("all", "forge-world", "Forge World", "everything")] == [24, 45, 45, 69]
    assert len(flyer_env.make_games(attacker="forge-world", defender="dakkajet")) == 45


def test_every_flyer_is_found_by_name_and_survives_being_saved():
    for sheet in flyers_in("forge-world"):
        assert Datasheet.load(sheet.name) == sheet == Datasheet.load(sheet.model_dump(mode="json"))
    armed = Datasheet.load({"based_on": "thunderbolt", "add": ["6x Skystrike missile"]})
    assert (armed.weapons[-1].count, armed.weapons[-1].has("heatseeker")) == (6, True)


def test_every_pair_is_within_the_work_limit():
    for pair in product(flyers_in("everything"), repeat=2):
        check_work(pair, False, counted_losses(pair))


# The Interceptor


def test_an_interceptor_wins_a_level_table_five_times_in_six():
    solution = solution_of(Dogfight(flyer(SURE, role="interceptor"), flyer()))
    first = solution.tables[0]
    assert first.picks[0] == ("climb_and_pursue", "track_and_pursue", "track_and_climb")
    assert [*first.row, *first.column] == approx([1 / 3] * 6)
    ranges = [each for each in solution.choices if each.state["phase"] == "range"]
    assert sum(each.reach for each in ranges if each.seat == "attacker") == approx(5 / 6)


def test_the_value_of_an_interceptors_attack():
    game = Dogfight(flyer(gun(range=72, strength=10), role="interceptor"), flyer(armour="10/10/10"))
    assert solution_of(game).value == approx(385 / 648, abs=1e-12)


def test_only_the_attacker_sets_two_dice_and_only_in_two_tables():
    attacking, defending = flyer_env.make_game(attacker="xiphon"), flyer_env.make_game(defender="xiphon")
    keeps = [state for state in graph_of(attacking).states if state.phase is Phase.KEEP]
    assert {state.table for state in keeps} == {Phase.INTERCEPTION, Phase.MANOEUVRE}
    assert all(attacking.parse_state(attacking.public_state(state)) == state for state in keeps)
    assert len({attacking.observe(state, 0).tobytes() for state in keeps}) == len(keeps)
    assert attacking.signature == defending.signature == flyer_env.make_game().signature
    assert len(graph_of(attacking).states) <= attacking.size()
    with pytest.raises(InputError, match="only an attacking Interceptor"):
        defending.parse_state(attacking.public_state(keeps[0]))


def test_an_interceptors_dice_have_the_exact_odds():
    game = flyer_env.make_game(attacker="hell-blade")
    for picks in product(range(3), repeat=2):
        (keep,) = game.outcomes(game.start(), picks)
        assert game.advance(game.start(), picks, RandomDice(0)) == keep
        for actions in product(*(game.legal_actions(keep, seat) for seat in (0, 1))):
            rolled = odds_of(lambda dice, keep=keep, actions=actions: game.advance(keep, actions, dice))
            assert game.outcomes(keep, actions) == approx(rolled)


def test_the_generalist_flies_an_interceptor_in_both_games():
    matchup = {"attacker": "xiphon", "defender": "stormraven"}
    uniform = flyer_env.exploitability("uniform", **matchup)
    assert flyer_env.exploitability("generalist", **matchup) < uniform / 4
    assert flyer_env.exploitability("generalist", game="tactics", **matchup) < uniform / 4


@pytest.mark.parametrize(
    ("role", "head_on", "side_on"),
    [("interceptor", 7 / 9, 7 / 9), ("strike_fighter", 1 / 6, 2 / 3), ("utility_craft", 1 / 6, 1 / 6)],
)
def test_aim_by_role(role, head_on, side_on):
    shooter = flyer(gun(strength=20), role=role)
    assert [kills(shooter, flyer(), position) for position in (HEAD_ON, SIDE_ON)] == approx([head_on, side_on])


# The Air Leviathan


def test_defensive_weapons_fire_last_at_any_range_and_in_any_arc():
    leviathan = flyer(gun(strength=7, range=12, arc="front", count=5), role="air_leviathan")
    downs = 1 - (1 - 2 / 3 * 1 / 3) ** 5
    assert dies(flyer(), leviathan, TAILING, distance=48) == approx(downs)
    assert dies(flyer(SURE), leviathan, TAILING, distance=48, picks=DEFENDER_FIRST) == approx(downs / 3)
    assert dies(flyer(), leviathan, HEAD_ON, distance=12) == approx(1 - (1 - 1 / 6 * 1 / 3) ** 4)
    assert kills(leviathan, flyer(), {"attacker_turn": 90}) == 0


def test_a_stunned_leviathan_keeps_its_pursuit_and_has_no_defensive_weapons():
    game = Dogfight(flyer(), flyer(gun(strength=7, arc="front"), role="air_leviathan"))
    conditions = game.starting_conditions[0], game.starting_conditions[1]._replace(crew=Crew.STUNNED)
    assert not any(state.lead for state in game.outcomes(game.begin(conditions), (0, 0)))
    (ending,) = game.outcomes(attack_state(game)._replace(conditions=conditions), ATTACKER_FIRST)
    assert game.payoff(ending) == 0


# Super-heavies


def test_a_lascannon_hit_costs_a_super_heavy_five_sixths_of_a_hull_point():
    shooter, target = flyer(gun(ap=2)), flyer(gun("bomb"), hull_points=9, rules=SUPER_HEAVY)
    assert sum(lost * chance for lost, chance in damage(shooter, target).items()) == approx(2 / 3 * 5 / 6)
    assert not chance_that(lambda _, own: own.crew or not own.weapons, shooter, target, keep=whole)


def test_a_super_heavy_fires_everything_and_cannot_jink():
    guns = gun(count=6, **WEAK), gun("ordnance", name="Big", **WEAK)
    assert mean_hits(flyer(*guns, rules=SUPER_HEAVY)) == approx(2 / 3 * (6 + 11 / 6))
    game = Dogfight(flyer(rules=SUPER_HEAVY), flyer())
    pivots = [game.parse_state({"phase": "pivot", "distance": 36, "winner": s, "lead": False}) for s in game.seats]
    assert [JINK in game.legal_actions(state, seat) for seat, state in enumerate(pivots)] == [False, True]


# Other rules


def test_a_cluster_warhead_explodes_more_often():
    odds = damage_roll.odds(DamageTable(bonus=1, cluster_warhead=True), True)
    assert sum(chance for blow, chance in odds.items() if blow.fate is Fate.EXPLODED) == approx(193 / 648)


@pytest.mark.parametrize(
    ("weapon_rules", "rules", "position", "saves"),
    [
        (["terminal_tracking"], [], JINKED_AT, 1 / 4),
        (["terminal_tracking"], ["ravenwing"], JINKED_AT, 1 / 2),
        (["terminal_tracking"], ["daemon"], JINKED_AT, 1 / 3),
        (["auto_targeting"], [], JINKED_AT, 0),
        (["auto_targeting"], ["daemon_of_nurgle"], JINKED_AT, 1 / 3),
        (["ignores_cover"], ["flare_launcher"], JINKED_AT, 2 / 3),
        ([], ["flare_launcher"], SIDE_ON, 0),
        ([], ["agile", "evasive"], JINKED_AT, 2 / 3),
        ([], ["stealth", "night_shields", "disruption_pod"], SIDE_ON, 1 / 3),
        ([], ["caestus_ram"], HEAD_ON, 1 / 3),
        ([], ["caestus_ram"], SIDE_ON, 0),
        ([], ["dispersion_shield"], SIDE_ON, 1 / 6),
        ([], ["energy_shield", "daemon"], SIDE_ON, 1 / 2),
        (["interceptor"], ["decoy_launchers"], SIDE_ON, 1 / 2),
        ([], ["decoy_launchers"], SIDE_ON, 0),
    ],
)
def test_saves(weapon_rules, rules, position, saves):
    shooter = flyer(gun("skyfire", *weapon_rules, strength=20))
    assert kills(shooter, flyer(rules=rules), position) == approx(2 / 3 * (1 - saves))


@pytest.mark.parametrize(
    ("shooter", "position", "hits"),
    [
        (flyer(gun("heatseeker", **WEAK)), SIDE_ON, 8 / 9),
        (flyer(gun("primary_weapon", **WEAK)), HEAD_ON, 1 / 6 * 11 / 6),
        (flyer(gun(**WEAK), rules=["infrared_targeting"]), SIDE_ON, 7 / 9),
        (flyer(gun(**WEAK), rules=["unnatural_predator"]), SIDE_ON, 2 / 3 * 7 / 6),
        (flyer(gun(**WEAK), rules=["improvised_weapon_mount"]), TAILING, 1 / 6),
        (flyer(gun(**WEAK), rules=["lynx_sky_hunter"]), TAILING, 1 / 6),
        (flyer(gun(**WEAK), rules=["afterburner"]), TAILING, 0),
        (flyer(gun(**WEAK), bs=2, rules=["flyboss"]), SIDE_ON, 1 / 2),
        (flyer(gun(name="Big shoota", **WEAK), gun(**WEAK), bs=2, rules=["grot_gunner"]), SIDE_ON, 1 / 2 + 1 / 3),
        (
            flyer(gun(count=5, **WEAK), gun("independent_turret", count=2, **WEAK), rules=["independent_turret_fire"]),
            SIDE_ON,
            6 * 2 / 3,
        ),
    ],
)
def test_shooting(shooter, position, hits):
    assert mean_hits(shooter, position) == approx(hits)


def test_being_shot_at():
    assert kills(flyer(gun(strength=20)), flyer(rules=["aa_fire"]), HEAD_ON) == approx(2 / 3)
    assert kills(flyer(gun(**WEAK)), flyer(rules=["dispersion_shield"])) == approx(2 / 3 * 1 / 6 * 2 / 3)
    open_topped = flyer(gun("bomb"), hull_points=2, rules=["open_topped"])
    assert kills(flyer(SURE), open_topped) == approx(2 / 3 * (1 / 6 + 1 / 6 * 1 / 3))


def test_two_void_shields_take_the_first_hits():
    shielded = flyer(rules=["dual_void_shield_generator"], armour="1/1/1")
    assert kills(flyer(gun(shots=2)), shielded) == 0
    assert kills(flyer(gun(shots=3)), shielded) == approx((2 / 3) ** 3 * (2 / 3) ** 2)
    assert kills(flyer(gun(strength="D", shots=3)), shielded) == approx((2 / 3) ** 3 * 5 / 6)


def test_flares_last_for_one_dogfight_and_are_kept_until_they_help():
    pair = flyer(gun("skyfire", strength=20, shots=2)), flyer(rules=["flare_launcher"])
    assert kills(*pair, JINKED_AT) == approx(1 - (1 - 2 / 9) ** 2)
    kept = chance_that(lambda _, own: own.hull_points and not own.used, *pair, JINKED_AT, keep=Condition.rested)
    assert kept == approx(1 / 9)
    game = Dogfight(*pair)
    later = attack_state(game, JINKED_AT)._replace(conditions=(game.starting_conditions[0], Condition(1, used=FLARES)))
    odds = game.outcomes(later, ATTACKER_FIRST)
    assert sum(chance * game.payoff(ending) for ending, chance in odds.items()) == approx(1 - (1 - 1 / 3) ** 2)


@pytest.mark.parametrize("seed", range(12))
def test_the_three_ways_to_the_odds_agree(seed):
    """The solver's chain, every path of the dice, and the kernels' chances, by which the dice choose weapons here."""
    choose = random.Random(seed).choice
    rules = SUPER_HEAVY, ["dual_void_shield_generator"], ["flare_launcher", "dispersion_shield"], []
    guns = gun(strength=7, ap=1, arc="rear"), gun("cluster_warhead", "terminal_tracking", name="B", strength=10, ap=2)
    attacker = flyer(guns[1] | {"shots": 2}, hull_points=2, armour="10/10/10", rules=rules[seed // 3])
    defender = flyer(*guns, role="air_leviathan", hull_points=3, rules=rules[seed % 4])
    game = Dogfight(attacker, defender, keep=choose([None, whole]))
    position = choose([SIDE_ON, TAILING, SIDE_ON if defender.traits.super_heavy else JINKED_AT])
    state, picks = attack_state(game, position), choose([ATTACKER_FIRST, DEFENDER_FIRST])
    rolled = odds_of(lambda dice: game._settled(advance(dice, game.matchup, state, *picks, best_weapons)))
    assert game.outcomes(state, picks) == approx(rolled, abs=1e-12)
    firepower = []
    observation.work_out_firepower(game.matchup, state.conditions, firepower)
    assert firepower == approx(game.firepower[state.conditions], abs=1e-12)


# In the other games


@pytest.mark.parametrize(
    ("fields", "chance"),
    [
        ({"role": "interceptor"}, 161 / 191),
        ({"role": "air_leviathan"}, 30 / 191),
        ({"role": "utility_craft"}, 1 / 2),
        ({"role": "fighter", "rules": ["armoured_cockpit"]}, 10 / 31),
    ],
)
def test_the_roll_for_attacker(fields, chance):
    blue, red = ({"flyers": [{"datasheet": sheet}]} for sheet in (flyer(SURE, **fields), flyer(SURE, role="attack")))
    game = flyer_env.make_game("air-war", scenario={"table": False, "blue": blue, "red": red})
    (opting_in,) = game.outcomes(game.start(), (game.wait,) * 2)
    odds = game.outcomes(opting_in, (game.actions.index("fight"),) * 2)
    assert sum(each for state, each in odds.items() if state.now.seat == 0) == approx(chance)


def test_the_older_systems_know_their_aircraft_by_name():
    from flyer_env.games.altitude.scenario import Combatant
    from flyer_env.games.attack_run.scenario import Flyer as Raider
    from flyer_env.games.orders.units import Flyer

    thunderhawk = Raider.load({"based_on": "Thunderhawk"})
    assert (thunderhawk.lander, thunderhawk.structure_points, thunderhawk.capacity) == (True, 3, 30)
    assert Raider.load({"based_on": "vulture"}).vtol
    names = "Ork Fighta", "Ork Fighta with bombs", "Harpy", "Harridan", "manta"
    flyers = [Flyer.model_validate(name) for name in names]
    assert [(each.points, each.life) for each in flyers] == [(110, 1), (140, 1), (160, 4), (1000, 8), (2000, 10)]
    assert all(Combatant.model_validate(name).flies for name in names)
    assert Flyer.load({"based_on": "harpy", "points": 170}).points == 170
