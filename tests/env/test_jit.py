"""When kernels are compiled, and when they are not. Each case needs processes of its own."""

import os
import subprocess
import sys

import pytest

import flyer_env

KERNEL = """
from flyer_env.jit import cached, compile_once
from sums.rule import ANSWER

def answer():
    return ANSWER

def run():
    kernel = cached(answer, __name__)
    compile_once(kernel, "i8()", "Sums")
    print(kernel(), sum(kernel.stats.cache_misses.values()))
"""
RUN = "from sums.kernel import run; run()"
WITHOUT_THE_GAMES = f"""
import sys, types
package = sys.modules["flyer_env"] = types.ModuleType("flyer_env")
package.__path__ = {flyer_env.__path__!r}
"""
"""Importing them all would double these tests' time."""


@pytest.fixture
def sums(tmp_path):
    (tmp_path / "sums").mkdir()
    for name, source in {"__init__": "", "rule": "ANSWER = 1", "kernel": KERNEL}.items():
        (tmp_path / "sums" / f"{name}.py").write_text(source)
    return tmp_path


def started(folder, code, **variables):
    variables = os.environ | {"NUMBA_CACHE_DIR": str(folder / "kept")} | variables
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-B", "-c", code], cwd=folder, env=variables, **pipes)


def ran(folder, before="", **variables):
    return started(folder, f"{WITHOUT_THE_GAMES}\n{before}\n{RUN}", **variables).communicate()


def test_processes_share_one_compile_until_an_imported_file_changes(sums):
    together = [started(sums, WITHOUT_THE_GAMES + RUN) for _ in range(2)]
    (loaded, _), (compiled, told) = sorted(each.communicate() for each in together)
    assert (loaded, compiled) == ("1 0\n", "1 1\n") and "Compiling Sums" in told
    assert ran(sums) == ("1 0\n", "")
    (sums / "sums/rule.py").write_text("ANSWER = 2")
    assert ran(sums)[0] == "2 1\n"


def test_neither_an_interrupted_save_nor_an_upgrade_while_running_leaves_old_code(sums):
    upgrade = "import sums.kernel; import time; time.sleep(0.05); open('sums/rule.py', 'w').write('ANSWER = 2')"
    assert ran(sums, upgrade)[0] == "1 1\n"
    interrupt = "from numba.core import caching; caching.IndexDataCacheFile._save_data = lambda *_: sys.exit('stopped')"
    assert ran(sums, interrupt)[1].endswith("stopped\n")
    assert ran(sums)[0] == "2 1\n"


def test_it_runs_where_nothing_can_be_written(sums):
    (blocked := sums / "sums/__pycache__").write_text("a file, so that not even root can write beneath it")
    printed, told = ran(sums, NUMBA_CACHE_DIR="", XDG_CACHE_HOME=str(blocked), HOME=str(blocked))
    assert printed == "1 1\n" and "NUMBA_CACHE_DIR" in told


def test_one_match_of_every_game_compiles_nothing(tmp_path):
    code = f"""
import flyer_env
from numba.core import event
from flyer_app.cli.play import play
with event.install_recorder("numba:compile") as compiles:
    for game in {list(flyer_env.GAMES)}:
        play(game, seed=0)
    print(*flyer_env.solve().policy.ravel())
assert not compiles.buffer, {{each.data["dispatcher"] for _, each in compiles.buffer}}
"""
    printed, told = started(tmp_path, code).communicate()
    assert printed.count("Payoff to") == len(flyer_env.GAMES) and not told
    assert list(map(float, printed.splitlines()[-1].split())) == pytest.approx(flyer_env.solve().policy.ravel())
