"""Matches against the server."""

from http import HTTPStatus
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import Response

from flyer_app.service import match
from flyer_app.service.loading import Setup
from flyer_app.service.refusal import Refusal
from flyer_app.service.schemas.matches import MatchRequest, MatchView, MoveRequest
from flyer_app.service.stores import Matches
from flyer_app.service.workers import Topic, Workers

_PNG, _BYTES = "image/png", "application/octet-stream"
"""Generators of clients know only the second."""


def add_routes(api: APIRouter, workers: Workers, matches: Matches) -> None:
    @api.post("/v1/matches", status_code=HTTPStatus.CREATED, tags=["Matches"])
    async def open_match(request: MatchRequest) -> MatchView:
        """Begin a series of games. The server plays up to your first decision, and commits to its own action there."""
        setup = Setup.of(request)
        topic = Topic(setup, request.opponent)
        progress = await workers.run(topic, match.begin, setup, request.seat, request.opponent, request.seed)
        matches.add(progress)
        return progress.view

    @api.get("/v1/matches/{match_id}", tags=["Matches"])
    async def show_match(match_id: str) -> MatchView:
        """The last answer again."""
        return matches[match_id].view

    @api.post("/v1/matches/{match_id}/moves", tags=["Matches"])
    async def move(match_id: str, request: MoveRequest) -> MatchView:
        """Play your action. The server reveals its own, and plays up to your next decision."""
        before = matches[match_id]
        if before.view.over:
            raise Refusal("action", "the game is over; start the next one", HTTPStatus.CONFLICT)
        if request.commitment not in (None, before.view.commitment):
            raise Refusal("commitment", "that is not the decision which is open now", HTTPStatus.CONFLICT)
        after = await workers.run(before.match.topic, match.move, before.match, request.action, request.then)
        matches.replace(before, after)
        return after.view

    @api.post("/v1/matches/{match_id}/games", tags=["Matches"])
    async def next_game(match_id: str) -> MatchView:
        """Begin the next game. An opponent with a memory keeps what it has learned."""
        await matches.finished(match_id)
        before, most = matches[match_id], workers.limits.games_in_match
        if len(before.view.payoffs) >= most:
            raise Refusal("match_id", f"a match holds at most {most} games; open another", HTTPStatus.CONFLICT)
        after = await workers.run(before.match.topic, match.next_game, before.match)
        matches.replace(before, after)
        return after.view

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
        matches.close(match_id)
