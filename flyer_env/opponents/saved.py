"""Saved agents: safetensors with a versioned header. They load without torch, and loading runs no code."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from flyer_env.documents import Source, checked
from flyer_env.errors import InputError
from flyer_env.exact import graph_of
from flyer_env.exact.arrays import Floats
from flyer_env.files import write_atomically
from flyer_env.games.base import Game
from flyer_env.games.layout import Names
from flyer_env.games.table import TableGame
from flyer_env.opponents import released
from flyer_env.opponents.actor_critic import ActorCritic, Weights, shapes_of, softmax
from flyer_env.opponents.adapters import FunctionAgent, Transferred, in_view_of
from flyer_env.opponents.agent import Agent
from flyer_env.opponents.basic import TableAgent, Uniform
from flyer_env.opponents.migration import Layer, Migration
from flyer_env.opponents.wiring import Vocabulary, input_names

FORMAT_VERSION = 1
AGENT_FILE = "agent.safetensors"
"""Its name in a run folder."""
_HEADER_KEY = "flyer_env"
_SEAT_LABEL = re.compile(r" \((Attacker|Defender)\)")
"""It tells two flyers of one name apart in a title, but stored titles may lack it."""
_NEEDS_HINTS = "the saved agent was trained with hints, so it cannot play with hints=False"


class Signature(BaseModel):
    game: str
    version: int
    actions: int
    observation_size: int

    def __str__(self) -> str:
        return f"{self.game} v{self.version} ({self.actions} actions, {self.observation_size} observed numbers)"


class Layout(BaseModel):
    """Of a table game. With it, a network plays any scenario that needs no more room."""

    room: dict[str, int]
    hints: bool
    inputs: list[str]
    actions: list[str]


class Header(BaseModel):
    format_version: int = FORMAT_VERSION
    kind: Literal["network", "table", "actor-critic"]
    signature: Signature
    trained_on: str
    activation: Literal["tanh", "relu"] = "tanh"
    layout: Layout | None = None
    vocabulary: Vocabulary | None = None
    """Of an actor-critic, as is `hidden`."""
    hidden: list[int] | None = None


@dataclass(frozen=True, eq=False)
class Network:
    """A multilayer perceptron, with a softmax over the legal actions."""

    layers: Sequence[Layer]
    activation: Literal["tanh", "relu"] = "tanh"

    def __call__(self, observations: NDArray[np.float32], masks: NDArray[np.int8]) -> Floats:
        signal = observations
        for weights, biases in self.layers[:-1]:
            signal = signal @ weights.T + biases
            signal = np.tanh(signal) if self.activation == "tanh" else np.maximum(signal, 0)
        weights, biases = self.layers[-1]
        return softmax(signal @ weights.T + biases, masks)


@dataclass(frozen=True, eq=False)
class SavedAgent:
    """What a learner produces. A network plays any matchup with its signature; a table plays only its own."""

    header: Header
    tensors: dict[str, NDArray[Any]]

    @classmethod
    def of_network(cls, network: Network, game: Game[Any], trained_on: str | None = None) -> SavedAgent:
        signature, title = Signature(**game.signature), trained_on or game.title
        header = Header(kind="network", signature=signature, trained_on=title, activation=network.activation)
        if isinstance(game, TableGame) and game.layout:
            names = {"inputs": input_names(game), "actions": list(game.actions)}
            header.layout = Layout(room=dict(game.room), hints=game.hints, **names)
        tensors = {
            f"{part}.{index}": np.array(values, np.float32, order="C")
            for index, layer in enumerate(network.layers)
            for part, values in zip(("weights", "biases"), layer, strict=True)
        }
        return cls(header, tensors)

    @classmethod
    def of_actor_critic(
        cls, weights: Weights, names: Vocabulary, hidden: Sequence[int], game: Game[Any], trained_on: str | None = None
    ) -> SavedAgent:
        """It keeps the policy and the value, and no other head."""
        signature, title = Signature(**game.signature), trained_on or game.title
        header = Header(kind="actor-critic", signature=signature, trained_on=title, activation="relu")
        header.vocabulary, header.hidden = names, list(hidden)
        return cls(header, {name: np.array(weights[name], np.float32, order="C") for name in shapes_of(names, hidden)})

    @classmethod
    def of_table(cls, table: Floats, game: Game[Any]) -> SavedAgent:
        """From chances by node, seat and action. States are stored by name, so the nodes' order may change."""
        header = Header(kind="table", signature=Signature(**game.signature), trained_on=game.title)
        keys = _state_keys(game)
        return cls(header, {"states": keys, "policy": table[: len(keys)].astype(np.float32)})

    @classmethod
    def load(cls, path: Source) -> SavedAgent:
        """From a file, or from a run folder."""
        file = Path(path) / AGENT_FILE if Path(path).is_dir() else Path(path)
        if not file.is_file():
            raise InputError(f"{file}: no such saved agent")
        if file.suffix == ".zip":
            raise InputError(
                f"{file}: loading a Stable-Baselines3 zip runs code, so load it yourself and pass the model"
            )
        try:
            with safe_open(file, "numpy") as stored:
                fields = dict(json.loads((stored.metadata() or {})[_HEADER_KEY]))
                tensors = {name: stored.get_tensor(name) for name in list(stored.keys())}
        except (SafetensorError, KeyError, OSError, TypeError, ValueError):
            raise InputError(f"{file}: not a saved agent, or it is cut off or damaged") from None
        if fields.get("format_version") != FORMAT_VERSION:
            raise InputError(f"{file}: has format version {fields.get('format_version')!r:.20}; upgrade flyer-env")
        saved = cls(checked(Header.model_validate, fields, file), tensors)
        saved._check(file)
        return saved

    def save(self, path: Source) -> None:
        write_atomically(path, save(self.tensors, {_HEADER_KEY: self.header.model_dump_json(exclude_none=True)}))

    @property
    def network(self) -> Network:
        indices = range(len(self.tensors) // 2)
        layers = [(self.tensors[f"weights.{index}"], self.tensors[f"biases.{index}"]) for index in indices]
        return Network(layers, self.header.activation)

    def playing(self, game: Game[Any]) -> Agent:
        own = self.header.signature
        if own.game == game.name and (twin := in_view_of(own.observation_size, game)) is not game:
            return Transferred(self.playing(twin), game)
        if self.header.kind == "actor-critic":
            return self._actor_critic(game)
        as_released = game.signature | {"version": 0, "actions": released.released_actions(game)}
        if own.model_dump() == as_released:
            return self._released(game)
        migration = self._migration(game)
        self._check("the saved agent")
        if self.header.kind == "network":
            layers = migration.layers(self.network.layers) if migration else self.network.layers
            return FunctionAgent(game, Network(layers, self.header.activation), fixed=True)
        self._check_title(game)
        rows = {key: row for row, key in enumerate(self.tensors["states"].tolist())}
        keys = _state_keys(game, migration.old.state if migration else None)
        found = {node: rows[key] for node, key in enumerate(keys.tolist()) if key in rows}
        # Elective rules and repairs reach a few states that a table trained without them lacks. It plays those evenly.
        if len(found) < graph_of(game).unfinished and not (
            getattr(game, "elects", False) or getattr(game, "repairs", False)
        ):
            raise InputError(f"the saved agent is a table that lacks some states of {game.title}")
        table, stored = Uniform(game).table(), self.tensors["policy"][list(found.values())].astype(np.float64)
        if migration:
            stored = migration.chances(stored, table[list(found)] > 0)
        table[list(found)] = stored / stored.sum(axis=2, keepdims=True)
        return _StoredTable(game, table)

    def _actor_critic(self, game: Game[Any]) -> ActorCritic:
        self._check("the saved agent")
        own, names = self.header.signature, self.header.vocabulary
        assert names
        if own.game != game.name or own.version > game.version:
            raise InputError(f"the saved agent plays {own}, not {Signature(**game.signature)}")
        if isinstance(game, TableGame) and "gain" in names.hints and not game.hints:
            raise InputError(_NEEDS_HINTS)
        return ActorCritic(game, self.tensors, names)

    def _migration(self, game: Game[Any]) -> Migration | None:
        """None where it needs none."""
        own, layout, needed = self.header.signature, self.header.layout, Signature(**game.signature)
        if isinstance(game, TableGame) and own.game == needed.game and own.version <= needed.version:
            if layout:
                if layout.hints and not game.hints:
                    raise InputError(_NEEDS_HINTS)
                for name, count in game.room.items():
                    if count > (room := layout.room.get(name, count)):
                        raise InputError(f"the saved agent has room for {room} {name}, and this needs {count}")
                is_same = (layout.inputs, layout.actions) == (input_names(game), list(game.actions))
                return None if is_same else Migration(Names(layout.inputs, layout.actions), game)
            old = None if own.version else game.released()
            if old and (len(old.inputs), len(old.actions)) == (own.observation_size, own.actions):
                return Migration(old, game)
        if own != needed:
            raise InputError(f"the saved agent plays {own}, not {needed}")
        return None

    def _released(self, game: Game[Any]) -> Agent:
        if self.header.kind == "network":
            return FunctionAgent(game, partial(released.asked, self.network, game), fixed=True)
        self._check_title(game)
        _, nodes, rows = np.intersect1d(_state_keys(game), self.tensors["states"], return_indices=True)
        return _StoredTable(game, released.table(game, nodes, self.tensors["policy"][rows].astype(np.float64)))

    def _check_title(self, game: Game[Any]) -> None:
        if _SEAT_LABEL.sub("", self.header.trained_on) != _SEAT_LABEL.sub("", game.title):
            raise InputError(f"the saved agent is a table for {self.header.trained_on}, not {game.title}")

    def _check(self, name: object) -> None:
        signature, shapes = self.header.signature, {name: tensor.shape for name, tensor in self.tensors.items()}
        if self.header.kind == "table":
            states = shapes.get("states", ())[:1]
            expected = {"states": states, "policy": (*states, 2, signature.actions)}
        elif self.header.kind == "actor-critic":
            names, widths = self.header.vocabulary, self.header.hidden
            expected = dict(shapes_of(names, widths)) if names and widths else {"a header": ()}
        else:
            hidden = [int(np.prod(shapes.get(f"biases.{index}", 0))) for index in range(len(shapes) // 2 - 1)]
            expected = {}
            for index, (inputs, outputs) in enumerate(
                pairwise([signature.observation_size, *hidden, signature.actions])
            ):
                expected |= {f"weights.{index}": (outputs, inputs), f"biases.{index}": (outputs,)}
        layout, sizes = self.header.layout, (signature.observation_size, signature.actions)
        if shapes != expected or (layout and (len(layout.inputs), len(layout.actions)) != sizes):
            raise InputError(f"{name}: its arrays do not fit its header, so it is damaged")
        if not all(np.isfinite(tensor).all() for tensor in self.tensors.values()):
            raise InputError(f"{name}: some of its numbers are NaN or infinite, so it is damaged")
        if (policy := self.tensors.get("policy")) is not None and ((policy < 0).any() or not policy.any(axis=2).all()):
            raise InputError(f"{name}: in some state its probabilities are negative or all 0, so it is damaged")


class _StoredTable(TableAgent):
    """A file may give chances to masked actions, so its table is found just as its play is."""

    def table(self) -> Floats:
        return Agent.table(self)


def _state_keys(game: Game[Any], form: Callable[[Any], Any] | None = None) -> NDArray[np.uint64]:
    graph, form = graph_of(game), form or game.public_state
    names = (json.dumps(form(state), sort_keys=True) for state in graph.states[: graph.unfinished])
    return np.frombuffer(b"".join(hashlib.blake2b(name.encode(), digest_size=8).digest() for name in names), "<u8")
