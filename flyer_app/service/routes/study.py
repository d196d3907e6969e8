"""Solutions, reports, and the checking of typed text."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse, Response

from flyer_app.service import jobs, listing, studies
from flyer_app.service.loading import Setup
from flyer_app.service.schemas import Datasheet, GameRequest, Scenario
from flyer_app.service.schemas.study import (
    CardRequest,
    DatasheetRequest,
    LeagueRequest,
    LoadoutRequest,
    ScenarioRequest,
    SolutionAnswer,
)
from flyer_app.service.workers import Topic, Workers


def add_routes(api: APIRouter, workers: Workers) -> None:
    @api.post("/v1/solutions", response_model=SolutionAnswer, tags=["Study"])
    async def solve(request: GameRequest) -> Response:
        """The exact equilibrium of a game."""
        setup = Setup.of(request)
        content = await workers.run(Topic(setup), jobs.solution, setup, workers.limits.states_in_solution)
        return Response(content, media_type="application/json")

    @api.post("/v1/reports", response_class=HTMLResponse, tags=["Study"])
    async def report(request: GameRequest) -> str:
        """The page that `flyer report` writes for a matchup."""
        setup = Setup.of(request)
        return await workers.run(Topic(setup), studies.report, setup)

    @api.post("/v1/cards", response_class=HTMLResponse, tags=["Study"])
    async def cards(request: CardRequest) -> str:
        """The page that `flyer card` writes: both seats' cards or, with `others`, the Attacker's against each enemy."""
        return await workers.run(Topic(Setup.of(request)), studies.cards, request)

    @api.post("/v1/loadouts", response_class=HTMLResponse, tags=["Study"])
    async def loadouts(request: LoadoutRequest) -> str:
        """What `flyer best` finds for the Attacker against the Defender and any `others`, as a page."""
        return await workers.run(Topic("loadouts"), studies.loadouts, request)

    @api.post("/v1/leagues", response_class=HTMLResponse, tags=["Study"])
    async def league(request: LeagueRequest) -> str:
        """The roster's heat map, as `flyer report --all` writes it. The two flyers join it."""
        return await workers.run(Topic("leagues"), studies.league, Setup.of(request), request.flyers)

    @api.post("/v1/lineups", tags=["Study"])
    async def lineup(request: GameRequest) -> listing.Lineup:
        """The flyers' numbers after their rules, skills and damage, and what the game ignores."""
        setup = Setup.of(request)
        return await workers.run(Topic(setup), listing.lineup, setup)

    @api.post("/v1/datasheets", tags=["Study"])
    async def read_datasheet(request: DatasheetRequest) -> Datasheet:
        """Check a typed datasheet. The answer can be sent as `attacker` or `defender`; nothing is stored."""
        return await workers.run(Topic("datasheets"), jobs.datasheet, request.text)

    @api.post("/v1/scenarios", tags=["Study"])
    async def read_scenario(request: ScenarioRequest) -> Scenario:
        """Check a typed scenario. The answer can be sent as `options.scenario`; nothing is stored."""
        return await workers.run(Topic("scenarios"), jobs.scenario, request.game, request.text)
