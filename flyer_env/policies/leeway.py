"""How far a policy can stray from the equilibrium before it concedes too much."""

from __future__ import annotations

from collections.abc import Callable

from flyer_env.graph.arrays import Floats
from flyer_env.solver import Solution


def blend(safe: Floats, bold: Floats, share: float | Floats) -> Floats:
    return (1 - share) * safe + share * bold


def furthest_within(
    limit: float, solution: Solution, seat: int, policy_at: Callable[[float], Floats], halvings: int
) -> tuple[Floats, Floats]:
    """On a path from `policy_at(0)`, which must be within the limit, to `policy_at(1)`: a policy that concedes at most
    the limit in this seat, and one just beyond it that concedes more. If the end is within the limit, both are the end.
    """
    beyond = policy_at(1.0)
    if solution.concedes(beyond, seat) <= limit:
        return beyond, beyond
    within, low, high = policy_at(0.0), 0.0, 1.0
    for _ in range(halvings):
        middle = (low + high) / 2
        policy = policy_at(middle)
        if solution.concedes(policy, seat) <= limit:
            within, low = policy, middle
        else:
            beyond, high = policy, middle
    return within, beyond
