"""Remembering a method's results on its own object, so that they go when the object does."""

from collections.abc import Callable, Hashable
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


class Memo(dict[Key, Value]):
    """A dict that works out what it lacks. It starts afresh at `limit` entries, which bounds its memory."""

    def __init__(self, compute: Callable[[Key], Value], limit: int = 200_000) -> None:
        self.compute = compute
        self.limit = limit

    def __missing__(self, key: Key) -> Value:
        if len(self) >= self.limit:
            self.clear()
        value = self[key] = self.compute(key)
        return value

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Memo, (self.compute, self.limit)
