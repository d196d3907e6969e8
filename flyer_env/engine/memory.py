# mypy: allow-untyped-decorators, disable-error-code="misc, override, no-untyped-call, attr-defined, name-defined"
"""Teaches Numba to read and write records and lists where they lie. Every index is checked."""

from __future__ import annotations

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils, imputils
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin, lower_setattr_generic, models, register_model

from flyer_env.engine.records import LIST_HEADER, NONE, Record, Shape, shape_of

WORD, _HALF_WORD, _BYTE = ir.IntType(64), ir.IntType(32), ir.IntType(8)
_STORED = {"q": WORD, "i": _HALF_WORD, "?": _BYTE, "d": ir.DoubleType(), "f": ir.FloatType()}
_WIDE, _NARROW = Shape(int, 8, "q"), shape_of(int)
_LENGTH, _ROOM = 8, 12
"""Offsets in a list's header."""


class RecordType(types.Type):
    """The address of a record."""

    def __init__(self, kind: type) -> None:
        self.kind = kind
        self.parts = {name: (offset, part) for name, offset, part in shape_of(kind).parts}
        super().__init__(f"{kind.__module__}.{kind.__qualname__}")

    @property
    def key(self) -> Any:
        return self.kind


class ListType(types.Sequence):
    """The address of a list's header."""

    def __init__(self, item: Shape) -> None:
        self.item, self.dtype = item, type_of(item)
        super().__init__(f"list[{self.dtype}{item.code}]")

    @property
    def key(self) -> Any:
        """Items of one name or type may still be laid out differently."""
        return self.dtype, _codes(self.item)

    @property
    def iterator_type(self) -> Any:
        return _Walk(self)


def _codes(shape: Shape) -> Any:
    return tuple(_codes(part) for _, _, part in shape.parts) if shape.by_value else shape.code


class _Walk(types.SimpleIteratorType):
    def __init__(self, items: ListType) -> None:
        self.items = items
        super().__init__(f"iter({items})", items.dtype)

    @property
    def key(self) -> Any:
        return self.items


class ValueType(types.NamedTuple):
    """A named tuple whose members have the types that its class declares."""


TEXT = types.Opaque("text")
"""Only events carry text, and a kernel emits none."""

register_model(RecordType)(models.OpaqueModel)
register_model(ListType)(models.OpaqueModel)
register_model(ValueType)(models.TupleModel)


@register_model(_Walk)
class _WalkModel(models.StructModel):
    def __init__(self, manager: Any, walk: _Walk) -> None:
        super().__init__(manager, walk, [("items", walk.items), ("index", types.EphemeralPointer(types.int64))])


def type_of(shape: Shape) -> Any:
    if shape.optional:
        return types.Optional(types.int64)
    if shape.code:
        return {"?": types.boolean, "d": types.float64, "f": types.float64}.get(shape.code, types.int64)
    if shape.kind is list:
        return ListType(shape.item)
    if shape.by_value:
        members = [type_of(part) for _, _, part in shape.parts]
        return types.Tuple(members) if shape.kind is tuple else ValueType(members, shape.kind)
    return TEXT if shape.kind is str else RecordType(shape.kind)


def moved(builder: Any, address: Any, offset: Any) -> Any:
    return builder.gep(address, [WORD(offset) if isinstance(offset, int) else offset], inbounds=True)


def _tagged(builder: Any, access: Any, name: str) -> Any:
    """Fields of different names never overlap. Told so, LLVM keeps far more in registers."""
    metadata = builder.module.add_metadata
    tag = metadata([name, metadata(["records"]), WORD(0)])
    access.set_metadata("tbaa", metadata([tag, tag, WORD(0)]))
    return access


def load(context: Any, builder: Any, shape: Shape, address: Any, name: str) -> Any:
    if shape.optional:
        member = context.make_helper(builder, type_of(shape))
        member.data = load(context, builder, shape._replace(optional=False), address, name)
        member.valid = builder.icmp_signed("!=", member.data, WORD(NONE))
        return member._getvalue()
    if shape.linked:
        return _tagged(builder, builder.load(builder.bitcast(address, address.type.as_pointer()), align=1), name)
    if shape.code:
        stored = _STORED[shape.code]
        value = _tagged(builder, builder.load(builder.bitcast(address, stored.as_pointer()), align=1), name)
        if shape.code == "?":
            return builder.icmp_unsigned("!=", value, _BYTE(0))
        return builder.fpext(value, _STORED["d"]) if shape.kind is float else builder.sext(value, WORD)
    if shape.by_value:
        members = [load(context, builder, part, moved(builder, address, at), name) for _, at, part in shape.parts]
        return context.make_tuple(builder, type_of(shape), members)
    return address


def or_none(builder: Any, optional: Any) -> Any:
    return builder.select(builder.extract_value(optional, 1), builder.extract_value(optional, 0), WORD(NONE))


def store(builder: Any, shape: Shape, address: Any, name: str, value: Any) -> None:
    if shape.by_value:
        for index, (_, at, part) in enumerate(shape.parts):
            store(builder, part, moved(builder, address, at), name, builder.extract_value(value, index))
        return
    if not (shape.code or shape.linked):
        raise TypeError(f"{name}: a rule changes a record or a list in place, and cannot replace it")
    if shape.optional:
        value = or_none(builder, value)
    if shape.code:
        narrow = {"?": builder.zext, "d": builder.fptrunc, "f": builder.fptrunc}.get(shape.code, builder.trunc)
        value = narrow(value, _STORED[shape.code])
    _tagged(builder, builder.store(value, builder.bitcast(address, value.type.as_pointer()), align=1), name)


@lower_setattr_generic(RecordType)
def _set_field(context: Any, builder: Any, sig: Any, args: Any, name: str) -> None:
    if not issubclass(sig.args[0].kind, Record):
        raise TypeError(f"{name}: no rule changes constants, which all battles share")
    offset, shape = sig.args[0].parts[name]
    value = context.cast(builder, args[1], sig.args[1], type_of(shape))
    store(builder, shape, moved(builder, args[0], offset), name, value)


# Lists


def new_list(builder: Any, items: Any, length: Any, room: Any) -> Any:
    """A header on the stack for these items."""
    header = builder.bitcast(cgutils.alloca_once(builder, _BYTE, size=LIST_HEADER.size), cgutils.voidptr_t)
    store(builder, _WIDE, header, "(items)", builder.sub(builder.ptrtoint(items, WORD), builder.ptrtoint(header, WORD)))
    store(builder, _NARROW, moved(builder, header, _LENGTH), "(length)", length)
    store(builder, _NARROW, moved(builder, header, _ROOM), "(room)", room)
    return header


def _length(builder: Any, header: Any) -> Any:
    return load(None, builder, _NARROW, moved(builder, header, _LENGTH), "(length)")


def _resize(builder: Any, header: Any, length: Any) -> None:
    store(builder, _NARROW, moved(builder, header, _LENGTH), "(length)", length)


def require_below(context: Any, builder: Any, index: Any, limit: Any) -> None:
    with builder.if_then(builder.icmp_unsigned(">=", index, limit), likely=False):
        context.call_conv.return_user_exc(builder, IndexError, (f"{context.fndesc.qualname} went past a list's end",))


def _address(builder: Any, items: ListType, header: Any, index: Any) -> Any:
    offset = builder.add(load(None, builder, _WIDE, header, "(items)"), builder.mul(index, WORD(items.item.size)))
    # Through an integer, because the items need not lie in the same block as their header.
    return builder.inttoptr(builder.add(builder.ptrtoint(header, WORD), offset), header.type)


def _checked(context: Any, builder: Any, items: ListType, header: Any, index: Any) -> Any:
    length = _length(builder, header)
    index = builder.select(builder.icmp_signed("<", index, WORD(0)), builder.add(index, length), index)
    require_below(context, builder, index, length)
    return _address(builder, items, header, index)


@lower_builtin(len, ListType)
def _len(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return _length(builder, args[0])


@lower_builtin(bool, ListType)
def _bool(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return builder.icmp_signed("!=", _length(builder, args[0]), WORD(0))


@infer_global(operator.not_)
class _Not(AbstractTemplate):
    def generic(self, args: Any, _: Any) -> Any:
        return signature(types.boolean, *args) if isinstance(args[0], ListType) else None


@lower_builtin(operator.not_, ListType)
def _not(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return builder.not_(_bool(context, builder, sig, args))


@infer_global(operator.getitem)
class _GetItem(AbstractTemplate):
    def generic(self, args: Any, _: Any) -> Any:
        if isinstance(args[0], ListType) and isinstance(args[1], types.Boolean):
            return signature(args[0].dtype, args[0], types.int64)
        return None


@infer_global(operator.setitem)
class _SetItem(AbstractTemplate):
    def generic(self, args: Any, _: Any) -> Any:
        return signature(types.none, args[0], types.int64, args[0].dtype) if isinstance(args[0], ListType) else None


@lower_builtin(operator.getitem, ListType, types.Integer)
def _get_item(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    items = sig.args[0]
    return load(context, builder, items.item, _checked(context, builder, items, *args), items.name)


@lower_builtin(operator.setitem, ListType, types.Integer, types.Any)
def _set_item(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    items = sig.args[0]
    store(builder, items.item, _checked(context, builder, items, *args[:2]), items.name, args[2])
    return context.get_dummy_value()


def append(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    items, (header, value), length = sig.args[0], args, _length(builder, args[0])
    require_below(context, builder, length, load(None, builder, _NARROW, moved(builder, header, _ROOM), "(room)"))
    store(builder, items.item, _address(builder, items, header, length), items.name, value)
    _resize(builder, header, builder.add(length, WORD(1)))
    return context.get_dummy_value()


def pop(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    last = _get_item(context, builder, sig, (args[0], WORD(-1)))
    _resize(builder, args[0], builder.sub(_length(builder, args[0]), WORD(1)))
    return last


def clear(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    _resize(builder, args[0], WORD(0))
    return context.get_dummy_value()


def paste(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    (target, at, source), row, count = args, sig.args[0], _length(builder, args[2])
    for index in at, builder.add(at, count):
        require_below(context, builder, index, builder.add(_length(builder, target), WORD(1)))
    ends = _address(builder, row, target, at), _address(builder, row, source, WORD(0))
    cgutils.raw_memcpy(builder, *ends, count, row.item.size)
    return context.get_dummy_value()


def scratch_type(item: Any) -> ListType:
    kind = {types.int64: int, types.float64: float, types.boolean: bool}.get(item) or item.instance_class
    return ListType(shape_of(kind))


def scratch(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    items, (value, count, _), room = sig.return_type, args, sig.args[2].literal_value
    require_below(context, builder, count, WORD(room + 1))
    block = builder.bitcast(cgutils.alloca_once(builder, _BYTE, size=room * items.item.size), cgutils.voidptr_t)
    with cgutils.for_range(builder, count) as loop:
        address = moved(builder, block, builder.mul(loop.index, WORD(items.item.size)))
        store(builder, items.item, address, items.name, value)
    return new_list(builder, block, count, WORD(room))


@lower_builtin("getiter", ListType)
def _start_walk(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    walk = context.make_helper(builder, sig.return_type)
    walk.items, walk.index = args[0], cgutils.alloca_once_value(builder, WORD(0))
    return walk._getvalue()


@lower_builtin("iternext", _Walk)
@imputils.iternext_impl(imputils.RefType.UNTRACKED)
def _walk_on(context: Any, builder: Any, sig: Any, args: Any, result: Any) -> None:
    items, walk = sig.args[0].items, context.make_helper(builder, sig.args[0], value=args[0])
    index = builder.load(walk.index)
    result.set_valid(more := builder.icmp_signed("<", index, _length(builder, walk.items)))
    with builder.if_then(more):
        result.yield_(load(context, builder, items.item, _address(builder, items, walk.items, index), items.name))
        builder.store(builder.add(index, WORD(1)), walk.index)
