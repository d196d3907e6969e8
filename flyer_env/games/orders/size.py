"""An upper bound on a scenario's states, from the number of ways in which each unit can stand."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import compress
from math import comb, prod
from typing import NamedTuple

from flyer_env.games.orders.forces import Forces
from flyer_env.games.orders.state import Order, Phase, Unit
from flyer_env.games.orders.turn import NEEDING_A_TARGET, Turns
from flyer_env.games.orders.units import Flyer, Ground, Profile, is_squad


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


def count_bodies(profile: Profile) -> tuple[int, int]:
    """How many ways it can be damaged and not destroyed: in all, and without being Shaken. It lists none of them."""
    stores = [weapon.is_store for weapon in profile.weapons]
    loadouts = sum(
        prod(count + 1 for count in compress(carried(profile, life + 1), stores)) for life in range(profile.life)
    )
    if not profile.armour:
        return loadouts, loadouts
    loadouts *= 1 + sum(weapon.count for weapon in profile.weapons if not weapon.is_store)  # they go in a fixed order
    steady = loadouts * len(drives := drive_states(profile))
    if profile.structure_points > 1:  # on average half of its weapons work, and any number of those may be silenced
        return steady + steady * sum(weapon.count for weapon in profile.weapons) // 2, steady
    return 2 * steady - len(drives), steady


def carried(profile: Profile, life: int) -> tuple[int, ...]:
    if isinstance(profile, Ground) and is_squad(profile):
        return profile.weapons_carried(life)
    return tuple(weapon.count for weapon in profile.weapons)


def drive_states(profile: Profile) -> list[tuple[bool, int]]:
    """What `immobilised` and `drive_damage` can be."""
    on_the_ground = isinstance(profile, Ground) and profile.is_vehicle
    if profile.structure_points > 1:
        return [(False, damage) for damage in range(2 + on_the_ground)]
    return [(False, 0), (True, 0)][: 1 + on_the_ground]


def _ways(forces: Forces, turns: Turns, index: int) -> Ways:
    profile, flyer = forces.profiles[index], forces.flyers.get(index)
    any_body, steady = (count * (_loads(flyer) if flyer else 1) for count in count_bodies(profile))
    armed = any_body if profile.structure_points > 1 else steady
    if not flyer:
        fires = bool(profile.weapons)
        return Ways(0, 0, any_body * fires, steady, 0, 0, 1, any_body + 1)
    orders = orders_ever(forces, turns, index)
    fighting = len(orders & {Order.INTERCEPT, Order.RAM})
    bombed = steady * bool(flyer.bombs)
    leaving = steady * (Order.DISENGAGE in orders)
    calm = steady * len(orders - {Order.INTERCEPT, Order.RAM, Order.GROUND_ATTACK})
    away = steady * (flyer.in_reserve + (Order.DISENGAGE in orders))
    stances = orders - {Order.DISENGAGE} | ({Order.GROUND_ATTACK} if bombed else set())
    return Ways(
        waiting=any_body,
        bombed=bombed,
        pending=armed * (Order.GROUND_ATTACK in orders) + any_body * (fighting + (Order.HOVER in orders)),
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
    if forces.enemy_flyers(index):
        orders.add(Order.INTERCEPT)
    return orders - set(flyer.never)


def may_hover(forces: Forces, index: int) -> bool:
    return index in forces.flyers and forces.flyers[index].can_hover
