"""Our games inside OpenSpiel, whose algorithms are an independent check of the solver."""

import pickle

import pyspiel
import pytest
from open_spiel.python.algorithms.best_response import BestResponsePolicy

import flyer_env
from flyer_app.exports.openspiel import SpielGame, SpielPolicy


def best_replies(game, agent):
    """What OpenSpiel's best response wins in each seat."""
    policy = SpielPolicy(game, agent)
    return [BestResponsePolicy(game, seat, policy).value(game.new_initial_state()) for seat in (0, 1)]


def test_openspiel_cannot_exploit_our_equilibrium():
    game = pyspiel.load_game("flyer_dogfight(attacker=stormhawk,defender=valkyrie)")
    value = flyer_env.solve("stormhawk", "valkyrie").value
    assert best_replies(game, "nash") == pytest.approx([value, -value], abs=1e-9)


def test_openspiel_exploits_a_poor_agent_by_as_much_as_we_do():
    solution, uniform = flyer_env.solve(game="tactics"), flyer_env.load_agent("uniform", game="tactics")
    gain = sum(best_replies(pyspiel.load_game("flyer_tactics"), "uniform")) / 2
    assert gain == pytest.approx(solution.exploitability(uniform.table()), abs=1e-9)
    assert gain > 0.01


@pytest.mark.parametrize("name", ["flyer_dogfight", "flyer_tactics"])
def test_openspiels_own_checks_pass(name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=3, serialize=True, verbose=False)


def test_every_game_is_registered():
    assert {f"flyer_{name.replace('-', '_')}" for name in flyer_env.GAMES} <= set(pyspiel.registered_names())


def test_parameters_are_the_games_settings_and_survive_pickling():
    game = pyspiel.load_game("flyer_dogfight", {"attacker": "dakkajet", "damage_weight": 0.25, "arcs": False})
    expected = flyer_env.make_game(attacker="dakkajet", damage_weight=0.25, arcs=False)
    state = game.new_initial_state()
    state.apply_actions([0, 1])
    for loaded in (game, pickle.loads(pickle.dumps(state)).get_game()):
        assert (loaded.game.title, loaded.game.options) == (expected.title, expected.options)


def test_a_game_without_parameters_is_never_restored_as_the_default():
    game = SpielGame(flyer_env.make_game(attacker={"based_on": "stormhawk", "bs": 1}))
    with pytest.raises(pyspiel.SpielError, match="Unknown game"):
        pyspiel.load_game(str(game))


def test_a_seat_sees_our_observation_and_not_the_others_pick():
    game = pyspiel.load_game("flyer_dogfight")
    ours = game.game.observe(game.game.start(), 1)
    assert game.new_initial_state().observation_tensor(1) == pytest.approx(ours)
    start = pyspiel.convert_to_turn_based(game).new_initial_state()
    assert len({start.child(pick).information_state_string(1) for pick in start.legal_actions()}) == 1
