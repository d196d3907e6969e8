"""Users' Stable-Baselines3 models as agents. None is trained: their last layer is set by hand."""

import gymnasium
import numpy as np
import pytest
import torch
from pytest import approx
from sb3_contrib import MaskablePPO
from stable_baselines3 import DQN, PPO

import flyer_env
from flyer_env import InputError, load_agent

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


def test_a_model_of_another_game_is_refused():
    with pytest.raises(InputError, match="spaces are not those of the game"):
        flyer_env.exploitability(PPO("MlpPolicy", "CartPole-v1", device="cpu"))
