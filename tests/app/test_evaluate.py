"""What `flyer evaluate` must say beside a grade."""

import json

import numpy as np
import pytest

import flyer_env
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
