"""Many games at once, with both seats' actions given from outside. Batches, vectors and learners build on these."""

from flyer_env.envs.arenas.base import Arena, Seats, Slots, Step
from flyer_env.envs.arenas.battles import BattleArena
from flyer_env.envs.arenas.listed import ListedArena
from flyer_env.envs.arenas.plain import PlainArena
from flyer_env.envs.lineup import Lineup
from flyer_env.exact import MAX_STATES, is_small
from flyer_env.games.table import TableGame

__all__ = ["Arena", "BattleArena", "ListedArena", "PlainArena", "Seats", "Slots", "Step", "make_arena"]

MANY_GAMES, STATES_A_GAME = 16, 10_000
"""From this many games, it pays to list so many states for each: that takes about as long as 10,000 plain steps."""


def make_arena(lineup: Lineup, size: int, states_a_game: int = STATES_A_GAME) -> Arena:
    """The fastest that suits. Give fewer `states_a_game` for games that will be played only once."""
    if isinstance(lineup.first, TableGame):
        return BattleArena(lineup, size)
    states = sum(game.size() or MAX_STATES + 1 for game in lineup.games if not is_small(game))
    worth_listing = min(MAX_STATES, states_a_game * size) if size >= MANY_GAMES else 0
    return ListedArena(lineup, size) if states <= worth_listing else PlainArena(lineup, size)
