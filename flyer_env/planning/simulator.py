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
from flyer_env.opponents.hinted import among_hints, with_hints
from flyer_env.planning.clones import Clones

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
        self._guide = among_hints(self.agent)

    @cached_property
    def _game_length(self) -> float:
        return game_length(make_arena(Lineup(self.game, {}), _TRIAL_GAMES, states_a_game=0))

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
        dice = np.asarray(self._seeds.generate_state(episodes, np.uint64), np.uint64)
        count, payoffs = episodes * (len(pairs) if pairs else 1), []
        clones = Clones(self._guide, min(count, _GAMES_AT_ONCE) + 1)
        root = clones.plant([state])
        for games in np.split(np.arange(count), range(_GAMES_AT_ONCE, count, _GAMES_AT_ONCE)):
            first = np.array(pairs)[games // episodes] if pairs else None
            payoffs.append(clones.payoffs(root.repeat(len(games)), first, dice[games % episodes]))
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
