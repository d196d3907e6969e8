"""Grading a learner's agent: exactly where the game can be solved, and otherwise by matches. No learner sees this."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean
from typing import Any

import numpy as np

from flyer_agents.config import Config
from flyer_agents.run_folder import Metrics, MixPath, Result
from flyer_env.api import graded_agent
from flyer_env.envs.scoring import score
from flyer_env.exact import is_small, is_solvable, solution_of
from flyer_env.games.base import SEATS, Game
from flyer_env.opponents import AgentFactory, AgentSource, SavedAgent

GAMES_AFTER_A_STAGE = 200
GAMES_AT_THE_END = 4000
TRACED_TABLES = 12
RIVALS = "uniform", "scripted"


def matches(
    games: Sequence[Game[Any]], agent: AgentSource, rivals: Sequence[str], seed: int
) -> dict[str, dict[str, Any]]:
    return {rival: score(games, agent, rival, GAMES_AT_THE_END, seed)._asdict() for rival in rivals}


class Grader:
    def __init__(self, config: Config, games: Sequence[Game[Any]]) -> None:
        self.games, self.seed = games, config.seed
        self.exact = all(map(is_solvable, games))
        self.opponent = config.opponent if config.algo == "best-response" else None

    def grades(self, agent: SavedAgent) -> Metrics:
        """For a best response, `exploitability` is its opponent's: as much of it as the response has found.

        That is never below 0, which the opponent's own play would win from it over both seats.
        """
        if not self.exact:
            payoff = score(self.games, agent, self.opponent or "scripted", GAMES_AFTER_A_STAGE, self.seed).mean_payoff
            return {"exploitability": max(0.0, payoff)} if self.opponent else {"against_scripted": payoff}
        return {"exploitability": max(0.0, self._gain(agent)) if self.opponent else self._exploitability(agent)}

    def verdict(self, agent: SavedAgent) -> Result:
        if self.exact:
            known = {"exact_exploitability": self._exploitability(self.opponent)} if self.opponent else {}
            matches = {} if all(map(is_small, self.games)) else {"against": self._matches(agent)}
            return self.grades(agent) | known | matches
        against = self._matches(agent)
        if not self.opponent:
            return {"exploitability": None, "against": against}
        won = against[self.opponent]
        return {
            "exploitability": max(0.0, won["mean_payoff"]),
            "standard_error": won["standard_error"],
            "against": against,
        }

    def _matches(self, agent: SavedAgent) -> dict[str, dict[str, Any]]:
        return matches(self.games, agent, list(dict.fromkeys([*RIVALS, self.opponent or "scripted"])), self.seed + 1)

    def _exploitability(self, source: AgentSource) -> float:
        agents = (graded_agent(source, game) for game in self.games)
        return fmean(solution_of(agent.game).exploitability(agent.table()) for agent in agents)

    def _gain(self, response: SavedAgent) -> float:
        """Its mean payoff over both seats, in which the game's value cancels."""
        opponent, gains = AgentFactory(self.opponent), []
        for game in self.games:
            own, other = response.playing(game).table(), opponent(game).table()
            for seat in SEATS:
                both = np.where(np.array(SEATS)[:, None] == seat, own, other)
                gains.append((1 - 2 * seat) * solution_of(game).payoff(both))
        return fmean(gains)

    def trace(self, agent: SavedAgent, steps: int, paths: list[MixPath]) -> None:
        """Add the agent's present mixes to the paths, at the tables that the equilibrium reaches most."""
        game, *others = self.games
        if others or not is_small(game):
            return
        solution, policy = solution_of(game), agent.playing(game).table()
        tables = sorted(solution.tables, key=lambda table: -table.reach)[:TRACED_TABLES]
        places = [(table, seat) for table in tables for seat in SEATS]
        if not paths:
            paths += [MixPath(table.state, game.seats[seat], [], []) for table, seat in places]
        for path, (table, seat) in zip(paths, places, strict=True):
            path.steps.append(steps)
            path.mixes.append(policy[table.node, seat, solution.graph.legal(table.node, seat)].round(5).tolist())
