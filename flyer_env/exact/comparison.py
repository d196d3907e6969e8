"""An agent's mixes beside the equilibrium's, table by table."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from flyer_env.exact.arrays import Floats
from flyer_env.exact.induction import TIE
from flyer_env.exact.solution import Solution, Table
from flyer_env.games.base import SEATS

BASELINES = "uniform", "blind"
"""The agents beside which an exploitability is shown."""


class Mix(NamedTuple):
    """One seat's mix at one table."""

    played: Floats
    nash: Floats
    concedes: float
    """What the best pick against it gains, if both seats play perfectly afterwards."""
    distance: float
    """The least share of picks that must change to make it an equilibrium mix: any, not only the one shown."""


def compare(solution: Solution, policy: Floats, table: Table) -> tuple[Mix, ...]:
    """Both seats' mixes at a table. `policy` is by node, seat and action."""
    mixes = []
    for seat, nash in zip(SEATS, (table.row, table.column), strict=True):
        played = policy[table.node, seat, solution.graph.legal(table.node, seat)]
        margins = (table.matrix - table.value).T if seat == 0 else table.value - table.matrix
        concedes = max(0.0, -float((margins @ played).min()))
        distance = float(np.abs(played - nash).sum() / 2) if table.unique else _distance_to_optimal(played, margins)
        mixes.append(Mix(played, nash, concedes, distance))
    return tuple(mixes)


def _distance_to_optimal(played: Floats, margins: Floats) -> float:
    """The least chance added to picks, over the mixes `played + added − removed` whose margins are all at least 0."""
    from scipy.optimize import linprog

    if (margins @ played).min() >= -TIE:
        return 0.0
    margins, ones = (margins + TIE) / np.abs(margins).max(), np.ones(len(played))
    solved = linprog(
        np.r_[ones, 0 * ones],
        A_ub=np.c_[-margins, margins],
        b_ub=margins @ played,
        A_eq=[np.r_[ones, -ones]],
        b_eq=[0],
        bounds=[(0, None)] * len(played) + [(0, chance) for chance in played],
    )
    return float(solved.fun)
