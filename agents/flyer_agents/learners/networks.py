"""What the neural learners share: the device, the magnet, and torch's objects as plain arrays."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from copy import deepcopy
from itertools import pairwise
from typing import Any

import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from flyer_agents.config import Config
from flyer_agents.run_folder import Tensors
from flyer_env.errors import InputError
from flyer_env.games.base import Game
from flyer_env.opponents import Network

ACTIVATIONS = {"tanh": nn.Tanh, "relu": nn.ReLU}
_ILLEGAL = -1e8


def device_for(config: Config) -> torch.device:
    """Sets torch's threads too."""
    torch.set_num_threads(config.threads)
    name = config.device.lower()
    try:
        device = torch.device(("cuda" if torch.cuda.is_available() else "cpu") if name == "auto" else name)
        torch.zeros(1, device=device).item()
    except (RuntimeError, AssertionError, ImportError):
        raise InputError(f"device: torch cannot use {config.device!r} on this machine") from None
    return device


def perceptron(config: Config, game: Game[Any]) -> nn.Sequential:
    """It starts as the uniform policy."""
    torch.manual_seed(config.seed)
    widths, layers = [game.observation_size, *config.hidden], nn.Sequential()
    for inputs, outputs in pairwise(widths):
        layers.append(nn.Linear(inputs, outputs)).append(ACTIVATIONS[config.activation]())
    last = nn.Linear(widths[-1], len(game.actions))
    nn.init.zeros_(last.weight)
    nn.init.zeros_(last.bias)
    return layers.append(last)


def log_chances(actor: nn.Module, observations: Tensor, masks: Tensor) -> Tensor:
    return torch.where(masks, actor(observations), _ILLEGAL).log_softmax(dim=1)


class Magnet:
    """A slow copy of a policy. Self-play circles an equilibrium unless something pulls it toward its own past."""

    def __init__(self, actor: nn.Module, rate: float) -> None:
        self.copy, self._rate = deepcopy(actor).requires_grad_(False), rate
        self._pairs = list(zip(self.copy.parameters(), actor.parameters(), strict=True))

    @torch.no_grad()
    def follow(self) -> None:
        for slow, fast in self._pairs:
            slow.lerp_(fast, self._rate)


def as_array(tensor: Tensor) -> NDArray[Any]:
    return tensor.detach().cpu().numpy()


def as_network(modules: Iterable[nn.Module], config: Config) -> Network:
    layers = [(as_array(layer.weight), as_array(layer.bias)) for layer in modules if isinstance(layer, nn.Linear)]
    return Network(layers, config.activation)


def weights_of(module: nn.Module) -> Tensors:
    return {name: as_array(tensor.contiguous()) for name, tensor in module.state_dict().items()}


def load_weights(module: nn.Module, weights: Tensors) -> None:
    module.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})


def moments_of(optimizer: torch.optim.Optimizer) -> Tensors:
    state = optimizer.state_dict()["state"]
    return {f"{index}.{name}": as_array(tensor) for index, own in state.items() for name, tensor in own.items()}


def load_moments(optimizer: torch.optim.Optimizer, moments: Tensors) -> None:
    state: dict[int, dict[str, Tensor]] = defaultdict(dict)
    for key, array in moments.items():
        index, name = key.split(".")
        state[int(index)][name] = torch.tensor(array)
    optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
