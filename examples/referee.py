"""Keep a game yourself, with `flyer serve` as the referee and as both players, and with your own dice.

    flyer serve --port 8000
    python referee.py http://127.0.0.1:8000 attack-run

It needs only Python's standard library.
"""

import json
import random
import sys
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

SERVER = sys.argv[1].rstrip("/") if sys.argv[1:] else "http://127.0.0.1:8000"
GAME = sys.argv[2] if sys.argv[2:] else "dogfight"


def post(path: str, **fields: Any) -> Any:
    body = json.dumps({"game": GAME, **fields}).encode()
    try:
        with urlopen(Request(f"{SERVER}/v1/{path}", body, {"Content-Type": "application/json"})) as answer:
            return json.load(answer)
    except HTTPError as refusal:
        sys.exit(f"the server refused: {refusal.read().decode()}")
    except URLError as error:
        sys.exit(f"no server at {SERVER}: {error.reason}")


def advance(**fields: Any) -> Any:
    dice: list[int] = []
    while needs := (ruling := post("advance", **fields, dice=dice)).get("needs"):
        dice.append(random.randint(1, needs["sides"]))  # Your dice go here; needs["why"] says what each is for.
    for line in ruling["narration"]:
        print(line)
    return ruling


def choose(state: Any, seat: str) -> Any:
    answer = post("act", agent="scripted", seat=seat, state=state, whole_move=True)
    return answer["move"]["actions"] if "move" in answer else answer["action"]


ruling = advance()
while not ruling["over"]:
    state = ruling["state"]
    ruling = advance(state=state, actions={seat: choose(state, seat) for seat in ruling["choices"]})
print(f"Payoff to the first seat: {ruling['payoff']:+.3f}")
