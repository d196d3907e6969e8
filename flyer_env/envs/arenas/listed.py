"""The arena for games whose states are listed."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flyer_env.envs.arenas.base import Arena, Seats, Slots, Step
from flyer_env.envs.lineup import Lineup, state_in
from flyer_env.envs.sampling import Lotteries, Streams, below, draw, lotteries, random_bits
from flyer_env.exact import Arrays, graph_of
from flyer_env.exact.arrays import Floats, Indices, joined, starts_of
from flyer_env.jit import copy_row, kernel
from flyer_env.threads import in_slices

GAMES_A_THREAD = 16_384
"""Fewer are stepped sooner than a thread starts."""


class ListedArena(Arena):
    """Games stepped by a kernel. The lineup's graphs stand side by side, and each game is at one of `nodes`."""

    def __init__(self, lineup: Lineup, size: int) -> None:
        super().__init__(lineup, size)
        self.graphs = [graph_of(game) for game in lineup.games]
        self.first_node = starts_of([len(graph.states) for graph in self.graphs])
        self.arrays = joined([graph.arrays for graph in self.graphs])
        self.nodes = np.zeros(size, np.int32)
        self.lotteries = lotteries(self.arrays.first_outcome, self.arrays.successor, self.arrays.chance)
        by_game = [graph.start_chances(lineup.exploring_starts) for graph in self.graphs]
        self.start_chances = np.concatenate(by_game) / len(self.graphs)
        starts = np.flatnonzero(self.start_chances)
        self._starts = lotteries(starts_of([len(starts)]), starts, self.start_chances[starts])

    @cached_property
    def every_observation(self) -> NDArray[np.float32]:
        """By node and seat."""
        return _end_to_end([graph.observations for graph in self.graphs])

    @cached_property
    def every_mask(self) -> NDArray[np.int8]:
        return _end_to_end([graph.masks for graph in self.graphs])

    @cached_property
    def _ranks(self) -> NDArray[np.int16]:
        """By node, seat and action: its place among the legal ones, or −1. Without a choice, all are the first."""
        masks = self.every_mask
        ranks = np.cumsum(masks, axis=2, dtype=np.int16) * masks - 1
        ranks[self.arrays.choices < 2] = 0
        return ranks

    def saved(self, slots: Slots) -> Any:
        return self.nodes[slots]

    def restore(self, saved: Any) -> None:
        self.nodes[: len(saved)] = saved

    def step(self, actions: NDArray[np.int64], step: Step) -> bool:
        masked, rules = list[bool](), (self.arrays, self._ranks, self.lotteries, self._starts)

        def step_slice(start: int, stop: int) -> None:
            rows = self.nodes, self.streams, actions, step.rewards, step.ended
            masked.append(_step(*rules, *(each[start:stop] for each in rows)))  # type: ignore[arg-type]
            self.show(step, slice(start, stop))

        in_slices(step_slice, self.size, GAMES_A_THREAD)
        return any(masked)

    def show(self, step: Step, part: slice = slice(None)) -> None:
        tables: Any = self.every_observation, self.every_mask, step.observations[part], step.masks[part]
        both_seats = (table.reshape(len(table), -1) for table in tables)
        _show(self.arrays.choices, self.nodes[part], step.deciding[part], *both_seats)

    def restart(self, slots: Slots, state: Any = None) -> None:
        if state is None:
            _draw(self._starts, np.zeros(len(slots), np.int32), self.nodes, self.streams, slots)
            return
        nodes = self.first_node[:-1] + [graph.node(state_in(graph.game, state)) for graph in self.graphs]
        self.nodes[slots] = nodes[(self.fractions(slots) * len(nodes)).astype(np.intp)]

    def advance(self, slots: Slots, actions: NDArray[np.integer]) -> None:
        game, nodes = self.arrays, self.nodes[slots]
        rows, columns = (self._ranks[nodes, seat, actions[:, seat]] for seat in range(2))
        cells = game.first_cell[nodes] + rows * game.choices[nodes, 1] + columns
        _draw(self.lotteries, game.lottery[cells], self.nodes, self.streams, slots)

    def over(self, slots: Slots) -> NDArray[np.bool_]:
        over: NDArray[np.bool_] = self.arrays.choices[self.nodes[slots], 0] == 0
        return over

    def payoffs(self, slots: Slots) -> Floats:
        return self.arrays.payoff[self.nodes[slots]]

    def observations(self, slots: Slots, seats: Seats) -> NDArray[np.float32]:
        return _rows(self.every_observation, self.nodes[slots], seats)

    def masks(self, slots: Slots, seats: Seats) -> NDArray[np.int8]:
        return _rows(self.every_mask, self.nodes[slots], seats)

    def states(self, slots: Slots) -> list[Any]:
        games = self.game_indices(slots)
        nodes = self.nodes[slots] - self.first_node[games]
        return [self.graphs[game].states[node] for game, node in zip(games.tolist(), nodes.tolist(), strict=True)]

    def game_indices(self, slots: Slots) -> NDArray[np.integer]:
        return np.searchsorted(self.first_node, self.nodes[slots], side="right") - 1


def _end_to_end(tables: list[NDArray[Any]]) -> NDArray[Any]:
    return tables[0] if len(tables) == 1 else np.concatenate(tables)


def _rows(table: NDArray[Any], nodes: Indices, seats: Seats) -> NDArray[Any]:
    return table.reshape(-1, table.shape[2]).take(2 * nodes + seats, axis=0)


@kernel
def _draw(outcomes: Lotteries, drawn_from: Indices, nodes: Indices, generators: Streams, slots: Slots) -> None:
    for index, slot in enumerate(slots):
        nodes[slot] = draw(outcomes.first_slot, outcomes.slots, drawn_from[index], random_bits(generators, slot))


@kernel
def _step(
    game: Arrays,
    ranks: NDArray[np.int16],
    outcomes: Lotteries,
    starts: Lotteries,
    nodes: Indices,
    generators: Streams,
    actions: NDArray[np.int64],
    rewards: Floats,
    ended: NDArray[np.bool_],
) -> bool:
    """In short loops, so that the processor overlaps their lookups. Unsigned indices need no test for a sign."""
    choices, first_cell, lottery, payoff = game.choices, game.first_cell, game.lottery, game.payoff
    (first_slot, slots), (first_start, start_slots) = outcomes, starts
    size, masked = np.uint64(len(nodes)), False
    drawn_from, stopped, count = np.empty(size, np.int32), np.empty(len(nodes) + 1, np.uint32), np.uint64(0)
    for slot in range(size):
        node = np.uint64(nodes[slot])
        row = np.int64(ranks[node, 0, np.uint64(actions[slot, 0])])
        column = np.int64(ranks[node, 1, np.uint64(actions[slot, 1])])
        if row | column < 0:
            masked = True
            row = row if row >= 0 else np.int64(below(random_bits(generators, slot), choices[node, 0]))
            column = column if column >= 0 else np.int64(below(random_bits(generators, slot), choices[node, 1]))
        cell = np.uint64(first_cell[node] + row * choices[node, 1] + column)
        drawn_from[slot] = lottery[cell] if choices[node, 0] else -1
    for slot in range(size):
        if drawn_from[slot] >= 0:
            nodes[slot] = draw(first_slot, slots, drawn_from[slot], random_bits(generators, slot))
        node = np.uint64(nodes[slot])
        stopped[count] = slot
        count += np.uint64(choices[node, 0] + choices[node, 1] <= 2)
    for slot in stopped[:count]:  # where nobody decides
        node = np.uint64(nodes[slot])
        while choices[node, 0] + choices[node, 1] <= 2:
            bits = random_bits(generators, slot)
            if choices[node, 0]:
                node = np.uint64(draw(first_slot, slots, lottery[np.uint64(first_cell[node])], bits))
            elif ended[slot]:
                break
            else:
                ended[slot], rewards[slot, 0], rewards[slot, 1] = True, payoff[node], 0.0 - payoff[node]
                node = np.uint64(draw(first_start, start_slots, 0, bits))
        nodes[slot] = node
    return masked


@kernel
def _show(
    choices: Indices,
    nodes: Indices,
    deciding: NDArray[np.bool_],
    every_observation: NDArray[np.float32],
    every_mask: NDArray[np.int8],
    observations: NDArray[np.float32],
    masks: NDArray[np.int8],
) -> None:
    for slot in range(len(nodes)):
        node: Any = np.int64(nodes[slot])
        copy_row(every_observation, node, observations, slot, 16)
        copy_row(every_mask, node, masks, slot, 16)
        deciding[slot, 0], deciding[slot, 1] = choices[np.uint64(node), 0] > 1, choices[np.uint64(node), 1] > 1
