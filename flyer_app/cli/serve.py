"""`flyer serve`."""

import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from flyer_app.cli.options import AsJson
from flyer_app.service.limits import Limits
from flyer_env import InputError
from flyer_env.opponents import SavedAgent, is_built_in

_DEFAULT = Limits()


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on. There is no login.")] = "127.0.0.1",
    agent: Annotated[
        list[str] | None, typer.Option(metavar="NAME=PATH", help="Offer a run folder or saved agent. May be repeated.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None, typer.Option(metavar="URL", help="Let pages from this origin call the API. May be repeated.")
    ] = None,
    data: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where matches are kept. By default, your own folder for programs' data."),
    ] = None,
    workers: Annotated[int, typer.Option(min=2, max=64, help="The most worker processes.")] = _DEFAULT.workers,
    solve_seconds: Annotated[int, typer.Option(min=1, help="A solve that takes longer is killed.")] = int(
        _DEFAULT.solve_seconds
    ),
    worker_memory: Annotated[
        int, typer.Option(min=500, metavar="MB", help="A worker that holds more is killed.")
    ] = int(_DEFAULT.worker_bytes / 1e6),
    worker_disk: Annotated[int, typer.Option(min=0, metavar="MB", help="For each worker's solutions.")] = int(
        _DEFAULT.disk_bytes / 1e6
    ),
    max_matches: Annotated[int, typer.Option(min=1, help="The most matches that are kept.")] = _DEFAULT.matches,
    max_data: Annotated[int, typer.Option(min=1, metavar="MB", help="The most room that they take.")] = int(
        _DEFAULT.match_bytes / 1e6
    ),
    as_json: AsJson = False,
) -> None:
    """Serve the web page and the HTTP API."""
    from platformdirs import user_data_path

    from flyer_app.service.app import create_app
    from flyer_app.service.database import UnwritableError
    from flyer_app.service.server import Server

    def announce(url: str) -> None:
        greeting = f"Play at {url}, and read the API at {url}/docs. Ctrl-C stops the server."
        print(json.dumps({"url": url}) if as_json else greeting, flush=True)

    limits = Limits(
        workers=workers,
        solve_seconds=solve_seconds,
        worker_bytes=worker_memory * 1e6,
        disk_bytes=worker_disk * 1e6,
        matches=max_matches,
        match_bytes=max_data * 1e6,
    )
    agents, origins = _named_agents(agent or []), [origin.rstrip("/") for origin in allow_origin or []]
    try:
        app = create_app(agents, limits, origins, data.expanduser() if data else user_data_path("flyer-env", False))
    except UnwritableError as error:
        if data:
            raise
        print(f"Warning: {error}. Until then, matches end with the server.", file=sys.stderr)
        app = create_app(agents, limits, origins)
    with suppress(KeyboardInterrupt):
        Server(app, host, port, announce).run()


def _named_agents(pairs: list[str]) -> dict[str, SavedAgent]:
    agents = {}
    for pair in pairs:
        name, _, path = (part.strip() for part in pair.partition("="))
        if not (name and path):
            raise InputError(f"--agent {pair}: should be NAME=PATH, such as mine=runs/ppo")
        if name in agents or is_built_in(name):
            raise InputError(f"--agent {pair}: the name {name!r} is taken")
        agents[name] = SavedAgent.load(Path(path).expanduser())
    return agents
