"""A game on a table as a `Game`: a thin face over its `Battle`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from enum import IntEnum
from functools import cache, cached_property
from random import Random
from typing import Any, ClassVar, TypeVar

import numpy as np
from numpy.typing import NDArray

from flyer_env.dice import Dice
from flyer_env.engine.battle import EVENLY, Battle, advance, find_next_step
from flyer_env.engine.narration import Facts
from flyer_env.engine.records import Row
from flyer_env.errors import InputError
from flyer_env.games.base import Actions, Field, Game
from flyer_env.games.layout import Block, Names, inputs_of
from flyer_env.games.public import PublicForm, UnitName

B = TypeVar("B", bound=Battle)


class TableGame(Game[B]):
    """A subclass sets `actions`, `layout` and `units`, then calls `set_up` with its first state."""

    battle: ClassVar[type[Battle]]
    """Its `units` are records."""
    phases: ClassVar[type[IntEnum]]
    units: Sequence[UnitName]
    layout: Sequence[Block] = ()
    random_room: ClassVar[Mapping[str, int]] = {}
    """Enough for any `random_scenario`."""

    def __init__(self, scenario: Any, hints: bool = True, room: Mapping[str, int] | None = None) -> None:
        """The actions and the layout follow from `room` alone, which may be more than the scenario needs."""
        self.scenario, self.hints, self.room = scenario, hints, room or self.room_for(scenario)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.scenario, self.hints, *[self.room] * bool(self.room))

    @classmethod
    def load_scenario(cls, source: Any) -> Any:
        raise NotImplementedError

    @classmethod
    def room_for(cls, scenario: Any) -> Mapping[str, int]:
        """How many it has of each thing that has rows or actions of its own, such as `units`."""
        return {}

    @classmethod
    def random_scenario(cls, chance: Random) -> dict[str, Any]:
        """The fields of a legal and roughly even battle."""
        raise NotImplementedError

    def released(self) -> Names | None:
        """What an agent of version 0 saw and could do in this scenario."""
        return None

    @cached_property
    def fields(self) -> tuple[Field, ...]:  # type: ignore[override]
        return tuple(block.field for block in self.layout)

    @cached_property
    def inputs(self) -> list[str]:
        """The name of each number in an observation."""
        return inputs_of(self.layout)

    def set_up(self, start: B) -> None:
        find_next_step(start)
        self._start, self.tables = start, start.tables

    def start(self) -> B:
        return self._start

    def is_over(self, state: B) -> bool:
        return state.over

    def legal_actions(self, state: B, seat: int) -> Sequence[int]:
        return state.options[seat]

    def advance(self, state: B, actions: Actions, dice: Dice) -> B:
        following = state.copy()
        advance(following, dice, *actions)
        return following

    def payoff(self, state: B) -> float:
        return state.payoff()

    def observe(self, state: B, seat: int) -> NDArray[np.float32]:
        seen = Row("f", bytes(4 * self.observation_size))
        state.observe(seat, seen)
        return np.array(seen, np.float32)

    def scripted(self, state: B, seat: int) -> Mapping[int, float]:
        legal = state.options[seat]
        action = state.scripted(seat) if len(legal) > 1 else EVENLY
        return dict.fromkeys(legal, 1 / len(legal)) if action == EVENLY else {action: 1.0}

    def named(self, facts: Facts) -> Facts:
        """The names of an event's units and seat. Its `gun` is a line of the weapons of its `unit`."""
        names = {key: self.units[facts[key]].name for key in ("unit", "target") if key in facts}
        if "gun" in facts:
            names["gun"] = self.units[facts["unit"]].guns[facts["gun"]].name
        return names | {"seat": self.seats[facts["seat"]].title()} if "seat" in facts else names

    @cached_property
    def _form(self) -> PublicForm:
        return self.public_form()

    @classmethod
    @cache
    def public_form(cls) -> PublicForm:
        return PublicForm(cls.battle, cls.phases, cls.seats)

    def public_state(self, state: B) -> dict[str, Any]:
        return self._form.written(state, self.units)

    def parse_state(self, public: Mapping[str, Any]) -> B:
        state: B
        state, given = self._form.read(public, self._start, self.units)
        self.completed(state, given)
        steps = len(state.agenda)
        find_next_step(state)
        if len(state.agenda) < steps:
            raise InputError("state: agenda[0]: there is nothing to decide in this step")
        return state

    def completed(self, state: B, given: Any) -> None:
        """Check a user's state, and add what `given` has beyond its records' fields."""
        if fault := self.fault_in(state):
            raise InputError(f"state: {fault}")

    def fault_in(self, state: B) -> str | None:
        """Why a user's state does not fit the scenario. Every field has the right type, and units' numbers exist."""
        return None
