"""What `adaptive` has noticed of a player, how it answers, and what that costs the player."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field

from flyer_app.duels import asker_in
from flyer_app.phrases import label
from flyer_app.study.habit import Reply, outcome_of
from flyer_env.exact import Solution, solution_of
from flyer_env.exact.arrays import Floats
from flyer_env.opponents import Agent
from flyer_env.opponents.adaptive import Adaptive, kinds_of

STANDARD_DEVIATIONS = 1.9
"""How far a count must stray from the equilibrium's. Two of two, at one chance in three, is just enough."""
LEAST_SHIFT = 0.03
MOST_HABITS = 4


class Counter(BaseModel):
    """The pick that it has come to favour in the same table."""

    label: str
    chance: float
    nash: float = Field(description="Its chance in the equilibrium.")


class Habit(BaseModel):
    topic: str = Field(description="The kind of decision.")
    label: str = Field(description="What you keep choosing.")
    times: int
    out_of: int
    nash: float = Field(description="Its chance in the equilibrium, at those decisions.")
    counter: Counter | None


class Noticed(BaseModel):
    habits: list[Habit] = Field(description="The plainest first.")
    cost: float = Field(description="If you keep choosing as you have: what its next plan wins beyond what nash would.")
    risk: float = Field(description="What you could win from that plan, over the game's value, by seeing it coming.")
    bound: float = Field(description="Its daring: the most that `risk` may be.")


def noticed_by(agent: Agent, seat: int) -> Noticed | None:
    """After a game in which the player had this seat. None for any other opponent."""
    if not isinstance(agent, Adaptive):
        return None
    agent.end_game()
    solution, seen, kinds = solution_of(agent.game), agent.sightings()[:, seat], kinds_of(agent.game)[:, seat]
    groups = [np.flatnonzero(kinds == kind) for kind in np.unique(kinds[seen.any(axis=1)])]
    as_seen = solution.policy.copy()
    for nodes in groups:
        as_seen[nodes, seat] = seen[nodes].sum(axis=0) / seen[nodes].sum()
    plan, nash = (outcome_of(solution, policy, as_seen, 1 - seat) for policy in (agent.plan(), solution.policy))
    found = [habit for nodes in groups for habit in _habit(solution, plan, nodes, seen[nodes])]
    habits = [habit for _, habit in sorted(found, key=lambda each: -each[0])[:MOST_HABITS]]
    return Noticed(habits=habits, cost=plan.gain - nash.gain, risk=plan.risk, bound=agent.bound)


def _habit(solution: Solution, plan: Reply, nodes: NDArray[np.intp], seen: Floats) -> Iterator[tuple[float, Habit]]:
    """The choice, if any, that stands out at one kind of decision, with how far it does."""
    game, seat = solution.game, 1 - plan.seat
    visits, counts, policy = seen.sum(axis=1), seen.sum(axis=0), solution.policy[nodes, seat]
    expected, node = visits @ policy, int(nodes[visits.argmax()])
    excess = (counts - expected) / np.sqrt(visits @ (policy * (1 - policy)) + 0.01)
    action, hidden = int(np.where(counts > 1.5, excess, 0).argmax()), solution.graph.simultaneous[node]
    # A choice that is made in the open gives nothing away while it is one of the best.
    if counts[action] < 1.5 or excess[action] < STANDARD_DEVIATIONS or not (hidden or expected[action] < 0.01):
        return
    state = solution.graph.states[node]
    asker, name = asker_in(game, state), game.action_name(state, seat, action)
    yield (
        float(excess[action]),
        Habit(
            topic=asker.topic() if asker else label(solution.game.public_state(state)["agenda"][0]["phase"]),
            label=asker.label(action, name) if asker else label(name),
            times=round(counts[action]),
            out_of=round(visits.sum()),
            nash=expected[action] / visits.sum(),
            counter=_counter(solution, plan, nodes, node) if hidden else None,
        ),
    )


def _counter(solution: Solution, plan: Reply, nodes: NDArray[np.intp], example: int) -> Counter | None:
    if not (reach := plan.reach[nodes]).any():
        return None
    now, before = (reach @ policy[nodes, plan.seat] / reach.sum() for policy in (plan.policy, solution.policy))
    action = int((now - before).argmax())
    name = solution.game.action_name(solution.graph.states[example], plan.seat, action)
    shifted = now[action] - before[action] >= LEAST_SHIFT
    return Counter(label=label(name), chance=now[action], nash=before[action]) if shifted else None
