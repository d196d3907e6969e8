# mypy: allow-untyped-decorators, disable-error-code="misc, override, no-untyped-call, attr-defined, assignment"
"""Many battles at once, in the one kernel that a game compiles."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import copy
from enum import IntEnum
from functools import cache
from types import FunctionType
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from flyer_env.engine import compiler, memory
from flyer_env.engine.battle import EVENLY, Battle, advance
from flyer_env.engine.generator import SeededDice
from flyer_env.engine.records import Row, packed, shape_of, unpacked
from flyer_env.jit import cached, compile_once
from flyer_env.threads import in_slices


class Player(IntEnum):
    """Who chooses a seat's actions."""

    CALLER = 0
    UNIFORM = 1
    SCRIPTED = 2


class Task(IntEnum):
    """What to do with each battle, in this order. Add those that are wanted."""

    RESTART = 1
    ADVANCE = 2
    """One step. Where the caller has a choice, its illegal action is replaced by a random legal one."""
    PLAY_ON = 4
    """Until a seat of the caller's has a choice, or `steps_left` comes down to 0."""
    AGAIN = 8
    """A battle that is over restarts and plays on, once its end is recorded."""
    SHOW = 16
    """Masks, and observations for the seats that have a choice."""
    SHOW_WAITING = 32
    """Observations for the other seats too."""


class Stock(NamedTuple):
    """By scenario: the bytes of its tables and of its first state. By battle: all the rest."""

    tables: NDArray[np.uint8]
    starts: NDArray[np.uint8]
    states: NDArray[np.uint8]
    scenarios: NDArray[np.int64]
    seeds: NDArray[np.int64]
    players: NDArray[np.int8]
    steps_left: NDArray[np.int64]
    """Each step takes 1 from it, so from −1 it counts the steps and sets no limit."""
    ended: NDArray[np.bool_]
    payoffs: NDArray[np.float64]
    deciding: NDArray[np.bool_]
    """By seat too, as are the rest."""
    played: NDArray[np.int64]
    """In the last `Task.ADVANCE`, as is `illegal`."""
    illegal: NDArray[np.bool_]


BATTLES_A_THREAD = 512
"""Fewer are stepped sooner than a thread starts."""
NO_ACTIONS, NO_SEATS = np.zeros((0, 2), np.int64), np.zeros((0, 1), np.int8)
NO_OBSERVATIONS, _NO_MASKS = np.zeros((0, 1, 0), np.float32), np.zeros((0, 1, 0), np.int8)


class Battles:
    """`size` battles of one game, each from one of these first states. Set `stock.seeds`, then restart them."""

    def __init__(self, starts: Sequence[Battle], size: int) -> None:
        self.starts = starts
        tables = _stacked([packed(start.tables) for start in starts])
        self.stock = _new_stock(tables, _stacked([packed(start, start.tables) for start in starts]), size)

    def others(self, size: int) -> Battles:
        """New battles from the same first states, which are not packed again."""
        others = copy(self)
        others.stock = _new_stock(self.stock.tables, self.stock.starts, size)
        return others

    def run(
        self,
        tasks: int,
        slots: NDArray[np.int64],
        actions: NDArray[np.int64] = NO_ACTIONS,
        seats: NDArray[np.int8] = NO_SEATS,
        observations: NDArray[np.float32] = NO_OBSERVATIONS,
        masks: NDArray[np.int8] = _NO_MASKS,
    ) -> int:
        """Returns the steps played. Each array has a row for each of `slots`, which all differ, and the last three a
        column for each seat that is shown. Observations that are left out are not worked out."""
        kernel, rows, steps = _kernel(type(self.starts[0])), (slots, actions, seats, observations, masks), list[int]()
        if len(slots) < 2 * BATTLES_A_THREAD or (tasks == Task.SHOW and not len(observations)):
            return int(kernel(int(tasks), *rows, *self.stock))

        def run_slice(start: int, stop: int) -> None:
            steps.append(kernel(int(tasks), *(each[start:stop] for each in rows), *self.stock))

        in_slices(run_slice, len(slots), BATTLES_A_THREAD)
        return sum(steps)

    def state(self, slot: int) -> Any:
        start = self.starts[self.stock.scenarios[slot]]
        return unpacked(shape_of(type(start)), self.stock.states[slot].tobytes(), start.tables)

    def set_state(self, slots: int | NDArray[np.int64], scenario: int, state: Battle) -> None:
        block, stock = packed(state, self.starts[scenario].tables), self.stock
        stock.states[slots, : len(block)], stock.scenarios[slots] = np.frombuffer(block, np.uint8), scenario
        stock.ended[slots], stock.payoffs[slots] = state.over, state.payoff() if state.over else 0.0


def _new_stock(tables: NDArray[np.uint8], starts: NDArray[np.uint8], size: int) -> Stock:
    return Stock(
        tables,
        starts,
        states=np.repeat(starts[:1], size, axis=0),
        scenarios=np.zeros(size, np.int64),
        seeds=np.zeros(size, np.int64),
        players=np.zeros((size, 2), np.int8),
        steps_left=np.full(size, -1, np.int64),
        ended=np.zeros(size, np.bool_),
        payoffs=np.zeros(size),
        deciding=np.zeros((size, 2), np.bool_),
        played=np.zeros((size, 2), np.int64),
        illegal=np.zeros((size, 2), np.bool_),
    )


def _stacked(blocks: Sequence[bytearray]) -> NDArray[np.uint8]:
    width = max(map(len, blocks))
    return np.array([np.frombuffer(block.ljust(width, b"\0"), np.uint8) for block in blocks])


_SIGNATURE = (
    "i8(i8, i8[::1], i8[:, ::1], i1[:, ::1], f4[:, :, ::1], i1[:, :, ::1],"
    " u1[:, ::1], u1[:, ::1], u1[:, ::1], i8[::1], i8[::1], i1[:, ::1], i8[::1], b1[::1], f8[::1],"
    " b1[:, ::1], i8[:, ::1], b1[:, ::1])"
)


def _run(
    tasks: int,
    slots: Any,
    actions: Any,
    seats: Any,
    observations: Any,
    masks: Any,
    tables: Any,
    starts: Any,
    states: Any,
    scenarios: Any,
    seeds: Any,
    players: Any,
    steps_left: Any,
    ended: Any,
    payoffs: Any,
    deciding: Any,
    played: Any,
    illegal: Any,
) -> int:
    steps = 0
    for row in range(len(slots)):
        slot = slots[row]
        if len(observations):  # a large batch outgrows the caches, so fetch what comes next while the rules run
            _prefetch(observations, row)
            _prefetch(states, slots[min(row + 1, len(slots) - 1)])
        first, second, dice = players[slot, 0], players[slot, 1], _dice_at(seeds, slot)
        for again in range(2):
            if again or tasks & Task.RESTART:
                scenarios[slot] = dice.below(len(starts)) if len(starts) > 1 else 0
                _copy_state(starts, scenarios[slot], states, slot)
            battle = _battle_at(states, slot, tables, scenarios[slot])
            given = tasks & Task.ADVANCE != 0 and not again
            for seat in range(2 if given else 0):
                chooses = players[slot, seat] == Player.CALLER and battle.decides(seat)
                illegal[slot, seat] = chooses and _is_illegal(battle, seat, actions[row, seat])
            while not battle.over and (
                given or (tasks & Task.PLAY_ON and steps_left[slot] and not waits_for_caller(battle, first, second))
            ):
                action = chosen_action(battle, dice, 0, first, actions[row, 0] if given else EVENLY)
                reply = chosen_action(battle, dice, 1, second, actions[row, 1] if given else EVENLY)
                if given:
                    played[slot, 0], played[slot, 1] = action, reply
                advance(battle, dice, action, reply)
                steps, steps_left[slot], given = steps + 1, steps_left[slot] - 1, False
            if tasks & (Task.RESTART | Task.ADVANCE | Task.PLAY_ON) and not again:
                ended[slot], payoffs[slot] = battle.over, battle.payoff() if battle.over else 0.0
            if not (battle.over and tasks & Task.AGAIN):
                break
        battle = _battle_at(states, slot, tables, scenarios[slot])
        deciding[slot, 0], deciding[slot, 1] = battle.decides(0), battle.decides(1)
        for column in range(seats.shape[1] if tasks & Task.SHOW else 0):
            seat = seats[row, column]
            _zeroed_row(masks, row * seats.shape[1] + column)
            for option in battle.options[seat]:
                masks[row, column, option] = 1
            if len(observations):
                seen = _zeroed_row(observations, row * seats.shape[1] + column)
                if battle.decides(seat) or tasks & Task.SHOW_WAITING:
                    battle.observe(seat, seen)
    return steps


def waits_for_caller(battle: Battle, first: int, second: int) -> bool:
    return (first == Player.CALLER and battle.decides(0)) or (second == Player.CALLER and battle.decides(1))


def _is_illegal(battle: Battle, seat: int, action: int) -> bool:
    for option in battle.options[seat]:  # noqa: SIM110
        if option == action:
            return False
    return True


def chosen_action(battle: Battle, dice: SeededDice, seat: int, player: int, given: int) -> int:
    options = battle.options[seat]
    if len(options) == 1:
        return options[0]
    action = battle.scripted(seat) if player == Player.SCRIPTED else given if player == Player.CALLER else EVENLY
    return options[dice.below(len(options))] if action == EVENLY or _is_illegal(battle, seat, action) else action


# Views of the arrays' rows

_CACHE_LINE = 64
_intrinsic: Callable[[Any], Any] = intrinsic


def _row(context: Any, builder: Any, array_type: Any, array: Any, index: Any, axis: int = 0) -> tuple[Any, Any]:
    """The address of a row, and its size in bytes."""
    parts = context.make_array(array_type)(context, builder, array)
    size = builder.extract_value(parts.strides, axis)
    offset = builder.mul(index, size)
    memory.require_below(context, builder, offset, builder.mul(parts.nitems, parts.itemsize))
    return memory.moved(builder, builder.bitcast(parts.data, cgutils.voidptr_t), offset), size


@_intrinsic
def _prefetch(_: Any, rows: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        (address, size), number = _row(context, builder, rows, *args), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, number, number, number])
        fetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        with cgutils.for_range_slice(builder, memory.WORD(0), size, memory.WORD(_CACHE_LINE)) as (offset, _):
            builder.call(fetch, [memory.moved(builder, address, offset), number(0), number(2), number(1)])
        return context.get_dummy_value()

    return types.none(rows, types.int64), emit


@_intrinsic
def _dice_at(_: Any, seeds: Any, slot: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        return _row(context, builder, seeds, *args)[0]

    return memory.RecordType(SeededDice)(seeds, types.int64), emit


@_intrinsic
def _copy_state(_: Any, starts: Any, scenario: Any, states: Any, slot: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        (source, size), (target, _) = (
            _row(context, builder, starts, *args[:2]),
            _row(context, builder, states, *args[2:]),
        )
        cgutils.raw_memcpy(builder, target, source, size, 1)
        return context.get_dummy_value()

    return types.none(starts, types.int64, states, types.int64), emit


@_intrinsic
def _zeroed_row(_: Any, observations: Any, index: Any) -> Any:
    """It clears a row of masks too, but its result is only of use for observations."""

    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        address, size = _row(context, builder, observations, *args, axis=1)
        cgutils.memset(builder, address, size, 0)
        length = builder.lshr(size, memory.WORD(2))
        return memory.new_list(builder, address, length, length)

    return memory.type_of(shape_of(Row))(observations, types.int64), emit


def _viewer(kind: type[Battle]) -> Any:
    @intrinsic
    def battle_at(_: Any, states: Any, slot: Any, tables: Any, scenario: Any) -> Any:
        def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
            battle, (offset, link) = _row(context, builder, states, *args[:2])[0], sig.return_type.parts["tables"]
            own_tables = _row(context, builder, tables, *args[2:])[0]
            memory.store(builder, link, memory.moved(builder, battle, offset), "tables", own_tables)
            return battle

        return memory.RecordType(kind)(states, types.int64, tables, types.int64), emit

    return battle_at


_battle_at: Any = None
"""Each game's kernel has its own."""


@cache
def _kernel(kind: type[Battle]) -> Any:
    template = compiler.compilable(_run)
    function = FunctionType(template.__code__, template.__globals__ | {"_battle_at": _viewer(kind)})
    function.__qualname__ = f"{kind.__module__}.{kind.__qualname__}".replace(".", "_")
    kernel = cached(function, __name__, kind.__module__, _nrt=False, boundscheck=True, no_cfunc_wrapper=True)
    compile_once(kernel, _SIGNATURE, kind.__name__)
    return kernel
