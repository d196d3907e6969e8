"""A solution's hundred tables and choices, gathered into the few that differ."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np

from flyer_app.phrases import either, inches, label, places
from flyer_env.solver import Choice, Solution, Table

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)
DECIMALS = 9
"""Payoffs that agree this far are the same."""


def gathered(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    groups: dict[K, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


@dataclass(frozen=True, eq=False)
class Group:
    """Tables with the same picks and payoffs, and so the same mixes."""

    tables: list[Table]

    @property
    def table(self) -> Table:
        """The likeliest of them."""
        return max(self.tables, key=lambda table: round(table.reach, DECIMALS))

    @property
    def reach(self) -> float:
        return sum(table.reach for table in self.tables)

    @property
    def spread(self) -> float:
        """How far apart its best and worst cells are. At 0 the picks change nothing."""
        return round(float(np.ptp(self.table.matrix)), DECIMALS)

    @property
    def places(self) -> list[str]:
        return list(filter(None, places(table.state for table in self.tables)))

    def in_play(self) -> "Group":
        """Only the tables that best play reaches, if it reaches any."""
        return Group([table for table in self.tables if table.reach] or self.tables)


def grouped(tables: Iterable[Table]) -> list[Group]:
    same = gathered(tables, lambda table: (table.picks, (table.matrix.round(DECIMALS) + 0.0).tobytes()))
    return list(map(Group, same.values()))


def foremost(groups: Iterable[Group]) -> Group:
    """The likeliest in which the picks matter."""
    return max(groups, key=lambda group: (bool(group.reach and group.spread), group.reach, group.spread))


class Best(NamedTuple):
    actions: str
    value: float


class ChoiceGrid(NamedTuple):
    """The winners' best choices in one phase."""

    phase: str
    winners: list[str]
    """Such as "Attacker with the lead"."""
    rows: dict[str, list[Best]]
    """By band of distances, each winner's choice. Before a distance is set there is one row, named ""."""


def choice_grids(choices: Iterable[Choice]) -> list[ChoiceGrid]:
    by_phase = gathered(choices, lambda choice: choice.state["phase"])
    return [_choice_grid(phase, own) for phase, own in by_phase.items()]


def _choice_grid(phase: str, choices: list[Choice]) -> ChoiceGrid:
    choices = sorted(choices, key=lambda choice: (choice.state.get("distance", 0), _winner(choice)))
    by_distance = {
        distance: tuple(Best(_named(each), round(each.values[each.best[0]], DECIMALS)) for each in row)
        for distance, row in gathered(choices, lambda choice: choice.state.get("distance", 0)).items()
    }
    rows = {inches(band): list(row) for row, band in gathered(by_distance, by_distance.__getitem__).items()}
    return ChoiceGrid(phase, list(dict.fromkeys(map(_winner, choices))), rows)


def _named(choice: Choice) -> str:
    return "any" if len(choice.best) == len(choice.values) else either(choice.best)


def _winner(choice: Choice) -> str:
    return label(choice.seat) + " with the lead" * bool(choice.state.get("lead"))


class Stage(NamedTuple):
    """One of the Dogfight's three tables, wherever it is played."""

    phase: str
    groups: list[Group]
    """Nearest first."""
    main: Group


def stages(solution: Solution) -> list[Stage]:
    nearest_first = sorted(solution.tables, key=lambda table: table.state.get("distance", 0))
    by_phase = gathered(grouped(nearest_first), lambda group: group.table.state["phase"])
    return [Stage(phase, groups, foremost(groups)) for phase, groups in by_phase.items()]
