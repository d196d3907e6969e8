"""A match, and the moves in it."""

from __future__ import annotations

from datetime import datetime

from pydantic import BaseModel, Field

from flyer_app.duels import Scene
from flyer_app.service.decision import Choice, OpenDecision
from flyer_app.service.schemas import (
    MATCHUP,
    BySeat,
    Datasheet,
    Event,
    GameRequest,
    Name,
    Seed,
    State,
    example,
)
from flyer_app.study.noticing import Noticed
from flyer_app.table.schemas import Board, Position


class MatchRequest(GameRequest):
    model_config = example(**MATCHUP, seat="attacker", opponent="nash")

    seat: Name | None = Field(None, description="Your seat. By default, the first.")
    opponent: Name | None = Field(None, description="One of /v1/agents. By default, the game's usual opponent.")
    seed: Seed = None


class MoveRequest(BaseModel):
    model_config = example(action="climb")

    action: Name = Field(description="One of the match's `choices`.")
    then: list[Name] = Field(
        default_factory=list,
        max_length=32,
        description="Your actions at the decisions that follow, such as the rest of a flyer's move. If one is illegal, "
        "nothing is played. Play stops early once a die is rolled or the opponent has a choice.",
    )
    commitment: Name | None = Field(
        None, description="The commitment that you are answering. With it, a move that is sent twice is played once."
    )


class Reveal(BaseModel):
    """`commitment` is the SHA-256, in hexadecimal, of the text `salt:action`."""

    commitment: str
    salt: str
    action: str


class Step(BaseModel):
    state: State
    actions: BySeat
    labels: BySeat
    indices: dict[str, int] = Field(description="By seat, each action's index in the environments.")
    reveal: Reveal | None = Field(description="The server's sealed action, at each step where you had a choice.")
    narration: list[str] = Field(description="Every roll. A die's face is in square brackets.")
    events: list[Event] = Field(description="What the narration tells, for a program to read.")
    result: State
    scene: Scene | None = Field(None, description="The result, ready to draw, in a game that is not on a table.")
    position: Position | None = Field(None, description="The result, ready to draw, in a game on a table.")


class Situation(BaseModel):
    """A position, as one seat sees it."""

    title: str
    seats: list[str]
    seat: str = Field(description="Yours.")
    flyers: list[Datasheet] = Field(description="Each seat's datasheet, where the game is a duel of two flyers.")
    state: State
    opening: Scene | None = Field(None, description="The `scene` before the first step of a game.")
    board: Board | None = Field(None, description="In a game on a table: the terrain, the units and how to win.")
    position: Position | None = Field(None, description="The state, ready to draw on the `board`.")
    over: bool = Field(description="Whether the present game is over.")
    choices: list[Choice] = Field(description="Your legal actions.")
    decision: OpenDecision | None = Field(description="What you are asked, if anything.")


class MatchView(Situation):
    id: str
    game: str
    opponent: str
    notes: list[str]
    has_review: bool = Field(True, description="Always true: the coach reviews every game.")
    noticed: Noticed | None = Field(None, description="What `adaptive` has learned, once a game is over.")
    steps: list[Step] = Field(description="What happened because of the last request.")
    unplayed: list[str] = Field(description="Those of the last request's `then` that play stopped before.")
    commitment: str | None = Field(description="The hash of the action that the server has already chosen.")
    payoffs: list[float] = Field(description="Yours, for each finished game.")


class MatchEntry(BaseModel):
    id: str
    game: str
    title: str
    seat: str = Field(description="Yours.")
    opponent: str
    games: int = Field(description="How many have been begun.")
    over: bool = Field(description="Whether the latest is over.")
    total: float = Field(description="The sum of your payoffs.")
    played: datetime = Field(description="When it was last played.")


class PlayedGame(BaseModel):
    number: int
    payoff: float | None = Field(description="Yours, once the game is over.")
    steps: list[Step]
