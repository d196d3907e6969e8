from copy import deepcopy

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded

import flyer_env
from flyer_env import InputError

DOGFIGHT = "flyer_env/Dogfight-v0"
WAIT, DISENGAGE = 18, 12

pytestmark = pytest.mark.filterwarnings("ignore::flyer_env.MaskedActionWarning")


def always(action):
    """An opponent that plays this action where it can."""
    return lambda observations, masks: np.eye(masks.shape[1])[[action] * len(masks)]


def play_out(env, agent, seed):
    _, info = env.reset(seed=seed)
    total, ended = 0, False
    while not ended:
        game = env.unwrapped.game
        if info["action_mask"][WAIT]:
            action = WAIT
        else:
            seat = game.seat_index(info["seat"])
            action = game.action_index(game.parse_state(info["state"]), seat, agent.act(info["state"], seat))
        _, reward, ended, _, info = env.step(action)
        total += reward
    return total


@pytest.mark.parametrize(("seat", "sign"), [("attacker", 1), ("defender", -1)])
def test_nash_earns_the_value_in_either_seat(seat, sign):
    env, nash = gymnasium.make(DOGFIGHT, seat=seat, strict=True, details=True), flyer_env.load_agent("nash", seed=0)
    returns = [play_out(env, nash, seed) for seed in range(1500)]
    value = flyer_env.solve().value
    assert abs(np.mean(returns) - sign * value) < 4 * np.std(returns) / np.sqrt(len(returns)) < value


def test_the_opponent_never_sees_the_learners_pick():
    def shown_to_opponent(pick):
        shown = []

        def opponent(observations, masks):
            shown.append((observations.tolist(), masks.tolist()))
            return masks / masks.sum(axis=1, keepdims=True)

        env = gymnasium.make(DOGFIGHT, opponent=opponent)
        env.reset(seed=0)
        env.step(pick)
        return shown[0]

    assert shown_to_opponent(0) == shown_to_opponent(1) == shown_to_opponent(2)


def test_the_learner_never_sees_the_opponents_pick():
    def before_picking(pick):
        env = gymnasium.make(DOGFIGHT, seat="defender", opponent=always(pick), render_mode="ansi", details=True)
        observation, info = env.reset(seed=0)
        return observation.tolist(), str(info), env.render(), env.step(0)[-1]["picks"]["attacker"]

    seen = [before_picking(pick) for pick in range(3)]
    assert len({str(each[:3]) for each in seen}) == 1
    assert len({each[3] for each in seen}) == 3


def test_waiting_is_skipped_and_its_reward_goes_to_the_step_before():
    env = gymnasium.make(DOGFIGHT, seat="defender", opponent="uniform")
    for seed in range(100):
        _, info = env.reset(seed=seed)
        ended = False
        while not ended:
            assert not info["action_mask"][WAIT]
            _, reward, ended, _, info = env.step(int(info["action_mask"].argmax()))
            assert ended or reward == 0


def test_a_game_that_ends_before_the_first_decision_offers_only_wait():
    env = gymnasium.make(DOGFIGHT, seat="defender", opponent=always(DISENGAGE))
    _, info = env.reset(seed=0, options={"state": {"phase": "range", "winner": "attacker", "lead": True}})
    assert np.flatnonzero(info["action_mask"]).tolist() == [WAIT]
    assert env.step(WAIT)[1:3] == (0, True)
    with pytest.raises(ResetNeeded):
        env.step(WAIT)


def test_a_masked_action_plays_a_legal_one_unless_strict():
    env, strict = gymnasium.make(DOGFIGHT), gymnasium.make(DOGFIGHT, strict=True)
    env.reset(seed=0), strict.reset(seed=0)
    assert env.step(WAIT)[-1]["illegal_action"]
    with pytest.raises(InputError, match="wait"):
        strict.step(WAIT)
    assert not strict.step(0)[-1]["illegal_action"]


@pytest.mark.parametrize("action", [-1, 19, 0.5, "0", None])
def test_an_action_outside_the_space_is_refused(action):
    env = gymnasium.make(DOGFIGHT).unwrapped
    env.reset(seed=0)
    with pytest.raises(InputError, match="whole number"):
        env.step(action)


def test_what_is_returned_is_never_reused():
    env = gymnasium.make(DOGFIGHT, details=True)
    observation, info = env.reset(seed=0)
    before = deepcopy((observation, info))
    observation[:], info["action_mask"][:], info["state"]["phase"] = 9, 9, "spoiled"
    np.testing.assert_equal(env.reset(seed=0), before)


def test_a_seed_keeps_the_rule_options():
    usual, open_arcs = (gymnasium.make(DOGFIGHT, **options).reset(seed=1)[0] for options in ({}, {"arcs": False}))
    assert (open_arcs >= usual).all() and (open_arcs > usual).any()


def test_the_bare_game_takes_both_seats_and_skips_nothing():
    env = gymnasium.make(DOGFIGHT, opponent=None)
    assert env.action_space == gymnasium.spaces.MultiDiscrete([19, 19])
    _, info = env.reset(seed=0, options={"state": {"phase": "range", "winner": "defender", "lead": False}})
    assert info["action_mask"].shape == (2, 19) and info["action_mask"][0, WAIT]
    assert env.step([WAIT, DISENGAGE])[2]


def test_matchups_seats_and_starts_are_drawn():
    env = gymnasium.make(
        DOGFIGHT, attacker=["stormhawk", "heldrake"], seat="random", exploring_starts=0.5, details=True
    )
    infos = [env.reset(seed=seed)[1] for seed in range(200)]
    assert len({(info["matchup"], info["seat"]) for info in infos}) == 4
    assert 0.4 < np.mean([info["state"]["phase"] == "interception" for info in infos]) < 0.6


def test_the_opponent_can_be_swapped():
    env = gymnasium.make(DOGFIGHT, opponent=always(0), details=True)
    env.reset(seed=0)
    first = env.step(0)[-1]["picks"]["defender"]
    env.unwrapped.set_opponent(always(1))
    env.reset(seed=0)
    assert env.step(0)[-1]["picks"]["defender"] != first


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"seat": "pilot"}, "unknown seat"),
        ({"opponent": "nsah"}, "nash"),
        ({"atacker": "stormhawk"}, "no setting"),
        ({"exploring_starts": 2}, "from 0 to 1"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        gymnasium.make(DOGFIGHT, **arguments)
