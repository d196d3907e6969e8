"""Numba's cache of compiled kernels is all that the package writes unasked."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import flyer_env


def test_two_processes_share_a_cold_cache_when_the_install_cannot_be_written(tmp_path):
    site = tmp_path / "site"
    package = Path(flyer_env.__file__).parent
    shutil.copytree(package, site / "flyer_env", ignore=shutil.ignore_patterns("__pycache__"))
    for folder, _, _ in os.walk(site):
        (Path(folder) / "__pycache__").touch()  # a file in its place stops even root, which permissions do not
    program = "import flyer_env as f, json; print(json.dumps([f.__file__, f.solve_matrix([[1, 0], [0, 3]]).value]))"
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    environment |= {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path / ".cache")}

    def start():
        return subprocess.Popen([sys.executable, "-c", program], cwd=site, env=environment, stdout=subprocess.PIPE)

    def answer(process):
        file, value = json.loads(process.communicate(timeout=200)[0])
        return Path(file).is_relative_to(site), round(value, 9)

    assert [*map(answer, [start(), start()]), answer(start())] == [(True, 0.75)] * 3
    assert list(tmp_path.rglob("*.nbi")) and not list(site.rglob("*.nbi"))
