"""The coach's account of a finished game."""

from __future__ import annotations

from pydantic import BaseModel, Field

from flyer_app.service.schemas import (
    State,
)


class Option(BaseModel):
    action: str
    label: str
    nash: float = Field(description="Its chance in the equilibrium.")
    value: float = Field(description="What it is worth to you against the equilibrium.")
    hindsight: float = Field(description="What it is worth to you against the action that the opponent took.")


class Decision(BaseModel):
    state: State
    situation: str
    action: str
    reply: str | None = Field(description="The label of the opponent's pick, where both picked at once.")
    cost: float = Field(description="What your action gave away against the equilibrium.")
    options: list[Option]


class Review(BaseModel):
    """From your side: payoff = value − cost + gifts + guesses + dice."""

    value: float = Field(description="What the game is worth under best play.")
    cost: float = Field(description="What your decisions gave away.")
    gifts: float = Field(description="What the opponent's decisions gave away.")
    guesses: float = Field(description="What came of how the hidden picks met.")
    dice: float = Field(description="What came of the rolls.")
    payoff: float
    decisions: list[Decision]
