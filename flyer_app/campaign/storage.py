"""A campaign's file: YAML that people may edit, or JSON if it is named so."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import yaml

from flyer_app.campaign.model import Campaign
from flyer_env.datasheets import Datasheet, roster_ids
from flyer_env.documents import Document, parse
from flyer_env.errors import InputError
from flyer_env.files import write_atomically
from flyer_env.games.air_war import Scenario

_STATED_EVEN_AT_ZERO = {"x", "y"}


def save(path: Path, campaign: Campaign, *, replacing: Campaign | None) -> None:
    """`replacing` is what the file held when the command began, or None for a new file."""
    text = as_text(path, campaign)
    if replacing is None and path.exists():
        raise InputError(f"{path}: exists already; give the new campaign another name")
    if replacing is not None and Campaign.load(path).model_dump() != replacing.model_dump():
        raise InputError(f"{path}: was changed while this command ran, so nothing was saved; run it again")
    write_atomically(path, text)


def as_text(path: Path, document: Campaign | Scenario) -> str:
    """It is read back first, so that a file is never replaced by one that will not open."""
    fields, is_json = _fields(document), path.suffix.lower() == ".json"
    if is_json:
        text = json.dumps(fields, indent=2) + "\n"
    else:
        text = yaml.dump(
            fields, Dumper=_Dumper, sort_keys=False, allow_unicode=True, default_flow_style=None, width=200
        )
        text = text.replace("\N{NO-BREAK SPACE}", r"\_")  # it is within quotes, and would be read as a space
    try:
        is_same = type(document).load(parse(text.encode(), is_json=is_json)).model_dump() == document.model_dump()
    except InputError as error:
        raise InputError(f"{path}: not saved, because it would not open again: {error}") from None
    if not is_same:
        raise InputError(f"{path}: not saved, because YAML would change one of its names; use a .json file")
    return text


def _fields(document: Document) -> Any:
    """As a person would write them: a roster flyer by its id, and nothing that goes without saying."""
    plain = document.model_dump(mode="json")
    if isinstance(document, Datasheet):
        in_roster = document.id in roster_ids() and plain == Datasheet.load(document.id).model_dump(mode="json")
        return document.id if in_roster else plain
    stated = _STATED_EVEN_AT_ZERO & document.model_fields_set
    for name, field in type(document).model_fields.items():
        value = getattr(document, name)
        if value == field.get_default(call_default_factory=True) and name not in stated:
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
