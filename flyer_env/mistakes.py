"""Gathering every mistake in a document, with where it was written, so that one refusal names them all."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pydantic import ValidationError

from flyer_env.errors import InputError

MAX_MISTAKES = 20

_CAUSES = {
    "model_type": "expected fields written as `name: value`",
    "tuple_type": "should be a list",
    "string_type": "should be text",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "should be a whole number"),
    **dict.fromkeys(("float_type", "float_parsing"), "should be a number, with a point for decimals"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "should be true or false"),
}
REQUIRED = "this field is required"

Place = tuple[str | int, ...]


class Mistake(NamedTuple):
    place: Place
    cause: str
    line: int | None = None
    file: str | None = None
    owner: str | None = None
    """The name of the weapon or unit that it is in."""

    def __str__(self) -> str:
        field = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in self.place).lstrip(".")
        written = " of ".join(filter(None, (f"line {self.line}" if self.line else None, self.file)))
        where = ", ".join(filter(None, (written, self.owner and f"{self.owner[:60]!r}")))
        return ": ".join(filter(None, (field, self.cause))) + (f" ({where})" if where else "")


class MistakesError(InputError):
    """Carries mistakes out through pydantic to the enclosing document."""

    def __init__(self, mistakes: Iterable[Mistake]) -> None:
        self.mistakes = list(dict.fromkeys(mistakes))

    def __str__(self) -> str:
        found = sorted(self.mistakes, key=lambda mistake: (mistake.file or "", mistake.line or 0))
        shown = " | ".join(map(str, found[:MAX_MISTAKES]))
        if len(found) > MAX_MISTAKES:
            return f"the first {MAX_MISTAKES} mistakes: {shown}"
        return f"{len(found)} mistakes: {shown}" if len(found) > 1 else shown


def mistakes_in(failure: BaseException, place: Place = ()) -> Iterator[Mistake]:
    if isinstance(failure, MistakesError):
        yield from (mistake._replace(place=place + mistake.place) for mistake in failure.mistakes)
    elif not isinstance(failure, ValidationError):
        yield Mistake(place, str(failure))
    else:
        errors = failure.errors(include_url=False)
        with_bad_items = {error["loc"][:-1] for error in errors}
        for error in errors:
            if error["type"] == "value_error":
                yield from mistakes_in(error["ctx"]["error"], place + error["loc"])
            elif error["type"] == "missing":
                yield Mistake(place + error["loc"], REQUIRED)
            elif error["type"] != "too_short" or error["loc"] not in with_bad_items:  # pydantic counts the good ones
                expected = _CAUSES.get(error["type"], re.sub(r"^\w+ should", "should", error["msg"]))
                yield Mistake(place + error["loc"], f"{expected}, got {error['input']!r:.60}")
