"""Every game by name. A new rule system is one folder under `games` and one line here."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

from flyer_env.errors import InputError, unknown

if TYPE_CHECKING:
    from flyer_env.games.base import Game


class Entry(NamedTuple):
    environment: str
    """The Gymnasium id, under `flyer_env/`."""
    builder: str
    """`module:callable`. It takes the game's settings by keyword, and returns one game or several to draw from."""


GAMES = {
    "tactics": Entry("Tactics-v0", "flyer_env.tactics:lineup"),
    "dogfight": Entry("Dogfight-v0", "flyer_env.games.dogfight:lineup"),
    "aces-high": Entry("AcesHigh-v0", "flyer_env.games.aces_high:build"),
    "air-war": Entry("AirWar-v0", "flyer_env.games.air_war:build"),
    "orders": Entry("Orders-v0", "flyer_env.games.orders:build"),
    "attack-run": Entry("AttackRun-v0", "flyer_env.games.attack_run:build"),
    "altitude": Entry("Altitude-v0", "flyer_env.games.altitude:build"),
}


def _builder(name: str) -> Callable[..., Game[Any] | Sequence[Game[Any]]]:
    if name not in GAMES:
        raise unknown("game", name, GAMES)
    builder: Callable[..., Any] = resolve_name(GAMES[name].builder)
    return builder


def settings_of(name: str) -> list[str]:
    """The names of the settings that a game takes."""
    return list(inspect.signature(_builder(name)).parameters)


def make_games(name: str = "dogfight", **settings: Any) -> Sequence[Game[Any]]:
    """The games that these settings ask for: one, or the matchups from which each episode's is drawn."""
    known = settings_of(name)
    for setting in settings:
        if setting not in known:
            raise InputError(f"the game {name} has no setting {setting!r}; it takes {', '.join(known)}")
    built = _builder(name)(**settings)
    return built if isinstance(built, Sequence) else [built]


def make_game(name: str = "dogfight", **settings: Any) -> Game[Any]:
    """One game, such as `make_game("dogfight", attacker="stormhawk", defender="valkyrie")`."""
    games = make_games(name, **settings)
    if len(games) != 1:
        raise InputError(f"one matchup is needed here, not {len(games)}")
    return games[0]
