"""An upper estimate of the number of states of a battle in the sky alone."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from functools import reduce
from math import prod

from flyer_env.combat.exact import count_selections
from flyer_env.datasheets import Datasheet
from flyer_env.games.air_war.hangar import Hangar
from flyer_env.games.air_war.reserves import ALL_ARRIVE, ROLLING_TURNS
from flyer_env.games.base import SEATS

_COMMANDERS_DICE = 36

Ways = Counter[tuple[int, int]]
"""How many ways some flyers can stand, by how many are in Reserve and how many bear the marks of a Dogfight."""


def sky_size(hangar: Hangar) -> int:
    scenario = hangar.forces.scenario
    detached = any(force.detachment for force in scenario.forces)
    last = min(ALL_ARRIVE, scenario.turns)
    dogfight_states = hangar.most_dogfight_states()
    total = 1
    for turn in range(1, last + 1):
        before = [_side(hangar, seat, turn - 1, turn > ROLLING_TURNS[0], _conditions) for seat in SEATS]
        pairs = prod(sum(reserves * ways for reserves, ways in side.items()) for side in before)
        meetings = prod(side.total() - side[0] for side in before)
        total += 2 * pairs * dogfight_states + meetings * (3 + detached * _COMMANDERS_DICE)
        if turn < last:
            after = [_side(hangar, seat, turn, turn >= ROLLING_TURNS[0], _conditions) for seat in SEATS]
            total += prod(side.total() - side[0] for side in after) * (1 + 2 * detached)
        # Once no Dogfight can follow, there are only hull points, turns of Air Superiority and the holder's choices.
        settled = prod(_side(hangar, seat, turn, turn >= ROLLING_TURNS[0], _hull_points).total() for seat in SEATS)
        total += settled * (turn + 1) * (2 + 6 * detached)
    return total * (1 + detached)


def _side(hangar: Hangar, seat: int, fights: int, arrivals: bool, count: Callable[[Datasheet], int]) -> Counter[int]:
    """The ways that a side can stand after this many Dogfights, by how many flyers it has in Reserve."""
    flights = [_flight(hangar, flight, arrivals, count) for flight in hangar.forces.flights[seat]]
    by_reserves = Counter[int]()
    for (reserves, marked), ways in reduce(_together, flights).items():
        if marked <= fights:
            by_reserves[reserves] += ways
    return by_reserves


def _flight(hangar: Hangar, flight: tuple[int, ...], arrivals: bool, count: Callable[[Datasheet], int]) -> Ways:
    waiting, arrived = [], []
    for unit in flight:
        sheets = hangar.possible_sheets(unit)
        sheets = sheets if count is _conditions else sheets[:1]
        changed = sum(count(sheet) - 1 for sheet in sheets)
        waiting.append(Counter({(1, 0): len(sheets), (1, 1): changed, (0, 1): 1}))
        arrived.append(Counter({(0, 0): 1, (0, 1): sheets[0].starting_hull_points}))
    return reduce(_together, waiting) + (reduce(_together, arrived) if arrivals else Counter())


def _together(some: Ways, others: Ways) -> Ways:
    both = Ways()
    for (reserves, marked), ways in some.items():
        for (more_reserves, more_marked), more_ways in others.items():
            both[reserves + more_reserves, marked + more_marked] += ways * more_ways
    return both


def _hull_points(sheet: Datasheet) -> int:
    return sheet.starting_hull_points


def _conditions(sheet: Datasheet) -> int:
    """Each hull point lost may take a weapon with it, and any number of missiles may be spent."""
    lines = list(zip(sheet.weapons, sheet.starting_weapons, strict=True))
    missiles = [count for weapon, count in lines if weapon.traits.one_use and not weapon.traits.misses_flyers]
    others = tuple(
        count
        for weapon, count in lines
        if not weapon.traits.drone and (weapon.traits.misses_flyers or not weapon.traits.one_use)
    )
    losses = sum(count_selections(others, gone) for gone in range(sheet.starting_hull_points))
    return losses * prod(count + 1 for count in missiles)
