"""The API. A route's docstring is its entry in the OpenAPI document."""

import random
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any, Literal

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, JSONResponse, Response

from flyer_app.service import coach, jobs, listing, match, schemas
from flyer_app.service.loading import Setup, datasheet_of
from flyer_app.service.refusal import Refusal
from flyer_app.service.stores import Matches, Policies
from flyer_app.service.workers import Topic, Workers
from flyer_env import InputError
from flyer_env.datasheets import roster
from flyer_env.opponents import SavedAgent

_PNG, _BYTES = "image/png", "application/octet-stream"
"""Generators of clients know only the second."""


def act_routes(api: APIRouter, workers: Workers) -> None:
    known, unseeded = Policies(workers.limits.cached_policies), random.SystemRandom()

    @api.post("/v1/act", response_model=schemas.Act, tags=["Play"])
    async def act(request: schemas.ActRequest) -> Response:
        """An agent's action in one state, with the mix that it was drawn from."""
        setup = Setup.of(request)
        key = jobs.policy_key(setup, request.agent, request.seat, request.state)
        if (answer := known.get(key)) is None:
            topic = Topic(setup, request.agent)
            found = await workers.run(topic, jobs.policies, setup, request.agent, request.seat, request.state)
            known.add(found)
            answer = found[key]
        generator, policy = unseeded if request.seed is None else random.Random(request.seed), answer["policy"]
        return JSONResponse({"action": generator.choices(list(policy), list(policy.values()))[0], **answer})


def match_routes(api: APIRouter, workers: Workers) -> None:
    matches = Matches(workers.limits)

    @api.post("/v1/matches", status_code=HTTPStatus.CREATED, tags=["Matches"])
    async def open_match(request: schemas.MatchRequest) -> schemas.MatchView:
        """Begin a series of games. The server plays up to your first decision, and commits to its own action there."""
        setup = Setup.of(request)
        topic = Topic(setup, request.opponent)
        progress = await workers.run(topic, match.begin, setup, request.seat, request.opponent, request.seed)
        matches.add(progress)
        return progress.view

    @api.get("/v1/matches/{match_id}", tags=["Matches"])
    async def show_match(match_id: str) -> schemas.MatchView:
        """The last answer again."""
        return matches[match_id].view

    @api.post("/v1/matches/{match_id}/moves", tags=["Matches"])
    async def move(match_id: str, request: schemas.MoveRequest) -> schemas.MatchView:
        """Play your action. The server reveals its own, and plays up to your next decision."""
        before = matches[match_id]
        if before.view.over:
            raise Refusal("action", "the game is over; start the next one", HTTPStatus.CONFLICT)
        if request.commitment not in (None, before.view.commitment):
            raise Refusal("commitment", "that is not the decision which is open now", HTTPStatus.CONFLICT)
        after = await workers.run(before.match.topic, match.move, before.match, request.action)
        matches.replace(before, after)
        return after.view

    def finished(match_id: str) -> match.Progress:
        if not matches[match_id].view.over:
            raise Refusal("match_id", "the present game is not over yet", HTTPStatus.CONFLICT)
        return matches[match_id]

    @api.post("/v1/matches/{match_id}/games", tags=["Matches"])
    async def next_game(match_id: str) -> schemas.MatchView:
        """Begin the next game. An opponent with a memory keeps what it has learned."""
        before, most = finished(match_id), workers.limits.games_in_match
        if len(before.view.payoffs) >= most:
            raise Refusal("match_id", f"a match holds at most {most} games; open another", HTTPStatus.CONFLICT)
        after = await workers.run(before.match.topic, match.next_game, before.match)
        matches.replace(before, after)
        return after.view

    @api.get("/v1/matches/{match_id}/review", tags=["Matches"])
    async def review(match_id: str) -> schemas.Review:
        """The coach: the Nash mix at each of your decisions in the finished game, and what each cost."""
        played = finished(match_id).match
        return await workers.run(Topic(played.setup), coach.review, played)

    binary = {"schema": {"type": "string", "format": "binary"}}
    png: dict[int | str, dict[str, Any]] = {200: {"content": {_PNG: binary, _BYTES: binary}}}

    @api.get("/v1/matches/{match_id}/picture", response_class=Response, responses=png, tags=["Matches"])
    async def picture(match_id: str, request: Request) -> Response:
        """The present position, as a PNG."""
        played, kind = matches[match_id].match, _BYTES if request.headers.get("accept") == _BYTES else _PNG
        return Response(await workers.run(played.topic, match.picture, played), media_type=kind)

    @api.delete("/v1/matches/{match_id}", status_code=HTTPStatus.NO_CONTENT, tags=["Matches"])
    async def close_match(match_id: str) -> None:
        """Forget a match."""
        matches.close(match_id)


def study_routes(api: APIRouter, workers: Workers) -> None:
    @api.post("/v1/solutions", response_model=schemas.SolutionAnswer, tags=["Study"])
    async def solve(request: schemas.GameRequest) -> Response:
        """The exact equilibrium of a game."""
        setup = Setup.of(request)
        content = await workers.run(Topic(setup), jobs.solution, setup, workers.limits.states_in_solution)
        return Response(content, media_type="application/json")

    @api.post("/v1/reports", response_class=HTMLResponse, tags=["Study"])
    async def report(request: schemas.GameRequest) -> str:
        """The page that `flyer report` writes for a matchup."""
        setup = Setup.of(request)
        return await workers.run(Topic(setup), jobs.report, setup)

    @api.post("/v1/lineups", tags=["Study"])
    async def lineup(request: schemas.GameRequest) -> listing.Lineup:
        """The flyers' numbers after their rules, skills and damage, and what the game ignores."""
        setup = Setup.of(request)
        return await workers.run(Topic(setup), listing.lineup, setup)

    @api.post("/v1/datasheets", tags=["Study"])
    async def read_datasheet(request: schemas.DatasheetRequest) -> schemas.Datasheet:
        """Check a typed datasheet. The answer can be sent as `attacker` or `defender`; nothing is stored."""
        return await workers.run(Topic("datasheets"), jobs.datasheet, request.text)

    @api.post("/v1/scenarios", tags=["Study"])
    async def read_scenario(request: schemas.ScenarioRequest) -> schemas.Scenario:
        """Check a typed scenario. The answer can be sent as `options.scenario`; nothing is stored."""
        return await workers.run(Topic("scenarios"), jobs.scenario, request.game, request.text)


def list_routes(api: APIRouter, workers: Workers, offered: Mapping[str, SavedAgent]) -> None:
    sheets = {flyer_id: datasheet_of(flyer_id).model_dump(mode="json") for flyer_id in roster.every_id()}
    agents, games = listing.agents(offered), list[schemas.GameEntry]()

    @api.get("/v1/roster", tags=["Lists"])
    async def list_flyers(flyers: Literal["all", "forge-world", "everything"] = "all") -> list[schemas.Datasheet]:
        """The datasheets of the book's flyers, of Forge World's, or of both."""
        return [sheets[flyer_id] for flyer_id in roster.ids_in(flyers) or ()]

    @api.get("/v1/roster/{flyer_id}", tags=["Lists"])
    async def show_flyer(flyer_id: str) -> schemas.Datasheet:
        """One flyer's datasheet, by its id or its name."""
        try:
            return datasheet_of(flyer_id).model_dump(mode="json")
        except InputError as error:
            raise Refusal("flyer_id", str(error), HTTPStatus.NOT_FOUND) from None

    @api.get("/v1/games", tags=["Lists"])
    async def list_games() -> list[schemas.GameEntry]:
        """The games, with the seats, settings and agents of each."""
        if not games:
            games[:] = await workers.run(Topic("games"), listing.games)
        return games

    @api.get("/v1/agents", tags=["Lists"])
    async def list_agents() -> list[schemas.AgentEntry]:
        """The built-in agents, and those that the server was started with."""
        return agents
