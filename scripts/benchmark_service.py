"""Requests a second at `/v1/act`, from many clients at once. Needs the `serve` extra.

It starts a server of its own. Each client keeps one connection, and waits for each answer before it asks again. The
requests go round every decision of a matchup, and every answer is checked. The clients share one process, and write
HTTP by hand because a client library would be slower than the server.
"""

import asyncio
import json
import random
import re
import subprocess
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, closing
from itertools import count, cycle
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import numpy as np
import typer

from flyer_app.exports.policy_table import policy_table
from flyer_env import load_agent

FLYERS = {"attacker": "stormhawk", "defender": "valkyrie"}

Post = Callable[[str, dict[str, Any]], Awaitable[tuple[bool, Any]]]
Results = list[tuple[float, bool]]
"""How long each answer took, and whether it was right."""


class Question(NamedTuple):
    fields: dict[str, Any]
    policy: dict[str, float] | None
    """The right answer, where it is known."""


def known_questions() -> Iterator[Question]:
    decisions = policy_table(load_agent("nash", *FLYERS.values()))["decisions"]
    return cycle(Question(FLYERS | {"seat": row["seat"], "state": row["state"]}, row["policy"]) for row in decisions)


def new_matchups() -> Iterator[Question]:
    """Each has a `damage_weight` that the server has not seen, so it must be solved."""
    opening = {
        "attacker": "stormraven",
        "defender": "sun-shark",
        "seat": "attacker",
        "state": {"phase": "interception"},
    }
    return (Question(opening | {"options": {"damage_weight": 1 / number}}, None) for number in count(3))


@asynccontextmanager
async def connection(port: int) -> AsyncIterator[Post]:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)

    async def post(path: str, fields: dict[str, Any]) -> tuple[bool, Any]:
        body = json.dumps(fields).encode()
        head = f"POST /v1/{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json"
        writer.write(f"{head}\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body)
        headers = await reader.readuntil(b"\r\n\r\n")
        answer = json.loads(await reader.readexactly(int(re.findall(rb"content-length: (\d+)", headers)[0])))
        return headers.startswith(b"HTTP/1.1 20"), answer

    with closing(writer):
        yield post


async def client(port: int, questions: Iterator[Question], seconds: float) -> Results:
    results, until = Results(), perf_counter() + seconds
    async with connection(port) as post:
        while (began := perf_counter()) < until:
            question = next(questions)
            is_answered, answer = await post("act", question.fields)
            is_right = is_answered and question.policy in (None, answer["policy"])
            results.append((perf_counter() - began, is_right and answer["policy"][answer["action"]] > 0))
    return results


async def player(port: int, view: dict[str, Any], seconds: float) -> Results:
    """Plays on in a match at random, and never stops to think."""
    results, until, chance = Results(), perf_counter() + seconds, random.Random(0)
    async with connection(port) as post:
        while (began := perf_counter()) < until and all(is_right for _, is_right in results[-1:]):
            move = {} if view["over"] else {"action": chance.choice(view["choices"])["action"]}
            is_answered, view = await post(f"matches/{view['id']}/{'moves' if move else 'games'}", move)
            results.append((perf_counter() - began, is_answered))
    return results


async def measure(port: int, clients: int, seconds: float, game: str, opponent: str) -> int:
    questions, all_errors = known_questions(), 0
    await client(port, questions, 0.01)  # the first request solves the matchup
    async with connection(port) as post:
        is_open, view = await post("matches", {"game": game, "opponent": opponent, "seed": 0})
    if not is_open:
        sys.exit(view["detail"])
    meanwhile = {
        "A known matchup": lambda: client(port, questions, 0),
        "The same, while one more client has {} new matchups solved": lambda: client(port, new_matchups(), seconds),
        f"The same, while one more client makes {{}} moves against `{opponent}` in `{game}`": lambda: player(
            port, view, seconds
        ),
    }
    print(f"| `/v1/act`, {clients} clients, {seconds:g} s | Requests a second | Median | 99th percentile | Errors |")
    print("|---|--:|--:|--:|--:|")
    for title, other_client in meanwhile.items():
        other, began = asyncio.create_task(other_client()), perf_counter()
        results = np.concatenate(await asyncio.gather(*(client(port, questions, seconds) for _ in range(clients))))
        rate, others = len(results) / (perf_counter() - began), await other
        median, slow = 1000 * np.percentile(results[:, 0], [50, 99])
        errors = sum(not is_right for _, is_right in (*results, *others))
        print(f"| {title.format(len(others))} | {rate:,.0f} | {median:.1f} ms | {slow:.1f} ms | {errors} |")
        all_errors += errors
    return all_errors


def main(clients: int = 50, seconds: float = 10, game: str = "air-war", opponent: str = "ace") -> None:
    """Print a Markdown table of the service's speed. It exits 1 if any answer was wrong."""
    command = [sys.executable, "-m", "flyer_app", "serve", "--port", "0", "--json", "--data"]
    with TemporaryDirectory() as data, subprocess.Popen([*command, data], stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            port = urlsplit(json.loads(server.stdout.readline())["url"]).port
            errors = asyncio.run(measure(port, clients, seconds, game, opponent))
        finally:
            server.terminate()
    raise typer.Exit(min(errors, 1))


if __name__ == "__main__":
    typer.run(main)
