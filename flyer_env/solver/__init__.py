"""Exact equilibria: of one table, and of a whole game."""

from flyer_env.solver.matrix import Equilibrium, solve_matrices, solve_matrix
from flyer_env.solver.solution import Choice, Solution, Table, solution_of

__all__ = ["Choice", "Equilibrium", "Solution", "Table", "solution_of", "solve_matrices", "solve_matrix"]
