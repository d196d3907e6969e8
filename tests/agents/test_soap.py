"""The optimizer of self-play."""

import torch

from flyer_agents.learners.soap import Soap


def error_left(make_optimizer, steps=400):
    """Of a linear fit to inputs that are nearly copies of each other, where the answer lies in their differences."""
    generator = torch.Generator().manual_seed(0)
    mixing, answer = torch.ones(8, 8) + 0.4 * torch.eye(8), torch.randn(8, 3, generator=generator)
    weights = torch.zeros(8, 3, requires_grad=True)
    optimizer = make_optimizer([{"params": [weights]}])
    for step in range(steps):
        optimizer.param_groups[0]["lr"] = 0.05 * (1 - step / steps)
        optimizer.zero_grad()
        (torch.randn(64, 8, generator=generator) @ mixing @ (weights - answer)).square().mean().backward()
        optimizer.step()
    return float((weights.detach() - answer).norm() / answer.norm())


def test_it_learns_from_correlated_inputs_sooner_than_adam():
    assert 3 * error_left(lambda groups: Soap(groups, 0.9)) < error_left(torch.optim.Adam) < 0.5
