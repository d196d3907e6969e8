"""Straying from the equilibrium within a bound on exploitability: the restricted Nash response to a habit."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import numpy as np

from flyer_env.exact.arrays import Arrays, Floats
from flyer_env.exact.induction import TIE, table_at
from flyer_env.exact.matrix.small_tables import solve_small
from flyer_env.exact.solution import Solution
from flyer_env.jit import kernel


def blend(safe: Floats, bold: Floats, share: float | Floats) -> Floats:
    return (1 - share) * safe + share * bold


def furthest_within(
    limit: float, solution: Solution, seat: int, policy_at: Callable[[float], Floats], halvings: int
) -> tuple[Floats, Floats]:
    """On a path from `policy_at(0)`, which must be within the limit, to `policy_at(1)`: a policy that concedes at most
    the limit in this seat, and one just beyond it that concedes more. If the end is within the limit, both are the end.
    """
    beyond = policy_at(1.0)
    if solution.concedes(beyond, seat) <= limit:
        return beyond, beyond
    within, low, high = policy_at(0.0), 0.0, 1.0
    for _ in range(halvings):
        middle = (low + high) / 2
        policy = policy_at(middle)
        if solution.concedes(policy, seat) <= limit:
            within, low = policy, middle
        else:
            beyond, high = policy, middle
    return within, beyond


def safe_reply(solution: Solution, habit: Floats, seat: int, bound: float, most_trust: float = 1.0) -> Floats:
    """A reply to the other seat's `habit` that concedes at most `bound`. Both are by node, seat and action."""

    def trusting(share: float) -> Floats:
        if not share:
            return solution.policy
        return _restricted_reply(solution.graph.arrays, solution.policy, habit, seat, share * most_trust)

    bound = max(bound, TIE)  # or rounding would forbid even the gains that risk nothing
    safe, bold = furthest_within(bound, solution, seat, trusting, halvings=6)
    # Replies change in jumps as trust grows, so what is left of the bound is spent on the way to a bolder one. The very
    # next jump may take all of the risk at one distance, where a later one takes it at several for more gain.
    bolder = bold, trusting(0.5), trusting(1.0)
    replies = (furthest_within(bound, solution, seat, partial(blend, safe, each), halvings=10)[0] for each in bolder)
    return max(
        (*replies, solution.policy), key=lambda reply: (1 - 2 * seat) * solution.payoff(facing(reply, habit, seat))
    )


def facing(own: Floats, other: Floats, seat: int) -> Floats:
    """One policy in this seat, and the other in the other."""
    both = other.copy()
    both[:, seat] = own[:, seat]
    return both


@kernel
def _restricted_reply(game: Arrays, equilibrium: Floats, habit: Floats, seat: int, trust: float) -> Floats:
    """At each node, the best mix if the other seat keeps its habit with chance `trust`, and otherwise does its worst.

    `hoped` and `feared` are what a node is then worth to this seat in those two cases.
    """
    policy, other = equilibrium.copy(), 1 - seat
    hoped, feared = game.payoff * (1 - 2 * seat), game.payoff * (1 - 2 * seat)
    mix = np.empty(game.actions.shape[2])
    for node in range(len(hoped) - 1, -1, -1):
        rows, columns = game.choices[node, seat], game.choices[node, other]
        if rows == 0:
            continue
        hopes, fears = _own_table(game, hoped, node, seat), _own_table(game, feared, node, seat)
        gains, table = np.zeros(rows), np.empty((rows, columns))
        for row in range(rows):
            for column in range(columns):
                gains[row] += hopes[row, column] * habit[node, other, game.actions[node, other, column]]
            for column in range(columns):
                table[row, column] = trust * gains[row] + (1 - trust) * fears[row, column]
            mix[row] = equilibrium[node, seat, game.actions[node, seat, row]]
        _improve(mix, table, trust)
        worst = np.zeros(columns)
        hoped[node] = 0.0
        for row in range(rows):
            policy[node, seat, game.actions[node, seat, row]] = mix[row]
            hoped[node] += mix[row] * gains[row]
            for column in range(columns):
                worst[column] += mix[row] * fears[row, column]
        feared[node] = worst.min()
    return policy


@kernel
def _own_table(game: Arrays, values: Floats, node: int, seat: int) -> Floats:
    """A node's table with this seat's actions as its rows."""
    table = table_at(game, values, node)
    return table.T.copy() if seat else table


@kernel
def _improve(mix: Floats, table: Floats, trust: float) -> None:
    """Turns the equilibrium's mix into the rows' best for this table. Past 3×3, it moves toward the safest row."""
    rows, columns = table.shape
    if min(rows, columns) > 1 and max(rows, columns) <= 3:
        solve_small(table[:rows, :columns], TIE, mix, np.empty(3))
        return
    safest, step = 0, 1.0 if columns == 1 else trust
    for row in range(rows):
        mix[row] *= 1 - step
        if table[row].min() > table[safest].min():
            safest = row
    mix[safest] += step
