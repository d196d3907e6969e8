"""The workers' answers to requests that need no match."""

from __future__ import annotations

import json
import re
from functools import lru_cache
from typing import Any

from flyer_app.service.loading import SCENARIO, Setup, check_affordable, datasheet_of, game_of
from flyer_app.service.refusal import Refusal, blaming
from flyer_app.summary import outline_json, solution_json
from flyer_env.documents import parse
from flyer_env.errors import InputError
from flyer_env.exact import graph_of, is_solvable, solution_of, solver_of
from flyer_env.games.dogfight import Dogfight
from flyer_env.registry import make_game, settings_of
from flyer_env.tactics import full_game

_JSON_START = re.compile(r'[\s\ufeff]*\{\s*"')


def solution(setup: Setup, most_states: int) -> bytes:
    game = game_of(setup)
    with blaming("game"):
        if game.prefers_own_solver and not (is_solvable(game) and len(graph_of(game).states) <= most_states):
            check_affordable("a solution", solver := solver_of(game))
            without_tables = {"value": solver.value(game.start()), "tables": [], "choices": []}
            return json.dumps(without_tables | outline_json(game)).encode()
        states = len(graph_of(game).states)
    if states > most_states:
        raise Refusal("game", f"it has {states:,} states, and a solution of more than {most_states:,} is not sent")
    return json.dumps(solution_json(solution_of(game))).encode()


@lru_cache(maxsize=8)
def report(setup: Setup) -> str:
    from flyer_app.report import matchup_page

    game = full_game(game_of(setup))
    if not isinstance(game, Dogfight):
        raise Refusal("game", "only a Dogfight has a report")
    with blaming("game"):
        return matchup_page(game)


def datasheet(text: str) -> dict[str, Any]:
    with blaming("text"):
        return datasheet_of(_parsed(text)).model_dump(mode="json")


def scenario(game: str, text: str) -> dict[str, Any]:
    with blaming("game"):
        if SCENARIO not in settings_of(game):
            raise InputError(f"the game {game} takes no scenario")
    with blaming("text"):
        fields: dict[str, Any] = _parsed(text)
        if not isinstance(fields, dict):
            raise InputError("expected fields written as `name: value`")
        make_game(game, scenario=fields)
    return fields


def _parsed(text: str) -> Any:
    """YAML reads nearly all JSON, but not the escapes in which JSON writes an emoji."""
    return parse(text.encode(errors="replace"), is_json=bool(_JSON_START.match(text)))
