from copy import deepcopy

import gymnasium
import numba
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

import flyer_env
from flyer_env import InputError
from flyer_env.envs import vector
from flyer_env.envs.scoring import score

DOGFIGHT = "flyer_env/Dogfight-v0"
PATHS = {"folded": {}, "listed": {"details": True}, "plain": {"render_mode": "rgb_array"}}
"""Arguments that take each of the three ways to step a batch."""

pytestmark = pytest.mark.filterwarnings("ignore::flyer_env.MaskedActionWarning")


def uniform_payoff(seat, opponent="nash"):
    solution = flyer_env.solve()
    tables = [
        flyer_env.load_agent(name).table() for name in (("uniform", opponent) if seat == 0 else (opponent, "uniform"))
    ]
    return (1 - 2 * seat) * solution.payoff(np.stack([tables[0][:, 0], tables[1][:, 1]], axis=1))


def first_episodes(env):
    """Each game's first return and length, when every action is a random legal one."""
    generator, (_, info) = np.random.default_rng(0), env.reset(seed=0)
    returns, lengths, playing = np.zeros(env.num_envs), np.zeros(env.num_envs), np.ones(env.num_envs, bool)
    while playing.any():
        masks = info["action_mask"]
        _, rewards, ended, _, info = env.step((generator.random(masks.shape) * masks).argmax(axis=1))
        returns, lengths, playing = returns + rewards * playing, lengths + playing, playing & ~ended
    return returns, lengths


@pytest.fixture(scope="module")
def single_lengths():
    return first_episodes(gymnasium.make_vec(DOGFIGHT, 1500, "sync", seat="defender"))[1]


@pytest.mark.parametrize("mode", ["next-step", "same-step"])
@pytest.mark.parametrize("path", PATHS)
def test_returns_and_lengths_match_the_single_environment(path, mode, single_lengths):
    games = 60_000 if path == "folded" else 2000
    env = gymnasium.make_vec(DOGFIGHT, games, seat="defender", autoreset_mode=mode, **PATHS[path])
    returns, lengths = first_episodes(env)
    assert returns.mean() == pytest.approx(uniform_payoff(1), abs=4 * returns.std() / games**0.5)
    assert lengths.mean() == pytest.approx(single_lengths.mean(), abs=5 * lengths.std() / 1500**0.5)


@pytest.mark.parametrize("path", PATHS)
def test_next_step_shows_the_ending_and_then_resets(path):
    env = gymnasium.make_vec(DOGFIGHT, 50, **PATHS[path])
    (start, _), actions, was_over = env.reset(seed=0), np.zeros(50, int), np.zeros(50, bool)
    for _ in range(8):
        observations, rewards, ended, _, _ = env.step(actions)
        assert (observations[was_over] == start[0]).all() and not (rewards[was_over].any() or ended[was_over].any())
        assert not observations[ended, :5].any()
        was_over = ended


@pytest.mark.parametrize("path", PATHS)
def test_same_step_resets_at_once_and_keeps_the_ending(path):
    env = gymnasium.make_vec(DOGFIGHT, 50, autoreset_mode="same-step", **PATHS[path])
    start, _ = env.reset(seed=0)
    for _ in range(8):
        observations, _, ended, _, info = env.step(np.zeros(50, int))
        assert (observations[ended] == start[0]).all() and ("final_obs" in info) == ended.any()
        if ended.any():
            endings = np.stack(info["final_obs"][ended])
            assert not endings[:, :5].any() and (endings[:, 5] == 1).all()
            assert info["final_info"]["action_mask"][ended, -1].all()


@pytest.mark.parametrize("path", PATHS)
def test_reset_leaves_no_pending_autoreset(path):
    env = gymnasium.make_vec(DOGFIGHT, 50, **PATHS[path])
    env.reset(seed=0)
    first = env.step(np.zeros(50, int))[0]
    while not env.step(np.zeros(50, int))[2].any():
        pass
    env.reset(seed=0)
    assert (env.step(np.zeros(50, int))[0] == first).all()


@pytest.mark.parametrize("mode", ["next-step", "same-step"])
def test_what_is_returned_is_never_reused(mode):
    env = gymnasium.make_vec(DOGFIGHT, 64, autoreset_mode=mode)
    kept = [env.reset(seed=0), env.step(np.zeros(64, int))]
    copies = deepcopy(kept)
    for _ in range(5):
        env.step(np.ones(64, int))
    np.testing.assert_equal(kept, copies)


def test_masks_and_observations_agree_with_the_rules():
    env, game = gymnasium.make_vec(DOGFIGHT, 200, seat="random"), flyer_env.make_game()
    env.reset(seed=0)
    for _ in range(4):
        observations, _, _, _, info = env.step(np.zeros(200, int))
        places = list(zip(env.arena.states(env.arena.everyone), env.seats, strict=True))
        assert (observations == [game.observe(*place) for place in places]).all()
        assert (info["action_mask"] == [game.mask(*place) for place in places]).all()


def test_results_do_not_depend_on_the_threads(monkeypatch):
    monkeypatch.setattr(vector, "GAMES_A_THREAD", 10)

    def played(threads):
        monkeypatch.setattr(numba.config, "NUMBA_NUM_THREADS", threads)
        env = gymnasium.make_vec(DOGFIGHT, 101)
        env.reset(seed=0)
        return [env.step(np.zeros(101, int))[:3] for _ in range(6)]

    np.testing.assert_equal(played(1), played(3))


def layout(info):
    """Which games have each entry, however deep. Gymnasium splits up a state and picks, so those are not entered."""
    marks = {key: value.tolist() for key, value in info.items() if key.startswith("_") and value.any()}
    finals = [None if row is None else row.tolist() for row in info.get("final_obs", ())]
    return marks, finals, layout(info["final_info"]) if "final_info" in info else None


@pytest.mark.parametrize("mode", [mode.value for mode in gymnasium.vector.AutoresetMode])
@pytest.mark.parametrize("path", PATHS)
def test_steps_and_partial_resets_are_as_in_gymnasiums_own_vector(path, mode):
    """Disengaging ends a game without a die, and choosing a range does not, so both take the same course."""
    native = gymnasium.make_vec(DOGFIGHT, 3, autoreset_mode=mode, **PATHS[path])
    stock = gymnasium.make_vec(DOGFIGHT, 3, "sync", {"autoreset_mode": mode}, **PATHS[path])
    state = {"phase": "range", "winner": "attacker", "lead": True}

    def course(env):
        yield env.reset(seed=0, options={"state": state})
        yield env.step(np.array([12, 5, 12]))
        yield env.reset(options={"reset_mask": np.array([True, True, False]), "state": state})
        if mode != "Disabled":
            yield env.step(np.array([5, 5, 0]))[1:] if mode == "NextStep" else env.reset()

    for (*ours, our_info), (*theirs, their_info) in zip(course(native), course(stock), strict=True):
        np.testing.assert_equal(ours, theirs)
        assert layout(our_info) == layout(their_info)
    if mode == "Disabled":
        with pytest.raises(ResetNeeded, match="game 2"):
            native.step([5, 5, 0])


@pytest.mark.parametrize("path", PATHS)
def test_game_i_is_seeded_by_the_seed_plus_i_and_none_leaves_its_dice(path):
    def played(count, *seeds):
        env = gymnasium.make_vec(DOGFIGHT, count, seat="random", **PATHS[path])
        for seed in seeds:
            env.reset(seed=seed)
        return np.array([env.step(np.zeros(count, int))[0] for _ in range(20)]).swapaxes(0, 1).tolist()

    assert played(3, 7) == played(3, [7, 8, 9]) == played(1, 7) + played(2, 8)
    assert played(2, 7, [None, 1]) == played(1, 7, None) + played(1, 1)


@pytest.mark.parametrize(
    "arguments",
    [{"seed": seed} for seed in ([1], -1, 1.5, [1, -1], "12", np.array(3), object())]
    + [{"options": {"reset_mask": mask}} for mask in (np.array([0, 1]), [True])],
)
def test_a_bad_seed_or_reset_mask_is_refused(arguments):
    with pytest.raises(InputError, match=r"seed|reset_mask"):
        gymnasium.make_vec(DOGFIGHT, 2).reset(**arguments)


def test_gymnasiums_wrappers_work():
    env = DictInfoToList(RecordEpisodeStatistics(gymnasium.make_vec(DOGFIGHT, 8)))
    env.reset(seed=0)
    infos = [info for _ in range(6) for info in env.step(np.zeros(8, int))[-1]]
    assert any("episode" in info for info in infos) and all(info["action_mask"].shape == (19,) for info in infos)


def test_details_give_states_and_picks():
    env = gymnasium.make_vec(DOGFIGHT, 2, details=True)
    assert env.reset(seed=0)[1]["state"][0] == {"phase": "interception"}
    assert set(env.step([0, 1])[-1]["picks"][0]) == {"attacker", "defender"}


@pytest.mark.parametrize("actions", [[0, 19], [0, -1], [0], [0.0, 1.0]])
def test_bad_actions_are_refused(actions):
    env = gymnasium.make_vec(DOGFIGHT, 2)
    env.reset(seed=0)
    with pytest.raises(InputError, match="whole number"):
        env.step(actions)


def test_masked_actions_are_flagged_or_refused():
    env, strict = gymnasium.make_vec(DOGFIGHT, 2), gymnasium.make_vec(DOGFIGHT, 2, strict=True)
    env.reset(seed=0), strict.reset(seed=0)
    assert env.step([0, 18])[-1]["illegal_action"].tolist() == [False, True]
    with pytest.raises(InputError, match="game 1"):
        strict.step([0, 18])


def test_a_score_is_the_mean_over_both_seats():
    result = score("dogfight", "uniform", "scripted", 20_000, seed=0)
    exact = (uniform_payoff(0, "scripted") + uniform_payoff(1, "scripted")) / 2
    assert abs(result.mean_payoff - exact) < 4 * result.standard_error < abs(exact)
