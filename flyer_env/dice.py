"""Dice, and the exact odds of any rule that is written with them.

A rule is a function of `(dice, ...)`. Given `RandomDice` it rolls, given `RecordedDice` it also keeps its events,
and `odds_of` runs it down every path that its dice can take. So each rule is written once, over die faces.
"""

from __future__ import annotations

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache, update_wrapper
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, TypeVar

from flyer_env.errors import InputError

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)
P = ParamSpec("P")
Odds = dict[T, float]
NEVER = 7
"""What a D6 needs when it cannot succeed."""


class Event(NamedTuple):
    """Something that happened: a code such as `moved`, and its units and numbers by name."""

    code: str
    facts: dict[str, Any]


class Dice(ABC):
    """A source of chance, and the ear for a game's events. `why` is a code that says what a die is for."""

    @abstractmethod
    def roll(self, why: str = "", sides: int = 6, needs: int = 0) -> int:
        """One die. What it `needs` to succeed is only for the record."""

    @abstractmethod
    def pick(self, weights: Sequence[float]) -> int:
        """An index, in proportion to its weight."""

    def test(self, needed: int, why: str = "") -> bool:
        """Whether a D6 shows `needed` or more. No die is rolled when the answer is certain."""
        return needed <= 1 or (needed <= 6 and self.roll(why, 6, needed) >= needed)

    def until_decided(self, attempt: Callable[[Dice, int], int], modifier: int) -> int:
        """Repeat `attempt(dice, modifier)` until it gives something other than 0."""
        result = attempt(self, modifier)
        while not result:
            self.emit("tie")
            result = attempt(self, modifier)
        return result

    def resolve(self, rule: Rule[..., T], args: tuple[Any, ...]) -> T:
        """Play out a `Rule`."""
        return rule.function(self, *args)

    def emit(self, code: str, **facts: Any) -> None:  # noqa: B027
        """Report an event. In a kernel nobody listens, and this costs nothing."""


class RandomDice(Dice):
    """Fair dice from a seed."""

    def __init__(self, seed: int | None = None) -> None:
        self.generator = random.Random(seed)

    def roll(self, why: str = "", sides: int = 6, needs: int = 0) -> int:
        return int(self.generator.random() * sides) + 1

    def pick(self, weights: Sequence[float]) -> int:
        return self.generator.choices(range(len(weights)), weights)[0]


class DieNeeded(Exception):
    """A tape has run out. Add a face of this die to it, and play the step again."""

    def __init__(self, sides: int, why: str) -> None:
        super().__init__(sides, why)
        self.sides, self.why = sides, why


class Tape(Dice):
    """Dice that show given faces in order: a known game's, or real ones. `remaining` holds those not yet used."""

    def __init__(self, faces: Iterable[int]) -> None:
        self.remaining = list(faces)

    def roll(self, why: str = "", sides: int = 6, needs: int = 0) -> int:
        if not self.remaining:
            raise DieNeeded(sides, why)
        if self.remaining[0] not in range(1, sides + 1):
            raise InputError(f"a D{sides} has no face {self.remaining[0]!r:.20}")
        return int(self.remaining.pop(0))

    def pick(self, weights: Sequence[float]) -> int:
        """A die with a face for each index that has any weight. None is rolled if there is only one."""
        possible = [index for index, weight in enumerate(weights) if weight]
        return possible[self.roll("pick", len(possible)) - 1 if len(possible) > 1 else 0]


class RecordedDice(Dice):
    """Other dice, with every roll and event kept in `events`. They fall just as they would have unheard."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.events: list[Event] = []

    def roll(self, why: str = "", sides: int = 6, needs: int = 0) -> int:
        face = self.dice.roll(why, sides, needs)
        self.emit("die", why=why, sides=sides, needs=needs, face=face)
        return face

    def pick(self, weights: Sequence[float]) -> int:
        return self.dice.pick(weights)

    def emit(self, code: str, **facts: Any) -> None:
        self.events.append(Event(code, facts))


class _EveryPath(Dice):
    """Dice that take a different path each time a rule is run, until all have been taken."""

    def __init__(self) -> None:
        self.forks: list[list[tuple[Any, float]]] = []  # at each fork, the branches still to take; the last is current
        self.depth = 0
        self.chance = 1.0

    def next_path(self) -> bool:
        forks = self.forks
        while forks and len(forks[-1]) == 1:
            forks.pop()
        if forks:
            forks[-1].pop()
        self.depth, self.chance = 0, 1.0
        return bool(forks)

    def _fork(self, branches: Callable[..., Odds[T]], *args: Any) -> T:
        if self.depth == len(self.forks):
            self.forks.append(list(reversed(branches(*args).items())))
        result: T
        result, chance = self.forks[self.depth][-1]
        self.depth += 1
        self.chance *= chance
        return result

    def roll(self, why: str = "", sides: int = 6, needs: int = 0) -> int:
        return self._fork(lambda: dict.fromkeys(range(1, sides + 1), 1 / sides))

    def test(self, needed: int, why: str = "") -> bool:
        if not 1 < needed <= 6:
            return needed <= 1
        return self._fork(lambda: {True: (7 - needed) / 6, False: (needed - 1) / 6})

    def pick(self, weights: Sequence[float]) -> int:
        return self._fork(lambda: {index: weight / sum(weights) for index, weight in enumerate(weights) if weight})

    def until_decided(self, attempt: Callable[[Dice, int], int], modifier: int) -> int:
        return self._fork(_decided_odds, attempt, modifier)

    def resolve(self, rule: Rule[..., T], args: tuple[Any, ...]) -> T:
        result: T = self._fork(rule.odds, *args)
        return result


def odds_of(function: Callable[Concatenate[Dice, P], T], *args: P.args, **kwargs: P.kwargs) -> Odds[T]:
    """Every result of `function(dice, *args)`, with its exact chance."""
    dice = _EveryPath()
    odds: Odds[T] = {}
    while True:
        result = function(dice, *args, **kwargs)
        odds[result] = odds.get(result, 0.0) + dice.chance
        if not dice.next_path():
            return odds


def then(odds: Odds[T], step: Callable[[T], Odds[U]]) -> Odds[U]:
    """The odds after one more step of chance."""
    following: Odds[U] = {}
    for before, reached in odds.items():
        for after, chance in step(before).items():
            following[after] = following.get(after, 0.0) + reached * chance
    return following


def _decided_odds(attempt: Callable[[Dice, int], int], modifier: int) -> Odds[int]:
    odds = odds_of(attempt, modifier)
    return {result: chance / (1 - odds.get(0, 0.0)) for result, chance in odds.items() if result}


class Rule(Generic[P, T]):
    """Decorates a dice rule whose arguments are positional and hashable, and remembers its `odds(*args)`.

    In a larger rule's exact odds it counts as one roll with its few results, which keeps the paths few.
    Callers must not change the odds that they are given.
    """

    __qualname__: str

    def __init__(self, function: Callable[Concatenate[Dice, P], T]) -> None:
        update_wrapper(self, function)
        self.function = function
        self.odds = lru_cache(maxsize=1 << 14)(lambda *args: odds_of(self.function, *args))  # type: ignore[call-arg]

    def __call__(self, dice: Dice, *args: P.args, **_: P.kwargs) -> T:
        return dice.resolve(self, args)

    def __reduce__(self) -> str:
        return self.__qualname__


def _roll_off_once(dice: Dice, advantage: int) -> int:
    return max(-1, min(1, dice.roll("roll-off") + advantage - dice.roll("against")))


@Rule
def roll_off(dice: Dice, advantage: int) -> bool:
    """Whether the first side wins D6 + `advantage` against D6, with ties rolled again."""
    return dice.until_decided(_roll_off_once, advantage) > 0


class Amount(NamedTuple):
    """A number that may be rolled, such as 3, D3 or 2D6+4."""

    fixed: int
    dice: int = 0
    sides: int = 6

    def roll(self, dice: Dice, why: str = "") -> int:
        return _total(dice, self, why) if self.dice else self.fixed

    @property
    def most(self) -> int:
        return self.fixed + self.dice * self.sides

    @property
    def mean(self) -> float:
        return self.fixed + self.dice * (self.sides + 1) / 2

    def chance_of(self, total: int) -> float:
        if not self.fixed + self.dice <= total <= self.most:
            return 0.0
        if self.dice < 2:
            return 1 / self.sides if self.dice else 1.0
        chance = 0.0
        for face in range(1, self.sides + 1):
            chance += Amount(self.fixed, self.dice - 1, self.sides).chance_of(total - face)
        return chance / self.sides

    def __str__(self) -> str:
        if not self.dice:
            return str(self.fixed)
        return f"{self.dice if self.dice > 1 else ''}D{self.sides}{f'+{self.fixed}' if self.fixed else ''}"


@Rule
def _total(dice: Dice, amount: Amount, why: str) -> int:
    return dice.roll(why, amount.sides) + Amount(amount.fixed, amount.dice - 1, amount.sides).roll(dice, why)
