"""The review of a finished game, in words: which decisions cost most, and what was luck."""

from __future__ import annotations

import time
from collections.abc import Sequence
from typing import Any

from flyer_app.duels import asker_in
from flyer_app.phrases import label
from flyer_app.service.loading import game_of, ready_agent
from flyer_app.service.record import Match
from flyer_app.service.refusal import Refusal
from flyer_app.service.schemas.review import Decision, Option, Review
from flyer_app.table import label_of, reader_of
from flyer_env.errors import TooLargeError
from flyer_env.exact import is_solvable, solver_of
from flyer_env.games.base import Game
from flyer_env.planning.review import SearchReview
from flyer_env.play.review import NEGLIGIBLE, Account, Grade, Turns, exact_review

MOST_NAMED = 3
_SECONDS_A_JOB = 2.0


def review(match: Match, so_far: SearchReview | None, solve_seconds: float) -> tuple[Review, SearchReview | None]:
    """An exact review is whole at once. A search is only set up, and then goes on from `so_far` a little at a time."""
    game, turns, seat, payoff = game_of(match.setup), match.turns, match.seat, match.payoffs[-1]
    if so_far is None and _is_solved(match, solve_seconds):
        return exact_review_of(game, turns, seat, payoff), None
    search, end = so_far or SearchReview.of(game, turns, seat), time.monotonic() + _SECONDS_A_JOB
    while so_far and search.progress < 1 and time.monotonic() < end:
        search.look_further(game, turns)
    found = _worded(game, turns, seat, payoff, search.mistakes, None)
    return found.model_copy(update={"progress": search.progress, "decisions_made": len(search.steps)}), search


def _is_solved(match: Match, solve_seconds: float) -> bool:
    """A solve's time is only estimated, so one that the match has not needed must fit the limit with room to spare."""
    game = game_of(match.setup)
    try:
        if not is_solvable(game):
            if match.opponent != "nash" and solver_of(game).needs().seconds > solve_seconds / 2:
                return False
            ready_agent(match.setup, "nash", "game")
    except (TooLargeError, Refusal):
        return False
    return True


def exact_review_of(game: Game[Any], turns: Turns, seat: int, payoff: float) -> Review:
    account, grades = exact_review(game, turns, seat, payoff)
    return _worded(game, turns, seat, payoff, grades, account)


def _worded(
    game: Game[Any], turns: Turns, seat: int, payoff: float, grades: Sequence[Grade], account: Account | None
) -> Review:
    decisions, costliest = [_decision(game, turns, seat, grade) for grade in grades], dict[str, int]()
    for index, decision in sorted(enumerate(decisions), key=lambda each: -each[1].cost):
        if decision.cost >= NEGLIGIBLE:
            costliest.setdefault(decision.situation, index)  # the parts of one move share a title
    parts = account._asdict() if account else dict.fromkeys(Account._fields) | {"cost": sum(g.cost for g in grades)}
    return Review(
        method="exact" if account else "search",
        progress=1,
        payoff=payoff,
        decisions_made=len(grades),
        decisions=decisions,
        costliest=list(costliest.values())[:MOST_NAMED],
        **parts,
    )


def _words(game: Game[Any], state: Any, seat: int, names: dict[int, str]) -> tuple[str, dict[int, str]]:
    """A decision's title, and each action's label."""
    if asker := asker_in(game, state):
        return asker.title(seat), {action: asker.label(action, name) for action, name in names.items()}
    reader = reader_of(game)
    assert reader
    labels = {action: label_of(reader, state, seat, action) for action in names}
    return f"Turn {max(1, state.turn)}: {reader.question(state, seat)}", labels


def _decision(game: Game[Any], turns: Turns, seat: int, grade: Grade) -> Decision:
    state, actions = turns[grade.step]
    names = {action: game.action_name(state, seat, action) for action in grade.values}
    both_chose = len(game.legal_actions(state, 1 - seat)) > 1
    title, labels = _words(game, state, seat, names)
    return Decision(
        step=grade.step,
        state=game.public_state(state),
        situation=title,
        action=names[actions[seat]],
        best=names[grade.best],
        reply=label(game.action_name(state, 1 - seat, actions[1 - seat])) if both_chose else None,
        cost=grade.cost,
        standard_error=grade.error,
        options=[
            Option(
                action=name,
                label=labels[action],
                nash=grade.mix[action],
                value=grade.values[action],
                hindsight=grade.hindsight[action] if grade.hindsight else None,
            )
            for action, name in names.items()
        ],
    )
