"""An agent as an ONNX model: `observations` and `masks` in, `probabilities` out."""

from __future__ import annotations

import json
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

import flyer_env
from flyer_app.exports.about import about
from flyer_env.errors import InputError, TooLargeError
from flyer_env.exact import graph_of
from flyer_env.opponents import Agent, Network
from flyer_env.opponents.adapters import FunctionAgent

FORMAT_VERSION = 1
OPSET, IR_VERSION = 17, 8
"""Old enough for any runtime since 2022."""
MAX_DECISIONS = 50_000
"""A lookup compares an observation with every decision's."""
DECIMALS = 5
"""Observations that agree this far are the same one."""


def onnx_model(agent: Agent) -> ModelProto:
    """A saved network is written as it is. Any other agent becomes a lookup table, for its own matchup alone."""
    game, steps = agent.game, _Steps()
    network = agent.function if isinstance(agent, FunctionAgent) else None
    if isinstance(network, Network):
        kind, result = "network", _network(steps, network)
    else:
        kind, result = "table", _lookup(steps, *_rows(agent))
    steps.nodes.append(helper.make_node("Identity", [result], ["probabilities"]))
    inputs = [
        helper.make_tensor_value_info("observations", TensorProto.FLOAT, ["batch", game.observation_size]),
        helper.make_tensor_value_info("masks", TensorProto.INT8, ["batch", len(game.actions)]),
    ]
    output = helper.make_tensor_value_info("probabilities", TensorProto.FLOAT, ["batch", len(game.actions)])
    model = helper.make_model(
        helper.make_graph(steps.nodes, "policy", inputs, [output], steps.constants),
        opset_imports=[helper.make_opsetid("", OPSET)],
        ir_version=IR_VERSION,
        producer_name="flyer-env",
        producer_version=flyer_env.__version__,
    )
    fields = [field._asdict() for field in game.fields]
    facts = about(agent, FORMAT_VERSION) | {"kind": kind, "actions": game.actions, "fields": fields}
    helper.set_model_props(
        model, {name: fact if isinstance(fact, str) else json.dumps(fact) for name, fact in facts.items()}
    )
    return model


class _Steps:
    """Collects a graph's nodes. Each call returns the name of its result."""

    def __init__(self) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def __call__(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"{operator.lower()}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [name], **attributes))
        return name

    def constant(self, values: ArrayLike, dtype: type = np.float32) -> str:
        name = f"constant_{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(values, dtype), name))
        return name

    def row_sums(self, rows: str) -> str:
        return self("ReduceSum", rows, self.constant([1], np.int64))


def _network(step: _Steps, network: Network) -> str:
    signal = "observations"
    for depth, (weights, biases) in enumerate(network.layers):
        if depth:
            signal = step(network.activation.title(), signal)
        signal = step("Gemm", signal, step.constant(weights), step.constant(biases), transB=1)
    logits = step("Where", step("Cast", "masks", to=TensorProto.BOOL), signal, step.constant(-np.inf))
    return step("Softmax", logits, axis=1)


def _lookup(step: _Steps, keys: NDArray[np.float32], mixes: NDArray[np.float64]) -> str:
    """The mix stored for each observation, or NaN where there is a choice to make in one that is not stored."""
    stored = step.constant(keys)
    # The nearest key k has the greatest x·k − |k|²/2. Single precision would confuse keys that are close.
    precise = [step("Cast", rows, to=TensorProto.DOUBLE) for rows in ("observations", stored)]
    offsets = step.constant(-np.square(keys, dtype=np.float64).sum(axis=1) / 2, np.float64)
    nearest = step("ArgMax", step("Gemm", *precise, offsets, transB=1), axis=1, keepdims=0)
    error = step("ReduceMax", step("Abs", step("Sub", "observations", step("Gather", stored, nearest))), axes=[1])
    known = step("Less", error, step.constant(10.0**-DECIMALS))
    mix = step("Where", known, step("Gather", step.constant(mixes), nearest), step.constant(np.nan))
    return _within_masks(step, mix)


def _within_masks(step: _Steps, mix: str) -> str:
    """Spreads any chance of an illegal action evenly over the legal ones, as `Agent.mixes` does."""
    legal = step("Cast", "masks", to=TensorProto.FLOAT)
    count = step.row_sums(legal)
    illegal = step.row_sums(step("Mul", mix, step("Sub", step.constant(1), legal)))
    spread = step("Mul", step("Add", mix, step("Div", illegal, count)), legal)
    return step("Where", step("Greater", count, step.constant(1)), spread, legal)


def _rows(agent: Agent) -> tuple[NDArray[np.float32], NDArray[np.float64]]:
    """Each distinct observation in which there is a choice, and the agent's mix in it."""
    graph = graph_of(agent.game)
    nodes, seats = graph.decisions
    if not len(nodes):
        raise InputError(f"{agent.game.title} has no decision, so there is no policy to export")
    if len(nodes) > MAX_DECISIONS:
        raise TooLargeError(
            f"{agent.game.title} has {len(nodes):,} decisions, and an ONNX lookup table holds {MAX_DECISIONS:,}; "
            "use --format json, or export a trained network"
        )
    observations, mixes = graph.observations[nodes, seats], agent.table()[nodes, seats]
    _, first, group = np.unique(observations.round(DECIMALS), axis=0, return_index=True, return_inverse=True)
    twins = first[group.ravel()]
    if len(clashes := np.flatnonzero(np.abs(mixes - mixes[twins]).max(axis=1) > 1e-6)):
        one, other = (agent.game.public_state(graph.states[nodes[row]]) for row in (twins[clashes[0]], clashes[0]))
        raise InputError(
            "this agent plays differently in states that have the same observation, so no ONNX model can match it; "
            f"use --format json. Two such states are {json.dumps(one):.200} and {json.dumps(other):.200}"
        )
    return observations[first], mixes[first]
