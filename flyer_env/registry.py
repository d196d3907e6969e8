"""Every game by name. A new rule system is one folder under `games` and one line here."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

from pydantic import TypeAdapter

from flyer_env.documents import checked, keyword
from flyer_env.errors import InputError, unknown

if TYPE_CHECKING:
    from flyer_env.games.base import Game
    from flyer_env.tabletop.one_attack import RuleSystem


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

RULE_SYSTEMS = {
    "air-war": "flyer_env.tabletop.zooming:SYSTEM",
    "attack-run": "flyer_env.games.attack_run.odds:SYSTEM",
    "orders": "flyer_env.games.orders.odds:SYSTEM",
    "altitude": "flyer_env.games.altitude.odds:SYSTEM",
}
"""The games that can give the odds of one gun on the ground against a flyer."""


def rule_system(name: str) -> tuple[str, RuleSystem]:
    """By the name of its game or by its title, with the former."""
    for game, path in RULE_SYSTEMS.items():
        system: RuleSystem = resolve_name(path)
        if keyword(name).replace("_", "") in (keyword(each).replace("_", "") for each in (game, system.title)):
            return game, system
    raise InputError(f"unknown rules {name[:80]!r}; choose from {', '.join(RULE_SYSTEMS)}")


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
    for switch in settings.keys() & {"hints", "full_view"}:  # a config gives them as text, and "false" counts as true
        settings[switch] = checked(TypeAdapter(bool).validate_python, settings[switch], switch)
    built = _builder(name)(**settings)
    return built if isinstance(built, Sequence) else [built]


def make_game(name: str = "dogfight", **settings: Any) -> Game[Any]:
    """One game, such as `make_game("dogfight", attacker="stormhawk", defender="valkyrie")`.

    Of several scenarios it is the first, with the spaces that they all share.
    """
    games = make_games(name, **settings)
    if len(games) != 1 and "scenario" not in settings:
        raise InputError(f"one matchup is needed here, not {len(games)}")
    return games[0]
