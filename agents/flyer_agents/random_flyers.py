"""Matchups of random datasheets, so that one network learns to play flyers that it has never met."""

from __future__ import annotations

from itertools import islice
from random import Random
from typing import Any

from flyer_agents.config import Config
from flyer_env.datasheets import Datasheet
from flyer_env.errors import InputError, TooLargeError
from flyer_env.exact import is_small
from flyer_env.games.base import Game
from flyer_env.invented import invention, random_pairs, variant
from flyer_env.registry import make_game, settings_of

SHARE_OF_VARIANTS = 0.35
_CHOOSING_FLYERS = ("attacker", "defender", "matchups")


def random_datasheet(generator: Random) -> Datasheet:
    return (variant if generator.random() < SHARE_OF_VARIANTS else invention)(generator)


def random_games(count: int, seed: str, game: str = "dogfight", /, **options: Any) -> list[Game[Any]]:
    """Those that are too large to list quickly are drawn again."""
    games: list[Game[Any]] = []
    for attacker, defender in islice(random_pairs(random_datasheet, seed), 10 * count):
        try:
            drawn = make_game(game, attacker=attacker, defender=defender, **options)
        except TooLargeError:
            continue
        games += [drawn] * is_small(drawn)
        if len(games) == count:
            break
    if len(games) < count:
        raise InputError(f"random_matchups: those of {game} are too large to train on")
    return games


def random_matchups(config: Config) -> list[Game[Any]]:
    """The ones that a run trains on. No seed gives those of the benchmark."""
    if config.random_matchups and "attacker" not in settings_of(config.game):
        raise InputError(f"random_matchups: the game {config.game} is not set up by two datasheets")
    options = {name: value for name, value in config.settings.items() if name not in _CHOOSING_FLYERS}
    return random_games(config.random_matchups, f"training {config.seed}", config.game, **options)
