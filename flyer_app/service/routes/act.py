"""Play that the server does not remember."""

import random

from fastapi import APIRouter
from fastapi.responses import JSONResponse, Response

from flyer_app.service import refereeing
from flyer_app.service.loading import Setup
from flyer_app.service.schemas.act import (
    Act,
    ActRequest,
    AdvanceRequest,
    DieWanted,
    Observation,
    ObservationRequest,
    Ruling,
    TableRequest,
    TableView,
)
from flyer_app.service.stores import Policies
from flyer_app.service.workers import Topic, Workers


def add_routes(api: APIRouter, workers: Workers) -> None:
    known, unseeded = Policies(workers.limits.cached_policies), random.SystemRandom()

    @api.post("/v1/act", response_model=Act, tags=["Play"])
    async def act(request: ActRequest) -> Response:
        """An agent's action in one state, with the mix that it was drawn from."""
        setup = Setup.of(request)
        key = refereeing.policy_key(setup, request.agent, request.seat, request.state)
        if request.whole_move or request.history:
            answer = await workers.run(Topic(setup, request.agent), refereeing.act, setup, request)
        elif not (answer := known.get(key) or {}):
            found = await workers.run(Topic(setup, request.agent), refereeing.policies, setup, request)
            known.add(found)
            answer = found[key]
        generator, policy = unseeded if request.seed is None else random.Random(request.seed), answer["policy"]
        return JSONResponse({"action": generator.choices(list(policy), list(policy.values()))[0], **answer})

    @api.post("/v1/advance", response_model=Ruling | DieWanted, tags=["Play"])
    async def advance(request: AdvanceRequest) -> Response:
        """The referee: what comes of these actions and these dice, and who must choose next. It remembers nothing."""
        setup = Setup.of(request)
        return JSONResponse(await workers.run(Topic(setup, "the referee"), refereeing.advance, setup, request))

    @api.post("/v1/table", tags=["Play"])
    async def table(request: TableRequest) -> TableView:
        """The referee for a front end: as /v1/advance, but told as a match is. The real-table page is drawn from it."""
        setup = Setup.of(request)
        return await workers.run(Topic(setup, "the referee"), refereeing.table, setup, request)

    @api.post("/v1/observations", response_model=Observation, tags=["Play"])
    async def observe(request: ObservationRequest) -> Response:
        """What a seat's network is shown in one state: the inputs of an ONNX export."""
        setup = Setup.of(request)
        return JSONResponse(await workers.run(Topic(setup, "the referee"), refereeing.observe, setup, request))
