"""A series of games against one opponent.

A match is a value. A worker takes one and returns the next, so a worker that is killed loses nothing.
"""

from __future__ import annotations

import hashlib
import secrets
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any, NamedTuple

from flyer_app.action_help import duellists
from flyer_app.phrases import label
from flyer_app.service.decision import Choice, open_decision
from flyer_app.service.loading import Setup, game_of, ready_agent
from flyer_app.service.refusal import blaming
from flyer_app.service.schemas import Event
from flyer_app.service.schemas.matches import MatchView, Reveal, Step
from flyer_app.service.workers import Topic
from flyer_app.summary import caveats
from flyer_env.dice import RandomDice
from flyer_env.exact import is_solvable
from flyer_env.games.base import Actions
from flyer_env.opponents import Agent
from flyer_env.play.episode import Episode
from flyer_env.play.events import public_events

_MOST_MEMORIES = 16
_memories: dict[Hashable, Agent] = {}
"""Opponents with a memory, by all that they have seen. One that is not here is shown its match again."""


class Turn(NamedTuple):
    state: Any
    actions: Actions


class Sealed(NamedTuple):
    """The server's action, chosen before the player's is known."""

    action: int
    reveal: Reveal


@dataclass
class Match:
    id: str
    setup: Setup
    seat: int
    opponent: str
    dice: RandomDice
    state: Any = None
    sealed: Sealed | None = None
    turns: list[Turn] = field(default_factory=list)
    """Of the present game."""
    remembered: list[Turn] = field(default_factory=list)
    """Of every game, if the opponent has a memory."""
    payoffs: list[float] = field(default_factory=list)

    @property
    def topic(self) -> Topic:
        return Topic(self.setup, self.opponent)


class Progress(NamedTuple):
    match: Match
    view: MatchView


def commitment_to(action: str, salt: str) -> str:
    return hashlib.sha256(f"{salt}:{action}".encode()).hexdigest()


def begin(setup: Setup, seat: str | None, opponent: str | None, seed: int | None) -> Progress:
    game = game_of(setup)
    with blaming("seat"):
        index = 0 if seat is None else game.seat_index(seat)
    name = game.default_opponent if opponent is None else opponent
    return next_game(Match(secrets.token_urlsafe(16), setup, index, name, RandomDice(seed)))


def next_game(match: Match) -> Progress:
    match.state, match.turns = game_of(match.setup).start(), []
    return _Sitting(match).until_player_decides()


def move(match: Match, action: str, then: Sequence[str] = ()) -> Progress:
    """An action in `then` is never tried after a surprise, because its refusal would give the surprise away."""
    sitting, unplayed = _Sitting(match), list(then)
    sitting.play(action, "action")
    while unplayed and sitting.is_foreseen:
        sitting.play(unplayed.pop(0), "then")
    return sitting.until_player_decides(unplayed)


def picture(match: Match) -> bytes:
    history = [*(turn.state for turn in match.turns), match.state]
    game_of(match.setup).draw(history).save(content := BytesIO(), "PNG")
    return content.getvalue()


def _opponent(match: Match) -> Agent:
    agent = ready_agent(match.setup, match.opponent, "opponent")
    if not agent.has_memory:
        return agent
    if kept := _memories.pop(_memory_key(match), None):
        return kept
    agent = agent.twin()
    agent.start_match()
    for state, actions in match.remembered:
        agent.reveal(state, 1 - match.seat, actions)
    return agent


def _memory_key(match: Match) -> Hashable:
    return match.id, *match.remembered


def _keep_memory(match: Match, agent: Agent) -> None:
    _memories[_memory_key(match)] = agent
    if len(_memories) > _MOST_MEMORIES:
        del _memories[next(iter(_memories))]


class _Sitting:
    """The play that one request causes."""

    def __init__(self, match: Match) -> None:
        self.match, self.game, self.opponent = match, game_of(match.setup), _opponent(match)
        self.episode = Episode(self.game, match.dice, match.state, narrate=True)
        self.steps: list[Step] = []
        self._surprised = False

    def play(self, action: str, field: str) -> None:
        with blaming(field):
            own = self.game.action_index(self.episode.state, self.match.seat, action)
        self.step(own)
        self._wait()

    def _wait(self) -> None:
        while not self.episode.over and self.episode.waits(self.match.seat):
            self.step(self.game.wait)

    @property
    def is_foreseen(self) -> bool:
        """Whether the player alone has decided all that happened, and is alone to decide now."""
        return not (self._surprised or self.episode.over or self.episode.both_decide)

    def until_player_decides(self, unplayed: Sequence[str] = ()) -> Progress:
        match, episode = self.match, self.episode
        self._wait()
        if episode.over:
            match.payoffs.append(episode.payoff(match.seat))
        else:
            match.sealed = self._seal()
        if self.opponent.has_memory:
            _keep_memory(match, self.opponent)
        return Progress(match, self._view(unplayed))

    def _seal(self) -> Sealed:
        state, seat = self.episode.state, 1 - self.match.seat
        mix = self.opponent.mix(state, seat)
        action = self.match.dice.generator.choices(list(mix), list(mix.values()))[0]
        name, salt = self.game.action_name(state, seat, action), secrets.token_hex(16)
        return Sealed(action, Reveal(commitment=commitment_to(name, salt), salt=salt, action=name))

    def step(self, own: int) -> None:
        match, episode = self.match, self.episode
        published, match.sealed = match.sealed, None
        other = (published or self._seal()).action
        turn = Turn(episode.state, (other, own) if match.seat else (own, other))
        match.turns.append(turn)
        if self.opponent.has_memory:
            match.remembered.append(turn)
            self.opponent.reveal(turn.state, 1 - match.seat, turn.actions)
        before, names = episode.public_state(), episode.names(turn.actions)
        had_choice, dice = len(episode.legal[1 - match.seat]) > 1, match.dice.generator.getstate()
        episode.advance(turn.actions)
        self._surprised |= had_choice or dice != match.dice.generator.getstate()
        events = episode.take_events()
        match.state = episode.state
        self.steps.append(
            Step(
                state=before,
                actions=names,
                labels={seat: label(name) for seat, name in names.items()},
                indices=dict(zip(self.game.seats, turn.actions, strict=True)),
                reveal=published.reveal if published else None,
                narration=self.game.narrate(events),
                events=[Event(**event) for event in public_events(self.game, events)],
                result=episode.public_state(),
            )
        )

    def _view(self, unplayed: Sequence[str]) -> MatchView:
        match, game = self.match, self.game
        decision = None if self.episode.over else open_decision(game, match.state, match.seat)
        return MatchView(
            id=match.id,
            game=match.setup.game,
            title=game.title,
            seats=list(game.seats),
            seat=game.seats[match.seat],
            opponent=match.opponent,
            notes=[note for note in (self.opponent.remark, *caveats(game)) if note],
            flyers=[flyer.model_dump(mode="json") for flyer in duellists(game)],
            has_review=is_solvable(game),
            steps=self.steps,
            state=self.episode.public_state(),
            over=self.episode.over,
            choices=list[Choice](decision.choices if decision else ()),
            decision=decision,
            unplayed=list(unplayed),
            commitment=match.sealed.reveal.commitment if match.sealed else None,
            payoffs=match.payoffs,
        )
