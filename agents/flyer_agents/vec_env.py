"""Stable-Baselines3 vector environments over the native ones."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn

from flyer_env.envs.arenas import Slots, make_arena
from flyer_env.envs.lineup import Games, Lineup
from flyer_env.envs.pool import PoolSource
from flyer_env.envs.vector import FlyerVectorEnv, Info
from flyer_env.games.base import SEATS, Game


class _Row:
    """Stands for one of the environments that a `VecEnv` usually holds, and keeps whatever is set on it."""

    def __init__(self, envs: _NativeVecEnv, index: int) -> None:
        self._envs, self._index = envs, index

    def __getattr__(self, name: str) -> Any:
        if name not in ("observation_space", "action_space", "render_mode", "metadata"):
            raise AttributeError(f"a game of this VecEnv has no attribute {name!r}")
        return getattr(self._envs, name)

    def action_masks(self) -> NDArray[np.int8]:
        return self._envs.action_masks()[self._index]  # type: ignore[no-any-return]


class _NativeVecEnv(VecEnv):
    render_mode: str | None = None
    _rows: Sequence[_Row]

    @abstractmethod
    def action_masks(self) -> NDArray[np.int8]: ...

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def close(self) -> None:
        """It holds nothing but memory."""

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self._rows[index], attr_name) for index in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        for index in self._get_indices(indices):
            setattr(self._rows[index], attr_name, value)

    def env_method(self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any) -> list[Any]:
        if method_name == "action_masks":  # asked at every step, so answered for the whole batch
            return list(self.action_masks()[list(self._get_indices(indices))])
        return [method(*args, **kwargs) for method in self.get_attr(method_name, indices)]

    def env_is_wrapped(self, wrapper_class: type, indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]


class _Game(_Row):
    """One game of a `FlyerVecEnv`, with the attributes of a single environment."""

    _envs: FlyerVecEnv

    @property
    def game(self) -> Game[Any]:
        native = self._envs.native
        return native.lineup.games[int(native.arena.game_indices(np.array([self._index]))[0])]

    @property
    def strict(self) -> bool:
        return bool(np.broadcast_to(self._envs.native.strict, self._envs.num_envs)[self._index])

    @strict.setter
    def strict(self, strict: bool) -> None:
        native = self._envs.native
        native.strict = np.where(native.arena.everyone == self._index, bool(strict), native.strict)

    def set_opponent(self, opponent: PoolSource) -> None:
        self._envs.set_opponent(opponent, [self._index])

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[NDArray[np.float32], Info]:
        native = self._envs.native
        only = {"reset_mask": native.arena.everyone == self._index}
        observations, info = native.reset(seed=[seed] * native.num_envs, options=(options or {}) | only)
        return observations[self._index], _infos(info, [self._index])[0]

    def render(self) -> Any:
        return self._envs.get_images()[self._index]


class FlyerVecEnv(_NativeVecEnv):
    """One seat against an opponent. It takes the arguments of `gymnasium.make_vec`, after the game's name."""

    _rows: Sequence[_Game]

    def __init__(self, game: Games = "dogfight", num_envs: int = 1, **arguments: Any) -> None:
        self.native = FlyerVectorEnv(game, num_envs, autoreset_mode=AutoresetMode.SAME_STEP, **arguments)
        self.render_mode, self.set_opponent = self.native.render_mode, self.native.set_opponent
        self._rows = [_Game(self, index) for index in range(num_envs)]
        super().__init__(num_envs, self.native.single_observation_space, self.native.single_action_space)

    def reset(self) -> NDArray[np.float32]:
        observations, info = self.native.reset(seed=self._seeds)
        self.reset_infos = _infos(info, self.native.arena.everyone)
        for index, (seed, options) in enumerate(zip(self._seeds, self._options, strict=True)):
            if options:
                observations[index], self.reset_infos[index] = self._rows[index].reset(seed=seed, options=options)
        self._reset_seeds()
        self._reset_options()
        return observations

    def step_wait(self) -> VecEnvStepReturn:
        observations, rewards, ended, _, info = self.native.step(self._actions)
        endings, last = info.pop("final_obs", None), info.pop("final_info", None)
        infos = _infos(info, self.native.arena.everyone)
        if last:
            over = np.flatnonzero(ended).tolist()
            for index, ending in zip(over, _infos(last, over), strict=True):
                self.reset_infos[index], infos[index] = infos[index], ending
                ending["terminal_observation"] = endings[index].copy()
        for each in infos:
            each["TimeLimit.truncated"] = False
        return observations, rewards.astype(np.float32), ended, infos

    def env_method(self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any) -> list[Any]:
        if method_name != "set_opponent":
            return super().env_method(method_name, *args, indices=indices, **kwargs)
        games = list(self._get_indices(indices))  # they share one opponent, which is then asked in batches
        self.set_opponent(*args, **kwargs, games=games)  # type: ignore[misc]
        return [None] * len(games)

    def action_masks(self) -> NDArray[np.int8]:
        return self.native.action_masks()

    def get_images(self) -> Sequence[NDArray[Any] | None]:
        return self.native.render() or [None] * self.num_envs


def _infos(batched: Info, games: Sequence[int] | Slots) -> list[Info]:
    """Gymnasium's batched info as a dict for each of these games."""
    infos: list[Info] = [{} for _ in games]
    for name, values in batched.items():
        if not name.startswith("_"):
            for info, value, has_it in zip(infos, values[games], batched[f"_{name}"][games].tolist(), strict=True):
                if has_it:
                    info[name] = value
    return infos


class SelfPlayVecEnv(_NativeVecEnv):
    """Both seats of `games` games, for one policy to play. Rows 2i and 2i + 1 are game i's; a seat may have to wait.

    A masked action plays a random legal one.
    """

    def __init__(
        self, game: Games = "dogfight", games: int = 1, exploring_starts: float = 0.0, **settings: Any
    ) -> None:
        lineup = Lineup(game, settings, exploring_starts)
        self.arena = make_arena(lineup, games)
        self.arena.seed_all()
        self._rows = [_Row(self, index) for index in range(2 * games)]
        super().__init__(2 * games, lineup.observation_space(), lineup.action_space())

    def reset(self) -> NDArray[np.float32]:
        if self._seeds[0] is not None:
            self.arena.seed_all(self._seeds[0])
        self._reset_seeds()
        self.arena.restart(self.arena.everyone)
        return self._look()

    def _look(self) -> NDArray[np.float32]:
        self._masks = self.arena.both_masks(self.arena.everyone).reshape(self.num_envs, -1)
        return self._observations(self.arena.everyone)

    def _observations(self, slots: Slots) -> NDArray[np.float32]:
        by_seat = [self.arena.observations(slots, np.full(len(slots), seat)) for seat in SEATS]
        return np.stack(by_seat, axis=1).reshape(-1, by_seat[0].shape[1])

    def step_wait(self) -> VecEnvStepReturn:
        arena, actions = self.arena, np.array(self._actions)
        illegal = np.flatnonzero(self._masks[np.arange(self.num_envs), actions] == 0)
        if len(illegal):
            arena.lineup.warn_of_masked_action()
        actions[illegal] = arena.sample(illegal // 2, self._masks[illegal])
        arena.advance(arena.everyone, actions.reshape(-1, 2))
        ended = arena.over(arena.everyone)
        rewards = np.outer(arena.payoffs(arena.everyone), (1, -1)).ravel().astype(np.float32)
        infos: list[dict[str, Any]] = [{"TimeLimit.truncated": False} for _ in range(self.num_envs)]
        over, dones = np.flatnonzero(ended), np.repeat(ended, 2)
        for row, final in zip(np.flatnonzero(dones).tolist(), self._observations(over), strict=True):
            infos[row]["terminal_observation"] = final
        arena.restart(over)
        return self._look(), rewards, dones, infos

    def action_masks(self) -> NDArray[np.int8]:
        return self._masks.copy()
