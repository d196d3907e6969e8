"""What `flyer evaluate` must say beside a grade."""

import json

import numpy as np
import pytest

import flyer_env
from flyer_agents import challenge, grading
from flyer_env.opponents import SavedAgent


def test_it_names_what_is_ignored(flyer, tmp_path):
    (sheet := tmp_path / "hawk.json").write_text(
        json.dumps({"based_on": "stormhawk", "ignored_rules": ["Deep Strike"]})
    )
    result = flyer.json("evaluate", "uniform", sheet, "valkyrie")
    ((ignored,), said) = result["ignored"], " ".join(flyer("evaluate", "uniform", sheet, "valkyrie").split())
    assert f"{ignored['rule']} on Stormhawk" in said and result["masked_share"] == 0


def test_it_gives_the_share_of_masked_picks_and_refuses_a_table_of_zeros(flyer):
    agent = flyer_env.load_agent("uniform")
    always_waits = np.zeros_like(agent.table())
    SavedAgent.of_table(always_waits, agent.game).save("zeros.safetensors")
    assert "all 0" in flyer.refusal("evaluate", "zeros.safetensors")
    always_waits[..., agent.game.wait] = 1
    SavedAgent.of_table(always_waits, agent.game).save("waits.safetensors")
    assert flyer.json("evaluate", "waits.safetensors")["masked_share"] == pytest.approx(1)
    assert "100.0% of this agent's picks" in flyer("evaluate", "waits.safetensors")


@pytest.mark.parametrize("scenarios", [[], ["--scenario", "random:1", "--scenario", "random:2"]])
def test_a_game_that_cannot_be_solved_gets_a_bound(flyer, monkeypatch, scenarios):
    monkeypatch.setattr(challenge, "find_spec", lambda name: None)
    monkeypatch.setattr(challenge, "SIMULATIONS", 2)
    monkeypatch.setattr(challenge, "EPISODES", (4, 200))
    monkeypatch.setattr(grading, "GAMES_AT_THE_END", 20)
    result = flyer.json("evaluate", "uniform", "--game", "attack-run", "--seconds", "0.2", *scenarios)
    assert result["exploitability_at_least"] > 0 and result["standard_error"] > 0 and result["exploitability"] is None
    assert result["found_by"] in result["trials"] and challenge.NO_TORCH in result["notes"]
    assert not scenarios or (result["scenarios"], set(result["against"])) == (2, {"uniform", "scripted"})


def test_estimate_gives_a_bound_where_the_exact_figure_could_be_had(flyer, monkeypatch):
    monkeypatch.setattr(challenge, "find_spec", lambda name: None)
    said = flyer("evaluate", "uniform", "--estimate", "--seconds", "0.1")
    assert "Exploitability at least 0.1" in said and "fresh games" in said and "torch is not installed" in said
