"""One opponent in many games at once."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flyer_env.envs.arenas import Arena, ListedArena, Seats, Slots
from flyer_env.exact.arrays import Floats
from flyer_env.memo import Memo
from flyer_env.opponents import Agent, AgentFactory, Decisions


class _ArenaDecisions(Decisions):
    def __init__(self, agent: Agent, arena: Arena, slots: Slots, seats: Seats, masks: NDArray[np.int8]) -> None:
        self.game, self.seats, self.masks = agent.game, seats.tolist(), masks
        self._arena, self._slots, self._seats = arena, slots, seats

    @cached_property
    def states(self) -> list[Any]:  # type: ignore[override]
        return self._arena.states(self._slots)

    @cached_property
    def observations(self) -> NDArray[np.float32]:
        return self._arena.observations(self._slots, self._seats)


class Opponents:
    """Asks an agent in batches that are as large as it allows. One with memory is copied for each slot."""

    def __init__(self, maker: AgentFactory, arena: Arena, seed: int | None = None) -> None:
        """The seed is for the `generator` of each agent that is made here, in case it draws from that."""
        self.maker, self.arena, self._seed = maker, arena, seed
        self.agents = Memo(self._agent)
        self.first = self.agents[0]
        self._copies = Memo(self._copy)
        self.player = arena.player_for(self.first)
        """Unless it is the `CALLER`, the arena plays the seats in which it is told to `sit`."""
        views = 2 * len(arena.arrays.payoff) if isinstance(arena, ListedArena) and self.first.fixed else 0
        self._kept, self._is_kept = np.zeros((views, len(arena.lineup.first.actions))), np.zeros(views, np.bool_)
        """A fixed agent's answers so far in a listed game, by node and seat."""

    def __reduce__(self) -> tuple[type, tuple[AgentFactory, Arena]]:
        return Opponents, (self.maker, self.arena)

    def _agent(self, game_index: int) -> Agent:
        agent = self.maker(self.arena.lineup.games[game_index])
        if self._seed is not None and agent is not self.maker.source:
            agent.generator.seed(self._seed + game_index)
        return agent

    def _copy(self, key: tuple[int, int]) -> Agent:
        agent = self.agents[key[0]].twin()
        agent.start_match()
        return agent

    def sit(self, slots: Slots, seats: Seats) -> None:
        self.arena.seat(slots, seats, self.player)

    def start_matches(self, slots: Slots) -> None:
        for key in product(range(len(self.arena.lineup.games)), slots.tolist()) if self._copies else ():
            self._copies.pop(key, None)

    def _batches(self, slots: Slots) -> Iterator[tuple[Agent, Any]]:
        if self.first.sees_only_observations and not self.first.has_memory:
            yield self.first, slice(None)
            return
        games = self.arena.game_indices(slots)
        if self.first.has_memory:
            for row, key in enumerate(zip(games.tolist(), slots.tolist(), strict=True)):
                yield self._copies[key], [row]
        else:
            for game in np.unique(games).tolist():
                yield self.agents[game], games == game

    def actions(self, slots: Slots, seats: Seats) -> Slots:
        masks = self.arena.masks(slots, seats)
        actions: NDArray[np.intp] = masks.argmax(axis=1)
        if len(rows := np.flatnonzero(masks.sum(axis=1) > 1)):
            actions[rows] = self.arena.sample(slots[rows], self._mixes(slots[rows], seats[rows], masks[rows]))
        return actions

    def mixes(self, slots: Slots, seats: Seats) -> Floats:
        """The agent is not asked about a seat that has no choice."""
        masks = self.arena.masks(slots, seats)
        mixes = masks.astype(np.float64)
        if len(rows := np.flatnonzero(masks.sum(axis=1) > 1)):
            mixes[rows] = self._mixes(slots[rows], seats[rows], masks[rows])
        return mixes

    def _mixes(self, slots: Slots, seats: Seats, masks: NDArray[np.int8]) -> Floats:
        if not (isinstance(self.arena, ListedArena) and self.first.fixed):
            return self._asked(slots, seats, masks)
        views = 2 * self.arena.nodes[slots] + seats
        if len(new := np.flatnonzero(~self._is_kept[views])):
            new = new[np.unique(views[new], return_index=True)[1]]
            self._kept[views[new]], self._is_kept[views[new]] = self._asked(slots[new], seats[new], masks[new]), True
        return self._kept.take(views, axis=0)

    def _asked(self, slots: Slots, seats: Seats, masks: NDArray[np.int8]) -> Floats:
        mixes = np.empty(masks.shape)
        for agent, rows in self._batches(slots):
            mixes[rows] = agent.mixes(_ArenaDecisions(agent, self.arena, slots[rows], seats[rows], masks[rows]))
        return mixes

    def reveal(self, slots: Slots, seats: Seats, actions: NDArray[np.integer]) -> None:
        if self.first.has_memory:
            for (agent, (row,)), state in zip(self._batches(slots), self.arena.states(slots), strict=True):
                agent.reveal(state, int(seats[row]), tuple(actions[row].tolist()))
