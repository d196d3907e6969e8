"""Copies of a position, each with dice of its own, that the generalist plays on."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flyer_env.envs.arenas import Slots, make_arena
from flyer_env.envs.lineup import Lineup
from flyer_env.envs.opponents import Opponents
from flyer_env.envs.scoring import play_out
from flyer_env.exact.arrays import Floats
from flyer_env.opponents import Agent, AgentFactory
from flyer_env.opponents.actor_critic import ActorCritic
from flyer_env.opponents.hinted import among_hints, hinted


class Clones:
    """Room for `size` games. The positions that are copied, the *roots*, take the last places."""

    def __init__(self, guide: Agent, size: int, states_a_clone: int = 0, rival: Agent | None = None) -> None:
        """A `rival` plays against the guide in place of the guide itself."""
        self.guide, self.arena = guide, make_arena(Lineup(guide.game, {}), size, states_a_clone)
        self.own = Opponents(AgentFactory(guide), self.arena)
        self.other = Opponents(AgentFactory(among_hints(rival)), self.arena) if rival else self.own
        self.arena.seed_all(0)

    def plant(self, states: Sequence[Any]) -> Slots:
        """The roots' places."""
        roots = self.arena.everyone[-len(states) :]
        for root, state in zip(roots[:, None], states, strict=True):
            self.arena.restart(root, hinted(self.guide.game, state))
        return roots

    def payoffs(
        self, roots: Slots, pairs: Slots | None, seeds: NDArray[np.uint64], seat: int = 0, horizon: float = inf
    ) -> Floats:
        """To the guide's seat, in a clone of each of these roots, after any pair of first actions.

        After `horizon` more steps, the guide's value stands for the rest of the game.
        """
        arena, clones = self.arena, self.arena.everyone[: len(roots)]
        arena.restore(arena.saved(roots))
        arena.seed(clones, seeds)
        if pairs is not None:
            arena.advance(clones, pairs)
        play_out(arena, (self.other, self.own) if seat else (self.own, self.other), clones, horizon)
        arena.play_on(clones)
        payoffs, unfinished = arena.payoffs(clones), clones[~arena.over(clones)]
        if len(unfinished):
            assert isinstance(self.guide, ActorCritic)
            first_waits = arena.masks(unfinished, np.zeros(len(unfinished), np.int8)).sum(axis=1) < 2
            seats = first_waits.astype(np.int8)
            payoffs[unfinished] = self.guide.outlook(arena.observations(unfinished, seats), seats)
        return (1 - 2 * seat) * payoffs
