"""Users' Stable-Baselines3 models as agents."""

from copy import deepcopy

import gymnasium
import numpy as np
import pytest
import torch
from pytest import approx
from sb3_contrib import MaskablePPO, RecurrentPPO
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecFrameStack, VecMonitor, VecNormalize

import flyer_env
from flyer_agents.vec_env import FlyerVecEnv
from flyer_env import InputError, MaskedActionWarning, load_agent
from flyer_env.envs.scoring import score

START = {"phase": "interception"}


def model_with(algorithm, environment, odds):
    model = algorithm("MlpPolicy", gymnasium.make(f"flyer_env/{environment}"), seed=0, device="cpu")
    model.policy.action_net.weight.data.zero_()
    model.policy.action_net.bias.data = torch.tensor(odds).float().log()
    return model


def test_a_model_is_scored_by_its_mix_and_not_by_its_likeliest_pick():
    model = model_with(PPO, "Tactics-v0", [34, 33, 33])
    assert list(load_agent(model).policy(START, "attacker").values()) == approx([0.34, 0.33, 0.33])
    assert flyer_env.exploitability(model) == approx(flyer_env.exploitability("blind"), abs=0.01)
    assert flyer_env.exploitability(model_with(PPO, "Tactics-v0", [1, 1e-9, 1e-9])) > 0.2


def test_a_mask_trained_model_is_always_given_its_mask():
    model = model_with(MaskablePPO, "Dogfight-v0", [2, 1, 1, *[1000] * 16])
    assert list(load_agent(model).policy(START, "defender").values()) == approx([0.5, 0.25, 0.25])


def test_a_model_without_masks_has_its_illegal_chances_spread():
    agent = load_agent(model_with(PPO, "Dogfight-v0", [3, 1e-9, 1e-9, 3, *[1e-9] * 15]))
    assert list(agent.policy(START, "defender").values()) == approx([4 / 6, 1 / 6, 1 / 6], abs=1e-6)


def test_loading_a_model_does_not_make_its_picks_repeat(tmp_path):
    model_with(PPO, "Tactics-v0", [1, 1, 1]).save(tmp_path / "model.zip")

    def picks():
        agent = load_agent(PPO.load(tmp_path / "model.zip", device="cpu"))
        return [agent.act(START, "attacker") for _ in range(30)]

    assert picks() != picks()


def test_a_value_learner_plays_its_best_action():
    model = DQN(
        "MlpPolicy", env := gymnasium.make("flyer_env/Tactics-v0", seat="attacker"), buffer_size=1, device="cpu"
    )
    action, _ = model.predict(env.reset(seed=0)[0], deterministic=True)
    assert list(load_agent(model).policy(START, "attacker").values()) == list(np.eye(3)[action])


def normalised_model(algorithm=MaskablePPO, **arguments):
    """With dropout and batch norm, and left in training mode."""

    def layer():
        return torch.nn.Sequential(torch.nn.BatchNorm1d(8), torch.nn.Dropout(0.5))

    envs = VecMonitor(VecNormalize(FlyerVecEnv("tactics", 8, seat="random")))
    shape = {"net_arch": [8], "activation_fn": layer}
    model = algorithm("MlpPolicy", envs, 0.05, batch_size=32, policy_kwargs=shape, seed=0, device="cpu", **arguments)
    model.learn(64).policy.set_training_mode(True)
    return model


@pytest.mark.parametrize(("algorithm", "arguments"), [(MaskablePPO, {"n_steps": 8}), (DQN, {"buffer_size": 99})])
def test_a_model_plays_as_its_owner_evaluates_it_and_is_left_alone(algorithm, arguments):
    model = normalised_model(algorithm, **arguments)
    policy, normaliser, game = model.policy, model.get_vec_normalize_env(), flyer_env.make_game("tactics")

    def everything():
        gradients = [None if each.grad is None else each.grad.numpy() for each in policy.parameters()]
        weights = [each.numpy() for each in policy.state_dict().values()]
        modes = [module.training for module in policy.modules()], normaliser.training
        return deepcopy([gradients, weights, modes, vars(normaliser.obs_rms), torch.get_rng_state().numpy()])

    @torch.no_grad()
    def as_evaluated(observations, masks):
        seen = normaliser.normalize_obs(observations)
        actions, _ = model.predict(seen, deterministic=True)  # which also leaves training mode
        return (
            np.eye(3)[actions] if algorithm is DQN else policy.get_distribution(torch.tensor(seen)).distribution.probs
        )

    before = everything()
    grade, payoff = flyer_env.exploitability(model), score(game, model, "uniform", 200, seed=0)
    np.testing.assert_equal(everything(), before)
    assert grade == approx(flyer_env.exploitability(as_evaluated), abs=1e-6)
    assert algorithm is DQN or grade != approx(flyer_env.exploitability(policy), abs=1e-4)
    assert payoff == score(game, as_evaluated, "uniform", 200, seed=0)


def test_a_model_that_was_loaded_without_its_statistics_is_refused(tmp_path):
    model = normalised_model(n_steps=8)
    model.save(file := tmp_path / "model.zip")
    with pytest.raises(InputError, match="Load it with its statistics"):
        load_agent(MaskablePPO.load(file, device="cpu"))
    restored = MaskablePPO.load(file, model.env, device="cpu")
    assert flyer_env.exploitability(restored) == flyer_env.exploitability(model)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda name: RecurrentPPO("MlpLstmPolicy", name), "recurrent"),
        (lambda name: PPO("MlpPolicy", VecFrameStack(make_vec_env(name), 2)), "frame stacking"),
        (lambda name: PPO("MlpPolicy", VecFrameStack(make_vec_env(name), 1)), "through VecFrameStack"),
        (lambda name: PPO("MlpPolicy", gymnasium.wrappers.NormalizeObservation(gymnasium.make(name))), "wrapper"),
        (
            lambda name: PPO("MlpPolicy", gymnasium.wrappers.TransformObservation(gymnasium.make(name), abs, None)),
            "ObservationWrapper",
        ),
        (lambda name: model_with(PPO, "Dogfight-v0", [-1] * 19), "NaN"),
    ],
)
def test_a_model_that_cannot_be_played_faithfully_is_refused_when_it_is_given(make, cause):
    model = make("flyer_env/Dogfight-v0")
    with pytest.raises(InputError, match=cause):
        gymnasium.make("flyer_env/Dogfight-v0", opponent=model)


def test_a_grade_gives_the_share_of_masked_picks_that_play_shows():
    model = model_with(PPO, "Dogfight-v0", [5, *[1] * 18])
    with pytest.warns(MaskedActionWarning, match="flatter") as caught:
        flyer_env.exploitability(model)
    envs, masked = FlyerVecEnv("dogfight", 500, seat="random", opponent=model), []
    observations = envs.reset()
    with pytest.warns(MaskedActionWarning) as in_play:
        for _ in range(10):
            observations, _, _, infos = envs.step(model.predict(observations)[0])
            masked += [info["illegal_action"] for info in infos]
    assert len(caught) == len(in_play) == 1
    assert float(str(caught[0].message).partition("%")[0]) == approx(100 * np.mean(masked), abs=4)


def test_a_model_of_another_game_is_refused():
    with pytest.raises(InputError, match="spaces are not those of the game"):
        flyer_env.exploitability(PPO("MlpPolicy", "CartPole-v1", device="cpu"))
