"""Three grades of a solved game, who err as people do. The rookie plays on instinct; the others lapse into it."""

from __future__ import annotations

from typing import Any

import numpy as np

from flyer_env.exact import induction, solution_of
from flyer_env.exact.arrays import Floats
from flyer_env.exact.restricted import blend, furthest_within
from flyer_env.games.base import SEATS, Game, once_per_game
from flyer_env.opponents.basic import Scripted, TableAgent

VETERAN_SHARE, ACE_SHARE = 0.4, 0.1
"""What each concedes in a seat, as a share of what the rookie does."""

TEMPTATION = 2.5
"""How many times as often the pick that looks best is made as the one that looks worst."""
MIDDLE_LIKING = 1.4
"""How much more often the middle one of three picks is made, other things being equal."""
DISCERNMENT = 20.0
"""How many times as often the best open choice is made as the worst, when it is judged by eye."""
RULE_OF_THUMB = 0.5
"""The share of open choices that are made by the game's rules of thumb, and not by eye."""


def rookie(game: Game[Any]) -> TableAgent:
    """Picks what looks best and likes the middle; makes open choices by rule of thumb or by eye."""
    return TableAgent(game, _instinct(game))


def veteran(game: Game[Any]) -> TableAgent:
    """Has the rookie's habits, more faintly."""
    return _lapsing(game, VETERAN_SHARE)


def ace(game: Game[Any]) -> TableAgent:
    """Has only a slight tell in its hidden picks, and seldom makes a wrong open choice."""
    return _lapsing(game, ACE_SHARE)


@once_per_game
def _instinct(game: Game[Any]) -> Floats:
    solution = solution_of(game)
    graph, looks = solution.graph, _looks(game)
    picks = TEMPTATION**looks * graph.masks
    nodes, seats = np.nonzero(graph.arrays.choices == 3)
    picks[nodes, seats, graph.arrays.actions[nodes, seats, 1]] *= MIDDLE_LIKING
    by_eye = DISCERNMENT**looks * graph.masks
    choices = blend(_as_chances(by_eye), Scripted(game).table(), RULE_OF_THUMB)
    return np.where(graph.simultaneous[:, None, None], _as_chances(picks), choices)


def _looks(game: Game[Any]) -> Floats:
    """How good each action looks if the other seat picks by a fair die: from 0 for the worst to 1 for the best."""
    solution = solution_of(game)
    graph, legal = solution.graph, solution.graph.masks > 0
    values = np.zeros(legal.shape)
    for node in range(graph.unfinished):
        table = induction.table_at(graph.arrays, solution.values, node)
        values[node, 0, graph.legal(node, 0)] = table.mean(axis=1)
        values[node, 1, graph.legal(node, 1)] = -table.mean(axis=0)
    above_worst = (values - values.min(axis=2, keepdims=True, where=legal, initial=np.inf)) * legal
    spread = above_worst.max(axis=2, keepdims=True)
    looks: Floats = above_worst / np.where(spread > induction.TIE, spread, np.inf)
    return looks


def _as_chances(weights: Floats) -> Floats:
    chances: Floats = weights / weights.sum(axis=2, keepdims=True)
    return chances


def _lapsing(game: Game[Any], share: float) -> TableAgent:
    """The equilibrium, with just enough lapses into instinct to concede this share of what instinct does."""
    solution, instinct = solution_of(game), _instinct(game)
    hidden = solution.graph.simultaneous[:, None, None]

    def policy_at(lapses: float) -> Floats:
        # Practice cures wrong open choices sooner than it cures habits in hidden picks.
        return blend(solution.policy, instinct, np.where(hidden, lapses, lapses**2))

    table = np.empty_like(instinct)
    for seat in SEATS:
        limit = share * solution.concedes(instinct, seat)
        table[:, seat] = furthest_within(limit, solution, seat, policy_at, halvings=20)[0][:, seat]
    return TableAgent(game, table)
