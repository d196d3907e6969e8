"""The coach's account of a finished game."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel, Field

from flyer_app.service.schemas import State


class Option(BaseModel):
    action: str
    label: str
    nash: float = Field(description="Its chance in the equilibrium, or in the search's mix.")
    value: float = Field(description="What it is worth to you against the equilibrium, or as the search estimates it.")
    hindsight: float | None = Field(description="Its exact worth against the action that the opponent took.")


class Decision(BaseModel):
    step: int = Field(description="How many of the game's steps came before it.")
    state: State
    situation: str = Field(description="Its title. The parts of one move on a table share one.")
    action: str
    best: str = Field(description="The action that `cost` is measured against.")
    reply: str | None = Field(description="The label of the opponent's pick, where both picked at once.")
    cost: float = Field(description="What your action gave away.")
    standard_error: float | None = Field(description="Of a cost that a search estimated.")
    options: list[Option]


class Review(BaseModel):
    """From your side: payoff = value − cost + gifts + guesses + dice. A search gives only `cost` and `payoff`."""

    method: Literal["exact", "search"]
    progress: float = Field(description="1 once the review is whole.")
    value: float | None = Field(description="What the game is worth under best play.")
    cost: float = Field(description="What the `decisions` gave away.")
    gifts: float | None = Field(description="What the opponent's decisions gave away.")
    guesses: float | None = Field(description="What came of how the hidden picks met.")
    dice: float | None = Field(description="What came of the rolls.")
    payoff: float
    decisions_made: int
    decisions: list[Decision] = Field(description="All of yours; or, from a search, the clear mistakes among them.")
    costliest: list[int] = Field(description="The indices of the few `decisions` that cost most, the worst first.")
