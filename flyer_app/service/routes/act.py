"""Play that the server does not remember."""

import random

from fastapi import APIRouter
from fastapi.responses import JSONResponse, Response

from flyer_app.service import jobs
from flyer_app.service.loading import Setup
from flyer_app.service.schemas.act import Act, ActRequest
from flyer_app.service.stores import Policies
from flyer_app.service.workers import Topic, Workers


def add_routes(api: APIRouter, workers: Workers) -> None:
    known, unseeded = Policies(workers.limits.cached_policies), random.SystemRandom()

    @api.post("/v1/act", response_model=Act, tags=["Play"])
    async def act(request: ActRequest) -> Response:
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
