"""One flyer's cards against several enemies, cut down to a line for each roll or choice."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from flyer_app.phrases import faces, label
from flyer_app.study.card import Card, Line
from flyer_app.study.digest import ChoiceGrid, gathered
from flyer_app.study.electives import ALWAYS
from flyer_env.datasheets import Datasheet

_LETTERS_A_LINE = 54
_LINE_HEIGHT = 16


class Advice(NamedTuple):
    where: str
    """Empty if it holds everywhere."""
    parts: list[tuple[str, str]]
    """Each action, after the results or the case that call for it."""

    @property
    def lines(self) -> int:
        """What does not fit beside its place goes beneath it."""
        sizes = len(self.where), sum(len(case) + len(action) + 2 for case, action in self.parts)
        return 1 if sum(sizes) <= _LETTERS_A_LINE else sum(ceil(size / _LETTERS_A_LINE) for size in sizes)


class Step(NamedTuple):
    title: str
    advice: list[Advice]


def steps_of(card: Card) -> list[Step]:
    return [
        _choices(step) if isinstance(step, ChoiceGrid) else Step(label(step[0].phase), list(map(_roll, step)))
        for step in card.steps
    ]


def _roll(line: Line) -> Advice:
    made = [(span, label(pick)) for span, pick in zip(line.roll.spans, line.picks, strict=True) if span]
    where = "; ".join(line.places).replace("anywhere else", "elsewhere").removeprefix("anywhere")
    return Advice(where, [("always", made[0][1])] if line.certain else made)


def _choices(grid: ChoiceGrid) -> Step:
    """The sheet's column names the seat, so what is left of a grid's headings is whether it has the lead."""
    cases = ["lead:" if column.endswith("lead") else "no lead:" for column in grid.columns]

    def advice() -> Iterator[Advice]:
        for where, row in grid.rows.items():
            actions = [best.actions for best in row]
            parts = list(zip(cases, actions, strict=True)) if len(set(actions)) > 1 else [("", actions[0])]
            yield Advice("" if where == ALWAYS else where, parts)

    return Step(grid.title, list(advice()))


def dice_to_set(cards: Iterable[Card]) -> dict[str, list[str]]:
    """The picks that each number stands for."""
    picks = (pick for card in cards for lines in card.lines.values() for pick in lines[0].picks)
    single = sorted({name: None for pick in picks for name in pick.split("_and_")}, key=faces)
    return {face: list(map(label, names)) for face, names in gathered(single, faces).items()}


def height(cards: Sequence[Card]) -> int:
    """At least that of one enemy's row, in pixels."""

    def lines(step: Step) -> int:
        return max(1 + len(step.title) // 14, sum(each.lines for each in step.advice))

    return 48 + max(sum(2 + _LINE_HEIGHT * lines(step) for step in steps_of(card)) for card in cards)


def own_flyer(card: Card) -> Datasheet:
    return card.game.flyers[card.game.seat_index(card.seat)]


def by_own_flyer(pages: Sequence[Sequence[Card]]) -> list[list[Sequence[Card]]]:
    return list(gathered(pages, lambda cards: own_flyer(cards[0])).values())
