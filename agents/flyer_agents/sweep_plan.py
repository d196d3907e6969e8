"""What a sweep file asks for: seeds × matchups × settings, as a list of runs."""

from __future__ import annotations

import hashlib
import json
import math
import re
from collections.abc import Mapping
from itertools import product
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field

from flyer_agents.config import Config
from flyer_agents.training import prepared
from flyer_env.documents import Document, Source, Whole, keyword, listed
from flyer_env.errors import InputError, unknown
from flyer_env.opponents import SavedAgent, is_built_in
from flyer_env.opponents.saved import AGENT_FILE
from flyer_env.registry import settings_of

MAX_RUNS = 10_000


def _as_list(values: object) -> object:
    return listed(values) if isinstance(values, str | list | tuple) else [values]


Values = Annotated[tuple[Any, ...], Field(min_length=1), BeforeValidator(_as_list)]
Pair = Annotated[tuple[Any, ...], Field(min_length=2, max_length=2), BeforeValidator(listed)]


class Sweep(Document):
    base: Config = Field(default_factory=Config)
    seeds: Annotated[tuple[Whole, ...], Field(min_length=1), BeforeValidator(_as_list)] = (0, 1, 2)
    matchups: tuple[Pair, ...] = ()
    vary: dict[str, Values] = Field(default_factory=dict)
    """Values to try, for fields of the config or settings of the game."""


class Job(NamedTuple):
    name: str
    """Its folder."""
    group: dict[str, str]
    """What it shares with the runs that differ from it only in their seed."""
    config: Config
    opponent_file: Path | None


def plan(source: Sweep | Mapping[str, Any] | Source) -> list[Job]:
    """Every run is checked here, before any starts."""
    sweep = Sweep.load(source)
    folder = Path() if isinstance(source, Sweep | Mapping) else Path(source).expanduser().parent
    vary = {keyword(name): values for name, values in sweep.vary.items()}
    if "seed" in vary or len(vary) < len(sweep.vary):
        raise InputError("vary: name each field once, and list the seeds under seeds")
    runs = len(sweep.seeds) * max(1, len(sweep.matchups)) * math.prod(map(len, vary.values()))
    if runs > MAX_RUNS:
        raise InputError(f"the sweep has {runs:,} runs; the limit is {MAX_RUNS:,}")
    jobs: dict[str, Job] = {}
    for pair, *values in product(sweep.matchups or [()], *vary.values()):
        varied = dict(zip(vary, values, strict=True))
        flyers = dict(zip(("attacker", "defender"), pair, strict=False))
        config, games = prepared(_varied(sweep.base, varied | flyers).relative_to(folder))
        title = games[0].title if len(games) == 1 else f"{len(games)} matchups"
        group = {"matchup": title} | {name: _as_text(value) for name, value in varied.items()}
        for seed in sweep.seeds:
            name = f"{_folder_name(flyers | varied)}/seed-{seed}"
            jobs[name] = Job(name, group, config.changed(seed=seed), _opponent_file(config))
    return list(jobs.values())


def _varied(base: Config, changes: dict[str, Any]) -> Config:
    config = base.changed(**{name: value for name, value in changes.items() if name in Config.model_fields})
    settings = {name: value for name, value in changes.items() if name not in Config.model_fields}
    for name in settings:
        if name not in settings_of(config.game):
            raise unknown("field or setting", name, [*Config.model_fields, *settings_of(config.game)])
    return config.changed(settings=config.settings | settings)


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


def _folder_name(changes: dict[str, Any]) -> str:
    """Readable, and with a hash so that no two collide."""
    words = re.sub(r"[^a-z0-9.]+", "-", " ".join(map(_as_text, changes.values())).lower())[:60].strip("-.")
    return f"{words or 'base'}-{hashlib.sha256(_as_text(dict(sorted(changes.items()))).encode()).hexdigest()[:8]}"


def _opponent_file(config: Config) -> Path | None:
    if config.algo != "best-response" or is_built_in(config.opponent):
        return None
    SavedAgent.load(path := Path(config.opponent))
    return path / AGENT_FILE if path.is_dir() else path
