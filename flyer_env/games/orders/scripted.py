"""Rules of thumb: take the Order whose attack gains most for what it risks, and then the best attack."""

from __future__ import annotations

from flyer_env.games.orders.prospects import Prospects
from flyer_env.games.orders.state import Order, Place, State
from flyer_env.games.orders.turn import ATTACKING_ORDERS, Choices, Move

COVER = 0.5
"""The share of the danger to a friend that an escort is taken to remove."""


def choose(prospects: Prospects, state: State, choices: Choices) -> Order | Move | None:
    """None holds fire."""
    units = state.units
    gains = {move: prospects.gain(move, units[move.attacker], units[move.enemy]) for move in choices.attacks}
    if not choices.orders:
        best = max(gains, key=gains.__getitem__)
        return best if gains[best] > 0 else None
    last_word = (state.turn, state.side) == (prospects.turns.last_turn, 1)
    risk = 0.0 if last_word else 1 / len(prospects.forces.sides[state.side])  # an even share of the enemy's fire
    for move, gain in sorted(gains.items(), key=lambda item: -item[1]):
        worth = gain - risk * prospects.exposure(units, move.attacker, Order.GROUND_ATTACK)
        if move.attacker == choices.flyer:
            rival = max(_worth(prospects, state, move.attacker, order, risk) for order in choices.orders)
        else:
            rival = -risk * prospects.exposure(units, move.attacker, Order.EVASIVE_ACTION)
        if worth > rival:
            return move
    return max(choices.orders, key=lambda order: _worth(prospects, state, choices.flyer, order, risk))


def _worth(prospects: Prospects, state: State, flyer: int, order: Order, risk: float) -> float:
    forces, units = prospects.forces, state.units
    worth = -risk * prospects.exposure(units, flyer, order)
    if order is Order.DISENGAGE:  # it may never come back, and is then as good as destroyed
        return worth - prospects.stake(flyer, units[flyer]) * (1 / 3) ** (prospects.turns.last_turn - state.turn)
    if order in ATTACKING_ORDERS:
        worth += prospects.of_order(state, flyer, order)
    troops = forces.flyers[flyer].passengers
    if order is Order.HOVER and troops and not units[flyer].unloaded:
        worth += troops.landing_points / forces.larger_points
    if order is Order.ESCORT:
        wards = (
            prospects.exposure(units, friend, units[friend].order or Order.GROUND_ATTACK)
            for friend in forces.side_flyers[state.side]
            if friend != flyer and units[friend].place is Place.TABLE and units[friend].order is not Order.ESCORT
        )
        worth += risk * COVER * max(wards, default=0.0)
    return worth
