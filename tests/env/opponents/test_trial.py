"""How a search shares one decision's simulations among its options."""

import numpy as np
import pytest

from flyer_env.planning.trial import Trial

WAIT = np.array([99])


def finished(means, simulations, noise, seed=0, prior=None, halves=True):
    """A trial of an open choice whose options have these true values, and how often each was tried."""
    chance, count = np.random.default_rng(seed), len(means)
    priors = [np.full(count, 1 / count) if prior is None else np.array(prior), np.ones(1)]
    trial = Trial(
        [np.arange(count), WAIT], priors, np.arange(simulations, dtype=np.uint64), replies=True, halves=halves
    )
    tried = np.zeros(count, int)
    while trial.heats_left:
        pairs, _ = trial.heat(0)
        tried += np.bincount(pairs[:, 0], minlength=count)
        trial.record(np.array(means)[pairs[:, 0]] + noise * chance.standard_normal(len(pairs)))
    return trial, tried


def choice(trial):
    return trial.options[0][trial.mixes()[0].argmax()]


def test_heats_find_the_best_option_more_often_than_even_shares_do_and_spend_no_more():
    means, found = [0.0, 0.05, *[-0.3] * 6], {True: 0, False: 0}
    for seed in range(300):
        for halves in found:
            trial, tried = finished(means, 256, 0.3, seed, halves=halves)
            found[halves] += choice(trial) == 1
            assert tried.sum() <= 256
    assert found[True] > found[False] + 15


def test_a_clear_winner_ends_the_trial_after_one_heat():
    trial, tried = finished([0, 0, 0, 1], 128, 0.01)
    assert choice(trial) == 3 and tried.tolist() == [16] * 4


@pytest.mark.parametrize(("lead", "chosen"), [(0, 0), (0.3, 1)])
def test_an_unlikely_option_is_taken_only_if_it_is_clearly_better(lead, chosen):
    assert {choice(finished([0, lead], 64, 0.2, seed, [1, 1e-6])[0]) for seed in range(20)} == {chosen}


@pytest.mark.parametrize("seat", [0, 1])
def test_options_meet_the_same_dice_and_a_later_heat_has_new_ones(seat):
    trial = Trial([np.arange(4), WAIT], [np.ones(4) / 4, np.ones(1)], np.arange(32), replies=True, halves=True)
    pairs, dice = trial.heat(seat)
    assert set(pairs[:, 1 - seat]) == {99} and dice.reshape(4, 4).tolist() == [[0, 1, 2, 3]] * 4
    trial.record(np.eye(4).ravel())
    assert trial.heat(seat)[1].reshape(2, 8).tolist() == [list(range(4, 12))] * 2
