"""A self-play learner to copy: one network plays both seats of a batch of games, and learns from what they are paid.

    python examples/self_play.py [GAME] [UPDATES]

It is an actor-critic with a magnet, which is a slow copy of the policy. Without that pull, self-play circles a mixed
equilibrium and never settles. `flyer train --algo self-play` adds a critic of both seats' actions, and a network that
shares its weights over units and options.
"""

from argparse import ArgumentParser
from copy import deepcopy

import numpy as np
import torch
from torch import Tensor, nn

import flyer_env
from flyer_env.games.base import Game
from flyer_env.opponents.adapters import Function

GAMES, STEPS = 1024, 8
"""An update follows this many steps of this many games."""
RATE, TRACE, ENTROPY, MAGNET_PULL, MAGNET_RATE = 2e-3, 0.8, 0.01, 0.1, 0.02


class Network(nn.Module):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self.body = nn.Sequential(nn.Linear(game.observation_size, 64), nn.ReLU(), nn.Linear(64, 64), nn.ReLU())
        self.actor, self.critic = nn.Linear(64, len(game.actions)), nn.Linear(64, 1)

    def forward(self, observations: Tensor, masks: Tensor) -> tuple[Tensor, Tensor]:
        """The log of each action's chance, and the payoff that the seat expects."""
        features = self.body(observations)
        return self.actor(features).masked_fill(masks == 0, -1e4).log_softmax(-1), self.critic(features)[..., 0]


def for_first_seat(values: Tensor, deciding: Tensor) -> Tensor:
    """Only a deciding seat sees the game, and the second seat's gain is the first's loss."""
    return (values * deciding) @ torch.tensor([1.0, -1.0]) / deciding.sum(-1)


def train(game: str, updates: int, seed: int = 0) -> Function:
    torch.manual_seed(seed)
    # A best response steers into states that good play avoids, so some games begin in those.
    games = flyer_env.make_batch(game, GAMES, seed, exploring_starts=0.3)
    network = Network(games.game)
    magnet = deepcopy(network).requires_grad_(False)
    optimizer = torch.optim.Adam(network.parameters(), RATE, betas=(0.5, 0.999))
    step = games.reset()

    for update in range(updates):
        # Play. Every array has an axis for the game and one for the seat.
        played = []
        with torch.no_grad():
            for _ in range(STEPS):
                observations, masks, deciding = map(torch.tensor, step[:3])
                logs, values = network(observations, masks)
                actions = torch.distributions.Categorical(logits=logs).sample()
                step = games.step(actions.numpy())
                paid, ended = torch.tensor(step.rewards[:, 0], dtype=torch.float32), torch.tensor(step.ended)
                played.append((observations, masks, deciding, actions, for_first_seat(values, deciding), paid, ended))
            observations, masks, deciding = map(torch.tensor, step[:3])
            following = for_first_seat(network(observations, masks)[1], deciding)

        # Learn from the last step back, since each one's return follows from the next one's.
        left = 1 - update / updates
        optimizer.param_groups[0]["lr"] = RATE * left
        for observations, masks, deciding, actions, expected, paid, ended in reversed(played):
            returns = torch.where(ended, paid, following)
            following = torch.lerp(expected, returns, TRACE)
            own_returns = torch.stack([returns, -returns], dim=1)[deciding]
            logs, values = network(observations[deciding], masks[deciding])
            taken = logs.gather(1, actions[deciding][:, None])[:, 0]
            pull = MAGNET_PULL * (magnet(observations[deciding], masks[deciding])[0] - logs) - ENTROPY * left * logs
            gain = (own_returns - values).detach() * taken + (logs.softmax(1) * pull.detach()).sum(1)
            optimizer.zero_grad()
            ((own_returns - values).square() / 2 - gain).mean().backward()
            optimizer.step()
        with torch.no_grad():
            for slow, fast in zip(magnet.parameters(), network.parameters(), strict=True):
                slow.lerp_(fast, MAGNET_RATE)

    @torch.no_grad()
    def policy(observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        """A function like this is an agent wherever one is asked for."""
        return network(torch.tensor(observations), torch.tensor(masks))[0].exp().numpy()

    return policy


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="dogfight")
    parser.add_argument("updates", nargs="?", type=int, default=400)
    game, updates = vars(parser.parse_args()).values()
    policy = train(game, updates)
    rating = flyer_env.rate({"learned": policy, "uniform": "uniform"}, game, episodes=2000, seed=0)
    print(f"It wins {rating.payoffs[0][1]:+.3f} a game from uniform play.")
    if game == "dogfight":
        print(f"Its exploitability is {flyer_env.exploitability(policy):.3f}.")
