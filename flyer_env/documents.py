"""Reading what people type: YAML or JSON files, checked against a `Document` model."""

from __future__ import annotations

import json
import math
import os
import re
import string
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self, TypeVar

import yaml
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from flyer_env.errors import InputError, unknown

MAX_BYTES = 1 << 20
MAX_VALUES = 50_000
MAX_DEPTH = 20
_LONGEST_NAME = 400

# Books print "no AP" as a dash, which YAML would take for the start of a list. So a character that Unicode keeps out
# of all text stands in for it while the file is parsed.
_LONE_DASH = re.compile(r"(?m)(:[ \t]+)-(?=[ \t]*(?:[,}#\r]|$))")
_DASH_STAND_IN = "\ufdd0"

# Not \W, which would also drop the vowel signs that tell names apart in many scripts.
_SEPARATORS = re.compile(rf"[\s{re.escape(string.punctuation)}\u2000-\u206f−]+")
_NOTHING = re.compile(r"[-\u2010-\u2015−]*|none|n/?a", re.IGNORECASE)

_CAUSES = {
    "model_type": "expected fields written as `name: value`",
    "tuple_type": "should be a list",
    "string_type": "should be text",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "should be a whole number"),
    **dict.fromkeys(("float_type", "float_parsing"), "should be a number, with a point for decimals"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "should be true or false"),
}
_SCHEMA_BOUNDS = {"ge": "minimum", "le": "maximum", "gt": "exclusiveMinimum", "lt": "exclusiveMaximum"}

T = TypeVar("T")
Source = str | os.PathLike[str]


def keyword(text: object) -> str:
    """A name as the code spells it: `Twin-linked` is `twin_linked`."""
    if len(name := str(text)) > _LONGEST_NAME:
        return name[:_LONGEST_NAME]  # it matches nothing, and folding it could take seconds
    folded = unicodedata.normalize("NFKC", name).casefold()
    return _SEPARATORS.sub("_", folded.replace("'", "").replace("’", "")).strip("_")


def _one_line(text: str) -> str:
    if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in text):
        raise InputError("text must be one line, without control characters")
    return text


def _without(marks: str) -> BeforeValidator:
    def strip(value: object) -> object:
        if isinstance(value, bool):
            raise InputError(f"a number is needed, not {value}")
        if not isinstance(value, str):
            return value
        return re.sub(rf"(?:{marks})$", "", value.strip().replace("−", "-"), flags=re.IGNORECASE)

    return BeforeValidator(strip)


def _dash_is_none(value: object) -> object:
    return None if isinstance(value, str) and _NOTHING.fullmatch(value.strip()) else value


def listed(value: object) -> object:
    """Lets a list be typed on one line, with commas."""
    if _dash_is_none(value) is None:
        return ()
    return [item for item in value.split(",") if item.strip()] if isinstance(value, str) else value


_INCH_MARKS = _without("\"|”|“|″|''|’’|inches|in")

Text = Annotated[str, Field(min_length=1, max_length=100), AfterValidator(_one_line)]
Whole = Annotated[int, _without("")]
Inches = Annotated[int, _INCH_MARKS]
RealInches = Annotated[float, _INCH_MARKS]
Save = Annotated[int, Field(ge=2, le=6), _without(r"\+\+?")]
Keyword = BeforeValidator(keyword)
"""Annotates an enum or a literal, so that letter case, spaces and hyphens do not matter."""
Dash = BeforeValidator(_dash_is_none)
"""Annotates an optional field, so that a dash means none."""


def _rename_bounds(schema: Any) -> None:
    """A bound that follows a validator reaches the JSON Schema under pydantic's name for it, which no client knows."""
    if isinstance(schema, dict):
        for own, standard in _SCHEMA_BOUNDS.items():
            if isinstance(schema.get(own), int | float):
                schema[standard] = schema.pop(own)
    if isinstance(schema, dict | list):
        for part in schema.values() if isinstance(schema, dict) else schema:
            _rename_bounds(part)


class Document(BaseModel):
    """A frozen record from a user. Field names may be typed in any case, and an unknown one is refused."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        str_strip_whitespace=True,
        coerce_numbers_to_str=True,
        defer_build=True,
        json_schema_extra=_rename_bounds,
    )
    synonyms: ClassVar[Mapping[str, str]] = {}

    @model_validator(mode="before")
    @classmethod
    def _read_fields(cls, typed: Any) -> Any:
        if not isinstance(typed, Mapping):
            return typed
        fields: dict[str, Any] = {}
        for key, value in typed.items():
            name = key if key in cls.model_fields else cls.synonyms.get(keyword(key), keyword(key))
            if name not in cls.model_fields:
                raise unknown("field", key, cls.model_fields)
            if name in fields:
                raise InputError(f"the field {name!r} is given twice")
            fields[name] = value
        return cls.completed(fields)

    @classmethod
    def completed(cls, fields: dict[str, Any]) -> dict[str, Any]:
        """A hook to fill in fields from others, before they are checked."""
        return fields

    @classmethod
    def load(cls, source: Self | Mapping[str, Any] | Source) -> Self:
        """From a file, or from its fields."""
        if isinstance(source, str | os.PathLike):
            return checked(cls.model_validate, read_file(source), source)
        return checked(cls.model_validate, source)


def checked(validate: Callable[[Any], T], value: object, origin: object = None) -> T:
    """Run a pydantic validator. A failure is one line: where the value came from, the field and the cause."""
    try:
        return validate(value)
    except ValidationError as failure:
        error = failure.errors()[0]
        field = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in error["loc"]).lstrip(".")
        if error["type"] == "value_error":
            cause = str(error["ctx"]["error"])
        elif error["type"] == "missing":
            cause = "this field is required"
        else:
            expected = _CAUSES.get(error["type"], re.sub(r"^\w+ should", "should", error["msg"]))
            cause = f"{expected}, got {error['input']!r:.60}"
        raise _refusal(origin, field, cause) from None


def _refusal(*parts: object) -> InputError:
    """Joins what is known of a fault. A path or a key may hold line breaks, and those are shown as escapes."""
    texts = (str(part) for part in parts if part)
    return InputError(": ".join(text if text.isprintable() else repr(text)[1:-1] for text in texts))


def read_file(path: Source) -> Any:
    """The contents of a YAML file, or of a JSON file if it is named so."""
    try:
        with Path(path).expanduser().open("rb") as file:
            return parse(file.read(MAX_BYTES + 1), is_json=Path(path).suffix.lower() == ".json")
    except OSError as error:
        raise _refusal(path, error.strerror) from None
    except (ValueError, RuntimeError) as error:  # the second is for a ~name that has no home
        raise _refusal(path, error) from None


def parse(content: bytes, *, is_json: bool = False) -> Any:
    """YAML or JSON as dicts and lists. YAML's scalars stay text for the model to read, so `no` and `010` are safe."""
    if len(content) > MAX_BYTES:
        raise InputError("larger than the limit of 1 MB")
    try:
        # Text copied from a web page is indented with no-break spaces, which YAML would read as part of a name.
        text = content.decode(json.detect_encoding(content)).replace("\N{NO-BREAK SPACE}", " ")
        if is_json:
            return json.loads(text, object_pairs_hook=_sound_fields)
        events = yaml.parse(_LONE_DASH.sub(rf"\1{_DASH_STAND_IN}", text), Loader=yaml.CSafeLoader)
        return _YamlReader(events).document()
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


def _not_yaml(error: yaml.MarkedYAMLError, text: str) -> InputError:
    noticed_late = error.context in ("while scanning a simple key", "while scanning a quoted scalar")
    mark = error.context_mark if noticed_late else error.problem_mark
    number = mark.line if mark else 0
    line = "".join(text.splitlines()[number : number + 1])
    hint = "indent with spaces, put a space after a field's colon, and quote text that has one"
    return InputError(f"line {number + 1}, {line[:40]!r}: not valid YAML: {error.problem} ({hint})")


def _sound_fields(pairs: Iterable[tuple[Any, Any]]) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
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

    def __init__(self, events: Iterator[yaml.Event]) -> None:
        self.events = events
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
            value = []
            while isinstance(inner := next(self.events), yaml.NodeEvent):
                value.append(self._value(inner, depth + 1))
            if isinstance(event, yaml.MappingStartEvent):
                value = _sound_fields(zip(value[::2], value[1::2], strict=True))
                merged = value.pop("<<", {})
                if not isinstance(merged, dict):
                    raise InputError("<< must name one mapping")
                value = merged | value
        self.anchors[event.anchor] = value, self.values - before
        return value

    def _count(self, values: int) -> None:
        self.values += values
        if self.values > MAX_VALUES:
            raise InputError(f"more than {MAX_VALUES:,} values, counting what aliases repeat")
