"""An agent as an ONNX model: `observations` and `masks` in, `probabilities` out."""

from __future__ import annotations

import json

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto, TensorProto, helper

import flyer_env
from flyer_app.exports.about import about
from flyer_app.exports.onnx_steps import Steps, Traced
from flyer_env.errors import InputError, TooLargeError
from flyer_env.exact import graph_of
from flyer_env.opponents import Agent, Network
from flyer_env.opponents.actor_critic import POLICY, ActorCritic, features, scores
from flyer_env.opponents.adapters import FunctionAgent
from flyer_env.opponents.wiring import LEAST_WORTH, Inputs, Wiring

FORMAT_VERSION = 1
OPSET, IR_VERSION = 17, 8
"""Old enough for any runtime since 2022."""
MAX_DECISIONS = 50_000
"""A lookup compares an observation with every decision's."""
DECIMALS = 5
"""Observations that agree this far are the same one."""


def network_of(agent: Agent) -> Network | ActorCritic | None:
    """None for an agent that is exported as a table."""
    player = agent.function if isinstance(agent, FunctionAgent) else agent
    return player if isinstance(player, Network | ActorCritic) else None


def onnx_model(agent: Agent) -> ModelProto:
    """A saved network is written as it is. Any other agent becomes a lookup table, for its own matchup alone."""
    game, steps, network = agent.game, Steps(), network_of(agent)
    if isinstance(network, Network):
        kind, result = "network", _softmax(steps, _perceptron(steps, network))
    elif isinstance(network, ActorCritic):
        kind, result = "network", _softmax(steps, _actor(steps, network))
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


def _perceptron(step: Steps, network: Network) -> str:
    signal = "observations"
    for depth, (weights, biases) in enumerate(network.layers):
        if depth:
            signal = step(network.activation.title(), signal)
        signal = step("Gemm", signal, step.constant(weights), step.constant(biases), transB=1)
    return signal


def _actor(step: Steps, agent: ActorCritic) -> str:
    """The network's own code is traced, so the two cannot differ."""
    inputs = _inputs(Traced(step, "observations"), agent.wiring)
    seen = features(agent.weights, inputs, lambda signal: signal.then("Relu"))
    logits: Traced = scores(agent.weights, POLICY, seen, inputs, agent.wiring.links, Traced)
    return logits.name


def _inputs(observations: Traced, wiring: Wiring) -> Inputs:
    """As `Wiring.inputs`."""

    def read(places: NDArray[np.intp]) -> Traced:
        return (observations.take(places.clip(0), axis=1) * (places >= 0)).then("Transpose", perm=(1, 0, 2))

    def share(block: str, rows: Traced) -> Traced:
        if block in wiring.summed:
            return rows.take(wiring.worth[block], axis=2) if block in wiring.worth else rows.sum(2) * 0 + 1
        counts = rows.take(wiring.worth[block], axis=2) if block in wiring.worth else (rows * rows).sum(2).then("Sign")
        return counts.then("Div", counts.sum(0).then("Max", LEAST_WORTH))

    rows = {block: read(places) for block, places in wiring.rows.items()}
    actors = [(rows[block].take([at], axis=2) * rows[block]).sum(0) for block, at in wiring.acting.items()]
    situation = Traced.concatenate([read(wiring.situation).sum(0), *actors], 1)
    return Inputs(
        situation, rows, {block: share(block, each) for block, each in rows.items()}, read(wiring.hints), None
    )


def _softmax(step: Steps, logits: str) -> str:
    legal = step("Where", step("Cast", "masks", to=TensorProto.BOOL), logits, step.constant(-np.inf))
    return step("Softmax", legal, axis=1)


def _lookup(step: Steps, keys: NDArray[np.float32], mixes: NDArray[np.float64]) -> str:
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


def _within_masks(step: Steps, mix: str) -> str:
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
