"""What holds for every game in the registry."""

import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test
from stable_baselines3.common.env_checker import check_env as check_with_baselines

import flyer_env
from flyer_env.dice import RandomDice
from flyer_env.play.episode import Episode
from scripts.playthroughs import FOLDER, playthrough

pytestmark = [
    pytest.mark.parametrize("name", flyer_env.GAMES),
    pytest.mark.filterwarnings("ignore::flyer_env.MaskedActionWarning"),
]


def make(name, **arguments):
    return gymnasium.make(f"flyer_env/{flyer_env.GAMES[name].environment}", **arguments)


def make_vec(name, count, **arguments):
    return gymnasium.make_vec(f"flyer_env/{flyer_env.GAMES[name].environment}", count, **arguments)


def trace(env, steps=30):
    """Plays action 0 throughout, so that a masked one is often replaced at random."""
    seen = []
    for _ in range(steps):
        observation, reward, ended, _, info = env.step(0)
        seen.append((observation.tolist(), reward, ended, info["action_mask"].tolist()))
        if ended:
            env.reset()
    return seen


def vector_trace(env, steps=15):
    return [[part.tolist() for part in env.step(np.zeros(env.num_envs, int))[:3]] for _ in range(steps)]


def test_gymnasium_checker(name):
    check_env(make(name).unwrapped)


def test_stable_baselines_checker(name):
    check_with_baselines(make(name).unwrapped)


def test_pettingzoo_checkers(name):
    parallel_api_test(flyer_env.parallel_env(name), num_cycles=60)
    parallel_seed_test(lambda: flyer_env.parallel_env(name), num_cycles=10)


def test_a_seed_repeats_the_dice_and_the_opponent_and_narration_changes_nothing(name):
    env, narrated = make(name, seat="random"), make(name, seat="random", render_mode="ansi")
    traces = []
    for each, seed in (env, 1), (env, 2), (env, 1), (narrated, 1):
        each.reset(seed=seed)
        traces.append(trace(each))
    assert traces[0] == traces[2] == traces[3] != traces[1]


def test_a_pickled_environment_plays_on_and_repeats_by_seed(name):
    env, vector = make(name), make_vec(name, 3)
    env.reset(seed=3), vector.reset(seed=3)
    copy, vector_copy = pickle.loads(pickle.dumps((env, vector)))
    trace(copy, 2), vector_trace(vector_copy, 2)
    copy.reset(seed=3), vector_copy.reset(seed=3)
    assert trace(copy, 10) == trace(env, 10)
    assert vector_trace(vector_copy, 5) == vector_trace(vector, 5)


@pytest.mark.parametrize("mode", ["next-step", "same-step"])
def test_a_vector_environment_is_seeded_and_stays_in_its_space(name, mode):
    env = make_vec(name, 4, autoreset_mode=mode, seat="random")
    env.reset(seed=5)
    first = vector_trace(env)
    env.reset(seed=5)
    assert vector_trace(env) == first
    assert all(np.array(observations, np.float32) in env.observation_space for observations, _, _ in first)
    assert len({str([step[0][game] for step in first]) for game in range(4)}) > 1


def test_both_render_modes(name):
    text, picture = make(name, render_mode="ansi"), make(name, render_mode="rgb_array")
    text.reset(seed=0), picture.reset(seed=0)
    opening, frame = text.render(), picture.render()
    while not text.step(0)[2]:
        picture.step(0)
    picture.step(0)
    assert text.render().startswith(opening) and len(text.render()) > len(opening)
    assert picture.render().shape == frame.shape and (picture.render() != frame).any()


def test_random_play_ends_and_the_seats_are_paid_opposites(name):
    env, generator = flyer_env.parallel_env(name, strict=True), np.random.default_rng(0)
    for seed in range(3):
        _, infos = env.reset(seed=seed)
        while env.agents:
            actions = {seat: generator.choice(np.flatnonzero(infos[seat]["action_mask"])) for seat in env.agents}
            observations, rewards, _, _, infos = env.step(actions)
            assert sum(rewards.values()) == 0
            assert all(observations[seat] in env.observation_space(seat) for seat in observations)


def test_a_public_state_reads_back(name):
    game, dice = flyer_env.make_game(name), RandomDice(4)
    episode = Episode(game, dice)
    while not episode.over:
        assert game.parse_state(game.public_state(episode.state)) == episode.state
        episode.advance(tuple(map(dice.generator.choice, episode.legal)))


def test_the_playthrough_is_as_committed(name):
    """If a change to the rules is meant, run `make docs`; and if it is not a correction, add a new version."""
    assert playthrough(name) == (FOLDER / f"{name}.txt").read_text(encoding="utf-8")
