"""The OpenAPI document, as generators of clients need it."""

import json
import mimetypes
import re
import warnings

import pytest
from jsonschema_rs import Draft202012Validator, ValidationError

import flyer_env
from flyer_app.service.app import create_app
from flyer_env.dice import RandomDice
from flyer_env.tactics import full_game

READABLE = {"application/json", "application/octet-stream", "text/html", "text/plain"}


@pytest.fixture(scope="module")
def document():
    return create_app().openapi()


def check(document, name, value):
    Draft202012Validator(document | {"$ref": f"#/components/schemas/{name}"}).validate(value)


def test_every_answer_has_a_type_that_generators_read_and_no_model_is_defined_twice(document):
    schemas = document["components"]["schemas"]
    assert all(schema.get("title", name) == name for name, schema in schemas.items())
    assert set(re.findall(r'"\$ref": "(?:#/components/schemas/)?([^"]+)"', json.dumps(document))) == set(schemas)
    assert "x-shape" not in json.dumps(document) and '"properties"' not in json.dumps(document["paths"])
    for operation in (each for path in document["paths"].values() for each in path.values()):
        for status, answer in operation["responses"].items():
            assert status == "204" or READABLE & answer["content"].keys()


@pytest.mark.parametrize("name", flyer_env.GAMES)
def test_a_games_states_and_scenario_fit_their_schemas(document, name):
    game, dice = full_game(flyer_env.make_game(name)), RandomDice(0)
    prefix, state = game.name.title().replace("-", ""), game.start()
    if hasattr(game, "scenario"):
        check(document, f"{prefix}Scenario", game.scenario.model_dump(mode="json"))
    for _ in range(12):
        if not game.is_over(state):
            check(document, f"{prefix}State", game.public_state(state))
            actions = tuple(dice.generator.choice(game.legal_actions(state, seat)) for seat in (0, 1))
            state = game.advance(state, actions, dice)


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
