"""`flyer sweep`."""

import shlex
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from typing import Annotated, Any

import typer

from flyer_agents.run_folder import InUseError, held
from flyer_agents.sweep_plan import Job, plan
from flyer_agents.sweep_table import summarise
from flyer_app.cli import interrupts, options
from flyer_app.cli.destination import SWEEP_TABLE, Overwrite, destination
from flyer_app.cli.output import console, grid, say
from flyer_app.cli.results import tell
from flyer_app.cli.train import RUNS
from flyer_app.spreadsheet import csv_text
from flyer_env.files import write_atomically
from flyer_env.registry import make_games

TABLE = "summary.csv"
SOME_FAILED = 1


def sweep(
    config: Annotated[Path, typer.Argument(help="A sweep file, such as configs/sweep.yaml.")],
    out: Annotated[Path | None, typer.Option(help="The sweep's folder: by default, runs/ and the file's name.")] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler, instead of a cluster on this machine.")
    ] = None,
    workers: Annotated[int | None, typer.Option(min=1, help="Local workers: by default, one for each core.")] = None,
    overwrite: Overwrite = False,
    as_json: options.AsJson = False,
) -> None:
    """Train seeds × matchups × settings on Dask, and tabulate the results. Finished runs are skipped."""
    from flyer_agents.sweep import run_jobs, unfinished

    jobs, screen = plan(config), console(stderr=True)

    def watch(job: Job, cause: str | None) -> None:
        screen.print(f"{job.name}: {f'failed: {cause}' if cause else 'finished'}")

    with ExitStack() as stack:
        folder = _held_folder(stack, out, config.stem)
        table, waiting = destination(folder / TABLE, SWEEP_TABLE, overwrite), unfinished(jobs, folder)
        interrupts.advise(lambda: f"To resume: {shlex.join(['flyer', 'sweep', str(config), '--out', str(folder)])}")
        screen.print(f"{len(waiting)} runs to do; {len(jobs) - len(waiting)} are already finished.")
        failures = run_jobs(waiting, folder, scheduler, workers, watch)
        rows = summarise(jobs, folder)
        write_atomically(table, csv_text([list(rows[0]), *(row.values() for row in rows)]))
    one_of_each = {tuple(job.group.values()): job.config for job in jobs}.values()
    games = [game for each in one_of_each for game in make_games(each.game, **each.settings)]
    tell(
        games,
        as_json,
        lambda: {"rows": rows, "failures": failures},
        lambda: _print_table(list(jobs[0].group), rows, table),
    )
    if failures:
        raise typer.Exit(SOME_FAILED)


def _held_folder(stack: ExitStack, out: Path | None, name: str) -> Path:
    """The one that was asked for, or else the first under `RUNS` that no running sweep is using."""
    if out:
        stack.enter_context(held(folder := out.expanduser()))
        return folder
    for number in count(1):
        with suppress(InUseError):
            stack.enter_context(held(folder := RUNS / (name if number == 1 else f"{name}-{number}")))
            break
    return folder


def _print_table(groups: list[str], rows: list[dict[str, Any]], file: Path) -> None:
    table = grid(*groups, "measure", "median", "interval", "seconds", "runs", text_columns=len(groups) + 1)
    for row in rows:
        figures = [""] * 4
        if row["finished"]:
            interval = f"{row['low']:.5f} to {row['high']:.5f} ({row['confidence']:.0%})"
            figures = [row["measure"], f"{row['median']:.5f}", interval, f"{row['median_seconds']:.0f}"]
        runs = f"{row['finished']} of {row['finished'] + row['failed']}"
        table.add_row(*(row[name] for name in groups), *figures, runs)
    say(table)
    say(f"The table is in {file}")
