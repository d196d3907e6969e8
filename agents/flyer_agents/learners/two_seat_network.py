"""The actor-critic in torch, with the critic of both seats' actions that only training needs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from flyer_agents.learners.positions import Positions
from flyer_env.games.base import Game
from flyer_env.opponents import actor_critic
from flyer_env.opponents.actor_critic import POLICY
from flyer_env.opponents.wiring import Links, wiring_of

ADVANTAGE, PAIRS = "advantage", "pairs"
PICKS = 4
"""The critic tells so many options apart in a pair of hidden picks. Any more share the last one's place."""
_ILLEGAL = 60.0
"""Taken from a logit. It leaves no chance to speak of, and no number so small that the processor slows."""


class Judgement(NamedTuple):
    """By row, for the seat that decides in it."""

    logs: Tensor
    chances: Tensor
    values: Tensor
    advantages: Tensor
    """By action, against the other seat's mix."""
    alone: Tensor
    """By action: the part of Q that does not depend on the other seat's."""
    together: Tensor
    """By hidden row, and by the places of both seats' picks: the rest of Q."""
    places: Tensor
    """By hidden row and action."""

    def after(self, positions: Positions, actions: Tensor) -> Tensor:
        """Q of each move."""
        expected = self.alone.flatten().index_select(0, positions.rows * self.alone.shape[1] + actions)
        moves = (positions.deciders[positions.games] > 1).nonzero()[:, 0]
        rows = torch.searchsorted(positions.hidden, positions.rows[moves])
        own = self.places[rows, actions[moves]]
        cells = (rows * PICKS + own) * PICKS + _swapped(own)
        return expected.index_add(0, moves, self.together.flatten().index_select(0, cells))


def _swapped(pairs: Tensor) -> Tensor:
    """Each seat's entry in the place of the other's."""
    return pairs.unflatten(0, (-1, 2)).flip(1).flatten(0, 1)


class TwoSeatNetwork(nn.Module):
    """It starts as the uniform policy, and expects nothing."""

    def __init__(self, game: Game[Any], hidden: Sequence[int], seed: int) -> None:
        super().__init__()
        self.wiring, generator = wiring_of(game), torch.Generator().manual_seed(seed)
        axes = actor_critic.axes_of(self.wiring.vocabulary, hidden, (POLICY, ADVANTAGE))
        axes |= {PAIRS: (hidden[-1], PICKS**2), f"{PAIRS}.bias": (PICKS**2,)}
        self.weights = {}
        for name, each in axes.items():
            weights = torch.zeros(actor_critic.shape_of(each))
            if weights.dim() > 1 and not name.startswith((POLICY, ADVANTAGE, PAIRS, "value")):
                weights.normal_(0, len(weights) ** -0.5, generator=generator)
            self.weights[name] = nn.Parameter(weights)
            self.register_parameter(name.replace(".", " "), self.weights[name])

    def forward(self, positions: Positions) -> Judgement:
        weights, inputs, masks, hidden = self.weights, positions.inputs, positions.masks, positions.hidden
        kinds, hints, rows = self.wiring.links
        links = Links(masks.new_tensor(kinds), masks.new_tensor(hints), {b: masks.new_tensor(rows[b]) for b in rows})
        seen = actor_critic.features(weights, inputs, torch.relu)
        import os
        logits = actor_critic.scores(weights, POLICY, seen, inputs, links) * float(os.environ.get("LS", 1))
        logs = (logits + _ILLEGAL * (masks - 1)).log_softmax(dim=1)
        chances = logs.exp() * masks
        mix = chances.detach()
        own = actor_critic.scores(weights, ADVANTAGE, seen, inputs, links) * float(os.environ.get("AS", 0.1))
        alone = own + (actor_critic.value(weights, seen) - (mix * own).sum(dim=1))[:, None]
        together = actor_critic.linear(weights, PAIRS, seen.whole[hidden]).view(-1, PICKS, PICKS)* float(os.environ.get("AS", 0.1))
        with torch.no_grad():
            places = (masks[hidden].cumsum(dim=1).long() - 1).clamp(0, PICKS - 1)
            other_mix = _swapped(together.new_zeros(len(hidden), PICKS).scatter_add_(1, places, mix[hidden]))
            expected = alone.index_add(0, hidden, (together * other_mix[:, None]).sum(dim=2).gather(1, places))
            values = (mix * expected).sum(dim=1)
        return Judgement(logs, chances, values, expected - values[:, None], alone, together, places)
