"""The air war of Death from the Skies: Reserves, Dogfights, and flight over a table."""

from __future__ import annotations

from pathlib import Path

from flyer_env.games.air_war.game import AirWar, FlyerReport
from flyer_env.games.air_war.scenario import Scenario
from flyer_env.games.scenarios import Scenarios, games_of

__all__ = ["DEFAULT_SCENARIO", "AirWar", "FlyerReport", "Scenario", "build"]

DEFAULT_SCENARIO = Path(__file__).with_name("default.yaml")


def build(scenario: Scenarios = None, hints: bool = True) -> AirWar | list[AirWar]:
    return games_of(AirWar, scenario, hints)
