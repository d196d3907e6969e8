"""The workers' answers to requests that need no match."""

from __future__ import annotations

import json
from typing import Any

from flyer_app.forces.lines import datasheet_of, parsed
from flyer_app.forces.plans import scenario_fields
from flyer_app.service.loading import SCENARIO, Setup, check_affordable, game_of
from flyer_app.service.refusal import Refusal, blaming
from flyer_app.summary import outline_json, solution_json
from flyer_env.errors import InputError
from flyer_env.exact import graph_of, is_solvable, solution_of, solver_of
from flyer_env.registry import make_game, settings_of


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


def datasheet(text: str) -> dict[str, Any]:
    with blaming("text"):
        return datasheet_of(parsed(text)).model_dump(mode="json")


def scenario(game: str, text: str) -> dict[str, Any]:
    with blaming("game"):
        if SCENARIO not in settings_of(game):
            raise InputError(f"the game {game} takes no scenario")
    with blaming("text"):
        make_game(game, scenario=(fields := scenario_fields(text)))
    return fields
