"""The state that every game on a table builds on, and the one way to play on to the next decision."""

from __future__ import annotations

from dataclasses import field
from typing import Annotated, NamedTuple

from flyer_env.dice import Dice
from flyer_env.engine.records import Constants, Record, Room, Row, check_room

NOBODY = -1
"""In place of a seat or a unit."""
EVENLY = -1
"""From `scripted`, in place of an action: any legal one, by a fair die."""


class Step(NamedTuple):
    """Something still to do."""

    phase: int
    seat: int = NOBODY
    unit: int = NOBODY
    other: int = NOBODY
    """The unit's opponent in this step."""


class Tables(Constants):
    """All that a scenario fixes. A game adds its own fields in a subclass."""

    wait: int
    """The action of a seat that has nothing to decide."""
    most_options: int
    most_steps: int


class Battle(Record):
    """A game adds its own fields in a subclass, and gives the five methods that come first."""

    tables: Tables = field(compare=False, repr=False)
    agenda: Annotated[list[Step], Room(lambda tables: tables.most_steps)]
    """What is still to do, with the present decision last. It is empty once the game is over."""
    options: list[Annotated[list[int], Room(lambda tables: tables.most_options)]] = field(
        default_factory=lambda: [[], []], compare=False
    )
    """Each seat's legal actions, in rising order."""

    def ask(self, step: Step) -> bool:
        """Whether the step is a decision. If so `offer` its options; one that has none is skipped."""
        raise NotImplementedError

    def play(self, dice: Dice, step: Step, action: int, reply: int) -> None:
        """`action` is that of the step's seat, or else of the first, and `reply` is the other seat's."""
        raise NotImplementedError

    def payoff(self) -> float:
        """The first seat's, if the game ended now."""
        raise NotImplementedError

    def observe(self, seat: int, seen: Row) -> None:
        """Fill in a row of zeros."""
        raise NotImplementedError

    def scripted(self, seat: int) -> int:
        """A sensible action, or `EVENLY`, for a seat that has a choice."""
        raise NotImplementedError

    @property
    def now(self) -> Step:
        return self.agenda[-1]

    @property
    def over(self) -> bool:
        return not self.agenda

    def decides(self, seat: int) -> bool:
        return len(self.options[seat]) > 1

    def offer(self, seat: int, action: int) -> None:
        self.options[seat].append(action)

    def then(self, phase: int, seat: int = NOBODY, unit: int = NOBODY, other: int = NOBODY) -> None:
        """The steps that one step adds are played in the order in which it adds them, before all older ones."""
        self.agenda.append(Step(phase, seat, unit, other))


def advance(battle: Battle, dice: Dice, first: int, second: int) -> None:
    """Play both seats' actions, and all that follows until a seat has a choice or both are asked at once."""
    agenda, options = battle.agenda, battle.options
    while True:
        step = agenda.pop()
        low = len(agenda)
        battle.play(dice, step, second if step.seat == 1 else first, first if step.seat == 1 else second)
        high = len(agenda) - 1
        check_room(len(agenda), battle.tables.most_steps)
        while low < high:
            agenda[low], agenda[high] = agenda[high], agenda[low]
            low, high = low + 1, high - 1
        if find_next_step(battle):
            return
        first, second = options[0][0], options[1][0]


def find_next_step(battle: Battle) -> bool:
    """Skip the steps that do not apply, and set the options. Returns whether play stops there."""
    first, second = battle.options[0], battle.options[1]
    first.clear()
    second.clear()
    while battle.agenda and battle.ask(battle.now) and not first and not second:
        battle.agenda.pop()
    check_room(max(len(first), len(second)), battle.tables.most_options)
    stops = battle.over or len(first) + len(second) > 1
    if not first:
        first.append(battle.tables.wait)
    if not second:
        second.append(battle.tables.wait)
    return stops
