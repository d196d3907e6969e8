"""What a seat sees: the Dogfight's own observation, and what the rounds to come depend on."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from flyer_env.games.aces_high.rounds import Rounds
from flyer_env.games.aces_high.state import ACE, Stage, State
from flyer_env.games.base import Field
from flyer_env.games.inputs import numbered_inputs
from flyer_env.memo import Memo
from flyer_env.rules.condition import Condition
from flyer_env.rules.gun import bit_count

_FLYER = "the shares left of its hull points, its weapons and its one-use weapons"
_FLYER_SIZE = 3


class Observer:
    def __init__(self, game: Rounds, dogfight: tuple[Field, ...]) -> None:
        self.game, count = game, len(game.wing)
        choice = "while the Ace picks a target: the mean loss from its best volley at each flyer, and from the reply"
        self.fields = (
            *dogfight,
            Field("rounds", 3, "the share of rounds still to end; 1 / their number; 1 in the last"),
            Field("ace", _FLYER_SIZE, _FLYER),
            Field("wing", count * _FLYER_SIZE, "the same for each flyer of the Wing"),
            *[Field("target", count, "one-hot, during a Dogfight"), Field("hints", 2 * count, choice)] * (count > 1),
        )
        self.inputs = [
            *numbered_inputs(self.fields[: len(dogfight) + 2]),
            *(f"enemy.{place}.{share}" for place in game.wing for share in ("hull_points", "weapons", "one_use")),
            *(f"target.{place}" for place in game.wing if count > 1),
            *(f"options.target_{place}.{hint}" for place in game.wing for hint in ("gain", "risk") if count > 1),
        ]
        """The Wing's rows are `enemy`, since they are what the Ace's targets name."""
        self._no_fight = np.zeros(sum(field.size for field in dogfight), np.float32)
        self._shares = Memo(self._shares_left)

    def observe(self, state: State, seat: int) -> NDArray[np.float32]:
        game, rounds = self.game, self.game.scenario.rounds
        left = rounds - state.round + 1
        rest = [0.0] * 3 if state.stage is Stage.OVER else [left / rounds, 1 / left, left == 1]
        for flyer in enumerate(state.conditions):
            rest += self._shares[flyer]
        if len(game.wing) > 1:
            rest += [place == state.target for place in game.wing]
            for place in game.wing:
                open_to_attack = state.stage is Stage.TARGET and state.flyers[place].hull_points
                rest += self.volleys(state, place) if open_to_attack else (0, 0)
        fight = game.dogfight(state, state.target).observe(state.fight, seat) if state.fight else self._no_fight
        return np.concatenate((fight, rest), dtype=np.float32)

    def volleys(self, state: State, target: int) -> list[float]:
        """The mean loss from the Ace's best volley at a flyer of the Wing, and from that flyer's best."""
        firepower = self.game.dogfight(state, target).firepower[state.flyers[ACE], state.flyers[target]]
        return [max(firepower[: len(firepower) // 2]), max(firepower[len(firepower) // 2 :])]

    def _shares_left(self, flyer: tuple[int, Condition]) -> list[float]:
        sheet, condition = self.game.records[flyer[0]], flyer[1]
        left, full = condition.weapons, sheet.starting_weapons
        shares = [bit_count(left & kind) / max(1, bit_count(full & kind)) for kind in (~0, sheet.one_use)]
        return [condition.hull_points / sheet.hull_points, *shares]
