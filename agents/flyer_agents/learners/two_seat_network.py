"""The actor-critic in torch, with the critic of both seats' actions that only training needs."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from flyer_agents.learners.positions import PICKS, Positions
from flyer_env.games.base import Game
from flyer_env.opponents import actor_critic
from flyer_env.opponents.actor_critic import POLICY, Features
from flyer_env.opponents.wiring import Links, wiring_of

ADVANTAGE, PAIRS = "advantage", "pairs"
_ILLEGAL = 1e4


class Judgement(NamedTuple):
    """By row, for the seat that decides in it."""

    logs: Tensor
    chances: Tensor
    values: Tensor
    advantages: Tensor
    """By option, against the other seat's mix."""
    alone: Tensor
    """By option: the part of Q that does not depend on the other seat's."""
    together: Tensor
    """By row and both seats' picks: the rest of Q, where the row is hidden."""

    def after(self, positions: Positions, moves: Tensor) -> Tensor:
        """Q of each move."""
        own = moves.index_select(0, positions.picks).clamp(max=PICKS - 1)
        cells = (positions.rows.index_select(0, positions.picks) * PICKS + own) * PICKS + _swapped(own)
        rest = self.together.flatten().index_select(0, cells)
        return positions.chosen(self.alone, moves).scatter_add(0, positions.picks, rest)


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
        weights, legal, hidden = self.weights, positions.legal, positions.hidden
        seen = actor_critic.features(weights, positions.inputs, torch.relu)
        import os
        logits = self._scores(POLICY, seen, positions) * float(os.environ.get("LS", 1)) + _ILLEGAL * (legal - 1)
        chances = logits.softmax(dim=1)
        mix = chances.detach()
        own = self._scores(ADVANTAGE, seen, positions) * float(os.environ.get("AS", 0.1))
        alone = own + (actor_critic.value(weights, seen) - (mix * own).sum(dim=1))[:, None]
        together = actor_critic.linear(weights, PAIRS, seen.whole).view(-1, PICKS, PICKS)* float(os.environ.get("AS", 0.1))
        with torch.no_grad():
            places = torch.arange(legal.shape[1], device=legal.device).clamp(max=PICKS - 1)
            other_mix = _swapped(mix.new_zeros(len(hidden), PICKS).index_add_(1, places, mix[hidden]))
            expected = alone.index_add(0, hidden, (together[hidden] * other_mix[:, None]).sum(dim=2)[:, places])
            values = (mix * expected).sum(dim=1)
        return Judgement(logits.log_softmax(dim=1), chances, values, expected - values[:, None], alone, together)

    def _scores(self, head: str, seen: Features, positions: Positions) -> Tensor:
        kinds, hints, rows = self.wiring.links
        tensor = partial(torch.as_tensor, device=positions.legal.device)
        links = Links(tensor(kinds), tensor(hints), {block: tensor(link) for block, link in rows.items()})
        scores: Tensor = actor_critic.scores(self.weights, head, seen, positions.inputs, links, torch)
        return scores.gather(1, positions.options)
