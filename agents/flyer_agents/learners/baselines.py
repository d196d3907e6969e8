"""Stable-Baselines3's `MaskablePPO`, unchanged: against itself, and against a frozen agent."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.vec_env import VecEnv
from torch import nn

from flyer_agents.config import Config
from flyer_agents.learners import networks
from flyer_agents.learners.base import Learner, Stage, nested, part
from flyer_agents.run_folder import Tensors
from flyer_agents.vec_env import FlyerVecEnv, SelfPlayVecEnv
from flyer_env.games.base import Game
from flyer_env.opponents import SavedAgent


class BaselinesLearner(Learner):
    def __init__(self, config: Config, games: Sequence[Game[Any]]) -> None:
        super().__init__(config, games)
        self.device = networks.device_for(config)
        self._shrinkage = 1.0
        # Checking every distribution's arguments takes a fifth of the time.
        torch.distributions.Distribution.set_default_validate_args(False)
        self.model = self._model()
        self.model.set_logger(Logger(None, []))
        self.actor = actor_of(self.model)

    @abstractmethod
    def _model(self) -> MaskablePPO: ...

    def _arguments(self, env: VecEnv, **own: Any) -> dict[str, Any]:
        config = self.config
        return {
            "policy": "MlpPolicy",
            "env": env,
            "learning_rate": lambda _: config.learning_rate * self._shrinkage,
            "n_steps": max(2, config.batch_steps),
            "batch_size": config.batch_size,
            "n_epochs": config.epochs,
            "gamma": 1.0,
            "clip_range": config.clip,
            "seed": config.seed,
            "device": self.device,
            "policy_kwargs": {
                "net_arch": {"pi": list(config.hidden), "vf": list(config.hidden)},
                "activation_fn": networks.ACTIVATIONS[config.activation],
                "optimizer_kwargs": {"betas": (config.momentum, 0.999), "eps": 1e-5, "fused": True},
            },
        } | own

    @property
    def steps_per_update(self) -> int:
        return self.model.n_steps * self.config.num_envs

    def learn(self, stage: Stage) -> None:
        model = self.model
        model.set_random_seed(stage.seed)
        for update in stage.updates:
            self._shrinkage = stage.shrinkage(update, self.config.decay)
            model.ent_coef = self.config.entropy * self._shrinkage
            model.learn(model.n_steps * model.n_envs, reset_num_timesteps=update == stage.updates[0])

    def agent(self) -> SavedAgent:
        return self._playing(networks.as_network(self.actor, self.config))

    def state(self) -> Tensors:
        policy = self.model.policy
        return nested(policy=networks.weights_of(policy), adam=networks.moments_of(policy.optimizer))

    def restore(self, state: Tensors) -> None:
        networks.load_weights(self.model.policy, part(state, "policy"))
        networks.load_moments(self.model.policy.optimizer, part(state, "adam"))

    def _self_play(self) -> SelfPlayVecEnv:
        return SelfPlayVecEnv(self.games, self.config.num_envs, self.config.exploring_starts)


def actor_of(model: MaskablePPO) -> nn.Sequential:
    """The model's own layers, from an observation to the logits."""
    return nn.Sequential(*model.policy.mlp_extractor.policy_net, model.policy.action_net)


class PlainSelfPlay(BaselinesLearner):
    """The control: one policy in both seats, and nothing to stop it circling the equilibrium."""

    def _model(self) -> MaskablePPO:
        return MaskablePPO(**self._arguments(self._self_play()))


class BestResponse(BaselinesLearner):
    """What it wins from the frozen agent, over both seats, is a lower bound on that agent's exploitability."""

    def _model(self) -> MaskablePPO:
        config = self.config
        env = FlyerVecEnv(
            self.games,
            config.num_envs,
            seat="random",
            opponent=config.opponent,
            exploring_starts=config.exploring_starts,
        )
        return MaskablePPO(**self._arguments(env))
