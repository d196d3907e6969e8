"""Reading what people type: YAML or JSON files, checked against a `Document` model."""

from __future__ import annotations

import os
import re
import string
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from copy import copy
from itertools import count
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self, TypeVar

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
    mistakes_in,
)
from flyer_env.written import MAX_BYTES as MAX_BYTES
from flyer_env.written import MAX_DEPTH, WrittenFields, line_of
from flyer_env.written import parse as parse

MAX_FILES = 100
_ARMY_SUFFIXES = (".ros", ".rosz", ".cat", ".catz", ".gst", ".gstz", ".zip", ".xml")
_SUFFIXES = (".yaml", ".yml", ".json", *_ARMY_SUFFIXES)
_FLYER_FIELDS = ("ace", "attacker", "based_on", "datasheet", "defender", "flyer", "wing")
_KEEP_PATHS = ("settings", "vary")  # a training config deals with its own
_FLYER_LISTS = ("flyers", "defending_flyers", "first", "second")
_FORCES = ("blue", "red")
_LONGEST_NAME = 400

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


def one_line(text: str, longest: int = 100) -> str:
    """Another program's text, made fit to be `Text`."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text[:longest]).split())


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
        if isinstance(fields, _ArmyEntry) and fields.wing and "wing" in known:
            draft["wing"] = fields.wing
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
            if is_army(source):
                raise refusal(source, "this is an army list, which a scenario may name, as in `flyers: FILE`")
            return checked(cls.model_validate, read_whole(source), source)
        return checked(cls.model_validate, source)


def checked(validate: Callable[[Any], T], value: object, origin: object = None) -> T:
    """Run a pydantic validator. A failure is one line: where the value came from, and each field with its cause."""
    try:
        return validate(value)
    except ValidationError as failure:
        found = (each if each.line else Document._located(each, value) for each in mistakes_in(failure))
        raise refusal(origin, MistakesError(found)) from None


def read_whole(path: Source) -> Any:
    """A file's fields, with those of each datasheet file that it names. An army list gives a list of flyers."""
    if is_army(path):
        return [entry["based_on"] for entry in _army_entries(path, count(1))]
    return with_datasheets(read_file(path), Path(path).expanduser().parent, origin=path)


class _ArmyEntry(dict[str, Any]):
    """A flyer of an army list. Only a game that has Wings is told of its Wing."""

    wing: str | None = None


def _army_entries(path: Source, wing_numbers: Iterator[int]) -> list[_ArmyEntry]:
    from flyer_env.datasheets.battlescribe import whole_army

    army = whole_army(path)
    entries = [_ArmyEntry(based_on=each.sheet.model_dump(mode="json")) for each in army.flyers]
    for places, number in zip(army.wings, wing_numbers, strict=False):
        for place in places:
            entries[place].wing = f"{army.flyers[place].sheet.name[:80]} Wing {number}"
    return entries


def with_datasheets(fields: Any, folder: Path, origin: object = None) -> Any:
    """Fields with each path of a datasheet, from `folder`, replaced by the file's contents."""
    files, wing_numbers = list[Path](), count(1)

    def located(name: str, folder: Path, depth: int) -> Path:
        files.append(path := folder / os.path.expanduser(name.strip()))  # noqa: PTH111 - Path's may raise
        if len(files) > MAX_FILES or depth > MAX_DEPTH:
            raise InputError(f"{path}: is based on itself, or is past the limit of {MAX_FILES} datasheet files")
        return path

    def entries(item: Any, folder: Path, depth: int) -> list[Any]:
        if is_file_name(item) and is_army(folder / os.path.expanduser(item.strip())):  # noqa: PTH111
            return _army_entries(located(item, folder, depth), wing_numbers)
        return [item]

    def inlined(value: Any, field: str, folder: Path, depth: int) -> Any:
        if isinstance(value, dict | list) and depth < 2 * MAX_DEPTH and field not in _KEEP_PATHS:
            value = copy(value)
            if isinstance(value, list) and field in _FLYER_LISTS:
                value[:] = [entry for item in value for entry in entries(item, folder, depth)]
            for key, part in list(value.items() if isinstance(value, dict) else enumerate(value)):
                is_flyer = isinstance(key, int) and field in _FLYER_LISTS and is_file_name(part)
                value[key] = inlined({"based_on": part} if is_flyer else part, keyword(key), folder, depth + 1)
        elif isinstance(value, str) and field in _FLYER_LISTS and any(map(is_file_name, value.split(","))):
            return inlined(listed(value), field, folder, depth + 1)
        elif field in _FORCES and is_file_name(value):
            return {"flyers": inlined([value], "flyers", folder, depth + 1)}
        elif field in _FLYER_FIELDS and is_file_name(value):
            if is_army(path := located(value, folder, depth)):
                return read_whole(path)
            sheet = inlined(read_file(path), "", path.parent, depth + 1)
            if not isinstance(sheet, WrittenFields):
                raise InputError(f"{path}: expected fields written as `name: value`")
            sheet.file = value.strip()
            return sheet
        return value

    try:
        return inlined(fields, "", folder, 0)
    except InputError as error:
        raise refusal(origin, error) from None


def is_file_name(value: object) -> bool:
    return isinstance(value, str) and value.strip().lower().endswith(_SUFFIXES)


def is_army(path: object) -> bool:
    """Whether it names a file from BattleScribe or New Recruit. The latter's JSON is known by its first field."""
    if not isinstance(path, str | os.PathLike):
        return False
    if (name := str(path).lower()).endswith(".json"):
        with suppress(OSError, ValueError, RuntimeError), Path(path).expanduser().open("rb") as file:
            return bool(re.match(rb'\W*"roster"\s*:', file.read(100).replace(b"\0", b"")))
    return name.endswith(_ARMY_SUFFIXES)


def refusal(*parts: object) -> InputError:
    """Joins what is known of a fault. A path or a key may hold line breaks, and those are shown as escapes."""
    texts = (str(part) for part in parts if part)
    return InputError(": ".join(text if text.isprintable() else repr(text)[1:-1] for text in texts))


def read_file(path: Source) -> Any:
    """The contents of a YAML file, or of a JSON file if it is named so."""
    try:
        with Path(path).expanduser().open("rb") as file:
            return parse(file.read(MAX_BYTES + 1), is_json=Path(path).suffix.lower() == ".json")
    except OSError as error:
        raise refusal(path, error.strerror) from None
    except (ValueError, RuntimeError) as error:  # the second is for a ~name that has no home
        raise refusal(path, error) from None
