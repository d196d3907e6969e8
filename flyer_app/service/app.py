"""The application: routes, the web page, and how faults are answered."""

import json
import mimetypes
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from functools import cache, partial
from http import HTTPStatus
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import FileResponse, Response
from fastapi.routing import APIRoute
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException

import flyer_env
from flyer_app.service.database import Matches
from flyer_app.service.limits import Limits
from flyer_app.service.loading import FLYER_FIELDS, offer
from flyer_app.service.openapi import with_shapes
from flyer_app.service.refusal import Refusal
from flyer_app.service.routes import act, lists, matches, review, setups, study
from flyer_app.service.workers import Workers
from flyer_env.opponents import SavedAgent

STATIC = Path(__file__).with_name("static")
_OWN_FILES_ONLY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:"
_ALWAYS_ASK = {"Cache-Control": "no-cache"}
"""Or, after an upgrade, a browser would mix the old release's modules with the new."""

_CAUSES = {"missing": "this field is required", "extra_forbidden": "unknown field"}
_PROBLEM = {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Problem"}}}}
_TEXT = {"schema": {"type": "string"}}
_FAULTS: dict[int | str, dict[str, Any]] = {
    "4XX": {"description": "The request is refused.", **_PROBLEM},
    413: {"description": "The body is too large.", "content": {"text/plain": _TEXT, **_PROBLEM["content"]}},
    503: {"description": "The workers are busy.", **_PROBLEM},
}
_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html", ".svg": "image/svg+xml"}
"""Python takes these from the Windows registry, where they may be wrong, and a browser then refuses the file."""


def create_app(
    agents: Mapping[str, SavedAgent] | None = None,
    limits: Limits | None = None,
    origins: Sequence[str] = (),
    data: Path | None = None,
) -> FastAPI:
    """`agents` are offered beside the built-in ones. Pages from `origins` may call the API.

    Matches are kept in the folder `data`, or else in memory.
    """
    agents, limits = dict(agents or {}), limits or Limits()
    workers, kept = Workers(limits, partial(offer, agents, limits)), Matches(limits, data)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        workers.open()
        yield
        workers.close()
        kept.close()

    app = FastAPIOffline(
        title="flyer-env",
        summary="Opponents, matches and exact solutions for air combat in Warhammer 40,000.",
        version=flyer_env.__version__,
        lifespan=lifespan,
        redoc_url=None,  # it fetches a logo from the network
        favicon_url="/static/icon.svg",
        max_body_size=limits.body_bytes,
        responses=_FAULTS,
        exception_handlers={Refusal: _refused, RequestValidationError: _malformed, HTTPException: _failed},
    )
    act.add_routes(app.router, workers)
    matches.add_routes(app.router, workers, kept)
    review.add_routes(app.router, workers, kept)
    study.add_routes(app.router, workers)
    setups.add_routes(app.router, workers, agents)
    lists.add_routes(app.router, workers, agents)
    app.state.workers = workers
    plain_document = app.openapi
    app.openapi = cache(lambda: with_shapes(plain_document()))  # type: ignore[method-assign]
    for suffix, media_type in _TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.add_route("/", partial(_page, "index.html"))
    app.add_route("/table", partial(_page, "table.html"))
    app.mount("/static", _FreshFiles(directory=STATIC))
    if origins:
        app.add_middleware(CORSMiddleware, allow_origins=origins, allow_methods=["*"])
    return app


class _FreshFiles(StaticFiles):
    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers.update(_ALWAYS_ASK)
        return response


async def _page(file: str, _: Request) -> Response:
    return FileResponse(STATIC / file, headers={"Content-Security-Policy": _OWN_FILES_ONLY, **_ALWAYS_ASK})


def _problem(refusal: Refusal, headers: Mapping[str, str] | None = None) -> Response:
    # Escaped to ASCII, because a fault may quote text that is not valid Unicode.
    content = json.dumps({"detail": refusal.detail, "field": refusal.field})
    return Response(content, refusal.status, headers, "application/json")


async def _refused(_: Request, refusal: Refusal) -> Response:
    return _problem(refusal, {"Retry-After": "5"} if refusal.status == HTTPStatus.SERVICE_UNAVAILABLE else None)


async def _failed(request: Request, failure: HTTPException) -> Response:
    if (
        isinstance(route := request.scope.get("route"), APIRoute)
        and failure.status_code == HTTPStatus.METHOD_NOT_ALLOWED
    ):
        # Starlette lists the methods of only one of a path's routes.
        methods = sorted(request.app.openapi()["paths"][route.path])
        failure.headers = {"Allow": ", ".join(methods).upper()}
    field = "body" if failure.status_code in (HTTPStatus.BAD_REQUEST, HTTPStatus.REQUEST_ENTITY_TOO_LARGE) else None
    return _problem(Refusal(field, failure.detail, failure.status_code), failure.headers)


async def _malformed(_: Request, failure: RequestValidationError) -> Response:
    error = min(failure.errors(), key=lambda each: each["type"] != "too_long")  # or a long list is "not a string"
    if error["type"] == "json_invalid":
        return _problem(Refusal("body", f"not valid JSON at character {error['loc'][1]}: {error['ctx']['error']}"))
    if len(error["loc"]) == 1:
        return _problem(Refusal("body", "should be a JSON object, sent with Content-Type: application/json"))
    field = str(error["loc"][1])[:80]
    cause = "should be a roster id or a datasheet's fields" if field in FLYER_FIELDS else error["msg"]
    return _problem(Refusal(field, _CAUSES.get(error["type"], cause)))
