"""The network of self-play. It shares its weights over units and options, so it plays forces of any size.

It is written once, for NumPy's arrays and for torch's tensors.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flyer_env.exact.arrays import Floats
from flyer_env.games.base import Game
from flyer_env.opponents.agent import Agent, Decisions
from flyer_env.opponents.wiring import Inputs, Links, Vocabulary, wiring_of

Weights = Mapping[str, Any]
Axis = int | tuple[str, ...]
"""A length, or a name for each entry."""
POLICY = "policy"
ROW_WIDTH = 24
_relu = partial(np.maximum, 0)


def axes_of(names: Vocabulary, hidden: Sequence[int], heads: Sequence[str] = (POLICY,)) -> dict[str, tuple[Axis, ...]]:
    """Every array of weights. A head gives each action a score."""
    first, last = hidden[0], hidden[-1]
    axes: dict[str, tuple[Axis, ...]] = {"situation": (names.situation, first), "situation.bias": (first,)}
    if names.blocks:
        axes |= {"context": (names.situation, ROW_WIDTH), "context.bias": (ROW_WIDTH,)}
    for block, columns in names.blocks.items():
        axes |= {f"rows.{block}": (columns, ROW_WIDTH), f"mean.{block}": (ROW_WIDTH, first)}
    for depth, widths in enumerate(pairwise(hidden)):
        axes |= {f"hidden.{depth}": widths, f"hidden.{depth}.bias": widths[1:]}
    for head in heads:
        axes |= {f"{head}.kinds": (last, names.kinds), f"{head}.kinds.bias": (names.kinds,)}
        axes |= {f"{head}.hints": (last, names.hints), f"{head}.hints.bias": (names.hints,)}
        axes |= {f"{head}.{block}": (ROW_WIDTH,) for block in names.blocks}
    return axes | {"value": (last, 1), "value.bias": (1,)}


def shape_of(axes: Sequence[Axis]) -> tuple[int, ...]:
    return tuple(axis if isinstance(axis, int) else len(axis) for axis in axes)


class Features(NamedTuple):
    whole: Any
    rows: dict[str, Any]


def linear(weights: Weights, name: str, signal: Any) -> Any:
    return signal @ weights[name] + weights[f"{name}.bias"]


def features(weights: Weights, inputs: Inputs, relu: Callable[[Any], Any] = _relu) -> Features:
    """Each row is read in the light of the situation, and then the situation with the mean row of each block."""
    whole, rows = linear(weights, "situation", inputs.situation), {}
    context = linear(weights, "context", inputs.situation)[:, None] if inputs.rows else 0
    for block, numbers in inputs.rows.items():
        rows[block] = relu(numbers @ weights[f"rows.{block}"] + context)
        whole = whole + (inputs.shares[block][..., None] * rows[block]).sum(1) @ weights[f"mean.{block}"]
    whole, depth = relu(whole), 0
    while f"hidden.{depth}" in weights:
        whole, depth = relu(linear(weights, f"hidden.{depth}", whole)), depth + 1
    return Features(whole, rows)


def scores(weights: Weights, head: str, seen: Features, inputs: Inputs, links: Links, xp: Any = np) -> Any:
    """An action's score adds that of its kind, its hints as the situation weighs them, and the rows that it names."""
    signals, matrices = [seen.whole], [weights[f"{head}.kinds"] @ links.kinds]
    if len(links.hints):
        signals.append((linear(weights, f"{head}.hints", seen.whole)[..., None] * inputs.hints).sum(1))
        matrices.append(links.hints)
    signals += [seen.rows[block] @ weights[f"{head}.{block}"] for block in links.rows]
    matrices += links.rows.values()
    return xp.concatenate(signals, 1) @ xp.concatenate(matrices) + weights[f"{head}.kinds.bias"] @ links.kinds


def value(weights: Weights, seen: Features) -> Any:
    """The payoff that the seat can expect."""
    return linear(weights, "value", seen.whole)[:, 0]


def softmax(logits: NDArray[Any], masks: NDArray[np.int8]) -> Floats:
    """Over the legal actions."""
    logits = np.where(masks, logits.astype(np.float64), -np.inf)
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    chances: Floats = odds / odds.sum(axis=1, keepdims=True)
    return chances


class ActorCritic(Agent):
    """Weights are matched to the game's inputs and actions by name. What the network has never met has none."""

    fixed = sees_only_observations = True

    def __init__(self, game: Game[Any], weights: Weights, names: Vocabulary, hidden: Sequence[int]) -> None:
        super().__init__(game)
        self.wiring, known = wiring_of(game), axes_of(names, hidden)
        self.weights = {
            name: _fitted(weights[name], known[name], axes) if name in known else np.zeros(shape_of(axes), np.float32)
            for name, axes in axes_of(self.wiring.vocabulary, hidden).items()
        }

    def probabilities(self, decisions: Decisions) -> Floats:
        inputs = self.wiring.inputs(decisions.observations)
        logits = scores(self.weights, POLICY, features(self.weights, inputs), inputs, self.wiring.links)
        return softmax(logits, decisions.masks)

    def values(self, observations: NDArray[np.float32]) -> NDArray[np.float32]:
        """For seats that are deciding."""
        return np.asarray(value(self.weights, features(self.weights, self.wiring.inputs(observations))))


def _fitted(array: NDArray[Any], known: Sequence[Axis], wanted: Sequence[Axis]) -> NDArray[Any]:
    for axis, (old, new) in enumerate(zip(known, wanted, strict=True)):
        if isinstance(old, tuple) and isinstance(new, tuple) and old != new:
            places = {name: place for place, name in enumerate(old)}
            padded = np.insert(array, len(old), 0, axis)
            array = padded.take(np.array([places.get(name, -1) for name in new], np.intp), axis)
    return array
