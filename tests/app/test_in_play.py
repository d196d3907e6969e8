"""Every result shows the numbers that were played with, and names what was ignored."""

import json
import re
from pathlib import Path

import pytest
from pytest import approx

import flyer_env
from flyer_app.in_play import in_play
from flyer_env import Datasheet
from flyer_env.datasheets import roster
from tests.app.test_report import words

ACE = {
    "based_on": "stormhawk",
    "skills": ["crack_shot", "hard_target", "harder_hitting", "bolted_plates"],
    "condition": {"hull_points": 1, "weapons_lost": "Las-talon"},
}
GUN = {"name": "Big gun", "range": 36, "strength": 8, "rules": "zzap", "ignored_rules": "zzap"}
ODD = {"based_on": "dakkajet", "name": "Kestrel", "ignored_rules": "grot_pilot", "weapons": [GUN]}
SCREENS = "solve", "solve --against 1/1/2", "odds", "skills", "card", "play --attacker"


def saved(name, fields):
    Path(name).write_text(json.dumps(fields))
    return name


def test_each_figure_has_its_cause():
    shown = in_play(Datasheet.load(ACE))
    assert ", ".join(shown.summary) == (
        "Fighter, Pursuit 4, Agility 4, BS 5, Armour 14/13/13, 1 of 2 HP, Invulnerable 5+, Jink 4+ re-rolled"
    )
    reasons = " ".join(shown.reasons)
    assert "With High Altitude Fighter: Pursuit 4 (from 3), Agility 4 (from 3)." in reasons
    assert "With Crack Shot: BS 5 (from 4)." in reasons
    assert "With Hard Target: Invulnerable 5+." in reasons
    assert "Las-talon S 10 (from 9)" in reasons
    assert "It starts with 1 of its 2 hull points and without 1 × Las-talon." in reasons
    assert in_play(Datasheet.load("valkyrie")).reasons == []


def test_a_flyer_printed_with_the_shown_numbers_is_worth_the_same():
    """So what is shown is what is solved."""
    skilled = Datasheet.load(
        {"based_on": "dakkajet", "skills": ["crack_shot", "hard_target", "duellist", "keen_hunter"]}
    )
    skilled = skilled.with_skills("harder_hitting", "extra_shot", "longer_range")
    shown = in_play(skilled)
    plain = {"based_on": "dakkajet", "invulnerable_save": shown.figures["Invulnerable"]}
    plain |= {name: shown.figures[name] for name in ("Pursuit", "Agility", "BS", "Armour")}
    plain["weapons"] = [{"name": each.name, "rules": each.rules, **each.figures} for each in shown.weapons]
    assert flyer_env.solve(plain, "valkyrie").value == approx(flyer_env.solve(skilled, "valkyrie").value)
    assert flyer_env.solve(plain, "valkyrie").value > flyer_env.solve("dakkajet", "valkyrie").value + 0.05


def test_figures_can_depend_on_the_enemy_and_on_a_boost(flyer):
    hunter = saved("hunter.json", {"based_on": "nephilim", "skills": "relentless_pursuit"})
    pursuits = [
        flyer.json("odds", hunter, enemy)["in_play"][0]["figures"]["Pursuit"] for enemy in ("valkyrie", "heldrake")
    ]
    assert int(pursuits[0]) + 1 == int(pursuits[1])
    assert "With Rokkit Boostaz: Pursuit 6 (from 4), Agility 1 (from 3)." in flyer("solve", "wazbom", "stormhawk")


@pytest.mark.parametrize("command", SCREENS)
def test_each_screen_has_the_numbers_in_play(flyer, command):
    arguments = *command.split(), saved("ace.json", {"based_on": "stormhawk", "skills": "crack_shot"})
    assert "Attacker: Fighter, Pursuit 4, Agility 4, BS 5" in flyer(*arguments)
    assert "With Crack Shot: BS 5 (from 4)." in flyer.json(*arguments)["in_play"][0]["reasons"]


@pytest.mark.parametrize("command", ["report", "card"])
def test_each_page_has_them_and_tells_two_flyers_of_one_name_apart(flyer, command):
    flyer(command, saved("ace.json", ACE), "stormhawk", "--out", "page.html")
    text = words(Path("page.html").read_text(encoding="utf-8"))
    for part in ("Pursuit 4 · Agility 4 · BS 5", "With Crack Shot", "Interceptor (Attacker)", "Interceptor (Defender)"):
        assert part in text
    assert "Pursuit 3" not in text


def test_a_gun_on_the_ground_is_fired_as_its_flyer_has_it(flyer):
    attacks = flyer.json("odds", saved("ace.json", ACE), "--rules", "air-war")["attacks"]
    assert {attack["bs"] for attack in attacks} == {5}
    assert "Las-talon" not in {attack["weapon"] for attack in attacks}


def test_odds_say_why_nothing_fires_and_use_an_elective_rule(flyer):
    assert "no weapon bears" in flyer("odds", "dakkajet", "valkyrie", "--attacker-angle", 90).lower()
    assert flyer.json("odds", "valkyrie", "dakkajet")["uses"] == []
    forged = flyer.json("odds", "heldrake", "valkyrie", "--angle", 180)
    assert (forged["uses"], forged["hurts_itself"]) == (["daemonforge"], approx(1 / 6))
    plain = saved("plain.json", {"based_on": "heldrake", "ignored_rules": "daemonforge"})
    assert forged["destroyed"] > flyer.json("odds", plain, "valkyrie", "--angle", 180)["destroyed"]


@pytest.mark.parametrize(
    "command",
    [
        *SCREENS,
        "odds --compare",
        "report",
        "play --game tactics --attacker",
        "evaluate nash",
        "export nash --out a.json",
    ],
)
def test_what_is_ignored_is_named_as_text_and_as_json(flyer, command):
    arguments = *command.split(), saved("odd.json", ODD)
    for result in (flyer(*arguments), *flyer.json(*arguments)["notes"][-1:]):
        assert "grot_pilot on Kestrel; zzap on Kestrel's Big gun" in result


@pytest.mark.parametrize("command", ["solve", "odds", "solve --game tactics", "play --game aces-high --attacker"])
def test_a_skill_is_named_only_where_it_cannot_act(flyer, command):
    result = flyer.json(*command.split(), saved("wolf.json", {"based_on": "stormwolf", "skills": "running_repairs"}))
    assert any("running_repairs on Stormwolf" in note for note in result.get("notes", ())) != ("aces-high" in command)


@pytest.mark.parametrize("command", ["solve", "play --game aces-high --attacker"])
def test_a_mount_of_the_older_rules_is_named_as_having_no_effect(flyer, command):
    sheet = {"based_on": "valkyrie", "name": "Vee", "weapons": [{"name": "Multi-laser", "pintle_mount": True}]}
    assert "pintle_mount on Vee's Multi-laser" in flyer(*command.split(), saved("pintle.json", sheet), "--json")


@pytest.mark.parametrize("command", ["report", "card", "report --all"])
def test_what_is_ignored_is_named_on_each_page(flyer, command, monkeypatch):
    monkeypatch.setitem(roster._SETS, "all", lambda: ["valkyrie"])
    flyer(*command.split(), saved("odd.json", ODD), "--out", "page.html")
    assert "zzap on Kestrel's Big gun" in words(Path("page.html").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("game", "scenario"),
    [
        ("aces-high", {"ace": ODD, "wing": "valkyrie", "count": 1, "rounds": 1}),
        ("air-war", {"blue": {"flyers": [{"datasheet": ODD}]}, "red": {"flyers": ["dakkajet"]}}),
    ],
)
def test_what_is_ignored_is_named_in_other_games(flyer, game, scenario):
    arguments = "--game", game, "--scenario", saved("scenario.json", scenario), "--seed", 0
    assert "zzap on Kestrel's Big gun" in " ".join(flyer("play", *arguments).split())
    listed = flyer.json("solve", *arguments, "--episodes", 2)["ignored"]
    assert {"flyer": "Kestrel", "weapon": "Big gun", "rule": "zzap"} in listed


def test_the_roster_map_tells_a_guest_from_its_namesake(flyer, monkeypatch):
    monkeypatch.setitem(roster._SETS, "all", lambda: ["stormhawk"])
    flyer("report", "--all", saved("ace.json", ACE))
    header = Path("roster.csv").read_text(encoding="utf-8-sig").splitlines()[0]
    assert header == "Attacker,Stormhawk Interceptor (stormhawk),Stormhawk Interceptor (ace.json)"


@pytest.mark.parametrize(
    ("command", "name"),
    [("report --out", "a.html"), ("card --out", "a.html"), ("play --record", "a.gif"), ("report --all", "roster.csv")],
)
def test_a_command_replaces_only_its_own_files(flyer, monkeypatch, command, name):
    monkeypatch.setitem(roster._SETS, "all", lambda: ["valkyrie"])
    arguments = [*command.split(), *[name] * ("--all" not in command)]
    Path(name).write_text("my notes")
    assert "--overwrite" in flyer.refusal(*arguments)
    assert [file.read_text() for file in Path().iterdir()] == ["my notes"]
    flyer(*arguments, "--overwrite")
    assert Path(name).read_bytes() != b"my notes"
    if "--all" not in command:  # a table of one flyer is not known again
        flyer(*arguments)


def test_the_longest_cards_print_on_one_page(browser, flyer):
    longest = "wazbom wazbom --electives", "heldrake wazbom --electives", "sun-shark heldrake", "stormraven wazbom"
    with browser.new_page() as page:
        for matchup in longest:
            assert "--json" not in flyer("card", *matchup.split(), "--out", "card.html")
            page.goto(Path("card.html").absolute().as_uri())
            for paper in ("A4", "Letter"):
                assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1, (matchup, paper)
