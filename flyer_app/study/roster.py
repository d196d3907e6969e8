"""Every flyer against every other."""

import csv
import re
from collections.abc import Mapping, Sequence
from io import StringIO
from typing import Any, NamedTuple

import numpy as np

from flyer_env import Datasheet, make_game, roster_ids
from flyer_env.datasheets import Flyer
from flyer_env.graph.arrays import Floats
from flyer_env.solver import solution_of


class League(NamedTuple):
    flyers: list[Datasheet]
    values: Floats
    """By Attacker and Defender."""

    @property
    def attacking(self) -> Floats:
        """Each flyer's mean payoff as Attacker."""
        return np.asarray(self.values.mean(axis=1))

    @property
    def defending(self) -> Floats:
        return np.asarray(-self.values.mean(axis=0))

    @property
    def overall(self) -> Floats:
        return (self.attacking + self.defending) / 2

    @property
    def ranking(self) -> list[int]:
        """The flyers' indices, strongest first."""
        return list(map(int, np.argsort(-self.overall, kind="stable")))

    def as_csv(self) -> str:
        """A row for each Attacker and a column for each Defender. The byte-order mark tells Excel that it is UTF-8."""
        names = [_inert(flyer.name) for flyer in self.flyers]
        rows = (
            [name, *(f"{value:.6f}" for value in row)]
            for name, row in zip(names, self.values.round(6) + 0.0, strict=True)
        )
        csv.writer(text := StringIO()).writerows([["Attacker", *names], *rows])
        return "\ufeff" + text.getvalue()


def _inert(name: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, even after a semicolon where that is its separator."""
    return re.sub(r"(^|;)(?=[\s\"]*[-=+@＝＋－＠])", r"\1'", name)  # noqa: RUF001


def league(settings: Mapping[str, Any], guests: Sequence[Flyer] = ()) -> League:
    """Of the roster, and of any other flyers that are named."""
    flyers = list(dict.fromkeys(map(Datasheet.load, (*roster_ids(), *guests))))
    values = [[solution_of(make_game(attacker=a, defender=d, **settings)).value for d in flyers] for a in flyers]
    return League(flyers, np.array(values))
