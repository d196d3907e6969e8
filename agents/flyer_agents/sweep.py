"""Many runs on a Dask cluster. A worker trains in its own folder and sends the files back, so no disk is shared."""

from __future__ import annotations

import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from logging import CRITICAL
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dask.system import CPU_COUNT
from distributed import Client, KilledWorker, LocalCluster, as_completed, get_worker

from flyer_agents.config import Config
from flyer_agents.run_folder import CONFIG, FILES, RunFolder, held
from flyer_agents.sweep_plan import Job
from flyer_agents.training import train
from flyer_env.errors import InputError
from flyer_env.files import write_atomically
from flyer_env.signals import deaf_children

if TYPE_CHECKING:
    from distributed import Future

SECONDS_TO_CONNECT = 10
_ONE_AT_A_TIME = threading.Lock()
"""Stable-Baselines3 seeds generators that a whole process shares, so runs on a worker's threads take turns."""
Failures = dict[str, str]
"""The cause, by the name of the run."""


def run_jobs(
    jobs: list[Job],
    out: Path,
    scheduler: str | None = None,
    workers: int | None = None,
    watch: Callable[[Job, str | None], object] | None = None,
) -> Failures:
    """Train these runs into folders under `out`. `watch` is told of each as it ends, with the cause if it failed."""
    failures: Failures = {}
    if not jobs:
        return failures
    with _client(scheduler, min(workers or CPU_COUNT, len(jobs))) as client:
        running = {
            client.submit(_train_here, job.config.model_dump(), _frozen_agent(job), pure=False): job for job in jobs
        }
        for future in as_completed(running):
            job = running.pop(future)
            if cause := _collect(future, out / job.name):
                failures[job.name] = cause
            future.release()
            if watch:
                watch(job, cause)
    return failures


def unfinished(jobs: list[Job], out: Path) -> list[Job]:
    """The jobs that have no finished run under `out`. A run of another config is never replaced."""
    waiting = []
    for job in jobs:
        folder = RunFolder(out / job.name)
        if folder.result() is None:
            folder.check_free_for(job.config)
            waiting.append(job)
        elif differences := job.config.differences(folder.config()):
            raise InputError(f"{folder}: holds a finished run with another {differences[0]}; choose another folder")
    return waiting


@contextmanager
def _client(scheduler: str | None, workers: int) -> Iterator[Client]:
    if scheduler:
        try:
            client = Client(scheduler, timeout=SECONDS_TO_CONNECT)
        except (OSError, ValueError) as error:
            raise InputError(f"no Dask scheduler answers at {scheduler}: {error}") from None
        with client:
            yield client
        return
    with local_cluster(workers) as cluster, Client(cluster) as client:
        yield client


@contextmanager
def local_cluster(workers: int) -> Iterator[LocalCluster]:
    """Its scratch folder goes with it, and so does whatever a killed worker left there."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch, ExitStack() as stack:
        private: dict[str, Any] = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": scratch}
        # The scheduler serves HTTP even without a dashboard, and two sweeps would both want port 8787.
        private["scheduler_kwargs"] = {"dashboard_address": "127.0.0.1:0"}
        with deaf_children():
            cluster = LocalCluster(
                n_workers=workers, threads_per_worker=1, memory_limit=None, silence_logs=CRITICAL, **private
            )
            stack.enter_context(cluster)
        yield cluster


def _frozen_agent(job: Job) -> bytes | None:
    return job.opponent_file.read_bytes() if job.opponent_file else None


def _train_here(fields: dict[str, object], frozen_agent: bytes | None) -> dict[str, bytes]:
    config = Config.load(fields)
    with _ONE_AT_A_TIME, tempfile.TemporaryDirectory(dir=get_worker().local_directory) as scratch:
        folder, opponent = Path(scratch, "run"), Path(scratch, "opponent.safetensors")
        if frozen_agent:
            opponent.write_bytes(frozen_agent)
        train(config.changed(opponent=str(opponent)) if frozen_agent else config, folder)
        return {name: (folder / name).read_bytes() for name in FILES} | {CONFIG: config.as_yaml().encode()}


def _collect(future: Future[dict[str, bytes]], folder: Path) -> str | None:
    try:
        files = future.result()
    except KilledWorker:
        return "every worker that tried it died"
    except Exception as error:  # whatever it is, the other runs go on
        return str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
    with held(folder):
        for name in reversed(FILES):  # the summary comes last, and marks the run as finished
            write_atomically(folder / name, files[name])
    return None
