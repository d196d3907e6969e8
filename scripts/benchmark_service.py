"""Requests a second at `/v1/act`, from many clients at once. Needs the `serve` extra.

It starts a server of its own. Each client keeps one connection, and waits for each answer before it asks again. The
requests go round every decision of a matchup, and every answer is checked. The clients share one process, and write
HTTP by hand because a client library would be slower than the server.
"""

import asyncio
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from itertools import count, cycle
from time import perf_counter
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import numpy as np
import typer

from flyer_app.exports.policy_table import policy_table
from flyer_env import load_agent

FLYERS = {"attacker": "stormhawk", "defender": "valkyrie"}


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


async def client(port: int, questions: Iterator[Question], seconds: float) -> list[tuple[float, bool]]:
    """How long each answer took, and whether it was right."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    results, until = list[tuple[float, bool]](), perf_counter() + seconds
    while (began := perf_counter()) < until:
        question = next(questions)
        body = json.dumps(question.fields).encode()
        head = (
            f"POST /v1/act HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
        )
        writer.write(f"{head}\r\n\r\n".encode() + body)
        headers = await reader.readuntil(b"\r\n\r\n")
        answer = json.loads(await reader.readexactly(int(re.findall(rb"content-length: (\d+)", headers)[0])))
        is_right = headers.startswith(b"HTTP/1.1 200") and question.policy in (None, answer["policy"])
        results.append((perf_counter() - began, is_right and answer["policy"][answer["action"]] > 0))
    writer.close()
    return results


async def measure(port: int, clients: int, seconds: float) -> int:
    questions, all_errors = known_questions(), 0
    await client(port, questions, 0.01)  # the first request solves the matchup
    print(f"| `/v1/act`, {clients} clients, {seconds:g} s | Requests a second | Median | 99th percentile | Errors |")
    print("|---|--:|--:|--:|--:|")
    for solving in (False, True):
        solver = asyncio.create_task(client(port, new_matchups(), seconds * solving))
        began = perf_counter()
        results = np.concatenate(await asyncio.gather(*(client(port, questions, seconds) for _ in range(clients))))
        rate, solved = len(results) / (perf_counter() - began), await solver
        median, slow = 1000 * np.percentile(results[:, 0], [50, 99])
        errors = sum(not is_right for _, is_right in (*results, *solved))
        title = (
            f"The same, while one more client has {len(solved)} new matchups solved" if solving else "A known matchup"
        )
        print(f"| {title} | {rate:,.0f} | {median:.1f} ms | {slow:.1f} ms | {errors} |")
        all_errors += errors
    return all_errors


def main(clients: int = 50, seconds: float = 10) -> None:
    """Print a Markdown table of the service's speed. It exits 1 if any answer was wrong."""
    command = [sys.executable, "-m", "flyer_app", "serve", "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            port = urlsplit(json.loads(server.stdout.readline())["url"]).port
            errors = asyncio.run(measure(port, clients, seconds))
        finally:
            server.terminate()
    raise typer.Exit(min(errors, 1))


if __name__ == "__main__":
    typer.run(main)
