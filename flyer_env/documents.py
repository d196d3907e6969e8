"""Reading what people type: YAML or JSON files, checked against a `Document` model."""

from __future__ import annotations

import json
import math
import os
import re
import string
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from copy import copy
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self, TypeVar

import yaml
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ModelWrapValidatorHandler,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from flyer_env.errors import InputError, misspelt, unknown
from flyer_env.mistakes import (
    MAX_MISTAKES,
    REQUIRED,
    Mistake,
    MistakesError,
    WrittenFields,
    WrittenList,
    line_of,
    mistakes_in,
)

MAX_BYTES = 1 << 20
MAX_VALUES = 50_000
MAX_DEPTH = 20
MAX_FILES = 100
_SUFFIXES = (".yaml", ".yml", ".json")
_FLYER_FIELDS = ("ace", "attacker", "based_on", "datasheet", "defender", "flyer", "wing")
_KEEP_PATHS = ("settings", "vary")  # a training config deals with its own
_FLYER_LISTS = ("flyers", "first", "second")
_LONGEST_NAME = 400

# Books print "no AP" as a dash, which YAML would take for the start of a list. So a character that Unicode keeps out
# of all text stands in for it while the file is parsed.
_LONE_DASH = re.compile(r"(?m)(:[ \t]+)-(?=[ \t]*(?:[,}#\r]|$))")
_DASH_STAND_IN = "\ufdd0"

# Not \W, which would also drop the vowel signs that tell names apart in many scripts.
_SEPARATORS = re.compile(rf"[\s{re.escape(string.punctuation)}\u2000-\u206f−]+")
_NOTHING = re.compile(r"[-\u2010-\u2015−]*|none|n/?a", re.IGNORECASE)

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
Points = Annotated[int, Field(ge=0, le=100_000), _without(r" *(?:pts?\.?|points?)")]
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


class Draft(dict[str, Any]):
    """A document's fields before they are checked, and the mistakes found in them so far."""

    def __init__(self, context: Any = None) -> None:
        self.context = context
        self.mistakes: list[Mistake] = []
        self.excused: set[str] = set()
        """Fields that may be missing only because of another mistake."""

    @contextmanager
    def at(self, *place: str | int) -> Iterator[None]:
        """Notes what is refused within, and carries on."""
        try:
            yield
        except (InputError, ValidationError) as failure:
            self.mistakes += mistakes_in(failure, place)
            if len(self.mistakes) > MAX_MISTAKES:
                raise MistakesError(()) from None

    def fill(self, fields: Mapping[str, Any]) -> None:
        """Gives the fields that were left out."""
        self.update({name: value for name, value in fields.items() if name not in self})

    def state(self, field: str, value: object) -> None:
        """Gives a field that some other words imply, which must agree with it if it is given too."""
        if self.get(field) is None:
            self[field] = value
        elif keyword(self[field]).removesuffix("_0") != keyword(value):
            raise InputError(f"this makes {field} {value}, but it is also given as {self[field]!s:.40}")

    def take_list(self, field: str, most: int) -> list[Any]:
        """Takes a list out, for the caller to read."""
        if (items := listed(self.pop(field, None))) in ((), []):
            return []
        with self.at(field):
            if not isinstance(items, list | tuple):
                raise InputError(f"should be a list, got {items!r:.60}")
            if len(items) > most:
                raise InputError(f"{len(items)} is more than the limit of {most}")
            return list(items)
        return []

    def take_names(self, field: str, most: int) -> list[str]:
        """Takes out a list of names. One item may hold several, with commas or semicolons."""
        items = self.take_list(field, most)
        with self.at(field):
            if odd := [item for item in items if not isinstance(item, str)]:
                raise InputError(f"should be names, got {odd[0]!r:.60}")
            names = [name.strip() for item in items for name in re.split("[,;]", item, maxsplit=most)]
            return list(filter(keyword, names))[: most + 1]
        return []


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
    shorthand: ClassVar[tuple[str, ...]] = ()
    """Fields that may be typed but are not kept: `complete` turns them into others."""

    @model_validator(mode="wrap")
    @classmethod
    def _read_fields(cls, typed: Any, check: ModelWrapValidatorHandler[Self], info: ValidationInfo) -> Self:
        fields = cls.expanded(typed)
        if not isinstance(fields, Mapping):
            return check(fields)
        draft = Draft(info.context)
        with suppress(MistakesError), draft.at():  # a draft gives up once it has too many mistakes
            cls._gather(fields, draft)
            cls.complete(draft)
            document = check(draft)
        if not draft.mistakes:
            return document
        found = (each for each in draft.mistakes if each.cause != REQUIRED or each.place[0] not in draft.excused)
        raise MistakesError(cls._located(mistake, typed) for mistake in found)

    @classmethod
    def field_named(cls, key: Any) -> Any:
        """Our name for a field as it was typed."""
        return key if key in cls.model_fields else cls.synonyms.get(keyword(key), keyword(key))

    @classmethod
    def _gather(cls, fields: Mapping[Any, Any], draft: Draft) -> None:
        known = (*cls.model_fields, *cls.shorthand)
        for key, value in fields.items():
            if (name := cls.field_named(key)) in known and name not in draft:
                draft[name] = value
                continue
            if meant := misspelt(key, known):
                draft.excused.add(meant)
            cause = f"the field {name!r} is given twice" if name in known else str(unknown("field", key, known))
            with draft.at():
                raise MistakesError([Mistake((), cause, line_of(fields, key))])

    @classmethod
    def _located(cls, mistake: Mistake, typed: Any) -> Mistake:
        """With what this document knows of where it was written. Those within it have had their say."""
        if mistake.file or not isinstance(typed, Mapping):
            return mistake
        field, item, *_ = *mistake.place, None, None
        field = field or mistake.cause.partition(":")[0].partition(".")[0]
        keys = [key for name in (field, item) for key in typed if cls.field_named(key) == name]
        value, line = (typed[keys[0]], line_of(typed, keys[0])) if keys else (None, None)
        inner = dict[Any, Any](enumerate(value)).get(item) if isinstance(value, list | tuple) else None
        names = [str(inner[key]) for key in inner if keyword(key) == "name"] if isinstance(inner, Mapping) else []
        return mistake._replace(
            line=mistake.line or line_of(value, item) or line,
            owner=mistake.owner or next(iter(names), None),
            file=getattr(typed, "file", None),
        )

    @classmethod
    def expanded(cls, typed: Any) -> Any:
        """A hook to give the fields of what was written in another form, such as a name alone."""
        return typed

    @classmethod
    def complete(cls, draft: Draft) -> None:
        """A hook to fill in fields from others, before they are checked."""

    @classmethod
    def load(cls, source: Self | Mapping[str, Any] | Source) -> Self:
        """From a file, or from its fields. Only a file may name other files."""
        if isinstance(source, str | os.PathLike):
            return checked(cls.model_validate, read_whole(source), source)
        return checked(cls.model_validate, source)


def checked(validate: Callable[[Any], T], value: object, origin: object = None) -> T:
    """Run a pydantic validator. A failure is one line: where the value came from, and each field with its cause."""
    try:
        return validate(value)
    except ValidationError as failure:
        found = (each if each.line else Document._located(each, value) for each in mistakes_in(failure))
        raise _refusal(origin, MistakesError(found)) from None


def read_whole(path: Source) -> Any:
    """A file's fields, with those of each datasheet file that it names."""
    return with_datasheets(read_file(path), Path(path).expanduser().parent, origin=path)


def with_datasheets(fields: Any, folder: Path, origin: object = None) -> Any:
    """Fields with each path of a datasheet, from `folder`, replaced by the file's contents."""
    files: list[Path] = []

    def inlined(value: Any, field: str, folder: Path, depth: int) -> Any:
        if isinstance(value, dict | list) and depth < 2 * MAX_DEPTH and field not in _KEEP_PATHS:
            value = copy(value)
            for key, part in list(value.items() if isinstance(value, dict) else enumerate(value)):
                is_flyer = isinstance(key, int) and field in _FLYER_LISTS and is_file_name(part)
                value[key] = inlined({"based_on": part} if is_flyer else part, keyword(key), folder, depth + 1)
        elif isinstance(value, str) and field in _FLYER_LISTS and any(map(is_file_name, value.split(","))):
            return inlined(listed(value), field, folder, depth + 1)
        elif field in _FLYER_FIELDS and is_file_name(value):
            files.append(path := folder / os.path.expanduser(value.strip()))  # noqa: PTH111 - Path's may raise
            if len(files) > MAX_FILES or depth > MAX_DEPTH:
                raise InputError(f"{path}: is based on itself, or is past the limit of {MAX_FILES} datasheet files")
            sheet = inlined(read_file(path), "", path.parent, depth + 1)
            if not isinstance(sheet, WrittenFields):
                raise InputError(f"{path}: expected fields written as `name: value`")
            sheet.file = value.strip()
            return sheet
        return value

    try:
        return inlined(fields, "", folder, 0)
    except InputError as error:
        raise _refusal(origin, error) from None


def is_file_name(value: object) -> bool:
    return isinstance(value, str) and value.strip().lower().endswith(_SUFFIXES)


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
