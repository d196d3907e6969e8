"""The shapes of states, datasheets and options in the OpenAPI document, from the models that read them.

The routes take these as plain objects, and leave the checking to the workers.
"""

from __future__ import annotations

import inspect
import json
import re
from pkgutil import resolve_name
from typing import Any

from pydantic import TypeAdapter

from flyer_app.service.loading import FLYER_FIELDS, MISSION_NAMES, SCENARIO, served_settings
from flyer_app.service.schemas import MATCHUP, SHAPE, Problem
from flyer_env import Datasheet
from flyer_env.games.base import Game
from flyer_env.play.referee import Referee
from flyer_env.registry import GAMES, make_game
from flyer_env.tactics import full_game

Schema = dict[str, Any]
_COMPONENTS = "#/components/schemas/"
_AS_TYPED = {"type": "object", "description": "Any other form that a file may have, such as a book's headings."}
_NAME, _WEAPON = {"type": "string"}, {"$ref": "#/$defs/Weapon"}
_MISSION = {"type": "string", "enum": MISSION_NAMES, "description": "A mission of the air war."}
_LEFT = {"type": "integer", "description": "Once it is over."}
_EXAMPLE_STEPS = 6
_CHANGES = {
    "add": {"type": "array", "items": {"anyOf": [_NAME, _WEAPON]}, "description": "Options, weapons or rules."},
    "remove": {"type": "array", "items": _NAME, "description": "Weapons or rules."},
}


def state_schema(game: Game[Any]) -> Schema:
    """The JSON schema of a game's public state."""
    if form := getattr(game, "public_form", None):
        return TypeAdapter(form().model).json_schema()
    package = type(game).__module__.rpartition(".")[0]
    return TypeAdapter(resolve_name(f"{package}.public:PublicState")).json_schema()


def _played(game: Game[Any]) -> tuple[list[Schema], list[Schema]]:
    """Examples: the states and the events of the first few steps of a game."""
    referee, states, events = Referee(game), list[Schema](), list[Schema]()
    ruling = referee.advance(seed=0)
    while len(states) < _EXAMPLE_STEPS and not ruling["over"]:
        states.append(ruling["state"])
        ruling = referee.advance(states[-1], {seat: names[0] for seat, names in ruling["choices"].items()}, seed=0)
        events += ruling["events"]
    return states, events


def with_shapes(document: Schema) -> Schema:
    """The document, with a schema in the place of each `SHAPE` that `schemas` marks."""
    components = document["components"]["schemas"]
    components["Problem"] = Problem.model_json_schema()
    sheet = Datasheet.model_json_schema()
    shared = {"Datasheet": sheet, **sheet["$defs"]}

    def named(prefix: str, name: str, schema: Schema) -> Schema:
        """A reference to it. Games call different things by one name, so their names begin with the game's."""
        parts = {**schema.get("$defs", {}), name: schema}
        same = {own for own, part in parts.items() if _bare(part) == _bare(shared.get(own, {}))}
        names = {own: ("" if own in same else prefix) + re.sub(r"[\W_]", "", own).removeprefix(prefix) for own in parts}
        for own, part in parts.items():
            text = re.sub(r'#/\$defs/([^"]+)', lambda found: _COMPONENTS + names[found[1]], json.dumps(_bare(part)))
            components[names[own]] = json.loads(text, object_hook=_tolerant) | {"title": names[own]}
        return {"$ref": _COMPONENTS + names[name]}

    datasheet, states, scenarios, options = named("", "Datasheet", sheet), [], [], Schema()
    games, events = {(game := full_game(make_game(name))).name: game for name in GAMES}, dict[str, Schema]()
    for name, game in games.items():
        prefix, (reached, told) = name.title().replace("-", ""), _played(game)
        states.append(named(prefix, "State", state_schema(game)))
        components[f"{prefix}State"]["examples"] = reached[-1:]
        if scenario := getattr(game, SCENARIO, None):
            scenarios.append(named(prefix, "Scenario", scenario.model_json_schema()))
            components[f"{prefix}Scenario"]["examples"] = [scenario.model_dump(mode="json", exclude_defaults=True)]
        options, events = _options(name) | options, {event["code"]: event for event in told} | events
    components["Datasheet"]["examples"] = [Datasheet.load(MATCHUP["attacker"]).model_dump(mode="json")]
    components["Event"]["examples"] = list(events.values())
    components["Event"]["properties"]["code"]["enum"] = sorted(
        {code for each in games.values() for code in each.wording}
    )
    _share_the_dogfight(components)
    changes = {"properties": sheet["properties"] | _CHANGES | {"based_on": _NAME}, "required": ["based_on"]}
    variant = named("", "Variant", sheet | changes | {"description": "A flyer as a change to one of the roster's."})
    components["Options"] = {
        "type": "object",
        "title": "Options",
        "description": "/v1/games says which of these each game takes.",
        "properties": options | {SCENARIO: {"anyOf": [*scenarios, _AS_TYPED, _MISSION]}},
    }
    shapes = {
        "datasheet": datasheet,
        "typed datasheet": {"anyOf": [datasheet, variant, _AS_TYPED]},
        "typed scenario": {"anyOf": [*scenarios, _AS_TYPED]},
        "options": {"$ref": _COMPONENTS + "Options"},
        "state": {"anyOf": states},
        "measured state": {"anyOf": [*states, {"type": "object", "description": "With measurements, or as typed."}]},
    }

    def filled(schema: Schema) -> Schema:
        if SHAPE not in schema:
            return schema
        return shapes[schema[SHAPE]] | {name: schema[name] for name in schema.keys() & {"description"}}

    shaped: Schema = json.loads(json.dumps(document), object_hook=filled)
    return shaped


def _share_the_dogfight(components: Schema) -> None:
    """Its model reads only states in which there is a decision, and the games around it hold one as it is written."""
    components["DogfightState"]["properties"] |= {f"{seat}_hull_points": _LEFT for seat in FLYER_FIELDS}
    for game in ("AcesHigh", "AirWar"):
        dogfight = {"anyOf": [{"$ref": f"{_COMPONENTS}DogfightState"}, {"type": "null"}]}
        components[f"{game}State"]["properties"]["dogfight"] = dogfight
    for copy in ("AirWarPublicState", "AirWarPublicCondition", "AirWarPhase"):
        del components[copy]


def _options(game: str) -> dict[str, Schema]:
    builder = inspect.unwrap(resolve_name(GAMES[game].builder))
    kinds = inspect.get_annotations(builder, eval_str=True)
    names = (name for name in served_settings(game) if name not in (*FLYER_FIELDS, SCENARIO))
    return {name: TypeAdapter(kinds[name]).json_schema() for name in names}


def _bare(schema: Schema) -> Schema:
    return {name: value for name, value in schema.items() if name != "$defs"}


def _tolerant(schema: Schema) -> Schema:
    """So that a generated client sends back just what it got: it adds no default, and drops no field."""
    dropped = {"default", "title"} | (
        {"additionalProperties"} if schema.get("additionalProperties") is False else set()
    )
    if "const" in schema:  # some generators write broken code for a constant number
        schema = {"enum": [schema.pop("const")], **schema}
    is_schema = isinstance(schema.get("type"), str) or schema.keys() & {"anyOf", "$ref", "allOf"}
    return {name: value for name, value in schema.items() if name not in dropped} if is_schema else schema
