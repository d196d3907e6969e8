"""Imperial Armour's attack runs: one side flies, and the other holds the ground."""

from flyer_env.games.attack_run.game import AttackRun
from flyer_env.games.attack_run.scenario import Scenario
from flyer_env.games.scenarios import Scenarios, games_of

__all__ = ["AttackRun", "Scenario", "build"]


def build(scenario: Scenarios = None, hints: bool = True) -> AttackRun | list[AttackRun]:
    return games_of(AttackRun, scenario, hints)
