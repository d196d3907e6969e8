"""No rule reads or writes past a list, and a kernel fails where Python does."""

from __future__ import annotations

import copy
from enum import IntEnum, StrEnum
from typing import Annotated

import numpy as np
import pytest

from flyer_env.dice import Dice, RandomDice
from flyer_env.engine.batch import Battles, Task
from flyer_env.engine.battle import Battle, Step, Tables, advance, find_next_step
from flyer_env.engine.records import Constants, Record, Room, Row, Wide, packed, scratch, shape_of, unpacked

TABLES, TABLE = Tables(wait=0, most_options=3, most_steps=3), [1, 2, 3]


Deed = IntEnum("Deed", "READ WRITE APPEND POP SCRATCH LOOK_UP PLAN OFFER DIVIDE COMPARE WIDEN")


class Mood(StrEnum):
    CALM = "calm"


class Probe(Battle):
    """It does one deed with the number in its step, and then stops for both seats."""

    items: Annotated[list[int], Room(4)]
    narrow: list[tuple[int, int]]
    wide: list[tuple[Wide, int]]
    mood: Mood | None = None
    offers: int = 1

    def ask(self, step: Step) -> bool:
        for action in range(self.offers):
            self.offer(0, action)
        self.offer(1, 0)
        return True

    def play(self, dice: Dice, step: Step, action: int, reply: int) -> None:
        items, number = self.items, step.unit
        match step.phase:
            case Deed.READ:
                items[0] = items[number]
            case Deed.WRITE:
                items[number] = 9
            case Deed.APPEND:
                for item in range(number):
                    items.append(item)
            case Deed.POP:
                for _ in range(number):
                    items.pop()
            case Deed.SCRATCH:
                items[0] = len(scratch(0, number, 2))
            case Deed.LOOK_UP:
                items[0] = TABLE[number]
            case Deed.PLAN:
                for _ in range(number):
                    self.then(Deed.READ)
            case Deed.OFFER:
                self.offers = number
            case Deed.DIVIDE:
                items[0] = -7 // number
            case Deed.COMPARE:
                self.mood = Mood.CALM if number else None
                items[0], items[1] = int(self.mood == Mood.CALM), int(self.mood != Mood.CALM)
            case Deed.WIDEN:
                self.narrow[1], self.wide[1] = (number, 1), (number << 40, 1)
        self.then(Deed.READ)

    def payoff(self) -> float:
        return 0.0

    def observe(self, seat: int, seen: Row) -> None:
        seen[self.now.unit] = 1.0

    def scripted(self, seat: int) -> int:
        return 0


def probe(deed, number):
    pairs = {"narrow": [(0, 0)] * 2, "wide": [(0, 0)] * 2}
    state = Probe(tables=TABLES, agenda=[Step(deed, unit=number)], items=[5, 6], **pairs)
    find_next_step(state)
    return state


def plainly(state):
    advance(state, RandomDice(0), 0, 0)
    packed(state, TABLES)  # a game's own lists may outgrow their room in Python, until the state is packed
    return state


def compiled(state):
    battles = Battles([state], 2)
    neighbour = battles.stock.states[1].copy()
    try:
        battles.run(Task.ADVANCE, np.zeros(1, np.int64), np.zeros((1, 2), np.int64))
    finally:
        assert np.array_equal(battles.stock.states[1], neighbour)
    return battles.state(0)


LIMITS = {
    Deed.READ: ([-2, 1], [-3, 2]),
    Deed.WRITE: ([-2, 1], [-3, 2, 2**31 - 1]),
    Deed.APPEND: ([2], [3]),
    Deed.POP: ([2], [3]),
    Deed.SCRATCH: ([0, 2], [-1, 3]),
    Deed.LOOK_UP: ([-3, 2], [-4, 3]),
    Deed.PLAN: ([2], [3]),
    Deed.OFFER: ([3], [4]),
    Deed.DIVIDE: ([2, -2], [0]),
    Deed.COMPARE: ([0, 1], []),
    Deed.WIDEN: ([3], []),
}


@pytest.mark.parametrize("deed", Deed, ids=lambda deed: deed.name)
def test_a_kernel_agrees_with_python_up_to_each_limit_and_both_raise_past_it(deed):
    within, past = LIMITS[deed]
    for number in within:
        assert compiled(probe(deed, number)) == plainly(probe(deed, number)) != probe(deed, number)
    for number in past:
        for play in (plainly, compiled):
            with pytest.raises(ZeroDivisionError if deed == Deed.DIVIDE else IndexError):
                play(probe(deed, number))


def test_a_kernel_names_the_rule_that_writes_past_an_observation():
    seen, masks = np.zeros((1, 1, 4), np.float32), np.zeros((1, 1, 3), np.int8)
    shown = {"seats": np.zeros((1, 1), np.int8), "observations": seen, "masks": masks}
    Battles([probe(Deed.READ, 3)], 1).run(Task.SHOW + Task.SHOW_WAITING, np.zeros(1, np.int64), **shown)
    assert seen.tolist() == [[[0, 0, 0, 1]]]
    with pytest.raises(IndexError, match=r"Probe\.observe"):
        Battles([probe(Deed.READ, 4)], 1).run(Task.SHOW + Task.SHOW_WAITING, np.zeros(1, np.int64), **shown)


class Marks(Record):
    marks: list[int | None]


def test_a_record_of_lists_alone_is_copied_compared_and_packed():
    record = Marks(marks=[None, 3])
    assert unpacked(shape_of(Marks), packed(record), TABLES) == record.copy() == record
    record.copy().marks.pop()
    assert record != Marks(marks=[None])


class Profile(Constants):
    speed: int


class Profiled(Record):
    profile: Profile


class Vague(Record):
    speed: float | None


class Mapped(Record):
    speeds: dict[int, int]


@pytest.mark.parametrize("record", [Profiled(profile=Profile(speed=1)), Vague(speed=None), Mapped(speeds={})], ids=str)
def test_a_field_that_a_kernel_could_not_read_is_refused_by_name(record):
    with pytest.raises(TypeError, match=rf"{type(record).__name__}\.{next(iter(vars(record)))}: "):
        packed(record)


@pytest.mark.parametrize("copied", [Record.copy, copy.deepcopy])
def test_a_changed_copy_does_not_keep_the_hash_of_its_original(copied):
    (record,) = {Marks(marks=[1])}
    (changed := copied(record)).marks.append(2)
    assert changed in {Marks(marks=[1, 2])}
