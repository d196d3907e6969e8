import pickle
from collections import Counter

import icepool
import pytest
from icepool import d3, d6
from pytest import approx

import flyer_env
from flyer_env.dice import (
    Amount,
    DieNeeded,
    RandomDice,
    RecordedDice,
    Rule,
    Tape,
    odds_of,
    roll_off,
)


def chances(die):
    return approx({outcome: float(die.probability(outcome)) for outcome in die.outcomes()})


def six_rolls_again(dice):
    face = dice.roll()
    return face + dice.roll(sides=3) if face == 6 else face


@Rule
def best_of(dice, count):
    return max(dice.roll() for _ in range(count))


@pytest.mark.parametrize(
    ("rule", "die"),
    [
        (lambda dice: dice.roll() - dice.roll(), d6 - d6),
        (six_rolls_again, d6.map({6: 6 + d3})),
        (lambda dice: sum(dice.test(5) for _ in range(dice.roll(sides=3))), d3 @ (d6 >= 5)),
        (lambda dice: best_of(dice, 3) + best_of(dice, 2), d6.highest(3) + d6.highest(2)),
        (lambda dice: dice.pick([1, 0, 3]), icepool.Die({0: 1, 2: 3})),
        (Amount(4, 2).roll, 2 @ d6 + 4),
        (Amount(0, 6, 3).roll, 6 @ d3),
    ],
)
def test_exact_odds_agree_with_icepool_and_with_rolling(rule, die):
    odds = odds_of(rule)
    assert odds == chances(die)
    dice = RandomDice(1)
    seen = Counter(rule(dice) for _ in range(4000))
    assert set(seen) <= set(odds)
    assert {result: seen[result] / 4000 for result in odds} == approx(odds, abs=0.025)


@pytest.mark.parametrize("advantage", range(-7, 8))
def test_a_roll_off_rolls_ties_again(advantage):
    margin = (d6 + advantage - d6).reroll([0], depth="inf")
    assert roll_off.odds(advantage) == chances(margin > 0)


@pytest.mark.parametrize(("needed", "passes"), [(0, True), (1, True), (7, False)])
def test_a_certain_test_rolls_no_die(needed, passes):
    assert Tape([]).test(needed) is passes
    assert odds_of(lambda dice: dice.test(needed)) == {passes: 1}


def test_a_seed_fixes_the_dice():
    first, again, other = ([dice.roll() for _ in range(30)] for dice in map(RandomDice, (7, 7, 8)))
    assert first == again != other


def test_narration_tells_of_a_tie_and_its_second_roll():
    dice = RecordedDice(Tape([3, 4, 2, 1]))
    assert roll_off(dice, 1)
    assert flyer_env.make_game().narrate(dice.events) == [
        "roll-off [3], against [4], roll again, roll-off [2], against [1]"
    ]


def test_a_tape_that_runs_out_says_which_die_it_wants():
    with pytest.raises(DieNeeded) as needed:
        Amount(0, 2, 3).roll(Tape([1]), "shots")
    assert (needed.value.sides, needed.value.why) == (3, "shots")


@pytest.mark.parametrize("face", [0, 4, 1.5, "2"])
def test_a_tape_refuses_a_face_that_the_die_lacks(face):
    with pytest.raises(flyer_env.InputError, match="a D3 has no face"):
        Tape([face]).roll(sides=3)


def test_a_rule_pickles_as_itself():
    assert pickle.loads(pickle.dumps(roll_off)) is roll_off


@pytest.mark.parametrize(
    ("amount", "text", "mean", "most"),
    [(Amount(3), "3", 3, 3), (Amount(0, 1, 3), "D3", 2, 3), (Amount(4, 2), "2D6+4", 11, 16)],
)
def test_amounts(amount, text, mean, most):
    assert (str(amount), amount.mean, amount.most) == (text, mean, most)
