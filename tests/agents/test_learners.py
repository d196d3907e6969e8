import numpy as np
import pytest
import torch

import flyer_env
from flyer_agents import Config, RunFolder, train
from flyer_agents.learners import LEARNERS, make_learner
from flyer_agents.learners.counts import Counts
from flyer_agents.training import prepared, stages_of
from flyer_env import InputError
from flyer_env.exact import Solution, solution_of
from flyer_env.exact.induction import NOBODY, evaluate
from flyer_env.opponents import make_agent

TINY = {"steps": 768, "steps_per_update": 256, "num_envs": 16, "batch_size": 128, "hidden": [16], "opponent": "uniform"}
BLIND = 0.0686


@pytest.mark.parametrize(
    ("config", "bound"),
    [
        ({"algo": "minimax-q", "steps": 5e6}, 0.002),
        ({"algo": "fitted-q", "steps": 5e6, "steps_per_update": 250_000, "hidden": [64, 64]}, BLIND / 5),
        ({"algo": "mmd", "steps": 8e6, "hidden": [64, 64], "learning_rate": 0.01}, BLIND / 2),
        ({"algo": "ppo", "steps": 4e6, "batch_size": 512, "learning_rate": 0.01}, BLIND / 2),
    ],
    ids=["minimax-q", "fitted-q", "mmd", "ppo"],
)
def test_a_short_run_nears_the_equilibrium(config, bound, tmp_path):
    result = train(config | {"stages": 3}, tmp_path)
    assert result["exploitability"] == pytest.approx(flyer_env.exploitability(tmp_path))
    assert result["exploitability"] < bound


@pytest.mark.parametrize(
    ("flyers", "blind"),
    [({}, BLIND), ({"attacker": "night-scythe", "defender": "doom-scythe"}, 0.0366)],
    ids=["usual", "disengaging is tempting"],
)
def test_a_best_response_finds_most_of_the_gain(flyers, blind, tmp_path):
    config = {"algo": "best-response", "settings": flyers, "steps": 150_000, "steps_per_update": 4096, "stages": 2}
    result, exact = train(config, tmp_path), flyer_env.exploitability("blind", **flyers)
    assert result["exact_exploitability"] == pytest.approx(exact)
    assert exact == pytest.approx(blind, abs=1e-3)
    assert exact / 2 < result["exploitability"] < exact


@pytest.mark.parametrize("algo", LEARNERS)
def test_no_learner_asks_the_solver(algo, monkeypatch):
    config, games = prepared(Config.load(TINY | {"algo": algo, "settings": {"damage_weight": 0.123}}))
    monkeypatch.delattr(Solution, "__init__")
    learner = make_learner(config, games)
    before = learner.agent().playing(games[0]).table()
    learner.learn(stages_of(learner)[0])
    assert (learner.agent().playing(games[0]).table() != before).any()
    with pytest.raises(TypeError):
        solution_of(games[0])


def test_the_critic_knows_nothing_until_it_plays_and_then_nears_the_truth():
    solution, counts = flyer_env.solve(), Counts(flyer_env.make_game(), exploring_starts=0.5)
    uniform = flyer_env.load_agent("uniform").table()
    assert not counts.model().chance.any()
    counts.play(uniform, 5_000_000, np.random.default_rng(0))
    nodes = solution.graph.unfinished
    counted, exact = (evaluate(game, uniform, NOBODY)[0][:nodes] for game in (counts.model(), solution.graph.arrays))
    assert 0 < np.abs(counted - exact).max() < 0.015


@pytest.mark.parametrize("algo", LEARNERS)
def test_a_stopped_run_resumes_and_ends_as_an_unbroken_one(algo, tmp_path):
    def stop(share, metrics):
        raise KeyboardInterrupt

    config = TINY | {"algo": algo, "seed": 7} | ({"num_envs": 8} if algo == "self-play" else {})  # SOAP's axes turn
    train(config, tmp_path / "whole")
    train(config | {"seed": 8}, tmp_path / "other")
    with pytest.raises(KeyboardInterrupt):
        train(config, tmp_path / "broken", watch=stop)
    shares = []
    train(config, tmp_path / "broken", watch=lambda share, metrics: shares.append(share))
    whole, other, resumed = (
        (tmp_path / run / "agent.safetensors").read_bytes() for run in ("whole", "other", "broken")
    )
    assert len(shares) == 2 and resumed == whole != other
    assert [row["steps"] for row in RunFolder(tmp_path / "broken").metrics()] == [256, 512, 768]


@pytest.mark.parametrize("algo", ["self-play", "ppo-plain", "best-response"])
def test_a_batch_that_does_not_divide_an_update_logs_the_steps_that_it_played(algo, tmp_path):
    train(TINY | {"algo": algo, "steps": 100, "steps_per_update": 33, "batch_size": 48}, tmp_path)
    assert [row["steps"] for row in RunFolder(tmp_path).metrics()] == [48, 96, 144]


@pytest.mark.parametrize("algo", ["ppo", "best-response"])
def test_a_game_too_large_to_solve_is_graded_by_matches(algo, tmp_path, monkeypatch):
    monkeypatch.setattr("flyer_agents.grading.GAMES_AFTER_A_STAGE", 4)
    monkeypatch.setattr("flyer_agents.grading.GAMES_AT_THE_END", 4)
    result = train(TINY | {"algo": algo, "game": "attack-run", "steps": 256}, tmp_path)
    assert set(result["against"]) == {"uniform", "scripted"}
    won = result["against"]["uniform"]
    bound = (None, None) if algo == "ppo" else (max(0, won["mean_payoff"]), won["standard_error"])
    assert (result["exploitability"], result.get("standard_error")) == bound


def test_a_response_that_loses_bounds_the_exploitability_at_zero(tmp_path):
    assert train(TINY | {"algo": "best-response", "opponent": "nash", "steps": 256}, tmp_path)["exploitability"] == 0


@pytest.mark.parametrize("algo", ["ppo", "mmd", "fitted-q"])
def test_one_network_trains_on_several_matchups(algo, tmp_path):
    flyers = ["stormhawk", "heldrake"]
    result = train(TINY | {"algo": algo, "settings": {"attacker": flyers}, "random_matchups": 1}, tmp_path)
    assert result["exploitability"] == pytest.approx(np.mean([flyer_env.exploitability(tmp_path, a) for a in flyers]))


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
@pytest.mark.parametrize("algo", ["ppo", "mmd", "fitted-q", "ppo-plain", "best-response"])
def test_a_gpu_run_resumes_on_the_cpu(algo, tmp_path):
    with pytest.raises(ZeroDivisionError):
        train(TINY | {"algo": algo, "device": "cuda"}, tmp_path, watch=lambda *_: 1 / 0)
    assert train(TINY | {"algo": algo}, tmp_path)["steps"] == 768


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ({"device": "abacus"}, "device"),
        ({"algo": "minimax-q", "game": "attack-run"}, "use ppo"),
        ({"game": "attack-run", "random_matchups": 1}, "random_matchups"),
        ({"algo": "best-response", "opponent": "nobody"}, "nobody"),
    ],
)
def test_a_run_that_cannot_start_leaves_no_folder(config, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        train(config, tmp_path / "run")
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize("flyers", ["test", "forge-world", "invented"])
def test_the_generalist_beats_blind_on_flyers_that_it_never_met(flyers):
    games = flyer_env.make_games(matchups=flyer_env.benchmark_matchups(flyers)[::6])
    generalist, blind = (
        np.mean([solution_of(game).exploitability(make_agent(name, game).table()) for game in games])
        for name in ("generalist", "blind")
    )
    assert generalist < blind / 2


def test_the_generalist_plays_with_elective_rules():
    matchup = {"attacker": "heldrake", "defender": "dakkajet", "electives": True}
    assert flyer_env.exploitability("generalist", **matchup) < flyer_env.exploitability("uniform", **matchup) / 4
