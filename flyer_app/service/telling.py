"""What a front end is told of a step and of a position, whether or not they belong to a match."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from flyer_app.duels import duellists, scene_of
from flyer_app.service import schemas
from flyer_app.service.decision import Choice, action_label, open_decision
from flyer_app.service.schemas.matches import Situation, Step
from flyer_app.table import board_of, position_of
from flyer_env.dice import Event
from flyer_env.games.base import Actions, Game
from flyer_env.play.events import public_events


def told_step(game: Game[Any], seat: int, state: Any, actions: Actions, events: Sequence[Event], result: Any) -> Step:
    names = game.action_names(state, actions)
    return Step(
        state=game.public_state(state),
        actions=names,
        labels={each: action_label(game, state, n, actions[n]) for n, each in enumerate(game.seats)},
        indices=dict(zip(game.seats, actions, strict=True)),
        reveal=None,
        narration=game.narrate(events),
        events=[schemas.Event(**event) for event in public_events(game, events)],
        result=game.public_state(result),
        scene=scene_of(game, result),
        position=position_of(game, result),
    )


def situation(game: Game[Any], state: Any, seat: int) -> Situation:
    over = game.is_over(state)
    decision = (
        None if over or list(game.legal_actions(state, seat)) == [game.wait] else open_decision(game, state, seat)
    )
    return Situation(
        title=game.title,
        seats=list(game.seats),
        seat=game.seats[seat],
        flyers=[flyer.model_dump(mode="json") for flyer in duellists(game)],
        state=game.public_state(state),
        opening=scene_of(game, game.start()),
        board=board_of(game),
        position=position_of(game, state),
        over=over,
        choices=list[Choice](decision.choices if decision else ()),
        decision=decision,
    )
