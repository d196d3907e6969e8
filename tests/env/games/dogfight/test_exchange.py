"""Angles, arcs, the order of fire, and the payoff."""

import pytest
from pytest import approx

from flyer_env.dice import Tape
from flyer_env.errors import InputError
from flyer_env.games.dogfight import Dogfight, Options, lineup
from tests.env.combat.trials import (
    ATTACKER_FIRST,
    BONUS,
    DEFENDER_FIRST,
    HEAD_ON,
    JINKED_AT,
    SIDE_ON,
    TAILING,
    attack_state,
    dies,
    flyer,
    gun,
    kills,
    mean_hits,
)

FULL, SNAP = 2 / 3, 1 / 6
JINKING = {"jinking": "attacker"}


@pytest.mark.parametrize(
    ("position", "fighter", "other", "skyfire"),
    [
        (HEAD_ON, SNAP, SNAP, FULL),
        ({"defender_turn": 30}, SNAP, SNAP, FULL),
        (SIDE_ON, FULL, SNAP, FULL),
        (TAILING, FULL, FULL, FULL),
        ({"attacker_turn": 30}, SNAP, SNAP, FULL),
        ({"attacker_turn": 90}, FULL, SNAP, FULL),
        ({"attacker_turn": 180}, SNAP, SNAP, FULL),
        (JINKING, SNAP, SNAP, SNAP),
    ],
)
def test_aim_by_angle(position, fighter, other, skyfire):
    light = gun(strength=6)
    assert mean_hits(flyer(light), position) == approx(fighter)
    assert mean_hits(flyer(light), position, fighter_skyfire=True) == approx(skyfire)
    for role in ("attack", "bomber"):
        assert mean_hits(flyer(light, role=role), position, fighter_skyfire=True) == approx(other)
        assert mean_hits(flyer(gun("skyfire", strength=6), role=role), position) == approx(skyfire)


@pytest.mark.parametrize(
    ("arc", "turns"),
    [("hull", [0]), ("front", [0, 30]), ("side", [90]), ("rear", [180]), ("turret", [0, 30, 90, 180])],
)
def test_arcs(arc, turns):
    def bearing(**options):
        shooter = flyer(gun(arc=arc))
        return [turn for turn in (0, 30, 90, 180) if kills(shooter, flyer(), {"attacker_turn": turn}, **options)]

    assert bearing() == turns
    assert bearing(arcs=False) == [0, 30, 90, 180]


def test_the_bonus_is_the_attackers_alone():
    assert dies(flyer(), flyer(gun()), picks=BONUS) == approx(FULL * 4 / 6)


@pytest.mark.parametrize(
    ("position", "distance", "chance"), [(TAILING, 12, 2 / 6), (TAILING, 18, 0), (SIDE_ON, 12, 0), (HEAD_ON, 12, 0)]
)
def test_an_aerial_strike_needs_a_tail_within_twelve_inches(position, distance, chance):
    assert kills(flyer(rules=["aerial_strike"]), flyer(), position, distance=distance) == approx(chance)


def test_an_aerial_strike_is_ap_2_and_uses_no_slot():
    assert kills(flyer(rules=["aerial_strike"]), flyer(hull_points=2), TAILING, distance=12) == approx(1 / 6 * 5 / 18)
    armed = flyer(gun(count=4), rules=["aerial_strike"])
    assert kills(armed, flyer(), TAILING, distance=12) == approx(1 - 4 / 6 * (5 / 9) ** 4)


def test_a_shaken_flyer_still_makes_its_aerial_strike():
    striker, target = flyer(rules=["aerial_strike"], hull_points=2), flyer(gun("skyfire", strength=12))
    survives = 1 - FULL * 2 / 18
    assert kills(striker, target, TAILING, distance=12, picks=DEFENDER_FIRST) == approx(survives * 2 / 6)


def test_drones_fire_before_either_flyer_and_the_winners_first():
    drones, guns = flyer(gun("interceptor_drone")), flyer(gun("skyfire"))
    assert dies(guns, drones) == approx(4 / 9)
    assert kills(guns, drones) == approx(5 / 9 * 4 / 9)
    assert kills(drones, drones) == approx(4 / 9)
    assert kills(drones, drones, picks=DEFENDER_FIRST) == approx(5 / 9 * 4 / 9)


def test_drones_keep_their_bs_when_their_flyer_jinks_and_allow_a_jink_save():
    drones = flyer(gun("interceptor_drone", bs=2), role="bomber")
    assert kills(drones, flyer(), JINKING) == approx(2 / 6 * 4 / 6)
    assert kills(drones, flyer(), JINKED_AT) == approx(2 / 6 * 4 / 6 / 2)


def test_drones_can_shake_the_winner_before_it_fires():
    winner, loser = flyer(gun(strength=12), hull_points=2), flyer(gun("interceptor_drone", strength=12))
    assert kills(winner, loser) == approx((1 - FULL) * FULL + FULL * 14 / 18 * SNAP)


@pytest.mark.parametrize("rule", ["supersonic", "strafing_run"])
def test_the_tables_rules_change_nothing(rule):
    shooter = flyer(gun(), rules=[rule])
    assert kills(shooter, flyer()) == approx(4 / 9)
    assert dies(shooter, flyer()) == 0


def payoff_after(faces, attacker, defender, **options):
    game = Dogfight(attacker, defender, Options(**options))
    dice = Tape(faces)
    ending = game.advance(attack_state(game), ATTACKER_FIRST, dice)
    assert game.is_over(ending)
    assert not dice.remaining
    return game.payoff(ending)


GLANCE, MISS, FALL = [3, 3], [1], [4]


@pytest.mark.parametrize(
    ("faces", "weight", "payoff"),
    [
        (MISS + MISS, 0.5, 0),
        (GLANCE + MISS, 0.5, 0.5 / 4),
        (GLANCE + MISS, 0, 0),
        (GLANCE + GLANCE + FALL, 0.5, 0.5 / 4 - 1),
        (GLANCE + GLANCE + FALL, 1, 1 / 4 - 1),
    ],
)
def test_payoff(faces, weight, payoff):
    assert payoff_after(faces, flyer(gun()), flyer(gun(), hull_points=4), damage_weight=weight) == approx(payoff)


@pytest.mark.parametrize(
    ("left", "faces", "payoff"), [(2, MISS, 0), (2, GLANCE, 0.5 / 4), (1, GLANCE + FALL, 1 - 0.5 * 3 / 4)]
)
def test_a_flyer_that_starts_damaged_counts_new_loss_only(left, faces, payoff):
    assert payoff_after(faces, flyer(gun()), flyer(hull_points=4, condition={"hull_points": left})) == approx(payoff)


def test_weapons_lost_or_spent_beforehand_do_not_fire():
    condition = {"weapons_lost": ["gun"], "weapons_spent": ["Missile", "Missile"]}
    shooter = flyer(gun(count=2), gun("one_use", name="Missile", count=3), condition=condition)
    assert kills(shooter, flyer()) == approx(1 - (5 / 9) ** 2)


def test_disengaging_costs_nothing():
    game = Dogfight(flyer(gun()), flyer(hull_points=3, condition={"hull_points": 1}))
    state = game.parse_state({"phase": "range", "winner": "attacker", "lead": False})
    (ending,) = game.outcomes(state, (game.action_index(state, 0, "disengage"), game.wait))
    assert game.is_over(ending)
    assert game.payoff(ending) == 0


@pytest.mark.parametrize("weight", [-0.1, 1.1, float("nan"), "much", None])
def test_a_bad_damage_weight_is_refused(weight):
    with pytest.raises(InputError, match="damage_weight"):
        lineup(damage_weight=weight)
