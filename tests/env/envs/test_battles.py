"""The environments of a game on a table, whose kernel plays `uniform` and `scripted` itself."""

import gymnasium
import numpy as np
import pytest

import flyer_env
from flyer_env.envs import scoring
from flyer_env.opponents import make_agent
from flyer_env.opponents.basic import Scripted
from flyer_env.play import match

ATTACK_RUN = "flyer_env/AttackRun-v0"


class Asked(Scripted):
    """A subclass may play otherwise, so it is asked in Python."""


def evenly(observations, masks):
    assert observations.any(axis=1).all()
    return masks / masks.sum(axis=1, keepdims=True)


def first_action(observations, masks):
    return np.eye(masks.shape[1])[masks.argmax(axis=1)]


def returns(opponent, games, **arguments):
    env = gymnasium.make_vec(ATTACK_RUN, games, opponent=opponent, strict=True, **arguments)
    (_, info), paid, playing = env.reset(seed=0), np.zeros(games), np.ones(games, bool)
    while playing.any():
        assert (info["action_mask"][playing].sum(axis=1) > 1).all()
        _, rewards, ended, _, info = env.step(info["action_mask"].argmax(axis=1))
        paid, playing = paid + rewards * playing, playing & ~ended
    return paid


def test_scripted_plays_the_same_games_in_the_kernel_as_when_asked():
    inside = returns("scripted", 4, seat="random")
    assert (inside == returns(Asked, 4, seat="random")).all() and len(set(inside)) > 1


def test_uniform_in_the_kernel_is_as_strong_as_when_asked_and_weaker_than_scripted():
    inside, asked, scripted = (returns(each, 500, hints=each == "scripted") for each in ("uniform", evenly, "scripted"))
    error = inside.std() * (2 / 500) ** 0.5
    assert abs(inside.mean() - asked.mean()) < 4 * error < inside.mean() - scripted.mean()


def test_an_opponent_is_swapped_in_and_out_of_the_kernel_for_some_games():
    def played(opponent, *swaps):
        env = gymnasium.make_vec(ATTACK_RUN, 2, opponent=opponent, hints=False)
        for each in swaps:
            env.set_opponent(*each)
        (_, info), seen = env.reset(seed=0), []
        for _ in range(30):
            observations, *_, info = env.step(info["action_mask"].argmax(axis=1))
            seen.append(observations)
        return np.swapaxes(seen, 0, 1).tolist()

    inside, asked = played("uniform"), played(first_action)
    assert played("uniform", (first_action, [1])) == played(first_action, ("uniform", [0])) == [inside[0], asked[1]]
    assert inside[1] != asked[1]


@pytest.mark.parametrize("opponent", ["uniform", "scripted", evenly, None])
def test_a_rendered_game_is_the_one_that_the_kernel_plays(opponent):
    def played(render_mode):
        env = gymnasium.make(ATTACK_RUN, opponent=opponent, seat="random", details=True, render_mode=render_mode)
        seen = [env.reset(seed=2)]
        while len(seen) == 1 or not seen[-1][2]:
            seen.append(env.step(seen[-1][-1]["action_mask"].argmax(axis=-1)))
        return seen

    np.testing.assert_equal(played(None), played("ansi"))


def test_a_long_match_in_the_kernel_agrees_with_plain_play(monkeypatch):
    game = flyer_env.make_game("attack-run")
    agents, watched = [make_agent(name, game) for name in ("uniform", "uniform")], set()
    plain = match.play(agents, 100, seed=0)
    monkeypatch.setattr(scoring, "_GAMES_AT_ONCE", 700)
    fast = scoring.play(agents, 2000, 0, watched.add, 1)
    assert fast.episodes == 2000 and len(watched) == 1 and fast == scoring.play(agents, 2000, 0, watched.add, 0)
    assert abs(fast.mean_payoff - plain.mean_payoff) < 4 * plain.standard_error
    assert fast.standard_error == pytest.approx(plain.standard_error / 20**0.5, rel=0.3)
