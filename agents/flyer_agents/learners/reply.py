"""The learner of self-play against a frozen agent. What it wins is a lower bound on that agent's exploitability."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flyer_agents.config import Config
from flyer_agents.learners.self_play import SelfPlay
from flyer_env.envs.arenas import Step
from flyer_env.envs.vector import FlyerVectorEnv
from flyer_env.games.base import Game
from flyer_env.opponents import AgentSource
from flyer_env.opponents.actor_critic import ActorCritic


class Against:
    """A batch in which the frozen agent is part of the game. The learner is always shown as the first seat."""

    def __init__(self, env: FlyerVectorEnv) -> None:
        self.env = env

    def reset(self, seed: int) -> Step:
        observations, info = self.env.reset(seed=seed)
        return _step(observations, info, np.zeros(len(observations)), np.zeros(len(observations), np.bool_))

    def step(self, actions: NDArray[np.int64]) -> Step:
        observations, rewards, ended, _, info = self.env.step(actions[:, 0])
        return _step(observations, info, rewards, ended)


def _step(observations: NDArray[Any], info: dict[str, Any], rewards: NDArray[Any], ended: NDArray[np.bool_]) -> Step:
    deciding = np.tile([True, False], (len(ended), 1))
    return Step(observations[:, None], info["action_mask"][:, None], deciding, rewards[:, None], ended)


class Reply(SelfPlay):
    def __init__(
        self, config: Config, games: Sequence[Game[Any]], start: ActorCritic | None = None, opponent: AgentSource = None
    ) -> None:
        """An `opponent` takes the place of the config's, which can only be a name or a path."""
        self.opponent = config.opponent if opponent is None else opponent
        super().__init__(config, games, start)

    def _batch(self, games: Sequence[Game[Any]]) -> Against:
        size, opponent, starts = self.config.num_envs, self.opponent, self.config.exploring_starts
        return Against(
            FlyerVectorEnv(
                games, size, seat="random", opponent=opponent, exploring_starts=starts, autoreset_mode="same-step"
            )
        )
