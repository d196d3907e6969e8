"""Cross-play, held to exact payoffs where they are known."""

import numpy as np
import pytest

import flyer_env
from flyer_env import Agent, InputError
from flyer_env.envs import scoring
from flyer_env.envs.arenas import BattleArena
from flyer_env.exact import solution_of
from flyer_env.opponents import make_agent
from flyer_env.opponents.basic import Scripted

GAME = flyer_env.make_game()
AGENTS = ["uniform", "nash", "rookie"]


def exact_payoffs(names):
    tables = [make_agent(name, GAME).table() for name in names]
    seated = [[np.stack([one[:, 0], other[:, 1]], axis=1) for other in tables] for one in tables]
    first_seat = np.array([[solution_of(GAME).payoff(both) for both in row] for row in seated])
    return (first_seat - first_seat.T) / 2


def evenly(observations, masks):
    return masks / masks.sum(axis=1, keepdims=True)


def test_the_errors_are_those_of_repeated_runs_about_the_exact_payoffs(monkeypatch):
    monkeypatch.setattr(scoring, "_GAMES_AT_ONCE", 300)
    runs, exact = [flyer_env.rate(AGENTS, GAME, episodes=1000, seed=seed) for seed in range(60)], exact_payoffs(AGENTS)
    pairs = np.triu_indices(3, 1)
    payoffs = np.array([(run.payoffs - exact)[pairs] / run.standard_errors[pairs] for run in runs])
    ratings = np.array([(run.ratings - exact.mean(axis=1)) / run.rating_errors for run in runs])
    for scores in payoffs, ratings:
        assert np.abs(scores.mean(axis=0)).max() < 0.45
        assert scores.std(axis=0) == pytest.approx(1, abs=0.25)


def test_the_ratings_put_the_equilibrium_first():
    result = flyer_env.rate(AGENTS, episodes=40_001, seed=0)
    assert (result.agents, result.episodes) == (AGENTS, 40_000)
    assert np.array_equal(result.payoffs, -result.payoffs.T)
    assert result.ratings.argmax() == 1 and result.ratings.sum() == pytest.approx(0)
    assert result.nash_mix.tolist() == [0, 1, 0] and result.nash_averages.tolist() == result.payoffs[:, 1].tolist()


@pytest.mark.parametrize(
    ("game", "settings"),
    [("dogfight", {"attacker": ["dakkajet", "heldrake"]}), ("orders", {}), ("altitude", {"scenario": "random:0-3"})],
)
def test_equal_agents_meet_equal_luck(game, settings):
    agents = {"one": evenly, "same": evenly, "scripted": "scripted"}
    result = flyer_env.rate(agents, game, episodes=8, seed=1, **settings)
    assert result.payoffs[0, 1] == 0 == result.standard_errors[0, 1]
    assert result.payoffs[0, 2] == result.payoffs[1, 2] and result.standard_errors[0, 2] > 0


def test_states_are_unpacked_only_for_an_agent_that_reads_them(monkeypatch):
    class Reader(Scripted):
        pass

    assert flyer_env.rate([Reader, "uniform"], "attack-run", episodes=12, seed=0).payoffs[0, 1] > 0
    monkeypatch.delattr(BattleArena, "states")
    assert flyer_env.rate(["scripted", evenly], "attack-run", episodes=100, seed=0).payoffs[0, 1] > 0


def test_a_memory_lasts_for_a_match_in_one_seat():
    matches = []

    class Counting(Agent):
        has_memory = True

        def start_match(self):
            matches.append(seats := [])
            self.seats = seats

        def reveal(self, state, seat, actions):
            self.seats += [seat] * (state == GAME.start())

        def probabilities(self, decisions):
            return evenly(None, decisions.masks)

    flyer_env.rate([Counting, "nash"], GAME, episodes=60, seed=0)
    assert matches == [[0] * 3] * scoring.MATCHES + [[1] * 3] * scoring.MATCHES


def test_the_seed_fixes_an_agents_own_chance_too():
    class Whimsical(Agent):
        def probabilities(self, decisions):
            return np.eye(len(GAME.actions))[[self.generator.choice(row.nonzero()[0]) for row in decisions.masks]]

    one, again, other = (flyer_env.rate([Whimsical, "nash"], episodes=200, seed=seed).ratings[0] for seed in (3, 3, 4))
    assert one == again != other


@pytest.mark.parametrize(
    ("agents", "arguments", "cause"),
    [
        (["nash"], {}, "from 2 to 100 agents"),
        ("nash", {}, "a list"),
        (AGENTS, {"episodes": 3}, "two in each seat"),
        (AGENTS, {"episodes": 10**12}, "limit"),
        (AGENTS, {"seed": -1}, "seed"),
        (["nash", "nosh"], {}, "nosh"),
    ],
)
def test_bad_input_is_refused(agents, arguments, cause):
    with pytest.raises(InputError, match=cause):
        flyer_env.rate(agents, **arguments)
