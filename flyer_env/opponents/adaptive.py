"""An opponent that learns a player's habits and punishes them, while never conceding more than a bound."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flyer_env.errors import InputError
from flyer_env.exact import graph_of, solution_of
from flyer_env.exact.arrays import Floats
from flyer_env.exact.restricted import safe_reply
from flyer_env.games.base import SEATS, Actions, Game, once_per_game
from flyer_env.opponents.agent import Agent, Decisions

DEFAULT_BOUND = 0.02
MEMORY = 200
"""A sighting fades by one part in this many with each later one of its kind, so that a change of habit is noticed."""
KIND_PRIOR, STATE_PRIOR = 3.0, 20.0
"""How many sightings it takes to outweigh what was believed before: of a kind of decision, and of one state."""
DOUBT = 2
"""After n games it trusts what it has learned at most n / (n + DOUBT)."""
MOST_GAMES_A_PLAN = 20


class Adaptive(Agent):
    """Learns your habits over a match, and punishes them.

    It keeps to one plan for a whole game, and every plan concedes at most `bound` in either seat.
    """

    has_memory = True

    def __init__(self, game: Game[Any], bound: float = DEFAULT_BOUND) -> None:
        if not 0 <= bound < math.inf:
            raise InputError(f"adaptive: the bound should be a number from 0 up, such as {DEFAULT_BOUND}, not {bound}")
        super().__init__(game)
        self.bound = bound
        self.remark = f"adaptive learns its opponent's habits, and never concedes more than {bound:g} a game."
        self.start_match()

    def start_match(self) -> None:
        self._plan = solution_of(self.game).policy.copy()
        self._seen = np.zeros_like(self._plan)
        self._seats: set[int] = set()
        self._games = self._planned_after = 0
        self._may_have_ended_at = -1

    def probabilities(self, decisions: Decisions) -> Floats:
        nodes = list(map(graph_of(self.game).node, decisions.states))
        self._arrive(min(nodes))
        return self._plan[nodes, decisions.seats]

    def reveal(self, state: Any, seat: int, actions: Actions) -> None:
        graph, other = graph_of(self.game), 1 - seat
        node = graph.node(state)
        self._arrive(node)
        self._seats.add(seat)
        if graph.arrays.choices[node, other] > 1:
            kinds = kinds_of(self.game)[:, other]
            self._seen[kinds == kinds[node], other] *= 1 - 1 / MEMORY
            self._seen[node, other, actions[other]] += 1
        if any(map(self.game.is_over, self.game.outcomes(state, actions))):
            self._may_have_ended_at = node

    def plan(self) -> Floats:
        """The policy that it is playing now, by node, seat and action."""
        return self._plan.copy()

    def end_game(self) -> None:
        """Make the next game's plan now, and not at its first decision."""
        self._arrive(0)

    def sightings(self) -> Floats:
        """How often it has seen each action, by node, seat and action. Old ones have faded."""
        return self._seen.copy()

    def habits(self) -> Floats:
        """What it believes of its opponent: the equilibrium, moved by all like decisions and then by each state's."""
        kinds = kinds_of(self.game)
        of_kind = np.zeros((kinds.max() + 1, len(self.game.actions)))
        np.add.at(of_kind, kinds, self._seen)
        general = _updated(solution_of(self.game).policy, KIND_PRIOR, of_kind[kinds])
        return _updated(general, STATE_PRIOR, self._seen)

    def _arrive(self, node: int) -> None:
        """Plans change only between games: two plans spliced in mid-game could concede more than either."""
        if node > self._may_have_ended_at:  # nodes only rise within a game
            return
        self._may_have_ended_at = -1
        self._games += 1
        if self._games - self._planned_after >= min(self._games / 10, MOST_GAMES_A_PLAN):
            self._planned_after, habits, trust = self._games, self.habits(), self._games / (self._games + DOUBT)
            for seat in self._seats:
                self._plan[:, seat] = safe_reply(solution_of(self.game), habits, seat, self.bound, trust)[:, seat]


def _updated(belief: Floats, weight: float, seen: Floats) -> Floats:
    chances: Floats = (weight * belief + seen) / (weight + seen.sum(axis=2, keepdims=True))
    return chances


@once_per_game
def kinds_of(game: Game[Any]) -> NDArray[np.intp]:
    """By node and seat, a number that is shared by decisions among the same actions, such as every Manoeuvre."""
    solution, numbers = solution_of(game), dict[object, int]()
    kinds = np.zeros((len(solution.values), len(SEATS)), np.intp)
    for node, seat in np.transpose(solution.graph.decisions).tolist():
        kind = seat, solution.action_names(node, seat), solution.graph.legal(node, seat).tobytes()
        kinds[node, seat] = numbers.setdefault(kind, len(numbers) + 1)
    return kinds
