"""One trained network for each game. The files in configs/generalists train them."""

from functools import cache
from pathlib import Path
from typing import Any

from flyer_env.games.base import Game
from flyer_env.games.dogfight import Dogfight
from flyer_env.opponents import generalist as dogfight
from flyer_env.opponents.agent import Agent
from flyer_env.opponents.hinted import Hinted, with_hints
from flyer_env.opponents.saved import SavedAgent
from flyer_env.tactics import full_game


@cache
def _network(game: str) -> SavedAgent:
    return SavedAgent.load(Path(__file__).with_name(f"{game}.safetensors"))


def generalist(game: Game[Any]) -> Agent:
    """A trained network that plays any forces."""
    if isinstance(full_game(game), Dogfight):
        return dogfight.generalist(game)
    agent = _network(game.name).playing(with_hints(game))
    return agent if agent.game is game else Hinted(agent, game)
