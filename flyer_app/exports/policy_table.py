"""An agent's whole policy as JSON."""

from typing import Any

from flyer_app.exports.about import about
from flyer_env.exact import graph_of
from flyer_env.opponents import Agent

FORMAT_VERSION = 1


def policy_table(agent: Agent) -> dict[str, Any]:
    """One decision for each seat that has a choice, in every state that any play can reach."""
    game, graph, table = agent.game, graph_of(agent.game), agent.table()
    decisions = [
        {
            "state": game.public_state(graph.states[node]),
            "seat": game.seats[seat],
            "policy": {
                game.action_name(graph.states[node], seat, action): float(table[node, seat, action])
                for action in graph.legal(node, seat).tolist()
            },
        }
        for node, seat in zip(*(axis.tolist() for axis in graph.decisions), strict=True)
    ]
    return about(agent, FORMAT_VERSION) | {"decisions": decisions}
