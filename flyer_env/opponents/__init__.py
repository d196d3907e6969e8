"""Agents: the built-in ones, saved ones, and users' own."""

from flyer_env.opponents.agent import Agent, Decisions
from flyer_env.opponents.basic import TableAgent, best_response
from flyer_env.opponents.loading import BUILT_IN, AgentFactory, AgentSource, is_built_in, make_agent
from flyer_env.opponents.saved import Network, SavedAgent

__all__ = [
    "BUILT_IN",
    "Agent",
    "AgentFactory",
    "AgentSource",
    "Decisions",
    "Network",
    "SavedAgent",
    "TableAgent",
    "best_response",
    "is_built_in",
    "make_agent",
]
