"""Every flyer against every other."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from flyer_app.spreadsheet import csv_text
from flyer_env import Datasheet, make_game, roster_ids
from flyer_env.exact import solution_of
from flyer_env.exact.arrays import Floats


class League(NamedTuple):
    flyers: list[Datasheet]
    names: list[str]
    """No two are the same."""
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
        """A row for each Attacker and a column for each Defender."""
        names, values = self.names, (self.values.round(6) + 0.0).tolist()
        return csv_text([["Attacker", *names], *([name, *row] for name, row in zip(names, values, strict=True))])


def league(settings: Mapping[str, Any], guests: Sequence[str] = ()) -> League:
    """Of the roster, and of any other flyers that are named. Those of one name are told apart by their files."""
    sources: dict[Datasheet, str] = {}
    for source in (*roster_ids(), *guests):
        sources.setdefault(Datasheet.load(source), source)
    uses = Counter(flyer.name for flyer in sources)
    names = [flyer.name + f" ({source})" * (uses[flyer.name] > 1) for flyer, source in sources.items()]
    values = [[solution_of(make_game(attacker=a, defender=d, **settings)).value for d in sources] for a in sources]
    return League(list(sources), names, np.array(values))
