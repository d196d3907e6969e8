"""Printing. Markup is off, so a flyer's name is always just text."""

import json
import sys
from collections.abc import Iterator, Sequence
from time import monotonic
from typing import Any, TypeVar

import numpy as np
from rich import box
from rich.console import Console
from rich.progress import track
from rich.table import Table

PIPED_WIDTH = 120
LONG_WAIT = 20

T = TypeVar("T")


def console(*, stderr: bool = False) -> Console:
    width = None if (sys.stderr if stderr else sys.stdout).isatty() else PIPED_WIDTH
    return Console(markup=False, emoji=False, highlight=False, stderr=stderr, width=width)


def say(*things: Any, style: str | None = None) -> None:
    console().print(*things, style=style)


def warn_of_wait(seconds: float) -> None:
    if seconds > LONG_WAIT:
        wait = f"{round(seconds, -1):.0f} seconds" if seconds < 90 else f"{seconds / 60:.0f} minutes"
        console(stderr=True).print(f"Solving exactly, which may take about {wait}.", style="dim")


def progress(work: Sequence[T], verb: str = "Solved", things: str = "matchups") -> Iterator[T]:
    """The work, under a bar on a terminal. Elsewhere long work says now and then how far it is."""
    screen = console(stderr=True)
    if screen.is_terminal:
        yield from track(work, verb, console=screen, transient=True)
        return
    said = monotonic()
    for done, item in enumerate(work):
        if monotonic() - said > LONG_WAIT / 2:
            screen.print(f"{verb} {done} of {len(work)} {things}.")
            said = monotonic()
        yield item


def heading(text: str) -> None:
    say()
    say(text, style="bold")


def grid(*columns: str, text_columns: int = 1) -> Table:
    """A table whose first columns are text, and whose others are numbers."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, header_style="cyan")
    for index, column in enumerate(columns):
        table.add_column(column, justify="left" if index < text_columns else "right", overflow="fold")
    return table


def print_json(content: Any) -> None:
    print(json.dumps(content, default=lambda array: np.asarray(array).tolist(), allow_nan=False))
