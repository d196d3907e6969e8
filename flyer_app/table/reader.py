"""What each game on a table must say of itself to be shown, and the parts that they share."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from flyer_app.table.schemas import Armament, Board, Objective, Piece, ScoreLine, Spot
from flyer_env.datasheets import Mount, Weapon
from flyer_env.datasheets.printed import UNLIMITED
from flyer_env.dice import NEVER
from flyer_env.rules.geometry import HULL_ARC, QUARTER, Point

_ARCS = {
    Mount.HULL: [(-HULL_ARC, HULL_ARC)],
    Mount.FRONT: [(-QUARTER, QUARTER)],
    Mount.SIDE: [(QUARTER, 180 - QUARTER), (QUARTER - 180, -QUARTER)],
    Mount.REAR: [(180 - QUARTER, 180 + QUARTER)],
    Mount.TURRET: [(-180.0, 180.0)],
}
_LONGEST_LABEL = 17


class Words(NamedTuple):
    """For one action."""

    label: str
    hint: str = ""
    is_way: bool = False
    """Whether it is a way to move, such as Hover, and not a turn or a distance."""
    is_extra: bool = False
    """Whether it may be added to a way, as a Break Turn is."""


class Reader(ABC):
    def __init__(self, game: Any) -> None:
        self.game, self.names = game, [unit.name for unit in game.units]
        self.board = self._board()

    @abstractmethod
    def _board(self) -> Board: ...

    @abstractmethod
    def turn(self, state: Any) -> str: ...

    @abstractmethod
    def piece(self, state: Any, number: int) -> Piece: ...

    @abstractmethod
    def objectives(self, state: Any) -> list[Objective]: ...

    @abstractmethod
    def score(self, state: Any, seat: int) -> list[ScoreLine]: ...

    @abstractmethod
    def life(self, state: Any, number: int) -> int: ...

    @abstractmethod
    def harm(self, state: Any, shooter: int, target: int) -> float:
        """The life that a volley would take on average, by the closed form that the game's hints use."""

    @abstractmethod
    def question(self, state: Any, seat: int) -> str: ...

    @abstractmethod
    def words(self, state: Any, seat: int, phase: str, action: int) -> Words:
        """`phase` may be a later one of the move that begins in this state."""

    @abstractmethod
    def target(self, state: Any, seat: int, action: int) -> int | None:
        """The unit that an action names, or whose fate it bears on."""

    def threat(self, state: Any, enemy: int, number: int) -> float:
        return self.harm(state, enemy, number)

    def prospect(self, state: Any, number: int, enemy: int) -> float:
        """As `harm`, for a unit that has just moved."""
        return self.harm(state, number, enemy)

    def holds(self, state: Any, number: int) -> str | None:
        """The objective that it is within reach of."""
        return None

    def spots(self, state: Any, seat: int, action: int) -> list[Point]:
        return []

    def verdict(self, state: Any) -> str:
        return f"The payoff is the difference in points, over the {state.tables.stake:g} that the larger force costs."

    def enemies(self, seat: int) -> list[int]:
        return [number for number, unit in enumerate(self.game.units) if unit.seat != seat]


def spot(point: Point) -> Spot:
    return round(point.x, 2), round(point.y, 2)


def counted(count: float, word: str) -> str:
    return f"{count:g} {word}{'s' * (count != 1)}"


def sentence(name: str) -> str:
    """`twin_linked` is "Twin linked"."""
    return name.replace("_", " ").capitalize()


def turn_words(degrees: int) -> str:
    if abs(degrees) in (0, 180):
        return "Turn about" if degrees else "Straight on"
    return f"Turn {abs(degrees)}° {'left' if degrees > 0 else 'right'}"


def save_words(save: int) -> str:
    return f"Save {save}+" if save < NEVER else "No save"


def short_names(names: Sequence[str]) -> list[str]:
    """For labels on the table. A long name loses its later words, but not its number, unless two would then match."""

    def shortened(name: str) -> str:
        words = name.split()
        number = [words.pop()] if len(words) > 1 and words[-1].isdigit() else []
        while len(words) > 1 + (len(words[0]) < 4) and len(" ".join(words + number)) > _LONGEST_LABEL:
            words.pop()
        return " ".join(words + number)

    short = [shortened(name) if name.strip() else name for name in names]
    return [each if short.count(each) == 1 else name for each, name in zip(short, names, strict=True)]


def armament(weapons: Iterable[Weapon], has_arcs: bool) -> list[Armament]:
    lines = []
    for weapon in weapons:
        mount = weapon.arc if has_arcs else Mount.TURRET
        measured = 0 < weapon.reach < UNLIMITED and not (weapon.is_dropped or weapon.traits.unlimited_range)
        figures = [
            *[f'{weapon.reach}"'] * measured,
            f"S{weapon.strength or '–'} AP{weapon.ap or '–'}",
            f"{weapon.shots} shot{'s' * (str(weapon.shots) != '1')}",
            *[f"{mount} arc"] * (has_arcs and measured),
            *(rule.replace("_", " ") for rule in weapon.active_rules),
        ]
        reach = weapon.reach if measured else None
        lines.append(
            Armament(name=weapon.name, count=weapon.count, range=reach, arcs=_ARCS[mount], figures=", ".join(figures))
        )
    return lines
