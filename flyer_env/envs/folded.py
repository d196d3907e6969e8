"""The fast path of the vector environment: a small game against a fixed opponent.

The opponent's picks, the dice, the steps where the learner waits, the replacing of an illegal action and the reset are
all folded into one Markov chain. A step is then one draw and one copy of an observation.

A *view* is `2 × node + seat`. A *place* is `2 × view + paid`, where `paid` marks an ending that a step has reported.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from flyer_env.envs.arenas import ListedArena
from flyer_env.envs.lineup import RANDOM_SEAT
from flyer_env.envs.sampling import Lotteries, Streams, draw, lotteries, random_bits
from flyer_env.exact.arrays import Floats, Indices
from flyer_env.jit import copy_row, kernel

Rows = NDArray[np.float32]
Masks = NDArray[np.int8]

RESTART = 0
"""The lottery that begins a game."""


class Chain(NamedTuple):
    lottery: Indices
    """By place and action. Its prizes are places."""
    lotteries: Lotteries
    reward: Floats
    """By place."""
    observations: Rows
    """By view."""
    masks: Masks


def fold(arena: ListedArena, opponent: Floats, seat: int) -> Chain:
    """`opponent` is its chances by node, seat and action; `seat` is the learner's."""
    masks = arena.every_mask.reshape(-1, arena.every_mask.shape[2])
    views = len(masks)
    over = np.repeat(arena.arrays.choices[:, 0] == 0, 2)
    seated = np.tile([seat != 1, seat != 0], views // 2)
    acting_view, action = np.nonzero(masks * (seated & ~over)[:, None])
    after_action = _after_actions(arena, opponent, acting_view, action)

    shares = 1 / masks.sum(axis=1)[acting_view]
    after_any = _matrix(shares, acting_view, np.arange(len(action)), (views, len(action))) @ after_action
    after_any += sparse.diags_array(over * 1.0)
    after_restart = sparse.csr_array([np.repeat(arena.start_chances, 2) * seated / (2 if seat == RANDOM_SEAT else 1)])
    chances = sparse.vstack([after_restart, after_any, after_action], format="csr")

    wait = arena.lineup.first.wait
    waiting = (masks.sum(axis=1) == 1) & (masks.argmax(axis=1) == wait) & ~over
    skip = sparse.diags_array(waiting * 1.0) @ after_any + sparse.diags_array(~waiting * 1.0)
    while waiting[chances.indices].any():
        chances = chances @ skip
        chances.eliminate_zeros()

    paid = over[chances.indices]
    paid[: chances.indptr[RESTART + 1]] = False
    lottery = np.full((views, 2, masks.shape[1]), RESTART, np.int32)
    lottery[:, 0] = 1 + np.arange(views)[:, None]
    lottery[acting_view, 0, action] = 1 + views + np.arange(len(action))
    return Chain(
        lottery.reshape(2 * views, -1),
        lotteries(chances.indptr, 2 * chances.indices + paid, chances.data),
        np.outer(arena.arrays.payoff, [0, 1, 0, -1]).ravel() + 0.0,
        arena.every_observation.reshape(views, -1),
        masks,
    )


def _matrix(
    values: Floats, rows: NDArray[np.intp], columns: NDArray[np.intp], shape: tuple[int, int]
) -> sparse.csr_array:
    matrix = sparse.csr_array((values, (rows, columns)), shape=shape)
    matrix.eliminate_zeros()
    return matrix


def _after_actions(
    arena: ListedArena, opponent: Floats, views: NDArray[np.intp], actions: NDArray[np.intp]
) -> sparse.csr_array:
    """For each view and legal action, the chance of each view one step later."""
    game = arena.arrays
    rank = np.cumsum(arena.every_mask, axis=2, dtype=np.int16) - 1
    nodes, seats = np.divmod(views, 2)
    rows, replies = np.nonzero(arena.every_mask[nodes, 1 - seats])
    nodes, seats, actions = nodes[rows], seats[rows], actions[rows]
    first, second = np.where(seats, replies, actions), np.where(seats, actions, replies)
    cells = game.first_cell[nodes] + rank[nodes, 0, first] * game.choices[nodes, 1] + rank[nodes, 1, second]
    count = len(game.first_outcome) - 1
    to_lottery = _matrix(
        opponent[nodes, 1 - seats, replies], rows, 2 * game.lottery[cells] + seats, (len(views), 2 * count)
    )
    outcomes = sparse.csr_array((game.chance, game.successor, game.first_outcome), shape=(count, len(game.payoff)))
    return to_lottery @ sparse.kron(outcomes, sparse.eye_array(2), format="csr")


class Games(NamedTuple):
    """Where each game stands."""

    nodes: Indices
    seats: NDArray[np.int8]
    paid: NDArray[np.bool_]
    streams: Streams


class Results(NamedTuple):
    observations: Rows
    masks: Masks
    rewards: Floats
    ended: NDArray[np.bool_]
    illegal: NDArray[np.bool_]
    final_views: Indices
    """Before any reset in the same step."""


@kernel
def step(
    chain: Chain, games: Games, actions: NDArray[np.int64], same_step: bool, out: Results, start: int, stop: int
) -> None:
    """Several short loops run faster than one long one: some vectorise, and the rest overlap their lookups."""
    lottery, (first_slot, slots), reward, observations, masks = chain
    nodes, seats, paid, streams = games
    new_observations, new_masks, rewards, ended, illegal, final_views = out
    first, size = np.uint64(start), np.uint64(stop - start)
    places, bits = np.empty(size, np.int32), np.empty(size, np.uint64)
    for row in range(size):
        game = first + row
        view, action = np.uint64(2 * nodes[game] + seats[game]), np.uint64(actions[game])
        illegal[game] = (masks[view, action] | paid[game]) == 0
        places[row] = lottery[np.uint64(2) * view + np.uint64(paid[game]), action]
    for row in range(size):
        bits[row] = random_bits(streams, first + row)
    for row in range(size):
        places[row] = draw(first_slot, slots, places[row], bits[row])
    for row in range(size):
        game, place = first + row, places[row]
        rewards[game], ended[game], final_views[game] = reward[np.uint64(place)], place & 1, place >> 1
    if same_step:
        for row in range(size):
            fresh = draw(first_slot, slots, RESTART, random_bits(streams, first + row))
            places[row] = fresh if places[row] & 1 else places[row]
    for row in range(size):
        game, place = first + row, places[row]
        nodes[game], seats[game], paid[game] = place >> 2, (place >> 1) & 1, place & 1
    for index in range(stop - start):
        shown: Any = np.int64(places[index] >> 1)
        copy_row(observations, shown, new_observations, start + index, 16)
        copy_row(masks, shown, new_masks, start + index, 16)
