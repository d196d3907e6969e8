"""Configs, run folders and `flyer train`."""

import errno
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

import flyer_env
from flyer_agents import Config, RunFolder, train
from flyer_app.cli import main
from flyer_env import InputError

QUICK = {"algo": "minimax-q", "steps": 40_000, "steps_per_update": 10_000}
FLAGS = ["train", "--algo", "minimax-q", "--steps", "2e6"]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_run_folder_holds_all_that_is_needed(tmp_path):
    result, run = train(QUICK | {"seed": 3}, tmp_path), RunFolder(tmp_path)
    summary = json.loads((tmp_path / "run.json").read_text())
    assert (summary["seed"], summary["result"], summary["versions"]["flyer-env"]) == (3, result, flyer_env.__version__)
    assert run.config().exploration == 0.5
    logged = EventAccumulator(str(tmp_path / "tensorboard")).Reload().Scalars("exploitability")
    assert [event.value for event in logged] == pytest.approx([row["exploitability"] for row in run.metrics()])
    first = run.mix_paths()[0]
    assert first.steps == [event.step for event in logged] == [10_000, 20_000, 30_000, 40_000]
    assert first.mixes[-1] == pytest.approx(
        list(flyer_env.load_agent(tmp_path).policy(first.state, first.seat).values()), abs=1e-5
    )


def test_a_finished_run_is_replaced_only_when_asked(tmp_path):
    train(QUICK, tmp_path)
    (tmp_path / "notes.txt").write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(InputError, match="finished run"):
        train(QUICK, tmp_path)
    with pytest.raises(InputError, match="unknown flyer"):
        train(QUICK | {"settings": {"attacker": "nobody"}}, tmp_path, overwrite=True)
    assert contents(tmp_path) == before
    train(QUICK | {"seed": 1}, tmp_path, overwrite=True)
    assert RunFolder(tmp_path).config().seed == 1 and (tmp_path / "notes.txt").read_text() == "mine"


def test_another_config_does_not_resume_a_run_or_replace_an_agent(tmp_path):
    with pytest.raises(ZeroDivisionError):
        train(QUICK, tmp_path, watch=lambda *_: 1 / 0)
    with pytest.raises(InputError, match="another seed"):
        train(QUICK | {"seed": 1}, tmp_path)
    (tmp_path / "config.yaml").unlink()
    with pytest.raises(InputError, match="already holds"):
        train(QUICK, tmp_path)


def test_a_run_outlives_its_datasheet(tmp_path, capsys):
    (sheet := tmp_path / "mine.yaml").write_text("based_on: stormhawk\nname: 'No: 007'\nagility: 1\n")
    (config := tmp_path / "config.yml").write_text("settings: {attacker: mine.yaml}")
    assert main([*FLAGS, str(config), "--out", str(tmp_path / "run"), "--json"]) == 0
    trained = json.loads(capsys.readouterr().out)
    sheet.unlink()
    assert main(["evaluate", str(tmp_path / "run"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["exploitability"] == trained["exploitability"]


def test_the_disk_may_fill_at_any_write(tmp_path, monkeypatch):
    monkeypatch.setattr("flyer_agents.training.SECONDS_BETWEEN_SAVES", 0)
    monkeypatch.setattr("flyer_agents.training.LARGEST_SHARE_SAVING", 1e9)
    config, writes = QUICK | {"stages": 2}, []

    def sync(descriptor):
        writes.append(descriptor)
        if len(writes) == fails_at:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", sync)
    fails_at = 0
    expected = train(config, tmp_path / "whole")["exploitability"]
    for fails_at in range(1, len(writes) + 1):
        writes.clear()
        with pytest.raises(OSError, match="No space"):
            train(config, run := tmp_path / str(fails_at))
        assert RunFolder(run).result() is None and len(RunFolder(run).metrics()) <= 2
        assert train(config, run)["exploitability"] == expected


def test_a_killed_run_resumes(tmp_path):
    config = QUICK | {"steps": 800_000, "stages": 80}
    program = f"from flyer_agents import training as t; t.SECONDS_BETWEEN_SAVES, t.LARGEST_SHARE_SAVING = 0, 1e9; t.train({config}, 'run', watch=lambda *_: print(flush=True))"  # noqa: E501
    with subprocess.Popen([sys.executable, "-c", program], cwd=tmp_path, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline()
        time.sleep(0.03)  # into a later stage, or its save
        process.kill()
    assert RunFolder(tmp_path / "run").result() is None and 0 < flyer_env.exploitability(tmp_path / "run") < 1
    assert main(["train", "--out", str(tmp_path / "run"), "--json"]) == 0
    assert RunFolder(tmp_path / "run").result()["exploitability"] == train(config, tmp_path / "whole")["exploitability"]


def test_a_damaged_checkpoint_is_named(tmp_path):
    with pytest.raises(ZeroDivisionError):
        train(QUICK, tmp_path, watch=lambda *_: 1 / 0)
    os.truncate(tmp_path / "checkpoint.safetensors", 100)
    with pytest.raises(InputError, match=r"checkpoint\.safetensors: cut off"):
        train(QUICK, tmp_path)


def test_the_command_prints_the_mixes_beside_nash_and_picks_a_new_folder(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(FLAGS) == main(FLAGS) == 0
    printed = capsys.readouterr()
    assert all(word in printed.out for word in ("Interception", "Manoeuvre", "Attack", "Nash", "Exploitability"))
    assert "exploitability 0.00" in printed.err
    assert sorted(path.name for path in Path("runs").iterdir()) == ["minimax-q-dogfight-1", "minimax-q-dogfight-2"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_config_reads_as_people_type_it(encoding, tmp_path):
    typed = 'Algo: Minimax Q \r\nSTEPS: "4e4"\r\nSteps per update: 10_000\r\nSettings:\r\n  Damage Weight: 0.5\r\n'
    (file := tmp_path / "config.yaml").write_bytes(typed.encode(encoding))
    assert Config.load(file) == Config.load(QUICK | {"settings": {"damage_weight": "0.5"}})


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("stpes: 5", "nearest known is 'steps'"),
        ("steps: -5", "steps: should be greater"),
        ("steps: 1e999", "steps"),
        ("steps: 5 more", "steps: should be a whole number"),
        ("learning_rate: .nan", "learning_rate"),
        ("seed: 1\nSeed: 2", "twice"),
        ("algo: dqn", "algo"),
        ("format_version: 3", "upgrade"),
        ("settings: {atacker: stormhawk}", "no setting"),
        ("settings: {attacker: 5}", "flyer"),
        ("settings: {matchups: [[stormhawk]]}", "matchups"),
        ("settings: {attacker: gone.yaml}", "gone.yaml"),
    ],
)
def test_a_bad_config_is_one_line(typed, cause, tmp_path, capsys):
    (file := tmp_path / "config.yaml").write_text(typed)
    assert main(["train", str(file), "--out", str(tmp_path / "run")]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line and not (tmp_path / "run").exists()


def test_the_command_names_what_is_ignored(flyer):
    Path("mine.yaml").write_text("based_on: stormhawk\nignored_rules: [gilded]")
    command = "train", "--algo", "minimax-q", "--steps", "1", "--attacker", "mine.yaml"
    assert flyer(*command).count("gilded") == 1
    assert [each["rule"] for each in flyer.json(*command)["ignored"]] == ["gilded"]
