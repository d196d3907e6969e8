"""Asking an agent for an action."""

from __future__ import annotations

from typing import Annotated

from pydantic import BaseModel, Field

from flyer_app.service.schemas import (
    MATCHUP,
    GameRequest,
    Name,
    Object,
    Seed,
    example,
    shape,
)


class ActRequest(GameRequest):
    model_config = example(**MATCHUP, agent="nash", seat="attacker", state={"phase": "interception"})

    agent: Name | None = Field(None, description="One of /v1/agents. By default, the game's usual opponent.")
    seat: Name = Field(description="The seat that the agent plays.")
    state: Annotated[Object, shape("state")] = Field(description="The public state.")
    seed: Seed = None


class Act(BaseModel):
    action: str = Field(description="Drawn from `policy`.")
    policy: dict[str, float] = Field(description="The chance of each legal action.")
    notes: list[str] = Field(default_factory=list, description="Present only where a datasheet's rule is ignored.")
