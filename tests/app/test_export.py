"""`flyer export`, and the JSON policy table."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import flyer_env
from flyer_app.cli import main
from flyer_app.exports.about import settings
from flyer_app.exports.policy_table import policy_table


def exported(capsys, *arguments):
    assert main(["export", *arguments]) == 0
    return capsys.readouterr().out


def test_the_table_has_every_decision_that_any_play_can_reach(capsys):
    table = json.loads(exported(capsys, "nash", "stormhawk", "valkyrie", "--format", "json"))
    solution = flyer_env.solve("stormhawk", "valkyrie")
    decisions = {(json.dumps(row["state"]), row["seat"]): row["policy"] for row in table["decisions"]}
    assert (table["format_version"], table["game"], table["version"]) == (1, "dogfight", 0)
    assert len(decisions) == len(table["decisions"]) == 2 * len(solution.tables) + len(solution.choices)
    assert any(hidden.reach == 0 for hidden in solution.tables)
    for hidden in solution.tables:
        for seat, picks, mix in zip(("attacker", "defender"), hidden.picks, (hidden.row, hidden.column), strict=True):
            assert decisions[json.dumps(hidden.state), seat] == pytest.approx(dict(zip(picks, mix, strict=True)))
    for choice in solution.choices:
        policy = decisions[json.dumps(choice.state), choice.seat]
        assert list(policy) == list(choice.values)
        assert sum(policy[best] for best in choice.best) == pytest.approx(1)


def test_the_table_spreads_illegal_probability():
    agent = flyer_env.load_agent(lambda observations, masks: [[0] * 18 + [1]] * len(masks))  # it always waits
    for decision in policy_table(agent)["decisions"]:
        chances = list(decision["policy"].values())
        assert chances == pytest.approx([1 / len(chances)] * len(chances))


def test_rule_options_reach_the_export(capsys):
    table = json.loads(exported(capsys, "nash", "sun-shark", "burna-bommer", "--damage-weight", "0", "--no-arcs"))
    assert table == policy_table(flyer_env.load_agent("nash", "sun-shark", "burna-bommer", damage_weight=0, arcs=False))
    assert table != policy_table(flyer_env.load_agent("nash", "sun-shark", "burna-bommer"))


@pytest.mark.parametrize(("name", "opening"), [("a.json", "{"), ("a.NFG", "NFG 1 R"), ("a.efg", "EFG 2 R"), ("a", "{")])
def test_the_suffix_chooses_the_format(capsys, tmp_path, name, opening):
    out = tmp_path / "new folder" / name
    assert json.loads(exported(capsys, "--game", "tactics", "--out", str(out), "--json"))["file"] == str(out)
    assert out.read_text().startswith(opening)


def test_a_game_needs_no_agent(capsys):
    table = exported(capsys, "valkyrie", "stormhawk", "--format", "nfg")
    assert table.startswith('NFG 1 R "Valkyrie against Stormhawk')
    assert table == exported(capsys, "nash", "valkyrie", "stormhawk", "--format", "NFG")


def test_a_name_stays_text(capsys, tmp_path):
    name = 'Ястреб "</script>" \\ [bold] {x}'
    (sheet := tmp_path / "flyer.json").write_text(json.dumps({"based_on": "stormhawk", "name": name}))
    assert json.loads(exported(capsys, "nash", str(sheet), "valkyrie"))["title"] == f"{name} against Valkyrie"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nahs"], "unknown agent 'nahs'; the nearest known is 'nash'"),
        (["nash", "stormhork", "valkyrie"], "unknown flyer 'stormhork'"),
        (["adaptive"], "no fixed policy"),
        (["--format", "csv"], "'csv' is not one of"),
        (["--format", "onnx"], "give --out FILE"),
        (["--format", "efg", "--json"], "give --out FILE"),
        (["--state", "phase: interception"], "--state is for efg and nfg"),
        (["--format", "nfg", "--state", "{phase: range, winner: attacker, lead: true}"], "there is no table"),
        (["--format", "nfg", "--state", "{phase: manoeuvre, distance: 25}"], "state: distance"),
        (["--format", "nfg", "--state", "{phase"], "--state: line"),
        (["--format", "nfg", "--state", "manoeuvre"], "state: expected fields"),
        (["--out", "."], "is a folder"),
        (["--out", "policy.onnx", "--format", "json"], "its name says onnx"),
    ],
)
def test_bad_input_gets_one_line(capsys, monkeypatch, tmp_path, arguments, cause):
    monkeypatch.chdir(tmp_path)
    assert main(["export", *arguments]) == 2
    printed = capsys.readouterr()
    assert cause in printed.err
    assert (printed.out, printed.err.count("\n"), list(tmp_path.iterdir())) == ("", 1, [])


def test_an_input_is_never_overwritten(capsys, tmp_path):
    (sheet := tmp_path / "flyer.json").write_text('{"based_on": "stormhawk"}')
    assert main(["export", "nash", str(sheet), "valkyrie", "--out", str(sheet)]) == 2
    assert "is one of this command's inputs" in capsys.readouterr().err
    assert sheet.read_text() == '{"based_on": "stormhawk"}'


@pytest.mark.parametrize("suffix", ["json", "onnx", "efg", "nfg"])
def test_every_format_records_its_flyers_and_options_and_what_is_ignored(flyer, suffix):
    Path("mine.yaml").write_text("based_on: stormhawk\npursuit: 1\nignored_rules: [gilded]")
    root = ["--state", "{phase: manoeuvre, distance: 24}"] * (suffix == "efg")
    flyer("export", "nash", "mine.yaml", "valkyrie", "--no-arcs", *root, "--out", f"a.{suffix}")
    content = Path(f"a.{suffix}").read_bytes().replace(b'"', b"").replace(b" ", b"").replace(b"=", b":")
    assert all(fact in content for fact in (b"arcs:false", b"pursuit:1", b"gildedon"))


@pytest.mark.parametrize("name", flyer_env.GAMES)
def test_the_recorded_settings_make_the_game_again(name):
    recorded = json.loads(json.dumps(settings(flyer_env.make_game(name))))
    assert settings(flyer_env.make_game(name, **recorded)) == recorded


def test_a_redirected_export_is_utf_8_on_windows(awkward):
    command = [sys.executable, "-m", "flyer_app", "export", awkward, "valkyrie", "--format", "nfg"]
    assert "Ястреб".encode() in subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
