"""The solver's speed beside its peers', on one core. Needs the `bench` extra.

Times are CPU time, and each is the median of several rounds in which we and the peer take turns, so that
loading the kernels in the first does not count.
"""

import functools
import gc
import json
import os
import subprocess
import sys
from collections.abc import Callable
from itertools import pairwise, product
from statistics import median
from time import process_time

os.environ |= dict.fromkeys(("NUMBA_NUM_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")

import numba
import numpy as np
import typer
from quantecon.optimize import minmax
from scipy.optimize import linprog

import flyer_env
from flyer_env.datasheets import Datasheet, roster
from flyer_env.exact import solution_of
from flyer_env.exact.arrays import Floats
from flyer_env.games.dogfight import Dogfight
from flyer_env.opponents import Network, SavedAgent

TABLES = 200_000
LAYERS = 64, 64
TENFOLD = """
from flyer_app.cli import tune_collector
from flyer_app.study.roster import league
from flyer_env import Datasheet, roster_ids
tune_collector()
sheets = [Datasheet.load(flyer) for flyer in roster_ids()]
guests = [sheet.changed(name=f"{sheet.name} {bs}", bs=bs) for bs in (2, 5, 6) for sheet in sheets]
assert league({}, {"guests": guests[:52]}).values.size == 5776
"""
"""The roster and 52 variants of its flyers, so that no matchup is solved twice."""

Work = Callable[[], object]


def seconds(work: Work) -> float:
    began = process_time()
    work()
    return process_time() - began


def side_by_side(ours: Work, theirs: Work, rounds: int, before: Work = lambda: None) -> tuple[float, float]:
    times = []
    for _ in range(rounds):
        before()
        times.append((seconds(ours), seconds(theirs)))
    return median(own for own, _ in times), median(other for _, other in times)


def row(work: str, ours: str, theirs: str = "", ratio: float | None = None) -> None:
    print(f"| {work} | {ours} | {theirs} | {f'{ratio:.1f} ×' if ratio else ''} |", flush=True)


@numba.njit
def values_by_quantecon(tables: Floats) -> Floats:
    values = np.empty(len(tables))
    for index in range(len(tables)):
        values[index] = minmax(tables[index])[0]
    return values


def value_by_highs(table: Floats) -> float:
    floors, total = np.c_[-table.T, np.ones(3)], [[1, 1, 1, 0]]
    return -linprog([0, 0, 0, -1], floors, np.zeros(3), total, [1], [(0, None)] * 3 + [(None, None)]).fun


def small_tables(tables: Floats) -> None:
    if not np.allclose(flyer_env.solve_matrices(tables).value, values_by_quantecon(tables), rtol=0, atol=1e-7):
        raise SystemExit("QuantEcon found other values")
    ours, theirs = side_by_side(lambda: flyer_env.solve_matrices(tables), lambda: values_by_quantecon(tables), 9)
    own_rate, other_rate = (f"{len(tables) / time / 1e6:.2f}M a second" for time in (ours, theirs))
    row("`solve_matrices`, random 3×3", own_rate, f"QuantEcon `minmax` inside Numba: {other_rate}", theirs / ours)


def cold_matchups(tables: Floats) -> None:
    """From the datasheets' fields to the value and both mixes of every state, with every cache emptied first."""
    fields = {flyer: roster.entry(flyer) for flyer in roster.roster_ids()}
    caches = [each for each in gc.get_objects() if type(each) is functools._lru_cache_wrapper]
    caches = [cache for cache in caches if str(cache.__module__).startswith("flyer_env")]
    gc.freeze()

    def forget() -> None:
        for cache in caches:
            cache.cache_clear()
        gc.collect()

    def timed(ids: tuple[str, ...], rounds: int) -> tuple[float, float]:
        def ours() -> None:
            solution_of(Dogfight(*(Datasheet.load(fields[flyer]) for flyer in ids)))

        return side_by_side(ours, lambda: [*map(value_by_highs, tables)], rounds, forget)

    def show(work: str, ours: float, theirs: float) -> None:
        row(work, f"{ours * 1000:.1f} ms", f"HiGHS, {len(tables)} tables: {theirs * 1000:.1f} ms", theirs / ours)

    show("Stormhawk against Valkyrie, nothing cached", *timed(("stormhawk", "valkyrie"), 21))
    times = {ids: timed(ids, 1) for ids in product(fields, repeat=2)}
    ahead = sum(ours < theirs for ours, theirs in times.values())
    show(f"The median matchup; {ahead} of {len(times)} beat the peer", *np.median(list(times.values()), axis=0))
    slowest = max(times, key=lambda ids: times[ids][0] / times[ids][1])
    show(f"The slowest, {' against '.join(slowest)}", *timed(slowest, 21))


def grading(generator: np.random.Generator) -> None:
    game = flyer_env.make_game()
    sizes = pairwise((game.observation_size, *LAYERS, len(game.actions)))
    network = Network([(generator.normal(0, 0.1, (out, into)), np.zeros(out)) for into, out in sizes])
    agent = SavedAgent.of_network(network, game)
    time = median(seconds(lambda: flyer_env.exploitability(agent, "stormhawk", "valkyrie")) for _ in range(501))
    row(f"Exploitability of a {' × '.join(map(str, LAYERS))} network", f"{time * 1000:.2f} ms")


def process(*arguments: str) -> tuple[float, float, bytes]:
    """A whole Python process: its CPU seconds, its peak megabytes and its output."""
    # A child's peak memory starts from its parent's, so a small process stands between us.
    usage = (
        "r = resource.getrusage(resource.RUSAGE_CHILDREN); print(r.ru_utime + r.ru_stime, r.ru_maxrss, file=sys.stderr)"
    )
    starter = f"import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); {usage}"
    done = subprocess.run([sys.executable, "-c", starter, sys.executable, *arguments], capture_output=True, check=True)
    time, kilobytes = map(float, done.stderr.split())
    return time, kilobytes / 1024, done.stdout


def commands(tenfold: bool) -> None:
    runs = [process("-m", "flyer_app", "solve", "stormhawk", "valkyrie") for _ in range(6)][1:]
    row("`flyer solve A D`, whole process", f"{median(run[0] for run in runs):.2f} s, {runs[0][1]:.0f} MB")
    time, megabytes, output = process("-m", "flyer_app", "solve", "--all", "--json")
    row(f"`flyer solve --all`, {len(json.loads(output)['matchups'])} matchups", f"{time:.1f} s, {megabytes:.0f} MB")
    if tenfold:
        time, megabytes, _ = process("-c", TENFOLD)
        row("The same for 76 flyers, 5,776 matchups", f"{time:.1f} s, {megabytes:.0f} MB")


def main(tenfold: bool = typer.Option(True, help="Also solve ten times the roster's matchups.")) -> None:
    """Print a Markdown table of the solver's times."""
    generator = np.random.default_rng(0)
    tables = generator.uniform(-1, 1, (TABLES, 3, 3))
    print("| Work | flyer-env | Peer | Ratio |\n|---|--:|--:|--:|")
    small_tables(tables)
    cold_matchups(tables[:10])
    grading(generator)
    commands(tenfold)


if __name__ == "__main__":
    typer.run(main)
