"""What the server keeps between requests. Matches are in `database`."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Mapping

from flyer_app.service.refereeing import Answer


class Policies:
    """Answers to `/v1/act`. Those that were used longest ago go first."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._known: OrderedDict[bytes, Answer] = OrderedDict()

    def get(self, key: bytes) -> Answer | None:
        if answer := self._known.get(key):
            self._known.move_to_end(key)
        return answer

    def add(self, policies: Mapping[bytes, Answer]) -> None:
        self._known.update(policies)
        while len(self._known) > self._most:
            self._known.popitem(last=False)
