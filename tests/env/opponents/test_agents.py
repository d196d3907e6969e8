"""Agents from names, functions and files."""

import json
import random
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from pytest import approx
from safetensors.numpy import save_file

import flyer_env
from flyer_env import InputError, load_agent, make_game
from flyer_env.opponents import Network, SavedAgent, make_agent

GAME = make_game()
START = {"phase": "interception"}
MANOEUVRE = {"phase": "manoeuvre", "distance": 24}


def network_for(game, activation="tanh"):
    generator = np.random.default_rng(0)
    shapes = (8, game.observation_size), (len(game.actions), 8)
    return Network(
        [(generator.normal(0, 0.5, shape), generator.normal(0, 1, shape[0])) for shape in shapes], activation
    )


def test_picks_are_drawn_from_the_mix():
    agent = load_agent("nash", attacker="stormhawk", defender="valkyrie", seed=0)
    picks = Counter(agent.act(MANOEUVRE, "attacker") for _ in range(2000))
    assert {pick: count / 2000 for pick, count in picks.items()} == approx(agent.policy(MANOEUVRE, 0), abs=0.04)
    assert agent.act({"phase": "range", "winner": "attacker", "lead": True}, "defender") == "wait"


def test_picks_repeat_by_their_own_seed_and_by_no_other():
    def picks(seed):
        random.seed(0)
        np.random.seed(0)  # noqa: NPY002
        agent = load_agent(seed=seed)
        return [agent.act(START, "attacker") for _ in range(40)]

    assert picks(1) == picks(1) != picks(2)
    assert picks(None) != picks(None)


def test_a_function_is_graded_and_its_illegal_chances_are_spread():
    def only_waits(observations, masks):
        return np.eye(19)[[18] * len(masks)]

    with pytest.warns(flyer_env.MaskedActionWarning, match="100.0% of"):
        assert flyer_env.exploitability(only_waits) == approx(flyer_env.exploitability("uniform"))


def test_a_function_that_only_picks_has_its_choices_made_by_nash():
    def fair_die(observations, masks):
        return np.full((len(masks), 3), 1 / 3)

    assert flyer_env.exploitability(fair_die) == approx(flyer_env.exploitability("blind"))
    assert "nash makes its winner's choices" in load_agent(fair_die).remark


def test_agents_of_the_tactics_game_are_graded_wherever_a_best_response_can_steer():
    assert flyer_env.exploitability("nash", game="tactics") == approx(0, abs=1e-10)
    assert flyer_env.exploitability("uniform", game="tactics") == approx(flyer_env.exploitability("blind"))
    table = make_agent(load_agent("nash", game="tactics"), GAME)
    assert table.policy(MANOEUVRE, 1) == approx(load_agent("nash").policy(MANOEUVRE, 1))
    assert list(table.policy({"phase": "manoeuvre", "distance": 60}, 1).values()) == approx([1 / 3] * 3)
    assert "fair die" in table.remark


def test_a_best_response_is_an_agent():
    assert flyer_env.best_response("blind").act(MANOEUVRE, "attacker") == "wingover"  # its row has the best mean


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda masks: masks.argmax(axis=1), "shape"),
        (lambda masks: masks, "add to 1"),
        (lambda masks: masks * np.nan, "NaN"),
        (lambda masks: 2 * np.eye(19)[[0] * len(masks)] - np.eye(19)[1], "negative"),
    ],
)
def test_what_is_not_a_mix_is_refused(answer, cause):
    with pytest.raises(InputError, match=cause):
        flyer_env.exploitability(lambda observations, masks: answer(masks))


@pytest.mark.parametrize(
    ("state", "seat", "cause"),
    [
        (START, "pilot", "unknown seat"),
        ({"phase": "manoeuvre"}, 0, "takes distance"),
        ({"phase": "range", "winner": "defender", "lead": True}, 1, "no play of"),
        ({"phase": "over"}, 0, "nothing to decide"),
    ],
)
def test_a_state_that_cannot_arise_is_refused(state, seat, cause):
    with pytest.raises(InputError, match=cause):
        load_agent().act(state, seat)


@pytest.mark.parametrize("activation", ["tanh", "relu"])
def test_a_saved_network_plays_as_it_did_and_any_matchup(tmp_path, activation):
    network = network_for(GAME, activation)
    SavedAgent.of_network(network, GAME).save(tmp_path / "agent.safetensors")
    for source, matchup in ((tmp_path, ()), (str(tmp_path / "agent.safetensors"), ("dakkajet", "vendetta"))):
        assert load_agent(source, *matchup).table() == approx(load_agent(network, *matchup).table(), abs=1e-5)


def test_a_saved_table_plays_only_its_own_matchup(tmp_path):
    SavedAgent.of_table(make_agent("rookie", GAME).table(), GAME).save(file := tmp_path / "table.safetensors")
    assert flyer_env.exploitability(file) == approx(flyer_env.exploitability("rookie"), abs=1e-6)
    with pytest.raises(InputError, match="is a table for Stormhawk Interceptor against Valkyrie"):
        load_agent(file, "dakkajet", "vendetta")


@pytest.mark.parametrize("row", [[0, 0, 0], [2, -1, 0], [np.nan, 1, 0], [np.inf, 1, 0]])
def test_a_table_that_is_not_of_probabilities_is_refused(tmp_path, row):
    table = make_agent("uniform", GAME).table()
    table[0, 1, :3] = row
    SavedAgent.of_table(table, GAME).save(file := tmp_path / "table.safetensors")
    with pytest.raises(InputError, match=r"table.safetensors: .* damaged"):
        SavedAgent.load(file)


def test_a_tables_masked_chances_are_graded_as_they_are_played():
    saved = SavedAgent.of_table(np.ones_like(make_agent("uniform", GAME).table()), GAME)
    with pytest.warns(flyer_env.MaskedActionWarning):
        assert flyer_env.exploitability(saved) == approx(flyer_env.exploitability("uniform"))


def test_a_saved_agent_plays_without_torch(tmp_path):
    SavedAgent.of_network(network_for(GAME), GAME).save(file := tmp_path / "agent.safetensors")
    code = "import sys; sys.modules['torch'] = None; import flyer_env\n"
    code += f"print(flyer_env.load_agent(sys.argv[1], seed=0).act({START}, 0))"
    done = subprocess.run([sys.executable, "-c", code, file], capture_output=True, text=True, check=True)
    assert done.stdout.strip() == load_agent(file, seed=0).act(START, 0)


def test_a_file_that_is_cut_off_anywhere_is_refused(tmp_path):
    SavedAgent.of_network(network_for(GAME), GAME).save(file := tmp_path / "agent.safetensors")
    content = file.read_bytes()
    for length in (0, 4, 100, len(content) // 2, len(content) - 1):
        file.write_bytes(content[:length])
        with pytest.raises(InputError, match="cut off or damaged"):
            load_agent(file)


@pytest.mark.parametrize(
    ("header", "tensors", "cause"),
    [
        ({"signature": GAME.signature | {"game": "orders"}}, {}, "plays orders v0 .* not dogfight v0"),
        ({"signature": GAME.signature | {"version": 7}}, {}, "plays dogfight v7 .* not dogfight v0"),
        ({"format_version": 2}, {}, "format version 2; upgrade"),
        ({"activation": "sigmoid"}, {}, "activation"),
        ({}, {"biases.0": np.zeros(9, np.float32)}, "do not fit its header"),
        ({}, {"biases.0": np.full(8, np.nan, np.float32)}, "damaged"),
    ],
)
def test_a_file_that_does_not_fit_is_refused(tmp_path, header, tensors, cause):
    saved = SavedAgent.of_network(network_for(GAME), GAME)
    metadata = {"flyer_env": json.dumps(saved.header.model_dump() | header)}
    save_file(saved.tensors | tensors, tmp_path / "agent.safetensors", metadata)
    with pytest.raises(InputError, match=cause):
        load_agent(tmp_path)


def test_other_spaces_and_pickles_are_refused(tmp_path):
    with pytest.raises(InputError, match=r"\(19 actions.* not dogfight v0 \(24 actions"):
        load_agent(SavedAgent.of_network(network_for(GAME), GAME), electives=True)
    (tmp_path / "model.zip").touch()
    with pytest.raises(InputError, match="runs code"):
        load_agent(tmp_path / "model.zip")
