"""The lower bound on exploitability, against the exact figure."""

import numpy as np
import pytest

import flyer_env
from flyer_agents import Config, challenge, estimate_exploitability
from flyer_agents.learners.reply import Reply
from flyer_env.opponents import make_agent


@pytest.fixture
def no_torch(monkeypatch):
    monkeypatch.setattr(challenge, "find_spec", lambda name: None)


def test_the_bound_finds_most_of_the_exact_figure_and_no_more():
    bound, exact = estimate_exploitability("uniform", seconds=1), flyer_env.exploitability("uniform")
    assert 0.8 * exact < bound.exploitability_at_least < exact + 3 * bound.standard_error
    assert bound.trials["trained reply"].mean_payoff > 0.3 * exact and bound.training_steps


def test_the_winner_is_scored_on_fresh_games_and_a_seed_repeats_it(no_torch):
    bound = estimate_exploitability("blind", seconds=0.1, seed=1)
    assert bound.exploitability_at_least not in [trial.mean_payoff for trial in bound.trials.values()]
    assert bound == estimate_exploitability("blind", seconds=0.1, seed=1)
    assert bound.notes == [challenge.NO_TORCH] and "trained reply" not in bound.trials


def test_a_challenger_that_loses_gives_zero(no_torch, monkeypatch):
    monkeypatch.setattr(challenge._Contest, "search", lambda *_: challenge._Challenger("uniform", 0, 0.01))
    monkeypatch.setattr(challenge, "READY_MADE", ())
    bound = estimate_exploitability("nash", seconds=0.1)
    assert bound.trials["search"].mean_payoff < 0 and bound.exploitability_at_least == 0 < bound.standard_error


def test_a_reply_can_start_as_the_generalist():
    game = flyer_env.make_game("attack-run")
    start, config = make_agent("generalist", game), Config(algo="best-response", num_envs=2, hidden=(4,))
    saved = Reply(config, [game], start, "scripted").agent()
    assert all(np.array_equal(saved.tensors[name], weights) for name, weights in start.weights.items())
    assert saved.playing(game).hidden == start.hidden


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"seconds": 0}, "above 0"),
        ({"seconds": float("nan")}, "above 0"),
        ({"seconds": 1e9}, "limit"),
        ({"seed": -1}, "a seed"),
        ({"agent": "adaptive"}, "no fixed policy"),
    ],
)
def test_bad_input_is_refused(asked, cause):
    with pytest.raises(flyer_env.InputError, match=cause):
        estimate_exploitability(**{"agent": "uniform"} | asked)
