"""The network of self-play. It shares its weights over units and options, so it plays forces of any size.

It is written once, for NumPy's arrays and for torch's tensors.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flyer_env.exact.arrays import Floats
from flyer_env.games.base import Game
from flyer_env.opponents.agent import Agent, Decisions
from flyer_env.opponents.wiring import SIDES, Inputs, Links, Vocabulary, Wiring

Weights = Mapping[str, Any]
POLICY = "policy"
ROW_WIDTH = 24
_relu = partial(np.maximum, 0)


def shapes_of(names: Vocabulary, hidden: Sequence[int], heads: Sequence[str] = (POLICY,)) -> dict[str, tuple[int, ...]]:
    """Every array of weights. A head gives each action a score."""
    situation = len(names.situation) + sum(len(names.blocks[block]) for block in names.acting)
    layers = {"situation": (situation, hidden[0]), "value": (hidden[-1], 1)}
    layers |= {f"hidden.{depth}": widths for depth, widths in enumerate(pairwise(hidden))}
    if names.blocks:
        layers["context"] = situation, ROW_WIDTH
    shapes: dict[str, tuple[int, ...]] = {}
    for block, columns in names.blocks.items():
        shapes |= {f"rows.{block}": (len(columns), ROW_WIDTH), f"mean.{block}": (ROW_WIDTH, hidden[0])}
    for head in heads:
        layers |= {f"{head}.kinds": (hidden[-1], len(names.kinds)), f"{head}.hints": (hidden[-1], len(names.hints))}
        shapes |= {f"{head}.{block}": (ROW_WIDTH,) for block in names.blocks}
    return shapes | layers | {f"{name}.bias": shape[1:] for name, shape in layers.items()}


class Features(NamedTuple):
    whole: Any
    rows: dict[str, Any]


def linear(weights: Weights, name: str, signal: Any) -> Any:
    return signal @ weights[name] + weights[f"{name}.bias"]


def features(weights: Weights, inputs: Inputs, relu: Callable[[Any], Any] = _relu) -> Features:
    """Each row is read in the light of the situation, and then the situation with the mean row of each block."""
    whole, rows = linear(weights, "situation", inputs.situation), {}
    context = linear(weights, "context", inputs.situation) if inputs.rows else 0
    for block, numbers in inputs.rows.items():
        rows[block] = relu(numbers @ weights[f"rows.{block}"] + context)
        whole = whole + (inputs.shares[block][..., None] * rows[block]).sum(0) @ weights[f"mean.{block}"]
    whole, depth = relu(whole), 0
    while f"hidden.{depth}" in weights:
        whole, depth = relu(linear(weights, f"hidden.{depth}", whole)), depth + 1
    return Features(whole, rows)


def scores(weights: Weights, head: str, seen: Features, inputs: Inputs, links: Links, xp: Any = np) -> Any:
    """An action's score adds that of its kind, its hints as the situation weighs them, and the rows that it names."""
    signals, matrices = [seen.whole], [weights[f"{head}.kinds"] @ links.kinds]
    if len(links.hints):
        signals.append((linear(weights, f"{head}.hints", seen.whole).T[..., None] * inputs.hints).sum(0))
        matrices.append(links.hints)
    signals += [(seen.rows[block] @ weights[f"{head}.{block}"]).T for block in links.rows]
    matrices += links.rows.values()
    return xp.concatenate(signals, 1) @ xp.concatenate(matrices) + weights[f"{head}.kinds.bias"] @ links.kinds


def value(weights: Weights, seen: Features, inputs: Inputs) -> Any:
    """The payoff that the seat can expect. Only what is still to come has to be learned."""
    return (inputs.payoff + linear(weights, "value", seen.whole))[:, 0]


def softmax(logits: NDArray[Any], masks: NDArray[np.int8]) -> Floats:
    """Over the legal actions."""
    legal = masks > 0
    highest = logits.max(axis=1, keepdims=True, where=legal, initial=-np.inf)
    odds = np.exp(logits - highest, np.zeros(logits.shape), where=legal, dtype=np.float64)
    chances: Floats = odds / odds.sum(axis=1, keepdims=True)
    return chances


class ActorCritic(Agent):
    fixed = sees_only_observations = True

    def __init__(self, game: Game[Any], weights: Weights, names: Vocabulary) -> None:
        super().__init__(game)
        self.weights, self.names, self.wiring = weights, names, Wiring(game, names)

    @property
    def hidden(self) -> list[int]:
        """The widths of its layers."""
        layers = ["situation", *(f"hidden.{depth}" for depth in range(len(self.weights)))]
        return [self.weights[layer].shape[1] for layer in layers if layer in self.weights]

    def probabilities(self, decisions: Decisions) -> Floats:
        inputs = self.wiring.inputs(decisions.observations)
        logits = scores(self.weights, POLICY, features(self.weights, inputs), inputs, self.wiring.links)
        return softmax(logits, decisions.masks)

    def outlook(self, observations: NDArray[np.float32], seats: NDArray[np.integer]) -> Floats:
        """The payoff that the first seat can expect, from the observations of seats that are deciding."""
        inputs = self.wiring.inputs(observations)
        values: Floats = (1 - 2 * seats) * value(self.weights, features(self.weights, inputs), inputs)
        return values - self._handicap

    @cached_property
    def _handicap(self) -> float:
        """A network that is shown only what is left of two forces takes a larger one for a lead, even at the start."""
        if not set(SIDES) <= set(self.wiring.summed) & set(self.wiring.worth):
            return 0.0
        shares = self.wiring.inputs(self.game.observe(self.game.start(), 0)[None]).shares
        return float(shares["own"].sum() - shares["enemy"].sum())
