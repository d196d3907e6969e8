"""Copies of an environment roll their own dice. Otherwise every worker that a library starts plays the same games."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Any, Self
from weakref import WeakSet


class OwnDice(ABC):
    """Takes fresh dice in a deep copy, when it is unpickled, and in a forked process."""

    def __new__(cls, *_: Any, **__: Any) -> Self:
        made = super().__new__(cls)
        _LIVING.add(made)
        return made

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._fresh_dice()

    @abstractmethod
    def _fresh_dice(self) -> None:
        """Seed every generator from the operating system."""


_LIVING: WeakSet[OwnDice] = WeakSet()


def _after_fork() -> None:
    for each in _LIVING:
        with suppress(AttributeError):  # it was refused, or is still being made
            each._fresh_dice()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
