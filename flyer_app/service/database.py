"""Matches in an SQLite file. One thread does all the reading and writing, so that the event loop never waits for it."""

from __future__ import annotations

import asyncio
import sqlite3
import time
import zlib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http import HTTPStatus
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from flyer_app.service.limits import Limits
from flyer_app.service.match import Packed
from flyer_app.service.record import Match, steps_in
from flyer_app.service.refusal import Refusal
from flyer_app.service.schemas.matches import MatchEntry
from flyer_env.errors import InputError

T = TypeVar("T")

FILE_NAME = "matches.sqlite"
FORMAT_VERSION = 1
_APPLICATION = int.from_bytes(b"flyr")
_TABLES = f"""
    PRAGMA auto_vacuum = FULL;
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS matches (
        id TEXT PRIMARY KEY, answers INTEGER NOT NULL, played REAL NOT NULL, over INTEGER NOT NULL,
        entry TEXT NOT NULL, record TEXT NOT NULL, view BLOB NOT NULL
    );
    CREATE TABLE IF NOT EXISTS steps (
        match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE, game INTEGER NOT NULL, answer INTEGER NOT NULL,
        steps BLOB NOT NULL, PRIMARY KEY (match, game, answer)
    );
    PRAGMA application_id = {_APPLICATION};
    PRAGMA user_version = {FORMAT_VERSION};
    COMMIT;
"""
_SIZE = """
    SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size
"""


class UnwritableError(InputError):
    pass


def _connect(folder: Path | None) -> sqlite3.Connection:
    """A file that is not ours to use is refused before anything is written to it."""
    file = folder / FILE_NAME if folder else ":memory:"
    advice = "It is left as it is; move it away, or give --data another folder"
    with ExitStack() as unless_usable:
        try:
            if folder:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds the sealed actions
            connection = sqlite3.connect(file, isolation_level=None, check_same_thread=False)
            unless_usable.callback(connection.close)
            owner, version, changes = (
                connection.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("application_id", "user_version", "schema_version")
            )
            if changes and owner != _APPLICATION:
                raise InputError(f"{file}: this is another program's database. {advice}")
            if version > FORMAT_VERSION:
                raise InputError(
                    f"{file}: it has format version {version}, and this release reads up to {FORMAT_VERSION}; "
                    "upgrade flyer-env, or give --data another folder"
                )
            if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise sqlite3.DatabaseError("some of its pages are not sound")
            connection.executescript(_TABLES + "PRAGMA foreign_keys = ON;")
        except (OSError, sqlite3.OperationalError) as error:
            cause = getattr(error, "strerror", error)
            raise UnwritableError(
                f"{file}: matches cannot be kept here ({cause}); give --data another folder"
            ) from None
        except sqlite3.DatabaseError as error:
            raise InputError(f"{file}: the file is damaged ({error}). {advice}") from None
        unless_usable.pop_all()
    return connection


class Matches:
    """Without a folder, they are kept in memory."""

    def __init__(self, limits: Limits, folder: Path | None = None) -> None:
        self._limits, self._connection, self._thread = limits, _connect(folder), ThreadPoolExecutor(1)

    def close(self) -> None:
        self._thread.shutdown()
        self._connection.close()

    async def view(self, match_id: str) -> bytes:
        """The last answer, as JSON."""
        return await self._run(lambda: zlib.decompress(self._column("view", match_id)))

    async def to_play(self, match_id: str) -> Match:
        """Without its history."""
        return await self._run(lambda: self._match(match_id))

    async def current(self, match_id: str) -> Match:
        def read() -> Match:
            match = self._match(match_id)
            match.history = self._history(match_id, match.game_number)
            return match

        return await self._run(read)

    async def finished(self, match_id: str) -> Match:
        if not (match := await self.current(match_id)).over:
            raise Refusal("match_id", "the present game is not over yet", HTTPStatus.CONFLICT)
        return match

    async def steps(self, match_id: str, game: int) -> bytes:
        """As a JSON list."""
        return await self._run(lambda: steps_in(self._history(match_id, game)))

    async def entries(self, ids: Sequence[str]) -> list[MatchEntry]:
        query = f"SELECT entry FROM matches WHERE id IN ({', '.join('?' * len(ids))}) ORDER BY played DESC"
        return await self._run(lambda: [MatchEntry.model_validate_json(entry) for entry in self._all(query, *ids)])

    async def save(self, packed: Packed) -> None:
        """A new match, or the next position of one. If this fails, every match stays as it was."""
        await self._run(lambda: self._save(packed))

    async def forget(self, match_id: str) -> None:
        await self._run(lambda: self._all("DELETE FROM matches WHERE id = ?", self._column("id", match_id)))

    async def _run(self, job: Callable[[], T]) -> T:
        try:
            return await asyncio.wrap_future(self._thread.submit(job))
        except sqlite3.OperationalError as error:  # such as a full disk
            cause = f"the server cannot use its file of matches just now ({error}); nothing has changed"
            raise Refusal(None, cause, HTTPStatus.SERVICE_UNAVAILABLE) from None
        except (sqlite3.DatabaseError, zlib.error, ValidationError):
            raise Refusal("match_id", "the stored match is damaged, and cannot be read") from None

    def _all(self, query: str, *values: Any) -> list[Any]:
        return [value for (value,) in self._connection.execute(query, values)]

    def _column(self, name: str, match_id: str) -> Any:
        for value in self._all(f"SELECT {name} FROM matches WHERE id = ?", match_id):
            return value
        raise Refusal("match_id", "no such match; it may have been deleted to make room", HTTPStatus.NOT_FOUND)

    def _match(self, match_id: str) -> Match:
        return Match.model_validate_json(self._column("record", match_id))

    def _history(self, match_id: str, game: int) -> list[bytes]:
        return self._all("SELECT steps FROM steps WHERE match = ? AND game = ? ORDER BY answer", match_id, game)

    def _save(self, packed: Packed) -> None:
        entry, execute = packed.entry, self._connection.execute
        row = (packed.answers, time.time(), entry.over, entry.model_dump_json(), packed.record, packed.view, entry.id)
        with self._connection:
            execute("BEGIN IMMEDIATE")
            if packed.answers == 1:
                execute(
                    "INSERT INTO matches (answers, played, over, entry, record, view, id) VALUES (?,?,?,?,?,?,?)", row
                )
            elif self._column("answers", entry.id) == packed.answers - 1:
                execute(
                    "UPDATE matches SET (answers, played, over, entry, record, view) = (?,?,?,?,?,?) WHERE id = ?", row
                )
            else:  # of two requests that began from one position, only the first to finish counts
                raise Refusal("match_id", "another request has played on in this match", HTTPStatus.CONFLICT)
            execute("INSERT INTO steps VALUES (?,?,?,?)", (entry.id, entry.games, packed.answers, packed.steps))
            self._make_room(entry.id)

    def _make_room(self, spared: str) -> None:
        limits = self._limits
        least_missed = "SELECT id FROM matches WHERE id != ? AND (over OR played <= ?) ORDER BY played LIMIT 1"
        while self._all("SELECT count(*) FROM matches")[0] > limits.matches or self._all(_SIZE)[0] > limits.match_bytes:
            if not (oldest := self._all(least_missed, spared, time.time() - limits.idle_seconds)):
                cause = "the matches in play take all the room that there is; finish or delete one"
                raise Refusal(None, cause, HTTPStatus.TOO_MANY_REQUESTS)
            self._all("DELETE FROM matches WHERE id = ?", *oldest)
