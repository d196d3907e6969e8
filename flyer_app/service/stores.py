"""What the server keeps between requests. Both stores are bounded."""

from __future__ import annotations

import pickle
import time
from collections import OrderedDict
from collections.abc import Mapping
from http import HTTPStatus
from typing import NamedTuple

from flyer_app.service.limits import Limits
from flyer_app.service.match import Match, Progress
from flyer_app.service.refereeing import Answer
from flyer_app.service.refusal import Refusal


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


class _Kept(NamedTuple):
    progress: Progress
    size: int
    played: float


class Matches:
    """Open matches, in the order in which they were last played."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._open: dict[str, _Kept] = {}
        self._size = 0

    def __getitem__(self, match_id: str) -> Progress:
        if match_id not in self._open:
            raise Refusal("match_id", "no such match; it may have been closed to make room", HTTPStatus.NOT_FOUND)
        return self._open[match_id].progress

    async def current(self, match_id: str) -> Match:
        return self[match_id].match

    async def finished(self, match_id: str) -> Match:
        if not self[match_id].view.over:
            raise Refusal("match_id", "the present game is not over yet", HTTPStatus.CONFLICT)
        return self[match_id].match

    def add(self, progress: Progress) -> None:
        """A new match, or the next position of one. If there is no room, that match stays as it was."""
        match_id, size, limits = progress.match.id, len(pickle.dumps(progress)), self._limits
        before = self._open.get(match_id)
        growth = size - (before.size if before else 0)
        while len(self._open) + (not before) > limits.matches or self._size + growth > limits.match_bytes:
            self.close(self._least_missed(match_id))
        self._open.pop(match_id, None)
        self._open[match_id] = _Kept(progress, size, time.monotonic())
        self._size += growth

    def replace(self, before: Progress, after: Progress) -> None:
        """Of two requests that began from one position, only the first to finish counts."""
        if self[before.match.id] is not before:
            raise Refusal("match_id", "another request has played on in this match", HTTPStatus.CONFLICT)
        self.add(after)

    def close(self, match_id: str) -> None:
        self._size -= self._open.pop(self[match_id].match.id).size

    def _least_missed(self, spared: str) -> str:
        abandoned = time.monotonic() - self._limits.idle_seconds
        for match_id, (progress, _, played) in self._open.items():
            if match_id != spared and (progress.view.over or played <= abandoned):
                return match_id
        cause = f"{len(self._open)} matches are in play, which is all that there is room for; finish or delete one"
        raise Refusal(None, cause, HTTPStatus.TOO_MANY_REQUESTS)
