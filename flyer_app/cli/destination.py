"""Where a command writes. It replaces only a file that it could have written itself, unless told to overwrite."""

import os
import re
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from flyer_env.errors import InputError

Overwrite = Annotated[
    bool, typer.Option("--overwrite", help="Replace the file, even if this command did not write it.")
]

_END_BYTES = 1 << 20


class Output(NamedTuple):
    """A kind of file that a command writes. Files that earlier releases wrote must be recognised too."""

    name: str
    recognises: Callable[[bytes], object]
    """Is given the file's content, without the middle if it is over 2 MiB."""


def _starting(pattern: bytes) -> Callable[[bytes], object]:
    return re.compile(rb"(?:\xef\xbb\xbf)?(?:%b)" % pattern, re.DOTALL).match


_PAGE = rb"<!doctype html>(?>.*?<title>)%b.*Solved exactly by flyer-env "
_GIF_FRAME = rb"!\xf9\x04."  # its time in hundredths of a second follows; frames that are alike add theirs up

REPORT = Output("a report", _starting(_PAGE % rb"(?!Card: )"))
CARD = Output("a card", _starting(_PAGE % rb"Card: "))
ROSTER_TABLE = Output("the roster's table", _starting(rb"Attacker,.*\n[^\n]*(?:,-?\d[-.\de]*+){20}\r\n\Z"))
SWEEP_TABLE = Output("a sweep's table", _starting(rb"[^\n]*finished,failed,measure,median,"))
EXPORT = Output(
    "an export",
    _starting(
        rb'\{"format_version": \d+, "game": .*"decisions": \['
        rb"|\x08.\x12\x09flyer-env"
        rb'|[EN]FG \d R "[^\n]*\s*"?flyer-env format \d'
    ),
)
HEAT_MAP = Output("a heat map", _starting(rb"\x89PNG.*tEXtSoftware\x00flyer rate"))
RECORDING = Output(
    "a recorded game",
    _starting(rb"GIF89a(?>.*?%b)[\x46\x8c\xd2]\x00.*%b[\x2c\x72\xb8]\x01" % (_GIF_FRAME, _GIF_FRAME)),
)


def sealed(text: str) -> str:
    """YAML under a line that shows whether anyone has edited it since."""
    return f"# Imported by flyer-env ({zlib.crc32(text.encode()):08x})\n{text}"


DATASHEET = Output(
    "an unedited datasheet", lambda held: held == sealed(held.decode(errors="replace").partition("\n")[2]).encode()
)


def destination(path: Path, kind: Output, overwrite: bool) -> Path:
    """The path to write to, if writing there loses nothing. Call it before the work, so that a refusal is quick."""
    path = path.expanduser()
    if path.is_dir():
        raise InputError(f"{path}: is a folder; name the file to write")
    if blocking := next((parent for parent in path.parents if parent.is_file()), None):
        raise InputError(f"{path}: {blocking} is a file, not a folder")
    if not overwrite and path.is_file() and (content := _ends(path)) and not kind.recognises(content):
        raise InputError(f"{path}: exists, and is not {kind.name} that flyer wrote; use another name, or --overwrite")
    return path


def _ends(path: Path) -> bytes:
    with path.open("rb") as file:
        start = file.read(_END_BYTES)
        file.seek(max(len(start), file.seek(0, os.SEEK_END) - _END_BYTES))
        return start + file.read()
