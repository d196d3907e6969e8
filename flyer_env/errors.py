"""The errors that a user can cause."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Bad input. The message is one line that names the cause."""


class TooLargeError(InputError):
    """The input is valid, but the work that it asks for is past a stated limit."""


def roughly(count: int) -> str:
    """For a message about a limit, where the count may have hundreds of digits."""
    return f"{count:,}" if count < 10**12 else f"10^{len(str(count)) - 1}"


def unknown(kind: str, name: object, known: Iterable[str]) -> InputError:
    """The error for a name that is not among the known ones, with the nearest of them."""
    shown = str(name)[:80]
    nearest = get_close_matches(shown, list(known), n=1, cutoff=0)
    hint = f"; the nearest known is {nearest[0]!r}" if nearest else ""
    return InputError(f"unknown {kind} {shown!r}{hint}")
