"""`flyer list`, `show`, `solve`, `evaluate` and `play`."""

import io
import os
import re
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from pytest import approx

import flyer_env
from flyer_app.cli import main
from flyer_app.cli.commands import COMMANDS
from flyer_env.datasheets import flyers_in
from flyer_env.exact import is_solvable
from flyer_env.opponents import SavedAgent, make_agent
from tests.app.commands import AWKWARD_NAME

MATCHUP = "stormhawk", "valkyrie"


def test_help_names_every_command(flyer):
    assert set(COMMANDS) <= set(flyer().split())
    assert flyer("--version") == flyer_env.__version__ + "\n"


def test_list_gives_datasheets_that_load_again(flyer):
    assert [flyer_env.Datasheet.load(sheet) for sheet in flyer.json("list")] == [
        flyer_env.Datasheet.load(name) for name in flyer_env.roster_ids()
    ]
    assert re.search(r"stormhawk +Stormhawk Interceptor +Fighter +\*4 +\*4 +4 +12/11/11 +2 +125", flyer("list"))
    assert [game["name"] for game in flyer.json("list", "--games")["games"]] == list(flyer_env.GAMES)
    assert "rookie, veteran, ace" in flyer("list", "--games")


def test_show_explains_rules_and_damage(flyer, tmp_path):
    assert flyer.json("show", "Stormhawk Interceptor")["id"] == "stormhawk"
    assert re.search(r"high_altitude_fighter +\+1 Pursuit and \+1 Agility", flyer("show", "stormhawk"))
    (tmp_path / "hurt.yaml").write_text("based_on: stormhawk\ncondition: {hp: 1, lost: Las-talon}")
    shown = flyer("show", "hurt.yaml")
    assert "with 1 of its 2 hull points" in shown
    assert re.search(r"Las-talon +hull +0 of 1", shown)


def test_solve_gives_every_table_with_an_equilibrium(flyer):
    solved = flyer.json("solve", *MATCHUP)
    assert solved["tables"][0]["state"] == {"phase": "interception"}
    assert solved["value"] == solved["tables"][0]["value"] == flyer_env.solve(*MATCHUP).value
    assert len(solved["tables"]) == len(flyer_env.solve(*MATCHUP).tables)
    for table in solved["tables"]:
        matrix = np.array(table["matrix"])
        assert [(table["attacker"] @ matrix).min(), (matrix @ table["defender"]).max()] == approx([table["value"]] * 2)
        assert 0 <= table["reach"] <= 1


def test_solve_reads_as_picks_and_percentages(flyer):
    shown = flyer("solve", *MATCHUP)
    assert 'Manoeuvre at 12–24": value +0.241, reached 63.6%' in shown
    assert re.search(r"2 Snap Turn +-0\.049 +\+0\.407 +\+0\.260 +49\.6%", shown)
    assert "the Defender is destroyed 11.9% of the time" in shown
    assert flyer("solve", *MATCHUP, "--every-table").count("Attacker \\ Defender") == len(flyer_env.solve().tables)


@pytest.mark.parametrize(
    ("flags", "settings"),
    [
        (["--damage-weight", 0], {"damage_weight": 0}),
        (["--no-arcs"], {"arcs": False}),
        (["--fighter-skyfire"], {"fighter_skyfire": True}),
        (["--electives"], {"electives": True}),
    ],
)
def test_each_rule_option_reaches_the_solver(flyer, flags, settings):
    found = [table["value"] for table in flyer.json("solve", "heldrake", "stormhawk", *flags)["tables"]]
    assert found == [table.value for table in flyer_env.solve("heldrake", "stormhawk", **settings).tables]
    assert found != [table.value for table in flyer_env.solve("heldrake", "stormhawk").tables]


def test_output_says_when_an_elective_rule_is_used_for_the_player(flyer):
    assert "Heldrake is taken to use daemonforge just when best play would" in flyer("solve", "heldrake", "valkyrie")
    assert flyer.json("solve", "heldrake", "valkyrie", "--electives")["notes"] == []


def test_solve_all_pairs_every_flyer_with_every_other(flyer, monkeypatch):
    few = "stormhawk", "valkyrie", "hemlock"
    monkeypatch.setattr("flyer_app.study.roster.flyers_in", lambda _: flyers_in(few))
    matchups = flyer.json("solve", "--all", "--no-arcs")["matchups"]
    assert matchups == [
        {"attacker": a, "defender": d, "value": flyer_env.solve(a, d, arcs=False).value} for a in few for d in few
    ]
    assert re.search(r"─\n stormhawk +hemlock +valkyrie ", flyer("solve", "--all"))


def test_solving_needs_no_torch_and_no_unicode_terminal(awkward):
    code = "import sys; from flyer_app.cli import main; sys.exit(main(sys.argv[1:]) or 'torch' in sys.modules)"
    command = [sys.executable, "-c", code, "solve", awkward, "valkyrie"]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}, check=True)
    assert b"Value +0.148" in done.stdout


@pytest.mark.parametrize("command", [["show"], ["solve"], ["card"], ["evaluate", "nash"], ["play", "--attacker"]])
def test_a_name_stays_text(flyer, awkward, command):
    assert AWKWARD_NAME in flyer(*command, awkward)


def test_evaluate_grades_both_seats_and_every_table(flyer):
    graded = flyer.json("evaluate", "blind", *MATCHUP)
    assert graded["exploitability"] == approx(0.069, abs=5e-4) == graded["baselines"]["blind"]
    assert graded["exploitability"] == approx(sum(graded["concedes"].values()) / 2)
    assert len(graded["tables"]) == len(flyer_env.solve().tables)
    assert all(table["attacker"]["played"] == approx([1 / 3] * 3) for table in graded["tables"])
    assert "Exploitability 0.0000 (uniform has 0.1461, blind has 0.0687)" in flyer("evaluate", "nash", *MATCHUP)


def test_evaluate_says_who_makes_a_pickers_choices(flyer):
    tactics = flyer_env.make_game("tactics")
    SavedAgent.of_table(make_agent("uniform", tactics).table(), tactics).save("picker.safetensors")
    graded = flyer.json("evaluate", "picker.safetensors", *MATCHUP)
    assert graded["exploitability"] < graded["baselines"]["uniform"]
    assert "nash makes its winner's choices" in graded["notes"][0]


def test_a_match_agrees_with_the_exact_value_and_repeats_by_seed(flyer):
    arguments = "play", "--agents", "nash", "nash", "--episodes", 10_000, "--seed"
    score = flyer.json(*arguments, 1)
    assert score["mean_payoff"] == approx(flyer_env.solve().value, abs=4 * score["standard_error"])
    assert 0.002 < score["standard_error"] < 0.005
    assert score == flyer.json(*arguments, 1) != flyer.json(*arguments, 2)


def test_one_game_is_narrated_and_may_be_recorded(flyer):
    story = flyer("play", "--seed", 3, "--record", "game.gif")
    payoff = flyer.json("play", "--seed", 3)["mean_payoff"]
    assert 'Interception at 36"' in story
    assert f"Payoff to Attacker: {payoff:+.3f}" in story
    with Image.open("game.gif") as recording:
        assert recording.n_frames > 2


def test_a_person_picks_by_name_or_number_and_is_asked_again_after_a_slip(flyer, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("sideways\n9\n CLIMB \n" + "1\n" * 5))
    story = flyer("play", "--agents", "human", "nash", "--seed", 0)
    assert all(f"{number}) {pick}: Beats" in story for number, pick in enumerate(("Track", "Climb", "Pursue"), 1))
    assert story.count("Type a number from 1 to 3") == 2
    assert "climb against" in story


def test_json_stays_clean_while_a_person_plays(flyer, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n" * 5))
    assert flyer.json("play", "--agents", "nash", "human", "--seed", 0)["episodes"] == 1


def test_input_that_ends_early_is_no_traceback(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(""))
    assert main(["play", "--agents", "human", "nash"]) == 2
    assert capsys.readouterr().err == "flyer: the input ended before the game did\n"


def test_a_missing_extra_is_named(flyer, monkeypatch):
    for module in [name for name in sys.modules if name.startswith("flyer_app.report")]:
        monkeypatch.delitem(sys.modules, module)
    monkeypatch.setitem(sys.modules, "jinja2", None)
    assert 'pip install ".[report]"' in flyer.refusal("report")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("slove", "No such command"),
        ("show", "Missing argument"),
        ("show stormhork", "the nearest known is 'stormhawk'"),
        ("show missing.yaml", "missing.yaml: No such file"),
        ("show .", "Is a directory"),
        ("solve stormhawk valkyrie --damage-weight 2", "damage_weight: should be less than or equal to 1"),
        ("solve --damage-weight nan", "damage_weight"),
        ("solve --all --against rookie", "takes no habit"),
        ("solve all valkyrie", "one matchup is needed here, not 24"),
        ("solve --game chess", "unknown game 'chess'"),
        ("solve --scenario a.yaml", "has no setting 'scenario'"),
        ("evaluate nahs", "the nearest known is 'nash'"),
        ("evaluate adaptive", "no fixed policy"),
        ("evaluate runs/none", "no such saved agent"),
        ("evaluate .", "no such saved agent"),
        ("play --episodes 0", "--episodes"),
        ("play --seed -1", "--seed"),
        ("play --agents nash", "requires 2 arguments"),
        ("play --agents nash adaptive:much", "the bound should be a number"),
        ("play --record game.png", "should end in .gif"),
    ],
)
def test_bad_input_gets_one_line(flyer, arguments, cause):
    assert cause in flyer.refusal(*arguments.split())


def test_a_scenario_with_too_many_states_to_list_is_graded_exactly(flyer, tmp_path):
    forces = "first: {name: Us, flyers: [stormraven]}\nsecond: {name: Them, flyers: [corvus]}\n"
    (tmp_path / "duel.yaml").write_text(forces + "turns: 10\n")
    assert not is_solvable(flyer_env.make_game("orders", scenario="duel.yaml"))
    scenario = "--game", "orders", "--scenario", "duel.yaml"
    grades = flyer.json("evaluate", "uniform", *scenario)
    assert grades.keys() == flyer.json("evaluate", "uniform", *MATCHUP).keys()
    assert grades["exploitability"] == approx(np.mean(list(grades["concedes"].values())))
    assert grades["exploitability"] > 0.1
    assert f"Exploitability {grades['exploitability']:.4f}\n" in flyer("evaluate", "uniform", *scenario)
    assert grades["value"] == approx(flyer.json("solve", *scenario, "--exact")["value"])
    assert flyer.json("evaluate", "nash", *scenario)["exploitability"] == 0
    assert "listing them all" in flyer.refusal("evaluate", "blind", *scenario)
