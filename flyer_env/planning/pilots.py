"""Opponents of three grades: lapses from the equilibrium of a game that can be listed, and elsewhere learned."""

from __future__ import annotations

from typing import Any

from flyer_env.exact import is_solvable
from flyer_env.exact.arrays import Floats
from flyer_env.games.aces_high.game import AcesHigh
from flyer_env.games.base import Game
from flyer_env.games.orders.game import Orders
from flyer_env.games.table import TableGame
from flyer_env.opponents import Agent, Decisions, lapses
from flyer_env.opponents.generalists import generalist
from flyer_env.planning.search import Search
from flyer_env.planning.tree import TreeSearch

ROOKIE_TEMPERATURE, ACES_HIGH_TEMPERATURE = 3.0, 10.0
"""Flatter picks are hardly worse ones, so a rookie of Aces High must also err in its open choices."""
ACE_ON_A_TABLE, ACE_IN_ORDERS = (256, 6), (64, 2)
"""Simulations, for up to so many units a side. More units make each take longer, so there are then fewer."""


class Unsure(Agent):
    """An agent whose mixes are flattened, so that it often takes the second or third best option."""

    def __init__(self, agent: Agent, temperature: float) -> None:
        super().__init__(agent.game)
        self.temperature = temperature
        self.agent, self.fixed, self.sees_only_observations = agent, agent.fixed, agent.sees_only_observations

    def probabilities(self, decisions: Decisions) -> Floats:
        weights = self.agent.mixes(decisions) ** (1 / self.temperature)
        chances: Floats = weights / weights.sum(axis=1, keepdims=True)
        return chances


def rookie(game: Game[Any]) -> Agent:
    """Plays by instinct, and often errs."""
    if is_solvable(game):
        return lapses.rookie(game)
    return Unsure(generalist(game), ACES_HIGH_TEMPERATURE if isinstance(game, AcesHigh) else ROOKIE_TEMPERATURE)


def veteran(game: Game[Any]) -> Agent:
    """Plays soundly, with habits that can be punished."""
    return lapses.veteran(game) if is_solvable(game) else generalist(game)


def ace(game: Game[Any]) -> Agent:
    """Seldom errs. Where the game cannot be solved, it searches before each decision."""
    if is_solvable(game):
        return lapses.ace(game)
    if isinstance(game, TableGame):
        return _search(game, game.room["units"], *ACE_ON_A_TABLE)
    if isinstance(game, Orders):
        return _search(game, game.forces.slots, *ACE_IN_ORDERS)
    return TreeSearch(game) if isinstance(game, AcesHigh) else Search(game)


def _search(game: Game[Any], units: int, simulations: int, usual_units: int) -> Search:
    return Search(game, simulations * usual_units // max(units, usual_units))
