"""Listing every state of a game."""

from __future__ import annotations

import gc
import json
from array import array
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flyer_env.errors import InputError, TooLargeError, roughly
from flyer_env.exact.arrays import Arrays, Floats, Indices, starts_of
from flyer_env.games.base import SEATS, Game, once_per_game
from flyer_env.jit import kernel

MAX_STATES = 500_000
SMALL = 2_000
"""A game of up to this many states compiles in a moment, so environments do it unasked."""


def is_solvable(game: Game[Any]) -> bool:
    size = game.size()
    return size is not None and size <= MAX_STATES


def is_small(game: Game[Any]) -> bool:
    size = game.size()
    return size is not None and size <= SMALL


class Graph:
    """Every state that any play can reach. Node 0 is the start, and the states that are over come last."""

    def __init__(self, game: Game[Any], states: list[Any], arrays: Arrays) -> None:
        self.game, self.states, self.arrays = game, states, arrays
        self.unfinished = int(np.count_nonzero(arrays.choices[:, 0]))

    @cached_property
    def _nodes(self) -> dict[Any, int]:
        return {state: node for node, state in enumerate(self.states)}

    def __contains__(self, state: Any) -> bool:
        return state in self._nodes

    def node(self, state: Any) -> int:
        try:
            return self._nodes[state]
        except KeyError:
            public = json.dumps(self.game.public_state(state))
            raise InputError(f"state: no play of {self.game.title} reaches {public:.200}") from None

    def find(self, public: Mapping[str, Any]) -> int:
        """The node of a public state."""
        return self.node(self.game.parse_state(public))

    def legal(self, node: int, seat: int) -> NDArray[np.int16]:
        return self.arrays.actions[node, seat, : self.arrays.choices[node, seat]]

    def start_chances(self, exploring_starts: float) -> Floats:
        """By node, when a share of games start from any unfinished state alike."""
        chances = np.zeros(len(self.states))
        chances[: self.unfinished] = exploring_starts / self.unfinished
        chances[0] += 1 - exploring_starts
        return chances

    @cached_property
    def masks(self) -> NDArray[np.int8]:
        """By node, seat and action."""
        choices, actions = self.arrays.choices, self.arrays.actions
        masks = np.zeros((len(self.states), 2, len(self.game.actions)), np.int8)
        nodes, seats, ranks = np.nonzero(np.arange(actions.shape[2]) < choices[:, :, None])
        masks[nodes, seats, actions[nodes, seats, ranks]] = 1
        masks[self.unfinished :, :, self.game.wait] = 1
        return masks

    @cached_property
    def observations(self) -> NDArray[np.float32]:
        """By node and seat."""
        observations = np.empty((len(self.states), 2, self.game.observation_size), np.float32)
        for node, state in enumerate(self.states):
            observations[node] = [self.game.observe(state, seat) for seat in SEATS]
        return observations

    @cached_property
    def simultaneous(self) -> NDArray[np.bool_]:
        """By node: whether both seats pick at once."""
        return np.asarray((self.arrays.choices > 1).all(axis=1))

    @cached_property
    def decisions(self) -> tuple[NDArray[np.intp], ...]:
        """The nodes and the seats at which there is more than one legal action."""
        return np.nonzero(self.arrays.choices > 1)


def check_size(game: Game[Any]) -> int:
    """The estimate of its states, unless they are too many to list."""
    size = game.size()
    if size is None:
        raise TooLargeError(f"{game.name} cannot be solved exactly here: the outcomes of its chance cannot be listed")
    if size > MAX_STATES:
        task = "listing them all, which this needs," if game.own_solver else "an exact solve"
        raise TooLargeError(f"{game.title} has about {roughly(size)} states; the limit for {task} is {MAX_STATES:,}")
    return size


@once_per_game
def graph_of(game: Game[Any]) -> Graph:
    check_size(game)
    return graph_from(game, game.start())


def graph_from(game: Game[Any], start: Any) -> Graph:
    """Just what can follow this state."""
    states, arrays = _explore(game, start)
    order = _forward_order(arrays)
    if len(order) < len(states):
        raise RuntimeError(f"a state of {game.name} leads back to itself")
    order = order[np.argsort(arrays.choices[order, 0] == 0, kind="stable")]
    place = np.argsort(order).astype(np.int32)
    by_node = {name: getattr(arrays, name)[order] for name in ("choices", "actions", "first_cell", "payoff")}
    arrays = arrays._replace(successor=place[arrays.successor], **by_node)
    return Graph(game, [states[node] for node in order.tolist()], arrays)


class Numbering(dict[Any, int]):
    """Gives each new key the next number, and lists the keys in that order."""

    def __init__(self) -> None:
        self.listed: list[Any] = []

    def __missing__(self, key: Any) -> int:
        number = self[key] = len(self.listed)
        self.listed.append(key)
        return number


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Every state that is listed stays alive, so searching them for garbage again and again is time lost."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


@_collector_paused()
def _explore(game: Game[Any], start: Any) -> tuple[list[Any], Arrays]:
    """The arrays, with nodes in the order in which they were found."""
    nodes, legal_sets = Numbering(), Numbering()
    shared: dict[int, tuple[int, object]] = {}  # odds and tables are kept alive, so that no other takes an id
    legal, lottery, lengths, successor = (array("i") for _ in range(4))
    chance, payoff = array("d"), array("d")
    nodes[start]
    for state in nodes.listed:
        over = game.is_over(state)
        actions = ((), ()) if over else (tuple(game.legal_actions(state, 0)), tuple(game.legal_actions(state, 1)))
        legal.append(legal_sets[actions])
        payoff.append(game.payoff(state) if over else 0.0)
        cells = () if over else game.cells(state, *actions)
        if (table := shared.get(id(cells))) is not None:
            lottery += lottery[table[0] : table[0] + len(cells)]
            continue
        shared[id(cells)] = len(lottery), cells
        for odds in cells:
            if (known := shared.get(id(odds))) is None:
                known = shared[id(odds)] = len(lengths), odds
                lengths.append(len(odds))
                successor.fromlist([nodes[after] for after in odds])
                chance.fromlist([*odds.values()])
            lottery.append(known[0])
        if len(shared) > 10_000:
            shared.clear()
        if len(nodes) > MAX_STATES:
            raise TooLargeError(f"{game.title} has more states than the limit for an exact solve, {MAX_STATES:,}")
    choices, padded = (table[np.array(legal)] for table in _action_tables(legal_sets.listed))
    return nodes.listed, Arrays(
        choices,
        padded,
        starts_of(choices.prod(axis=1))[:-1],
        np.array(lottery),
        starts_of(lengths),
        np.array(successor),
        np.array(chance),
        np.array(payoff),
    )


def _action_tables(legal_sets: Sequence[Sequence[tuple[int, ...]]]) -> tuple[NDArray[Any], NDArray[Any]]:
    choices = np.array([[len(actions) for actions in pair] for pair in legal_sets], np.int32)
    padding = (0,) * int(choices.max())
    padded = [[(actions + padding)[: len(padding)] for actions in pair] for pair in legal_sets]
    return choices, np.array(padded, np.int16)


@kernel
def _forward_order(game: Arrays) -> Indices:
    """The nodes, each before all that it leads to. Those on a cycle are left out."""
    ways_in = np.zeros(len(game.payoff), np.int64)
    for lottery in game.lottery:
        for outcome in range(game.first_outcome[lottery], game.first_outcome[lottery + 1]):
            ways_in[game.successor[outcome]] += 1
    order = np.zeros(len(game.payoff), np.int32)
    done, found = 0, int(ways_in[0] == 0)
    while done < found:
        node = order[done]
        done += 1
        for cell in range(game.choices[node, 0] * game.choices[node, 1]):
            lottery = game.lottery[game.first_cell[node] + cell]
            for outcome in range(game.first_outcome[lottery], game.first_outcome[lottery + 1]):
                ways_in[game.successor[outcome]] -= 1
                if ways_in[game.successor[outcome]] == 0:
                    order[found] = game.successor[outcome]
                    found += 1
    return order[:found]
