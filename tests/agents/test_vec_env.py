from functools import partial

import gymnasium
import numpy as np
import pytest
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.utils import get_action_masks
from stable_baselines3 import PPO
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.vec_env import DummyVecEnv, SubprocVecEnv, VecMonitor

import flyer_env
from flyer_agents.vec_env import FlyerVecEnv, SelfPlayVecEnv
from flyer_env.envs.scoring import score

pytestmark = pytest.mark.filterwarnings("ignore::flyer_env.MaskedActionWarning")


@pytest.mark.parametrize(("algorithm", "name"), [(PPO, "Tactics-v0"), (MaskablePPO, "Dogfight-v0")])
def test_stock_algorithms_train_on_the_gymnasium_environments(algorithm, name):
    model = algorithm("MlpPolicy", gymnasium.make(f"flyer_env/{name}"), n_steps=64, seed=0, device="cpu")
    before = flyer_env.exploitability(model)
    assert flyer_env.exploitability(model.learn(128)) != before


def test_maskable_ppo_learns_on_the_native_vec_env():
    env = VecMonitor(FlyerVecEnv("dogfight", 256, seat="random", opponent="uniform"))
    model = MaskablePPO("MlpPolicy", env, 3e-3, n_steps=8, batch_size=512, n_epochs=2, gamma=1, seed=0, device="cpu")
    model.set_logger(Logger(None, []))
    assert score(flyer_env.make_game(), model.learn(30_000), "uniform", 20_000, seed=0).mean_payoff > 0.04
    assert model.ep_info_buffer


def test_masks_reach_spawned_workers():
    env = SubprocVecEnv([partial(gymnasium.make, "flyer_env:flyer_env/Dogfight-v0")], start_method="spawn")
    try:
        env.reset()
        assert np.flatnonzero(get_action_masks(env)[0]).tolist() == [0, 1, 2]
    finally:
        env.close()


@pytest.mark.parametrize("kind", [FlyerVecEnv, SelfPlayVecEnv])
def test_a_seed_repeats_and_endings_are_kept(kind):
    env = kind("dogfight", 20)

    def played():
        env.seed(1), env.reset()
        return [env.step(np.zeros(env.num_envs, int)) for _ in range(6)]

    steps = played()
    np.testing.assert_equal(played(), steps)
    for _, _, ended, infos in steps:
        assert ["terminal_observation" in info for info in infos] == ended.tolist()


RANGE = {"state": {"phase": "range", "winner": "attacker", "lead": True}}


def both_kinds(**arguments):
    stock = DummyVecEnv([lambda: gymnasium.make("flyer_env/Dogfight-v0", **arguments).unwrapped] * 3)
    return FlyerVecEnv("dogfight", 3, **arguments), stock


@pytest.mark.parametrize("details", [False, True])
def test_options_and_endings_are_as_in_dummy_vec_env(details):
    def course(env):
        env.set_options([RANGE, RANGE, {}])
        seen = [env.reset(), list(env.reset_infos), env.env_method("reset", indices=2, options=RANGE)]
        seen += [env.step(np.array([12, 5, 5])), env.reset_infos[0], env.env_method("action_masks", indices=[1, 0])]
        return [*seen, env.reset()]

    np.testing.assert_equal(*map(course, both_kinds(details=details)))


def test_attributes_and_methods_reach_only_the_games_that_are_meant():
    for env in both_kinds(details=True, opponent=lambda _, masks: np.eye(19)[[0] * len(masks)]):
        env.set_attr("label", "all"), env.set_attr("label", "last", indices=2), env.set_attr("strict", True, 1)
        assert env.get_attr("label") == ["all", "all", "last"] and env.get_attr("strict", [1, 2]) == [True, False]
        assert env.get_attr("game", 0)[0].name == "dogfight" and not env.has_attr("nothing")
        env.env_method("set_opponent", lambda _, masks: np.eye(19)[[1] * len(masks)], indices=[1])
        env.reset()
        first, second, third = (info["picks"]["defender"] for info in env.step(np.array([18, 0, 18]))[-1])
        assert first == third != second
        env.reset()
        with pytest.raises(flyer_env.InputError, match="masked"):
            env.step(np.array([0, 18, 0]))


def test_self_play_pays_each_seat_its_own_reward():
    env = SelfPlayVecEnv("dogfight", 2000)
    env.seed(0)
    is_attacker = env.reset()[:, 5] == 1
    rewards = sum(env.step(np.zeros(4000, int))[1] for _ in range(5))
    assert (rewards[is_attacker] == -rewards[~is_attacker]).all() and rewards[is_attacker].mean() > 0.05
