"""The actions by number: the Orders, holding fire, waiting, and then each unit's attack on each enemy."""

from flyer_env.games.orders.forces import Forces
from flyer_env.games.orders.state import Order
from flyer_env.games.orders.turn import Move, Play

ORDERS = tuple(Order)
HOLD_FIRE, WAIT, FIRST_ATTACK = range(len(ORDERS), len(ORDERS) + 3)


def action_names(forces: Forces) -> tuple[str, ...]:
    numbers = range(1, forces.slots + 1)
    attacks = (f"unit_{own}_attacks_{enemy}" for own in numbers for enemy in numbers)
    return (*(order.value for order in ORDERS), "hold_fire", "wait", *attacks)


def action_of(forces: Forces, play: Play) -> int:
    if isinstance(play, Move):
        return FIRST_ATTACK + forces.slot[play.attacker] * forces.slots + forces.slot[play.enemy]
    return HOLD_FIRE if play is None else ORDERS.index(play)
