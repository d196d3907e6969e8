"""Exact solutions: a game's states listed in flat arrays, its equilibrium, and how a policy measures up to it."""

from flyer_env.exact.arrays import Arrays
from flyer_env.exact.graph import MAX_STATES, Graph, graph_of, is_small, is_solvable
from flyer_env.exact.matrix.solve import solve_matrices, solve_matrix
from flyer_env.exact.solution import Choice, Solution, Table, solution_of
from flyer_env.exact.solver import concessions, solver_of

__all__ = [
    "MAX_STATES",
    "Arrays",
    "Choice",
    "Graph",
    "Solution",
    "Table",
    "concessions",
    "graph_of",
    "is_small",
    "is_solvable",
    "solution_of",
    "solve_matrices",
    "solve_matrix",
    "solver_of",
]
