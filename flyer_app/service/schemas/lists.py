"""The games and the agents."""

from __future__ import annotations

from pydantic import BaseModel, Field, JsonValue


class GameEntry(BaseModel):
    name: str
    summary: str
    seats: list[str]
    settings: dict[str, JsonValue] = Field(
        description="With their defaults. `attacker` and `defender` are fields of a request; the rest are options."
    )
    opponent: str = Field(description="The usual one.")
    agents: list[str] = Field(description="All but those that need an exact solution which the game does not have.")


class AgentEntry(BaseModel):
    name: str
    built_in: bool
    summary: str
