"""Play a match against `flyer serve`, and check that the server never changes its sealed move.

    flyer serve --port 8000
    python client.py http://127.0.0.1:8000

It needs only Python's standard library.
"""

import hashlib
import json
import sys
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

SERVER = sys.argv[1].rstrip("/") if sys.argv[1:] else "http://127.0.0.1:8000"
FLYERS = {"attacker": "stormhawk", "defender": "valkyrie"}


def call(path: str, **fields: Any) -> Any:
    """POST the fields, or GET if there are none."""
    body = json.dumps(fields).encode() if fields else None
    try:
        with urlopen(Request(f"{SERVER}/v1/{path}", body, {"Content-Type": "application/json"})) as answer:
            return json.load(answer)
    except HTTPError as refusal:
        sys.exit(f"the server refused: {refusal.read().decode()}")
    except URLError as error:
        sys.exit(f"no server at {SERVER}: {error.reason}")


match = call("matches", **FLYERS, seat="attacker", opponent="veteran")
while not match["over"]:
    # Your program's choice goes here. This one asks the equilibrium.
    action = call("act", **FLYERS, agent="nash", seat="attacker", state=match["state"])["action"]
    sealed = match["commitment"]
    match = call(f"matches/{match['id']}/moves", action=action, commitment=sealed)
    first = match["steps"][0]
    if hashlib.sha256(f"{first['reveal']['salt']}:{first['actions']['defender']}".encode()).hexdigest() != sealed:
        sys.exit("the server did not play the move that it sealed")
    for step in match["steps"]:
        print(*step["narration"], sep="\n")

review = call(f"matches/{match['id']}/review")
print(f"Payoff {review['payoff']:+.3f}. Our decisions gave away {review['cost']:.3f}.")
