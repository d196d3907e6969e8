"""Aces High: one flyer against a Wing, over several Dogfights."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from flyer_env.datasheets import Datasheet, Flyer
from flyer_env.documents import Source
from flyer_env.games.aces_high.delegated import aces_high
from flyer_env.games.aces_high.game import AcesHigh
from flyer_env.games.aces_high.scenario import Scenario

__all__ = ["DEFAULT_SCENARIO", "AcesHigh", "Scenario", "build"]

DEFAULT_SCENARIO = Path(__file__).with_name("default.yaml")


def build(
    scenario: Scenario | Mapping[str, Any] | Source | None = None,
    attacker: Flyer | None = None,
    defender: Flyer | None = None,
    count: int | None = None,
    rounds: int | None = None,
    damage_weight: float | None = None,
    arcs: bool | None = None,
    fighter_skyfire: bool | None = None,
    electives: bool | None = None,
    to_the_death: bool | None = None,
    random_skill: bool | None = None,
) -> AcesHigh:
    """A scenario is a file, its fields, or None for the default. Any other setting replaces the scenario's."""
    flyers = {"ace": attacker, "wing": defender}
    changes = {field: Datasheet.load(flyer) for field, flyer in flyers.items() if flyer is not None}
    rules = {"damage_weight": damage_weight, "arcs": arcs, "fighter_skyfire": fighter_skyfire, "electives": electives}
    mission = {"count": count, "rounds": rounds, "to_the_death": to_the_death, "random_skill": random_skill}
    given = {name: value for name, value in (mission | rules).items() if value is not None}
    loaded = Scenario.load(DEFAULT_SCENARIO if scenario is None else scenario)
    return _game(Scenario.load({name: getattr(loaded, name) for name in loaded.model_fields_set} | changes | given))


_game = lru_cache(maxsize=2)(aces_high)
"""Recent games are shared, and so are their solutions."""
