"""Sweeps over a compiled game. A cell is worth the mean of what follows it, so values are filled in from the end.

A policy is an array of chances by node, seat and action. Values are always the first seat's.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from flyer_env.exact.arrays import Arrays, Floats, Indices
from flyer_env.exact.matrix.small_tables import solve_small
from flyer_env.exact.matrix.solve import solve_matrix
from flyer_env.jit import inlined, kernel

TIE = 1e-12
NOBODY = -1


@inlined
def _fill_table(game: Arrays, values: Floats, node: int, table: Floats) -> None:
    columns = game.choices[node, 1]
    for row in range(game.choices[node, 0]):
        for column in range(columns):
            lottery = game.lottery[game.first_cell[node] + row * columns + column]
            value = 0.0
            for outcome in range(game.first_outcome[lottery], game.first_outcome[lottery + 1]):
                value += game.chance[outcome] * values[game.successor[outcome]]
            table[row, column] = value


@kernel
def table_at(game: Arrays, values: Floats, node: int) -> Floats:
    """A node's payoff matrix over its legal actions, given what the later nodes are worth."""
    table = np.empty((game.choices[node, 0], game.choices[node, 1]))
    _fill_table(game, values, node, table)
    return table


def equilibrium(game: Arrays, action_count: int) -> tuple[Floats, Floats, NDArray[np.bool_]]:
    """The values, the policy, and whether each node's equilibrium is unique."""
    values, unique = game.payoff.copy(), np.ones(len(game.payoff), np.bool_)
    policy = np.zeros((len(values), 2, action_count))
    node = len(values)
    while (node := _solve_back_from(game, node - 1, values, policy, unique)) >= 0:
        solved = solve_matrix(table_at(game, values, node), TIE)
        values[node], unique[node] = solved.value, solved.unique
        for seat, mix in enumerate((solved.row, solved.column)):
            policy[node, seat, game.actions[node, seat, : len(mix)]] = mix
    return values, policy, unique


@kernel
def _solve_back_from(game: Arrays, last: int, values: Floats, policy: Floats, unique: NDArray[np.bool_]) -> int:
    """Stops at the first node whose table needs the general solver, and returns it; or −1 when all are solved."""
    widest = game.actions.shape[2]
    table, mixes = np.empty((widest, widest)), np.empty((2, widest))
    for node in range(last, -1, -1):
        rows, columns = game.choices[node, 0], game.choices[node, 1]
        if rows == 0:
            continue
        if min(rows, columns) > 1 and max(rows, columns) > 3:
            return node
        _fill_table(game, values, node, table)
        if min(rows, columns) == 1:
            values[node], unique[node] = _solve_choice(table, rows, columns, mixes)
        else:
            values[node], unique[node] = solve_small(table[:rows, :columns], TIE, mixes[0], mixes[1])
        for seat in range(2):
            for rank in range(game.choices[node, seat]):
                policy[node, seat, game.actions[node, seat, rank]] = mixes[seat, rank]
    return -1


@kernel
def _solve_choice(table: Floats, rows: int, columns: int, mixes: Floats) -> tuple[float, bool]:
    """One seat chooses, and splits evenly among its best actions."""
    seat, sign, count = (0, 1.0, rows) if columns == 1 else (1, -1.0, columns)
    values = table[:, 0] if seat == 0 else table[0, :]
    best, ties = -np.inf, 0
    for rank in range(count):
        best = max(best, sign * values[rank])
    for rank in range(count):
        ties += int(sign * values[rank] >= best - TIE)
    for rank in range(count):
        mixes[seat, rank] = (sign * values[rank] >= best - TIE) / ties
    mixes[1 - seat, 0] = 1.0
    return sign * best, ties == 1


@kernel
def evaluate(game: Arrays, policy: Floats, responder: int) -> tuple[Floats, Floats]:
    """What each node, and each action at it, is worth when both seats follow the policy.

    If `responder` is a seat rather than `NOBODY`, that seat takes its best action at every node instead.
    """
    values, action_values = game.payoff.copy(), np.zeros(policy.shape)
    table = np.empty((game.actions.shape[2], game.actions.shape[2]))
    for node in range(len(values) - 1, -1, -1):
        if game.choices[node, 0] == 0:
            continue
        _fill_table(game, values, node, table)
        for row in range(game.choices[node, 0]):
            for column in range(game.choices[node, 1]):
                first, second = game.actions[node, 0, row], game.actions[node, 1, column]
                action_values[node, 0, first] += policy[node, 1, second] * table[row, column]
                action_values[node, 1, second] += policy[node, 0, first] * table[row, column]
        seat = max(responder, 0)
        sign, mean, best = 1.0 - 2 * seat, 0.0, -np.inf
        for rank in range(game.choices[node, seat]):
            action = game.actions[node, seat, rank]
            mean += policy[node, seat, action] * action_values[node, seat, action]
            best = max(best, sign * action_values[node, seat, action])
        values[node] = mean if responder == NOBODY else sign * best
    return values, action_values


@kernel
def equilibrium_means(game: Arrays, action_count: int, endings: Indices, scores: Floats) -> Floats:
    """Solves one game many times: in each row of `endings`, its last nodes are given those rows of `scores`.

    The first score is the payoff. It returns each score's mean under each equilibrium. Tables are at most 3 × 3.
    """
    nodes, first = len(game.payoff), len(game.payoff) - endings.shape[1]
    values, policy, unique = np.zeros(nodes), np.zeros((nodes, 2, action_count)), np.ones(nodes, np.bool_)
    means = np.zeros((len(endings), scores.shape[1]))
    for row in range(len(endings)):
        for node in range(first, nodes):
            values[node] = scores[endings[row, node - first], 0]
        _solve_back_from(game, first - 1, values, policy, unique)
        means[row, 0], reached = values[0], reach(game, policy)
        for node in range(first, nodes):
            for score in range(1, scores.shape[1]):
                means[row, score] += reached[node] * scores[endings[row, node - first], score]
    return means


@kernel
def reach(game: Arrays, policy: Floats) -> Floats:
    """The chance that play from node 0 passes through each node."""
    reached = np.zeros(len(game.payoff))
    reached[0] = 1.0
    for node in range(len(reached)):
        columns = game.choices[node, 1]
        for row in range(game.choices[node, 0]):
            for column in range(columns):
                played = policy[node, 0, game.actions[node, 0, row]] * policy[node, 1, game.actions[node, 1, column]]
                if played * reached[node] == 0:
                    continue
                lottery = game.lottery[game.first_cell[node] + row * columns + column]
                for outcome in range(game.first_outcome[lottery], game.first_outcome[lottery + 1]):
                    reached[game.successor[outcome]] += reached[node] * played * game.chance[outcome]
    return reached
