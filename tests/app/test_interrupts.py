"""Ctrl-C, and two commands at once."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import flyer_env
from flyer_agents import RunFolder, train
from flyer_agents.run_folder import held
from flyer_env.envs.playouts import Playouts

QUICK = {"algo": "minimax-q", "steps": 20_000, "steps_per_update": 10_000}
INTERRUPTED_IN = """
import signal, sys
from flyer_app.cli import main

def interrupt(frame, event, _):
    if event == "call" and frame.f_code.co_name == {function!r} and {file!r} in frame.f_code.co_filename:
        sys.setprofile(None)
        signal.raise_signal(signal.SIGINT)

sys.setprofile(interrupt)
sys.exit(main())
"""


@pytest.mark.parametrize(
    ("file", "function"),
    [
        ("gymnasium", "<module>"),
        ("numba", "_compile_for_args"),
        ("numba", "_numba_unpickle"),
        ("exact", "solution_of"),
    ],
)
def test_ctrl_c_while_importing_compiling_or_solving(file, function):
    program = INTERRUPTED_IN.format(file=file, function=function)
    done = subprocess.run([sys.executable, "-c", program, "solve"], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (130, "Stopped.\n")


def test_an_interrupt_during_playouts_is_an_exception_and_not_a_crash():
    playouts, generator = Playouts(flyer_env.make_game()), np.random.default_rng(0)
    batches = playouts.sample(playouts.policy(playouts.masks / playouts.masks.sum(1)[:, None]), 10**9, 10**6, generator)
    next(batches)
    before = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.01)
            sum(1 for _ in batches)
    finally:
        signal.signal(signal.SIGVTALRM, before)


def test_ctrl_c_in_training_says_how_to_resume(tmp_path):
    command = [sys.executable, "-m", "flyer_app", "train", "--algo", "minimax-q", "--steps", "1e9", "--out", "my run"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True, process_group=0) as process:
        assert "minimax-q" in process.stderr.readline()
        os.killpg(process.pid, signal.SIGINT)
        said = [line for line in process.stderr if not line.startswith("minimax-q")]
        assert (said, process.wait()) == (["Stopped. To resume: flyer train --out 'my run'\n"], 130)


def test_a_folder_has_one_run_at_a_time(tmp_path):
    def second_run(*_):
        with ThreadPoolExecutor(1) as pool, pytest.raises(flyer_env.InputError, match="another run or sweep is using"):
            pool.submit(train, QUICK, tmp_path, overwrite=True).result()

    assert train(QUICK, tmp_path, watch=second_run) == RunFolder(tmp_path).result()


def test_a_run_claims_its_folder_before_it_prepares(flyer, monkeypatch):
    def start_another(config, folder, **_):
        folders.append(folder)
        if len(folders) == 1:
            flyer.refusal("train")
        raise flyer_env.InputError("that is enough")

    folders = []
    monkeypatch.setattr("flyer_agents.training.train", start_another)
    flyer.refusal("train")
    assert [folder.name for folder in folders] == ["ppo-dogfight-1", "ppo-dogfight-2"]
    assert not list(Path("runs").iterdir())


def test_a_sweep_keeps_out_of_a_running_one_and_spares_other_files(flyer, monkeypatch):
    monkeypatch.setattr("flyer_agents.sweep.run_jobs", lambda *_: {})
    Path("quick.yaml").write_text("seeds: 0")
    with held(Path("runs/quick")):
        assert "runs/quick-2/summary.csv" in flyer("sweep", "quick.yaml")
        assert "is using it" in flyer.refusal("sweep", "quick.yaml", "--out", "runs/quick")
    assert "runs/quick-2/summary.csv" in flyer("sweep", "quick.yaml", "--out", "runs/quick-2")
    Path("summary.csv").write_text("my,own")
    assert "--overwrite" in flyer.refusal("sweep", "quick.yaml", "--out", ".")
