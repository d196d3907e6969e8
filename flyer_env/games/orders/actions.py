"""The actions by number: the Orders, holding fire, waiting, and then each unit's attack on each enemy.

Where a flyer has several bombs, the runs that drop them all come last.
"""

from flyer_env.games.orders.attacks import Attack
from flyer_env.games.orders.forces import Forces
from flyer_env.games.orders.state import Order
from flyer_env.games.orders.turn import Move, Play

ORDERS = tuple(Order)
HOLD_FIRE, WAIT, FIRST_ATTACK = range(len(ORDERS), len(ORDERS) + 3)


def action_names(forces: Forces) -> tuple[str, ...]:
    numbers = range(1, forces.slots + 1)
    verbs = ["attacks"] + ["drops_every_bomb_on"] * any(flyer.bombs > 1 for flyer in forces.flyers.values())
    attacks = (f"unit_{own}_{verb}_{enemy}" for verb in verbs for own in numbers for enemy in numbers)
    return (*(order.value for order in ORDERS), "hold_fire", "wait", *attacks)


def action_of(forces: Forces, play: Play) -> int:
    if isinstance(play, Move):
        row = forces.slot[play.attacker] + forces.slots * (play.attack is Attack.BOMB_ALL)
        return FIRST_ATTACK + row * forces.slots + forces.slot[play.enemy]
    return HOLD_FIRE if play is None else ORDERS.index(play)
