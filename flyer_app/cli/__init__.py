"""The `flyer` command. It exits 0 on success, 2 on bad input with a one-line cause on standard error, 130 on Ctrl-C."""

import atexit
import gc
import io
import sys
from collections.abc import Sequence

from flyer_app.cli import interrupts


def tune_collector() -> None:
    """Each full collection walks all of Numba's objects, which would be a third of the time of `flyer solve`."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)


def main(arguments: Sequence[str] | None = None) -> int:
    """Without arguments it is the whole program, which reads `sys.argv` and takes charge of Ctrl-C."""
    if arguments is None:
        interrupts.take_charge()
    tune_collector()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a flyer's name may be in a script that the terminal lacks
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    with interrupts.reported():
        from flyer_app.cli.commands import run  # only now, because importing takes long enough to be interrupted

        return run(list(sys.argv[1:] if arguments is None else arguments) or ["--help"])
    return interrupts.STATUS
