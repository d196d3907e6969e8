"""The air war of Death from the Skies: Reserves, Dogfights, and flight over a table."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from flyer_env.documents import Source
from flyer_env.games.air_war.game import AirWar, FlyerReport
from flyer_env.games.air_war.scenario import Scenario

__all__ = ["DEFAULT_SCENARIO", "AirWar", "FlyerReport", "Scenario", "build"]

DEFAULT_SCENARIO = Path(__file__).with_name("default.yaml")


def build(scenario: Scenario | Mapping[str, Any] | Source | None = None, hints: bool = True) -> AirWar:
    """The battle of a scenario: a file, its fields, or None for the default."""
    return AirWar(Scenario.load(DEFAULT_SCENARIO if scenario is None else scenario), hints)
