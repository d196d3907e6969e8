"""Schemathesis: requests made up from the OpenAPI document never break the server, and answers match the document."""

import subprocess
import sys


def test_schemathesis_finds_no_fault(server, api, tmp_path):
    # A schema cannot say which names and states the rules allow, so requests that fit it are rightly refused.
    options = ["--exclude-checks", "positive_data_acceptance", "--phases", "examples,fuzzing", "--max-examples", "4"]
    options += ["--exclude-path", "/v1/leagues"]  # each answer solves hundreds of matchups
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server}/openapi.json", "--request-timeout", "300"]
    done = subprocess.run(
        [*command, *options, "--seed", "0"], cwd=tmp_path, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert f"Tested: {sum(map(len, api.get('/openapi.json').json()['paths'].values())) - 1}" in done.stdout
