"""Random but realistic datasheets, so that one network learns to play flyers that it has never met."""

from __future__ import annotations

import random
from functools import cache
from typing import Any

from flyer_agents.config import Config
from flyer_env.datasheets import Datasheet, Role, Weapon, roster, roster_ids
from flyer_env.errors import InputError, TooLargeError
from flyer_env.exact import is_small
from flyer_env.games.base import Game
from flyer_env.registry import make_game, settings_of

_CHOOSING_FLYERS = ("attacker", "defender", "matchups")


@cache
def _armoury() -> list[Weapon]:
    fitted = [weapon for flyer in roster_ids() for weapon in Datasheet.load(flyer).weapons]
    return fitted + [Weapon.load(weapon) for flyer in roster_ids() for weapon in roster.optional_weapons(flyer)]


def random_datasheet(generator: random.Random) -> Datasheet:
    """A roster flyer with its stats nudged, and perhaps another role and other weapons."""
    base = Datasheet.load(generator.choice(roster_ids()))

    def nudged(value: int, least: int, most: int) -> int:
        return max(least, min(most, value + generator.choice((-2, -1, -1, 0, 0, 0, 1, 1, 2))))

    front = nudged(base.armour.front, 9, 13)
    side = min(front, nudged(base.armour.side, 9, 13))
    kept = [weapon for weapon in base.weapons if generator.random() < 0.6]
    added = generator.sample(_armoury(), generator.randint(0 if kept else 1, 2))
    return base.changed(
        id=None,
        name=f"{base.name} variant",
        role=generator.choice([base.role, base.role, Role.FIGHTER, Role.ATTACK, Role.BOMBER]),
        pursuit=nudged(base.pursuit, 1, 6),
        agility=nudged(base.agility, 0, 5),
        bs=nudged(base.bs, 2, 5),
        armour=(front, side, min(side, nudged(base.armour.rear, 9, 12))),
        hull_points=nudged(base.hull_points, 2, 4),
        weapons=[weapon.model_dump() for weapon in kept + added],
    )


def random_games(count: int, seed: int | str, game: str = "dogfight", **options: Any) -> list[Game[Any]]:
    """Matchups of random datasheets. Those that are too large to compile quickly are drawn again."""
    generator, games = random.Random(seed), list[Game[Any]]()
    for _ in range(10 * count):
        try:
            drawn = make_game(
                game, attacker=random_datasheet(generator), defender=random_datasheet(generator), **options
            )
        except TooLargeError:
            continue
        games += [drawn] * is_small(drawn)
        if len(games) == count:
            break
    if len(games) < count:
        raise InputError(f"random_matchups: those of {game} are too large to train on")
    return games


def random_matchups(config: Config) -> list[Game[Any]]:
    """The ones that a run trains on."""
    if config.random_matchups and "attacker" not in settings_of(config.game):
        raise InputError(f"random_matchups: the game {config.game} is not set up by two datasheets")
    options = {name: value for name, value in config.settings.items() if name not in _CHOOSING_FLYERS}
    return random_games(config.random_matchups, f"training {config.seed}", config.game, **options)
