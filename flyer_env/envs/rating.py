"""Cross-play: every agent against every other, and the ratings that sum it up. See docs/rating.md."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from flyer_env.envs.lineup import Games
from flyer_env.envs.scoring import Deals, deviations, standard_error
from flyer_env.errors import InputError
from flyer_env.exact import solve_matrix
from flyer_env.exact.arrays import Floats
from flyer_env.opponents import AgentSource

MAX_AGENTS = 100
_MOST_MATCHES = 1 << 16
"""Deals past this many are pooled, which spares memory and leaves an error as it was."""

Agents = Sequence[AgentSource] | Mapping[str, AgentSource]
Pairing = tuple[int, int]


class CrossPlay(NamedTuple):
    """Each array is in the order of `agents`."""

    agents: list[str]
    payoffs: Floats
    """The row's mean payoff against the column, over both seats."""
    standard_errors: Floats
    ratings: Floats
    """Those whose differences fit `payoffs` best, by least squares. Each is the mean of its row."""
    rating_errors: Floats
    nash_mix: Floats
    """The mix of these agents that none of them beats."""
    nash_averages: Floats
    """Each agent's payoff against that mix."""
    episodes: int
    """Of each pairing."""
    notes: list[str]


def cross_play(
    game: Games,
    agents: Agents,
    episodes: int,
    seed: int | None,
    progress: Callable[[Sequence[Pairing]], Iterable[Pairing]] = iter,
) -> CrossPlay:
    names, sources = _named(agents)
    deals, count = Deals.for_both_seats(game, sources, episodes, seed), len(names)
    matches = min(deals.matches(*range(count)), _MOST_MATCHES)
    payoffs, errors, luck = np.zeros((count, count)), np.zeros((count, count)), np.zeros((count, matches))
    for one, other in progress(list(combinations(range(count), 2))):
        margins = deals.margins(one, other)
        payoffs[one, other], payoffs[other, one] = margins.mean(), 0.0 - margins.mean()
        errors[one, other] = errors[other, one] = standard_error(deviations(margins, deals.matches(one, other)))
        luck[[one, other]] += np.outer((1, -1), deviations(margins, matches) / count)
    mix = np.asarray(solve_matrix(payoffs).row)
    return CrossPlay(
        names,
        payoffs,
        errors,
        ratings=payoffs.mean(axis=1),
        rating_errors=np.array(list(map(standard_error, luck))),
        nash_mix=mix,
        nash_averages=payoffs @ mix,
        episodes=2 * len(deals),
        notes=list(dict.fromkeys(agent.remark for agent in deals.agents if agent.remark)),
    )


def _named(agents: Agents) -> tuple[list[str], list[AgentSource]]:
    if isinstance(agents, str) or not isinstance(agents, Sequence | Mapping):
        raise InputError('agents is a list, or a mapping from names to agents, such as ["scripted", "uniform"]')
    if not 2 <= len(agents) <= MAX_AGENTS:
        raise InputError(f"rating needs from 2 to {MAX_AGENTS} agents, not {len(agents):,}")
    if isinstance(agents, Mapping):
        return list(map(str, agents)), list(agents.values())
    names = [
        os.fspath(agent) if isinstance(agent, str | os.PathLike) else getattr(agent, "__name__", type(agent).__name__)
        for agent in agents
    ]
    return names, list(agents)
