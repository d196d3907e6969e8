"""Rules of thumb: take the Order whose attack gains most for what it risks, and then the best attack."""

from __future__ import annotations

from functools import reduce

import numpy as np

from flyer_env.games.orders.hints import Hints
from flyer_env.games.orders.state import Order, Place, State
from flyer_env.games.orders.turn import ATTACKING_ORDERS, Choices, Move

COVER = 0.5
"""The share of the danger to a friend that an escort is taken to remove."""


def choose(hints: Hints, state: State, choices: Choices) -> Order | Move | None:
    """None holds fire."""
    units = state.units
    gains = {move: hints.gain(move, units[move.attacker], units[move.enemy]) for move in choices.attacks}
    if not choices.orders:
        best = max(gains, key=gains.__getitem__)
        return best if gains[best] > 0 else None
    scores = {order: order_score(hints, state, choices.flyer, order) for order in choices.orders}
    for move, gain in sorted(gains.items(), key=lambda item: -item[1]):
        if bombs(hints, state, choices, move, gain, max(scores.values())):
            return move
    return max(scores, key=scores.__getitem__)


# Given hints that are arrays, these two answer for many states at once.


def bombs(hints: Hints, state: State, choices: Choices, run: Move, gain: float, best_order: float) -> bool:
    """Whether a bombing run is worth more than the Order that the flyer would take instead."""
    risk, units = _risk(hints, state), state.units
    if run.attacker != choices.flyer:
        best_order = -risk * hints.exposure(units, run.attacker, Order.EVASIVE_ACTION)
    return gain - risk * hints.exposure(units, run.attacker, Order.GROUND_ATTACK) > best_order


def order_score(hints: Hints, state: State, flyer: int, order: Order) -> float:
    forces, units, risk = hints.forces, state.units, _risk(hints, state)
    total = -risk * hints.exposure(units, flyer, order)
    if order is Order.DISENGAGE:  # it may never come back, and is then as good as destroyed
        return total - hints.stake(flyer, units[flyer]) * (1 / 3) ** (hints.turns.last_turn - state.turn)
    if order in ATTACKING_ORDERS:
        total = total + hints.of_order(state, flyer, order)
    troops = forces.flyers[flyer].passengers
    if order is Order.HOVER and troops and not units[flyer].unloaded:
        total = total + troops.landing_points / forces.larger_points
    if order is Order.ESCORT:
        wards = [
            hints.exposure(units, friend, units[friend].order or Order.GROUND_ATTACK)
            for friend in forces.side_flyers[state.side]
            if friend != flyer and units[friend].place is Place.TABLE and units[friend].order is not Order.ESCORT
        ]
        total = total + risk * COVER * (reduce(np.maximum, wards) if wards else 0.0)
    return total


def _risk(hints: Hints, state: State) -> float:
    """An even share of the enemy's fire, unless no enemy turn is left."""
    last_word = (state.turn, state.side) == (hints.turns.last_turn, 1)
    return 0.0 if last_word else 1 / len(hints.forces.sides[state.side])
