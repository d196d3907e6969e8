"""Minimax-Q with a network for its policy, so that one agent plays many matchups.

Each matchup's Q and V come from its own counts, as in `minimax_q`. The network's policy π then minimises what it
concedes at a decision,

    V(s) − min over b of Σₐ π(a|s) Q(s, a, b)

Unlike self-play's, this target holds still, and it spends the network's capacity where the stakes are.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from flyer_agents.config import Config
from flyer_agents.learners import networks
from flyer_agents.learners.base import Learner, Stage, nested, part
from flyer_agents.learners.counts import Counts, Experience
from flyer_agents.run_folder import Tensors
from flyer_env.envs.playouts import Playouts
from flyer_env.errors import InputError
from flyer_env.exact import is_solvable
from flyer_env.exact.arrays import Arrays, Floats, starts_of
from flyer_env.exact.induction import equilibrium, table_at
from flyer_env.games.base import Game
from flyer_env.jit import kernel
from flyer_env.opponents import SavedAgent

IMITATION = 0.003
"""Weight of the cross-entropy to the counts' own mix. It revives an action whose chance has fallen to nothing."""


class FittedQ(Learner):
    """Its arrays have a row for each decision of each game."""

    def __init__(self, config: Config, games: Sequence[Game[Any]]) -> None:
        super().__init__(config, games)
        if not all(map(is_solvable, games)):
            raise InputError("fitted-q counts transitions, so it needs games whose states can be listed; use ppo")
        self.device = networks.device_for(config)
        self.actor = networks.perceptron(config, games[0]).to(self.device)
        self.optimizer = torch.optim.Adam(self.actor.parameters(), betas=(config.momentum, 0.999), fused=True)
        self.experience = Experience(games, config.exploring_starts)
        playouts = [counts.playouts for counts in self.experience.each]
        first_rows = starts_of([len(each.masks) for each in playouts]).tolist()
        self.rows = dict(zip(self.experience.each, map(slice, first_rows, first_rows[1:]), strict=False))
        self.observations = np.concatenate([each.observations for each in playouts])
        self.masks = np.concatenate([each.masks for each in playouts]) > 0
        replies = max(_most_replies(each) for each in playouts)
        self.margins = np.zeros((*self.masks.shape, replies), np.float32)
        """By action and the other seat's reply: Q − V, to the seat that decides."""
        self.mixes = np.zeros(self.masks.shape, np.float32)
        self.visits = np.zeros(len(self.masks))
        self._study_all()

    def learn(self, stage: Stage) -> None:
        config, generator = self.config, np.random.default_rng(stage.seed)
        for update in stage.updates:
            self.optimizer.param_groups[0]["lr"] = config.learning_rate * stage.shrinkage(update, config.decay)
            drawn = self.experience.draw(config.matchups_per_update, generator)
            for counts in drawn:
                playouts = counts.playouts
                behaviour = playouts.exploring(playouts.policy(self.mixes[self.rows[counts]]), config.exploration)
                counts.play(behaviour, -(-config.steps_per_update // len(drawn)), generator)
                self._study(counts)
            shape = config.epochs, config.batch_size
            torch.set_flush_denormal(True)  # Adam's moments for idle units sink to these, which are slow on a CPU
            try:
                for batch in generator.choice(len(self.visits), shape, p=self.visits / self.visits.sum()):
                    self._fit(batch)
            finally:
                torch.set_flush_denormal(False)

    def _study(self, counts: Counts) -> None:
        """Bring one game's rows up to date with its counts."""
        model, decisions, rows = counts.model(), counts.playouts.decisions, self.rows[counts]
        values, policy, _ = equilibrium(model, self.masks.shape[1])
        _fill_margins(model, values, decisions[0], decisions[1], self.margins[rows])
        self.mixes[rows], self.visits[rows] = policy[decisions], counts.playouts.visits(counts.tally.visits)

    def _study_all(self) -> None:
        for counts in self.experience.each:
            self._study(counts)

    def _fit(self, batch: NDArray[np.int64]) -> None:
        arrays = self.observations, self.masks, self.margins, self.mixes
        observations, masks, margins, mixes = (torch.from_numpy(array[batch]).to(self.device) for array in arrays)
        logs = networks.log_chances(self.actor, observations, masks)
        conceded = -(logs.exp()[:, :, None] * margins).sum(dim=1).amin(dim=1)
        self.optimizer.zero_grad()
        (conceded - IMITATION * (mixes * logs).sum(dim=1)).mean().backward()
        self.optimizer.step()

    def agent(self) -> SavedAgent:
        return self._playing(networks.as_network(self.actor, self.config))

    def state(self) -> Tensors:
        adam = networks.moments_of(self.optimizer)
        return nested(actor=networks.weights_of(self.actor), adam=adam, counts=self.experience.state())

    def restore(self, state: Tensors) -> None:
        networks.load_weights(self.actor, part(state, "actor"))
        networks.load_moments(self.optimizer, part(state, "adam"))
        self.experience.restore(part(state, "counts"))
        self._study_all()


def _most_replies(playouts: Playouts) -> int:
    nodes, seats = playouts.decisions
    return int(playouts.layout.choices[nodes, 1 - seats].max(initial=1))


@kernel
def _fill_margins(
    model: Arrays, values: Floats, nodes: NDArray[np.intp], seats: NDArray[np.intp], margins: NDArray[np.float32]
) -> None:
    """Where the other seat has fewer replies than there are columns, its last is repeated."""
    for row in range(len(nodes)):
        node, seat = nodes[row], seats[row]
        table = table_at(model, values, node) - values[node]
        for rank in range(model.choices[node, seat]):
            for column in range(margins.shape[2]):
                reply = min(column, model.choices[node, 1 - seat] - 1)
                margin = table[rank, reply] if seat == 0 else -table[reply, rank]
                margins[row, model.actions[node, seat, rank], column] = margin
