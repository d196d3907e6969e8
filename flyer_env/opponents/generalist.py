"""One trained network for any two flyers. configs/generalist.yaml trains it."""

from functools import cache
from pathlib import Path
from typing import Any

from flyer_env.datasheets import Role
from flyer_env.errors import InputError
from flyer_env.games.base import Game
from flyer_env.games.dogfight import Dogfight
from flyer_env.opponents.adapters import Transferred, TwoDiceByRule
from flyer_env.opponents.agent import Agent
from flyer_env.opponents.saved import SavedAgent
from flyer_env.tactics import full_game


@cache
def _network() -> SavedAgent:
    return SavedAgent.load(Path(__file__).with_suffix(".safetensors"))


def generalist(game: Game[Any]) -> Agent:
    """A trained network that plays any two flyers."""
    if full_game(game).signature != _network().header.signature.model_dump():
        raise InputError("generalist plays only the games dogfight and tactics, with electives left false")
    agent: Agent = _network().playing(whole := full_game(game))
    if isinstance(whole, Dogfight) and whole.flyers[0].role is Role.INTERCEPTOR:
        agent = TwoDiceByRule(agent)
    return agent if agent.game is game else Transferred(agent, game)
