# mypy: allow-untyped-decorators, disable-error-code="misc, override, no-untyped-call, attr-defined, assignment"
"""Teaches Numba to call plain functions and methods, by their annotations.

Numba's own way compiles each function for every mix of argument types, and optimises it again inside each of its
callers, which takes minutes for a whole game. Here a function is typed once, and all go into the kernel's one module.
"""

from __future__ import annotations

import dis
import inspect
import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import EnumType, StrEnum
from functools import cache, partial
from itertools import pairwise
from types import FunctionType, ModuleType, NoneType, UnionType
from typing import Any, ClassVar, Union, get_args, get_origin, get_type_hints

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import compiler
from numba.core.funcdesc import ExternalFunctionDescriptor
from numba.core.imputils import lower_constant
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, Signature, infer_global
from numba.extending import infer_getattr, lower_builtin, lower_getattr_generic, models, register_model

from flyer_env.engine import memory
from flyer_env.engine.memory import TEXT, ListType, RecordType, ValueType, type_of
from flyer_env.engine.records import check_room, ordinal, paste, scratch, shape_of

Lowering = Callable[[Any, Any, Any, Any], Any]


class CompileError(TypeError):
    """A rule is outside the subset of Python that compiles."""


@contextmanager
def _blamed(function: Any) -> Iterator[None]:
    """Only the innermost function is named."""
    try:
        yield
    except CompileError:
        raise
    except Exception as error:
        raise CompileError(f"{function.__module__}.{function.__qualname__} does not compile: {error}") from error


class _Call(types.Callable, types.Opaque):
    """Something that a rule calls. With a `receiver` it is a method, and its value is the receiver's."""

    def __init__(self, target: Any, receiver: Any = None) -> None:
        self.target, self.receiver = target, receiver
        super().__init__(f"{getattr(target, '__qualname__', target)} of {receiver}")

    @property
    def key(self) -> Any:
        return self.target, self.receiver

    def get_call_signatures(self) -> Any:
        return (), True

    def get_impl_key(self, sig: Any) -> Any:
        return _registered(self.target)

    def get_call_type(self, context: Any, args: Any, named: Any) -> Any:
        target, receiver = self.target, self.receiver
        if target is scratch:
            if len(args) != 3 or not isinstance(args[2], types.IntegerLiteral):
                return None  # Numba may ask again, with constants
            item = types.unliteral(args[0])
            return Signature(memory.scratch_type(item), (item, types.int64, args[2]), None)
        if target in (memory.append, memory.pop, memory.clear):
            if named or len(args) != (target is memory.append):
                raise TypeError("a list has only append(item), pop() and clear()")
            result = receiver.dtype if target is memory.pop else types.none
            return Signature(result, (receiver.dtype,) * (target is memory.append), receiver)
        if target is _nothing:
            names = [*(f"_{number}" for number in range(len(args))), *named]
            return Signature(types.none, (*args, *named.values()), receiver, _in_order(map(_parameter, names)))
        if target is _replaced:  # text stands for each member that is kept
            wanted = [member if name in named else TEXT for name, member in zip(receiver.fields, receiver, strict=True)]
            return Signature(receiver, wanted, receiver, _in_order(_parameter(name, None) for name in receiver.fields))
        parameters = _parameters(target, receiver is not None)
        given, hints = parameters.bind(*args, **named).arguments, _hints(target)
        wanted = [
            _declared(hints.get(name)) or given.get(name, getattr(each.default, "_numba_type_", None))
            for name, each in parameters.parameters.items()
        ]
        return Signature(_result(target), wanted, receiver, parameters)


@register_model(_Call)
class _CallModel(models.ProxyModel):
    def __init__(self, manager: Any, call: _Call) -> None:
        super().__init__(manager, call)
        self._proxied_model = manager[call.receiver or TEXT]


def _parameter(name: str, default: Any = inspect.Parameter.empty) -> inspect.Parameter:
    return inspect.Parameter(name, inspect.Parameter.POSITIONAL_OR_KEYWORD, default=default)


def _in_order(parameters: Any) -> inspect.Signature:
    return inspect.Signature(list(parameters), __validate_parameters__=False)


@cache
def _parameters(target: Any, bound: bool) -> inspect.Signature:
    parameters = list(inspect.signature(target).parameters.values())[bound:]
    return _in_order(_parameter(each.name, _constant(each.default)) for each in parameters)


@cache
def _hints(target: Any) -> dict[str, Any]:
    with _blamed(target):
        return get_type_hints(target)


@cache
def _declared(hint: Any) -> Any:
    """The type of a value. A record, list or function has none here: it keeps the type that it is given with."""
    origin, members = get_origin(hint), get_args(hint)
    if origin is tuple and ... not in members:
        return types.Tuple(list(map(_type_named, members)))
    if origin in (Union, UnionType) and members[1:] == (NoneType,):
        return types.Optional(_declared(members[0]))
    if origin or not isinstance(hint, type):
        return None
    if issubclass(hint, tuple):
        return ValueType(list(map(_type_named, _hints(hint).values())), hint)
    if issubclass(hint, int | float | str):
        return type_of(shape_of(hint))
    return {NoneType: types.none, range: types.range_state64_type}.get(hint)


def _type_named(hint: Any) -> Any:
    declared = _declared(hint)
    return type_of(shape_of(hint)) if declared is None else declared


def _result(target: Any) -> Any:
    with _blamed(target):
        if isinstance(target, type):
            return _type_named(target)
        if "return" not in _hints(target):
            raise TypeError("its result has no annotation")
        result = _type_named(_hints(target)["return"])
        if "scratch" in target.__code__.co_names and _holds_list(result):
            raise TypeError("a scratch list ends with its function, so this one cannot return a list")
        return result


def _holds_list(kind: Any) -> bool:
    return isinstance(kind, ListType) or any(map(_holds_list, getattr(kind, "types", ())))


class _Typed:
    """Stands for a Python value in the copy of a function that Numba reads."""

    def __init__(self, numba_type: Any, members: tuple[Any, ...] = ()) -> None:
        self._numba_type_, self.members = numba_type, members


@lower_constant(ValueType)
def _constant_value(context: Any, builder: Any, value_type: ValueType, value: _Typed) -> Any:
    members = []
    for wanted, member in zip(value_type, value.members, strict=True):
        given = types.none if member is None else wanted.type if isinstance(wanted, types.Optional) else wanted
        members.append(context.cast(builder, context.get_constant_generic(builder, given, member), given, wanted))
    return context.make_tuple(builder, value_type, members)


@lower_constant(_Call)
def _constant_call(context: Any, builder: Any, call: _Call, value: _Typed) -> Any:
    return context.get_dummy_value()


class _Namespace(ModuleType):
    """An enum or a module of rules. Numba takes a module's members as constants."""

    def __init__(self, source: Any) -> None:
        super().__init__(source.__name__)
        self._source = source

    def __getattr__(self, name: str) -> Any:
        return _constant(getattr(self._source, name))


_namespace = cache(_Namespace)


def _constant(value: Any) -> Any:
    if isinstance(value, int) and not isinstance(value, bool):
        return int(value)
    if isinstance(value, str):
        return ordinal(value) + 1 if isinstance(value, StrEnum) else _Typed(TEXT)
    if isinstance(value, tuple):
        members = tuple(map(_constant, value))
        return _Typed(_declared(type(value)), members) if hasattr(value, "_fields") else members
    if isinstance(value, list):
        return np.array(value)
    if isinstance(value, EnumType) or (isinstance(value, ModuleType) and value.__name__ not in ("math", "numpy")):
        return _namespace(value)
    if isinstance(value, type):
        return _Typed(_Call(value)) if issubclass(value, tuple) else value
    if type(value).__module__.startswith("numba"):
        return value
    value = _ordinal if value is ordinal else _nothing if value is check_room else value
    function = getattr(value, "__wrapped__", value)  # only Python remembers answers
    return _Typed(_Call(function)) if isinstance(function, FunctionType) else value


def _ordinal(member: int) -> int:
    return member - 1


@cache
def compilable(function: Any) -> FunctionType:
    """A copy in which enums are numbers, text is nothing, and the functions that it calls are compiled too."""
    code, scope = function.__code__, function.__globals__
    if code.co_freevars:
        raise TypeError("a rule cannot be a closure, or call super()")
    for before, instruction in pairwise(dis.get_instructions(code)):  # Numba would take these two for false
        if instruction.opname == "IS_OP" and before.argval is not None:
            raise TypeError("a rule compares with ==, and keeps `is` for None")
        if instruction.opname == "CONTAINS_OP" and type(before.argval) is tuple and str in map(type, before.argval):
            raise TypeError("a rule cannot read text")
    names = {name: _constant(scope[name]) for name in code.co_names if name in scope}
    code = code.replace(
        co_consts=tuple(_Typed(TEXT) if isinstance(each, str) else each for each in code.co_consts),
        co_argcount=code.co_argcount + code.co_kwonlyargcount,
        co_kwonlyargcount=0,
    )
    copy = FunctionType(code, names | {"__name__": scope["__name__"], "__builtins__": scope["__builtins__"]})
    copy.__doc__ = None
    return copy


class _SharedModule:
    """Stands in for a Numba library, so that a function is written into the module of its caller."""

    def __init__(self, library: Any, module: Any) -> None:
        self._library, self._module = library, module

    def create_ir_module(self, name: str) -> Any:
        return self._module

    def add_ir_module(self, module: Any) -> None: ...

    def __getattr__(self, name: str) -> Any:
        return getattr(self._library, name)


def _call(function: Any, context: Any, builder: Any, sig: Any, args: Any) -> Any:
    written = vars(builder.module).setdefault("rules", {})
    if (key := (function, sig.args)) not in written:
        # Declared first, so that a function may call itself.
        written[key] = ExternalFunctionDescriptor(f"{function.__qualname__}.{len(written)}", sig.return_type, sig.args)
        declared = context.declare_function(builder.module, written[key])
        flags = compiler.Flags()
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = flags.no_rewrites = True
        flags.error_model = "python"
        library = _SharedModule(context.active_code_library, builder.module)
        with _blamed(function):
            compiled = compiler.compile_extra(
                context.typing_context, context, compilable(function), sig.args, sig.return_type, flags, {}, library
            ).fndesc
        body, forward = builder.module.get_global(compiled.mangled_name), ir.IRBuilder(declared.append_basic_block())
        forward.ret(forward.call(body, declared.args))
        body.linkage = declared.linkage = "internal"
    return context.call_internal(builder, written[key], sig, args)


@infer_global(operator.eq)
@infer_global(operator.ne)
class _CompareOptional(AbstractTemplate):
    """Numba's own comparison of a number that may be None raises when it is."""

    metadata: ClassVar = {"target": "cpu"}  # so it is tried first

    def generic(self, args: Any, _: Any) -> Any:
        numbers = all(isinstance(getattr(each, "type", each), types.Integer) for each in args)
        return Signature(types.boolean, (_OPTIONAL, _OPTIONAL), None) if numbers and _OPTIONAL in args else None


def _compare_optional(relation: str, context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return builder.icmp_signed(relation, *(memory.or_none(builder, each) for each in args))


_OPTIONAL = types.Optional(types.int64)
lower_builtin(operator.eq, _OPTIONAL, _OPTIONAL)(partial(_compare_optional, "=="))
lower_builtin(operator.ne, _OPTIONAL, _OPTIONAL)(partial(_compare_optional, "!="))


def _construct(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return context.make_tuple(builder, sig.return_type, args)


def _replaced(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    value = args[0]
    for index, (given, member) in enumerate(zip(sig.args[1:], args[1:], strict=True)):
        value = value if given == TEXT else builder.insert_value(value, member, index)
    return value


def _nothing(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return context.get_dummy_value()


@cache
def _registered(target: Any) -> Any:
    lowering: Lowering = memory.scratch if target is scratch else memory.paste if target is paste else target
    if lowering not in (memory.scratch, memory.paste, memory.append, memory.pop, memory.clear, _nothing, _replaced):
        lowering = _construct if isinstance(target, type) else partial(_call, target)
    key = object()
    cpu_target.target_context.insert_func_defn([(lowering, key, (types.VarArg(types.Any),))])
    return key


def _member(owner: Any, name: str) -> Any:
    """A record's or a named tuple's method or property."""
    return getattr(owner.kind if isinstance(owner, RecordType) else owner.instance_class, name, None)


def _member_type(owner: Any, name: str) -> Any:
    member = _member(owner, name)
    if isinstance(member, property):
        return _result(member.fget)
    return _Call(_nothing if name == "emit" else member, owner) if isinstance(member, FunctionType) else None


@infer_getattr
class _RecordMembers(AttributeTemplate):
    key = RecordType

    def generic_resolve(self, record: RecordType, name: str) -> Any:
        return type_of(record.parts[name][1]) if name in record.parts else _member_type(record, name)


@infer_getattr
class _ValueMembers(AttributeTemplate):
    key = ValueType

    def generic_resolve(self, value: ValueType, name: str) -> Any:
        return _Call(_replaced, value) if name == "_replace" else _member_type(value, name)


@infer_getattr
class _ListMembers(AttributeTemplate):
    key = ListType

    def generic_resolve(self, items: ListType, name: str) -> Any:
        return _Call(getattr(memory, name), items) if name in ("append", "pop", "clear") else None


@lower_getattr_generic(RecordType)
@lower_getattr_generic(ValueType)
@lower_getattr_generic(ListType)
def _get_member(context: Any, builder: Any, owner: Any, value: Any, name: str) -> Any:
    if isinstance(owner, RecordType) and name in owner.parts:
        offset, shape = owner.parts[name]
        return memory.load(context, builder, shape, memory.moved(builder, value, offset), name)
    if isinstance(owner, ValueType) and name in owner.fields:
        return builder.extract_value(value, owner.fields.index(name))
    if not isinstance(owner, ListType) and isinstance(member := _member(owner, name), property):
        return _call(member.fget, context, builder, Signature(_result(member.fget), (owner,), None), [value])
    return value
