"""A game small enough to list, compiled to flat arrays that kernels can step and solve."""

from flyer_env.graph.arrays import Arrays
from flyer_env.graph.compile import MAX_STATES, Graph, graph_of, is_small, is_solvable

__all__ = ["MAX_STATES", "Arrays", "Graph", "graph_of", "is_small", "is_solvable"]
