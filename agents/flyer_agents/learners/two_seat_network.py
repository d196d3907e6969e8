"""The actor-critic in torch, with the critic of both seats' actions that only training needs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from flyer_agents.learners.positions import PICKS, Positions
from flyer_env.opponents import actor_critic
from flyer_env.opponents.actor_critic import POLICY, Features
from flyer_env.opponents.wiring import Vocabulary

ADVANTAGE, PAIRS = "advantage", "pairs"
PACES = {f"{POLICY}.hints": 4.0, POLICY: 0.25, ADVANTAGE: 0.1, PAIRS: 0.1, "": 1.0}
"""Multiples of the learning rate, by how a name begins. Left to race, a liking for some kinds of action hardens before
the hints are understood. Advantages are about a tenth as large as values."""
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

    def outlook(self, positions: Positions) -> Tensor:
        """By game: the payoff that the first seat can expect."""
        return positions.for_first_seat(self.values.detach().index_select(0, positions.rows))

    def after(self, positions: Positions, moves: Tensor) -> Tensor:
        """Q of each move."""
        own = moves.index_select(0, positions.picks).clamp(max=PICKS - 1)
        cells = (positions.rows.index_select(0, positions.picks) * PICKS + own) * PICKS + _swapped(own)
        rest = self.together.flatten().index_select(0, cells)
        return positions.chosen(self.alone, moves).scatter_add(0, positions.picks, rest)


def _swapped(pairs: Tensor) -> Tensor:
    """Each seat's entry in the place of the other's."""
    return torch.unflatten(pairs, 0, (-1, 2)).flip(1).flatten(0, 1)


class TwoSeatNetwork(nn.Module):
    """It starts as the uniform policy, and expects nothing."""

    def __init__(self, names: Vocabulary, hidden: Sequence[int], seed: int) -> None:
        super().__init__()
        shapes = actor_critic.shapes_of(names, hidden, (POLICY, ADVANTAGE))
        shapes |= {PAIRS: (hidden[-1], PICKS**2), f"{PAIRS}.bias": (PICKS**2,)}
        self.weights, generator = dict[str, nn.Parameter](), torch.Generator().manual_seed(seed)
        for name, shape in shapes.items():
            weights = torch.zeros(shape)
            if weights.dim() > 1 and not name.startswith((POLICY, ADVANTAGE, PAIRS, "value")):
                weights.normal_(0, len(weights) ** -0.5, generator=generator)
            self.weights[name] = nn.Parameter(weights)
            self.register_parameter(name.replace(".", " "), self.weights[name])

    def by_pace(self) -> list[dict[str, Any]]:
        """An optimizer's groups."""
        groups: dict[str, list[Tensor]] = {}
        for name, weights in self.weights.items():
            groups.setdefault(next(filter(name.startswith, PACES), ""), []).append(weights)
        return [{"params": weights, "pace": PACES[start]} for start, weights in groups.items()]

    def policy(self, positions: Positions) -> Tensor:
        """The chances alone, which are all that play needs."""
        return self._logits(actor_critic.features(self.weights, positions.inputs, torch.relu), positions).softmax(dim=1)

    def forward(self, positions: Positions) -> Judgement:
        weights, legal, hidden = self.weights, positions.legal, positions.hidden
        seen = actor_critic.features(weights, positions.inputs, torch.relu)
        logits = self._logits(seen, positions)
        chances = logits.softmax(dim=1)
        mix = chances.detach()
        own, values = self._scores(ADVANTAGE, seen, positions), actor_critic.value(weights, seen, positions.inputs)
        together = actor_critic.linear(weights, PAIRS, seen.whole).view(-1, PICKS, PICKS)
        places = torch.arange(legal.shape[1], device=legal.device).clamp(max=PICKS - 1)
        other_mix = _swapped(mix.new_zeros(len(hidden), PICKS).index_add_(1, places, mix[hidden]))
        expected = own.index_add(0, hidden, (together[hidden] * other_mix[:, None]).sum(dim=2)[:, places])
        # Centred, so that the value alone is what the mixes can expect. A saved agent keeps no other part of Q.
        mean = (mix * expected).sum(dim=1, keepdim=True)
        alone = own + (values[:, None] - mean)
        return Judgement(logits.log_softmax(dim=1), chances, values, (expected - mean).detach(), alone, together)

    def _logits(self, seen: Features, positions: Positions) -> Tensor:
        return self._scores(POLICY, seen, positions) + _ILLEGAL * (positions.legal - 1)

    def _scores(self, head: str, seen: Features, positions: Positions) -> Tensor:
        scores: Tensor = actor_critic.scores(self.weights, head, seen, positions.inputs, positions.links, torch)
        return scores.gather(1, positions.options)
