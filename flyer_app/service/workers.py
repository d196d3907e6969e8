"""Processes that do the work, and that are killed when it takes too long."""

from __future__ import annotations

import asyncio
import multiprocessing
import signal
import traceback
from collections import deque
from collections.abc import AsyncIterator, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial
from http import HTTPStatus
from multiprocessing.connection import Connection
from typing import Any, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from flyer_app.service.limits import Limits
from flyer_app.service.refusal import Refusal
from flyer_env.errors import InputError

T = TypeVar("T")
P = ParamSpec("P")
Job = Callable[[], Any]

_RECENT_TOPICS = 8
_BUSY = "the server is busy with other solves; try again shortly"


def _work(connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then stops its workers
    with suppress(EOFError, ConnectionError):
        while True:
            connection.send(_outcome(connection.recv()))


def _outcome(job: Job) -> Any:
    try:
        return job()
    except Refusal as refusal:
        return refusal
    except InputError as error:
        return Refusal(None, str(error))
    except Exception:
        return RuntimeError(traceback.format_exc())


def _context() -> Any:
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    multiprocessing.set_forkserver_preload(["flyer_app.service.warm"])
    return multiprocessing.get_context("forkserver")


class _Worker:
    def __init__(self, prepare: Job) -> None:
        context = _context()
        self._connection, far_end = context.Pipe()
        self.process = context.Process(target=_work, args=(far_end,), daemon=True)
        self.process.start()
        far_end.close()
        self._first_jobs = [prepare]
        self._thread = ThreadPoolExecutor(1)
        self.topics: deque[Hashable] = deque(maxlen=_RECENT_TOPICS)
        self.answer: asyncio.Future[Any] | None = None

    def start(self, job: Job) -> asyncio.Future[Any]:
        jobs, self._first_jobs = [*self._first_jobs, job], []
        self.answer = asyncio.wrap_future(self._thread.submit(self._exchange, jobs))
        return self.answer

    def _exchange(self, jobs: list[Job]) -> Any:
        try:
            for job in jobs:
                self._connection.send(job)
                outcome = self._connection.recv()
        except (EOFError, OSError):
            self._connection.close()
            return Refusal(None, "the worker stopped, perhaps for lack of memory", HTTPStatus.SERVICE_UNAVAILABLE)
        return outcome

    @property
    def is_free(self) -> bool:
        is_idle = self.answer is None or self.answer.done()
        return is_idle and not self._connection.closed and self.process.is_alive()

    def kill(self) -> None:
        self.process.kill()
        self._thread.submit(self._connection.close)
        self._thread.shutdown(wait=False)


class Workers:
    """Runs jobs. Those on one topic take turns, in a worker that has it in its caches if one is free."""

    def __init__(self, limits: Limits, prepare: Job) -> None:
        self.limits, self._prepare = limits, prepare
        self._idle: list[_Worker] = []
        self._free = asyncio.Semaphore(limits.workers)
        self._long = asyncio.Semaphore(limits.workers // 2)
        self._turns: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._waiting = 0

    def open(self) -> None:
        self._idle.append(_Worker(self._prepare))

    def close(self) -> None:
        while self._idle:
            self._idle.pop().kill()

    async def run(self, topic: Hashable, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        if self._waiting >= self.limits.waiting_requests:
            raise Refusal(None, _BUSY, HTTPStatus.SERVICE_UNAVAILABLE)
        self._waiting += 1
        try:
            async with asyncio.timeout(3 * self.limits.solve_seconds), self._turns.setdefault(topic, asyncio.Lock()):
                outcome: T = await self._attempt(topic, partial(function, *args, **kwargs))
        except TimeoutError:
            raise Refusal(None, _BUSY, HTTPStatus.SERVICE_UNAVAILABLE) from None
        finally:
            self._waiting -= 1
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    async def _attempt(self, topic: Hashable, job: Job) -> Any:
        """Nobody knows beforehand which jobs are long. One that proves so, with no room for it, starts again later."""
        quick = min(self.limits.quick_seconds, self.limits.solve_seconds)
        async with self._worker(topic) as worker:
            answer = worker.start(job)
            await asyncio.wait([answer], timeout=quick)
            if answer.done():
                return answer.result()
            if not self._long.locked():
                async with self._long:
                    return await self._within(self.limits.solve_seconds - quick, answer)
        async with self._long, self._worker(topic) as worker:
            return await self._within(self.limits.solve_seconds, worker.start(job))

    async def _within(self, seconds: float, answer: asyncio.Future[Any]) -> Any:
        await asyncio.wait([answer], timeout=seconds)
        if not answer.done():
            limit = self.limits.solve_seconds
            raise Refusal("game", f"it takes longer than this server's limit of {limit:g} s; try smaller forces")
        return answer.result()

    @asynccontextmanager
    async def _worker(self, topic: Hashable) -> AsyncIterator[_Worker]:
        """Lends a worker. One that comes back still at work is killed."""
        async with self._free:
            worker = self._take(topic)
            try:
                yield worker
            finally:
                if worker.is_free:
                    self._idle.append(worker)
                else:
                    worker.kill()

    def _take(self, topic: Hashable) -> _Worker:
        for dead in [worker for worker in self._idle if not worker.is_free]:
            self._idle.remove(dead)
            dead.kill()
        if not self._idle:
            self.open()
        worker = max(reversed(self._idle), key=lambda worker: topic in worker.topics)
        self._idle.remove(worker)
        if topic not in worker.topics:
            worker.topics.append(topic)
        return worker
