"""The Dogfight's three hidden picks alone. Winners choose as the equilibrium does, so this rests on the solver."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import wraps
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from flyer_env.dice import Dice, Odds
from flyer_env.engine.narration import Facts
from flyer_env.errors import InputError
from flyer_env.exact import solution_of
from flyer_env.games import dogfight
from flyer_env.games.base import Actions, Game, once_per_game
from flyer_env.games.dogfight.state import PICKS, State

if TYPE_CHECKING:
    from PIL.Image import Image


class Tactics(Game[State]):
    name = "tactics"
    default_opponent = "nash"
    wording = dogfight.Dogfight.wording

    def __init__(self, full: dogfight.Dogfight) -> None:
        self.full = full
        self.seats, self.fields, self.actions = full.seats, full.fields, full.actions[: len(PICKS)]
        self.flyers, self.elects, self.idle_rules = full.flyers, full.elects, full.idle_rules

    def _winners_actions(self, state: State) -> Odds[Actions]:
        """What the equilibrium does in a state that is not one of the three tables; nothing in one that is."""
        if self.full.is_over(state) or self._is_table(state):
            return {}
        solution = solution_of(self.full)
        chances = np.outer(*solution.policy[solution.graph.node(state)])
        return {(first, second): float(chances[first, second]) for first, second in np.argwhere(chances).tolist()}

    def _is_table(self, state: State) -> bool:
        return self.full.legal_actions(state, 0) == PICKS

    def start(self) -> State:
        return self.full.start()

    def legal_actions(self, state: State, seat: int) -> Sequence[int]:
        return PICKS

    def advance(self, state: State, actions: Actions, dice: Dice) -> State:
        state = self.full.advance(state, actions, dice)
        if choices := self._winners_actions(state):
            return self.advance(state, list(choices)[dice.pick(list(choices.values()))], dice)
        return state

    def outcomes(self, state: State, actions: Actions) -> Odds[State]:
        odds: Odds[State] = {}
        for following, reached in self.full.outcomes(state, actions).items():
            choices = self._winners_actions(following)
            branches = [(self.outcomes(following, choice), share) for choice, share in choices.items()]
            for results, share in branches or [({following: 1.0}, 1.0)]:
                for result, chance in results.items():
                    odds[result] = odds.get(result, 0.0) + reached * share * chance
        return odds

    def parse_state(self, public: Mapping[str, Any]) -> State:
        state = self.full.parse_state(public)
        if not self._is_table(state):
            raise InputError("state: phase: the tactics game has only interception, manoeuvre and attack")
        return state

    # The rest is the Dogfight's.

    @property
    def title(self) -> str:
        return self.full.title

    def is_over(self, state: State) -> bool:
        return self.full.is_over(state)

    def payoff(self, state: State) -> float:
        return self.full.payoff(state)

    def observe(self, state: State, seat: int) -> NDArray[np.float32]:
        return self.full.observe(state, seat)

    def draw(self, history: Sequence[State]) -> Image:
        return self.full.draw(history)

    def scripted(self, state: State, seat: int) -> Mapping[int, float]:
        return self.full.scripted(state, seat)

    def size(self) -> int | None:
        return self.full.size()

    def named(self, facts: Facts) -> Facts:
        return self.full.named(facts)

    def action_name(self, state: State, seat: int, action: int) -> str:
        return self.full.action_name(state, seat, action)

    def public_state(self, state: State) -> dict[str, Any]:
        return self.full.public_state(state)


@once_per_game
def tactics_of(full: Any) -> Tactics:
    return Tactics(full)


def full_game(game: Game[Any]) -> Game[Any]:
    """The game in which an agent of this one is graded."""
    return game.full if isinstance(game, Tactics) else game


@wraps(dogfight.lineup)
def lineup(**settings: Any) -> list[Tactics]:
    if settings.get("electives"):
        raise InputError(
            "the tactics game has only the three picks; play dogfight to choose when elective rules are used"
        )
    return [tactics_of(game) for game in dogfight.lineup(**settings)]
