"""Ending cleanly on Ctrl-C.

`KeyboardInterrupt` is not safe everywhere. Numba may crash on it, an extension that is being imported may abort, and a
finalizer or a callback from C swallows it. In those places the process ends at once, which loses nothing, because files
are replaced whole and workers end with their parent.
"""

import os
import signal
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any, NoReturn

STATUS = 130
_UNSAFE = {"importlib", "numba", "llvmlite"}
_SHOW_CURSOR = "\x1b[?25h\n"
_advice: list[Callable[[], str]] = []


def take_charge() -> None:
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # a shell's background job ignores it
        signal.signal(signal.SIGINT, _interrupt)
        sys.unraisablehook = _swallowed


def advise(advice: Callable[[], str]) -> None:
    """What to tell the user if this command is stopped from here on."""
    _advice[:] = [advice]


@contextmanager
def reported() -> Iterator[None]:
    """Turns an interrupt into a message."""
    try:
        yield
    except KeyboardInterrupt:
        _say_stopped()
    finally:
        _advice.clear()
        if signal.getsignal(signal.SIGINT) is _interrupt:  # nothing is left to catch it while Python shuts down
            signal.signal(signal.SIGINT, _end_now)


def _interrupt(_: int, frame: FrameType | None) -> None:
    callers = traceback.walk_stack(frame) if frame else ()
    if any(caller.f_globals.get("__name__", "").partition(".")[0] in _UNSAFE for caller, _ in callers):
        _end_now()
    signal.signal(signal.SIGINT, _end_now)  # a second Ctrl-C does not wait for the tidying up
    raise KeyboardInterrupt


def _swallowed(unraisable: Any) -> None:
    if issubclass(unraisable.exc_type, KeyboardInterrupt):
        _end_now()
    sys.__unraisablehook__(unraisable)


def _end_now(*_: object) -> NoReturn:
    with suppress(OSError, RuntimeError, ValueError):  # the stream may be closed, or in the middle of a write
        _say_stopped()
        sys.stdout.flush()
    os._exit(STATUS)


def _say_stopped() -> None:
    screen = sys.__stderr__ if sys.stderr.isatty() else sys.stderr  # past a progress bar, which hides the cursor
    print(
        _SHOW_CURSOR * sys.stderr.isatty() + "Stopped.",
        *filter(None, (advice() for advice in _advice)),
        file=screen,
        flush=True,
    )
