"""Self-play PPO that converges on a mixed strategy.

An action's advantage gains α (log magnet − log π), which is the gradient of −α KL(π ‖ magnet). In a small game the
advantage itself comes from the counted critic, because the dice are ten times as loud as the gaps between picks.
"""

from __future__ import annotations

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO

from flyer_agents.config import Config
from flyer_agents.learners import networks
from flyer_agents.learners.base import Stage, nested, part
from flyer_agents.learners.baselines import BaselinesLearner, actor_of
from flyer_agents.learners.counts import Counts, Experience
from flyer_agents.run_folder import Tensors
from flyer_agents.vec_env import SelfPlayVecEnv

BATCHES_PER_UPDATE = 2
"""With counted advantages, more decisions add time and little else."""


class MagneticPPO(MaskablePPO):
    def __init__(self, config: Config, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.config, self.magnet = config, networks.Magnet(actor_of(self), config.magnet_rate)

    def train(self) -> None:
        buffer = self.rollout_buffer
        logs = self._logs(self.magnet.copy, buffer.observations, buffer.action_masks)
        taken = np.take_along_axis(logs, buffer.actions.astype(np.intp), axis=-1)[..., 0]
        buffer.advantages += self.config.magnet_weight * (taken - buffer.log_probs)
        super().train()
        self.magnet.follow()

    @torch.no_grad()
    def _logs(self, actor: torch.nn.Module, observations: NDArray[Any], masks: NDArray[Any]) -> NDArray[np.float32]:
        rows = (torch.from_numpy(array).to(self.device).flatten(end_dim=-2) for array in (observations, masks != 0))
        return networks.as_array(networks.log_chances(actor, *rows)).reshape(masks.shape)


class CountedPPO(MagneticPPO):
    """The policy is worked out once for each state, and a kernel plays it. Every step is counted by the critic."""

    def __init__(self, config: Config, experience: Experience, **arguments: Any) -> None:
        super().__init__(config, **arguments)
        self.experience, self.actor = experience, actor_of(self)
        self.generator = np.random.default_rng(config.seed)

    def collect_rollouts(self, *_: Any, **__: Any) -> bool:
        buffer, size = self.rollout_buffer, self.n_steps * self.n_envs
        drawn = self.experience.draw(self.config.matchups_per_update, self.generator)
        played = [self._play(counts, len(drawn)) for counts in drawn]
        buffer.reset()
        arrays = buffer.observations, buffer.action_masks, buffer.actions, buffer.log_probs, buffer.advantages
        for array, parts in zip(arrays, zip(*played, strict=True), strict=True):
            array[:] = np.concatenate(parts)[:size].reshape(array.shape)
        buffer.full = True
        self.num_timesteps += size
        return True

    def _play(self, counts: Counts, games: int) -> tuple[NDArray[Any], ...]:
        """Play one game's share of an update, and return a sample of the decisions that were made."""
        playouts = counts.playouts
        logs = self._logs(self.actor, playouts.observations, playouts.masks)
        policy = playouts.policy(np.exp(logs))
        seen = counts.play(policy, -(-self.config.steps_per_update // games), self.generator)
        rows, actions = playouts.sample_decisions(seen, -(-self.n_steps * self.n_envs // games), self.generator)
        advantages = counts.advantages(policy)[rows, actions]
        return playouts.observations[rows], playouts.masks[rows], actions, logs[rows, actions], advantages


class MagneticSelfPlay(BaselinesLearner):
    """For large games. The critic is Stable-Baselines3's own value network."""

    model: MagneticPPO

    def _model(self) -> MagneticPPO:
        return MagneticPPO(self.config, **self._arguments(self._self_play()))

    def state(self) -> Tensors:
        return super().state() | nested(magnet=networks.weights_of(self.model.magnet.copy))

    def restore(self, state: Tensors) -> None:
        super().restore(state)
        networks.load_weights(self.model.magnet.copy, part(state, "magnet"))


class CountedSelfPlay(MagneticSelfPlay):
    """For small games."""

    model: CountedPPO

    def _model(self) -> CountedPPO:
        config = self.config
        arguments = self._arguments(SelfPlayVecEnv(self.games[:1]), normalize_advantage=False, vf_coef=0.0)
        arguments["n_steps"] = BATCHES_PER_UPDATE * config.batch_size // arguments["env"].num_envs
        arguments["policy_kwargs"]["net_arch"]["vf"] = []
        return CountedPPO(config, Experience(self.games, config.exploring_starts), **arguments)

    @property
    def steps_per_update(self) -> int:
        """A kernel plays them, and the model's batch is only a sample."""
        return self.config.steps_per_update

    def learn(self, stage: Stage) -> None:
        self.model.generator = np.random.default_rng(stage.seed)
        super().learn(stage)

    def state(self) -> Tensors:
        return super().state() | nested(counts=self.model.experience.state())

    def restore(self, state: Tensors) -> None:
        super().restore(state)
        self.model.experience.restore(part(state, "counts"))
