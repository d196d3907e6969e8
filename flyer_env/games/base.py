"""What a game is. Environments, the solver, narration, export and the service are all derived from this."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from enum import Enum
from functools import cache, cached_property, wraps
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter

from flyer_env.dice import Dice, Event, Odds, odds_of
from flyer_env.documents import checked, keyword
from flyer_env.engine.narration import DICE, Facts, Wording, narrated
from flyer_env.errors import InputError, unknown
from flyer_env.games.solver import Solver

if TYPE_CHECKING:
    from PIL.Image import Image

S = TypeVar("S", bound=Hashable)
T = TypeVar("T")
Actions = tuple[int, int]
"""Both seats' actions, in seat order."""
SEATS = (0, 1)


class Field(NamedTuple):
    """A run of `size` numbers in an observation, each from −1 to 1."""

    name: str
    size: int
    meaning: str


class Game(ABC, Generic[S]):
    """A two-player zero-sum game, as pure functions over an immutable, hashable, public state.

    Both seats act at every step. A seat with nothing to decide has the one legal action `wait`; when both wait, only
    the dice move. Hidden picks are simultaneous actions, so a state holds no secrets. No state may recur in a game.
    """

    name: ClassVar[str]
    version: ClassVar[int] = 0
    default_opponent: ClassVar[str] = "scripted"
    prefers_own_solver: ClassVar[bool] = False
    """Whether `own_solver` is the quicker even where the states could be listed."""

    wording: ClassVar[Wording] = DICE
    """Words for its events."""

    seats: tuple[str, str]
    actions: tuple[str, ...]
    """Every action's name, by index. Both seats share them."""
    fields: tuple[Field, ...]
    """The layout of an observation."""

    @property
    @abstractmethod
    def title(self) -> str:
        """Who is playing, such as "Stormhawk against Valkyrie". This is users' text."""

    @abstractmethod
    def start(self) -> S:
        """The first state. Where a game opens with a roll, both seats wait in it."""

    @abstractmethod
    def is_over(self, state: S) -> bool: ...

    @abstractmethod
    def legal_actions(self, state: S, seat: int) -> Sequence[int]:
        """In rising order, and never empty while the game lasts."""

    @abstractmethod
    def advance(self, state: S, actions: Actions, dice: Dice) -> S:
        """The state after two legal actions. All chance comes from `dice`, and all events go to it."""

    @abstractmethod
    def payoff(self, state: S) -> float:
        """What the first seat is paid in a state that is over. The second is paid the negative."""

    @abstractmethod
    def observe(self, state: S, seat: int) -> NDArray[np.float32]:
        """A new array, laid out as `fields`, for any state: one that is over too."""

    @abstractmethod
    def draw(self, history: Sequence[S]) -> Image:
        """An RGB picture of the last of these states, always of one size. Import Pillow only in here."""

    @abstractmethod
    def scripted(self, state: S, seat: int) -> Mapping[int, float]:
        """Sensible play by rules of thumb: legal actions, with chances that add to 1."""

    def size(self) -> int | None:
        """A quick upper estimate of the number of states, or None where the outcomes of chance cannot be listed."""
        return None

    def outcomes(self, state: S, actions: Actions) -> Odds[S]:
        """Every result of `advance`, with its chance. Returning one dict for equal cells saves memory and time."""
        return odds_of(lambda dice: self.advance(state, actions, dice))

    def cells(self, state: S, rows: Sequence[int], columns: Sequence[int]) -> Sequence[Odds[S]]:
        """The `outcomes` of every pair of the legal actions, row by row."""
        return [self.outcomes(state, (row, column)) for row in rows for column in columns]

    @property
    def own_solver(self) -> Solver | None:
        """A way to solve it without listing its states. It is used where there are too many of them."""
        return None

    def endings(self) -> dict[str, float]:
        """The chances, under best play, of whatever a solve should report beside the value."""
        return {}

    def as_released(self, masks: NDArray[np.int8]) -> NDArray[np.int8] | None:
        """These masks without the choices that version 0 lacked. None if its agents cannot just be shown this game."""
        return None

    def named(self, facts: Facts) -> Facts:
        """The names that stand in for an event's numbers in `wording`, such as its unit's."""
        return {}

    def briefing(self, state: S, seat: int) -> list[str]:
        """What a person at the terminal is told before this decision."""
        return []

    def question(self, state: S, seat: int) -> str | None:
        """What this seat is asked, where the names of its actions do not say."""
        return None

    def action_name(self, state: S, seat: int, action: int) -> str:
        """What an action is called here. The legal actions of a seat have different names."""
        return self.actions[action]

    def asks_advice(self, state: S) -> bool:
        """Whether this is one of the opening decisions on which `flyer solve` advises."""
        return state == self.start()

    def is_past_advice(self, state: S) -> bool:
        """Whether no such decision can follow, which spares the search for them."""
        return self.is_over(state)

    def public_state(self, state: S) -> dict[str, Any]:
        """The state as JSON values. This default suits named tuples of numbers, enums, tuples and frozensets."""
        plain: dict[str, Any] = _plain(state)
        return plain

    def parse_state(self, public: Mapping[str, Any]) -> S:
        """The inverse of `public_state`, for users' input. Extend it to refuse states that do not fit the scenario."""
        state: S = checked(_adapter(type(self.start())).validate_python, public, "state")
        return state

    # Everything below is derived.

    def narrate(self, events: Iterable[Event]) -> list[str]:
        return narrated(events, self.wording, self.named)

    @cached_property
    def wait(self) -> int:
        """The index of `wait`, or −1 in a game where both seats always decide."""
        return self.actions.index("wait") if "wait" in self.actions else -1

    @cached_property
    def observation_size(self) -> int:
        return sum(field.size for field in self.fields)

    @property
    def signature(self) -> dict[str, Any]:
        """What a saved agent must match."""
        sizes = {"actions": len(self.actions), "observation_size": self.observation_size}
        return {"game": self.name, "version": self.version, **sizes}

    def seat_index(self, seat: str | int) -> int:
        if isinstance(seat, int | np.integer) and seat in SEATS:
            return int(seat)
        if keyword(seat) not in self.seats:
            raise unknown("seat", seat, self.seats)
        return self.seats.index(keyword(seat))

    def action_names(self, state: S, actions: Actions) -> dict[str, str]:
        """Both seats' actions by name."""
        return {name: self.action_name(state, seat, actions[seat]) for seat, name in enumerate(self.seats)}

    def action_index(self, state: S, seat: int, name: str) -> int:
        """The legal action of this name."""
        legal = {self.action_name(state, seat, action): action for action in self.legal_actions(state, seat)}
        for known, action in legal.items():
            if keyword(known) == keyword(name):
                return action
        raise InputError(f"{name[:80]!r} is not a legal action here; choose from {', '.join(legal)}")

    def mask(self, state: S, seat: int) -> NDArray[np.int8]:
        """1 for each legal action. Once the game is over that is `wait`, so that no mask is ever empty."""
        mask = np.zeros(len(self.actions), np.int8)
        mask[self.wait if self.is_over(state) else list(self.legal_actions(state, seat))] = 1
        return mask

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not name.startswith(_DERIVED)}


_DERIVED = "derived "


def once_per_game(derive: Callable[[Game[Any]], T]) -> Callable[[Game[Any]], T]:
    """Keep what is derived from a game, such as its solution, for as long as the game itself."""
    key = _DERIVED + derive.__name__

    @wraps(derive)
    def remembered(game: Game[Any]) -> T:
        if key not in vars(game):
            vars(game)[key] = derive(game)
        derived: T = vars(game)[key]
        return derived

    return remembered


@cache
def _adapter(state_type: Any) -> TypeAdapter[Any]:
    return TypeAdapter(state_type, config={"allow_inf_nan": False})


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        items = [item if type(item) in _JSON_SCALARS else _plain(item) for item in value]
        return dict(zip(value._fields, items, strict=True)) if hasattr(value, "_fields") else items
    if isinstance(value, frozenset):
        return [_plain(item) for item in sorted(value)]
    return value.value if isinstance(value, Enum) else value


_JSON_SCALARS = frozenset({int, float, bool, str, type(None)})
