"""A finished game beside the equilibrium: what each decision cost, and what was luck."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from flyer_app.phrases import label, situation
from flyer_app.service.loading import game_of
from flyer_app.service.record import Match, Turn
from flyer_app.service.refusal import blaming
from flyer_app.service.schemas.review import Decision, Option, Review
from flyer_env.exact import Solution, solution_of


class _Moment:
    """One step's table from the player's side: rows are the player's actions, and payoffs are the player's."""

    def __init__(self, solution: Solution, turn: Turn, seat: int) -> None:
        table = solution.table(solution.graph.node(turn.state))
        mixes = table.row, table.column
        self.state, self.names, self.replies = table.state, table.picks[seat], table.picks[1 - seat]
        self.matrix = -table.matrix.T if seat else table.matrix
        self.value = -table.value if seat else table.value
        self.mix, self.action_values = mixes[seat], self.matrix @ mixes[1 - seat]
        self.own, self.reply = (
            solution.graph.legal(table.node, each).tolist().index(turn.actions[each]) for each in (seat, 1 - seat)
        )
        self.cell = float(self.matrix[self.own, self.reply])
        self.cost = max(0.0, self.value - float(self.action_values[self.own]))
        self.gift = max(0.0, float(self.mix @ self.matrix[:, self.reply]) - self.value)
        self.guess = self.cell - (self.value - self.cost + self.gift)

    def decision(self) -> Decision:
        rows: zip[Any] = zip(self.names, self.mix, self.action_values, self.matrix[:, self.reply], strict=True)
        return Decision(
            state=self.state,
            situation=situation(self.state),
            action=self.names[self.own],
            reply=label(self.replies[self.reply]) if len(self.replies) > 1 else None,
            cost=self.cost,
            options=[
                Option(action=name, label=label(name), nash=chance, value=value, hindsight=hindsight)
                for name, chance, value, hindsight in rows
            ],
        )


def review(match: Match) -> Review:
    with blaming("game"):
        solution = solution_of(game_of(match.setup))
    return review_of(solution, match.turns, match.seat, match.payoffs[-1])


def review_of(solution: Solution, turns: Sequence[Turn], seat: int, payoff: float) -> Review:
    moments = [_Moment(solution, turn, seat) for turn in turns]
    values = [*(moment.value for moment in moments), payoff]
    return Review(
        value=values[0],
        cost=sum(moment.cost for moment in moments),
        gifts=sum(moment.gift for moment in moments),
        guesses=sum(moment.guess for moment in moments),
        dice=sum(after - moment.cell for moment, after in zip(moments, values[1:], strict=True)),
        payoff=values[-1],
        decisions=[moment.decision() for moment in moments if len(moment.names) > 1],
    )
