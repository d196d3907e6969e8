"""Tabular minimax-Q (Littman, 1994) on counted transitions.

    V(s) = max over mixes x, min over b, of Σₐ x(a) Q(s, a, b)

Q comes from the learner's own counts. No state recurs, so one backward sweep brings every V up to date.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from flyer_agents.config import Config
from flyer_agents.learners.base import Learner, Stage
from flyer_agents.learners.counts import Experience
from flyer_agents.run_folder import Tensors
from flyer_env.errors import InputError
from flyer_env.exact import is_solvable
from flyer_env.exact.arrays import Floats
from flyer_env.exact.induction import equilibrium
from flyer_env.games.base import Game
from flyer_env.opponents import SavedAgent


class MinimaxQ(Learner):
    def __init__(self, config: Config, games: Sequence[Game[Any]]) -> None:
        super().__init__(config, games)
        if len(games) > 1 or not is_solvable(games[0]):
            raise InputError("minimax-q keeps a table, so it needs one matchup whose states can be listed; use ppo")
        self.experience = Experience(games, config.exploring_starts)
        (self.counts,) = self.experience.each

    def _policy(self) -> Floats:
        return equilibrium(self.counts.model(), len(self.games[0].actions))[1]

    def learn(self, stage: Stage) -> None:
        generator = np.random.default_rng(stage.seed)
        for _ in stage.updates:
            behaviour = self.counts.playouts.exploring(self._policy(), self.config.exploration)
            self.counts.play(behaviour, self.config.steps_per_update, generator)

    def agent(self) -> SavedAgent:
        return SavedAgent.of_table(self._policy(), self.games[0])

    def state(self) -> Tensors:
        return self.experience.state()

    def restore(self, state: Tensors) -> None:
        self.experience.restore(state)
