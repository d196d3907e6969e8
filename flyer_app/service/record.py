"""A match as plain data, which is how it is stored and how it reaches a worker."""

from __future__ import annotations

import json
import random
import zlib
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from pydantic import BaseModel, Field

from flyer_app.service.loading import Setup, game_of
from flyer_app.service.refusal import blaming
from flyer_app.service.schemas.matches import Reveal
from flyer_app.service.workers import Topic
from flyer_env.dice import RandomDice
from flyer_env.games.base import Actions


class _Counting(random.Random):
    draws = 0

    def random(self) -> float:
        self.draws += 1
        return super().random()


class CountedDice(RandomDice):
    """Dice that two numbers bring back, because every Python gives the same `random()` from a seed."""

    generator: _Counting

    def __init__(self, seed: int, draws: int) -> None:
        self.generator = _Counting(seed)
        for _ in range(draws):
            self.generator.random()

    @property
    def draws(self) -> int:
        return self.generator.draws


class Turn(NamedTuple):
    state: Any
    actions: Actions


class PublicTurn(NamedTuple):
    state: dict[str, Any]
    actions: dict[str, str]
    """By seat."""


class Ending(BaseModel):
    """A game's last step. A state that is over cannot be parsed, so it is reached again from here."""

    actions: dict[str, str]
    draws: int


class Match(BaseModel):
    id: str
    setup: Setup
    seat: int
    opponent: str
    seed: int
    draws: int = 0
    answers: int = 0
    """How many requests have played on in it."""
    position: dict[str, Any] = {}
    """The public state of the open decision, or the one from which the game ended."""
    sealed: Reveal | None = None
    """The server's action, chosen before the player's is known."""
    ending: Ending | None = None
    remembered: list[PublicTurn] = []
    """Of every game, if the opponent has a memory."""
    payoffs: list[float] = []
    history: list[bytes] = Field(default_factory=list, exclude=True)
    """Each answer's steps in the present game, as compressed JSON. A move needs none of them, and is given none."""

    @property
    def topic(self) -> Topic:
        return Topic(self.setup, self.opponent)

    @property
    def over(self) -> bool:
        return self.ending is not None

    @property
    def game_number(self) -> int:
        """Of the present game, from 1."""
        return len(self.payoffs) + (not self.over)

    # The rest builds the game, and so is for a worker.

    @property
    def state(self) -> Any:
        game = game_of(self.setup)
        if self.ending is None:
            with blaming("match_id"):
                return game.parse_state(self.position)
        state, actions = self.turn(self.position, self.ending.actions)
        return game.advance(state, actions, CountedDice(self.seed, self.ending.draws))

    @property
    def turns(self) -> list[Turn]:
        """Of the present game."""
        return [self.turn(step["state"], step["actions"]) for step in json.loads(steps_in(self.history))]

    def turn(self, public: Mapping[str, Any], names: Mapping[str, str]) -> Turn:
        game = game_of(self.setup)
        with blaming("match_id"):
            state = game.parse_state(public)
            first, second = (game.action_index(state, seat, names[name]) for seat, name in enumerate(game.seats))
        return Turn(state, (first, second))


def steps_in(history: Iterable[bytes]) -> bytes:
    """One JSON list, made without parsing any."""
    return b"[%s]" % b",".join(filter(None, (zlib.decompress(steps)[1:-1] for steps in history)))
