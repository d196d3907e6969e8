"""What a learner is."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from flyer_agents.config import Config
from flyer_agents.run_folder import Tensors
from flyer_env.games.base import Game
from flyer_env.opponents import Network, SavedAgent


class Stage(NamedTuple):
    """A part of a run. Its chance comes from its own seed, so a resumed run ends just as an unbroken one does."""

    updates: range
    run_updates: int
    seed: int

    def shrinkage(self, update: int, power: float) -> float:
        return float((1 - update / self.run_updates) ** power)


class Learner(ABC):
    def __init__(self, config: Config, games: Sequence[Game[Any]]) -> None:
        self.config, self.games = config, games

    @property
    def steps_per_update(self) -> int:
        """As played. A learner that steps a batch rounds the config's up to whole steps of it."""
        return self.config.steps_per_update

    @abstractmethod
    def learn(self, stage: Stage) -> None: ...

    @abstractmethod
    def agent(self) -> SavedAgent:
        """The present policy."""

    @abstractmethod
    def state(self) -> Tensors:
        """All that it has learned."""

    @abstractmethod
    def restore(self, state: Tensors) -> None: ...

    @property
    def _title(self) -> str | None:
        return None if len(self.games) == 1 else f"{len(self.games):,} matchups"

    def _playing(self, network: Network) -> SavedAgent:
        return SavedAgent.of_network(network, self.games[0], self._title)


def nested(**parts: Mapping[str, Any]) -> Tensors:
    """Several parts' arrays in one dict."""
    return {f"{owner}/{name}": array for owner, arrays in parts.items() for name, array in arrays.items()}


def part(state: Tensors, owner: str) -> Tensors:
    """The inverse of `nested`."""
    return {name.removeprefix(f"{owner}/"): array for name, array in state.items() if name.startswith(f"{owner}/")}
