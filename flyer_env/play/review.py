"""What each of a player's decisions in a finished game cost, by the game's exact solution."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from flyer_env.games.base import Actions, Game
from flyer_env.opponents.lookahead import Lookahead

Turns = Sequence[tuple[Any, Actions]]
"""Each state of a game, with the actions that were played in it."""

NEGLIGIBLE = 0.0005


class Grade(NamedTuple):
    """One decision. The dicts are by legal action, and payoffs are the player's."""

    step: int
    mix: dict[int, float]
    values: dict[int, float]
    best: int
    cost: float
    error: float | None = None
    """The standard error of an estimated cost."""
    hindsight: dict[int, float] | None = None
    """The values against the action that the opponent took."""


class Account(NamedTuple):
    """payoff = value − cost + gifts + guesses + dice."""

    value: float
    cost: float
    gifts: float
    guesses: float
    dice: float


def exact_review(game: Game[Any], turns: Turns, seat: int, payoff: float) -> tuple[Account, list[Grade]]:
    solved, grades, values = Lookahead(game, whole_game=True).solved, [], []
    gifts = guesses = cells = 0.0
    for step, (state, actions) in enumerate(turns):
        matrix, mixes = solved[state]
        matrix, legal = -matrix.T if seat else matrix, game.legal_actions(state, seat)
        own, reply = legal.index(actions[seat]), game.legal_actions(state, 1 - seat).index(actions[1 - seat])
        worth = matrix @ mixes[1 - seat]
        value, cell = float(mixes[seat] @ worth), float(matrix[own, reply])
        cost, gift = max(0.0, value - float(worth[own])), max(0.0, float(mixes[seat] @ matrix[:, reply]) - value)
        gifts, guesses, cells = gifts + gift, guesses + cell - (value - cost + gift), cells + cell
        values.append(value)
        if len(legal) > 1:
            mix, worths, hindsight = (
                dict(zip(legal, row.tolist(), strict=True)) for row in (mixes[seat], worth, matrix[:, reply])
            )
            grades.append(Grade(step, mix, worths, max(mix, key=mix.__getitem__), cost, None, hindsight))
    dice = sum(values[1:]) + payoff - cells
    return Account(values[0], sum(grade.cost for grade in grades), gifts, guesses, dice), grades
