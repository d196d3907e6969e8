"""Agents and runs that a release wrote. Never regenerate one: add a file for a new format version."""

import shutil
from pathlib import Path

import pytest

import flyer_env
from flyer_agents import RunFolder, train
from flyer_agents.config import Config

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


def test_a_released_runs_own_flyers_keep_their_meaning(tmp_path):
    config = Config.load(RELEASED / "config-1-variants.yaml")
    (saved := tmp_path / "config.yaml").write_text(config.as_yaml())
    for each in (config, Config.load(saved)):
        assert flyer_env.solve(**each.settings).value == pytest.approx(0.004145536530481601, abs=1e-12)


def test_a_released_run_whose_flyers_mean_the_same_is_still_the_same_run():
    fields = {"settings": {"attacker": {"based_on": "stormhawk", "weapons": ["Las-talon"]}}}
    assert Config.load(fields | {"format_version": 1}).differences(Config.load(fields)) == []


def test_a_run_keeps_the_datasheets_that_its_scenario_names(tmp_path):
    (tmp_path / "hawk.yaml").write_text("based_on: stormhawk\nname: My hawk")
    (tmp_path / "battle.yaml").write_text(battle := "{blue: {flyers: [hawk.yaml]}, red: {flyers: dakkajet}}")
    for scenario in ("battle.yaml", battle):
        (file := tmp_path / "config.yaml").write_text(f"game: air-war\nsettings: {{scenario: {scenario}}}")
        stored = Config.load(file).self_contained()
        assert flyer_env.make_game("air-war", **stored.settings).scenario.blue.flyers[0].datasheet.name == "My hawk"
