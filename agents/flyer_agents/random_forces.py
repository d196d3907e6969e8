"""Random scenarios of Aces High and Dogfight 40,000, so that one network learns to play any forces."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any

from flyer_env.datasheets import roster_ids
from flyer_env.errors import TooLargeError
from flyer_env.games.base import Game
from flyer_env.registry import make_game


def _aces_high(chance: Random) -> dict[str, Any]:
    ace, wing = chance.choices(roster_ids(), k=2)
    return {"ace": ace, "wing": wing, "count": chance.choice((1, 1, 2, 3)), "rounds": chance.randint(2, 5)}


def _orders(chance: Random) -> dict[str, Any]:
    flyers = chance.randint(1, 3)

    def force(name: str) -> dict[str, Any]:
        ground = {
            "name": f"{name} column",
            "points": chance.randrange(60, 200, 10),
            "armour": [chance.randint(10, 13)] * 3,
        }
        return {
            "name": name,
            "flyers": chance.choices(roster_ids(), k=flyers),
            "ground": [ground] * chance.randint(0, 1),
        }

    return {"turns": chance.randint(2, 6), "first": force("Blue"), "second": force("Red")}


SCENARIOS: dict[str, Callable[[Random], dict[str, Any]]] = {"aces-high": _aces_high, "orders": _orders}


def random_forces(game: str, count: int, seed: str) -> list[Game[Any]]:
    chance, games = Random(seed), list[Game[Any]]()
    while len(games) < count:
        with suppress(TooLargeError):
            games.append(make_game(game, scenario=SCENARIOS[game](chance)))
    return games
