"""The short ways to do the usual things. `settings` are the game's own, such as `damage_weight` or `scenario`."""

from __future__ import annotations

import warnings
from statistics import fmean
from typing import TYPE_CHECKING, Any

from flyer_env import opponents
from flyer_env.datasheets import Flyer
from flyer_env.exact import Solution, concessions, solution_of
from flyer_env.games.base import SEATS, Game
from flyer_env.opponents import Agent, AgentSource, make_agent
from flyer_env.opponents.agent import MaskedActionWarning
from flyer_env.play.masked import masked_note, masked_share
from flyer_env.play.referee import Referee
from flyer_env.registry import make_game
from flyer_env.tactics import full_game

if TYPE_CHECKING:
    from flyer_env.envs.batch import Batch
    from flyer_env.envs.lineup import Games
    from flyer_env.envs.parallel import FlyerParallelEnv
    from flyer_env.envs.rating import Agents, CrossPlay

EPISODES = 2000


def _game(name: str, attacker: Flyer | None, defender: Flyer | None, settings: dict[str, Any]) -> Game[Any]:
    flyers = {"attacker": attacker, "defender": defender}
    return make_game(name, **{seat: flyer for seat, flyer in flyers.items() if flyer is not None}, **settings)


def solve(
    attacker: Flyer | None = None, defender: Flyer | None = None, *, game: str = "dogfight", **settings: Any
) -> Solution:
    """The equilibrium: its `value` to the Attacker, every one of its `tables`, and the winners' `choices`."""
    return solution_of(_game(game, attacker, defender, settings))


def load_agent(
    agent: AgentSource = "nash",
    attacker: Flyer | None = None,
    defender: Flyer | None = None,
    *,
    game: str = "dogfight",
    seed: int | None = None,
    **settings: Any,
) -> Agent:
    """An agent that is ready to `act`. A seed makes its picks repeat, which suits tests and not opponents."""
    loaded = make_agent(agent, _game(game, attacker, defender, settings))
    if seed is not None:
        loaded.generator.seed(seed)
    return loaded


def make_referee(
    attacker: Flyer | None = None, defender: Flyer | None = None, *, game: str = "dogfight", **settings: Any
) -> Referee:
    """The game's rules, for a program that keeps the state and may roll real dice."""
    return Referee(_game(game, attacker, defender, settings))


def _graded(
    agent: AgentSource, name: str | None, attacker: Flyer | None, defender: Flyer | None, settings: dict[str, Any]
) -> Agent:
    """An `Agent` is graded in its own game, unless another is asked for."""
    if isinstance(agent, Agent) and (name, attacker, defender) == (None, None, None) and not settings:
        game = agent.game
    else:
        game = _game(name or "dogfight", attacker, defender, settings)
    return graded_agent(agent, game)


def graded_agent(agent: AgentSource, game: Game[Any]) -> Agent:
    """The agent as it is graded: one of the tactics game is graded in the whole Dogfight."""
    if full_game(game) is not game:
        if isinstance(agent, str) and opponents.is_built_in(agent):  # it must pick wherever a best response steers
            agent = make_agent(agent, full_game(game))
        agent = opponents.AgentFactory(agent)(game)
    return make_agent(agent, full_game(game))


def exploitability(
    agent: AgentSource,
    attacker: Flyer | None = None,
    defender: Flyer | None = None,
    seat: str | None = None,
    *,
    game: str | None = None,
    **settings: Any,
) -> float:
    """What a best response gains against the agent in this seat; without one, the mean over both seats.

    If the agent picks masked actions, a `MaskedActionWarning` gives their share.
    """
    player = _graded(agent, game, attacker, defender, settings)
    seats = SEATS if seat is None else [player.game.seat_index(seat)]
    player.check_gradable()
    grade = fmean(concessions(player.game, player, seats))
    if note := masked_note(masked_share(player, seats)):
        warnings.warn(note, MaskedActionWarning, stacklevel=2)
    return grade


def best_response(
    agent: AgentSource,
    attacker: Flyer | None = None,
    defender: Flyer | None = None,
    *,
    game: str | None = None,
    **settings: Any,
) -> Agent:
    """The exact best reply to the agent, in either seat."""
    return opponents.best_response(_graded(agent, game, attacker, defender, settings))


def rate(
    agents: Agents, game: Games = "dogfight", *, episodes: int = EPISODES, seed: int | None = None, **settings: Any
) -> CrossPlay:
    """Every agent against every other in `episodes` games, half in each seat and on the same dice, with ratings."""
    from flyer_env.envs.lineup import Lineup
    from flyer_env.envs.rating import cross_play

    return cross_play(Lineup(game, settings).games, agents, episodes, seed)


def make_batch(game: Games = "dogfight", size: int = 1, seed: int | None = None, **settings: Any) -> Batch:
    """Both seats of `size` games, stepped at once. It also takes `strict` and `exploring_starts`."""
    from flyer_env.envs.batch import Batch

    return Batch(game, size, seed, **settings)


def parallel_env(game: str = "dogfight", **settings: Any) -> FlyerParallelEnv:
    """A PettingZoo parallel environment."""
    from flyer_env.envs.parallel import FlyerParallelEnv

    return FlyerParallelEnv(game, **settings)
