"""What an export says about itself."""

from typing import Any

from flyer_app.summary import caveats
from flyer_env.games.base import Game
from flyer_env.games.dogfight import Dogfight
from flyer_env.games.dogfight.full_view import FullView
from flyer_env.opponents import Agent
from flyer_env.tactics import full_game


def settings(game: Game[Any]) -> dict[str, Any]:
    """Its options and flyers in full, as `make_game` takes them."""
    whole: Any = full_game(game)
    if isinstance(whole, Dogfight):
        sheets = (flyer.model_dump(mode="json", exclude_defaults=True) for flyer in whole.flyers)
        view = {"full_view": True} if isinstance(whole, FullView) else {}
        return whole.options.model_dump(mode="json") | view | dict(zip(whole.seats, sheets, strict=True))
    return {"scenario": whole.scenario.model_dump(mode="json")}


def about(agent: Agent, format_version: int) -> dict[str, Any]:
    game = agent.game
    return {
        "format_version": format_version,
        "game": game.name,
        "version": game.version,
        "title": game.title,
        "notes": [*filter(None, [agent.remark]), *caveats(game)],
        "settings": settings(game),
    }
