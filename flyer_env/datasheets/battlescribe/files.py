"""Opening the files: XML, a zip of it, or New Recruit's JSON of the same shape."""

import json
import re
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from flyer_env.errors import InputError, TooLargeError

MAX_BYTES = 10 << 20
MAX_TAGS = 250_000
SEVENTH_EDITION = "e1ebd931-a209-3ce4-87b4-d9918d25530b"
_NOT_OURS = "not an army list or catalogue from BattleScribe or New Recruit"
_HEAD = 4096


def read(path: Path) -> Element:
    """A 7th-edition list or catalogue, without XML namespaces."""
    root = _parsed(_content(path, MAX_BYTES + 1))
    if root.tag == "gameSystem":
        raise InputError("this is a game system, which has no flyers; give a catalogue or an army list")
    if root.tag not in ("roster", "catalogue"):
        raise InputError(_NOT_OURS)
    system, name = root.get("gameSystemId", SEVENTH_EDITION), root.get("gameSystemName", "")
    if system != SEVENTH_EDITION and not re.search(r"40.*\b7th", name[:100]):
        given = repr(name[:80]) if name else f"the system {system[:40]!r}"
        raise InputError(f"it is for another game or edition, {given}, and not Warhammer 40,000's 7th edition")
    return root


def linked(catalogue: Element, path: Path) -> list[Element]:
    """The game system and the catalogues that it links to, as far as they lie beside it."""
    others = {link.get("targetId", "") for link in catalogue.iterfind("catalogueLinks/*")}
    wanted, found = {catalogue.get("gameSystemId", ""), *others}, []
    for beside in sorted(path.parent.iterdir()):
        if beside.suffix.lower() in (".gst", ".gstz", *(".cat", ".catz") * bool(others)) and beside.is_file():
            with suppress(InputError, OSError):  # the links that then lead nowhere are reported
                stated = re.search(rb'\sid="([^"]*)"', _content(beside, _HEAD))
                if stated and (key := stated[1].decode(errors="replace")) in wanted:
                    found.append(_parsed(_content(beside, MAX_BYTES + 1)))
                    wanted.remove(key)
    return found


def _content(path: Path, most: int) -> bytes:
    with path.open("rb") as file:
        if not (start := file.read(most)).startswith(b"PK"):
            return start
        if path.stat().st_size > MAX_BYTES:
            raise TooLargeError(f"larger than the limit of {MAX_BYTES >> 20} MB")
        try:
            with zipfile.ZipFile(file) as archive:
                names = [name for name in archive.namelist() if not re.search(r"/$|(^|/)\.[^./]*\.|DS_Store", name)]
                if len(names) != 1:
                    raise InputError(f"a zip should hold one list or catalogue, and this holds {len(names)} files")
                with archive.open(names[0]) as member:
                    return member.read(most)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            raise InputError(f"the zip is damaged or cannot be read: {error}") from None


def _parsed(content: bytes) -> Element:
    if len(content) > MAX_BYTES:
        raise TooLargeError(f"larger than the limit of {MAX_BYTES >> 20} MB, once unzipped")
    if content.count(b"<") + content.count(b"{") > MAX_TAGS:
        raise TooLargeError(f"has more than the limit of {MAX_TAGS:,} tags")
    start = content[:_HEAD].decode(json.detect_encoding(content), errors="ignore").lstrip()[:1]
    try:
        if start == "{" and isinstance(fields := json.loads(content).get("roster"), dict):
            return _element("roster", fields)
        if start != "<":
            raise InputError(_NOT_OURS)
        root: Element = ElementTree.fromstring(content.lstrip(), forbid_dtd=True)
    except DefusedXmlException:
        raise InputError("it has a DOCTYPE or entities, which no list or catalogue has") from None
    except (ParseError, LookupError, json.JSONDecodeError, UnicodeError) as error:
        raise InputError(f"not valid {'XML' if start == '<' else 'JSON'}, so perhaps cut short: {error}") from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def _element(tag: str, fields: dict[str, Any]) -> Element:
    element = Element(tag)
    for name, value in fields.items():
        if isinstance(value, list):
            element.append(holder := Element(name))
            holder.extend([_element(name.removesuffix("s"), each) for each in value if isinstance(each, dict)])
        elif name == "$text":
            element.text = str(value)
        elif value is not None:
            element.set(name, str(value).lower() if isinstance(value, bool) else str(value))
    return element
