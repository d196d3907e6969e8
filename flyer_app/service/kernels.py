"""A search on a table needs its game's kernel, which takes longer to compile than a worker is given."""

from collections.abc import Hashable

from flyer_app.service.loading import Setup
from flyer_env import make_batch

_TABLE_GAMES = ("air-war", "attack-run", "altitude")
_SEARCHERS = ("search", "ace")


def kernel_needed(setup: Hashable, agent: str | None) -> str | None:
    """The name of the game whose kernel this agent runs, if it runs one."""
    searches = (agent or "").partition(":")[0].strip().lower() in _SEARCHERS
    return setup.game if searches and isinstance(setup, Setup) and setup.game in _TABLE_GAMES else None


def compile_kernel(game: str) -> None:
    """It is kept on disk, where every worker then finds it."""
    make_batch(game, 1).reset()
