"""One config class for every learner."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from flyer_env.documents import Document, Text, Whole, keyword

Algo = Literal["ppo", "ppo-plain", "mmd", "minimax-q", "best-response"]
Count = Annotated[Whole, Field(ge=1)]
Share = Annotated[float, Field(ge=0, le=1)]
Weight = Annotated[float, Field(ge=0, le=100)]


class Config(Document):
    """What to train. A field left as None takes the learner's default, from `defaults.yaml`."""

    format_version: Annotated[Whole, Field(ge=1, le=1)] = 1
    algo: Annotated[Algo, BeforeValidator(lambda name: keyword(name).replace("_", "-"))] = "ppo"
    game: Text = "dogfight"
    settings: dict[str, Any] = Field(default_factory=dict)
    seed: Annotated[Whole, Field(ge=0, lt=2**32)] = 0
