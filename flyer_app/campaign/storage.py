"""A campaign's file: YAML that people may edit, or JSON if it is named so."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import yaml
from filelock import FileLock, Timeout

from flyer_app.campaign.model import Campaign
from flyer_env.datasheets import Datasheet, Weapon, roster
from flyer_env.documents import Document, checked, parse
from flyer_env.errors import InputError
from flyer_env.files import write_atomically
from flyer_env.games.air_war import Scenario
from flyer_env.games.air_war.state import SEAT_NAMES

SECONDS_TO_WAIT = 20
_STATED_EVEN_AT_ZERO = {"x", "y"}


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold this from reading a campaign until it is saved, so that commands take turns."""
    file = path.resolve()
    lock_file = file.with_name(f".{file.name[:100]}.lock")
    try:
        lock = FileLock(lock_file).acquire(timeout=SECONDS_TO_WAIT)
    except Timeout:
        raise InputError(f"{path}: another command is changing it, so nothing was saved; run this one again") from None
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    with lock:
        try:
            yield
        finally:
            with suppress(OSError):  # a command that is waiting notices, and locks a new file
                lock_file.unlink()


@contextmanager
def opened(path: Path) -> Iterator[Campaign]:
    """A campaign that is to be changed."""
    path.stat()  # or the lock would make the folders of a mistyped path
    with locked(path):
        yield Campaign.load(path)


def save(path: Path, campaign: Campaign, *, replacing: Campaign | None) -> None:
    """`replacing` is what the file held when it was read, or None for a new file. An editor takes no lock."""
    text = as_text(path, campaign)
    if replacing is None and path.exists():
        raise InputError(f"{path}: exists already; give the new campaign another name")
    if replacing is not None and Campaign.load(path).model_dump() != replacing.model_dump():
        raise InputError(f"{path}: was changed while this command ran, so nothing was saved; run it again")
    write_atomically(path, text)


def as_text(path: Path, document: Document) -> str:
    """It is read back first, so that a file is never replaced by one that will not open."""
    fields, is_json = _fields(document), path.suffix.lower() == ".json"
    text = _text(fields, is_json=is_json)
    try:
        is_same = type(document).load(parse(text.encode(), is_json=is_json)).model_dump() == document.model_dump()
    except InputError as error:
        raise InputError(f"{path}: not saved, because it would not open again: {error}") from None
    if not is_same:
        raise InputError(f"{path}: not saved, because YAML would change one of its names; use a .json file")
    return text


def is_written_scenario(content: bytes) -> bool:
    """Whether `as_text` wrote it. People lay a scenario out otherwise, and seldom in just its words."""
    is_json = content.startswith(b"{\n")
    with suppress(InputError, yaml.YAMLError, KeyError):
        checked(Scenario.model_validate, parse(content, is_json=is_json))
        fields = json.loads(content) if is_json else yaml.safe_load(content)
        pilots = [pilot for side in SEAT_NAMES for pilot in fields[side]["flyers"]]
        is_enlisted = all(isinstance(pilot, dict) and pilot.keys() >= {"datasheet", "name"} for pilot in pilots)
        return is_enlisted and _text(fields, is_json=is_json).encode() == content
    return False


def _text(fields: Any, *, is_json: bool) -> str:
    if is_json:
        return json.dumps(fields, indent=2) + "\n"
    text = yaml.dump(fields, Dumper=_Dumper, sort_keys=False, allow_unicode=True, default_flow_style=None, width=200)
    return text.replace("\N{NO-BREAK SPACE}", r"\_")  # it is within quotes, and would be read as a space


def _fields(document: Document) -> Any:
    """As a person would write them: a roster flyer by its id, and nothing that goes without saying."""
    plain = document.model_dump(mode="json")
    if isinstance(document, Datasheet):
        in_roster = document.id in roster.every_id() and plain == Datasheet.load(document.id).model_dump(mode="json")
        return document.id if in_roster else plain
    if isinstance(document, Weapon):  # in full, so that nothing more is read into its name
        return plain
    stated = _STATED_EVEN_AT_ZERO & document.model_fields_set
    for name, field in type(document).model_fields.items():
        value = getattr(document, name)
        if value == field.get_default(call_default_factory=True, validated_data=vars(document)) and name not in stated:
            del plain[name]
        elif isinstance(value, Document):
            plain[name] = _fields(value)
        elif isinstance(value, tuple) and all(isinstance(item, Document) for item in value):
            plain[name] = list(map(_fields, value))
    return plain


class _Dumper(yaml.SafeDumper):
    """Escapes the texts that our forgiving reader would otherwise take for something else."""

    def represent_str(self, data: str) -> yaml.ScalarNode:
        is_plain = data.isprintable() and data.lower() != "null"
        return self.represent_scalar("tag:yaml.org,2002:str", data, None if is_plain else '"')


_Dumper.add_representer(str, _Dumper.represent_str)
