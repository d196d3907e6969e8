"""The one training loop: learn for a stage, grade, log, and now and then save."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from flyer_agents.config import Config, Size
from flyer_agents.grading import Grader
from flyer_agents.learners import make_learner
from flyer_agents.learners.base import Learner, Stage
from flyer_agents.random_flyers import random_matchups
from flyer_agents.random_forces import SCENARIOS, random_forces
from flyer_agents.run_folder import CHECKPOINT, EVENTS, Metrics, Progress, Result, RunFolder
from flyer_env.documents import Source
from flyer_env.errors import InputError
from flyer_env.exact import is_small, is_solvable
from flyer_env.games.base import Game
from flyer_env.games.table import TableGame
from flyer_env.registry import make_games

SECONDS_BETWEEN_SAVES = 3
LARGEST_SHARE_SAVING = 0.03

Watcher = Callable[[float, Metrics], object]
"""Is told the share of the run that is done, and the latest metrics."""


def prepared(config: Config) -> tuple[Config, list[Game[Any]]]:
    """The config as a run stores it, and the games that it names."""
    games = list(make_games(config.game, **config.settings))
    small = all(map(is_solvable if config.algo == "self-play" else is_small, games))
    small &= not _has_random_forces(config)  # most of them are too large to list
    size: Size = "small" if small else "table" if isinstance(games[0], TableGame) else "large"
    return config.with_defaults(size).self_contained(), games


def stages_of(learner: Learner) -> list[Stage]:
    config = learner.config
    updates = math.ceil(config.steps / learner.steps_per_update)
    count = min(config.stages, updates)
    seeds = np.random.SeedSequence(config.seed).generate_state(count).tolist()
    return [
        Stage(range(updates * index // count, updates * (index + 1) // count), updates, seed)
        for index, seed in enumerate(seeds)
    ]


def train(
    config: Config | Mapping[str, Any] | Source, out: Source, *, overwrite: bool = False, watch: Watcher | None = None
) -> Result:
    """Train into the folder `out`, or resume the same run there. The saved agent is the last, whatever its grade."""
    from flyer_agents import events  # it needs the train extra

    started = time.perf_counter()
    config, games = prepared(Config.load(config))
    folder = RunFolder(out)
    if not overwrite:
        folder.check_rules_of(games[0])
    grader = Grader(config, games)
    learner = make_learner(config, games + _random_games(config))
    with folder.begun(config, overwrite=overwrite):
        progress = _resumed(folder, learner)
        events.start(folder.path / EVENTS, progress.metrics)
        started -= progress.metrics[-1]["seconds"] if progress.metrics else 0

        next_save = 0.0
        for stage in stages_of(learner)[len(progress.metrics) :]:
            learner.learn(stage)
            agent, steps = learner.agent(), stage.updates.stop * learner.steps_per_update
            grades = grader.grades(agent)
            progress.metrics.append({"steps": steps, "seconds": round(time.perf_counter() - started, 3), **grades})
            grader.trace(agent, steps, progress.mix_paths)
            events.append(folder.path / EVENTS, progress.metrics[-1])
            if (now := time.perf_counter()) >= next_save:
                folder.save_checkpoint(progress, learner.state(), agent)
                next_save = now + max(SECONDS_BETWEEN_SAVES, (time.perf_counter() - now) / LARGEST_SHARE_SAVING)
            if watch:
                watch(stage.updates.stop / stage.run_updates, progress.metrics[-1])

        agent = learner.agent()
        folder.save_checkpoint(progress, learner.state(), agent)
        result = grader.verdict(agent) | {name: progress.metrics[-1][name] for name in ("steps", "seconds")}
        folder.finish(config, result)
        return result


def _has_random_forces(config: Config) -> bool:
    """No other learner takes forces of several sizes."""
    return config.algo == "self-play" and config.game in SCENARIOS and config.random_matchups > 0


def _random_games(config: Config) -> list[Game[Any]]:
    if _has_random_forces(config):
        return random_forces(config.game, config.random_matchups, f"training {config.seed}")
    return random_matchups(config)


def _resumed(folder: RunFolder, learner: Learner) -> Progress:
    if not (checkpoint := folder.checkpoint()):
        return Progress()
    progress, tensors = checkpoint
    try:
        learner.restore(tensors)
    except (KeyError, RuntimeError, ValueError):
        raise InputError(f"{folder.path / CHECKPOINT}: does not fit the run's config; was that edited?") from None
    return progress
