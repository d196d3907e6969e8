"""What a player is asked, and what each choice does."""

from __future__ import annotations

from typing import Any

from pydantic import BaseModel, Field

from flyer_app.duels import asker_in
from flyer_app.phrases import label
from flyer_env.games.base import Game


class Choice(BaseModel):
    action: str
    label: str
    hints: list[str] = Field(description="What it does, where the rules can say so briefly.")


class OpenDecision(BaseModel):
    question: str
    choices: list[Choice]


def open_decision(game: Game[Any], state: Any, seat: int) -> OpenDecision:
    """For a seat that has something to decide."""
    names = {action: game.action_name(state, seat, action) for action in game.legal_actions(state, seat)}
    if asker := asker_in(game, state):
        choices = [
            Choice(action=name, label=asker.label(action, name), hints=asker.hints(seat, action))
            for action, name in names.items()
        ]
        return OpenDecision(question=asker.question(seat), choices=choices)
    return OpenDecision(
        question="Your move", choices=[Choice(action=name, label=label(name), hints=[]) for name in names.values()]
    )
