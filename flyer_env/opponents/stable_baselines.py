"""A Stable-Baselines3 model as an agent: it plays as in its owner's own evaluation, and is left as it was found."""

from __future__ import annotations

import inspect
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pkgutil import resolve_name
from typing import Any

import numpy as np
from gymnasium import ObservationWrapper, spaces
from numpy.typing import ArrayLike, NDArray

from flyer_env.errors import InputError
from flyer_env.games.base import Game
from flyer_env.games.table import TableGame
from flyer_env.opponents.adapters import Function, FunctionAgent
from flyer_env.opponents.migration import Migration

_WATCHERS = {"VecMonitor", "VecCheckNan", "VecVideoRecorder", "SB3VecEnvWrapper"}
"""The wrappers of a `VecEnv` that are known to leave its observations alone."""
_INSTEAD = (
    "Pass a function from observations and masks to probabilities that does the same, "
    "or model.policy if the observations are unchanged"
)


class BaselinesPolicy:
    """A model or its policy as a `Function`. It gives the whole mix, never just the likeliest action."""

    def __init__(self, model: Any) -> None:
        self.model, self.policy = model, getattr(model, "policy", model)
        self._normalisers: list[Any] = []

    @staticmethod
    def recognises(model: object) -> bool:
        return hasattr(getattr(model, "policy", model), "obs_to_tensor")

    def playing(self, game: Game[Any]) -> FunctionAgent:
        """The agent, unless the model could not be played faithfully."""
        if hasattr(self.policy, "lstm_actor"):
            raise InputError("the model is recurrent, so it has no one mix for a state and cannot be graded or played")
        function: Function = self
        if isinstance(game, TableGame) and (old := game.released()) and self._has(len(old.inputs), len(old.actions)):
            function = partial(Migration(old, game).asking, self)
        elif not self._has(game.observation_size, len(game.actions)):
            raise InputError(
                f"the model's spaces are not those of the game {game.name}: it was made for another game, "
                "or behind a wrapper that changes them, such as frame stacking"
            )
        if not all(weights.isfinite().all() for weights in self.policy.parameters()):
            raise InputError("some of the model's weights are NaN or infinite")
        self._normalisers = _normalisers(getattr(self.model, "env", None))
        seen = getattr(self.model, "_last_obs", None)  # a saved model keeps this, though not its wrappers
        if not self._normalisers and seen is not None and np.abs(seen).max() > 1.001:
            raise InputError(
                "the model was trained on normalised or otherwise changed observations. "
                "Load it with its statistics: load(path, env=VecNormalize.load(statistics, envs))"
            )
        return FunctionAgent(game, function)

    def _has(self, inputs: int, actions: int) -> bool:
        expected = spaces.Box(-1, 1, (inputs,)), spaces.Discrete(actions)
        return bool((self.policy.observation_space, self.policy.action_space) == expected)

    def __call__(self, observations: NDArray[np.float32], masks: NDArray[np.int8]) -> ArrayLike:
        for normaliser in self._normalisers:
            observations = normaliser.normalize_obs(observations)
        with _evaluating(self.policy) as policy:
            if not hasattr(policy, "get_distribution"):  # a value learner, such as DQN, has no mix
                actions, _ = policy.predict(observations, deterministic=True)
                return np.eye(policy.action_space.n)[actions]  # type: ignore[no-any-return]
            takes_masks = "action_masks" in inspect.signature(policy.get_distribution).parameters
            tensor, _ = policy.obs_to_tensor(observations)
            distribution = policy.get_distribution(tensor, **({"action_masks": masks} if takes_masks else {}))
            return np.asarray(distribution.distribution.probs.cpu())


def _normalisers(env: Any) -> list[Any]:
    """The `VecNormalize` wrappers of a model's environment, innermost first. Any other change to it is refused."""
    if env is None:
        return []
    if (inner := vars(env).get("venv")) is None:
        # A closed environment's workers can no longer be asked.
        if not getattr(env, "closed", False) and any(env.env_is_wrapped(ObservationWrapper)):
            raise InputError(f"the model sees the game through a Gymnasium ObservationWrapper. {_INSTEAD}")
        return []
    if hasattr(type(env), "normalize_obs"):
        return [*_normalisers(inner), env]
    if type(env).__name__ not in _WATCHERS:
        raise InputError(f"the model sees the game through {type(env).__name__}. {_INSTEAD}")
    return _normalisers(inner)


@contextmanager
def _evaluating(policy: Any) -> Iterator[Any]:
    """Without dropout, batch statistics or gradients. Each layer then gets back the mode that it had."""
    modes = {module: module.training for module in policy.modules()}
    policy.set_training_mode(False)
    try:
        with resolve_name("torch:no_grad")():  # torch is optional, but whoever has a model has it
            yield policy
    finally:
        for module, training in modes.items():
            module.training = training
