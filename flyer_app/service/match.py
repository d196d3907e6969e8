"""A series of games against one opponent.

A worker takes a match and returns the next, so a worker that is killed loses nothing.
"""

from __future__ import annotations

import hashlib
import secrets
import zlib
from collections.abc import Callable, Hashable, Sequence
from datetime import UTC, datetime
from io import BytesIO
from typing import Any, NamedTuple

from pydantic_core import to_json

from flyer_app.service.loading import Setup, game_of, ready_agent
from flyer_app.service.record import CountedDice, Ending, Match, PublicTurn
from flyer_app.service.refusal import blaming
from flyer_app.service.schemas.matches import MatchEntry, MatchView, Reveal, Step
from flyer_app.service.telling import situation, told_step
from flyer_app.study.noticing import noticed_by
from flyer_app.summary import caveats
from flyer_env.opponents import Agent
from flyer_env.play.episode import Episode

_MOST_MEMORIES = 16
_memories: dict[Hashable, Agent] = {}
"""Opponents with a memory, by all that they have seen. One that is not here is shown its match again."""


class Progress(NamedTuple):
    match: Match
    view: MatchView


class Packed(NamedTuple):
    """Progress as it is stored."""

    entry: MatchEntry
    answers: int
    record: str
    view: bytes
    steps: bytes


def packed(job: Callable[..., Progress], *args: Any) -> tuple[Packed, bytes]:
    """What the job leads to, ready to store and to send."""
    match, view = job(*args)
    entry = MatchEntry(
        **view.model_dump(include={"id", "game", "title", "seat", "opponent", "over"}),
        games=match.game_number,
        total=sum(match.payoffs),
        played=datetime.now(UTC),
    )
    answer = view.model_dump_json().encode()
    return Packed(entry, match.answers, match.model_dump_json(), zlib.compress(answer), match.history[-1]), answer


def commitment_to(action: str, salt: str) -> str:
    return hashlib.sha256(f"{salt}:{action}".encode()).hexdigest()


def begin(setup: Setup, seat: str | None, opponent: str | None, seed: int | None) -> Progress:
    game = game_of(setup)
    with blaming("seat"):
        index = 0 if seat is None else game.seat_index(seat)
    name = game.default_opponent if opponent is None else opponent
    seed = secrets.randbits(128) if seed is None else seed
    return next_game(Match(id=secrets.token_urlsafe(16), setup=setup, seat=index, opponent=name, seed=seed))


def next_game(match: Match) -> Progress:
    match.ending, match.history = None, []
    return _Sitting(match, game_of(match.setup).start()).until_player_decides()


def move(match: Match, action: str, then: Sequence[str] = ()) -> Progress:
    """An action in `then` is never tried after a surprise, because its refusal would give the surprise away."""
    sitting, unplayed = _Sitting(match, match.state), list(then)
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
    for turn in match.remembered:
        state, actions = match.turn(*turn)
        agent.reveal(state, 1 - match.seat, actions)
    return agent


def _memory_key(match: Match) -> Hashable:
    return match.id, hashlib.sha256(to_json(match.remembered)).digest()


def _keep_memory(match: Match, agent: Agent) -> None:
    _memories[_memory_key(match)] = agent
    if len(_memories) > _MOST_MEMORIES:
        del _memories[next(iter(_memories))]


class _Sitting:
    """The play that one request causes."""

    def __init__(self, match: Match, state: Any) -> None:
        self.match, self.game, self.opponent = match, game_of(match.setup), _opponent(match)
        self.dice = CountedDice(match.seed, match.draws)
        self.episode = Episode(self.game, self.dice, state, narrate=True)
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
            match.position, match.sealed = episode.public_state(), self._seal()
        match.draws, match.answers = self.dice.draws, match.answers + 1
        match.history.append(zlib.compress(to_json(self.steps)))
        if self.opponent.has_memory:
            _keep_memory(match, self.opponent)
        return Progress(match, self._view(unplayed))

    def _reply(self) -> int:
        mix = self.opponent.mix(self.episode.state, 1 - self.match.seat)
        return self.dice.generator.choices(list(mix), list(mix.values()))[0]

    def _seal(self) -> Reveal:
        name = self.game.action_name(self.episode.state, 1 - self.match.seat, self._reply())
        salt = secrets.token_hex(16)
        return Reveal(commitment=commitment_to(name, salt), salt=salt, action=name)

    def step(self, own: int) -> None:
        match, episode, state, other = self.match, self.episode, self.episode.state, 1 - self.match.seat
        reply = self.game.action_index(state, other, match.sealed.action) if match.sealed else self._reply()
        actions = (reply, own) if match.seat else (own, reply)
        had_choice, draws = len(episode.legal[other]) > 1, self.dice.draws
        episode.advance(actions)
        self._surprised |= had_choice or draws != self.dice.draws
        self.steps.append(
            step := told_step(self.game, match.seat, state, actions, episode.take_events(), episode.state)
        )
        step.reveal, match.sealed = match.sealed, None
        if self.opponent.has_memory:
            match.remembered.append(PublicTurn(step.state, step.actions))
            self.opponent.reveal(state, other, actions)
        if episode.over:
            match.position, match.ending = step.state, Ending(actions=step.actions, draws=draws)

    def _view(self, unplayed: Sequence[str]) -> MatchView:
        match, game = self.match, self.game
        return MatchView(
            **dict(situation(game, self.episode.state, match.seat)),
            id=match.id,
            game=match.setup.game,
            opponent=match.opponent,
            notes=[note for note in (self.opponent.remark, *caveats(game)) if note],
            noticed=noticed_by(self.opponent, match.seat) if self.episode.over else None,
            steps=self.steps,
            unplayed=list(unplayed),
            commitment=match.sealed.commitment if match.sealed else None,
            payoffs=match.payoffs,
        )
