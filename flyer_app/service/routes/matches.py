"""Matches against the server. Answers leave the worker as JSON, and are stored and sent without being parsed."""

import json
from collections.abc import Callable
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import APIRouter, Path, Query, Request
from fastapi.responses import Response

from flyer_app.service import match
from flyer_app.service.database import Matches
from flyer_app.service.loading import Setup
from flyer_app.service.refusal import Refusal
from flyer_app.service.schemas import Name
from flyer_app.service.schemas.matches import MatchEntry, MatchRequest, MatchView, MoveRequest, PlayedGame
from flyer_app.service.workers import Topic, Workers

_JSON, _PNG, _BYTES = "application/json", "image/png", "application/octet-stream"
"""For a picture, generators of clients know only the last."""
_MOST_LISTED = 100


def add_routes(api: APIRouter, workers: Workers, matches: Matches) -> None:
    async def play(topic: Topic, job: Callable[..., match.Progress], *args: Any, status: int = 200) -> Response:
        packed, view = await workers.run(topic, match.packed, job, *args)
        await matches.save(packed)
        return Response(view, status, media_type=_JSON)

    @api.post("/v1/matches", status_code=HTTPStatus.CREATED, response_model=MatchView, tags=["Matches"])
    async def open_match(request: MatchRequest) -> Response:
        """Begin a series of games. The server plays up to your first decision, and commits to its own action there."""
        setup = Setup.of(request)
        topic, opening = Topic(setup, request.opponent), (setup, request.seat, request.opponent, request.seed)
        return await play(topic, match.begin, *opening, status=HTTPStatus.CREATED)

    @api.get("/v1/matches", tags=["Matches"])
    async def list_matches(
        ids: Annotated[list[Name], Query(alias="id", default_factory=list, max_length=_MOST_LISTED)],
    ) -> list[MatchEntry]:
        """Those of these matches that are still kept, the latest first. Others' ids are never given away."""
        return await matches.entries(ids)

    @api.get("/v1/matches/{match_id}", response_model=MatchView, tags=["Matches"])
    async def show_match(match_id: str) -> Response:
        """The last answer again."""
        return Response(await matches.view(match_id), media_type=_JSON)

    @api.post("/v1/matches/{match_id}/moves", response_model=MatchView, tags=["Matches"])
    async def move(match_id: str, request: MoveRequest) -> Response:
        """Play your action. The server reveals its own, and plays up to your next decision."""
        before = await matches.to_play(match_id)
        if before.sealed is None:
            raise Refusal("action", "the game is over; start the next one", HTTPStatus.CONFLICT)
        if request.commitment not in (None, before.sealed.commitment):
            raise Refusal("commitment", "that is not the decision which is open now", HTTPStatus.CONFLICT)
        return await play(before.topic, match.move, before, request.action, request.then)

    @api.post("/v1/matches/{match_id}/games", response_model=MatchView, tags=["Matches"])
    async def next_game(match_id: str) -> Response:
        """Begin the next game. An opponent with a memory keeps what it has learned."""
        before, most = await matches.finished(match_id), workers.limits.games_in_match
        if len(before.payoffs) >= most:
            raise Refusal("match_id", f"a match holds at most {most} games; open another", HTTPStatus.CONFLICT)
        return await play(before.topic, match.next_game, before)

    @api.get("/v1/matches/{match_id}/games/{number}", response_model=PlayedGame, tags=["Matches"])
    async def replay(match_id: str, number: Annotated[int, Path(ge=1, description="The first is 1.")]) -> Response:
        """Every step of one game, or of the present one so far."""
        played = await matches.to_play(match_id)
        if number > played.game_number:
            raise Refusal("number", f"the latest game of this match is {played.game_number}", HTTPStatus.NOT_FOUND)
        payoff = json.dumps(played.payoffs[number - 1] if number <= len(played.payoffs) else None).encode()
        content = b'{"number":%d,"payoff":%s,"steps":%s}' % (number, payoff, await matches.steps(match_id, number))
        return Response(content, media_type=_JSON)

    binary = {"schema": {"type": "string", "format": "binary"}}
    png: dict[int | str, dict[str, Any]] = {200: {"content": {_PNG: binary, _BYTES: binary}}}

    @api.get("/v1/matches/{match_id}/picture", response_class=Response, responses=png, tags=["Matches"])
    async def picture(match_id: str, request: Request) -> Response:
        """The present position, as a PNG."""
        played, kind = await matches.current(match_id), _BYTES if request.headers.get("accept") == _BYTES else _PNG
        return Response(await workers.run(played.topic, match.picture, played), media_type=kind)

    @api.delete("/v1/matches/{match_id}", status_code=HTTPStatus.NO_CONTENT, tags=["Matches"])
    async def close_match(match_id: str) -> None:
        """Forget a match."""
        await matches.forget(match_id)
