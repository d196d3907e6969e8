"""A match over both seats, in batches: the way to compare agents in a game that is too large to solve."""

from __future__ import annotations

import numpy as np

from flyer_env.envs.arena import make_arena
from flyer_env.envs.lineup import Games, Lineup
from flyer_env.envs.opponents import Opponents
from flyer_env.errors import InputError
from flyer_env.opponents import AgentSource
from flyer_env.play.match import Score


def score(game: Games, agent: AgentSource, opponent: AgentSource, episodes: int, seed: int | None = None) -> Score:
    """The agent's mean payoff. It plays half of the episodes in each seat."""
    if episodes < 4:
        raise InputError("a score needs at least two episodes in each seat")
    lineup = Lineup(game, {})
    arena = make_arena(lineup, episodes - episodes % 2)
    players = [Opponents(lineup.opponent(source), arena) for source in (agent, opponent)]
    arena.seed_all(seed)
    arena.restart(arena.everyone)
    playing = arena.everyone
    while len(playing := playing[~arena.over(playing)]):
        seats = playing % 2, 1 - playing % 2
        actions = np.stack([player.actions(playing, seat) for player, seat in zip(players, seats, strict=True)], axis=1)
        pairs = np.where(seats[0][:, None], actions[:, ::-1], actions)
        for player, seat in zip(players, seats, strict=True):
            player.reveal(playing, seat, pairs)
        arena.advance(playing, pairs)
    by_seat = arena.payoffs(arena.everyone).reshape(-1, 2) * (1, -1)
    error = np.sqrt(by_seat.var(axis=0, ddof=1).mean() / arena.size)
    return Score(float(by_seat.mean()), float(error), arena.size)
