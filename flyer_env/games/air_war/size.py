"""An upper estimate of the number of states of a battle in the sky alone."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from functools import reduce
from math import prod

from flyer_env.datasheets import Datasheet
from flyer_env.games.air_war.forces import Forces
from flyer_env.games.air_war.reserves import FIRST_ROLL
from flyer_env.games.air_war.score import ALL_ARRIVE
from flyer_env.games.base import SEATS
from flyer_env.games.dogfight import Dogfight
from flyer_env.games.dogfight.budget import lasting_conditions
from flyer_env.games.dogfight.rules import EACH_OTHER

_COMMANDERS_DICE = 36
_FAR_TOO_MANY, _USUAL_DOGFIGHT = 100_000, 60
"""Past this many Dogfights, their own sizes are not worth the time that it takes to find them."""

Dogfights = Mapping[tuple[Datasheet, Datasheet, tuple[int, int]], Dogfight]
Ways = Counter[tuple[int, int]]
"""How many ways some flyers can stand, by how many are in Reserve and how many bear the marks of a Dogfight."""


def sky_size(forces: Forces, exact: Dogfights) -> int:
    scenario = forces.scenario
    detached = any(force.detachment for force in scenario.forces)
    last = min(ALL_ARRIVE, scenario.turns)
    total, dogfights = 1, 0
    for turn in range(1, last + 1):
        before = [_side(forces, seat, turn - 1, turn > FIRST_ROLL, lasting_conditions) for seat in SEATS]
        pairs = prod(sum(reserves * ways for reserves, ways in side.items()) for side in before)
        meetings = prod(side.total() - side[0] for side in before)
        dogfights += 2 * pairs
        total += meetings * (3 + detached * _COMMANDERS_DICE)
        if turn < last:
            after = [_side(forces, seat, turn, turn >= FIRST_ROLL, lasting_conditions) for seat in SEATS]
            total += prod(side.total() - side[0] for side in after) * (1 + 2 * detached)
        # Once no Dogfight can follow, there are only hull points, turns of Air Superiority and the holder's choices.
        settled = prod(_side(forces, seat, turn, turn >= FIRST_ROLL, _hull_points).total() for seat in SEATS)
        total += settled * (turn + 1) * (2 + 6 * detached)
    each = _USUAL_DOGFIGHT if dogfights > _FAR_TOO_MANY else _most_dogfight_states(forces, exact)
    return (total + dogfights * each) * (1 + detached)


def _most_dogfight_states(forces: Forces, exact: Dogfights) -> int:
    dogfights = (exact[*sheets, EACH_OTHER] for pair in forces.pairings() for sheets in (pair, pair[::-1]))
    return max(each.table_states() + each.volley_states() * each.most_damage_states() for each in dogfights)


def _side(forces: Forces, seat: int, fights: int, arrivals: bool, count: Callable[[Datasheet], int]) -> Counter[int]:
    """The ways that a side can stand after this many Dogfights, by how many flyers it has in Reserve."""
    flights = [_flight(forces, flight, arrivals, count) for flight in forces.tables.sides[seat].flights]
    by_reserves = Counter[int]()
    for (reserves, marked), ways in reduce(_together, flights).items():
        if marked <= fights:
            by_reserves[reserves] += ways
    return by_reserves


def _flight(forces: Forces, flight: list[int], arrivals: bool, count: Callable[[Datasheet], int]) -> Ways:
    waiting, arrived = [], []
    for unit in flight:
        sheets = forces.members[unit].possible_sheets
        sheets = sheets if count is lasting_conditions else sheets[:1]
        changed = sum(count(sheet) * (1 + 2 * sheet.traits.boosted_by_kill) - 1 for sheet in sheets)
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
