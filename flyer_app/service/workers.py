"""Processes that do the work, and that are killed when it takes too long or too much memory."""

from __future__ import annotations

import asyncio
import multiprocessing
import signal
import time
import traceback
from collections import deque
from collections.abc import AsyncIterator, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial
from http import HTTPStatus
from multiprocessing.connection import Connection
from typing import Any, NamedTuple, ParamSpec, TypeVar
from weakref import WeakValueDictionary

import psutil

from flyer_app.service.kernels import compile_kernel, kernel_needed
from flyer_app.service.limits import Limits
from flyer_app.service.refusal import Refusal
from flyer_env.errors import InputError
from flyer_env.jit import uncompiled
from flyer_env.signals import deaf_children

T = TypeVar("T")
P = ParamSpec("P")
Job = Callable[[], Any]

_RECENT_GAMES = 8
_SECONDS_BETWEEN_LOOKS = 0.1
_BUSY = "the server is busy with other solves; try again shortly"


class Topic(NamedTuple):
    """What a job is about. Jobs on one topic take turns, and those on one game go to the worker that has it."""

    game: Hashable
    agent: str | None = None


class _Crowded(Exception):
    """A worker ran out of memory, some of which it held for other games."""


def _work(connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then stops its workers
    with suppress(EOFError, ConnectionError):
        while True:
            connection.send(_outcome(connection.recv()))


def _outcome(job: Job) -> Any:
    try:
        with uncompiled():
            return job()
    except Refusal as refusal:
        return refusal
    except InputError as error:
        return Refusal(None, str(error))
    except OSError as error:  # such as a full disk
        return Refusal(None, f"the server could not finish this: {error.strerror}", HTTPStatus.SERVICE_UNAVAILABLE)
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
        with deaf_children():  # which covers its imports
            self.process.start()
        far_end.close()
        self._first_jobs, self._killed = [prepare], False
        self._thread = ThreadPoolExecutor(1)
        self.games: deque[Hashable] = deque(maxlen=_RECENT_GAMES)
        self.solved: set[Hashable] = set()
        """Those of its games that took long, and would again in another worker."""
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
        return is_idle and not self._killed and not self._connection.closed and self.process.is_alive()

    @property
    def memory(self) -> int:
        try:
            return int(psutil.Process(self.process.pid).memory_info().rss)
        except psutil.Error:
            return 0

    def kill(self) -> None:
        if not self._killed:
            self._killed = True
            self.process.kill()
            self._thread.submit(self._connection.close)
            self._thread.shutdown(wait=False)


class Workers:
    """Runs jobs within the limits."""

    def __init__(self, limits: Limits, prepare: Job) -> None:
        self.limits, self._prepare = limits, prepare
        self._idle: list[_Worker] = []
        self._lent: set[_Worker] = set()
        self._free = asyncio.Semaphore(limits.workers)
        self._long = asyncio.Semaphore(limits.workers // 2)
        self._turns: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._waiting, self._closed = 0, False
        self._compilers: dict[str, _Worker] = {}

    def open(self) -> None:
        self._idle.append(_Worker(self._prepare))

    def close(self) -> None:
        self._closed = True
        for worker in (*self._idle, *self._lent, *self._compilers.values()):
            worker.kill()
        self._idle.clear()

    def _check_open(self) -> None:
        if self._closed:
            raise Refusal(None, "the server is stopping", HTTPStatus.SERVICE_UNAVAILABLE)

    async def _compiled(self, game: str) -> None:
        """Once for each game, in a worker that has no time limit and does nothing else."""
        self._check_open()
        if game not in self._compilers:
            new = self._compilers[game] = _Worker(self._prepare)
            new.start(partial(compile_kernel, game)).add_done_callback(lambda _: new.kill())
        answer = self._compilers[game].answer
        if answer and isinstance(failure := await asyncio.shield(answer), Exception):
            self._compilers.pop(game, None)
            self._check_open()
            raise failure

    async def run(self, topic: Topic, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        if self._waiting >= self.limits.waiting_requests:
            raise Refusal(None, _BUSY, HTTPStatus.SERVICE_UNAVAILABLE)
        self._waiting += 1
        try:
            if game := kernel_needed(*topic):
                await self._compiled(game)
            async with asyncio.timeout(3 * self.limits.solve_seconds), self._turns.setdefault(topic, asyncio.Lock()):
                outcome: T = await self._attempt(topic.game, partial(function, *args, **kwargs))
        except TimeoutError:
            raise Refusal(None, _BUSY, HTTPStatus.SERVICE_UNAVAILABLE) from None
        finally:
            self._waiting -= 1
        if isinstance(outcome, Exception):
            self._check_open()
            raise outcome
        return outcome

    async def _attempt(self, game: Hashable, job: Job) -> Any:
        """Nobody knows beforehand which jobs are long. One that proves so, with no room for it, starts again later."""
        quick = min(self.limits.quick_seconds, self.limits.solve_seconds)
        with suppress(_Crowded):
            async with self._worker(game) as worker:
                answer = worker.start(job)
                if await self._answers(worker, answer, quick):
                    return answer.result()
                if not self._long.locked():
                    async with self._long:
                        return await self._finish(worker, answer, self.limits.solve_seconds - quick)
        while True:
            with suppress(_Crowded):
                async with self._long, self._worker(game) as worker:
                    return await self._finish(worker, worker.start(job), self.limits.solve_seconds)

    async def _finish(self, worker: _Worker, answer: asyncio.Future[Any], seconds: float) -> Any:
        if not await self._answers(worker, answer, seconds):
            limit = self.limits.solve_seconds
            raise Refusal("game", f"it takes longer than this server's limit of {limit:g} s; try smaller forces")
        worker.solved = worker.solved.intersection(worker.games) | {worker.games[-1]}
        return answer.result()

    async def _answers(self, worker: _Worker, answer: asyncio.Future[Any], seconds: float) -> bool:
        """Whether it does so in this time. Its memory is watched meanwhile."""
        end, most = time.monotonic() + seconds, self.limits.worker_bytes
        while not answer.done() and (left := end - time.monotonic()) > 0:
            await asyncio.wait([answer], timeout=min(left, _SECONDS_BETWEEN_LOOKS))
            if worker.memory > most:
                worker.kill()
                if len(worker.games) > 1:
                    raise _Crowded
                raise Refusal(
                    "game", f"it needs more than this server's {most / 1e6:,g} MB of memory; try smaller forces"
                )
        return answer.done()

    @asynccontextmanager
    async def _worker(self, game: Hashable) -> AsyncIterator[_Worker]:
        """Lends a worker. One that comes back still at work is killed."""
        while holders := self._busy_holders(game):
            if not (
                await asyncio.wait(holders, timeout=self.limits.quick_seconds, return_when=asyncio.FIRST_COMPLETED)
            )[0]:
                break
            await asyncio.sleep(0)
        async with self._free:
            self._check_open()
            worker = self._take(game)
            self._lent.add(worker)
            try:
                yield worker
            finally:
                self._lent.remove(worker)
                if worker.is_free:
                    self._idle.append(worker)
                else:
                    worker.kill()

    def _busy_holders(self, game: Hashable) -> list[asyncio.Future[Any]]:
        """The answers that are awaited from workers that have solved the game, unless an idle one has too."""
        if any(game in worker.solved for worker in self._idle):
            return []
        return [worker.answer for worker in self._lent if worker.answer and game in worker.solved]

    def _take(self, game: Hashable) -> _Worker:
        """A new game goes to a worker without solutions if it can, so as to push none out."""
        for dead in [worker for worker in self._idle if not worker.is_free]:
            self._idle.remove(dead)
            dead.kill()
        suits = any(game in worker.games or not worker.solved for worker in self._idle)
        if not self._idle or (not suits and len(self._idle) + len(self._lent) < self.limits.workers):
            self.open()
        worker = max(
            reversed(self._idle), key=lambda each: (game in each.solved, game in each.games, -len(each.solved))
        )
        self._idle.remove(worker)
        if game in worker.games:
            worker.games.remove(game)
        worker.games.append(game)
        return worker
