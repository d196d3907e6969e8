"""Both seats of many games."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray

from flyer_env.envs.arenas import Step, make_arena
from flyer_env.envs.lineup import Games, Lineup, action_array, check_seed
from flyer_env.envs.opponents import Opponents
from flyer_env.envs.scoring import play_out
from flyer_env.errors import InputError
from flyer_env.exact.arrays import Floats
from flyer_env.opponents import AgentSource

MAX_GAMES = 1 << 20


class Batch:
    """What `flyer_env.make_batch` makes. See docs/batches.md."""

    def __init__(
        self,
        game: Games,
        size: int,
        seed: ArrayLike | None = None,
        *,
        strict: bool = False,
        exploring_starts: float = 0.0,
        **settings: Any,
    ) -> None:
        if not (isinstance(size, int | np.integer) and 1 <= size <= MAX_GAMES):
            raise InputError(f"size should be a whole number from 1 to the limit of {MAX_GAMES:,}, got {size!r:.40}")
        self._lineup = Lineup(game, settings, exploring_starts)
        self.size, self.strict, self.games, self.game = int(size), strict, self._lineup.games, self._lineup.first
        self._arena = make_arena(self._lineup, self.size)
        self._seed(seed)
        self._begun = False

    def _seed(self, seed: ArrayLike | None) -> None:
        if not (seeds := np.asarray(seed)).ndim:
            return self._arena.seed_all(check_seed(seed))
        if seeds.shape != (self.size,) or seeds.dtype.kind not in "iu" or seeds.min() < 0:
            raise InputError(f"a seed is a whole number of at least 0: give one, or one for each of {self.size} games")
        return self._arena.seed(self._arena.everyone, seeds.astype(np.uint64))

    def reset(self, seed: ArrayLike | None = None, state: Any = None) -> Step:
        """Begin every game: from the start, or from a state. Games that are given equal seeds roll equal dice."""
        if seed is not None:
            self._seed(seed)
        self._arena.restart(self._arena.everyone, state)
        self._arena.play_on(self._arena.everyone)
        self._begun = True
        return self._shown()

    def step(self, actions: ArrayLike) -> Step:
        """Play an action for each game and seat, and go on until a seat decides. A game that ends begins again."""
        checked, step = self._checked(actions), self._arena.new_step()
        if self._arena.step(checked, step):
            self._lineup.warn_of_masked_action()
        return step

    def clone(self, sources: ArrayLike) -> Step:
        """Make game `i` a copy of game `sources[i]`. Each keeps its own dice."""
        self._check_begun()
        slots = np.asarray(sources)
        if (
            slots.shape != (self.size,)
            or slots.dtype.kind not in "iu"
            or not 0 <= slots.min() <= slots.max() < self.size
        ):
            raise InputError(f"sources are {self.size} whole numbers, each from 0 to {self.size - 1}")
        self._arena.restore(self._arena.saved(slots.astype(np.intp)))
        return self._shown()

    def play_out(self, actions: ArrayLike | None = None, agent: AgentSource = "scripted") -> Floats:
        """Both seats' payoffs when the agent plays each game to its end, after these actions if any are given.

        The games are then put back where they stood.
        """
        self._check_begun()
        arena, factory = self._arena, self._lineup.opponent(agent)
        first = None if actions is None else self._legal(self._checked(actions))
        saved = arena.saved(arena.everyone)
        try:
            if first is not None:
                playing = np.flatnonzero(~arena.over(arena.everyone))
                arena.advance(playing, first[playing])
            players = Opponents(factory, arena), Opponents(factory, arena)
            return np.outer(play_out(arena, players, arena.everyone), (1, -1)) + 0.0
        finally:
            arena.restore(saved)

    def state(self, index: int) -> Any:
        """Where one game stands, as a state of `games[matchups()[index]]`."""
        self._check_begun()
        return self._arena.states(self._arena.everyone[[index]])[0]

    def matchups(self) -> NDArray[np.integer]:
        """Which of `games` each game is at present."""
        self._check_begun()
        return self._arena.game_indices(self._arena.everyone)

    def _shown(self) -> Step:
        self._arena.show(step := self._arena.new_step())
        return step

    def _check_begun(self) -> None:
        if not self._begun:
            raise ResetNeeded("call reset() first")

    def _checked(self, given: ArrayLike) -> NDArray[np.int64]:
        self._check_begun()
        actions = action_array(given, (self.size, 2))
        if self.strict or not self._lineup.in_range(actions):
            masks = self._arena.both_masks(self._arena.everyone)
            actions = np.where(masks.sum(axis=2) > 1, actions, masks.argmax(axis=2))
            self._lineup.check_range(actions)
            if self.strict and len(masked := np.argwhere(np.take_along_axis(masks, actions[..., None], 2) == 0)):
                raise InputError(f"the action of {self.game.seats[masked[0, 1]]} in game {masked[0, 0]} is masked")
        return actions

    def _legal(self, actions: NDArray[np.int64]) -> NDArray[np.int64]:
        legal, masked = self._arena.made_legal(actions)
        if masked:
            self._lineup.warn_of_masked_action()
        return legal
