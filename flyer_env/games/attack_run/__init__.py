"""Imperial Armour's attack runs: one side flies, and the other holds the ground."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from flyer_env.documents import Source
from flyer_env.games.attack_run.game import AttackRun
from flyer_env.games.attack_run.scenario import Scenario

__all__ = ["AttackRun", "Scenario", "build"]


def build(scenario: Scenario | Mapping[str, Any] | Source | None = None, hints: bool = True) -> AttackRun:
    return AttackRun(Scenario.load(Path(__file__).with_name("default.yaml") if scenario is None else scenario), hints)
