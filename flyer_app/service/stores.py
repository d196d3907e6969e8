"""What the server keeps between requests. Both stores are bounded."""

from __future__ import annotations

import time
from collections import OrderedDict
from collections.abc import Mapping
from http import HTTPStatus

from flyer_app.service.jobs import Policy
from flyer_app.service.limits import Limits
from flyer_app.service.match import Progress
from flyer_app.service.refusal import Refusal


class Policies:
    """Answers to `/v1/act`. Those that were used longest ago go first."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._known: OrderedDict[bytes, Policy] = OrderedDict()

    def get(self, key: bytes) -> Policy | None:
        if policy := self._known.get(key):
            self._known.move_to_end(key)
        return policy

    def add(self, policies: Mapping[bytes, Policy]) -> None:
        self._known.update(policies)
        while len(self._known) > self._most:
            self._known.popitem(last=False)


class Matches:
    """Open matches, in the order in which they were last played."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._open: dict[str, tuple[Progress, float]] = {}

    def __getitem__(self, match_id: str) -> Progress:
        if match_id not in self._open:
            raise Refusal("match_id", "no such match; it may have been closed to make room", HTTPStatus.NOT_FOUND)
        return self._open[match_id][0]

    def add(self, progress: Progress) -> None:
        if len(self._open) >= self._limits.matches:
            self.close(self._least_missed())
        self._open[progress.match.id] = progress, time.monotonic()

    def replace(self, before: Progress, after: Progress) -> None:
        """Of two requests that began from one position, only the first to finish counts."""
        if self[before.match.id] is not before:
            raise Refusal("match_id", "another request has played on in this match", HTTPStatus.CONFLICT)
        self.close(before.match.id)
        self.add(after)

    def close(self, match_id: str) -> None:
        del self._open[self[match_id].match.id]

    def _least_missed(self) -> str:
        abandoned = time.monotonic() - self._limits.idle_seconds
        for match_id, (progress, played) in self._open.items():
            if progress.view.over or played <= abandoned:
                return match_id
        cause = f"{len(self._open)} matches are in play, which is the limit; finish or delete one"
        raise Refusal(None, cause, HTTPStatus.TOO_MANY_REQUESTS)
