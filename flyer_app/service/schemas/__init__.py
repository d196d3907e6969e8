"""What requests and answers hold, a module for each job. The OpenAPI document is made from these."""

from __future__ import annotations

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, JsonValue, WithJsonSchema

SHAPE = "x-shape"
"""Marks an object whose schema `openapi.with_shapes` fills in."""


def shape(name: str) -> WithJsonSchema:
    return WithJsonSchema({"type": "object", SHAPE: name})


Object = dict[str, JsonValue]
Datasheet = Annotated[dict[str, Any], shape("datasheet")]
Scenario = Annotated[dict[str, Any], shape("typed scenario")]
Name = Annotated[str, Field(max_length=200)]
Flyer = Annotated[
    Name | Annotated[Object, shape("typed datasheet")] | None,
    Field(description="A roster id or an inline datasheet, never a path."),
]
Seed = Annotated[int | None, Field(ge=0, le=2**63 - 1, description="Makes the result repeat, and so predictable.")]
State = Annotated[dict[str, Any], shape("state"), Field(description="A public state.")]
BySeat = Annotated[dict[str, str], Field(description="By seat.")]

MATCHUP: dict[str, Any] = {"attacker": "stormhawk", "defender": "valkyrie"}
STRICT = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


def example(**fields: Any) -> ConfigDict:
    return ConfigDict(**STRICT, json_schema_extra={"examples": [fields]})


class GameRequest(BaseModel):
    model_config = example(**MATCHUP, options={"damage_weight": 0.5})

    game: Name = Field("dogfight", description="One of /v1/games.")
    attacker: Flyer = None
    defender: Flyer = None
    options: Annotated[Object, shape("options")] = Field(
        default_factory=dict, description="The game's other settings: numbers, true or false, or an inline `scenario`."
    )


class Event(BaseModel):
    """Something that happened in a step, such as a die, a move or a hit."""

    code: str
    facts: dict[str, bool | int | float | str | None] = Field(description="Units and seats are given by number.")
    names: dict[str, str] = Field(description="For each fact that stands for something with a name, that name.")
    text: str = Field(description="Its own words in the narration, which may be none.")
    line: int | None = Field(description="The index of the line of the narration that has those words.")


class Problem(BaseModel):
    detail: str = Field(description="One line: the field and the cause.")
    field: str | None = Field(description="The field at fault, if one is.")
