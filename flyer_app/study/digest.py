"""A solution's hundred tables and choices, gathered into the few that differ."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np

from flyer_app.phrases import PublicState, either, in_effect, inches, label, located, nobody, places, plainly
from flyer_app.study.electives import ALWAYS, when_to_use, with_electives
from flyer_env.exact import Choice, Solution, Table
from flyer_env.exact.arrays import Floats
from flyer_env.games.base import SEATS
from flyer_env.games.dogfight import Dogfight
from flyer_env.games.dogfight.scripted import choice as by_rule_of_thumb
from flyer_env.games.dogfight.state import ATTACKER, Phase
from flyer_env.rules.condition import BOOSTING
from flyer_env.rules.sheet import sheet_of
from flyer_env.rules.volley import has_electives, marks_for_free

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)
DECIMALS = 9
"""Payoffs that agree this far are the same."""
_VOLLEY = "Before a volley that can hurt"
PHASES: list[str] = list(Phase)
"""In the order of play."""


def gathered(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    groups: dict[K, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


@dataclass(frozen=True, eq=False)
class Group:
    """Tables with the same picks and payoffs, and so the same mixes."""

    tables: list[Table]
    among: Sequence[Table] = ()
    """All that it was gathered from, if that is known."""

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
        return list(filter(None, places(self._states)))

    @property
    def title(self) -> str:
        return located(self._states)

    @property
    def _states(self) -> Sequence[PublicState]:
        return plainly([table.state for table in self.tables], [table.state for table in self.among])

    def mean(self, by_node: Floats) -> float:
        """Over its tables, by how often each is reached. Equal payoffs can hide different chances."""
        weights = [table.reach for table in self.tables] if self.reach else None
        return float(np.average([by_node[table.node] for table in self.tables], weights=weights))

    def in_play(self) -> "Group":
        """Only the tables that best play reaches, if it reaches any."""
        return Group([table for table in self.tables if table.reach] or self.tables, self.among)


def grouped(tables: Sequence[Table]) -> list[Group]:
    same = gathered(tables, lambda table: (table.picks, (table.matrix.round(DECIMALS) + 0.0).tobytes()))
    return [Group(each, tables) for each in same.values()]


def opening(solution: Solution) -> Table:
    """The likeliest Interception. There are several where a flyer may boost."""
    return Group([table for table in solution.tables if table.state["phase"] == Phase.INTERCEPTION]).table


def foremost(groups: Iterable[Group]) -> Group:
    """The likeliest in which the picks matter."""
    return max(groups, key=lambda group: (bool(group.reach and group.spread), group.reach, group.spread))


class Best(NamedTuple):
    actions: str
    value: float | None = None


class ChoiceGrid(NamedTuple):
    """The best of the choices that a seat makes alone, in one phase."""

    phase: str
    choices: list[Choice]
    title: str
    columns: list[str]
    """Who chooses, such as "Attacker with the lead"."""
    rows: dict[str, list[Best]]
    """By place, each column's choice. Before a distance is set there is one row, named ""."""
    heading: str = "Where"


def choice_grids(solution: Solution, choices: Iterable[Choice], seat: int | None = None) -> list[ChoiceGrid]:
    """These choices and those that the game makes for its players, in order. One seat's card shows no values."""
    grids = _grids(solution, choices, seat is None)
    if isinstance(game := solution.game, Dogfight) and game.elects:
        grids += [grid for each in (SEATS if seat is None else [seat]) for grid in _made_for(game, each)]
    return sorted(grids, key=lambda grid: PHASES.index(grid.phase))


def _made_for(game: Dogfight, seat: int) -> Iterator[ChoiceGrid]:
    flyer, owner = game.flyers[seat], [label(game.seats[seat])]
    if flyer.traits.rokkit_boostaz:
        use = "rokkit_boostaz" if game.start().conditions[seat].used & BOOSTING else "use_nothing"
        yield ChoiceGrid(Phase.BOOST, [], label(Phase.BOOST), owner, {"": [Best(label(use))]})
    if marks_for_free(game.matchup.sheets[seat], game.matchup.sheets[1 - seat]):
        yield ChoiceGrid(Phase.VOLLEY, [], _VOLLEY, owner, {ALWAYS: [Best(label("markerlight"))]}, "When")
    elif has_electives(sheet_of(flyer)):
        if whole := with_electives(game):
            own = (each for each in whole.choices if (each.seat, each.state["phase"]) == (game.seats[seat], "volley"))
            yield from _grids(whole, own, False)
        else:
            yield ChoiceGrid(Phase.VOLLEY, [], _VOLLEY, owner, {"": [Best("these flyers have too many cases to list")]})


def _grids(solution: Solution, choices: Iterable[Choice], valued: bool) -> list[ChoiceGrid]:
    grids = []
    for phase, own in gathered(choices, lambda choice: choice.state["phase"]).items():
        if phase == Phase.VOLLEY:
            grids += [_volley_grid(solution, each) for each in gathered(own, lambda choice: choice.seat).values()]
            continue
        if phase == Phase.KEEP:
            lines = which_to_keep(solution, {choice.node: choice.best for choice in own})
            rows = {when: [Best(action)] for when, action in lines.items()}
            grids.append(ChoiceGrid(phase, own, "Which of two dice to keep", [label(own[0].seat)], rows, "When"))
            continue
        by_effect = gathered(own, lambda choice: in_effect(choice.state))
        neither = nobody(choice.state for choice in own)
        first, *others = each = [_choice_grid(same, effect or neither, valued) for effect, same in by_effect.items()]
        alike = not (valued and others) and all(
            (grid.columns, grid.rows) == (first.columns, first.rows) for grid in others
        )
        grids += [first._replace(choices=own, title=label(phase))] if alike else each
    return grids


def which_to_keep(solution: Solution, best: Mapping[int, Sequence[str]]) -> dict[str, str]:
    """An Interceptor's best choices by node, as the usual rule and the places where that is not among them."""
    game, exceptions = solution.game, dict[str, list[PublicState]]()
    for node, names in best.items():
        state = solution.graph.states[node]
        usual = by_rule_of_thumb(state, ATTACKER, game.legal_actions(state, ATTACKER), [])
        if game.action_name(state, ATTACKER, usual) not in names:
            exceptions.setdefault(label(names[0]), []).append(game.public_state(state))
    lines = {"; ".join(places(states)): action for action, states in exceptions.items()}
    return lines | {"otherwise" if lines else ALWAYS: "The Defender's number, or else the one below it (3 against a 1)"}


def _choice_grid(choices: list[Choice], effect: str, valued: bool) -> ChoiceGrid:
    def best(choice: Choice) -> Best:
        actions = "any" if len(choice.best) == len(choice.values) else either(choice.best)
        return Best(actions, round(choice.values[choice.best[0]], DECIMALS) if valued else None)

    phase = choices[0].state["phase"]
    title = ", ".join(filter(None, (label(phase), effect)))
    choices = sorted(choices, key=lambda choice: (choice.state.get("distance", 0), _chooser(choice)))
    by_distance = {
        distance: tuple(map(best, row))
        for distance, row in gathered(choices, lambda choice: choice.state.get("distance", 0)).items()
    }
    rows = {inches(band): list(row) for row, band in gathered(by_distance, by_distance.__getitem__).items()}
    return ChoiceGrid(phase, choices, title, list(dict.fromkeys(map(_chooser, choices))), rows)


def _volley_grid(solution: Solution, choices: list[Choice]) -> ChoiceGrid:
    lines = when_to_use(solution, {choice.node: choice.best for choice in choices})
    rows = {when: [Best(label(action))] for when, action in lines.items()}
    heading = "When (the first line that fits)" if len(rows) > 1 else "When"
    return ChoiceGrid(Phase.VOLLEY, choices, _VOLLEY, [label(choices[0].seat)], rows, heading)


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
