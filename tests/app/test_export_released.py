"""Exports that a release wrote, in tests/data/released. Never regenerate one: add a file for a new format version."""

import json
from pathlib import Path

import numpy as np
import onnxruntime
import pyspiel
import pytest
from open_spiel.python.algorithms.expected_game_score import policy_value
from open_spiel.python.policy import UniformRandomPolicy

import flyer_env
from flyer_app.exports.policy_table import policy_table

RELEASED = Path(__file__).parents[1] / "data" / "released"
MANOEUVRE = {"phase": "manoeuvre", "distance": 24}
ATTACK = {"phase": "attack", "distance": 24, "attacker_turn": 0, "defender_turn": 90, "jinking": None}


def matrix(state):
    return next(table.matrix for table in flyer_env.solve("stormhawk", "valkyrie").tables if table.state == state)


def test_a_released_policy_table_still_fits_the_game():
    table, agent = json.loads((RELEASED / "policy-1.json").read_text()), flyer_env.load_agent("nash", game="tactics")
    assert (table["format_version"], len(table["decisions"])) == (1, len(policy_table(agent)["decisions"]))
    for decision in table["decisions"]:
        assert decision["policy"] == pytest.approx(agent.policy(decision["state"], decision["seat"]), abs=1e-6)


def test_a_released_onnx_model_still_reads_our_observations():
    session, game = onnxruntime.InferenceSession(RELEASED / "policy-1.onnx"), flyer_env.make_game()
    state = game.parse_state(MANOEUVRE)
    (mixes,) = session.run(None, {"observations": game.observe(state, 0)[None], "masks": game.mask(state, 0)[None]})
    assert session.get_modelmeta().custom_metadata_map["format_version"] == "1"
    expected = flyer_env.load_agent("nash").policy(MANOEUVRE, "attacker")
    assert mixes[0, :3] == pytest.approx(list(expected.values()), abs=1e-6)


def test_released_gambit_files_still_hold_our_games():
    table, tree = ((RELEASED / name).read_text() for name in ("table-1.nfg", "game-1.efg"))
    assert "flyer-env format 1" in table
    assert "flyer-env format 1" in tree
    assert pyspiel.load_nfg_game(table).row_utilities() == pytest.approx(matrix(MANOEUVRE))
    game = pyspiel.load_efg_game(tree)
    at_random = policy_value(game.new_initial_state(), [UniformRandomPolicy(game)] * 2)
    assert at_random[0] == pytest.approx(np.mean(matrix(ATTACK)))
