"""Random scenarios of Aces High and Dogfight 40,000, so that one network learns to play any forces."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any

from flyer_env.datasheets import roster_ids
from flyer_env.errors import TooLargeError
from flyer_env.games.base import Game
from flyer_env.games.orders import scenario as orders
from flyer_env.registry import make_game

EVEN_FORCES = 0.92
"""The least share of the larger force's points that the smaller has."""


def _aces_high(chance: Random) -> dict[str, Any]:
    ace, wing = chance.choices(roster_ids(), k=2)
    return {"ace": ace, "wing": wing, "count": chance.choice((1, 1, 2, 3)), "rounds": chance.randint(2, 5)}


def _orders(chance: Random) -> dict[str, Any]:
    """The forces are worth about the same. An observation shows what is left of each, and not what it began with."""

    def force(name: str) -> dict[str, Any]:
        flyers = chance.choices(roster_ids(), k=chance.randint(1, 3))
        return {
            "name": name,
            "flyers": flyers,
            "ground": [_vehicle(chance) for _ in range(chance.choice((0, 0, 1, 2)))],
        }

    while True:
        scenario = {"turns": chance.randint(2, 6), "first": force("Blue"), "second": force("Red")}
        fewer, more = sorted(each.points for each in orders.Scenario.load(scenario).forces)
        if fewer >= EVEN_FORCES * more:
            return scenario


def _vehicle(chance: Random) -> dict[str, Any]:
    gun = {"name": "Gun", "range": 48, "strength": chance.randint(5, 9), "ap": 4, "shots": chance.randint(1, 4)}
    weapons = [gun | {"aa_mount": chance.random() < 0.5}] * chance.randint(0, 1)
    armour = [chance.randint(10, 13)] * 3
    return {"name": "Vehicle", "points": chance.randrange(60, 200, 10), "armour": armour, "weapons": weapons}


SCENARIOS: dict[str, Callable[[Random], dict[str, Any]]] = {"aces-high": _aces_high, "orders": _orders}


def random_forces(game: str, count: int, seed: str) -> list[Game[Any]]:
    chance, games = Random(seed), list[Game[Any]]()
    while len(games) < count:
        with suppress(TooLargeError):
            games.append(make_game(game, scenario=SCENARIOS[game](chance)))
    return games
