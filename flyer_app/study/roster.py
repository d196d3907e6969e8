"""Every flyer against every other."""

import gc
import signal
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import lru_cache, partial
from itertools import chain, product
from multiprocessing import current_process, get_context
from typing import Any, NamedTuple

import numpy as np

from flyer_app.spreadsheet import csv_text
from flyer_env import Datasheet
from flyer_env.datasheets import flyers_in
from flyer_env.datasheets.roster import find_id, ids_in
from flyer_env.exact import solution_of
from flyer_env.exact.arrays import Floats
from flyer_env.games.dogfight import Dogfight, Options
from flyer_env.threads import cores

HEAD_START = 200
"""About as many matchups are solved while another process starts."""
Pair = tuple[Datasheet, Datasheet]
Track = Callable[[Sequence[Pair]], Iterable[Pair]]
"""Is handed the work, so that it can show how far it is."""


class League(NamedTuple):
    flyers: list[Datasheet]
    names: list[str]
    """No two are the same."""
    values: Floats
    """By Attacker and Defender."""

    @property
    def ids(self) -> list[str]:
        """A roster flyer's id, or another's name."""
        is_ours = [flyer.id and find_id(flyer.id) and flyer == Datasheet.load(flyer.id) for flyer in self.flyers]
        return [
            str(flyer.id) if ours else name for flyer, ours, name in zip(self.flyers, is_ours, self.names, strict=True)
        ]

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


def matchup_values(pairs: Sequence[Pair], settings: Mapping[str, Any], track: Track = iter) -> Floats:
    """Where there are many, a process for each core shares them."""
    value = partial(_value, Options.load(settings))
    with ExitStack() as stack:
        values: Iterable[float] = map(value, pairs)
        workers = min(len(pairs) // HEAD_START, cores()) - 1
        if workers > 0 and not current_process().daemon:  # as the service's workers are, which can have no children
            own = HEAD_START + (len(pairs) - HEAD_START) // (workers + 1)
            pool = ProcessPoolExecutor(workers, get_context("spawn"), _start_worker)
            stack.callback(pool.shutdown, cancel_futures=True)
            values = chain(map(value, pairs[:own]), pool.map(value, pairs[own:], chunksize=32))
        return np.array([each for _, each in zip(track(pairs), values, strict=True)])


def _value(options: Options, pair: Pair) -> float:
    return solution_of(Dogfight(_known(pair[0]), _known(pair[1]), options, standard_ranges=True)).value


@lru_cache(maxsize=1024)
def _known(flyer: Datasheet) -> Datasheet:
    """One object for the copies that a worker is sent, so that caches find it without comparing its fields."""
    return flyer


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    gc.freeze()  # as in the parent, full collections would take a third of the time
    gc.set_threshold(50_000)


def told_apart(flyers: Sequence[Datasheet], sources: Sequence[str] = ()) -> list[str]:
    """Their names. Those that share one get their sources, or else their points, and then a number if need be."""
    names = [flyer.name for flyer in flyers]
    for marks in (sources or [f"{flyer.points} points" for flyer in flyers], range(1, len(flyers) + 1)):
        uses = Counter(names)
        names = [name + f" ({mark})" * (uses[name] > 1) for name, mark in zip(names, marks, strict=True)]
    return names


def league(settings: Mapping[str, Any], named: Mapping[str, Sequence[Datasheet]], track: Track = iter) -> League:
    """Of the flyers that were named, by source, and of the roster unless one of its sets is among them."""
    sources: dict[Datasheet, str] = {}
    for source, flyers in (named if any(map(ids_in, named)) else {"all": flyers_in("all"), **named}).items():
        for flyer in flyers:
            sources.setdefault(flyer, str(flyer.id) if ids_in(source) else source)
    values = matchup_values(list(product(sources, sources)), settings, track).reshape(len(sources), -1)
    return League(list(sources), told_apart(list(sources), list(sources.values())), values)
