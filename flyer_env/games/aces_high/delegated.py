"""Aces High where the players are not asked about elective rules."""

from __future__ import annotations

from functools import cached_property

from flyer_env.dice import Dice, Odds, then
from flyer_env.games.aces_high.game import AcesHigh
from flyer_env.games.aces_high.scenario import Scenario
from flyer_env.games.aces_high.solver import RoundByRound
from flyer_env.games.aces_high.state import State
from flyer_env.games.base import Actions
from flyer_env.games.dogfight import best_play
from flyer_env.games.dogfight.state import ELECTIVE_PHASES
from flyer_env.memo import Memo


class Delegated(AcesHigh):
    """It plays the game that does ask, and answers as that game's equilibrium does.

    A rule that works once may be worth keeping for a later round, which no single Dogfight can know.
    """

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self.asking = _asking(scenario)
        self._settled = Memo(self._settled_odds)

    @cached_property
    def _start(self) -> State:
        (state,) = self._settled[self.asking.start()]
        return state

    def advance(self, state: State, actions: Actions, dice: Dice) -> State:
        state = self.asking.advance(state, self._renumbered(actions), dice)
        while _asks(state):
            state = self.asking.advance(state, best_play.actions(self.asking, state), dice)
        return state

    def outcomes(self, state: State, actions: Actions) -> Odds[State]:
        odds = self.asking.outcomes(state, self._renumbered(actions))
        return then(odds, self._settled.__getitem__) if any(map(_asks, odds)) else odds

    @cached_property
    def own_solver(self) -> RoundByRound:
        return self.asking.own_solver

    def size(self) -> int:
        return self.asking.size()

    def _settled_odds(self, state: State) -> Odds[State]:
        if not _asks(state):
            return {state: 1.0}
        return then(self.asking.outcomes(state, best_play.actions(self.asking, state)), self._settled.__getitem__)

    def _renumbered(self, actions: Actions) -> Actions:
        first, second = (self.asking.actions.index(self.actions[action]) for action in actions)
        return first, second


def aces_high(scenario: Scenario) -> AcesHigh:
    """Where there is no equilibrium to follow, each Dogfight uses the elective rules for its own payoff."""
    game = AcesHigh(scenario)
    return Delegated(scenario) if game.elects and best_play.can_solve(_asking(scenario)) else game


def _asking(scenario: Scenario) -> AcesHigh:
    return AcesHigh(scenario.model_copy(update={"electives": True}))


def _asks(state: State) -> bool:
    return state.fight is not None and state.fight.phase in ELECTIVE_PHASES
