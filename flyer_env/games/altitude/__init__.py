"""The Gemini flight rules: fliers and ground troops on a table with three levels of altitude."""

from flyer_env.games.altitude.game import Altitude
from flyer_env.games.altitude.scenario import Scenario
from flyer_env.games.scenarios import Scenarios, games_of

__all__ = ["Altitude", "Scenario", "build"]


def build(scenario: Scenarios = None, hints: bool = True) -> Altitude | list[Altitude]:
    return games_of(Altitude, scenario, hints)
