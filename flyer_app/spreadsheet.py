"""CSV for spreadsheets, in which users' text stays text."""

import csv
import re
from collections.abc import Iterable
from io import StringIO


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """The byte-order mark tells Excel that it is UTF-8."""
    csv.writer(text := StringIO()).writerows(map(_inert, row) for row in rows)
    return "\ufeff" + text.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet runs text that starts like a formula, even after a semicolon where that is its separator."""
    return re.sub(r"(^|;)(?=[\s\"]*[-=+@＝＋－＠])", r"\1'", cell) if isinstance(cell, str) else cell  # noqa: RUF001
