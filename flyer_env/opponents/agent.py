"""What an agent is: decisions in, probabilities out. Sampling happens outside it."""

from __future__ import annotations

import random
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from copy import deepcopy
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from flyer_env.errors import InputError
from flyer_env.exact import graph_of, is_small
from flyer_env.exact.arrays import Floats
from flyer_env.games.base import Actions, Game


class MaskedActionWarning(UserWarning):
    """An agent chose actions that were not legal, so random legal ones were played for it."""


class Decisions:
    """A batch of states, each with the seat that decides. What an agent does not look at is never worked out."""

    def __init__(self, game: Game[Any], states: Sequence[Any], seats: Sequence[int], **known: NDArray[Any]) -> None:
        self.game, self.states, self.seats = game, states, seats
        vars(self).update(known)

    def __len__(self) -> int:
        return len(self.seats)

    @cached_property
    def public_states(self) -> list[dict[str, Any]]:
        return [self.game.public_state(state) for state in self.states]

    @cached_property
    def observations(self) -> NDArray[np.float32]:
        return np.array(list(map(self.game.observe, self.states, self.seats)))

    @cached_property
    def masks(self) -> NDArray[np.int8]:
        return np.array(list(map(self.game.mask, self.states, self.seats)))


class Agent(ABC):
    """A player of one game, in either seat. Subclass it and write `probabilities`."""

    fixed = False
    """Whether a state always gets the same answer, so that answers may be kept."""
    has_memory = False
    """Whether it learns through `reveal`. Each match then needs its own copy, and it has no exact exploitability."""
    sees_only_observations = False
    """Whether it ignores the states, so that one call can serve a batch drawn from several matchups."""
    plays_any_flyers: ClassVar[bool] = False
    """Whether its class, given another Dogfight, makes the same agent for that."""
    known_as: ClassVar[str] = ""
    """`uniform`, `scripted` or `nash`, if it is one of those. They follow from the game, so a solver need not ask."""
    remark = ""
    """Anything that output about this agent should mention."""

    def __init__(self, game: Game[Any]) -> None:
        self.game = game

    @abstractmethod
    def probabilities(self, decisions: Decisions) -> ArrayLike:
        """One row of chances for each decision, with one column for each of the game's actions."""

    def start_match(self) -> None:  # noqa: B027
        """Called when a match begins: a series of games against one opponent."""

    def reveal(self, state: Any, seat: int, actions: Actions) -> None:  # noqa: B027
        """Called after each step with the state that it left, this agent's seat and both seats' actions."""

    def knows(self, state: Any) -> bool:
        """Whether it has an answer in this state, which a table has only where its own game can go."""
        return True

    def twin(self) -> Self:
        """A copy with a memory of its own, in the same game."""
        return deepcopy(self, {id(self.game): self.game})

    def mixes(self, decisions: Decisions) -> Floats:
        """`probabilities`, checked, with any chance of an illegal action spread evenly over the legal ones."""
        masks = decisions.masks
        chances = np.asarray(self.probabilities(decisions), np.float64)
        if chances.shape != masks.shape:
            raise InputError(f"the agent gave probabilities of shape {chances.shape}, where {masks.shape} is needed")
        totals = chances.sum(axis=1, keepdims=True)
        if not (chances.min() >= 0 and np.abs(totals - 1).max() < 1e-3):
            raise InputError("the agent's probabilities must not be negative or NaN, and each row must add to 1")
        illegal = np.where(masks, 0, chances).sum(axis=1, keepdims=True)
        mixes: Floats = (chances + illegal / masks.sum(axis=1, keepdims=True)) * masks / totals
        return mixes

    def mixes_in(
        self, states: Sequence[Any], seat: int, observations: NDArray[np.float32], masks: NDArray[np.int8]
    ) -> Floats:
        """`mixes` for one seat, where the observations and masks are already known."""
        return self.mixes(Decisions(self.game, states, [seat] * len(masks), observations=observations, masks=masks))

    def mix(self, state: Any, seat: int) -> dict[int, float]:
        """The chance of each legal action in one state."""
        legal = self.game.legal_actions(state, seat)
        if len(legal) == 1:
            return {legal[0]: 1.0}
        chances = self.mixes(Decisions(self.game, [state], [seat]))[0].tolist()
        return {action: chances[action] for action in legal}

    def check_gradable(self) -> None:
        if self.has_memory:
            raise InputError("this agent learns as it plays, so it has no fixed policy to grade or export")

    def table(self) -> Floats:
        """Its chances by node, seat and action of the game's graph."""
        self.check_gradable()
        graph = graph_of(self.game)
        table = graph.masks.astype(np.float64)
        if len(graph.decisions[0]):
            table[graph.decisions] = self.mixes(_EveryDecision(self.game))
        return table

    def policy(self, state: Mapping[str, Any], seat: str | int) -> dict[str, float]:
        """The chance of each legal action, by name, in a public state."""
        parsed, index = reachable_state(self.game, state), self.game.seat_index(seat)
        return {self.game.action_name(parsed, index, action): p for action, p in self.mix(parsed, index).items()}

    def act(self, state: Mapping[str, Any], seat: str | int, seed: int | None = None) -> str:
        """The name of an action, drawn from `policy`: by this seed if one is given, or else by `generator`."""
        policy = self.policy(state, seat)
        generator = self.generator if seed is None else random.Random(seed)
        return generator.choices(list(policy), list(policy.values()))[0]

    @cached_property
    def generator(self) -> random.Random:
        """The source of `act`'s chance. It is the agent's own, so no other library's seeding makes it predictable."""
        return random.Random()


class StateByState(Agent):
    """An agent that works out one state's answer at a time."""

    fixed = True

    @abstractmethod
    def choose(self, state: Any, seat: int) -> Mapping[int, float]:
        """Some legal actions with their chances, where there are several to choose from."""

    def mix(self, state: Any, seat: int) -> dict[int, float]:
        legal = self.game.legal_actions(state, seat)
        return dict.fromkeys(legal, 0.0) | dict(self.choose(state, seat)) if len(legal) > 1 else {legal[0]: 1.0}

    def probabilities(self, decisions: Decisions) -> Floats:
        chances = np.zeros((len(decisions), len(self.game.actions)))
        for row, state, seat in zip(chances, decisions.states, decisions.seats, strict=True):
            mix = self.mix(state, seat)
            row[list(mix)] = list(mix.values())
        return chances


class _EveryDecision(Decisions):
    def __init__(self, game: Game[Any]) -> None:
        self.game, self.graph = game, graph_of(game)
        self.seats = self.graph.decisions[1].tolist()
        self.masks = self.graph.masks[self.graph.decisions]
        self.states = [self.graph.states[node] for node in self.graph.decisions[0].tolist()]

    @cached_property
    def observations(self) -> NDArray[np.float32]:
        return self.graph.observations[self.graph.decisions]


def reachable_state(game: Game[Any], public: Mapping[str, Any]) -> Any:
    """A user's public state, in which there is still something to decide."""
    state = game.parse_state(dict(public) if isinstance(public, Mapping) else public)
    if game.is_over(state):
        raise InputError("state: the game is over, so there is nothing to decide")
    if is_small(game):
        graph_of(game).node(state)
    return state
