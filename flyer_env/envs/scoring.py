"""Matches in batches: the way to compare agents in a game that is too large to solve."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from flyer_env.engine.batch import Player
from flyer_env.envs.arenas import Arena, Seats, make_arena
from flyer_env.envs.lineup import Games, Lineup
from flyer_env.envs.opponents import Opponents
from flyer_env.errors import InputError
from flyer_env.exact.arrays import Floats
from flyer_env.games.table import TableGame
from flyer_env.opponents import Agent, AgentFactory, AgentSource
from flyer_env.play import match
from flyer_env.play.episode import Episode
from flyer_env.play.match import Score

MANY_EPISODES = 200
"""Fewer games on a table are played in plain Python, well before a compile would end."""
_GAMES_AT_ONCE = 8192
_STATES_AN_EPISODE = 20
"""About as many are listed in the time that one episode takes in plain Python."""


def play_out(arena: Arena, agents: Sequence[AgentFactory], seats: Seats) -> Floats:
    """The first seat's payoffs once every game is over. `seats` are the first agent's."""
    players, playing = [Opponents(agent, arena) for agent in agents], arena.everyone
    if any(player.first.has_memory for player in players):  # it must be shown every step
        players[0].player = players[1].player = Player.CALLER
    try:
        players[0].sit(playing, seats)
        players[1].sit(playing, 1 - seats)
        while True:
            if players[0].player or players[1].player:
                arena.play_on(playing)
            if not len(playing := playing[~arena.over(playing)]):
                return arena.payoffs(arena.everyone)
            sitting = list(zip(players, (seats[playing], 1 - seats[playing]), strict=True))
            actions = np.stack([player.actions(playing, seat) for player, seat in sitting], axis=1)
            pairs = np.where(seats[playing, None], actions[:, ::-1], actions)
            for player, seat in sitting:
                player.reveal(playing, seat, pairs)
            arena.advance(playing, pairs)
    finally:
        for each in seats, 1 - seats:
            arena.seat(arena.everyone, each, Player.CALLER)


def _payoffs(game: Games, sources: Sequence[AgentSource], seats: Seats, seed: int | None) -> Floats:
    lineup, batches = Lineup(game, {}), -(-len(seats) // _GAMES_AT_ONCE)
    agents, size = list(map(lineup.opponent, sources)), -(-len(seats) // batches)
    arena, payoffs = make_arena(lineup, size, _STATES_AN_EPISODE * batches), []
    arena.seed_all(seed)
    for some in np.resize(seats, (batches, size)):
        arena.restart(arena.everyone)
        payoffs.append(play_out(arena, agents, some))
    return np.concatenate(payoffs)[: len(seats)]


def score(game: Games, agent: AgentSource, opponent: AgentSource, episodes: int, seed: int | None = None) -> Score:
    """The agent's mean payoff. It plays half of the episodes in each seat."""
    if episodes < 4:
        raise InputError("a score needs at least two episodes in each seat")
    seats = np.tile(np.arange(2, dtype=np.int8), episodes // 2)
    by_seat = _payoffs(game, (agent, opponent), seats, seed).reshape(-1, 2) * (1, -1)
    error = np.sqrt(by_seat.var(axis=0, ddof=1).mean() / len(seats))
    return Score(float(by_seat.mean()), float(error), len(seats))


def first_seat_score(games: Games, agents: Sequence[AgentSource], episodes: int, seed: int | None) -> Score:
    return Score.of(_payoffs(games, agents, np.zeros(episodes, np.int8), seed).tolist())


def play(
    agents: Sequence[Agent], episodes: int, seed: int | None, watch: Callable[[Episode], None], watched: int
) -> Score:
    """As `match.play`, but a long match on a table goes through the kernel after its first game."""
    game, learns = agents[0].game, any(agent.has_memory for agent in agents)
    if episodes < MANY_EPISODES or watched > 1 or learns or not isinstance(game, TableGame):
        return match.play(agents, episodes, seed, watch, watched)
    first = match.play(agents, 1, seed, watch, watched).mean_payoff
    return Score.of([first, *_payoffs(game, agents, np.zeros(episodes - 1, np.int8), seed).tolist()])
