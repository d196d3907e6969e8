"""The OpenAPI document, as generators of clients need it."""

import json
import mimetypes
import random
import re
import subprocess
import sys
import warnings

import pytest
from jsonschema_rs import Draft202012Validator, ValidationError

import flyer_env
from flyer_app.service.app import create_app
from flyer_env.tactics import full_game

READABLE = {"application/json", "application/octet-stream", "text/html", "text/plain"}
GENERATED_BATTLE = """
import json, sys
from flyer_client import Client, models as m
from flyer_client.api.play import act_v1_act_post as act, advance_v1_advance_post as advance

client = Client(sys.argv[1], raise_on_unexpected_status=True, httpx_args={"trust_env": False})
game = {"game": "air-war", "options": m.Options.from_dict({"scenario": "fighter-sweep"})}
state, actions, steps, moves, fired = None, m.AdvanceRequestActions(), [], 0, 0
while True:
    ruling = advance.sync(client=client, body=m.AdvanceRequest(**game, state=state, actions=actions, seed=1))
    assert isinstance(ruling, m.Ruling) and isinstance(ruling.state, m.AirWarState), ruling
    if ruling.dice:
        wanted = advance.sync(client=client, body=m.AdvanceRequest(**game, state=state, actions=actions, dice=[]))
        assert isinstance(wanted, m.DieWanted) and wanted.needs.sides == 6
    steps.append((actions.to_dict(), ruling.dice))
    state, actions, fired = ruling.state, m.AdvanceRequestActions(), fired + len(ruling.fired)
    if ruling.over:
        break
    for seat in ruling.choices.additional_keys:
        asked = m.ActRequest(**game, agent="scripted", seat=seat, state=state, whole_move=True, seed=len(steps))
        answer = act.sync(client=client, body=asked)
        actions[seat] = answer.move.actions if answer.move else answer.action
        moves += bool(answer.move)
print(json.dumps({"steps": steps, "state": state.to_dict(), "payoff": ruling.payoff, "moves": moves, "fired": fired}))
"""


@pytest.fixture(scope="module")
def document():
    return create_app().openapi()


def validator(document, name):
    return Draft202012Validator(document | {"$ref": f"#/components/schemas/{name}"}).validate


def check(document, name, value):
    validator(document, name)(value)


def test_every_answer_has_a_type_that_generators_read_and_no_model_is_defined_twice(document):
    schemas = document["components"]["schemas"]
    assert all(schema.get("title", name) == name for name, schema in schemas.items())
    assert set(re.findall(r'"\$ref": "(?:#/components/schemas/)?([^"]+)"', json.dumps(document))) == set(schemas)
    assert "x-shape" not in json.dumps(document) and '"properties"' not in json.dumps(document["paths"])
    for operation in (each for path in document["paths"].values() for each in path.values()):
        for status, answer in operation["responses"].items():
            assert status == "204" or READABLE & answer["content"].keys()


@pytest.mark.parametrize("name", flyer_env.GAMES)
def test_a_games_rulings_and_states_fit_their_schemas_to_its_end(document, name):
    referee, choose = flyer_env.make_referee(game=name), random.Random(0).choice
    prefix = full_game(referee.game).name.title().replace("-", "")
    fits_ruling, fits_state = validator(document, "Ruling"), validator(document, f"{prefix}State")
    ruling = referee.advance(seed=0)
    while not ruling["over"]:
        actions = {seat: choose(names) for seat, names in ruling["choices"].items()}
        fits_ruling(ruling := referee.advance(ruling["state"], actions, seed=0))
        fits_state(ruling["state"])
    if hasattr(referee.game, "scenario"):
        check(document, f"{prefix}Scenario", referee.game.scenario.model_dump(mode="json"))


def test_every_example_fits_its_schema_and_can_be_played(document):
    examples = {
        name: each["examples"] for name, each in document["components"]["schemas"].items() if "examples" in each
    }
    assert {"Datasheet", "Event", "DogfightState", "AdvanceRequest"} <= examples.keys()
    for name, values in examples.items():
        for value in values:
            check(document, name, value)
    for name in flyer_env.GAMES.keys() - {"tactics", "dogfight"}:
        prefix = name.title().replace("-", "")
        referee = flyer_env.make_referee(game=name, scenario=examples[f"{prefix}Scenario"][0])
        assert referee.advance(examples[f"{prefix}State"][0], dice=[])["choices"]


def test_a_generated_client_builds_without_warnings_and_plays_a_battle(server, tmp_path):
    pytest.importorskip("openapi_python_client", reason="`make install` adds it")
    (tmp_path / "settings.yaml").write_text("http_timeout: 300\npost_hooks: []")  # the hooks only format the code
    options = ["--config", "settings.yaml", "--meta", "none", "--output-path", "flyer_client", "--fail-on-warning"]
    for command in (
        ["-m", "openapi_python_client", "generate", "--url", f"{server}/openapi.json", *options],
        ["-c", GENERATED_BATTLE, server],
    ):
        done = subprocess.run([sys.executable, *command], cwd=tmp_path, capture_output=True, text=True, check=False)
        assert (done.returncode, done.stderr) == (0, ""), done.stdout + done.stderr
    played, referee = json.loads(done.stdout), flyer_env.make_referee(game="air-war", scenario="fighter-sweep")
    ruling = {"state": None}
    for actions, dice in played["steps"]:
        ruling = referee.advance(ruling["state"], actions, dice=dice)
    assert (ruling["over"], ruling["state"], ruling["payoff"]) == (True, played["state"], played["payoff"])
    assert played["moves"] > 5 and played["fired"] > 5


def test_datasheets_and_options_are_typed(document):
    for flyer in flyer_env.roster_ids():
        check(document, "Datasheet", flyer_env.Datasheet.load(flyer).model_dump(mode="json"))
    options = document["components"]["schemas"]["Options"]["properties"]
    assert (options["damage_weight"], options["arcs"]) == ({"type": "number"}, {"type": "boolean"})


def test_a_change_to_a_roster_flyer_is_typed(document):
    gun = {"name": "Gun", "range": 24, "strength": 6}
    variant = {"based_on": "stormhawk", "add": ["Extra Armour", gun], "remove": ["Las-talon"]}
    check(document, "Variant", variant)
    assert [weapon.name for weapon in flyer_env.Datasheet.load(variant).weapons][-1] == "Gun"
    for mistake in ({"add": [3]}, {"remove": [gun]}, {"based_on": None}):
        with pytest.raises(ValidationError):
            check(document, "Variant", variant | mistake)


@pytest.mark.parametrize(("file", "media_type"), [("js/main.js", "text/javascript"), ("css/base.css", "text/css")])
def test_the_pages_files_have_their_types_whatever_the_windows_registry_says(file, media_type):
    mimetypes.add_type("text/plain", file[file.index(".") :])
    with warnings.catch_warnings(action="ignore"):
        from fastapi.testclient import TestClient

        assert TestClient(create_app()).get(f"/static/{file}").headers["content-type"].startswith(media_type)
