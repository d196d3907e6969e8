"""How often an agent picks masked actions, which can flatter its grade."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean

import numpy as np

from flyer_env.dice import RandomDice
from flyer_env.games.base import SEATS
from flyer_env.opponents.agent import Agent, Decisions
from flyer_env.opponents.basic import TableAgent
from flyer_env.play.episode import begin

MASKED_SHARE_GAMES = 100


def masked_share(agent: Agent, seats: Sequence[int] = SEATS) -> float:
    """The share of its picks that are masked, and so are made at random, in seeded games against itself."""
    if agent.known_as or type(agent) is TableAgent:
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
