"""`make_batch`, over each kind of arena."""

from copy import deepcopy

import numba
import numpy as np
import pytest
from gymnasium.error import ResetNeeded

import flyer_env
from flyer_env import InputError, MaskedActionWarning, make_batch
from flyer_env.engine import batch as engine
from flyer_env.envs.arenas import BattleArena, ListedArena, PlainArena, listed

KINDS = {ListedArena: ("dogfight", 12), PlainArena: ("orders", 6), BattleArena: ("attack-run", 12)}
every_kind = pytest.mark.parametrize(("name", "size"), KINDS.values())


def at_random(step, generator):
    return (generator.random(step.masks.shape) * step.masks).argmax(axis=2)


def course(games, steps, first=None):
    generator, seen = np.random.default_rng(0), [first or games.reset()]
    for _ in range(steps):
        seen.append(games.step(at_random(seen[-1], generator)))
    return seen


def test_each_kind_of_arena_is_tested_and_many_games_are_listed():
    assert [type(make_batch(*each)._arena) for each in KINDS.values()] == list(KINDS)
    assert type(make_batch("aces-high", 16)._arena) is ListedArena
    assert type(make_batch("aces-high", 4096, count=4, rounds=6)._arena) is PlainArena


@pytest.mark.parametrize("name", flyer_env.GAMES)
def test_a_step_shows_what_the_rules_say_until_games_have_ended(name):
    games, generator, endings = make_batch(name, 3, seed=0, strict=True), np.random.default_rng(0), 0
    step, game = games.reset(), games.game
    while endings < 3:
        assert step.observations.shape == (3, 2, game.observation_size) and step.deciding.any(axis=1).all()
        assert (step.deciding == (step.masks.sum(axis=2) > 1)).all()
        assert not step.rewards[~step.ended].any() and not step.rewards.sum(axis=1).any()
        state = games.state(0)
        for seat in range(2):
            assert (step.masks[0, seat] == game.mask(state, seat)).all()
            if step.deciding[0, seat]:
                np.testing.assert_allclose(step.observations[0, seat], game.observe(state, seat), atol=1e-6)
        step = games.step(at_random(step, generator))
        endings += step.ended.sum()


@pytest.mark.parametrize(("name", "size"), [("dogfight", 30_000), ("aces-high", 30_000), ("aces-high", 15)])
def test_random_play_earns_its_exact_mean(name, size):
    games, generator = make_batch(name, size, seed=1), np.random.default_rng(0)
    step, payoffs = games.reset(), []
    for _ in range(1 if size > 15 else 20):
        step, playing, paid = games.reset(), np.ones(size, bool), np.zeros(size)
        while playing.any():
            step = games.step(at_random(step, generator))
            paid, playing = paid + step.rewards[:, 0] * playing, playing & ~step.ended
        payoffs += paid.tolist()
    exact = flyer_env.solve(game=name).payoff(flyer_env.load_agent("uniform", game=name).table())
    assert np.mean(payoffs) == pytest.approx(exact, abs=4 * np.std(payoffs) / len(payoffs) ** 0.5)


def test_a_battles_rewards_are_those_of_its_playouts():
    games, generator = make_batch("attack-run", 1500, seed=0, hints=False), np.random.default_rng(0)
    step, playing, paid = games.reset(), np.ones(1500, bool), np.zeros(1500)
    expected = games.play_out(agent="uniform")[:, 0]
    while playing.any():
        step = games.step(at_random(step, generator))
        paid, playing = paid + step.rewards[:, 0] * playing, playing & ~step.ended
    assert paid.mean() == pytest.approx(expected.mean(), abs=4 * paid.std() * (2 / 1500) ** 0.5)
    assert paid.std() == pytest.approx(expected.std(), rel=0.15)


@every_kind
def test_a_seed_repeats_on_any_threads(name, size, monkeypatch):
    monkeypatch.setattr(listed, "GAMES_A_THREAD", 2)
    monkeypatch.setattr(engine, "BATTLES_A_THREAD", 2)

    def played(seed, threads):
        monkeypatch.setattr(numba.config, "NUMBA_NUM_THREADS", threads)
        return [np.concatenate(step, axis=None).tolist() for step in course(make_batch(name, size, seed=seed), 40)]

    assert played(0, 1) == played(0, 3) != played(1, 1)


@every_kind
def test_what_is_returned_stays_as_it_was_and_may_be_changed(name, size):
    games, generator = make_batch(name, size, seed=0), np.random.default_rng(0)
    step, expected, views = games.reset(), course(make_batch(name, size, seed=0), 20), []
    for number, other in enumerate(expected):
        np.testing.assert_equal(step, other)
        actions = at_random(step, generator)
        if number % 5:
            for part in step:
                part[:] = 1
        else:
            views.append(step.observations[1:, 0])
        step = games.step(actions)
    np.testing.assert_equal(views, [other.observations[1:, 0] for other in expected[::5]])


@every_kind
@pytest.mark.parametrize(("ignored", "strict"), [(-1, True), (0, False), (1 << 40, False)])
def test_the_action_of_a_seat_that_is_not_deciding_is_ignored(name, size, ignored, strict):
    games, generator = make_batch(name, size, seed=0, strict=strict), np.random.default_rng(0)
    step = games.reset()
    for other in course(make_batch(name, size, seed=0), 10)[1:]:
        step = games.step(np.where(step.deciding, at_random(step, generator), ignored))
        np.testing.assert_equal(step, other)


@every_kind
def test_masked_actions_are_replaced_with_one_warning_or_refused(name, size):
    games, strict = make_batch(name, size, seed=0), make_batch(name, size, seed=0, strict=True)
    step, first = games.reset(), strict.reset()
    with pytest.warns(MaskedActionWarning) as caught:
        for _ in range(5):
            step = games.step(step.masks.argmin(axis=2))
    assert len(caught) == 1 and len({games.state(index) for index in range(size)}) > 1
    with pytest.raises(InputError, match="in game 0 is masked"):
        strict.step(first.masks.argmin(axis=2))
    np.testing.assert_equal(course(strict, 3, first), course(make_batch(name, size, seed=0), 3))


@every_kind
def test_bad_input_names_its_cause(name, size):
    games = make_batch(name, size)
    with pytest.raises(ResetNeeded):
        games.step(np.zeros((size, 2), int))
    games.reset()
    for actions in np.zeros(size, int), np.zeros((size, 2)), [[0, 0], [0]], None, [[-1, -1]] * size, [[999] * 2] * size:
        with pytest.raises(InputError, match="whole number"):
            games.step(actions)
    for sources in [0], [size] * size, [-1] * size:
        with pytest.raises(InputError, match="sources"):
            games.clone(sources)
    for arguments in {"size": 0}, {"size": 1.5}, {"size": 10**12}, {"seed": -1}, {"seed": "a"}, {"speed": 1}:
        with pytest.raises(InputError, match=next(iter(arguments))):
            make_batch(name, **arguments)


@every_kind
def test_a_state_is_cloned_and_played_out_on_equal_dice(name, size):
    games = make_batch(name, size, seed=0)
    last = course(games, 6)[-1]
    state = games.state(2)
    cloned = games.clone([2] * size)
    begun = games.reset(seed=[7] * size, state=state)
    for step in cloned, begun, deepcopy(games).reset(state=games.game.public_state(state)):
        assert (step.observations == last.observations[2]).all() and (step.masks == last.masks[2]).all()
    for actions in None, begun.masks.argmax(axis=2):
        assert len(np.unique(games.play_out(actions, "uniform"), axis=0)) == 1
        assert all(games.state(index) == state for index in range(size))
    games.reset(seed=0)
    assert len(np.unique([games.play_out(agent="uniform") for _ in range(3)])) > 2
    np.testing.assert_equal(course(games, 5, games.reset(seed=0)), course(make_batch(name, size, seed=0), 5))


def test_matchups_are_drawn_for_each_game():
    games = make_batch("dogfight", 200, seed=0, attacker=["stormhawk", "heldrake"])
    step, before = games.reset(), games.matchups()
    for index in 0, before.argmax(), before.argmin():
        assert (step.observations[index, 0] == games.games[before[index]].observe(games.state(index), 0)).all()
    course(games, 10, step)
    assert 0.35 < np.mean(games.matchups() != before) < 0.65


def test_battles_can_start_along_random_games():
    def mean_turn(share):
        games = make_batch("attack-run", 400, seed=0, exploring_starts=share, hints=False)
        games.reset()
        turns = [games.state(index).turn for index in range(400)]
        assert any(step.ended.any() for step in course(games, 5)) == (share > 0)
        return np.mean(turns)

    never, half, always = map(mean_turn, (0, 0.5, 1))
    assert always > never + 1 and half == pytest.approx((never + always) / 2, abs=0.3)
