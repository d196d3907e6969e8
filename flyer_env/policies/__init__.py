"""Agents: the built-in ones, saved ones, and users' own."""

from flyer_env.policies.agent import Agent, Decisions
from flyer_env.policies.basic import TableAgent, best_response
from flyer_env.policies.loading import BUILT_IN, AgentSource, Maker, is_built_in, make_agent
from flyer_env.policies.saved import Network, SavedAgent

__all__ = [
    "BUILT_IN",
    "Agent",
    "AgentSource",
    "Decisions",
    "Maker",
    "Network",
    "SavedAgent",
    "TableAgent",
    "best_response",
    "is_built_in",
    "make_agent",
]
