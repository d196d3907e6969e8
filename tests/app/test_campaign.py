"""A campaign's rules, and its commands."""

import json
from pathlib import Path

import pytest

import flyer_env
from flyer_app.campaign.aftermath import after, death_in_the_skies
from flyer_app.campaign.model import LOGGED_BATTLES, Battle, Campaign
from flyer_app.campaign.simulation import next_dice, simulate
from flyer_app.cli import main
from flyer_env.dice import Tape
from flyer_env.games.air_war import Scenario
from flyer_env.rules.condition import Fate

EXAMPLE = Path(__file__).parents[2] / "configs" / "campaign.yaml"


def begun(*blue, red=("dakkajet",), **fields):
    return Campaign.begin(Scenario.load({"blue": {"flyers": blue}, "red": {"flyers": red}, **fields}))


def vex(**fields):
    return begun({"pilot": "Vex", "flyer": "stormhawk", **fields})


def flown(campaign, *rolls, **sortie):
    """After a battle of Blue's first pilot, which must use exactly these dice."""
    dice, name = Tape(rolls), campaign.roster[0][1].name
    campaign = after(campaign, Battle.load({"sorties": [{"pilot": name, **sortie}]}), dice)
    assert dice.remaining == []
    return campaign


def first(campaign):
    pilot = campaign.roster[0][1]
    return pilot.name, pilot.kills, pilot.sheet.skills


@pytest.mark.parametrize(
    ("lost", "column"),
    [
        ("wrecked", "kia wia wia escape escape escape"),
        ("exploded", "kia kia wia wia escape escape"),
        ("crashed", "kia kia kia wia wia escape"),
    ],
)
def test_death_in_the_skies(lost, column):
    assert [death_in_the_skies(Tape([face]), Fate(lost)) for face in range(1, 7)] == column.split()


def test_kills_add_up_and_the_fifth_makes_an_ace():
    campaign = flown(flown(vex(), kills=1), kills=3)
    assert first(campaign) == ("Vex", 4, ())
    table = "unshakeable armour_hunter sword_and_shield crack_shot hard_target advanced_flying_manoeuvres"
    for face, skill in enumerate(table.split(), 1):
        assert first(flown(campaign, face, kills=1)) == ("Vex", 5, (skill,))


def test_each_five_kills_give_a_different_skill_up_to_thirty():
    campaign = flown(vex(kills=9, skills="crack_shot"), 4, 5, kills=6)
    assert first(campaign) == ("Vex", 15, ("crack_shot", "hard_target", "advanced_flying_manoeuvres"))
    campaign = flown(campaign, 1, 1, 1, kills=20)
    assert len(set(first(campaign)[2])) == 6
    assert first(flown(vex(kills=30), kills=10)) == ("Vex", 40, ())


def test_a_pilot_who_is_not_yet_an_ace_loses_all_kills_with_the_flyer():
    assert first(flown(vex(kills=4), kills=3, lost="wrecked")) == ("Vex", 0, ())


def test_an_ace_who_escapes_keeps_every_kill():
    campaign = flown(vex(kills=9, skills="crack_shot"), 6, 5, kills=1, lost="crashed")
    assert (first(campaign), campaign.wounded) == (("Vex", 10, ("crack_shot", "hard_target")), ())


def test_a_killed_ace_is_replaced_by_a_rookie():
    sheet = {"based_on": "stormhawk", "skills": "hard_target"}
    campaign = flown(vex(flyer=sheet, kills=9, skills="crack_shot"), 1, kills=2, lost="wrecked")
    assert first(campaign) == ("Rookie 1", 0, ())
    assert campaign.roster[0][1].datasheet.skills == ()
    assert [(ace.name, ace.kills, ace.battle) for ace in campaign.fallen] == [("Vex", 11, 1)]
    assert first(flown(flown(campaign, 4, kills=5), 1, lost="wrecked"))[0] == "Rookie 2"


def test_a_wounded_ace_misses_one_battle():
    wounded = flown(vex(kills=6, skills="crack_shot"), 2, kills=1, lost="wrecked")
    stand_in = wounded.next_scenario().blue.flyers[0]
    assert (stand_in.name, stand_in.kills, stand_in.sheet.skills) == ("Stand-in for Vex", 0, ())
    for back in (flown(wounded, kills=9), flown(wounded, lost="exploded"), after(wounded, Battle(), Tape([]))):
        ace = back.next_scenario().blue.flyers[0]
        assert (ace.name, ace.kills, ace.sheet.skills) == ("Vex", 7, ("crack_shot",))


def test_what_was_rolled_at_the_table_is_not_rolled_again():
    campaign = flown(vex(kills=9, skills="crack_shot"), kills=1, lost="Exploded", casualty="WIA", skills="Hard Target")
    assert (first(campaign), campaign.wounded) == (("Vex", 10, ("crack_shot", "hard_target")), ("Vex",))


def test_every_flyer_gets_a_pilot_and_wings_stay_whole():
    pair, lone = {"flyer": "dakkajet", "count": 2}, {"flyer": "dakkajet", "pilot": "Dakkajet 2", "wing": "wing 1"}
    campaign = begun(pair, lone, pair | {"pilot": "Red"}, "stormhawk")
    names = ["Dakkajet 1", "Dakkajet 3", "Dakkajet 2", "Red 1", "Red 2", "Stormhawk Interceptor", "Dakkajet 4"]
    assert [pilot.name for _, pilot in campaign.roster] == names
    assert campaign.scenario.blue.flights == ((0, 1), (2,), (3, 4), (5,))


@pytest.mark.parametrize("table", [True, False])
def test_a_simulated_battle_credits_the_right_pilots(table):
    gun = {"name": "Gun", "range": 72, "strength": 10, "shots": 20, "arc": "turret", "rules": "skyfire"}
    hunter = {"based_on": "stormhawk", "pursuit": 9, "weapons": [gun]}
    campaign = begun(
        {"pilot": "Vex", "flyer": hunter}, red=[{"flyer": {"based_on": "dakkajet", "weapons": []}}], table=table
    )
    battles = [simulate(campaign, ["scripted"] * 2, next_dice(campaign, seed))[0] for seed in range(8)]
    for battle in battles:
        blue, red = battle.sorties
        assert (blue.pilot, blue.lost, red.kills, blue.kills) == ("Vex", None, 0, int(bool(red.lost)))
        assert battle.winner == "blue" or not red.lost
    assert any(battle.sorties[0].kills for battle in battles)


def test_an_aces_skills_count_in_a_simulated_battle():
    def story(campaign):
        return [simulate(campaign, ["scripted"] * 2, next_dice(campaign, seed), narrate=True)[1] for seed in range(4)]

    assert story(vex(kills=5, skills="crack_shot")) != story(vex(kills=5))


def test_a_new_ace_takes_the_lead_of_the_wing_from_its_commander():
    wing = [
        {"pilot": name, "flyer": "stormtalon", "wing": "A", "commander": name == "Orsa"} for name in ("Vex", "Orsa")
    ]
    blue = {"faction": "Space Marines", "detachment": True, "flyers": wing}
    campaign = Campaign.begin(Scenario.load({"blue": blue, "red": {"flyers": "dakkajet"}}))
    assert campaign.next_scenario().blue.leaders == (1,)
    assert flown(campaign, 4, kills=5).next_scenario().blue.commander == 1
    assert flown(campaign, 1, kills=5).next_scenario().blue.commander == 0


def test_the_log_is_bounded():
    campaign = vex().model_copy(update={"battles": LOGGED_BATTLES, "log": (Battle(),) * LOGGED_BATTLES})
    campaign = flown(campaign, kills=1)
    assert (len(campaign.log), campaign.log[-1].sorties[0].kills) == (LOGGED_BATTLES, 1)


@pytest.fixture
def flyer(capsys, monkeypatch, tmp_path):
    """Runs `flyer campaign` in a folder that holds the new campaign ridge.yaml."""

    def run(*arguments, status=0):
        assert main(["campaign", *arguments]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    monkeypatch.chdir(tmp_path)
    run("new", "ridge.yaml", "--scenario", str(EXAMPLE))
    return run


def test_a_real_battle_is_recorded(flyer):
    entered = ["--winner", "Blue", "--kills", "vex = 2", "--skills", "Vex=hard target", "--lost", "ORSA=Exploded"]
    entered += ["--casualty", "Orsa=wia", "--lost", "Zog=wrecked"]
    assert "Nothing was saved" in flyer("record", "ridge.yaml", *entered, "--dry-run")
    printed = flyer("record", "ridge.yaml", *entered)
    assert "Battle 1: Blue wins\n  Vex: 2 kills; gains hard_target" in printed
    assert "Orsa: flyer Exploded; wounded, and misses the next battle." in printed
    assert flyer("show", "ridge.yaml") == printed
    shown = json.loads(flyer("show", "ridge.yaml", "--json"))
    assert (shown["battles"], shown["blue_wins"], shown["red_wins"]) == (1, 1, 0)
    pilots = [(pilot["name"], pilot["status"], pilot["kills"]) for pilot in shown["pilots"]]
    assert pilots[:3] == [("Vex", "ace", 6), ("Orsa", "wounded", 6), ("Gitsnik", "pilot", 0)]
    flyer("scenario", "ridge.yaml", "--out", "next.yaml")
    blue = flyer_env.make_game("air-war", scenario="next.yaml").scenario.blue
    assert [(pilot.name, pilot.skills) for pilot in blue.flyers] == [
        ("Vex", ("hard_target",)),
        ("Stand-in for Orsa", ()),
    ]


def test_a_seed_gives_one_campaign_however_it_is_split(flyer):
    flyer("new", "split.json", "--scenario", str(EXAMPLE))
    whole = json.loads(flyer("fight", "ridge.yaml", "--battles", "3", "--seed", "1", "--json"))
    for _ in range(3):
        printed = flyer("fight", "split.json", "--seed", "1", "--narrate")
    assert "Game turn 1" in printed
    assert json.loads(flyer("show", "split.json", "--battles", "9", "--json")) == whole
    assert len({str(battle["sorties"]) for battle in whole["log"]}) > 1


def test_a_name_stays_text(flyer):
    name = "[bold]a=b[/bold] :smile: Ястреб"
    Path("odd.json").write_text(
        json.dumps({"blue": {"flyers": [{"pilot": name, "flyer": "stormhawk"}]}, "red": {"flyers": "dakkajet"}})
    )
    flyer("new", "odd.yaml", "--scenario", "odd.json")
    assert flyer("record", "odd.yaml", "--kills", f"{name}=1").count(name) == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("new ridge.yaml", "exists already"),
        ("new other.yaml --scenario missing.yaml", "missing.yaml: No such file"),
        ("show missing.yaml", "missing.yaml: No such file"),
        ("fight ridge.yaml --agents scripted nobody", "unknown agent"),
        ("fight ridge.yaml --agents nash nash", "solve"),
        ("fight ridge.yaml --battles 1001", "--battles"),
        ("record ridge.yaml", "nothing to record"),
        ("record ridge.yaml --winner green", "winner"),
        ("record ridge.yaml --kills Vex", "should be PILOT=VALUE"),
        ("record ridge.yaml --kills Vax=1", "the nearest known is 'Vex'"),
        ("record ridge.yaml --kills Vex=-1", "Vex: kills: should be greater than or equal to 0"),
        ("record ridge.yaml --kills Vex=1 --kills vex=2", "given twice"),
        ("record ridge.yaml --lost Vex=badly", "'wrecked', 'exploded' or 'crashed'"),
        ("record ridge.yaml --lost Vex=wrecked --casualty Vex=kia", "only an Ace"),
        ("record ridge.yaml --casualty Orsa=kia", "whose flyer was lost"),
        ("record ridge.yaml --skills Vex=crack_shot", "has earned 0 new skills"),
        ("record ridge.yaml --kills Orsa=4 --skills Orsa=crack_shot", "cannot gain crack_shot"),
        ("record ridge.yaml --kills Vex=1 --skills Vex=holds_together", "cannot gain holds_together"),
        ("scenario ridge.yaml --out ./ridge.yaml", "is the campaign itself"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(flyer, tmp_path, arguments, cause):
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    printed = flyer(*arguments.split(), status=2)
    assert cause in printed
    assert printed.count("\n") == 1
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before
