"""Agents, scenarios and states that the first release wrote for each game. Never regenerate one.

A record's first line names the game, its settings and the agent. Each other line is a state with the agent's policy.
"""

import json
import lzma
from pathlib import Path

import pytest

import flyer_env
from flyer_env.dice import RandomDice

RELEASED = Path(__file__).parents[1] / "data" / "released"
ON_A_TABLE = "air-war/network"
CHANGED_RULES = "orders-states/network"
"""Its units have more targets now, and its hints differ a little. It keeps its odds among the options that it knew."""
RECORDS = [
    f"{folder}/{kind}"
    for folder in ("tactics", "dogfight", "aces-high-wing", "air-war-sky", "orders-states")
    for kind in ("network", "table")
]


def opened(record, tmp_path):
    file = RELEASED / f"{record}.jsonl"
    head, *decisions = map(json.loads, file.read_text().splitlines())
    settings = {name: file.parent / value if name == "scenario" else value for name, value in head["settings"].items()}
    if (agent := file.parent / head["agent"]).suffix == ".xz":
        (tmp_path / agent.stem).write_bytes(lzma.decompress(agent.read_bytes()))
        agent = tmp_path / agent.stem
    return flyer_env.load_agent(agent, game=head["game"], seed=0, **settings), decisions


@pytest.mark.parametrize("record", RECORDS)
def test_a_released_agent_gives_its_policy_in_released_states(record, tmp_path):
    agent, decisions = opened(record, tmp_path)
    assert decisions
    for each in decisions:
        policy = agent.policy(each["state"], each["seat"])
        if record == CHANGED_RULES:
            total = sum(policy[action] for action in each["policy"])
            policy = {action: policy[action] / total for action in each["policy"]}
        expected = dict.fromkeys(policy, 0) | each["policy"]
        assert policy == pytest.approx(expected, abs=2e-3 if record == CHANGED_RULES else 1e-5)


def test_a_released_agent_still_plays_the_air_war_on_a_table(tmp_path):
    agent, decisions = opened(ON_A_TABLE, tmp_path)
    game, state, dice = agent.game, agent.game.start(), RandomDice(0)
    while not game.is_over(state):
        mixes = agent.mix(state, 0), agent.mix(state, 1)
        state = game.advance(state, tuple(max(mix, key=mix.get) for mix in mixes), dice)
    for each in decisions:
        assert sum(agent.policy(each["state"], each["seat"]).values()) == pytest.approx(1)
