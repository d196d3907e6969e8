"""Reading what people type: YAML or JSON files, checked against a `Document` model."""

from __future__ import annotations

import json
import os
import re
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

# Books print "no AP" as a dash, which YAML would take for the start of a list.
_LONE_DASH = re.compile(rb"(?m)(\w:[ \t]+)-(?=[ \t]*(?:[,}#\r]|$))")

T = TypeVar("T")
Source = str | os.PathLike[str]


def keyword(text: object) -> str:
    """A name as the code spells it: `Twin-linked` is `twin_linked`."""
    return re.sub(r"[\W_]+", "_", re.sub("['’]", "", str(text).casefold())).strip("_")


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
    return None if isinstance(value, str) and keyword(value) in ("", "none", "n_a") else value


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


class Document(BaseModel):
    """A frozen record from a user. Field names may be typed in any case, and an unknown one is refused."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        str_strip_whitespace=True,
        coerce_numbers_to_str=True,
        defer_build=True,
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
        elif error["type"] == "model_type":
            cause = f"expected fields written as `name: value`, got {error['input']!r:.60}"
        else:
            cause = f"{error['msg'].replace('Input should', 'should')}, got {error['input']!r:.60}"
        raise InputError(": ".join(str(part) for part in (origin, field, cause) if part)) from None


def read_file(path: Source) -> Any:
    """The contents of a YAML file, or of a JSON file if it is named so."""
    try:
        with Path(path).expanduser().open("rb") as file:
            return parse(file.read(MAX_BYTES + 1), is_json=Path(path).suffix.lower() == ".json")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None


def parse(content: bytes, *, is_json: bool = False) -> Any:
    """YAML or JSON as dicts and lists. YAML's scalars stay text for the model to read, so `no` and `010` are safe."""
    if len(content) > MAX_BYTES:
        raise InputError("larger than the limit of 1 MB")
    try:
        if is_json:
            return json.loads(content, object_pairs_hook=_unique_keys)
        return _YamlReader(yaml.parse(_LONE_DASH.sub(rb'\1"-"', content), Loader=yaml.CSafeLoader)).document()
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        hint = " (indent with spaces, and put quotes around text that has a colon)"
        raise InputError(f"line {line}: not valid YAML: {error.problem}{hint}") from None
    except (yaml.YAMLError, UnicodeError):
        raise InputError("not UTF-8 text: save it as UTF-8") from None
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno}: not valid JSON: {error.msg}") from None
    except RecursionError:
        raise InputError("nested too deeply") from None


def _unique_keys(pairs: Iterable[tuple[Any, Any]]) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for key, value in pairs:
        if not isinstance(key, str):
            raise InputError("a field's name must be text")
        if key in mapping:
            raise InputError(f"the field {key[:80]!r} is given twice")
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
        before = self.values
        self._count(1)
        if isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value.lower() in ("", "~", "null") else event.value
        else:
            value = []
            while isinstance(inner := next(self.events), yaml.NodeEvent):
                value.append(self._value(inner, depth + 1))
            if isinstance(event, yaml.MappingStartEvent):
                value = _unique_keys(zip(value[::2], value[1::2], strict=True))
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
