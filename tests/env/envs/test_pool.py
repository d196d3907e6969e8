"""A pool of opponents, in the single, vector and Stable-Baselines3 forms."""

import pickle
from collections import Counter

import gymnasium
import numpy as np
import pytest

from flyer_agents.vec_env import FlyerVecEnv
from flyer_env import InputError

TACTICS = "flyer_env/Tactics-v0"
NAMES = ("head_for_the_clouds", "circle", "break_left"), ("loop", "barrel_roll", "hold_steady")


def always_first(observations, masks):
    return np.eye(3)[[0] * len(masks)]


def always_second(observations, masks):
    return np.eye(3)[[1] * len(masks)]


POOL = {always_first: 3, always_second: 1, "uniform": 0}


def check(games):
    """Each is the members named and the picks made in one game."""
    for steps in games:
        assert all(member == steps[0][0] and pick in NAMES[member] for member, pick in steps)
    drawn = Counter(steps[0][0] for steps in games)
    assert drawn[0] / len(games) == pytest.approx(0.75, abs=0.07)


def test_one_member_plays_each_whole_game_in_a_single_environment():
    env, games = gymnasium.make(TACTICS, opponent=POOL, details=True), []
    for seed in range(400):
        env.reset(seed=seed), games.append([])
        done = False
        while not done:
            *_, done, _, info = env.step(0)
            games[-1].append((info["opponent"], info["picks"]["defender"]))
    check(games)
    copy = pickle.loads(pickle.dumps(env))
    assert [copy.reset(seed=seed)[1]["opponent"] for seed in range(20)] == [steps[0][0] for steps in games[:20]]


def test_one_member_plays_each_whole_game_in_stable_baselines_form():
    envs, games, open_games = FlyerVecEnv("tactics", 16, opponent=POOL, details=True), [], [[] for _ in range(16)]
    envs.seed(0), envs.reset()
    while len(games) < 400:
        _, _, ended, infos = envs.step(np.zeros(16, int))
        for index, info in enumerate(infos):
            open_games[index].append((info["opponent"], info["picks"]["defender"]))
            if ended[index]:
                games.append(open_games[index])
                open_games[index] = []
    check(games)


def test_compiled_members_and_asked_ones_share_a_vector():
    def evenly(observations, masks):
        return masks / masks.sum(axis=1, keepdims=True)

    pool = ["scripted", "uniform", evenly]
    envs = gymnasium.make_vec("flyer_env/Altitude-v0", 256, opponent=pool, seat="random", hints=False)
    generator, (_, info), paid = np.random.default_rng(0), envs.reset(seed=0), [[], [], []]
    while min(map(len, paid)) < 200:
        actions = (generator.random(info["action_mask"].shape) * info["action_mask"]).argmax(axis=1)
        _, rewards, ended, _, info = envs.step(actions)
        for member, reward in zip(info["opponent"][ended], rewards[ended], strict=True):
            paid[member].append(reward)
    scripted, *random = map(np.mean, paid)
    assert scripted < min(random) - 0.15


def test_a_pool_may_replace_the_opponent_of_some_games():
    envs = gymnasium.make_vec(TACTICS, 200)
    assert "opponent" not in envs.reset(seed=0)[1]
    envs.set_opponent(["nash", "uniform"], games=range(100))
    members = envs.step(np.zeros(200, int))[-1]["opponent"]
    assert 30 < members[:100].sum() < 70 and not members[100:].any()


@pytest.mark.parametrize(
    ("pool", "cause"),
    [
        ([], "at least one"),
        ({"nash": 0}, "at least one"),
        ({"nash": -1, "blind": 2}, "0 or more"),
        ({"nash": float("nan")}, "0 or more"),
        ({"first": "nash"}, "maps each agent to a weight"),
        (["nash", "nosh"], "nosh"),
    ],
)
def test_a_bad_pool_is_refused(pool, cause):
    with pytest.raises(InputError, match=cause):
        gymnasium.make(TACTICS, opponent=pool)
