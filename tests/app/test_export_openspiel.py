"""Our games inside OpenSpiel, whose algorithms are an independent check of the solver."""

import json
import pickle

import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import mcts
from open_spiel.python.algorithms.best_response import BestResponsePolicy

import flyer_env
from flyer_app.exports.openspiel import SpielGame, SpielPolicy


def best_replies(game, agent, root=None):
    """What OpenSpiel's best response wins in each seat."""
    policy, root = SpielPolicy(game, agent), root or game.new_initial_state()
    return [BestResponsePolicy(game, seat, policy, root).value(root) for seat in (0, 1)]


@pytest.mark.parametrize(
    ("attacker", "defender"), [("stormhawk", "valkyrie"), ("hell-blade", "dreadclaw")], ids=["usual", "interceptor"]
)
def test_openspiel_cannot_exploit_our_equilibrium(attacker, defender):
    """From the Manoeuvre, as the whole tree is slow in Python. The Gambit export's test covers all of it."""
    game = pyspiel.load_game(f"flyer_dogfight(attacker={attacker},defender={defender})")
    solution, root = flyer_env.solve(attacker, defender), game.new_initial_state()
    while game.game.public_state(root.position.state)["phase"] != "manoeuvre":
        root.apply_action(root.legal_actions()[0])
    value = solution.values[solution.graph.node(root.position.state)]
    assert best_replies(game, "nash", root) == pytest.approx([value, -value], abs=1e-9)


def test_openspiel_exploits_a_poor_agent_by_as_much_as_we_do():
    solution, uniform = flyer_env.solve(game="tactics"), flyer_env.load_agent("uniform", game="tactics")
    gain = sum(best_replies(pyspiel.load_game("flyer_tactics"), "uniform")) / 2
    assert gain == pytest.approx(solution.exploitability(uniform.table()), abs=1e-9)
    assert gain > 0.01


@pytest.fixture(scope="module", params=flyer_env.GAMES)
def any_game(request, tmp_path_factory):
    """The two games that take long to list are cut short."""
    parameters = {"rng_seed": 0} | ({"rounds": 1} if request.param == "aces-high" else {})
    if request.param == "orders":
        scenario = flyer_env.make_game("orders").scenario.model_dump(mode="json") | {"turns": 1}
        (file := tmp_path_factory.mktemp("orders") / "short.json").write_text(json.dumps(scenario))
        parameters["scenario"] = str(file)
    return pyspiel.load_game(f"flyer_{request.param.replace('-', '_')}", parameters)


def test_openspiels_own_checks_pass(any_game):
    pyspiel.random_sim_test(any_game, num_sims=1, serialize=False, verbose=False)
    state = any_game.new_initial_state()
    state.apply_action(state.legal_actions()[0])
    assert str(any_game.deserialize_state(state.serialize())) == str(state)


@pytest.mark.parametrize("name", ["flyer_dogfight", "flyer_tactics"])
def test_they_pass_with_serialising_and_in_turn_based_form(name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=3, serialize=True, verbose=False)
    pyspiel.random_sim_test(pyspiel.load_game_as_turn_based(name), num_sims=3, serialize=False, verbose=False)


def test_rl_environment_plays_a_game_in_which_a_seat_waits(any_game):
    env, generator = rl_environment.Environment(any_game, enable_legality_check=True), np.random.default_rng(0)
    env.seed(0)
    step = env.reset()
    while not step.last():
        step = env.step([generator.choice(legal) for legal in step.observations["legal_actions"]])
    assert step.rewards == [payoff := any_game.game.payoff(env.get_state.position.state), -payoff]


def test_joint_actions_are_numbered_as_in_openspiels_own_games():
    ours, theirs = (pyspiel.load_game(name).new_initial_state() for name in ("flyer_tactics", "matrix_rps"))
    assert ours.legal_actions() == theirs.legal_actions()
    for joint in ours.legal_actions():
        assert ours.child(joint).history() == theirs.child(joint).history()


def test_an_information_state_recalls_what_an_observation_forgets():
    start, arrivals = pyspiel.load_game("flyer_dogfight").new_initial_state(), {}
    for joint in start.legal_actions():
        picked = start.child(joint)
        for state in map(picked.child, picked.legal_actions()) if picked.is_chance_node() else [picked]:
            arrivals.setdefault(tuple(state.observation_tensor(0)), []).append(state)
    alike = max(arrivals.values(), key=len)
    assert len({tuple(state.information_state_tensor(0)) for state in alike}) == len(alike) > 1
    assert len({state.information_state_string(0) for state in alike}) == len(alike)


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


def first_roll(game):
    state = game.new_initial_state()
    while not state.is_chance_node():
        state.apply_action(state.legal_actions()[-1])
    return state


def test_a_sampled_roll_is_fixed_within_a_game_and_fresh_in_the_next():
    game = pyspiel.load_game("flyer_air_war(rng_seed=0)")
    state = first_roll(game)
    outcomes, again = ([str(state.child(roll)) for roll in state.legal_actions()] for _ in range(2))
    assert outcomes == again and len(set(outcomes)) > 1
    assert len({str(first_roll(game).child(0)) for _ in range(30)}) > 1


class Undecided(mcts.RandomRolloutEvaluator):
    """It spends no time on playouts, so that the tree grows past some dice."""

    def evaluate(self, state):
        return [0.0, 0.0]


@pytest.mark.parametrize("name", ["flyer_air_war", "flyer_attack_run", "flyer_altitude"])
def test_openspiels_tree_search_runs_on_the_large_games(name):
    game, generator = pyspiel.load_game_as_turn_based(f"{name}(rng_seed=0)"), np.random.RandomState(0)
    state = game.new_initial_state()
    for _ in range(40):
        state.apply_action(generator.choice(state.legal_actions()))
    while state.is_chance_node() or len(state.legal_actions()) == 1:
        state.apply_action(state.legal_actions()[0])
    for simulations, evaluator in (2, mcts.RandomRolloutEvaluator(1, generator)), (150, Undecided()):
        bot = mcts.MCTSBot(game, 1.0, simulations, evaluator, random_state=generator)
        assert bot.step(state) in state.legal_actions()
