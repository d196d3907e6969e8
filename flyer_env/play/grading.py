"""What an agent concedes to a best response, whether the game lists its states or solves itself."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flyer_env.dice import RandomDice
from flyer_env.exact import solution_of
from flyer_env.exact.arrays import Floats
from flyer_env.games.base import SEATS
from flyer_env.games.solver import Asked, Graded
from flyer_env.opponents.agent import Agent, Decisions
from flyer_env.opponents.basic import Scripted, TableAgent, Uniform
from flyer_env.opponents.lookahead import Lookahead, own_solver_of
from flyer_env.play.episode import begin

MASKED_SHARE_GAMES = 100
_NAMED: dict[type[Agent], Graded] = {Uniform: "uniform", Scripted: "scripted"}


def concessions(agent: Agent, seats: Sequence[int] = SEATS) -> list[float]:
    """What a best response gains, over the game's value, against the agent in each of these seats."""
    if not (solver := own_solver_of(agent.game)):
        solution, policy = solution_of(agent.game), agent.table()
        return [solution.concedes(policy, seat) for seat in seats]
    if not (graded := as_graded(agent)):
        return [0.0] * len(seats)
    replies = [solver.value_against(graded, seat) for seat in seats]
    value = solver.value(agent.game.start())
    return [max(0.0, (1 - 2 * seat) * (value - reply)) for seat, reply in zip(seats, replies, strict=True)]


def masked_share(agent: Agent, seats: Sequence[int] = SEATS) -> float:
    """The share of its picks that are masked, and so are made at random, in seeded games against itself."""
    if type(agent) in (Uniform, Scripted, Lookahead, TableAgent):
        return 0.0
    dice, masked = RandomDice(0), list[float]()
    episodes = [begin(agent.game, dice) for _ in range(MASKED_SHARE_GAMES)]
    while episodes := [episode for episode in episodes if not episode.over]:
        actions = [[legal[0] for legal in episode.legal] for episode in episodes]
        for seat in SEATS:
            if rows := [row for row, episode in enumerate(episodes) if len(episode.legal[seat]) > 1]:
                asked = Decisions(agent.game, [episodes[row].state for row in rows], [seat] * len(rows))
                for row, mix in zip(rows, agent.mixes(asked).tolist(), strict=True):
                    actions[row][seat] = dice.pick(mix)
                if seat in seats:
                    masked += np.where(asked.masks, 0, agent.probabilities(asked)).sum(axis=1).tolist()
        for episode, (first, second) in zip(episodes, actions, strict=True):
            episode.advance((first, second))
    return fmean(masked or [0.0])


def masked_note(share: float) -> str:
    """Empty for a share that is only rounding."""
    if share < 0.0005:
        return ""
    return (
        f"{share:.1%} of this agent's picks are masked actions, so random legal ones are played instead. "
        "The grade is of that play, and the randomness can flatter it."
    )


def as_graded(agent: Agent) -> Graded | None:
    """None for the solver's own best play, which concedes nothing by definition."""
    agent.check_gradable()

    def mixes(states: Sequence[Any], seat: int, observations: NDArray[np.float32], masks: NDArray[np.int8]) -> Floats:
        return agent.mixes(Decisions(agent.game, states, [seat] * len(masks), observations=observations, masks=masks))

    return None if type(agent) is Lookahead else _NAMED.get(type(agent), Asked(mixes, not agent.sees_only_observations))
