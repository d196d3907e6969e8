"""`flyer solve` for the games that take a scenario."""

from typing import Any

from flyer_app.cli.output import print_json, say
from flyer_app.phrases import signed
from flyer_env.games.base import Game
from flyer_env.solver import solution_of


def advise(game: Game[Any], episodes: int | None, seed: int | None, exact: bool, as_json: bool) -> None:
    value = solution_of(game).value
    if as_json:
        print_json({"method": "exact", "value": value})
    else:
        say(f"{game.title}: value {signed(value)} (exact)")
