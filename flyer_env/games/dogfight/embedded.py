"""A Dogfight's exact odds, carried over into a game that goes on around it."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import partial
from typing import Generic, TypeVar

from flyer_env.dice import Odds, then
from flyer_env.games.dogfight.state import State as Fight
from flyer_env.memo import Memo

S = TypeVar("S", bound=Hashable)
_REMEMBERED = 10_000


class Embedding(Generic[S]):
    """`carry_on` gives the game's state from the rest of it and the Dogfight's, and `settle` any dice that follow."""

    def __init__(self, carry_on: Callable[[S, Fight], S], settle: Callable[[S], Odds[S]] | None = None) -> None:
        self.carry_on, self.settle = carry_on, settle
        self._states = Memo(self._states_around, limit=_REMEMBERED)
        self._odds: dict[tuple[S, int], tuple[Odds[Fight], Odds[S]]] = {}

    def _states_around(self, around: S) -> Memo[Fight, S]:
        return Memo(partial(self.carry_on, around))

    def odds(self, around: S, fights: Odds[Fight]) -> Odds[S]:
        # The Dogfight gives one dict for cells that are alike. Holding it here keeps its id from being used again.
        key = around, id(fights)
        if (known := self._odds.get(key)) is None:
            if len(self._odds) >= _REMEMBERED:
                self._odds.clear()
            states, odds = self._states[around], dict[S, float]()
            for fight, chance in fights.items():
                following = states[fight]
                odds[following] = odds.get(following, 0.0) + chance
            known = self._odds[key] = fights, then(odds, self.settle) if self.settle else odds
        return known[1]
