"""What a player is asked, and what each choice does. The page and the terminal both show this."""

from __future__ import annotations

from typing import Any

from pydantic import BaseModel, Field

from flyer_app import table
from flyer_app.duels import asker_in
from flyer_app.phrases import label
from flyer_app.table.schemas import Pointing
from flyer_env.games.base import Game


class Choice(BaseModel):
    action: str
    label: str
    hints: list[str] = Field(description="What it does, where the rules can say so briefly.")
    warnings: list[str] = Field(default_factory=list, description="What it risks, such as a stall.")


class OpenDecision(BaseModel):
    question: str
    choices: list[Choice]
    pointing: Pointing | None = Field(None, description="On a table: the whole moves, and where each choice aims.")


def action_label(game: Game[Any], state: Any, seat: int, action: int) -> str:
    """As `open_decision` would give it, without the work of the hints."""
    name = game.action_name(state, seat, action)
    if action == game.wait:
        return label(name)
    if asker := asker_in(game, state):
        return asker.label(action, name)
    return table.label_of(reader, state, seat, action) if (reader := table.reader_of(game)) else label(name)


def open_decision(game: Game[Any], state: Any, seat: int) -> OpenDecision:
    """For a seat that has something to decide."""
    names = {action: game.action_name(state, seat, action) for action in game.legal_actions(state, seat)}
    if asker := asker_in(game, state):
        choices = [
            Choice(action=name, label=asker.label(action, name), hints=asker.hints(seat, action))
            for action, name in names.items()
        ]
        return OpenDecision(question=asker.question(seat), choices=choices)
    if reader := table.reader_of(game):
        answers, pointing = table.answers_of(reader, state, seat)
        choices = [Choice(action=name, **answers[action]._asdict()) for action, name in names.items()]
        return OpenDecision(question=reader.question(state, seat), choices=choices, pointing=pointing)
    return OpenDecision(
        question="Your move", choices=[Choice(action=name, label=label(name), hints=[]) for name in names.values()]
    )
