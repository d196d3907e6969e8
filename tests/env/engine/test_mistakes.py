"""A rule that does not compile is named."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numba
import pytest

from flyer_env.engine.compiler import CompileError, compilable
from flyer_env.engine.records import scratch

if TYPE_CHECKING:
    from flyer_env.dice import Amount

NUMBERS = {1: 2}


def no_annotation(number: int):
    return number


def name_that_is_not_imported(number: int) -> Amount: ...


def comprehension(number: int) -> int:
    return len([each * 2 for each in range(number)])


def dictionary(number: int) -> int:
    return NUMBERS[number]


def identity(number: int) -> bool:
    return number is NUMBERS


def text(number: int) -> bool:
    return number in ("one", "two")


def pop_by_index(number: int) -> int:
    return scratch(number, 2, 2).pop(0)


def scratch_of_any_size(number: int) -> int:
    return len(scratch(0, number, number))


def scratch_that_escapes(number: int) -> tuple[list[int], int]:
    return scratch(number, 2, 2), number


def adding(step):
    def closure(number: int) -> int:
        return number + step

    return closure


def kernel(number: int) -> None:
    caller(number)


def caller(number: int) -> None:
    RULE(number)


RULE = None


@pytest.mark.parametrize(
    "rule",
    [
        *(no_annotation, name_that_is_not_imported, comprehension, dictionary, identity, text, adding(1)),
        *(pop_by_index, scratch_of_any_size, scratch_that_escapes),
    ],
    ids=lambda rule: rule.__name__,
)
def test_the_message_names_the_rule_and_not_its_callers(rule, monkeypatch):
    monkeypatch.setitem(globals(), "RULE", rule)
    compilable.cache_clear()
    with pytest.raises(CompileError, match=rf"^[\w.<>]*\.{rule.__name__} does not compile: "):
        numba.njit("void(i8)", _nrt=False, no_cfunc_wrapper=True)(compilable(kernel))
