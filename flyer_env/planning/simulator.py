"""What each option is worth when the generalist plays on after it, in both seats and to the end of the game."""

from __future__ import annotations

from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from flyer_env.envs.arenas import Arena, make_arena
from flyer_env.envs.lineup import Lineup
from flyer_env.envs.opponents import Opponents
from flyer_env.envs.scoring import play_out
from flyer_env.exact import solve_matrix
from flyer_env.exact.arrays import Floats
from flyer_env.games.base import SEATS, Actions, Game
from flyer_env.games.table import TableGame
from flyer_env.opponents import AgentFactory
from flyer_env.opponents.generalists import generalist
from flyer_env.opponents.hinted import hinted, with_hints

STEPS, KERNEL_STEPS = 12_000, 60_000
"""Unless a number of episodes is given, a verdict takes about this many: the second in a game on a table."""
USUAL_EPISODES = 12, 2_000
_GAMES_AT_ONCE = 4096
_TRIAL_GAMES = 16


class Verdict(NamedTuple):
    """One state's payoffs to the first seat, by pair of legal actions, and each seat's best mix."""

    matrix: Floats
    mixes: tuple[Floats, Floats]
    playouts: Floats | None = None
    """By pair of actions and episode."""


class Simulator:
    def __init__(self, game: Game[Any], episodes: int | None, seed: int | None) -> None:
        self.game, self.episodes = with_hints(game), episodes
        self.agent, self._seeds = generalist(game), np.random.SeedSequence(seed)

    def _arena(self, size: int) -> Arena:
        return make_arena(Lineup(self.game, {}), size, states_a_game=0)

    @cached_property
    def _game_length(self) -> float:
        return game_length(self._arena(_TRIAL_GAMES))

    def episodes_for(self, cells: int) -> int:
        steps = KERNEL_STEPS if isinstance(self.game, TableGame) else STEPS
        return self.episodes or int(np.clip(steps / (cells * self._game_length), *USUAL_EPISODES))

    def verdict(self, state: Any) -> Verdict:
        rows, columns = (self.game.legal_actions(state, seat) for seat in SEATS)
        pairs = list(product(rows, columns))
        payoffs = self.playouts(state, pairs, self.episodes_for(len(pairs))).reshape(len(rows), len(columns), -1)
        solved = solve_matrix(payoffs.mean(axis=2))
        return Verdict(payoffs.mean(axis=2), (solved.row, solved.column), payoffs)

    def playouts(self, state: Any, pairs: list[Actions] | None, episodes: int) -> Floats:
        """By pair of first actions, if any, and then by episode. Every pair meets the same dice."""
        seeds = np.tile(
            np.asarray(self._seeds.generate_state(episodes, np.uint64), np.uint64), len(pairs) if pairs else 1
        )
        arena, payoffs = self._arena(min(len(seeds), _GAMES_AT_ONCE)), []
        player = Opponents(AgentFactory("generalist"), arena)
        for games in np.split(np.arange(len(seeds)), range(arena.size, len(seeds), arena.size)):
            slots = arena.everyone[: len(games)]
            arena.seed(slots, seeds[games])
            arena.restart(slots, hinted(self.game, state))
            if pairs:
                arena.advance(slots, np.array(pairs)[games // episodes])
            payoffs.append(play_out(arena, (player, player), slots))
        return np.concatenate(payoffs)


def game_length(arena: Arena) -> float:
    """The mean number of steps that the generalist takes over these games, on fixed dice. It is at least 1."""
    player, steps = Opponents(AgentFactory("generalist"), arena), 0
    arena.seed_all(0)
    arena.restart(playing := arena.everyone)
    while len(playing := playing[~arena.over(playing)]):
        play_out(arena, (player, player), playing, steps=1)
        steps += len(playing)
    return max(1.0, steps / arena.size)
