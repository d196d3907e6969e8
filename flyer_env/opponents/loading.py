"""From whatever names an agent to the agent itself."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

import numpy as np

from flyer_env.errors import InputError, unknown
from flyer_env.games.base import Game
from flyer_env.games.dogfight import Dogfight
from flyer_env.games.table import TableGame
from flyer_env.opponents.actor_critic import ActorCritic
from flyer_env.opponents.adapters import FunctionAgent, Transferred, WithNashChoices, in_view_of
from flyer_env.opponents.agent import Agent, Decisions
from flyer_env.opponents.saved import Network, SavedAgent
from flyer_env.opponents.stable_baselines import BaselinesPolicy
from flyer_env.tactics import Tactics, full_game, tactics_of


class BuiltIn(NamedTuple):
    builder: str
    """`module:callable` under `flyer_env`, which makes the agent from a game."""
    from_solution: bool = True
    """Whether making it solves a game whose states can be listed. It then plays any such game."""
    number: str = ""
    """What a number after its name sets, as in `adaptive:0.02`."""

    def load(self) -> Callable[..., Agent]:
        build: Callable[..., Agent] = resolve_name(f"flyer_env.{self.builder}")
        return build


BUILT_IN = {
    "nash": BuiltIn("opponents.basic:nash"),
    "uniform": BuiltIn("opponents.basic:Uniform", from_solution=False),
    "blind": BuiltIn("opponents.basic:blind"),
    "scripted": BuiltIn("opponents.basic:Scripted", from_solution=False),
    "generalist": BuiltIn("opponents.generalists:generalist", from_solution=False),
    "search": BuiltIn("planning.search:Search", from_solution=False, number="simulations"),
    "rookie": BuiltIn("planning.pilots:rookie"),
    "veteran": BuiltIn("planning.pilots:veteran"),
    "ace": BuiltIn("planning.pilots:ace"),
    "adaptive": BuiltIn("opponents.adaptive:Adaptive", number="bound"),
}
_NAME = re.compile(r"[^.:/\\]*(:[\d.]*)?")
"""What was more likely meant as an agent's name than as a path."""

AgentSource = Any
"""A built-in name, a saved agent or its path, a run folder, an `Agent`, a Stable-Baselines3 model, or a `Function`."""
AgentBuilder = Callable[[Game[Any]], Agent]


def is_built_in(name: str) -> bool:
    """Whether this names a built-in agent, and so is never read as a path. Its number, if any, is not yet checked."""
    return name.partition(":")[0].strip().lower() in BUILT_IN


def _built_in(typed: str) -> AgentBuilder:
    name, colon, number = (part.strip() for part in typed.lower().partition(":"))
    build, setting = BUILT_IN[name].load(), BUILT_IN[name].number
    if not colon:
        return build
    if not setting:
        raise InputError(f"agent {typed[:80]!r}: {name} takes no number")
    try:
        return partial(build, **{setting: float(number)})
    except ValueError:
        raise InputError(f"agent {typed[:80]!r}: the {setting} should be a number") from None


class AgentFactory:
    """Makes the same agent for any number of games. A file is read once."""

    def __init__(self, source: AgentSource) -> None:
        if isinstance(source, str) and is_built_in(source):
            source = _built_in(source)
            self._build: AgentBuilder | None = source
        else:
            self._build = source if isinstance(source, type) and issubclass(source, Agent) else None
        self.source = _loaded(source) if isinstance(source, str | os.PathLike) else source

    def __call__(self, game: Game[Any]) -> Agent:
        """The agent, which must be one for this game."""
        source = self.source
        if self._build:
            return self._build(game)
        if isinstance(source, SavedAgent):
            return source.playing(game)
        if isinstance(source, Agent):
            return _moved(source, game)
        if BaselinesPolicy.recognises(source):
            return BaselinesPolicy(source).playing(game)
        if callable(source):
            return FunctionAgent(game, source)
        raise InputError(f"an agent is a name, a path, a model or a function, not {type(source).__name__}")

    def only_picks(self, game: Game[Any]) -> bool:
        """Whether it is an agent of the tactics game, offered the whole Dogfight."""
        source = self.source
        if self._build or not isinstance(game, Dogfight):
            return False
        if isinstance(source, SavedAgent):
            return source.header.signature.game == Tactics.name
        if isinstance(source, Agent):
            return isinstance(source.game, Tactics)
        picks = len(tactics_of(game).actions)
        if BaselinesPolicy.recognises(source):
            return bool(getattr(BaselinesPolicy(source).policy.action_space, "n", None) == picks)
        answer = self(game).probabilities(Decisions(game, [game.start()], [0]))
        return np.shape(answer) == (1, picks)


def make_agent(source: AgentSource, game: Game[Any]) -> Agent:
    """The agent, for this game. One that only picks may play the whole Dogfight, as its `remark` then says."""
    factory = AgentFactory(source)
    if factory.only_picks(game):
        return WithNashChoices(factory(tactics_of(game)), tactics_of(game))
    return factory(game)


def _loaded(path: str | os.PathLike[str]) -> SavedAgent:
    if isinstance(path, str) and _NAME.fullmatch(path) and not (path and Path(path[:200]).exists()):
        raise unknown("agent", path, BUILT_IN)
    return SavedAgent.load(path)


def _moved(agent: Agent, game: Game[Any]) -> Agent:
    """An agent made for one game, in another with the same flyers; or with any, if it sees only observations."""
    own = agent.game
    if own is game:
        return agent
    if agent.plays_any_flyers and isinstance(full_game(game), Dogfight):
        return type(agent)(game)
    if (twin := in_view_of(own.observation_size, game)) is not game:
        return Transferred(_moved(agent, twin), game)
    same_spaces = own.signature == game.signature and getattr(own, "room", None) == getattr(game, "room", None)
    if same_spaces and isinstance(agent, FunctionAgent):
        return FunctionAgent(game, agent.function, fixed=agent.fixed)
    if isinstance(agent, FunctionAgent) and isinstance(agent.function, Network) and isinstance(game, TableGame):
        return SavedAgent.of_network(agent.function, own).playing(game)
    if (
        isinstance(agent, ActorCritic)
        and own.name == game.name
        and getattr(own, "hints", 0) <= getattr(game, "hints", 0)
    ):
        return ActorCritic(game, agent.weights, agent.names)
    if own.title != game.title or own.signature not in (game.signature, full_game(game).signature):
        raise InputError(f"the agent was made for {own.name} with {own.title}, not {game.name} with {game.title}")
    return Transferred(agent, game)
