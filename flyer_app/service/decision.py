"""What a player is asked, and what each choice does."""

from __future__ import annotations

from typing import Any

from pydantic import BaseModel, Field

from flyer_app.action_help import duellists, hints
from flyer_app.phrases import label
from flyer_env.games.base import Game

_DOGFIGHT_QUESTIONS = {
    "boost": "Before it begins: light the boosters?",
    "interception": "Interception: make your secret pick",
    "keep": "Both have revealed: keep one of your two dice",
    "range": "You won: set the range",
    "manoeuvre": "Manoeuvre: make your secret pick",
    "pivot": "You won: turn them, or Jink",
    "attack": "Attack: who shoots first?",
    "volley": "Your volley: use an elective rule?",
}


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
    return OpenDecision(
        question=_DOGFIGHT_QUESTIONS[game.public_state(state)["phase"]] if duellists(game) else "Your move",
        choices=[
            Choice(action=name, label=label(name), hints=hints(game, state, seat, action))
            for action, name in names.items()
        ],
    )
