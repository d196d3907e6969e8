"""YAML or JSON text as plain values that know the lines on which they were written."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import yaml

from flyer_env.errors import InputError, unknown

MAX_BYTES = 1 << 20
MAX_VALUES = 50_000
MAX_DEPTH = 20

# Books print "no AP" as a dash, which YAML would take for the start of a list. So a character that Unicode keeps out
# of all text stands in for it while the file is parsed.
_LONE_DASH = re.compile(r"(?m)(:[ \t]+)-(?=[ \t]*(?:[,}#\r]|$))")
_DASH_STAND_IN = "\ufdd0"


class WrittenFields(dict[str, Any]):
    """A mapping from a file, which knows each field's line."""

    lines: dict[Any, int]
    file: str | None = None
    """Its own file, if another one named it."""


class WrittenList(list[Any]):
    lines: dict[Any, int]


def line_of(written: object, key: object) -> int | None:
    return written.lines.get(key) if isinstance(written, WrittenFields | WrittenList) else None


def parse(content: bytes, *, is_json: bool = False) -> Any:
    """YAML or JSON as dicts and lists. YAML's scalars stay text for the model to read, so `no` and `010` are safe."""
    if len(content) > MAX_BYTES:
        raise InputError("larger than the limit of 1 MB")
    try:
        # Text copied from a web page is indented with no-break spaces, which YAML would read as part of a name.
        text = content.decode(json.detect_encoding(content)).replace("\N{NO-BREAK SPACE}", " ")
        if is_json:
            return _json(text)
        return _YamlReader(_LONE_DASH.sub(rf"\1{_DASH_STAND_IN}", text)).document()
    except yaml.MarkedYAMLError as error:
        raise _not_yaml(error, text) from None
    except yaml.YAMLError:
        raise InputError("holds control characters: save it as plain UTF-8 text") from None
    except UnicodeError:
        raise InputError("not UTF-8 text: save it as UTF-8") from None
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno}: not valid JSON: {error.msg}") from None
    except RecursionError:
        raise InputError("nested too deeply") from None


def _json(text: str) -> Any:
    value = json.loads(text, object_pairs_hook=_sound_fields)
    # Python's JSON reader tells no lines, and YAML reads most JSON.
    with suppress(yaml.YAMLError, ValueError, KeyError):
        value = _with_lines(value, _YamlReader(text).document())
    return value


def _with_lines(value: Any, written: Any) -> Any:
    if not isinstance(written, WrittenFields | WrittenList):
        return value
    for key in written.lines:
        written[key] = _with_lines(value[key], written[key])
    return written if len(written) == len(value) else value


def _not_yaml(error: yaml.MarkedYAMLError, text: str) -> InputError:
    noticed_late = error.context in ("while scanning a simple key", "while scanning a quoted scalar")
    mark = error.context_mark if noticed_late else error.problem_mark
    number = mark.line if mark else 0
    line = "".join(text.splitlines()[number : number + 1])
    hint = "indent with spaces, put a space after a field's colon, and quote text that has one"
    return InputError(f"line {number + 1}, {line[:40]!r}: not valid YAML: {error.problem} ({hint})")


def _sound_fields(pairs: Iterable[tuple[Any, Any]]) -> WrittenFields:
    mapping = WrittenFields()
    mapping.lines = {}
    for key, value in pairs:
        if not isinstance(key, str):
            raise InputError("a field's name must be text")
        if key in mapping:
            raise InputError(f"the field {key[:80]!r} is given twice")
        if isinstance(value, float) and not math.isfinite(value):
            raise InputError(f"the field {key[:80]!r} is {value}, which is not a number")
        mapping[key] = value
    return mapping


class _YamlReader:
    """Builds values from YAML's events, because PyYAML's loaders accept repeated keys and unbounded aliases."""

    def __init__(self, text: str) -> None:
        self.events: Iterator[yaml.Event] = yaml.parse(text, Loader=yaml.CSafeLoader)
        self.anchors: dict[str | None, tuple[Any, int]] = {}
        self.values = 0

    def document(self) -> Any:
        found = [self._value(event, 0) for event in self.events if isinstance(event, yaml.NodeEvent)]
        found = [document for document in found if document is not None]
        if len(found) != 1:
            raise InputError("holds several YAML documents; give one" if found else "is empty")
        return found[0]

    def _value(self, event: yaml.NodeEvent, depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise InputError(f"nested more than {MAX_DEPTH} deep")
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise unknown("anchor", event.anchor, filter(None, self.anchors))
            value, size = self.anchors[event.anchor]
            self._count(size)
            return value
        if tag := getattr(event, "tag", None):
            raise InputError(f"YAML tags such as {tag!r:.60} are not read; put quotes around text that starts with !")
        before = self.values
        self._count(1)
        if isinstance(event, yaml.ScalarEvent):
            self._count(len(event.value) // 100)  # or aliases could repeat one long text without bound
            is_null = not event.style and event.value.lower() in ("", "~", "null")
            value = None if is_null else event.value.replace(_DASH_STAND_IN, "-")
        else:
            value = self._collection(event, depth)
        self.anchors[event.anchor] = value, self.values - before
        return value

    def _collection(self, start: yaml.NodeEvent, depth: int) -> WrittenFields | WrittenList:
        items, lines = WrittenList(), []
        while isinstance(inner := next(self.events), yaml.NodeEvent):
            lines.append(inner.start_mark.line + 1 if inner.start_mark else 0)
            items.append(self._value(inner, depth + 1))
        if not isinstance(start, yaml.MappingStartEvent):
            items.lines = dict(enumerate(lines))
            return items
        own = _sound_fields(zip(items[::2], items[1::2], strict=True))
        merged = own.pop("<<", {})
        if not isinstance(merged, dict):
            raise InputError("<< must name one mapping")
        fields = WrittenFields(merged | own)
        fields.lines = dict(zip(items[::2], lines[::2], strict=True))
        return fields

    def _count(self, values: int) -> None:
        self.values += values
        if self.values > MAX_VALUES:
            raise InputError(f"more than {MAX_VALUES:,} values, counting what aliases repeat")
