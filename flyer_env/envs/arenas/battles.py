"""The arena for the games on a table."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from flyer_env.engine.batch import NO_OBSERVATIONS, Battles, Player, Task
from flyer_env.engine.generator import SEEDS
from flyer_env.envs.arenas.base import Arena, Seats, Slots, Step
from flyer_env.envs.episodes import player_for
from flyer_env.envs.lineup import Lineup, state_in
from flyer_env.exact.arrays import Floats
from flyer_env.opponents import Agent


class BattleArena(Arena):
    """Battles in their game's kernel, which also plays for `uniform` and `scripted`."""

    def __init__(self, lineup: Lineup, size: int) -> None:
        super().__init__(lineup, size)
        self.battles = Battles([game.start() for game in lineup.games], size)
        self._stock = self.battles.stock
        self._both_seats = np.tile(np.arange(2, dtype=np.int8), (size, 1))

    def seed(self, slots: Slots, seeds: NDArray[np.uint64]) -> None:
        super().seed(slots, seeds)
        self._new_dice(slots)

    def _new_dice(self, slots: Slots) -> None:
        self._stock.seeds[slots] = self.fractions(slots) * SEEDS

    def restart(self, slots: Slots, state: Any = None) -> None:
        stock, games = self._stock, self.lineup.games
        if state is not None:
            states = [state_in(game, state) for game in games]
            self.battles.run(Task.RESTART, slots)
            for index, each in enumerate(states):
                self.battles.set_state(slots[stock.scenarios[slots] == index], index, each)
            return
        self.battles.run(Task.RESTART, slots)
        if self.lineup.exploring_starts:
            self._explore(slots[self.fractions(slots) < self.lineup.exploring_starts])

    def _explore(self, slots: Slots) -> None:
        """Play a game at random to learn its length, then replay a random share of it."""
        stock = self._stock
        seeds, players = stock.seeds[slots], stock.players[slots]
        stock.players[slots], stock.steps_left[slots] = Player.UNIFORM, -1
        self.battles.run(Task.RESTART + Task.PLAY_ON, slots)
        stock.seeds[slots], stock.steps_left[slots] = seeds, self.fractions(slots) * (-1 - stock.steps_left[slots])
        self.battles.run(Task.RESTART + Task.PLAY_ON, slots)
        stock.players[slots], stock.steps_left[slots] = players, -1
        self._new_dice(slots)

    def _position(self) -> tuple[NDArray[Any], ...]:
        return self._stock.states, self._stock.scenarios, self._stock.ended, self._stock.payoffs

    def saved(self, slots: Slots) -> Any:
        return [part[slots] for part in self._position()]

    def restore(self, saved: Any) -> None:
        for part, rows in zip(self._position(), saved, strict=True):
            part[: len(rows)] = rows

    def player_for(self, agent: Agent) -> Player:
        return player_for(agent)

    def seat(self, slots: Slots, seats: Seats, player: Player) -> None:
        self._stock.players[slots, seats] = player

    def advance(self, slots: Slots, actions: NDArray[np.integer]) -> None:
        self.battles.run(Task.ADVANCE, slots, np.ascontiguousarray(actions, np.int64))

    def played(self, slots: Slots) -> NDArray[np.int64]:
        """Both seats' actions in the last `advance`, the arena's own included."""
        return self._stock.played[slots]

    def play_on(self, slots: Slots) -> None:
        self.battles.run(Task.PLAY_ON, slots)

    def step(self, actions: NDArray[np.int64], step: Step) -> bool:
        stock, explores = self._stock, self.lineup.exploring_starts
        if explores:
            self.battles.run(Task.ADVANCE + Task.PLAY_ON, self.everyone, actions)
        else:
            self._show(Task.ADVANCE + Task.PLAY_ON + Task.AGAIN, step, actions)
        step.ended[:], step.rewards[:, 0], step.rewards[:, 1] = stock.ended, stock.payoffs, 0.0 - stock.payoffs
        if explores:
            self.restart(ended := np.flatnonzero(step.ended))
            self.play_on(ended)
            self.show(step)
        return bool(stock.illegal.any())

    def show(self, step: Step) -> None:
        self._show(0, step, self._stock.played)

    def _show(self, first: int, step: Step, actions: NDArray[np.int64]) -> None:
        self.battles.run(first + Task.SHOW, self.everyone, actions, self._both_seats, step.observations, step.masks)
        step.deciding[:] = self._stock.deciding

    def over(self, slots: Slots) -> NDArray[np.bool_]:
        return self._stock.ended[slots]

    def payoffs(self, slots: Slots) -> Floats:
        return self._stock.payoffs[slots]

    def observations(self, slots: Slots, seats: Seats) -> NDArray[np.float32]:
        empty = self.recycler.empty if len(slots) == self.size else np.empty
        observations = empty((len(slots), 1, self.lineup.first.observation_size), np.float32)
        self._masks(Task.SHOW + Task.SHOW_WAITING, slots, seats, observations)
        return observations[:, 0]

    def masks(self, slots: Slots, seats: Seats) -> NDArray[np.int8]:
        return self._masks(Task.SHOW, slots, seats, NO_OBSERVATIONS)

    def _masks(self, tasks: int, slots: Slots, seats: Seats, observations: NDArray[np.float32]) -> NDArray[np.int8]:
        masks = np.empty((len(slots), 1, len(self.lineup.first.actions)), np.int8)
        self.battles.run(tasks, slots, seats=seats.astype(np.int8)[:, None], observations=observations, masks=masks)
        return masks[:, 0]

    def states(self, slots: Slots) -> list[Any]:
        return list(map(self.battles.state, slots.tolist()))

    def game_indices(self, slots: Slots) -> NDArray[np.integer]:
        return self._stock.scenarios[slots]
