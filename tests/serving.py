"""One `flyer serve` for the whole run, started as a user starts it."""

import json
import signal
import subprocess
import sys

import httpx
import numpy as np
import pytest

import flyer_env
from flyer_env.opponents import Network, SavedAgent

FRONT_END = "http://127.0.0.1:5173"


@pytest.fixture(scope="session")
def offered_agent(tmp_path_factory):
    """A saved network, which the server offers as `mine`."""
    game, generator = flyer_env.make_game(), np.random.default_rng(0)
    layer = generator.normal(0, 0.3, (len(game.actions), game.observation_size)), np.zeros(len(game.actions))
    file = tmp_path_factory.mktemp("offered") / "agent.safetensors"
    SavedAgent.of_network(Network([layer], "tanh"), game).save(file)
    return file


@pytest.fixture(scope="session")
def server(offered_agent, tmp_path_factory):
    """Its address. It must stop on Ctrl-C, and must have logged no fault."""
    options = ["--port", "0", "--json", "--agent", f"mine={offered_agent}", "--allow-origin", FRONT_END]
    options += ["--data", tmp_path_factory.mktemp("data")]
    command, faults = [sys.executable, "-m", "flyer_app", "serve", *options], tmp_path_factory.mktemp("server") / "log"
    with faults.open("w") as log, subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log) as process:
        try:
            line = process.stdout.readline()
            assert line, faults.read_text()
            yield json.loads(line)["url"]
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 0
            assert set(faults.read_text().splitlines()) <= {"WARNING:  Invalid HTTP request received."}
        finally:
            process.kill()


@pytest.fixture(scope="session")
def api(server):
    with httpx.Client(base_url=server, timeout=300, trust_env=False) as client:
        yield client
