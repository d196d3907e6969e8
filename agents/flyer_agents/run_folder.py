"""A run's files. Each is replaced whole or not at all, so a killed run or a full disk leaves them readable."""

from __future__ import annotations

import csv
import io
import json
import platform
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from filelock import FileLock, Timeout
from numpy.typing import NDArray
from pydantic import BaseModel, TypeAdapter
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from flyer_agents.config import FORMAT_VERSION, Config
from flyer_env.documents import Source, checked
from flyer_env.errors import InputError
from flyer_env.files import write_atomically
from flyer_env.games.base import Game
from flyer_env.opponents.saved import AGENT_FILE, SavedAgent

CONFIG, SUMMARY, METRICS, MIXES = "config.yaml", "run.json", "metrics.csv", "mixes.json"
CHECKPOINT, EVENTS = "checkpoint.safetensors", "tensorboard/events.out.tfevents.flyer"
FILES = SUMMARY, CHECKPOINT, AGENT_FILE, METRICS, MIXES, EVENTS, CONFIG
"""In the order in which they are removed, so that a half-cleared folder is still an unfinished run."""
LOCK = ".lock"
PACKAGES = "flyer-env", "numpy", "numba", "gymnasium", "torch", "stable-baselines3", "sb3-contrib"

T = TypeVar("T")
Metrics = dict[str, float]
Result = dict[str, Any]
Tensors = dict[str, NDArray[Any]]


class MixPath(NamedTuple):
    """How one seat's mix at one table moved during training."""

    state: dict[str, Any]
    seat: str
    steps: list[int]
    mixes: list[list[float]]


class Progress(BaseModel):
    """What a run has logged, with a row of metrics for each stage that is done."""

    format_version: int = FORMAT_VERSION
    metrics: list[dict[str, int | float]] = []
    mix_paths: list[MixPath] = []


class Summary(BaseModel):
    format_version: int = FORMAT_VERSION
    seed: int
    versions: dict[str, str]
    result: Result | None = None


class InUseError(InputError):
    """Another run or sweep is writing to the folder."""


@contextmanager
def held(folder: Path) -> Iterator[None]:
    """Make the folder, and keep other runs and sweeps out of it. The system lifts the lock of a process that dies."""
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / LOCK).acquire(blocking=False)
    except Timeout:
        raise InUseError(f"{folder}: another run or sweep is using it; wait for that, or choose another") from None
    with lock:
        yield


class RunFolder:
    def __init__(self, path: Source) -> None:
        self.path = Path(path).expanduser()

    def __str__(self) -> str:
        return str(self.path)

    @property
    def exists(self) -> bool:
        return (self.path / CONFIG).is_file()

    def config(self) -> Config:
        return Config.load(self.path / CONFIG)

    def result(self) -> Result | None:
        """None until the run has finished."""
        return self._read(SUMMARY, Summary).result if (self.path / SUMMARY).exists() else None

    def metrics(self) -> list[Metrics]:
        """A row for each stage, as of the last checkpoint."""
        if not (file := self.path / METRICS).exists():
            return []
        with file.open(newline="", encoding="utf-8-sig", errors="replace") as lines:
            return checked(TypeAdapter(list[Metrics]).validate_python, list(csv.DictReader(lines)), file)

    def mix_paths(self) -> list[MixPath]:
        """For the likeliest tables of a run on one small game."""
        return self._read(MIXES, list[MixPath]) if (self.path / MIXES).exists() else []

    def _read(self, name: str, kind: type[T]) -> T:
        content = (self.path / name).read_bytes()
        return checked(lambda _: TypeAdapter(kind).validate_json(content), None, self.path / name)

    @contextmanager
    def begun(self, config: Config, *, overwrite: bool = False) -> Iterator[None]:
        """Hold the folder for a new run, or for the unfinished one that is here."""
        if not overwrite:
            self.check_free_for(config)  # already, so that a refusal leaves no lock file
        with held(self.path):
            if overwrite:
                for name in FILES:
                    (self.path / name).unlink(missing_ok=True)
            self.check_free_for(config)
            if not self.exists:
                write_atomically(self.path / CONFIG, config.as_yaml())
            self._summarise(config, None)
            yield

    def check_free_for(self, config: Config) -> None:
        if conflict := self._conflict(config):
            raise InputError(f"{self.path}: {conflict}; choose another folder, or overwrite it")

    def check_rules_of(self, game: Game[Any]) -> None:
        """A run does not resume under other rules than it began with, since its metrics would mix two games."""
        if (self.path / AGENT_FILE).exists() and self.result() is None:
            begun = SavedAgent.load(self.path).header.signature
            if begun.game == game.name and begun.version != game.version:
                raise InputError(
                    f"{self.path}: this run began in version {begun.version} of {game.name}, whose rules have since "
                    "changed, so it cannot resume. Its agent still plays, and is left as it is. To start the run "
                    f"again: flyer train {self.path / CONFIG}"
                )

    def _conflict(self, config: Config) -> str | None:
        if not self.exists:
            return next((f"already holds {name}" for name in FILES if (self.path / name).exists()), None)
        if self.result() is not None:
            return "holds a finished run"
        differences = config.differences(self.config())
        return f"holds an unfinished run with another {differences[0]}" if differences else None

    def finish(self, config: Config, result: Result) -> None:
        self._summarise(config, result)

    def _summarise(self, config: Config, result: Result | None) -> None:
        versions = {"python": platform.python_version()}
        for package in PACKAGES:
            with suppress(metadata.PackageNotFoundError):
                versions[package] = metadata.version(package)
        summary = Summary(seed=config.seed, versions=versions, result=result)
        write_atomically(self.path / SUMMARY, summary.model_dump_json(indent=2) + "\n")

    def save_checkpoint(self, progress: Progress, learner: Tensors, agent: SavedAgent) -> None:
        """The checkpoint alone is enough to resume from. The other files are copies for people and programs."""
        write_atomically(self.path / CHECKPOINT, save(learner, {"progress": progress.model_dump_json()}))
        agent.save(self.path / AGENT_FILE)
        table = io.StringIO()
        writer = csv.DictWriter(table, list(progress.metrics[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(progress.metrics)
        write_atomically(self.path / METRICS, table.getvalue())
        write_atomically(self.path / MIXES, json.dumps([path._asdict() for path in progress.mix_paths]))

    def checkpoint(self) -> tuple[Progress, Tensors] | None:
        if not (file := self.path / CHECKPOINT).exists():
            return None
        try:
            with safe_open(file, "numpy") as stored:
                progress = Progress.model_validate_json((stored.metadata() or {})["progress"])
                return progress, {name: stored.get_tensor(name) for name in list(stored.keys())}
        except (SafetensorError, KeyError, ValueError):
            raise InputError(f"{file}: cut off or damaged; delete it to start the run again") from None
