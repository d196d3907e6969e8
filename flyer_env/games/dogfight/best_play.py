"""How `nash` would choose, for a game that uses elective rules on its players' behalf."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from flyer_env.exact import is_solvable, solution_of
from flyer_env.exact.induction import TIE
from flyer_env.exact.matrix.small_tables import solve_small
from flyer_env.games.base import SEATS, Actions, Game


def value(game: Game[Any], state: Any, later: Mapping[Any, float]) -> float:
    """The first seat's payoff under best play, given that of every `later` state. Tables are at most 3 × 3."""
    if game.is_over(state):
        return game.payoff(state)
    rows, columns = (game.legal_actions(state, seat) for seat in SEATS)
    cells = game.cells(state, rows, columns)
    distinct = {id(odds): odds for odds in cells}
    means = {key: sum([chance * later[after] for after, chance in odds.items()]) for key, odds in distinct.items()}
    table = [means[id(odds)] for odds in cells]
    if len(rows) == 1 or len(columns) == 1:
        return (min if len(rows) == 1 else max)(table)
    worth: float = solve_small(
        np.array(table).reshape(len(rows), -1), TIE, np.empty(len(rows)), np.empty(len(columns))
    )[0]
    return worth


def can_solve(game: Game[Any]) -> bool:
    return is_solvable(game)


def actions(game: Game[Any], state: Any) -> Actions:
    """The equilibrium's, where one seat chooses alone. Of tied actions it takes the first."""
    solution = solution_of(game)
    first, second = solution.policy[solution.graph.node(state)].argmax(axis=1).tolist()
    return first, second
