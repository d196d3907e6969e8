"""Self-play for every game: one network, both seats of a batch of games, and no table of states.

The critic learns Q(s, a, b), the payoff to expect after both seats' actions. Averaged over the other seat's mix, it
gives every legal action an advantage A, and the policy π climbs

    Σₐ π(a|s) A(s, a) − α KL(π ‖ magnet) + β entropy(π)

which is magnetic mirror descent (Sokota et al., 2023). The critic's targets are those of Retrace (Munos et al., 2016).
"""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

import torch
from torch import Tensor

from flyer_agents.config import Config
from flyer_agents.learners import networks
from flyer_agents.learners.base import Learner, Stage, nested, part
from flyer_agents.learners.positions import Playing, Positions, Stepped
from flyer_agents.learners.soap import Soap
from flyer_agents.learners.two_seat_network import Judgement, TwoSeatNetwork
from flyer_agents.run_folder import Tensors
from flyer_env.envs.batch import Batch
from flyer_env.errors import InputError
from flyer_env.exact import is_solvable
from flyer_env.games.base import Game
from flyer_env.opponents import SavedAgent
from flyer_env.opponents.actor_critic import ActorCritic
from flyer_env.opponents.wiring import Wiring, vocabulary_of


class Moves(NamedTuple):
    """One step of every game. A *move* is one deciding seat's action in one game."""

    positions: Positions
    actions: Tensor
    """By move, as are their `logs` of chances."""
    logs: Tensor
    likeness: Tensor
    """By game, as are the rest: how much likelier the policy was to take these actions than exploring play, up to 1."""
    rewards: Tensor
    """The first seat's."""
    ended: Tensor


class SelfPlay(Learner):
    def __init__(self, config: Config, games: Sequence[Game[Any]], start: ActorCritic | None = None) -> None:
        """Given a `start`, it learns on from that network."""
        super().__init__(config.changed(hidden=start.hidden) if start else config, games)
        if not config.hidden:
            raise InputError("hidden: this learner needs at least one layer")
        self.device = networks.device_for(config)
        alike: dict[object, list[Game[Any]]] = {}
        for game in games:
            alike.setdefault((game.actions, game.fields), []).append(game)
        self.names = start.names if start else vocabulary_of(each[0] for each in alike.values())
        self.batches = [
            Playing(self._batch(each), Wiring(each[0], self.names), self.device, recur=is_solvable(each[0]))
            for each in alike.values()
        ]
        """Games whose spaces differ cannot share a batch."""
        self._games_by_batch = list(map(len, alike.values()))
        self.network = TwoSeatNetwork(self.names, self.config.hidden, config.seed).to(self.device)
        for name, weights in start.weights.items() if start else ():
            self.network.weights[name].data.copy_(torch.tensor(weights))
        self.magnet = networks.Magnet(self.network, config.magnet_rate)
        self.optimizer = Soap(self.network.by_pace(), config.momentum)

    def _batch(self, games: Sequence[Game[Any]]) -> Stepped:
        return Batch(games, self.config.num_envs, exploring_starts=self.config.exploring_starts)

    @property
    def steps_per_update(self) -> int:
        return self.config.batch_steps * self.config.num_envs

    def learn(self, stage: Stage) -> None:
        config = self.config
        torch.manual_seed(stage.seed)
        for games in self.batches:
            games.reset(stage.seed)
        turns = Random(stage.seed).choices(self.batches, self._games_by_batch, k=len(stage.updates))
        for update, games in zip(stage.updates, turns, strict=True):
            played = [self._play(games) for _ in range(config.batch_steps)]
            shrinkage = stage.shrinkage(update, config.decay)
            for group in self.optimizer.param_groups:
                group["lr"] = config.learning_rate * shrinkage * group["pace"]
            # Backwards in time, so that the pass that learns from a step also gives the targets of the step before.
            with torch.no_grad():
                following = self.network(games.positions).outlook(games.positions)
            for moves in reversed(played):
                following = self._learn_from(moves, following, config.entropy * shrinkage)
            self.magnet.follow()

    @torch.no_grad()
    def _play(self, games: Playing) -> Moves:
        positions = games.positions
        chances = self.network.policy(positions)
        evenly = positions.legal / positions.legal.sum(dim=1, keepdim=True)
        exploring = torch.lerp(chances, evenly, self.config.exploration)
        bounds = exploring.cumsum(dim=1).index_select(0, positions.rows)
        actions = torch.searchsorted(bounds, (1 - torch.rand_like(bounds[:, -1:])) * bounds[:, -1:])[:, 0]
        chosen = positions.chosen(chances, actions)
        likeness = (chosen / positions.chosen(exploring, actions)).clamp(max=1)
        return Moves(positions, actions, chosen.log(), positions.product(likeness), *games.step(actions))

    def _learn_from(self, moves: Moves, following: Tensor, entropy: float) -> Tensor:
        """One gradient step, given what the next positions turned out to be worth. Returns what these did."""
        config, positions = self.config, moves.positions
        judged: Judgement = self.network(positions)
        targets = torch.where(moves.ended, moves.rewards, following)
        surprises = positions.for_movers(targets) - judged.after(positions, moves.actions)
        with torch.no_grad():
            gains = judged.advantages - entropy * judged.logs
            if config.magnet_weight:
                gains += config.magnet_weight * (self.magnet.copy(positions).logs - judged.logs)
        climb = positions.counts @ (judged.chances * gains).sum(dim=1)
        # What the critic missed reaches the policy too, until the action's chance has moved far enough, as in PPO.
        logs = positions.chosen(judged.logs, moves.actions)
        missed = surprises.detach() * (surprises.sign() * (logs - moves.logs) < config.clip)
        climb += config.sampled_share * missed @ logs
        self.optimizer.zero_grad()
        ((surprises.square().sum() / 2 - climb) / len(surprises)).backward()
        self.optimizer.step()
        return judged.outlook(positions) + config.trace * moves.likeness * positions.for_first_seat(surprises.detach())

    def agent(self) -> SavedAgent:
        weights = {name: networks.as_array(tensor) for name, tensor in self.network.weights.items()}
        return SavedAgent.of_actor_critic(weights, self.names, self.config.hidden, self.games[0], self._title)

    def state(self) -> Tensors:
        return nested(
            network=networks.weights_of(self.network),
            magnet=networks.weights_of(self.magnet.copy),
            optimizer=networks.moments_of(self.optimizer),
        )

    def restore(self, state: Tensors) -> None:
        networks.load_weights(self.network, part(state, "network"))
        networks.load_weights(self.magnet.copy, part(state, "magnet"))
        networks.load_moments(self.optimizer, part(state, "optimizer"))
