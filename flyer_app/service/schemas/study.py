"""Solutions, and typed datasheets and scenarios."""

from __future__ import annotations

from typing import Any, Literal

from pydantic import BaseModel, Field

from flyer_app.forces.lines import Line
from flyer_app.service.schemas import STRICT, GameRequest, Name, example
from flyer_env.datasheets.battlescribe import MAX_FLYERS


class EnemiesRequest(GameRequest):
    others: list[Line] = Field(default_factory=list, max_length=MAX_FLYERS, description="Enemies beside the Defender.")


class CardRequest(EnemiesRequest):
    die: Literal["auto", "d6", "d66"] = Field("auto", description="`auto` takes a D66 only where a D6 costs more.")


class LoadoutRequest(EnemiesRequest):
    points: int | None = Field(None, ge=0, description="The most that one load-out may cost.")


class LeagueRequest(GameRequest):
    flyers: Literal["all", "forge-world"] = Field("all", description="The book's flyers, or Forge World's.")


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
