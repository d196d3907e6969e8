"""`search`, and the pilots that are built on the generalists."""

import subprocess
import sys

import numpy as np
import pytest

import flyer_env
from flyer_env import InputError
from flyer_env.exact import concessions, solution_of
from flyer_env.exact.solver import payoff_matrix, solver_of
from flyer_env.opponents import make_agent
from flyer_env.opponents.actor_critic import ActorCritic
from flyer_env.opponents.hinted import among_hints, hinted
from flyer_env.planning.search import Search
from flyer_env.planning.tree import TreeSearch
from flyer_env.registry import GAMES

TABLE_GAMES = "air-war", "attack-run", "altitude"
SMALL = {
    "aces-high": {"rounds": 2},
    "orders": {"scenario": {"turns": 1, "first": ["dakkajet"], "second": ["night-scythe"]}},
}
TOO_LARGE = {
    "aces-high": {"ace": "stormhawk", "wing": "dakkajet", "count": 3, "rounds": 4},
    "orders": {"turns": 4, "first": ["stormhawk", "stormtalon"], "second": ["razorshark"] * 2},
}


def positions(game, count):
    batch = flyer_env.make_batch(game, count, seed=3, exploring_starts=1.0)
    return [(batch.state(index), int(each.argmax())) for index, each in enumerate(batch.reset().deciding)]


@pytest.mark.parametrize("name", GAMES)
def test_every_game_has_every_learned_opponent(name):
    game = flyer_env.make_game(name, **SMALL.get(name, {}))
    for agent in ("generalist", "search:8", "rookie", "veteran", "ace"):
        for state, seat in positions(game, 2):
            mix = make_agent(agent, game).mix(state, seat)
            assert list(mix) == list(game.legal_actions(state, seat))
            assert sum(mix.values()) == pytest.approx(1)


@pytest.mark.parametrize("game", TABLE_GAMES)
def test_the_pilots_are_in_order_on_battles_that_they_did_not_train_on(game):
    rating = flyer_env.rate(["veteran", "rookie"], game, scenario="held-out:0-5", episodes=600, seed=0)
    assert rating.payoffs[0][1] > 2 * rating.standard_errors[0][1]


def test_a_generalist_plays_the_same_without_hints():
    games = [flyer_env.make_game("altitude", hints=hints) for hints in (True, False)]
    for state, seat in positions(games[0], 3):
        for name in ("generalist", "search:8"):
            first, second = (make_agent(name, game).policy(games[0].public_state(state), seat) for game in games)
            assert first == pytest.approx(second)


def test_a_generalist_needs_no_torch():
    code = (
        "import sys, flyer_env; flyer_env.load_agent('generalist', game='altitude'); sys.exit('torch' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_it_solves_a_hidden_pick_and_its_values_near_the_true_ones():
    solution = flyer_env.solve()
    table = max(solution.tables, key=lambda each: each.reach * (each.row.min() > 0.05))
    state = solution.graph.states[table.node]
    appraisal = Search(solution.graph.game, 40_000).appraise(state, 0)
    assert list(appraisal.values.values()) == pytest.approx(table.matrix @ table.column, abs=0.03)
    assert (np.array(list(appraisal.mix.values())) @ table.matrix).min() > table.value - 0.01
    assert max(appraisal.mix.values()) < 0.9


def test_more_simulations_find_more_of_a_best_reply():
    game = flyer_env.make_game()
    rival, found = make_agent("veteran", game), []
    for simulations in (8, 2000):
        own, other = Search(game, simulations, rival=rival).table(), rival.table()
        tables = [np.where(np.arange(2)[:, None] == seat, own, other) for seat in (0, 1)]
        found.append((solution_of(game).payoff(tables[0]) - solution_of(game).payoff(tables[1])) / 2)
    assert found[0] < found[1]
    assert 0.8 < found[1] / np.mean(concessions(game, rival)) <= 1


def test_it_has_dice_of_its_own_and_leaves_the_position_alone():
    game = flyer_env.make_game("attack-run")
    (state, seat), *_ = positions(game, 2)
    before, searches = game.public_state(state), [Search(game, 64, seed) for seed in (0, 0, 1)]
    same, again, other = (search.appraise(state, seat).values for search in searches)
    assert same == again != other
    assert game.public_state(state) == before


@pytest.mark.parametrize("name", ["search:1", "search:2.5", "search:1e9", "search:nan"])
def test_a_bad_number_of_simulations_is_refused(name):
    with pytest.raises(InputError, match="whole number of simulations"):
        flyer_env.load_agent(name)


@pytest.mark.parametrize("name", TABLE_GAMES)
def test_a_rival_without_hints_is_shown_its_own_observations_in_a_search(name):
    game, shown = flyer_env.make_game(name, hints=False), []

    def rival(observations, masks):
        shown.append(observations)
        return masks / masks.sum(axis=1, keepdims=True)

    found, agent = positions(game, 64), make_agent(rival, game)
    moved = among_hints(agent)
    for state, seat in found:
        moved.mix(hinted(moved.game, state), seat)
        assert np.array_equal(shown.pop()[0], game.observe(state, seat))
    for each in (agent, make_agent("scripted", game), make_agent("generalist", game)):
        assert sum(Search(game, 4, rival=each).mix(*found[0]).values()) == pytest.approx(1)


def test_the_tree_search_mends_most_of_the_generalists_errors_and_all_if_it_sees_the_end():
    game = flyer_env.make_game("aces-high", attacker="dakkajet", defender="night-scythe", rounds=2)
    conceded, value = np.zeros(3), solver_of(game).value
    for state, seat in positions(game, 24):
        table = payoff_matrix(game, state, value)
        for place, agent in enumerate((make_agent("generalist", game), TreeSearch(game), TreeSearch(game, 10_000))):
            secured = (list(agent.mix(state, seat).values()) @ (-table.T if seat else table)).min()
            conceded[place] += (1 - 2 * seat) * value(state) - secured
    guide, usual, far = conceded
    assert usual < guide / 3 and far == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize(("name", "scenario"), TOO_LARGE.items())
def test_the_ace_searches_where_the_states_cannot_be_listed(name, scenario):
    game = flyer_env.make_game(name, scenario=scenario)
    ace, veteran = (make_agent(each, game) for each in ("ace", "veteran"))
    assert isinstance(ace, TreeSearch if name == "aces-high" else Search)
    mixes = [(ace.mix(*each), veteran.mix(*each)) for each in positions(game, 6)]
    assert all(list(own) == list(other) and sum(own.values()) == pytest.approx(1) for own, other in mixes)
    assert any(own != pytest.approx(other, abs=0.05) for own, other in mixes)


def test_the_ace_runs_fewer_simulations_among_more_units():
    usual = flyer_env.make_game("air-war")
    larger = type(usual)(usual.scenario, True, usual.room | {"units": 12})
    assert make_agent("ace", usual).simulations == 2 * make_agent("ace", larger).simulations


def test_a_larger_force_is_not_taken_for_a_lead():
    convoy = {"name": "Convoy", "ground": [{"name": "Truck", "points": 440, "armour": [10] * 3}]}
    game = flyer_env.make_game("orders", scenario={"first": ["dakkajet"], "second": convoy})
    guide, what_is_left = make_agent("generalist", game), (game.scenario.first.points - 440) / 440
    weights = guide.weights | {"value": 0 * guide.weights["value"], "value.bias": np.float32([what_is_left])}
    outlook = ActorCritic(game, weights, guide.names).outlook(game.observe(game.start(), 0)[None], np.zeros(1))
    assert what_is_left < -0.5 and outlook == pytest.approx([0], abs=1e-6)
