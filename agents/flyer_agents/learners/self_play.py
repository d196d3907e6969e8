"""Self-play for every game: one network, both seats of a batch of games, and no table of states.

The critic learns Q(s, a, b), the payoff to expect after both seats' actions. Averaged over the other seat's mix, it
gives every legal action an advantage A, and the policy π climbs

    Σₐ π(a|s) A(s, a) − α KL(π ‖ magnet) + β entropy(π)

which is magnetic mirror descent (Sokota et al., 2023). The critic's targets are those of Retrace (Munos et al., 2016).
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from flyer_agents.config import Config
from flyer_agents.learners import networks
from flyer_agents.learners.base import Learner, Stage, nested, part
from flyer_agents.learners.positions import Positions, positions_of
from flyer_agents.learners.two_seat_network import Judgement, TwoSeatNetwork
from flyer_agents.run_folder import Tensors
from flyer_env.envs.batch import Batch
from flyer_env.games.base import Game
from flyer_env.opponents import SavedAgent


class Moves(NamedTuple):
    """One step of every game. A *move* is one deciding seat's action in one game."""

    positions: Positions
    actions: Tensor
    """By move."""
    values: Tensor
    """By game, as are the rest, and for the first seat: what the critic expected before the actions."""
    action_values: Tensor
    """What it expected after them."""
    likeness: Tensor
    """How much likelier the policy was to take these actions than exploring play was, up to 1."""
    rewards: Tensor
    ended: Tensor


class SelfPlay(Learner):
    def __init__(self, config: Config, games: Sequence[Game[Any]]) -> None:
        super().__init__(config, games)
        self.device = networks.device_for(config)
        self.network = TwoSeatNetwork(games[0], config.hidden, config.seed).to(self.device)
        self.magnet = networks.Magnet(self.network, config.magnet_rate)
        self.optimizer = torch.optim.Adam(self.network.parameters(), betas=(config.momentum, 0.999), fused=True)
        self.batch = self._batch()

    def _batch(self) -> Any:
        return Batch(self.games, self.config.num_envs, exploring_starts=self.config.exploring_starts)

    def learn(self, stage: Stage) -> None:
        config, generator = self.config, np.random.default_rng(stage.seed)
        torch.manual_seed(stage.seed)
        positions = positions_of(self.batch.reset(seed=stage.seed), self.network.wiring, self.device)
        for update in stage.updates:
            played = []
            for _ in range(-(-config.steps_per_update // config.num_envs)):
                moves, positions = self._play(positions)
                played.append(moves)
            targets = self._targets(played, positions)
            shrinkage = stage.shrinkage(update, config.decay)
            self.optimizer.param_groups[0]["lr"] = config.learning_rate * shrinkage
            for index in generator.permutation(len(played)):
                self.optimizer.zero_grad()
                self._loss(played[index], targets[index], config.entropy * shrinkage).backward()
                self.optimizer.step()
            self.magnet.follow()

    @torch.no_grad()
    def _play(self, positions: Positions) -> tuple[Moves, Positions]:
        judged: Judgement = self.network(positions)
        evenly = positions.legal / positions.legal.sum(dim=1, keepdim=True)
        exploring = torch.lerp(judged.chances, evenly, self.config.exploration)
        bounds = exploring.cumsum(dim=1).index_select(0, positions.rows)
        actions = torch.searchsorted(bounds, (1 - torch.rand_like(bounds[:, -1:])) * bounds[:, -1:])[:, 0]
        step = self.batch.step(positions.actions(actions))
        likeness = positions.chosen(judged.chances / exploring, actions).clamp(max=1)
        moves = Moves(
            positions,
            actions,
            positions.for_first_seat(judged.values.index_select(0, positions.rows)),
            positions.for_first_seat(judged.after(positions, actions)),
            positions.product(likeness),
            torch.tensor(step.rewards[:, 0], dtype=torch.float32, device=self.device),
            torch.tensor(step.ended, device=self.device),
        )
        return moves, positions_of(step, self.network.wiring, self.device)

    @torch.no_grad()
    def _targets(self, played: list[Moves], last: Positions) -> list[Tensor]:
        """What each step's actions turned out to be worth: the next state's value, and a share of later surprises."""
        following, targets = last.for_first_seat(self.network(last).values[last.rows]), list[Tensor]()
        for moves in reversed(played):
            targets.insert(0, torch.where(moves.ended, moves.rewards, following))
            following = moves.values + self.config.trace * moves.likeness * (targets[0] - moves.action_values)
        return targets

    def _loss(self, moves: Moves, targets: Tensor, entropy: float) -> Tensor:
        config, positions = self.config, moves.positions
        judged: Judgement = self.network(positions)
        surprises = positions.for_movers(targets) - judged.after(positions, moves.actions)
        with torch.no_grad():
            gains = judged.advantages - entropy * judged.logs
            if config.magnet_weight:
                gains += config.magnet_weight * (self.magnet.copy(positions).logs - judged.logs)
        climb = positions.counts @ (judged.chances * gains).sum(dim=1)
        # What the critic missed of an action's worth reaches the policy too, so that its errors do not mislead for long.
        climb += config.sampled_share * surprises.detach() @ positions.chosen(judged.logs, moves.actions)
        import os
        return (surprises.square().sum() / 2 - float(os.environ.get("PW", 1)) * climb) / len(surprises)

    def agent(self) -> SavedAgent:
        weights = {name: networks.as_array(tensor) for name, tensor in self.network.weights.items()}
        return SavedAgent.of_actor_critic(weights, self.config.hidden, self.games[0], self._title)

    def state(self) -> Tensors:
        return nested(
            network=networks.weights_of(self.network),
            magnet=networks.weights_of(self.magnet.copy),
            adam=networks.moments_of(self.optimizer),
        )

    def restore(self, state: Tensors) -> None:
        networks.load_weights(self.network, part(state, "network"))
        networks.load_weights(self.magnet.copy, part(state, "magnet"))
        networks.load_moments(self.optimizer, part(state, "adam"))
