"""A solution's hundred tables and choices, gathered into the few that differ."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np

from flyer_app.phrases import either, in_effect, inches, label, located, places
from flyer_env.games.dogfight.state import Phase
from flyer_env.solver import Choice, Solution, Table

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)
DECIMALS = 9
"""Payoffs that agree this far are the same."""
VARIES = "it depends on who fires first and on damage: --json has each case"
_POSITION = "distance", "attacker_turn", "defender_turn", "jinking"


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

    @property
    def title(self) -> str:
        return located([table.state for table in self.tables])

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
    value: float | None = None


class ChoiceGrid(NamedTuple):
    """The best of the choices that a seat makes alone, in one phase."""

    choices: list[Choice]
    title: str
    columns: list[str]
    """Who chooses, such as "Attacker with the lead"."""
    rows: dict[str, list[Best]]
    """By place, each column's choice. Before a distance is set there is one row, named ""."""

    @property
    def phase(self) -> str:
        return str(self.choices[0].state["phase"])


def choice_grids(choices: Iterable[Choice], *, valued: bool = True) -> list[ChoiceGrid]:
    def kind(choice: Choice) -> tuple[str, str]:
        phase = choice.state["phase"]
        return phase, choice.seat if phase == Phase.VOLLEY else in_effect(choice.state)

    return [
        _volley_grid(own) if phase == Phase.VOLLEY else _choice_grid(own, valued)
        for (phase, _), own in gathered(choices, kind).items()
    ]


def _choice_grid(choices: list[Choice], valued: bool) -> ChoiceGrid:
    def best(choice: Choice) -> Best:
        actions = "any" if len(choice.best) == len(choice.values) else either(choice.best)
        return Best(actions, round(choice.values[choice.best[0]], DECIMALS) if valued else None)

    title = ", ".join(filter(None, (label(choices[0].state["phase"]), in_effect(choices[0].state))))
    choices = sorted(choices, key=lambda choice: (choice.state.get("distance", 0), _chooser(choice)))
    by_distance = {
        distance: tuple(map(best, row))
        for distance, row in gathered(choices, lambda choice: choice.state.get("distance", 0)).items()
    }
    rows = {inches(band): list(row) for row, band in gathered(by_distance, by_distance.__getitem__).items()}
    return ChoiceGrid(choices, title, list(dict.fromkeys(map(_chooser, choices))), rows)


def _volley_grid(choices: list[Choice]) -> ChoiceGrid:
    """An elective rule is offered in thousands of states, so this tells only what is best throughout a position."""
    by_position = gathered(choices, lambda choice: tuple((field, choice.state[field]) for field in _POSITION))

    def advice(position: tuple[tuple[str, object], ...]) -> str:
        same = by_position[position]
        offered = dict.fromkeys(name for each in same for name in each.best)
        always = [name for name in offered if all(name in each.best for each in same)]
        return either(always) if always else VARIES

    where = {text: places(map(dict, positions)) for text, positions in gathered(by_position, advice).items()}
    rows = {"; ".join(named): [Best(text)] for text, named in abridged(where).items()}
    return ChoiceGrid(choices, "Before firing", [label(choices[0].seat)], rows)


def abridged(where: dict[K, list[str]]) -> dict[K, list[str]]:
    """Some things and their places, with the longest list of places last and left unsaid."""
    *particular, usual = sorted(where, key=lambda thing: len(where[thing]))
    if particular and len(where[usual]) == 1:
        return where
    rest = "anywhere else" if particular else "anywhere"
    return {thing: named for thing, named in where.items() if thing != usual} | {usual: [rest]}


def _chooser(choice: Choice) -> str:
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
