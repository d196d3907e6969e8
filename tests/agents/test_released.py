"""Agents and runs that a release wrote. Never regenerate one: add a file for a new format version."""

import shutil
from pathlib import Path

import pytest

import flyer_env
from flyer_agents import RunFolder, train

RELEASED = Path(__file__).parents[1] / "data" / "released"


@pytest.mark.parametrize(("name", "grade"), [("table-agent-1.safetensors", 0.00025856), ("run-1", 0.01248901)])
def test_a_released_agent_plays_as_it_did(name, grade):
    assert flyer_env.exploitability(RELEASED / name) == pytest.approx(grade, abs=1e-6)


def test_a_released_run_resumes_from_its_checkpoint(tmp_path):
    run = RunFolder(shutil.copytree(RELEASED / "run-1", tmp_path / "run"))
    (before,) = run.metrics()
    assert run.result() is None and run.mix_paths()
    assert train(run.config(), run.path)["exploitability"] < 0.8 * before["exploitability"]
    assert run.metrics()[0] == before and len(run.metrics()) == 2
