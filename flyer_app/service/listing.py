"""What the registries say of the games, agents and flyers, for a front end to build its menus from."""

import inspect
from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any

from pydantic import BaseModel, Field

from flyer_app.in_play import InPlay, duel_in_play
from flyer_app.service.loading import Setup, agent_names, agent_of, game_of, served_settings
from flyer_app.service.refusal import Refusal
from flyer_app.service.schemas import GameRequest
from flyer_app.service.schemas.lists import AgentEntry, GameEntry
from flyer_app.summary import caveats
from flyer_env.exact import is_solvable
from flyer_env.opponents import BUILT_IN, SavedAgent
from flyer_env.opponents.lookahead import Lookahead
from flyer_env.registry import GAMES

_QUICKLY_SOLVED = 50_000
"""So many states take a few seconds."""


class Lineup(BaseModel):
    flyers: list[InPlay] = Field(description="Each seat's, where the game is a duel of two flyers.")
    notes: list[str] = Field(description="What is ignored, and what is chosen for the players.")


def lineup(setup: Setup) -> Lineup:
    game = game_of(setup)
    return Lineup(flyers=duel_in_play(game), notes=caveats(game))


def agents(offered: Mapping[str, SavedAgent]) -> list[AgentEntry]:
    built_in = {name: _summary(entry.load()) for name, entry in BUILT_IN.items()}
    trained = {name: f"Trained on {saved.header.trained_on}." for name, saved in offered.items()}
    return [
        AgentEntry(name=name, built_in=name in built_in, summary=text) for name, text in (built_in | trained).items()
    ]


def games() -> list[GameEntry]:
    """This builds every game, so it is a worker's job."""
    return [_game(name) for name in GAMES]


def _game(name: str) -> GameEntry:
    setup, builder = Setup.of(GameRequest(game=name)), resolve_name(GAMES[name].builder)
    game, parameters = game_of(setup), inspect.signature(builder).parameters
    return GameEntry(
        name=name,
        summary=_summary(inspect.getmodule(builder)),
        seats=list(game.seats),
        settings={setting: parameters[setting].default for setting in served_settings(name)},
        opponent=game.default_opponent,
        agents=opponents(setup),
    )


def opponents(setup: Setup) -> list[str]:
    return [agent for agent in agent_names() if _can_play(setup, agent)]


def is_slow(setup: Setup, agent: str) -> bool:
    """Whether a match against it begins with a long solve."""
    if not is_solvable(game := game_of(setup)):
        return isinstance(agent_of(setup, agent, "agent"), Lookahead)
    return agent in BUILT_IN and BUILT_IN[agent].from_solution and (game.size() or 0) > _QUICKLY_SOLVED


def _can_play(setup: Setup, agent: str) -> bool:
    if agent in BUILT_IN and BUILT_IN[agent].from_solution and is_solvable(game_of(setup)):  # spare the solve
        return True
    try:
        agent_of(setup, agent, "agent")
    except Refusal:
        return False
    return True


def _summary(documented: Any) -> str:
    return (inspect.getdoc(documented) or "").partition("\n")[0].replace("`", "")
