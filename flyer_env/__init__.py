"""Air combat in Warhammer 40,000: environments, an exact solver, and opponents. Importing this registers the ids."""

import gymnasium

from flyer_env.api import best_response, exploitability, load_agent, make_batch, make_referee, parallel_env, rate, solve
from flyer_env.benchmarks import benchmark, benchmark_matchups
from flyer_env.datasheets import Datasheet, roster_ids
from flyer_env.errors import InputError, TooLargeError
from flyer_env.exact import solve_matrices, solve_matrix
from flyer_env.opponents import Agent
from flyer_env.opponents.agent import MaskedActionWarning
from flyer_env.registry import GAMES, make_game, make_games

__version__ = "0.1.0"
__all__ = [
    "Agent",
    "Datasheet",
    "InputError",
    "MaskedActionWarning",
    "TooLargeError",
    "benchmark",
    "benchmark_matchups",
    "best_response",
    "exploitability",
    "load_agent",
    "make_batch",
    "make_game",
    "make_games",
    "make_referee",
    "parallel_env",
    "rate",
    "roster_ids",
    "solve",
    "solve_matrices",
    "solve_matrix",
]

for _name, _entry in GAMES.items():
    gymnasium.register(
        f"flyer_env/{_entry.environment}",
        entry_point="flyer_env.envs.single:FlyerEnv",
        vector_entry_point="flyer_env.envs.vector:FlyerVectorEnv",
        kwargs={"game": _name},
    )
