"""A table game's `scenario` setting: one scenario, or several that are padded to the same spaces."""

from __future__ import annotations

import inspect
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from flyer_env.documents import Document, Source, refusal
from flyer_env.errors import InputError
from flyer_env.games.table import TableGame

G = TypeVar("G", bound=TableGame[Any])
OneScenario = Document | Mapping[str, Any] | Source
Scenarios = OneScenario | Sequence[OneScenario] | None

MAX_SCENARIOS = 2000
SETS = {"random": 100, "held-out": 30}
"""How many battles each name stands for. The two are drawn from different seeds, whatever their numbers."""
_SET = re.compile(r"\s*(random|held[-_ ]?out)\s*(?::(.*))?", re.IGNORECASE)


def games_of(kind: type[G], scenario: Scenarios, hints: bool) -> G | list[G]:
    """One game, or several to draw from. With no scenario it is the `default.yaml` beside the game's module."""
    if scenario is None:
        scenario = Path(inspect.getfile(kind)).with_name("default.yaml")
    given = scenario if isinstance(scenario, list | tuple) else [scenario]
    seeds = [_seeds(each) for each in given]
    if not 1 <= sum(len(each) or 1 for each in seeds) <= MAX_SCENARIOS:
        raise InputError(f"scenario: give from 1 to the limit of {MAX_SCENARIOS:,} scenarios")
    scenarios: list[Any] = []
    for number, (source, own) in enumerate(zip(given, seeds, strict=True)):
        drawn: list[Any] = [kind.random_scenario(Random(seed)) | {"name": seed} for seed in own]
        try:
            scenarios += map(kind.load_scenario, drawn or [source])
        except InputError as error:
            raise refusal(len(given) > 1 and f"scenario[{number}]", error) from None
    rooms = [*map(kind.room_for, scenarios), *[kind.random_room] * any(seeds)]
    room = {name: max(each.get(name, 0) for each in rooms) for name in rooms[0]}
    games = [kind(each, hints, room) if room else kind(each, hints) for each in scenarios]
    if len({(game.actions, game.observation_size) for game in games}) > 1:
        raise InputError("scenario: these have options that give them different spaces, so they cannot be mixed")
    return games if len(games) > 1 else games[0]


def _seeds(source: object) -> list[str]:
    """Those that `random`, `random:7` or `random:0-999` stands for. A seed is also its battle's name."""
    if not (found := isinstance(source, str) and _SET.fullmatch(source)):
        return []
    name = "random" if found[1].lower() == "random" else "held-out"
    numbers = range(SETS[name])
    if found[2] is not None:
        span = re.fullmatch(r" *(\d{1,9}) *(?:[-–] *(\d{1,9}) *)?", found[2])
        if not (span and (numbers := range(int(span[1]), int(span[2] or span[1]) + 1))):
            raise InputError(f"scenario: write {name}, {name}:7 or {name}:0-999, not {source!r:.60}")
    return [f"{name.capitalize()} battle {number}" for number in numbers[: MAX_SCENARIOS + 1]]
