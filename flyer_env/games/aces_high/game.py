"""Aces High as a `Game`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from flyer_env.games.aces_high import observation, public
from flyer_env.games.aces_high.rounds import Rounds
from flyer_env.games.aces_high.scenario import Scenario
from flyer_env.games.aces_high.solver import RoundByRound
from flyer_env.games.aces_high.state import Stage, State
from flyer_env.games.dogfight.state import ATTACKER, USE_NOTHING, WAIT

if TYPE_CHECKING:
    from PIL.Image import Image


class AcesHigh(Rounds):
    """The rules, with what a player is shown of them."""

    prefers_own_solver = True

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self.observer = observation.Observer(self, self.dogfight_fields)
        self.fields, self.inputs = self.observer.fields, self.observer.inputs

    @cached_property
    def own_solver(self) -> RoundByRound:
        return RoundByRound(self)

    def endings(self) -> dict[str, float]:
        return self.own_solver.endings()

    def as_released(self, masks: NDArray[np.int8]) -> NDArray[np.int8]:
        """Nobody saved missiles, which are the only choices before `use_nothing` when that is one too."""
        masks = masks.copy()
        if self.scenario.electives:
            masks[masks[:, USE_NOTHING] > 0, :USE_NOTHING] = 0
        return masks

    def observe(self, state: State, seat: int) -> NDArray[np.float32]:
        return self.observer.observe(state, seat)

    def scripted(self, state: State, seat: int) -> Mapping[int, float]:
        """The Ace goes for the best trade of volleys, and each Dogfight is flown by its own rules of thumb."""
        if state.fight:
            return self.dogfight(state, state.target).scripted(state.fight, seat)
        if state.stage is not Stage.TARGET or seat != ATTACKER:
            return {WAIT: 1.0}
        volleys = {place: self.observer.volleys(state, place) for place in self.targets(state)}
        return {self._first_target + max(volleys, key=lambda place: volleys[place][0] - volleys[place][1]): 1.0}

    def draw(self, history: Sequence[State]) -> Image:
        from flyer_env.games.aces_high.picture import draw

        return draw(self, history)

    def public_state(self, state: State) -> dict[str, Any]:
        return public.public_state(state, self.records)

    def parse_state(self, public_state: Mapping[str, Any]) -> State:
        return public.parse_state(self, public_state)
