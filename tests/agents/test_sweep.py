import csv
import json
import os
import subprocess
import sys

import psutil
import pytest
from distributed import Client

from flyer_agents import RunFolder, train
from flyer_agents.sweep import local_cluster, run_jobs, unfinished
from flyer_agents.sweep_plan import plan
from flyer_agents.sweep_table import median_interval, summarise
from flyer_app.cli import main
from flyer_env import InputError

BASE = {"algo": "minimax-q", "steps": 20_000, "steps_per_update": 10_000}


@pytest.fixture(scope="module")
def cluster():
    with local_cluster(2) as running:
        yield running


def test_a_killed_local_sweep_goes_on_where_it_stopped(cluster, tmp_path, monkeypatch, capsys):
    (tmp_path / "sweep.json").write_text(json.dumps({"base": BASE | {"steps": 200_000}, "seeds": [0, 1, 2]}))
    monkeypatch.chdir(tmp_path)
    command = [sys.executable, "-m", "flyer_app", "sweep", "sweep.json", "--workers", "1"]
    with psutil.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if ": finished" in line)
        for member in [process, *process.children(recursive=True)]:
            member.kill()
    assert main(["sweep", "sweep.json", "--json", "--scheduler", cluster.scheduler_address]) == 0
    resumed = capsys.readouterr()
    assert "3 runs to do" not in resumed.err and json.loads(resumed.out)["rows"][0]["finished"] == 3


def test_a_sweep_on_a_real_cluster(cluster, tmp_path, capsys):
    family = [psutil.Process(), *psutil.Process().children(recursive=True)]
    sockets = [socket for process in family if process.status() != "zombie" for socket in process.net_connections()]
    assert {socket.laddr.ip for socket in sockets if socket.status == "LISTEN"} == {"127.0.0.1"}

    # A failed run loses none of the rest, and a file is read where the sweep starts.
    (tmp_path / "mine.yaml").write_text("based_on: stormhawk\nname: =1+1")
    sweep = {"base": BASE, "seeds": [0, 1], "vary": {"attacker": ["mine.yaml", ["heldrake", "dakkajet"]]}}
    (file := tmp_path / "sweep.json").write_text(json.dumps(sweep))
    command = ["sweep", str(file), "--out", str(out := tmp_path / "out"), "--scheduler", cluster.scheduler_address]
    assert main(command) == 1
    assert "failed: minimax-q keeps a table" in capsys.readouterr().err
    good, bad = csv.DictReader((out / "summary.csv").read_text("utf-8-sig").splitlines())
    assert (good["matchup"][:5], good["finished"], bad["failed"]) == ("'=1+1", "2", "2")
    alone = [train(job.config, tmp_path / job.name)["exploitability"] for job in plan(file)[:2]]
    assert [float(good[name]) for name in ("low", "median", "high")] == [min(alone), sum(alone) / 2, max(alone)]

    # A restart does only what is left, such as a run whose files a kill cut short.
    kept, cut = (out / job.name for job in plan(file)[:2])
    stamp = (kept / "run.json").stat().st_mtime_ns
    (cut / "run.json").unlink()
    main(command)
    assert "3 runs to do; 1 are already finished" in capsys.readouterr().err
    assert (kept / "run.json").stat().st_mtime_ns == stamp and RunFolder(cut).result()

    # A worker is lost while it has runs.
    with Client(cluster) as client:
        victims = list(client.run(os.getpid).values())[:1]
    jobs = plan({"base": BASE | {"steps": 100_000}, "seeds": list(range(6))})
    failures = run_jobs(jobs, out, cluster.scheduler_address, watch=lambda *_: victims and os.kill(victims.pop(), 9))
    assert not failures and not victims and summarise(jobs, out)[0]["finished"] == 6


def test_a_finished_run_of_another_config_is_refused(tmp_path):
    (job,) = plan({"base": BASE, "seeds": 0})
    train(job.config, tmp_path / job.name)
    assert unfinished([job], tmp_path) == []
    with pytest.raises(InputError, match="another steps"):
        unfinished(plan({"base": BASE | {"steps": 1}, "seeds": 0}), tmp_path)


def test_the_plan_is_seeds_by_matchups_by_settings():
    matchups = [["stormhawk", "valkyrie"], "heldrake, dakkajet"]
    jobs = plan({"seeds": "1, 2", "matchups": matchups, "vary": {"Algo": ["mmd", "ppo"], "damage weight": [0, 1]}})
    assert len({job.name for job in jobs}) == len({job.config.as_yaml() for job in jobs}) == 16
    assert {job.config.algo: job.config.hidden for job in jobs} == {"mmd": (128, 128), "ppo": (64, 64)}


@pytest.mark.parametrize(
    ("sweep", "cause"),
    [
        ({"vary": {"learning_rat": [1]}}, "learning_rate"),
        ({"vary": {"seed": [1]}}, "under seeds"),
        ({"matchups": [["stormhawk", "nobody"]]}, "unknown flyer"),
        ({"seeds": list(range(200)), "vary": {"steps": list(range(1, 200))}}, "limit"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_run(sweep, cause):
    with pytest.raises(InputError, match=cause):
        plan(sweep)


@pytest.mark.parametrize(
    ("count", "expected"), [(1, (1, 1, 0)), (3, (1, 3, 0.75)), (6, (1, 6, 31 / 32)), (10, (2, 9, 1002 / 1024))]
)
def test_the_interval_of_a_median_is_the_sign_tests(count, expected):
    assert median_interval(list(range(count, 0, -1))) == pytest.approx(expected)
