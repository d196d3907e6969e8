"""The manual's worked example, plain and compiled."""

import random
from functools import cache

import numpy as np
import pytest

from examples.duel import GUNS, MISSILE, WAIT, Duel
from flyer_env import make_batch
from flyer_env.dice import RecordedDice, Tape
from flyer_env.engine.batch import Battles, Task
from flyer_env.engine.generator import SeededDice

GAME = Duel()


def test_it_plays_from_a_tape_and_is_told_from_its_events():
    state, dice = GAME.start(), RecordedDice(Tape([3, 3, 4]))
    for actions in (WAIT, WAIT), (MISSILE, WAIT), (WAIT, GUNS):
        assert GAME.parse_state(GAME.public_state(state)) == state
        state = GAME.advance(state, actions, dice)
    assert (state.over, GAME.payoff(state)) == (True, 1)
    assert GAME.narrate(dice.events) == [
        "Hawk fires its missile: to hit on 3+ [3], hull points down to 1",
        "Drake fires its guns: to hit on 4+ [3]",
        "Hawk fires its guns: to hit on 4+ [4], hull points down to 0",
    ]


@pytest.mark.parametrize("seed", range(10))
def test_the_same_dice_give_the_same_states_plain_and_compiled(seed):
    state, dice, rng, battles = GAME.start(), SeededDice(seed=seed), random.Random(seed), Battles([GAME.start()], 1)
    battles.stock.seeds[0] = seed
    while not state.over:
        actions = tuple(map(rng.choice, state.options))
        state = GAME.advance(state, actions, dice)
        battles.run(Task.ADVANCE, np.zeros(1, np.int64), np.array([actions]))
        assert (battles.state(0), battles.stock.seeds[0]) == (state, dice.seed)


def test_a_batch_has_the_mean_payoff_that_the_exact_odds_give():
    @cache
    def value(state):
        if state.over:
            return GAME.payoff(state)
        actions = tuple(next(iter(GAME.scripted(state, seat))) for seat in (0, 1))
        return sum(chance * value(after) for after, chance in GAME.outcomes(state, actions).items())

    batch = make_batch(GAME, 40_000, seed=0)
    step = batch.reset()
    assert np.array_equal(step.observations[0, 0], GAME.observe(batch.state(0), 0))
    assert batch.play_out()[:, 0].mean() == pytest.approx(value(GAME.start()), abs=0.01)
