"""The roster, the games and the agents."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Literal

from fastapi import APIRouter

from flyer_app.forces.lines import datasheet_of
from flyer_app.service import listing
from flyer_app.service.refusal import Refusal
from flyer_app.service.schemas import Datasheet
from flyer_app.service.schemas.lists import AgentEntry, GameEntry
from flyer_app.service.workers import Topic, Workers
from flyer_env import InputError
from flyer_env.datasheets import roster
from flyer_env.opponents import SavedAgent


def add_routes(api: APIRouter, workers: Workers, offered: Mapping[str, SavedAgent]) -> None:
    sheets = {flyer_id: datasheet_of(flyer_id).model_dump(mode="json") for flyer_id in roster.every_id()}
    agents, games = listing.agents(offered), list[GameEntry]()

    @api.get("/v1/roster", tags=["Lists"])
    async def list_flyers(flyers: Literal["all", "forge-world", "everything"] = "all") -> list[Datasheet]:
        """The datasheets of the book's flyers, of Forge World's, or of both."""
        return [sheets[flyer_id] for flyer_id in roster.ids_in(flyers) or ()]

    @api.get("/v1/roster/{flyer_id}", tags=["Lists"])
    async def show_flyer(flyer_id: str) -> Datasheet:
        """One flyer's datasheet, by its id or its name."""
        try:
            return datasheet_of(flyer_id).model_dump(mode="json")
        except InputError as error:
            raise Refusal("flyer_id", str(error), HTTPStatus.NOT_FOUND) from None

    @api.get("/v1/games", tags=["Lists"])
    async def list_games() -> list[GameEntry]:
        """The games, with the seats, settings and agents of each."""
        if not games:
            games[:] = await workers.run(Topic("games"), listing.games)
        return games

    @api.get("/v1/agents", tags=["Lists"])
    async def list_agents() -> list[AgentEntry]:
        """The built-in agents, and those that the server was started with."""
        return agents
