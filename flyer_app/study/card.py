"""The best play that real dice can make.

A seat that may only use mixes in sixths, against an opponent who has read its card, plays a game that backward
induction still solves: at each table it takes the roll whose worst case is best, given what its own card makes the
later states worth. So no other card with the same dice concedes less.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from itertools import accumulate, product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flyer_app.in_play import InPlay
from flyer_app.phrases import label, places, plainly
from flyer_app.study.digest import PHASES, ChoiceGrid, abridged, choice_grids, gathered
from flyer_app.summary import as_solved
from flyer_env.exact import Choice, Solution, Table
from flyer_env.exact.arrays import Floats
from flyer_env.exact.induction import TIE, table_at
from flyer_env.games.dogfight import Dogfight
from flyer_env.games.dogfight.state import Phase
from flyer_env.rules.condition import BOOSTING

WORTH_A_SECOND_DIE = 0.005
"""What a D66 must save at a table, over a D6, before `Die.AUTO` asks for it."""


class Die(StrEnum):
    AUTO = "auto"
    D6 = "d6"
    D66 = "d66"


_FACES = {Die.D6: list("123456"), Die.D66: [tens + units for tens, units in product("123456", repeat=2)]}


class Roll(NamedTuple):
    die: Die
    counts: tuple[int, ...]
    """How many of its results go to each pick."""

    @property
    def mix(self) -> Floats:
        return np.divide(self.counts, sum(self.counts))

    @property
    def spans(self) -> list[str]:
        """Each pick's results, such as "2–4"; empty for a pick that is never made."""
        faces, ends = _FACES[self.die], accumulate(self.counts)
        runs = [faces[end - count : end] for count, end in zip(self.counts, ends, strict=True)]
        return ["–".join(run[:1] + run[1:][-1:]) for run in runs]


class Line(NamedTuple):
    """One roll on a card, and the tables at which it is made."""

    roll: Roll
    picks: tuple[str, ...]
    tables: list[Table]
    places: list[str]
    cost: float
    """The most that it gives away at any of these tables, if play afterwards were perfect."""

    @property
    def phase(self) -> str:
        return str(self.tables[0].state["phase"])

    @property
    def certain(self) -> bool:
        return max(self.roll.counts) == sum(self.roll.counts)

    @property
    def text(self) -> str:
        made = [(span, label(pick)) for span, pick in zip(self.roll.spans, self.picks, strict=True) if span]
        return f"Always {made[0][1]}" if self.certain else f"{self.roll.die.name}: " + ", ".join(map(" ".join, made))


@dataclass(frozen=True, eq=False)
class Card:
    """All of one seat's play."""

    game: Dogfight
    value: float
    """The game's, to the Attacker."""
    seat: str
    lines: dict[str, list[Line]]
    """By phase."""
    spare: list[Line]
    """For tables that follow only if its owner boosts, or does not, against the card's advice."""
    choices: list[Choice]
    grids: list[ChoiceGrid]
    """Its choices in words."""
    cost: float
    """Exactly what a best response to the card gains, over the game's value."""

    @property
    def flyers(self) -> list[InPlay]:
        return as_solved(self.game)

    @property
    def steps(self) -> list[list[Line] | ChoiceGrid]:
        """Its rolls and its choices, in the order of play."""
        steps: list[list[Line] | ChoiceGrid] = [*self.lines.values(), *self.grids]
        return sorted(
            steps, key=lambda step: PHASES.index(step.phase if isinstance(step, ChoiceGrid) else step[0].phase)
        )

    def as_json(self) -> dict[str, Any]:
        rolls = [
            {
                "states": [table.state for table in line.tables],
                "die": line.roll.die.name,
                "results": dict(zip(line.picks, line.roll.spans, strict=True)),
                "policy": dict(zip(line.picks, line.roll.mix.tolist(), strict=True)),
                "text": line.text,
                "cost": line.cost,
            }
            for lines in (*self.lines.values(), self.spare)
            for line in lines
        ]
        choices = [{"state": choice.state, "best": choice.best} for choice in self.choices]
        return {"seat": self.seat, "cost": self.cost, "rolls": rolls, "choices": choices}


def card_for(solution: Solution, seat: int, die: Die = Die.AUTO) -> Card:
    graph, sign = solution.graph, 1 - 2 * seat
    values = graph.arrays.payoff.copy()
    best_rolls: dict[int, list[Roll]] = {}
    known: dict[bytes, tuple[float, list[Roll]]] = {}
    choices: list[Choice] = []
    for node in reversed(range(graph.unfinished)):
        own = _own_rows(table_at(graph.arrays, values, node), seat)
        if min(own.shape) > 1:
            if (same := own.tobytes()) not in known:  # most tables recur
                known[same] = _best_rolls(own, die)
            worth, best_rolls[node] = known[same]
        else:
            worth = own.min(axis=1).max()
        if own.shape[0] > own.shape[1] == 1:
            best = [
                name for name, cell in zip(solution.action_names(node, seat), own, strict=True) if cell >= worth - TIE
            ]
            boosts = graph.states[node].phase is Phase.BOOST  # one answer, so that the rest of the card serves it alone
            choices.insert(0, replace(solution.choice(node), best=tuple(best[:1] if boosts else best)))
        values[node] = sign * worth
    followed = _follows(solution, choices, seat)
    lines, spare = dict[str, list[Line]](), list[Line]()
    for (phase, is_followed), tables in gathered(solution.tables, lambda at: (at.state["phase"], followed(at))).items():
        (lines.setdefault(phase, []) if is_followed else spare).extend(_fewest_lines(tables, best_rolls, seat))
    name, grids = solution.game.seats[seat], choice_grids(solution, filter(followed, choices), seat)
    cost = max(0.0, sign * (solution.value - float(values[0])))
    assert isinstance(solution.game, Dogfight)
    return Card(solution.game, solution.value, name, lines, spare, choices, grids, cost)


def _follows(solution: Solution, choices: list[Choice], seat: int) -> Callable[[Table | Choice], bool]:
    """Whether a decision can come up for a player who boosts just when the card says."""

    def boosting(decision: Table | Choice) -> tuple[bool, ...]:
        return tuple(bool(each.used & BOOSTING) for each in solution.graph.states[decision.node].conditions)

    plan = {boosting(each)[:seat]: each.best != ("use_nothing",) for each in choices if each.state["phase"] == "boost"}
    return lambda at: not plan or at.state["phase"] == Phase.BOOST or boosting(at)[seat] == plan[boosting(at)[:seat]]


def _own_rows(matrix: Floats, seat: int) -> Floats:
    return -matrix.T if seat else matrix


@cache
def _splits(die: Die, picks: int) -> NDArray[np.int_]:
    """Every way to share a die's results among the picks."""
    faces = len(_FACES[die])
    heads = [head for head in product(range(faces + 1), repeat=picks - 1) if sum(head) <= faces]
    return np.array([(*head, faces - sum(head)) for head in heads])


def _best_rolls(own: Floats, die: Die) -> tuple[float, list[Roll]]:
    """The best worst case of a table whose rows are this seat's, and every roll that has it."""
    dice = (Die.D6, Die.D66) if die is Die.AUTO else (die,)
    worst = {each: (own.T @ _splits(each, len(own)).T).min(axis=0) / len(_FACES[each]) for each in dice}
    best = {each: float(worst[each].max()) for each in dice}
    die = dice[-1] if best[dice[-1]] - best[dice[0]] >= WORTH_A_SECOND_DIE else dice[0]
    splits = _splits(die, len(own))[worst[die] >= best[die] - TIE]
    return best[die], [Roll(die, tuple(counts)) for counts in splits.tolist()]


def _fewest_lines(tables: list[Table], best_rolls: dict[int, list[Roll]], seat: int) -> list[Line]:
    """Of equally good rolls, take those that serve the most tables, and then the most even."""
    served: dict[Roll, list[Table]] = {}
    states = [table.state for table in tables]
    while tables:
        uses = Counter(roll for table in tables for roll in best_rolls[table.node])
        roll = max(uses, key=lambda roll: (uses[roll], -sum(count**2 for count in roll.counts)))
        served[roll] = [table for table in tables if roll in best_rolls[table.node]]
        tables = [table for table in tables if table not in served[roll]]
    nearest_first = sorted(served, key=lambda roll: min(table.state.get("distance", 0) for table in served[roll]))
    where = abridged({roll: places(plainly([at.state for at in served[roll]], states)) for roll in nearest_first})
    return [_line(roll, served[roll], named, seat) for roll, named in where.items()]


def _line(roll: Roll, tables: list[Table], where: list[str], seat: int) -> Line:
    cost = max((1 - 2 * seat) * table.value - (roll.mix @ _own_rows(table.matrix, seat)).min() for table in tables)
    return Line(roll, tables[0].picks[seat], tables, where, max(0.0, float(cost)))
