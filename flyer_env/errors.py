"""The errors that a user can cause."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

_SHOWN = 80
_LONGEST_LIST = 130


class InputError(ValueError):
    """Bad input. The message is one line that names the cause."""


class TooLargeError(InputError):
    """The input is valid, but the work that it asks for is past a stated limit."""


def roughly(count: int) -> str:
    """For a message about a limit, where the count may have hundreds of digits."""
    return f"{count:,}" if count < 10**12 else f"10^{len(str(count)) - 1}"


def misspelt(name: object, known: Iterable[str]) -> str | None:
    """The known name that this is a slip for: one letter out, or two in a long name, apart from case and spacing."""
    typed = _letters(str(name)[:_SHOWN])

    def slips(candidate: str) -> int:
        letters = _letters(candidate)
        shared = sum(block.size for block in SequenceMatcher(None, typed, letters).get_matching_blocks())
        return max(len(typed), len(letters)) - shared

    allowed = 0 if len(typed) < 3 else 1 if len(typed) < 8 else 2
    nearest = min((each for each in known if abs(len(_letters(each)) - len(typed)) <= allowed), key=slips, default=None)
    return nearest if nearest is not None and slips(nearest) <= allowed else None


def _letters(name: str) -> str:
    return re.sub(r"[\s_'’-]", "", name.casefold())


def unknown(kind: str, name: object, known: Iterable[str]) -> InputError:
    """The error for a name that is not known. Another is suggested only for a likely misspelling."""
    names = list(dict.fromkeys(known))
    if nearest := misspelt(name, names):
        hint = f"; the nearest known is {nearest!r}"
    else:
        choices = ", ".join(names)
        hint = f"; choose from {choices}" if 0 < len(choices) <= _LONGEST_LIST else ""
    return InputError(f"unknown {kind} {str(name)[:_SHOWN]!r}{hint}")
