"""Magnetic mirror descent (Sokota et al., 2023) on a torch network, for small games.

Each update moves the policy π up the gradient of

    Σₛ w(s) [ Σₐ π(a|s) A(s, a) − α KL(π ‖ magnet) + β entropy(π) ]

where A comes from the counted critic, and w from how often play visits s. The network runs once for each distinct
state rather than once for each sample, so it learns from millions of steps a second.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from flyer_agents.config import Config
from flyer_agents.learners import networks
from flyer_agents.learners.base import Learner, Stage, nested, part
from flyer_agents.learners.counts import Counts, Experience
from flyer_agents.run_folder import Tensors
from flyer_env.exact.arrays import Floats
from flyer_env.games.base import Game
from flyer_env.opponents import SavedAgent


class MirrorDescent(Learner):
    def __init__(self, config: Config, games: Sequence[Game[Any]]) -> None:
        super().__init__(config, games)
        self.device = networks.device_for(config)
        self.actor = networks.perceptron(config, games[0]).to(self.device)
        self.magnet = networks.Magnet(self.actor, config.magnet_rate)
        self.optimizer = torch.optim.Adam(self.actor.parameters(), betas=(config.momentum, 0.999), fused=True)
        self.experience = Experience(games, config.exploring_starts)

    def learn(self, stage: Stage) -> None:
        config, generator = self.config, np.random.default_rng(stage.seed)
        for update in stage.updates:
            shrinkage = stage.shrinkage(update, config.decay)
            self.optimizer.param_groups[0]["lr"] = config.learning_rate * shrinkage
            drawn = self.experience.draw(config.matchups_per_update, generator)
            observations = self._tensor([counts.playouts.observations for counts in drawn], torch.float32)
            masks = self._tensor([counts.playouts.masks for counts in drawn], torch.bool)
            logs = networks.log_chances(self.actor, observations, masks)
            chances = logs.exp()
            advantages, weights = self._play(drawn, networks.as_array(chances), generator)
            with torch.no_grad():
                pull = config.magnet_weight * (networks.log_chances(self.magnet.copy, observations, masks) - logs)
                gains = (advantages + pull - config.entropy * shrinkage * logs) * masks
            self.optimizer.zero_grad()
            (-(weights[:, None] * chances * gains).sum() / weights.sum()).backward()
            self.optimizer.step()
            self.magnet.follow()

    def _play(
        self, drawn: list[Counts], chances: NDArray[np.float32], generator: np.random.Generator
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """Each decision's advantages and weight, after some more play."""
        advantages: list[Floats] = []
        weights: list[Floats] = []
        ends = np.cumsum([len(counts.playouts.masks) for counts in drawn])
        for counts, own in zip(drawn, np.split(chances, ends[:-1]), strict=True):
            playouts, steps = counts.playouts, -(-self.config.steps_per_update // len(drawn))
            policy = playouts.policy(own)
            seen = counts.play(playouts.exploring(policy, self.config.exploration), steps, generator)
            advantages.append(counts.advantages(policy))
            weights.append(playouts.visits(np.bincount(seen.cells, minlength=playouts.cells)))
        return self._tensor(advantages, torch.float32), self._tensor(weights, torch.float32)

    def _tensor(self, parts: Sequence[NDArray[Any]], dtype: torch.dtype) -> torch.Tensor:
        return torch.from_numpy(np.concatenate(parts)).to(self.device, dtype)

    def agent(self) -> SavedAgent:
        return self._playing(networks.as_network(self.actor, self.config))

    def state(self) -> Tensors:
        return nested(
            actor=networks.weights_of(self.actor),
            magnet=networks.weights_of(self.magnet.copy),
            adam=networks.moments_of(self.optimizer),
            counts=self.experience.state(),
        )

    def restore(self, state: Tensors) -> None:
        networks.load_weights(self.actor, part(state, "actor"))
        networks.load_weights(self.magnet.copy, part(state, "magnet"))
        networks.load_moments(self.optimizer, part(state, "adam"))
        self.experience.restore(part(state, "counts"))
