"""Setting up a game from a mission, the roster and army lists."""

from collections.abc import Mapping

from fastapi import APIRouter, Request

from flyer_app.forces.plans import Plan, Prepared
from flyer_app.service import setups
from flyer_app.service.schemas.setups import ArmyList, Menu
from flyer_app.service.workers import Topic, Workers
from flyer_env.opponents import SavedAgent

_FILE = {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}, "required": True}


def add_routes(api: APIRouter, workers: Workers, offered: Mapping[str, SavedAgent]) -> None:
    menu = setups.menu(offered, workers.limits)

    @api.get("/v1/setups", tags=["Set-up"])
    async def show_menu() -> Menu:
        """The games and their missions, and the flyers, skills and agents to choose from."""
        return menu

    @api.post("/v1/setups", tags=["Set-up"])
    async def prepare(plan: Plan) -> Prepared:
        """A plan's forces with their points and options, and either what is illegal or the request that plays it."""
        return await workers.run(Topic("setups"), setups.prepared, plan)

    @api.post("/v1/armies", max_body_size=menu.army_bytes, openapi_extra={"requestBody": _FILE}, tags=["Set-up"])
    async def read_army(request: Request) -> ArmyList:
        """The flyers of a list from BattleScribe or New Recruit, which is the body. Nothing is stored."""
        return await workers.run(Topic("armies"), setups.army_list, await request.body())
