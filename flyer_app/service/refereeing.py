"""The workers' answers to programs that keep a game themselves."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import accumulate
from typing import Any

from flyer_app.service.loading import Setup, game_of, ready_agent
from flyer_app.service.refusal import Refusal, blaming
from flyer_app.service.schemas.act import (
    ActRequest,
    AdvanceRequest,
    Needs,
    ObservationRequest,
    PastStep,
    TableRequest,
    TableView,
)
from flyer_app.service.telling import situation, told_step
from flyer_app.summary import caveats, ignored
from flyer_env.errors import InputError
from flyer_env.exact import graph_of, is_small
from flyer_env.games.base import Game
from flyer_env.opponents import Agent
from flyer_env.play.measured import exact_state
from flyer_env.play.referee import Play, Referee

Answer = dict[str, Any]
"""Of `/v1/act`, perhaps without the action."""
_canonical = json.JSONEncoder(sort_keys=True).encode
_MOST_MEMORIES = 16
_memories: dict[bytes, Agent] = {}
"""Agents that have been shown a history, by its key. They only save showing it again."""


def _key(*parts: Any) -> bytes:
    """Of one size, however large the request."""
    return hashlib.blake2b(_canonical(parts).encode(), digest_size=16).digest()


def policy_key(setup: Setup, agent: str | None, seat: str, state: Mapping[str, Any]) -> bytes:
    return _key(setup, agent, seat, state)


def policies(setup: Setup, request: ActRequest) -> dict[bytes, Answer]:
    """The policy that was asked for and, in a small game, all the others that a client may ask for next."""
    game, name, answer = game_of(setup), request.agent, act(setup, request)
    asked = {policy_key(setup, name, request.seat, request.state): answer}
    agent = ready_agent(setup, name, "agent")
    if agent.has_memory or "state" in answer or not is_small(game):
        return asked
    graph, table, others, notes = graph_of(game), agent.table(), {}, _notes(game)
    for node, each in enumerate(graph.states[: graph.unfinished]):
        public = game.public_state(each)
        for index, seat_name in enumerate(game.seats):
            chances, legal = table[node, index].tolist(), game.legal_actions(each, index)
            policy = {game.action_name(each, index, action): chances[action] for action in legal}
            others[policy_key(setup, name, seat_name, public)] = {"policy": policy, **notes}
    return others | asked


def act(setup: Setup, request: ActRequest) -> Answer:
    referee = Referee(game := game_of(setup))
    with blaming("seat"):
        seat = game.seat_index(request.seat)
    with blaming("state"):
        state = referee.read(request.state)  # before the agent is made, which may take long
    agent = ready_agent(setup, request.agent, "agent")
    if agent.has_memory:
        agent = _taught(agent, _key(setup, request.agent, seat), request.history, seat).twin()
    with blaming("state"):
        if request.whole_move:
            answer = referee.whole_move(agent, request.state, request.seat, request.seed)
        else:
            mix = agent.mix(state, seat)
            answer = {"policy": {game.action_name(state, seat, action): chance for action, chance in mix.items()}}
    is_measured = exact_state(game, request.state) != request.state
    return answer | _notes(game) | ({"state": game.public_state(state)} if is_measured else {})


def _notes(game: Game[Any]) -> Answer:
    return {"notes": caveats(game)} if ignored(game) else {}


def _taught(untaught: Agent, first_key: bytes, history: Sequence[PastStep], seat: int) -> Agent:
    keys = list(accumulate(history, lambda key, step: _key(key.hex(), step.state, step.actions), initial=first_key))
    seen = max((count for count, key in enumerate(keys) if key in _memories), default=0)
    referee, agent = Referee(untaught.game), _memories.pop(keys[seen], None)
    if agent is None:
        agent = untaught.twin()
        agent.start_match()
    for number, step in enumerate(history[seen:], seen):
        try:
            state = referee.read(step.state)
            agent.reveal(state, seat, referee.actions_in(state, step.actions))
        except InputError as error:
            raise Refusal("history", f"[{number}]: {error}") from None
    _memories[keys[-1]] = agent
    if len(_memories) > _MOST_MEMORIES:
        del _memories[next(iter(_memories))]
    return agent


@contextmanager
def _blaming_its_field() -> Iterator[None]:
    """A referee's errors begin with the argument that is at fault, which is a field of the same name."""
    try:
        yield
    except InputError as error:
        field = str(error).partition(":")[0]
        raise Refusal(field if field in ("actions", "dice") else "state", str(error)) from None


def advance(setup: Setup, request: AdvanceRequest) -> Answer:
    referee = Referee(game := game_of(setup))
    with _blaming_its_field():
        answer = referee.advance(request.state, request.actions, dice=request.dice, seed=request.seed)
    return answer if "needs" in answer else answer | _notes(game)


def table(setup: Setup, request: TableRequest) -> TableView:
    referee = Referee(game := game_of(setup))
    with blaming("seat"):
        seat = game.seat_index(request.seat)
    with _blaming_its_field():
        if request.dice is None and request.seed is None and not request.actions:
            play = Play(referee.read(request.state), [], [])
        else:
            play = referee.play(request.state, request.actions, dice=request.dice, seed=request.seed)
    return TableView(
        steps=[told_step(game, seat, *step) for step in play.steps],
        needs=play.lacks and Needs(**referee.needs(play, play.lacks)),
        situation=None if play.lacks else situation(game, play.end, seat),
        choosing=[] if play.lacks else list(referee.choices(play.end)),
        payoff=(1 - 2 * seat) * game.payoff(play.end) + 0.0 if game.is_over(play.end) else 0.0,
        notes=caveats(game),
    )


def observe(setup: Setup, request: ObservationRequest) -> Answer:
    referee = Referee(game := game_of(setup))
    with blaming("seat"):
        game.seat_index(request.seat)
    with blaming("state"):
        return referee.observe(request.state, request.seat)
