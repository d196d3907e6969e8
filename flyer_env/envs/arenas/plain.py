"""The arena for games that are rendered, or too large to list."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from flyer_env.dice import RandomDice
from flyer_env.envs.arenas.base import Arena, Seats, Slots
from flyer_env.envs.episodes import new_episode
from flyer_env.envs.lineup import Lineup
from flyer_env.exact.arrays import Floats
from flyer_env.play.episode import Episode


class PlainArena(Arena):
    """Games that are stepped in plain Python, one after another."""

    def __init__(self, lineup: Lineup, size: int, render_mode: str | None = None) -> None:
        super().__init__(lineup, size)
        self._render_mode = render_mode
        self._dice = [RandomDice() for _ in range(size)]
        self._indices = {game: index for index, game in enumerate(lineup.games)}
        self.episodes: dict[int, Episode] = {}

    def seed(self, slots: Slots, seeds: NDArray[np.uint64]) -> None:
        super().seed(slots, seeds)
        for slot, seed in zip(slots.tolist(), seeds.tolist(), strict=True):
            self._dice[slot].generator.seed(seed)

    def restart(self, slots: Slots, state: Any = None) -> None:
        for slot in slots.tolist():
            self.episodes[slot] = self.lineup.begin(self._dice[slot], state, self._render_mode)

    def saved(self, slots: Slots) -> Any:
        return [(episode.game, episode.state) for episode in self._each(slots)]

    def restore(self, saved: Any) -> None:
        for slot, (game, state) in enumerate(saved):
            self.episodes[slot] = new_episode(game, self._dice[slot], state, self._render_mode)

    def _each(self, slots: Slots) -> list[Episode]:
        return [self.episodes[slot] for slot in slots.tolist()]

    def advance(self, slots: Slots, actions: NDArray[np.integer]) -> None:
        for episode, (first, second) in zip(self._each(slots), actions.tolist(), strict=True):
            episode.advance((first, second))

    def over(self, slots: Slots) -> NDArray[np.bool_]:
        return np.array([episode.over for episode in self._each(slots)], np.bool_)

    def payoffs(self, slots: Slots) -> Floats:
        return np.array([episode.payoff(0) for episode in self._each(slots)], np.float64)

    def observations(self, slots: Slots, seats: Seats) -> NDArray[np.float32]:
        rows = [episode.observation(seat) for episode, seat in zip(self._each(slots), seats.tolist(), strict=True)]
        return np.array(rows, np.float32).reshape(len(slots), self.lineup.first.observation_size)

    def masks(self, slots: Slots, seats: Seats) -> NDArray[np.int8]:
        rows = [episode.mask(seat) for episode, seat in zip(self._each(slots), seats.tolist(), strict=True)]
        return np.array(rows, np.int8).reshape(len(slots), len(self.lineup.first.actions))

    def states(self, slots: Slots) -> list[Any]:
        return [episode.state for episode in self._each(slots)]

    def game_indices(self, slots: Slots) -> NDArray[np.integer]:
        return np.array([self._indices[episode.game] for episode in self._each(slots)], np.intp)
