"""The state of Aces High."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

from flyer_env.games.dogfight.state import ATTACKER, DEFENDER
from flyer_env.games.dogfight.state import State as Fight
from flyer_env.rules.condition import Condition

ACE, LEADER = 0, 1
"""Places among the flyers. The Wing follows the Ace."""


class Stage(StrEnum):
    LEADER = "leader"
    """The Ace is about to roll for a skill, or the Wing's leader for its ability."""
    TARGET = "target"
    DOGFIGHT = "dogfight"
    REPAIRS = "repairs"
    """Between rounds. A step passes through it, and never ends in it."""
    OVER = "over"


class State(NamedTuple):
    stage: Stage
    round: int
    flyers: tuple[Condition, ...]
    """The two that are fighting have an empty place here, so that fights which come to the same point are one state."""
    fight: Fight | None = None
    target: int = 0
    ability: str = ""
    """What the Wing's leader rolled, while it lives and if that has any effect."""
    blooded: bool = False
    """Whether the Ace has a skill that gains by its kill in the last round."""
    skill: str = ""
    """What the Ace rolled, if that has any effect."""

    def during(self, fight: Fight | None) -> State:
        return State(self.stage, self.round, self.flyers, fight, self.target, self.ability, self.blooded, self.skill)

    @property
    def conditions(self) -> tuple[Condition, ...]:
        """Every flyer's."""
        if self.fight is None:
            return self.flyers
        fighting = self.fight.conditions
        return fighting[ATTACKER], *self.flyers[1 : self.target], fighting[DEFENDER], *self.flyers[self.target + 1 :]
