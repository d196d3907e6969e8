"""Solutions, and typed datasheets and scenarios."""

from __future__ import annotations

from typing import Any

from pydantic import BaseModel, Field

from flyer_app.service.schemas import (
    STRICT,
    Name,
    example,
)


class DatasheetRequest(BaseModel):
    model_config = example(text="name: Red Baron\nbased_on: dakkajet\nbs: 4\n")

    text: str = Field(description="A datasheet in YAML or JSON.")


class ScenarioRequest(BaseModel):
    model_config = STRICT

    game: Name = Field(description="One of /v1/games that takes a `scenario`.")
    text: str = Field(description="A scenario in YAML or JSON.")


class SolutionAnswer(BaseModel):
    value: float = Field(description="To the first seat.")
    tables: list[dict[str, Any]] = Field(description="Every hidden pick, as `flyer solve --json` prints it.")
    choices: list[dict[str, Any]] = Field(description="Every choice that one seat makes alone.")
    endings: dict[str, float] = Field(
        default={},
        description="In Aces High, the chance of each. If its tables and choices are too many, they are left out.",
    )
    notes: list[str]
