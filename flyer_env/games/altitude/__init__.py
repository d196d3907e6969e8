"""The Gemini flight rules: fliers and ground troops on a table with three levels of altitude."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from flyer_env.documents import Source
from flyer_env.games.altitude.game import Altitude
from flyer_env.games.altitude.scenario import Scenario

__all__ = ["Altitude", "Scenario", "build"]


def build(scenario: Scenario | Mapping[str, Any] | Source | None = None, hints: bool = True) -> Altitude:
    return Altitude(Scenario.load(Path(__file__).with_name("default.yaml") if scenario is None else scenario), hints)
