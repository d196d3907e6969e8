"""Gambit's formats, read back by OpenSpiel's parsers."""

import re
from fractions import Fraction

import numpy as np
import pyspiel
import pytest

import flyer_env
from flyer_app.exports import gambit
from flyer_app.exports.gambit import efg, nfg
from flyer_app.exports.policy_table import policy_table

ATTACK = {"phase": "attack", "distance": 24, "attacker_turn": 0, "defender_turn": 90, "jinking": None}
DECISION = re.compile(r'^p "" (\d) (\d+) "(\d+: ([^"]*))" \{ (.*) \} 0$', re.MULTILINE)


@pytest.fixture(scope="module")
def tree():
    return efg(flyer_env.make_game())


def information_sets(game):
    """One state of each, by its name."""
    found, states = {}, [game.new_initial_state()]
    while states:
        state = states.pop()
        if state.is_player_node():
            found[state.information_state_string()] = state
        states += map(state.child, state.legal_actions())
    return found


def spiel_policy(sets, text, agent):
    """An exported policy, by the information sets of an exported tree. It finds states and actions by their labels."""
    mixes = {
        (decision["seat"], gambit.describe(decision["state"])): decision["policy"]
        for decision in policy_table(flyer_env.load_agent(agent))["decisions"]
    }
    labels = {(int(player) - 1, name): state for player, _, name, state, _ in DECISION.findall(text)}
    policy = {}
    for known, state in sets.items():
        player = state.current_player()
        mix = mixes[("attacker", "defender")[player], labels[player, known.split("-", 3)[3]]]
        policy[known] = [(action, mix[state.action_to_string(action)]) for action in state.legal_actions()]
    return policy


def test_openspiel_finds_our_exploitability_in_the_tree(tree):
    game = pyspiel.load_efg_game(tree)
    value, sets = flyer_env.solve().value, information_sets(game)
    for agent in ("nash", "blind"):
        policy = spiel_policy(sets, tree, agent)
        gains = [pyspiel.TabularBestResponse(game, seat, policy).value("") for seat in (0, 1)]
        conceded = [flyer_env.exploitability(agent, seat=seat) for seat in ("defender", "attacker")]
        assert gains == pytest.approx([value + conceded[0], conceded[1] - value], abs=1e-9)
        assert sum(gains) / 2 == pytest.approx({"nash": 0, "blind": 0.069}[agent], abs=5e-4)


def test_chances_add_to_exactly_one(tree):
    lotteries = set(re.findall(r'^c "" \d+ "" \{ (.*) \} 0$', tree, re.MULTILINE))
    assert len(lotteries) > 20
    for lottery in lotteries:
        labels, chances = zip(*re.findall(r'"([^"]*)" (\S+)', lottery), strict=True)
        assert sum(map(Fraction, chances)) == 1
        assert min(map(Fraction, chances)) > 0
        assert len(set(labels)) == len(labels)


def test_the_second_picker_does_not_see_the_first_pick():
    start = pyspiel.load_efg_game(efg(flyer_env.make_game(), ATTACK)).new_initial_state()
    assert [start.action_to_string(action) for action in start.legal_actions()] == ["roll_left", "tail", "roll_right"]
    replies = [start.child(action) for action in start.legal_actions()]
    assert {reply.current_player() for reply in replies} == {1}
    assert len({reply.information_state_string() for reply in replies}) == 1


def test_a_table_is_not_transposed():
    table = flyer_env.solve().tables[3]
    assert not np.allclose(table.matrix, table.matrix.T)
    text = nfg(flyer_env.make_game(), table.state)
    game = pyspiel.load_nfg_game(text)
    assert game.row_utilities() == pytest.approx(table.matrix, abs=1e-15)
    assert game.col_utilities() == pytest.approx(-table.matrix, abs=1e-15)
    assert float(text.splitlines()[3].split()[0]) == table.matrix[1, 0]  # the first player's pick varies fastest


def test_a_name_cannot_break_out_of_its_quotes():
    game = flyer_env.make_game(attacker={"based_on": "stormhawk", "name": 'Ястреб" { "x" } \\'})
    for text, load in ((nfg(game), pyspiel.load_nfg_game), (efg(game, ATTACK), pyspiel.load_efg_game)):
        assert "\"Ястреб' { 'x' } / against Valkyrie" in text
        assert "flyer-env format 1" in text
        assert load(text).num_players() == 2


def test_a_tree_has_a_limit(monkeypatch, tree):
    nodes = len(tree.splitlines()) - 3
    monkeypatch.setattr(gambit, "MAX_NODES", nodes - 1)
    with pytest.raises(flyer_env.TooLargeError, match=f"at least {nodes:,} nodes"):
        efg(flyer_env.make_game())
