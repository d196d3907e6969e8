"""SOAP (Vyas et al., 2024): Adam, along the principal axes of each matrix's gradients.

An observation's numbers are correlated, and the telling ones are often the smallest. Plain Adam learns those last.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

STEPS_A_SAMPLE, STEPS_A_TURN, FIRST_TURN = 4, 80, 20
"""How often a gradient joins the covariances, how often the axes are turned to follow them, and when that begins."""
_COVARIANCE_KEPT, _SQUARES_KEPT = 0.98, 0.99
_SIDES = "rows", "columns"


class Soap(torch.optim.Optimizer):
    def __init__(self, groups: Iterable[dict[str, Any]], momentum: float) -> None:
        super().__init__(groups, {"lr": 0.0})
        self.momentum = momentum

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        for group in self.param_groups:
            for weights in group["params"]:
                if weights.grad is not None and weights.numel():
                    self._step(weights, weights.grad, group["lr"])

    def _step(self, weights: Tensor, gradient: Tensor, rate: float) -> None:
        state = self.state[weights]
        if not state:
            state |= _at_start(weights)
        count = int(state["step"].add_(1))
        if is_matrix := weights.dim() == 2:
            if count % STEPS_A_SAMPLE == 0:
                for side, signal in zip(_SIDES, (gradient, gradient.T), strict=True):
                    state[f"covariance of {side}"].addmm_(signal, signal.T, beta=_COVARIANCE_KEPT)
            if count % STEPS_A_TURN == FIRST_TURN:
                _turn(state)
            gradient = state["rows"].T @ gradient @ state["columns"]
        mean = state["mean"].lerp_(gradient, 1 - self.momentum)
        change = mean / state["squares"].lerp_(gradient * gradient, 1 - _SQUARES_KEPT).sqrt().add_(1e-8)
        if is_matrix:
            change = state["rows"] @ change @ state["columns"].T
        weights.sub_(change, alpha=rate * (1 - _SQUARES_KEPT**count) ** 0.5 / (1 - self.momentum**count))


def _at_start(weights: Tensor) -> dict[str, Tensor]:
    state = {"step": torch.zeros(()), "mean": torch.zeros_like(weights), "squares": torch.zeros_like(weights)}
    for side, size in zip(_SIDES, weights.shape, strict=True) if weights.dim() == 2 else ():
        state[side] = torch.eye(size, device=weights.device)
        state[f"covariance of {side}"] = weights.new_zeros(size, size)
    return state


def _turn(state: dict[str, Tensor]) -> None:
    """Find the axes again, and carry Adam's moments over to them."""
    rows, columns = (torch.linalg.eigh(state[f"covariance of {side}"].double())[1].float() for side in _SIDES)
    left, right = rows.T @ state["rows"], state["columns"].T @ columns
    state["mean"], state["squares"] = left @ state["mean"] @ right, left.square() @ state["squares"] @ right.square()
    state["rows"], state["columns"] = rows.contiguous(), columns.contiguous()
