"""Records: ordinary objects in Python, and one flat run of bytes in a kernel."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import cache
from itertools import accumulate
from operator import attrgetter
from struct import Struct, calcsize, pack_into, unpack_from
from types import NoneType
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    ClassVar,
    NamedTuple,
    Self,
    TypeVar,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
)

T = TypeVar("T")

if TYPE_CHECKING:
    Row = array[float]
    """An observation that a rule fills in."""
else:
    Row = array

Wide = Annotated[int, "q"]
"""A field for a number past 32 bits."""
IN_PLACE = "in place"
"""Annotates a large named tuple in `Constants`, so that a kernel reads only the member that it wants."""
NONE = -(1 << 31)
"""How None is kept in an optional field."""
LIST_HEADER = Struct("=qii")
"""How far after the header a list's items begin, their number, and how many there is room for."""


class Room(NamedTuple):
    """Annotates a list that grows, with the most items that it can hold: a number, or a function of the tables."""

    items: int | Callable[[Any], int]


@dataclass_transform(kw_only_default=True, field_specifiers=(field,))
class Constants:
    """A record that no rule changes, such as a scenario's tables. Copies of a state share it.

    A field is a number, an enum, a named tuple of those, a record, or a list of any of these. Text may be a
    field too, but a kernel cannot read it.
    """

    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        dataclass(cls, kw_only=True, eq=False)


@dataclass_transform(kw_only_default=True, field_specifiers=(field,))
class Record:
    """A record that rules change in place. Records with equal fields are equal.

    It keeps its hash, which a solver asks for many times. So once it has been hashed, change only a copy.
    """

    __dataclass_fields__: ClassVar[dict[str, Any]]
    _hash = 0

    def __init_subclass__(cls) -> None:
        dataclass(cls, kw_only=True, eq=False)

    def copy(self, *, deep: bool = True) -> Self:
        clone = object.__new__(type(self))
        clone.__dict__ = values = self.__dict__.copy()
        values["_hash"] = 0
        for name, copier in _copiers(type(self)) if deep else ():
            values[name] = copier(values[name])
        return clone

    def __eq__(self, other: object) -> bool:
        compared = _comparers(type(self))[0]
        return type(other) is type(self) and bool(compared(self) == compared(other))

    def _kept_hash(self) -> int:
        if not self._hash:
            _, simple, nested = _comparers(type(self))
            self._hash = hash((simple(self), *[freeze(getattr(self, name)) for name, freeze in nested]))
        return self._hash

    __hash__: ClassVar[Any] = _kept_hash

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_hash": 0}  # an enum of words hashes differently in another process


def scratch(item: T, count: int, room: int) -> list[T]:
    """A list of `count` items that may grow to `room`, which is a constant. It lasts until its function returns."""
    check_room(count, room)
    return [item] * count


def check_room(count: int, room: int) -> None:
    """A Python list would simply grow. A kernel checks each item as it is added, and skips this."""
    if not 0 <= count <= room:
        raise IndexError(f"a list of {count} has room for {room}")


def paste(seen: Row, at: int, numbers: Row) -> None:
    """Copy numbers that never change into an observation, far faster than one by one."""
    if not 0 <= at <= len(seen) - len(numbers):
        raise IndexError("a rule went past the end of a list")
    seen[at : at + len(numbers)] = numbers


@cache
def _members(kind: type[StrEnum]) -> tuple[StrEnum, ...]:
    return tuple(kind)


def ordinal(member: StrEnum) -> int:
    """Its place in its enum, from 0. A kernel knows a member as this number plus one, so that it is true."""
    return _members(type(member)).index(member)


class Shape(NamedTuple):
    """How a value is laid out."""

    kind: Any
    size: int
    code: str = ""
    """A number's format, as `struct` has it."""
    parts: tuple[tuple[str, int, Shape], ...] = ()
    """Each field's name, offset and shape; or the one shape of a list's items."""
    room: Room | None = None
    by_value: bool = False
    optional: bool = False
    linked: bool = False
    """Whether only its address is kept, as a state keeps its tables'."""

    @property
    def item(self) -> Shape:
        return self.parts[0][2]

    @property
    def is_word(self) -> bool:
        return issubclass(self.kind, StrEnum)


def list_of(item: Shape, room: Room | None = None) -> Shape:
    return Shape(list, LIST_HEADER.size, parts=(("", 0, item),), room=room)


_SIGNS_OF_A_FORM = "__members__", "_fields", "__dataclass_fields__"
"""Of an enum, a named tuple and a record."""


def shape_of(hint: Any) -> Shape:
    return _shape_of(hint)


@cache
def _shape_of(hint: Any) -> Shape:
    kind, *notes = get_args(hint) if get_origin(hint) is Annotated else (hint,)
    if kind is array:
        return list_of(Shape(float, 4, "f"))
    if get_origin(kind) is list:
        return list_of(shape_of(get_args(kind)[0]), next((note for note in notes if isinstance(note, Room)), None))
    if get_args(kind)[1:] == (NoneType,) and (number := shape_of(get_args(kind)[0])).code in ("i", "q"):
        return number._replace(optional=True)
    if get_origin(kind) is tuple:
        return _struct(
            tuple, [str(place) for place in range(len(get_args(kind)))], list(map(shape_of, get_args(kind))), True
        )
    if kind is str:
        return Shape(str, 0)
    if not (kind in (int, float, bool) or any(hasattr(kind, each) for each in _SIGNS_OF_A_FORM)):
        raise TypeError(f"a kernel has no form for {hint}")
    if issubclass(kind, int | float | StrEnum):
        code = "q" if "q" in notes else {bool: "?", float: "d"}.get(kind, "i")
        return Shape(kind, calcsize(code), code)
    hints = get_type_hints(kind, include_extras=True)
    names = kind._fields if issubclass(kind, tuple) else [each.name for each in fields(kind)]
    shapes = [_field_shape(kind, name, hints[name]) for name in names]
    return _struct(kind, names, shapes, issubclass(kind, tuple) and IN_PLACE not in notes)


def _field_shape(owner: type, name: str, hint: Any) -> Shape:
    try:
        shape = shape_of(hint)
    except TypeError as error:
        raise TypeError(f"{owner.__qualname__}.{name}: {error}") from None
    if issubclass(owner, Record) and issubclass(shape.kind, Constants):
        return Shape(shape.kind, 8, linked=True)
    return shape


def _struct(kind: type, names: Sequence[str], shapes: Sequence[Shape], by_value: bool) -> Shape:
    *offsets, size = accumulate((shape.size for shape in shapes), initial=0)
    return Shape(kind, size, parts=tuple(zip(names, offsets, shapes, strict=True)), by_value=by_value)


def packed(record: Record | Constants, tables: Constants | None = None) -> bytearray:
    """The fields, then the items of each list. All states of one scenario take the same number of bytes."""
    shape = shape_of(type(record))
    block = bytearray(shape.size)
    _pack(record, shape, block, 0, tables)
    return block


def _pack(value: Any, shape: Shape, block: bytearray, at: int, tables: Constants | None) -> None:
    if shape.code:
        pack_into(
            "=" + shape.code, block, at, NONE if value is None else ordinal(value) + 1 if shape.is_word else value
        )
    elif shape.kind is list:
        item, first = shape.item, len(block)
        room = shape.room.items if shape.room else len(value)
        room = room(tables) if callable(room) else room
        check_room(len(value), room)
        LIST_HEADER.pack_into(block, at, first - at, len(value), room)
        block.extend(bytes(room * item.size))
        if item.code and not (item.is_word or item.optional):
            pack_into(f"={len(value)}{item.code}", block, first, *value)
        else:
            for index, each in enumerate(value):
                _pack(each, item, block, first + index * item.size, tables)
    else:
        for place, (name, offset, part) in enumerate(shape.parts):
            if part.linked and (at or name != "tables"):  # a kernel would follow an address that nobody has set
                raise TypeError(f"{shape.kind.__qualname__}.{name}: a state's only constants are its battle's tables")
            _pack(value[place] if shape.by_value else getattr(value, name), part, block, at + offset, tables)


def unpacked(shape: Shape, block: bytes, tables: Constants, at: int = 0) -> Any:
    if shape.code:
        (number,) = unpack_from("=" + shape.code, block, at)
        if shape.optional and number == NONE:
            return None
        return _members(shape.kind)[number - 1] if shape.is_word else shape.kind(number)
    if shape.kind is list:
        offset, count, _ = LIST_HEADER.unpack_from(block, at)
        return [unpacked(shape.item, block, tables, at + offset + index * shape.item.size) for index in range(count)]
    if shape.linked:
        return tables
    values = {name: unpacked(part, block, tables, at + offset) for name, offset, part in shape.parts}
    return tuple(values.values()) if shape.kind is tuple else shape.kind(**values)


def _deep(shape: Shape, on_list: Callable[[Any], Any], on_record: Callable[[Any], Any]) -> Callable[[Any], Any] | None:
    """What rebuilds a value with these two, or None if no part of it can change."""
    if shape.kind is not list:
        return on_record if issubclass(shape.kind, Record) else None
    inner = _deep(shape.item, on_list, on_record)
    return (lambda items: on_list(map(inner, items))) if inner else on_list


@cache
def _copiers(kind: type) -> list[tuple[str, Callable[[Any], Any]]]:
    return [(name, copier) for name, _, part in shape_of(kind).parts if (copier := _deep(part, list, Record.copy))]


@cache
def _comparers(kind: Any) -> tuple[Any, Any, list[tuple[str, Callable[[Any], Any]]]]:
    """Getters of all the fields that are compared and of those that are hashable, and what makes each other one so."""
    compared = {each.name for each in fields(kind) if each.compare}
    freezers = {name: _deep(part, tuple, hash) for name, _, part in shape_of(kind).parts if name in compared}
    simple = [name for name, freeze in freezers.items() if not freeze]
    nested = [(name, freeze) for name, freeze in freezers.items() if freeze]
    return attrgetter("__class__", *freezers), attrgetter("__class__", *simple), nested
