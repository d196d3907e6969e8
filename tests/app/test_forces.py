"""Setting up a game from a mission and lines of units."""

from itertools import combinations
from math import dist
from pathlib import Path

import pytest

from flyer_app.forces.forms import FORMS
from flyer_app.forces.plans import Plan, catalogue, prepare
from flyer_env import GAMES, Datasheet, make_game
from tests.army_files import NIGHT_SCYTHE, army_list, pick, profile, stormhawk

CONFIGS = Path(__file__).parents[2] / "configs"
MISSIONS = [(name, mission) for name, game in catalogue().items() for mission in game.get("missions", ["usual"])]


def planned(**fields):
    return prepare(Plan.model_validate(fields))


def game_of(prepared):
    assert prepared.problem is None
    request = dict(prepared.request)
    return make_game(request.pop("game"), **request.pop("options"), **request)


def lines_of(prepared):
    return {force.seat: [unit.line.model_dump() for unit in force.units] for force in prepared.forces}


def test_every_game_has_a_form():
    assert set(GAMES) == set(FORMS) == set(catalogue())


@pytest.mark.parametrize(("game", "mission"), MISSIONS)
def test_every_mission_takes_a_new_flyer_on_each_side_and_charges_for_it(game, mission):
    usual = planned(game=game, mission=mission)
    new = {"flyer": "stormtalon", "options": ["Twin-linked lascannon"], "settings": {"deployed": True}}
    forces = {seat: [*own * (not usual.is_duel), new] for seat, own in lines_of(usual).items()}
    larger = planned(game=game, mission=mission, forces=forces)
    assert list(game_of(larger).seats) == list(forces)
    assert [force.points for force in larger.forces] == [
        each.points * (not usual.is_duel) + 125 for each in usual.forces
    ]
    assert str(larger.request).count("Stormtalon") >= 2


@pytest.mark.parametrize("name", ["air-war", "air-war-sky", "orders", "attack-run", "altitude"])
def test_a_force_that_is_sent_back_unchanged_is_the_scenario_as_written(name):
    game, path = name.removesuffix("-sky"), CONFIGS / f"{name}.yaml"
    pasted = planned(game=game, scenario=path.read_text())
    again = planned(game=game, scenario=path.read_text(), forces=lines_of(pasted))
    written = make_game(game, scenario=path)
    for each in map(game_of, (pasted, again)):
        assert each.title == written.title
        assert each.public_state(each.start()) == written.public_state(written.start())
        assert list(each.observe(each.start(), 0)) == list(written.observe(written.start(), 0))


def test_options_are_read_from_a_datasheet_and_chosen_afresh():
    typed = {"text": "based_on: stormhawk\nadd: [Skyhammer missile launcher]\nbs: 5"}
    unit = planned(forces={"attacker": [typed]}).forces[0].units[0]
    assert (unit.options, unit.points) == (["Skyhammer missile launcher"], 130)
    refitted = planned(forces={"attacker": [typed | {"options": ["Typhoon missile launcher (krak)"]}]})
    wanted = Datasheet.load({"based_on": "stormhawk", "add": ["Typhoon missile launcher (krak)"], "bs": 5})
    flyer = game_of(refitted).flyers[0]
    assert (flyer.weapons, flyer.points, flyer.bs) == (wanted.weapons, 145, 5)


def test_new_units_stand_apart_in_their_zone():
    wing = {"flyer": "dakkajet", "settings": {"count": 3, "pattern": "Vehemence"}}
    prepared = planned(game="air-war", mission="fighter-sweep", forces={"blue": [wing, wing, {"flyer": "wazbom"}]})
    places = [place for unit in prepared.forces[0].units for place in unit.places]
    assert len(places) == 7
    assert max(x for x, _ in places) <= 24
    assert min(dist(*pair) for pair in combinations(places, 2)) > 4
    assert prepared.battlefield.zones == [[[0, 0, 24, 48]], [[48, 0, 24, 48]]]
    assert game_of(prepared).scenario.blue.faction is None  # they are no longer Space Marines


def test_passengers_whose_flyer_is_removed_start_on_the_ground():
    air = lines_of(planned(game="attack-run"))["air"][1:]
    prepared = planned(game="attack-run", forces={"air": air})
    assert [troops.aboard for troops in game_of(prepared).scenario.troops] == [None, "Thunderhawk"]
    assert [bool(unit.places) for unit in prepared.forces[0].units] == [False, True, False]


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        (
            {"game": "air-war", "mission": "tactical-strike", "forces": {"blue": [{"flyer": "stormhawk"}]}},
            "In Tactical Strike, the Invader needs a Wing",
        ),
        (
            {"game": "orders", "forces": {"first": [{"flyer": "dakkajet"}] * 7}},
            "First's flyers: there should be at most 6, not 7",
        ),
        ({"forces": {"attacker": [{"flyer": "stormhawk", "options": ["Icarus stormcannon"] * 2}]}}, "cannot take"),
        ({"forces": {"attacker": [{"flyer": str(CONFIGS / "datasheet.yaml")}]}}, "is a path"),
        ({"game": "air-war", "mission": str(CONFIGS / "air-war.yaml")}, "unknown mission"),
        ({"game": "air-war", "scenario": str(CONFIGS / "air-war.yaml")}, "expected fields"),
        ({"game": "altitude", "forces": {"first": [{"own": 3}]}}, "only 3 units"),
        ({"game": "air-war", "forces": {"red": [{"flyer": "dakkajet", "settings": {"count": 9}}]}}, "count"),
        (
            {"game": "air-war", "mission": "fighter-sweep", "forces": {"red": [{"own": 1, "settings": {"x": 3}}]}},
            "Red's Wazbom Blastajet: in this mission it must start at x 48 or more",
        ),
        ({"rules": {"damage_weight": 1.5}}, "damage_weight"),
    ],
)
def test_an_illegal_plan_says_why_and_cannot_be_played(plan, cause):
    prepared = planned(**plan)
    assert cause.lower() in prepared.problem.lower()
    assert prepared.request is None


def test_only_opponents_that_can_play_a_scenario_are_offered(api):
    plan = {"game": "orders", "scenario": (CONFIGS / "orders.yaml").read_text()}
    prepared = api.post("/v1/setups", json=plan).json()
    assert not {"nash", "mine"} & set(prepared["opponents"])
    assert api.post("/v1/matches", json=prepared["request"] | {"opponent": prepared["opponent"]}).status_code == 201
    small, large = (api.post("/v1/setups", json={"game": game}).json() for game in ("dogfight", "orders"))
    assert {"nash", "mine"} <= set(small["opponents"])
    assert (small["opponent"], small["slow"]) == ("veteran", [])
    assert "veteran" in large["slow"]
    assert large["opponent"] not in large["slow"]


def test_an_army_list_may_be_larger_than_other_requests_but_has_its_own_limit(api, tmp_path):
    barge = pick("Barge", profile("Barge", "3|12|12|10|6|Flyer"))
    content = army_list(tmp_path / "mine.ros", stormhawk(number=2), NIGHT_SCYTHE, barge).read_bytes()
    army = api.post("/v1/armies", content=content + b" " * 300_000).json()
    assert [flyer["line"]["wing"] for flyer in army["flyers"]] == ["Wing 1", "Wing 1", None]
    assert [each.partition(":")[0] for each in army["skipped"]] == ["Barge"]
    blue = game_of(planned(game="air-war", forces={"blue": [each["line"] for each in army["flyers"]]})).scenario.blue
    assert blue.flights == ((0, 1), (2,))
    assert api.post("/v1/armies", content=b"a shopping list").json()["detail"].startswith("body: not an army list")
    assert api.post("/v1/armies", content=b" " * (11 << 20)).status_code == 413
