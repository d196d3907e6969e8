"""Saving a file so that a crash or a full disk leaves the old one whole."""

import os
import secrets
import shutil
from pathlib import Path


def write_atomically(path: str | os.PathLike[str], content: bytes | str) -> None:
    """Write beside the file, then rename over it, keeping its mode. Text is written as UTF-8."""
    given, data = Path(path), content.encode() if isinstance(content, str) else content
    try:
        if given.exists() and not given.is_file():  # a rename would replace a pipe or a device, such as /dev/stdout
            given.write_bytes(data)
        else:
            _replace(given.resolve(), data)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def _replace(target: Path, data: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.partial")
    try:
        with partial.open("xb") as file:
            if target.exists():  # before the content, which may be private
                shutil.copymode(target, partial)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
