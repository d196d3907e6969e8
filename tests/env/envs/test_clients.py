"""Other libraries, unchanged, on every game."""

import json
import multiprocessing
import pickle
from copy import deepcopy

import gymnasium
import numpy as np
import pytest
import supersuit
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecMonitor
from torchrl.data import Unbounded
from torchrl.envs import GymEnv, PettingZooWrapper, check_env_specs, default_info_dict_reader

import flyer_env
from flyer_agents.vec_env import FlyerVecEnv, SelfPlayVecEnv

# Importing TorchRL makes "spawn" the default for the whole process, which would slow every other test's workers.
multiprocessing.set_start_method(None, force=True)

every_game = pytest.mark.parametrize("name", flyer_env.GAMES)
pytestmark = pytest.mark.filterwarnings(
    "ignore::flyer_env.MaskedActionWarning",
    "ignore:PettingZoo in TorchRL is tested using",
    "ignore:The `render_mode` attribute is not defined",  # SuperSuit hides it from Stable-Baselines3
    "ignore:.*use of fork:DeprecationWarning",
)
BRIEFLY = {"n_steps": 8, "batch_size": 16, "n_epochs": 1, "device": "cpu"}


def id_of(name):
    return f"flyer_env/{flyer_env.GAMES[name].environment}"


@pytest.mark.parametrize(
    ("name", "kind", "details"),
    [*((name, "sync", True) for name in flyer_env.GAMES), ("dogfight", "sync", False), ("air-war", "async", True)],
)
def test_gymnasiums_vectors_batch_the_info_to_the_end_of_a_game(name, kind, details):
    envs = gymnasium.make_vec(id_of(name), 2, kind, {"autoreset_mode": "SameStep"}, details=details)
    generator, (_, info) = np.random.default_rng(0), envs.reset(seed=0)
    while "final_obs" not in info:
        actions = np.array([generator.choice(np.flatnonzero(mask)) for mask in info["action_mask"]])
        observations, _, _, _, info = envs.step(actions)
    envs.close()
    assert observations in envs.observation_space and ("state" in info["final_info"]) == details


@every_game
def test_the_state_in_info_is_json_and_starts_a_game(name):
    env = gymnasium.make(id_of(name), details=True)
    observation, info = env.reset(seed=0)
    for state in info["state"], json.loads(json.dumps(dict(info["state"]))):
        assert (env.reset(options={"state": state})[0] == observation).all()


@every_game
def test_stable_baselines_learns_and_is_told_of_the_game_that_ended(name):
    envs = FlyerVecEnv(name, 2, details=True)
    assert MaskablePPO("MlpPolicy", envs, seed=0, **BRIEFLY).learn(16).num_timesteps == 16
    ended = np.zeros(2, bool)
    while not ended.any():
        _, _, ended, infos = envs.step(envs.action_masks().argmax(axis=1))
    game, row = envs.get_attr("game")[0], ended.argmax()
    assert infos[row]["state"] != envs.reset_infos[row]["state"]
    assert infos[row]["action_mask"].sum() == infos[row]["action_mask"][game.wait] == 1


@every_game
def test_supersuit_wraps_and_feeds_stable_baselines(name):
    env = supersuit.agent_indicator_v0(supersuit.clip_reward_v0(flyer_env.parallel_env(name)))
    env = supersuit.black_death_v3(supersuit.frame_stack_v1(supersuit.dtype_v0(env, np.float32), 2))
    envs = supersuit.concat_vec_envs_v1(supersuit.pettingzoo_env_to_vec_env_v1(env), 2, base_class="stable_baselines3")
    assert PPO("MlpPolicy", VecMonitor(envs), **BRIEFLY).learn(32).num_timesteps == 32


@every_game
def test_torchrl_opens_both_forms(name):
    masks = Unbounded(len(flyer_env.make_game(name).actions), dtype=torch.int8)
    single = GymEnv(id_of(name), categorical_action_encoding=True)
    single.auto_register_info_dict(info_dict_reader=default_info_dict_reader(["action_mask"], [masks]))
    parallel = PettingZooWrapper(flyer_env.parallel_env(name), use_mask=True, return_state=True, seed=0)
    for env in single, parallel:
        check_env_specs(env)
        assert env.rollout(10_000)["next", "done"][-1].all()


def rewards(env):
    """What 150 steps of the first action pay, in any form of the Dogfight."""
    if hasattr(env, "possible_agents"):
        return [env.step(dict.fromkeys(env.agents, 0))[1] if env.agents else env.reset() and 0 for _ in range(150)]
    if hasattr(env, "num_envs"):
        return [env.step(np.zeros(env.num_envs, int))[1].tolist() for _ in range(150)]
    return [step[1] if not (step := env.step(0))[2] else env.reset() and step[1] for _ in range(150)]


def in_a_fork(env):
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe()
    (child := context.Process(target=lambda: theirs.send(rewards(env)))).start()
    child.join()
    assert child.exitcode == 0
    return ours.recv()


FORMS = {
    "single": lambda: gymnasium.make(id_of("dogfight")),
    "parallel": flyer_env.parallel_env,
    "folded": lambda: gymnasium.make_vec(id_of("dogfight"), 2),
    "plain": lambda: gymnasium.make_vec(id_of("dogfight"), 2, render_mode="rgb_array"),
    "stable baselines": lambda: FlyerVecEnv("dogfight", 2),
    "self-play": lambda: SelfPlayVecEnv("dogfight", 2),
}


@pytest.mark.parametrize("form", FORMS)
def test_copies_roll_their_own_dice_and_leave_the_originals_alone(form):
    def seeded(env):
        _ = (env.seed(0), env.reset()) if hasattr(env, "seed") else env.reset(seed=0)
        return env

    env = FORMS[form]()
    expected, stored = rewards(seeded(env)), pickle.dumps(seeded(env))
    copies = [deepcopy(env), deepcopy(env), pickle.loads(stored), pickle.loads(stored)]
    played = [*map(rewards, copies), in_a_fork(env), in_a_fork(env), expected]
    assert len(set(map(str, played))) == len(played)
    assert rewards(env) == rewards(seeded(copies[0])) == expected


def test_supersuits_copies_differ_until_they_are_seeded():
    envs = supersuit.concat_vec_envs_v1(supersuit.pettingzoo_env_to_vec_env_v1(flyer_env.parallel_env()), 2)

    def played(seed):
        envs.reset(seed=seed)
        return np.array([envs.step(np.zeros(4, int))[1] for _ in range(150)]).T.tolist()

    first, _, second, _ = played(None)
    assert first != second and played(0) == played(0)


@pytest.mark.parametrize("form", FORMS)
def test_masked_actions_bring_one_warning(form):
    (env := FORMS[form]()).reset()
    with pytest.warns(flyer_env.MaskedActionWarning) as caught:
        rewards(env)
    assert len(caught) == 1
