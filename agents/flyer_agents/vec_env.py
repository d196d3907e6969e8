"""Stable-Baselines3 vector environments over the native ones."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn

from flyer_env.envs.arena import make_arena
from flyer_env.envs.lineup import Games, Lineup
from flyer_env.envs.vector import FlyerVectorEnv
from flyer_env.games.base import SEATS


class _NativeVecEnv(VecEnv):
    """There are no environments inside it, so it answers for them itself."""

    render_mode: str | None = None

    @abstractmethod
    def action_masks(self) -> NDArray[np.int8]: ...

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def close(self) -> None:
        """It holds nothing but memory."""

    def _count(self, indices: VecEnvIndices) -> int:
        return len(list(self._get_indices(indices)))

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name)] * self._count(indices)

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        setattr(self, attr_name, value)

    def env_method(self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any) -> list[Any]:
        result = getattr(self, method_name)(*args, **kwargs)
        if method_name == "action_masks":
            return list(result if indices is None else result[list(self._get_indices(indices))])
        return [result] * self._count(indices)

    def env_is_wrapped(self, wrapper_class: type, indices: VecEnvIndices = None) -> list[bool]:
        return [False] * self._count(indices)

    def _take_seed(self) -> int | None:
        seed = self._seeds[0]
        self._reset_seeds()
        return seed


class FlyerVecEnv(_NativeVecEnv):
    """One seat against an opponent. It takes the arguments of `gymnasium.make_vec`, after the game's name."""

    def __init__(self, game: Games = "dogfight", num_envs: int = 1, **arguments: Any) -> None:
        self.native = FlyerVectorEnv(game, num_envs, autoreset_mode=AutoresetMode.SAME_STEP, **arguments)
        self.render_mode, self.set_opponent = self.native.render_mode, self.native.set_opponent
        super().__init__(num_envs, self.native.single_observation_space, self.native.single_action_space)

    def reset(self) -> NDArray[np.float32]:
        observations, info = self.native.reset(seed=self._take_seed(), options=self._options[0])
        self._reset_options()
        self.reset_infos = _rows(info)
        return observations

    def step_wait(self) -> VecEnvStepReturn:
        observations, rewards, ended, _, info = self.native.step(self._actions)
        final_observations, _ = info.pop("final_obs"), info.pop("final_info")
        rows = _rows(info)
        for index in np.flatnonzero(ended).tolist():
            rows[index]["terminal_observation"] = final_observations[index]
        return observations, rewards.astype(np.float32), ended, rows

    def action_masks(self) -> NDArray[np.int8]:
        return self.native.action_masks()

    def get_images(self) -> Sequence[NDArray[Any] | None]:
        return self.native.render() or [None] * self.num_envs


def _rows(info: dict[str, Any]) -> list[dict[str, Any]]:
    names = [name for name in info if not name.startswith("_")]
    return [dict(zip(names, row, strict=True)) for row in zip(*(info[name] for name in names), strict=True)]


class SelfPlayVecEnv(_NativeVecEnv):
    """Both seats of `games` games, for one policy to play. Rows 2i and 2i + 1 are game i's; a seat may have to wait.

    A masked action plays a random legal one.
    """

    def __init__(
        self, game: Games = "dogfight", games: int = 1, exploring_starts: float = 0.0, **settings: Any
    ) -> None:
        lineup = Lineup(game, settings, exploring_starts)
        self.arena = make_arena(lineup, games)
        self._slots, self._seats = np.repeat(self.arena.everyone, 2), np.tile(SEATS, games)
        self._generator = np.random.default_rng()
        super().__init__(2 * games, lineup.observation_space(), lineup.action_space())

    def reset(self) -> NDArray[np.float32]:
        if (seed := self._take_seed()) is not None:
            self._generator = np.random.default_rng(seed)
        everyone = self.arena.everyone
        self.arena.seed(everyone, self._generator.integers(1 << 63, size=len(everyone), dtype=np.uint64))
        self.arena.restart(everyone)
        return self._look()

    def _look(self) -> NDArray[np.float32]:
        self._masks = self.arena.masks(self._slots, self._seats)
        return self.arena.observations(self._slots, self._seats)

    def step_wait(self) -> VecEnvStepReturn:
        arena, actions = self.arena, np.array(self._actions)
        illegal = np.flatnonzero(self._masks[np.arange(self.num_envs), actions] == 0)
        actions[illegal] = arena.sample(self._slots[illegal], self._masks[illegal])
        arena.advance(arena.everyone, actions.reshape(-1, 2))
        ended = arena.over(arena.everyone)
        rewards = np.outer(arena.payoffs(arena.everyone), (1, -1)).ravel().astype(np.float32)
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        rows = np.flatnonzero(ended[self._slots])
        for row, final in zip(rows.tolist(), arena.observations(self._slots[rows], self._seats[rows]), strict=True):
            infos[row]["terminal_observation"] = final
        arena.restart(np.flatnonzero(ended))
        return self._look(), rewards, ended[self._slots], infos

    def action_masks(self) -> NDArray[np.int8]:
        return self._masks.copy()
