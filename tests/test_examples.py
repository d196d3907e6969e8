"""The programs in examples/, run as a user runs them."""

import json
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import flyer_env
from flyer_app.cli import main

EXAMPLES = Path(__file__).parents[1] / "examples"
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")


def run(*command, lines=()):
    return subprocess.run(command, input="\n".join(lines), capture_output=True, text=True, timeout=300, check=False)


def ask_node(table, lines):
    done = run("node", EXAMPLES / "opponent.mjs", table, lines=lines)
    assert (done.returncode, done.stderr) == (0, "")
    return list(map(json.loads, done.stdout.splitlines()))


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    file = tmp_path_factory.mktemp("export") / "nash.json"
    assert main(["export", "nash", "stormhawk", "valkyrie", "--out", str(file)]) == 0
    return file


def test_a_pick_takes_three_lines_and_no_torch():
    done = run(sys.executable, "-X", "importtime", EXAMPLES / "pick.py")
    assert done.stdout.strip() in ("track", "climb", "pursue")
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "flyer_env" in imported
    assert "torch" not in imported


def test_the_client_plays_a_match_with_the_standard_library_alone(server):
    done = run(sys.executable, "-S", EXAMPLES / "client.py", server)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("Interception at 36")
    assert done.stdout.endswith("Our decisions gave away 0.000.\n")


@needs_node
def test_node_answers_every_decision_whatever_the_order_of_its_fields(table):
    decisions = json.loads(table.read_text())["decisions"]
    questions = [{"state": dict(reversed(row["state"].items())), "seat": row["seat"]} for row in decisions]
    for decision, answer in zip(decisions, ask_node(table, map(json.dumps, questions)), strict=True):
        assert answer["policy"] == decision["policy"]
        assert decision["policy"][answer["action"]] > 0


@needs_node
def test_node_draws_from_the_mix(table):
    mixed = max(flyer_env.solve().tables, key=lambda hidden: hidden.row.std() * (hidden.row.min() > 0.05))
    draws = 10_000
    answers = ask_node(table, [json.dumps({"seat": "attacker", "state": mixed.state})] * draws)
    counts = Counter(answer["action"] for answer in answers)
    assert mixed.row.max() > 0.45
    # Node cannot be seeded, so the margin is eight standard errors.
    assert [counts[pick] / draws for pick in mixed.picks[0]] == pytest.approx(mixed.row, abs=0.04)


@needs_node
def test_node_survives_bad_questions_and_refuses_a_later_format(table, tmp_path):
    questions = ["{", "null", '{"seat": "attacker"}', "", '{"seat": "defender", "state": {"phase": "interception"}}']
    assert ["error" in answer for answer in ask_node(table, questions)] == [True, True, True, False]
    (later := tmp_path / "later.json").write_text('{"format_version": 2}')
    done = run("node", EXAMPLES / "opponent.mjs", later)
    assert done.returncode == 2
    assert "not a policy table of format version 1" in done.stderr


def test_the_self_play_learner_learns():
    done = run(sys.executable, EXAMPLES / "self_play.py", "dogfight", "15")
    assert (done.returncode, done.stderr) == (0, "")
    assert float(done.stdout.split()[2]) > 0.02
