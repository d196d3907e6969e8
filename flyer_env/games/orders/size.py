"""An upper bound on a scenario's states, from the number of ways in which each unit can stand."""

from __future__ import annotations

from collections.abc import Iterable
from math import comb, prod
from typing import NamedTuple

from flyer_env.games.orders.forces import Forces
from flyer_env.games.orders.state import Order, Phase, Unit
from flyer_env.games.orders.turn import NEEDING_A_TARGET, Turns
from flyer_env.games.orders.units import Flyer


class Ways(NamedTuple):
    """How many ways a unit can stand, at each point of its own turn and in the enemy's."""

    waiting: int
    """For its Order."""
    bombed: int
    pending: int
    """With an attack still to make."""
    quiet: int
    """With nothing to do, and no Dogfight behind it this turn."""
    fought: int
    leaving: int
    """Those of `quiet` in which it is about to Disengage."""
    absent: int
    as_enemy: int


def most_states(forces: Forces, turns: Turns) -> int:
    sides = [[_ways(forces, turns, index) for index in side] for side in forces.sides]
    a_turn = sum(
        _own_turn(forces, turns, side, sides[side]) * prod(w.as_enemy for w in sides[1 - side]) for side in (0, 1)
    )
    endings = prod(profile.life * 3 * _loads(profile) + 2 for profile in forces.flyers.values())
    endings *= prod(unit.life + 1 for unit in forces.profiles if not isinstance(unit, Flyer))
    return turns.last_turn * a_turn + endings + 1


def _own_turn(forces: Forces, turns: Turns, side: int, units: list[Ways]) -> int:
    flyers = units[: len(forces.side_flyers[side])]
    ground = prod(ways.as_enemy for ways in units[len(flyers) :])
    ordering = ground * sum(
        prod(ways.pending + ways.quiet + ways.absent for ways in flyers[:next_up])
        * flyers[next_up].waiting
        * prod(ways.waiting + ways.bombed + ways.absent for ways in flyers[next_up + 1 :])
        for next_up in range(len(flyers))
    )
    done = [ways.quiet + ways.fought + ways.absent for ways in units]
    shooting = _with_one_of([ways.pending for ways in units], done)
    targets = len(forces.side_flyers[1 - side])
    tallies = comb(max(0, len(flyers) - 1) + targets, targets)  # of how many have attacked each enemy flyer
    unfought = _with_one_of([ways.pending for ways in units], (ways.quiet for ways in units))
    leaping = prod(done) * (2 ** sum(index in forces.sides[side] for index in turns.leapers) - 1)
    staying = (count - ways.leaving for count, ways in zip(done, units, strict=True))
    parting = _with_one_of([ways.leaving for ways in units], staying)
    return int(ordering + unfought + (shooting - unfought) * tallies + leaping + parting)


def _with_one_of(special: list[int], plain: Iterable[int]) -> int:
    """The combinations in which at least one unit stands in a special way."""
    plain = list(plain)
    return prod(one + other for one, other in zip(special, plain, strict=True)) - prod(plain)


def _ways(forces: Forces, turns: Turns, index: int) -> Ways:
    profile = forces.profiles[index]
    if profile.armour:
        loadouts = prod(weapon.count + 1 for weapon in profile.weapons)
    else:
        loadouts = prod(weapon.count + 1 for weapon in profile.weapons if weapon.is_store)
    flyer = forces.flyers.get(index)
    lives = profile.life * (
        _loads(flyer) if flyer else 2 if profile.armour else 1
    )  # a ground vehicle may be Immobilised
    steady = lives * loadouts
    armed = steady - lives if profile.armour else steady * bool(profile.weapons or profile.melee)
    any_body = steady + (armed if profile.armour else 0)
    if not flyer:
        fires = bool(profile.weapons)
        return Ways(0, 0, any_body * fires, steady, 0, 0, 1, any_body + 1)
    orders = orders_ever(forces, turns, index)
    needing_guns = len(orders & {Order.INTERCEPT, Order.GROUND_ATTACK})
    fighting = len(orders & {Order.INTERCEPT, Order.RAM})
    bombed = steady * flyer.has_bombs
    leaving = steady * (Order.DISENGAGE in orders)
    calm = steady * len(orders - {Order.INTERCEPT, Order.RAM, Order.GROUND_ATTACK})
    away = steady * (flyer.in_reserve + (Order.DISENGAGE in orders))
    stances = orders - {Order.DISENGAGE} | ({Order.GROUND_ATTACK} if bombed else set())
    return Ways(
        waiting=any_body,
        bombed=bombed,
        pending=armed * needing_guns + any_body * len(orders & {Order.RAM, Order.HOVER}),
        quiet=calm + steady * (Order.GROUND_ATTACK in stances),
        fought=any_body * fighting,
        leaving=leaving,
        absent=1 + bool(flyer.passengers) + away + (any_body - steady) * bool(leaving),
        as_enemy=any_body
        * (len(stances) + bool(away) + flyer.in_reserve + (index in forces.sides[1] and flyer.order not in stances))
        + _loads(flyer),
    )


def _loads(flyer: Flyer) -> int:
    return 2 if flyer.can_unload else 1


def orders_ever(forces: Forces, turns: Turns, index: int) -> set[Order]:
    """The Orders that the flyer could take against undamaged enemies, whether they fly high or hover."""
    flyer = forces.flyers[index]
    enemies = [(enemy, forces.at_start(enemy).body) for enemy in forces.reach[index]]
    targets = [(enemy, Unit(body)) for enemy, body in enemies]
    targets += [(enemy, Unit(body, order=Order.HOVER)) for enemy, body in enemies if may_hover(forces, enemy)]
    orders = {Order.ESCORT, Order.EVASIVE_ACTION, Order.DISENGAGE, *([Order.HOVER] if flyer.can_hover else [])}
    for order in NEEDING_A_TARGET:
        unit = Unit(forces.at_start(index).body, order=order)
        if any(turns.open[Phase.SHOOTING, index, unit, enemy, target] for enemy, target in targets):
            orders.add(order)
    return orders - set(flyer.never)


def may_hover(forces: Forces, index: int) -> bool:
    return index in forces.flyers and forces.flyers[index].can_hover
