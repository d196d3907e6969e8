"""A battle as JSON values, and back again. The form follows from its records' annotations."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import MISSING, fields
from enum import IntEnum
from itertools import count
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_type_hints

from pydantic import Field, create_model

from flyer_env.datasheets.weapon import MAX_WEAPONS
from flyer_env.documents import Document, Keyword, Text, Whole, checked, keyword
from flyer_env.engine.battle import NOBODY, Battle, Step
from flyer_env.engine.records import packed
from flyer_env.errors import InputError, unknown
from flyer_env.rules.gun import Gun, Working, counts_of, working_of

MAX_STEPS, MAX_UNITS = 200, 100

Seat = Annotated[int, "seat"]
"""Written as its name."""
UnitNumber = Annotated[int, "unit"]
"""A place in `units`, or `NOBODY`."""


class Flags(NamedTuple):
    """Annotates a number whose bits are written as a list of these names."""

    names: tuple[str, ...]


class UnitName(NamedTuple):
    name: str
    seat: int
    guns: Sequence[Gun]


def distinct_names(names: Sequence[str]) -> list[str]:
    """Those that would read alike in an action are numbered."""
    uses = Counter(map(keyword, names))
    taken, distinct = {name for name, used in uses.items() if used == 1 and name}, []
    for name in names:
        if uses[keyword(name)] > 1 or not keyword(name):
            name = next(each for number in count(1) if keyword(each := f"{name} {number}") not in taken)
            taken.add(keyword(name))
        distinct.append(name)
    return distinct


class _Codec(NamedTuple):
    """A field's type in JSON, and the ways there and back, which are also given its unit."""

    public: Any
    write: Any = lambda value, unit: value
    read: Any = lambda value, unit: value


def _named(names: Sequence[str], values: Sequence[Any]) -> _Codec:
    return _Codec(
        Annotated[Literal[tuple(names)], Keyword],
        lambda value, _: names[values.index(value)],
        lambda name, _: values[names.index(name)],
    )


def _or_null(codec: _Codec, nothing: Any) -> _Codec:
    return _Codec(
        codec.public | None,
        lambda value, unit: None if value == nothing else codec.write(value, unit),
        lambda value, unit: nothing if value is None else codec.read(value, unit),
    )


def _working(counts: list[int], unit: UnitName) -> int:
    most = [gun.count for gun in unit.guns]
    if counts and (len(counts) != len(most) or any(map(int.__gt__, counts, most))):
        raise InputError(f"state: {unit.name}: weapons: should be how many work of each line, at most {most}")
    return working_of(unit.guns, counts)


def _codec(hint: Any, seats: Sequence[str]) -> _Codec:
    number = Annotated[Whole, Field(ge=0, le=1000)]
    kind, *notes = get_args(hint) if hasattr(hint, "__metadata__") else (hint,)
    if hint == Seat:
        return _or_null(_named(seats, range(len(seats))), NOBODY)
    if hint == UnitNumber:
        return _or_null(_Codec(number), NOBODY)
    if hint == Working:
        counts = Annotated[list[number], Field(max_length=MAX_WEAPONS)]
        return _Codec(counts, lambda value, unit: counts_of(unit.guns, value), _working)
    if notes and isinstance(notes[0], Flags):
        bits = {name: 1 << place for place, name in enumerate(notes[0].names)}
        return _Codec(
            list[Literal[tuple(bits)]],  # type: ignore[misc]
            lambda value, _: [name for name, bit in bits.items() if value & bit],
            lambda names, _: sum({bits[name] for name in names}),
        )
    if getattr(kind, "__origin__", None) is list:
        item = _codec(get_args(kind)[0], seats)
        return _Codec(
            Annotated[list[item.public], Field(max_length=MAX_UNITS)],  # type: ignore[name-defined]
            lambda items, unit: [item.write(each, unit) for each in items],
            lambda items, unit: [item.read(each, unit) for each in items],
        )
    if isinstance(kind, type) and issubclass(kind, IntEnum):
        return _named([member.name.lower() for member in kind], list(kind))
    if isinstance(kind, type) and issubclass(kind, tuple):
        return _Codec(kind, lambda value, _: list(value))
    if kind in (int, float):
        return _Codec(Annotated[Whole if kind is int else float, Field(ge=-(10**7), le=10**7), *notes])
    if kind is bool:
        return _Codec(bool)
    word = _named([member.value for member in (get_args(kind) or [kind])[0]], list((get_args(kind) or [kind])[0]))
    return _or_null(word, None) if get_args(kind) else word


class _Part:
    """A record's fields. One that has its default is left out, unless the record `is_whole`."""

    def __init__(self, hints: Mapping[str, Any], defaults: Mapping[str, Any], seats: Sequence[str]) -> None:
        self.codecs = {name: _codec(hint, seats) for name, hint in hints.items()}
        self.defaults, self.numbers = defaults, [name for name, hint in hints.items() if hint == UnitNumber]

    def model(self, title: str, **more: Any) -> Any:
        own: dict[str, Any] = {
            name: (codec.public, None if name in self.defaults else ...) for name, codec in self.codecs.items()
        }
        return create_model(title, __base__=Document, **(own | more))

    def written(self, record: Any, unit: UnitName | None = None, *, is_whole: bool = False) -> dict[str, Any]:
        values = ((name, codec, getattr(record, name)) for name, codec in self.codecs.items())
        return {
            name: codec.write(value, unit)
            for name, codec, value in values
            if is_whole or value != self.defaults.get(name, MISSING)
        }

    def read(self, given: Any, places: Sequence[int], unit: UnitName | None = None) -> dict[str, Any]:
        """`places` has the scenario's number for each unit, in the order in which the user gave them."""
        stated = given.model_fields_set
        values = {name: codec.read(getattr(given, name), unit) for name, codec in self.codecs.items() if name in stated}
        for name in self.numbers:
            if values.get(name, NOBODY) >= len(places):
                raise InputError(f"state: {name}: there is no unit {values[name]}; they are numbered from 0")
            if values.get(name, NOBODY) != NOBODY:
                values[name] = places[values[name]]
        return values


def _part_of(kind: Any, seats: Sequence[str], left_out: Sequence[str] = ()) -> _Part:
    hints = get_type_hints(kind, include_extras=True)
    shown = [each for each in fields(kind) if each.name not in left_out and each.repr]
    defaults = {each.name: each.default for each in shown if each.default is not MISSING}
    defaults |= {each.name: each.default_factory() for each in shown if each.default_factory is not MISSING}
    return _Part({each.name: hints[each.name] for each in shown}, defaults, seats)


class PublicForm:
    """A battle's own fields, its `agenda` with the present step first, and its `units` with their names and seats.

    Fields with `repr=False` follow from the others, and are not written. A user may list the units in any order,
    if each has its name; the numbers that stand for units are then places in that list.
    """

    def __init__(
        self, battle: type[Battle], phases: type[IntEnum], seats: Sequence[str], more: Any = (), in_a_step: Any = ()
    ) -> None:
        """The last two are pydantic fields that a game writes and reads for itself."""
        self.seats, self.unit_kind = seats, get_args(get_type_hints(battle)["units"])[0]
        self.battle = _part_of(battle, seats, ("tables", "agenda", "options", "units"))
        self.unit = _part_of(self.unit_kind, seats)
        hints = {"phase": phases, "seat": Seat, "unit": UnitNumber, "other": UnitNumber}
        self.step = _Part(hints, Step._field_defaults, seats)
        title, seat = battle.__name__.removesuffix("Battle"), _codec(Seat, seats).public
        step, unit = (
            self.step.model(f"{title}Step", **dict(in_a_step)),
            self.unit.model(f"{title}Unit", name=(Text, None), seat=(seat, None)),
        )
        self.model = self.battle.model(
            f"{title}State",
            agenda=(Annotated[list[step], Field(max_length=MAX_STEPS)], ...),  # type: ignore[valid-type]
            units=(Annotated[list[unit], Field(max_length=MAX_UNITS)], ...),  # type: ignore[valid-type]
            **dict(more),
        )

    def written(self, state: Any, units: Sequence[UnitName]) -> dict[str, Any]:
        return self.battle.written(state, is_whole=True) | {
            "agenda": [self.step.written(step) for step in reversed(state.agenda)],
            "units": [
                {"name": unit.name, "seat": self.seats[unit.seat], **self.unit.written(record, unit)}
                for unit, record in zip(units, state.units, strict=True)
            ],
        }

    def read(self, public: Mapping[str, Any], start: Battle, units: Sequence[UnitName]) -> Any:
        given = checked(self.model.model_validate, public, "state")
        places = self._places(given.units, units)
        records = {
            place: self.unit_kind(**self.unit.read(unit, places, units[place]))
            for place, unit in zip(places, given.units, strict=True)
        }
        state = type(start)(
            tables=start.tables,
            agenda=[Step(**self.step.read(step, places)) for step in reversed(given.agenda)],
            **self.battle.read(given, places) | {"units": [records[place] for place in range(len(units))]},
        )
        try:
            fits = len(packed(state, start.tables)) == len(packed(start, start.tables))
        except IndexError:
            fits = False
        if not fits:
            raise InputError("state: one of its lists has more or fewer items than the scenario gives it")
        return state, given

    def _places(self, given: Sequence[Any], units: Sequence[UnitName]) -> list[int]:
        if len(given) != len(units):
            raise InputError(f"state: units: the scenario has {len(units)}, not {len(given)}")
        free = {keyword(unit.name): place for place, unit in enumerate(units)}
        places = []
        for number, unit in enumerate(given):
            name = units[number].name if unit.name is None else unit.name
            if keyword(name) not in free:
                twice = keyword(name) in map(keyword, (each.name for each in units))
                fault = f"{name!r} is listed twice" if twice else unknown("unit", name, (each.name for each in units))
                raise InputError(f"state: units[{number}]: {fault}")
            places.append(free.pop(keyword(name)))
            if unit.seat not in (None, own := self.seats[units[places[-1]].seat]):
                raise InputError(f"state: units[{number}]: seat: {name!r} is {own}'s")
        return places
