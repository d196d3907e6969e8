"""From a request's words to a game and an agent. The usual loaders take a string for a path, so none reaches them."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from flyer_app.forces.lines import datasheet_of
from flyer_app.service.limits import Limits
from flyer_app.service.refusal import Refusal, blaming
from flyer_app.service.schemas import GameRequest
from flyer_env.datasheets import Datasheet
from flyer_env.errors import InputError, TooLargeError, unknown
from flyer_env.exact import solver_of
from flyer_env.games.air_war.briefs import MISSIONS
from flyer_env.games.base import Game
from flyer_env.games.solver import Solver
from flyer_env.opponents import BUILT_IN, Agent, SavedAgent, is_built_in, make_agent
from flyer_env.opponents.lookahead import Lookahead
from flyer_env.registry import make_game, settings_of

FLYER_FIELDS = ("attacker", "defender")
SCENARIO = "scenario"
MISSION_NAMES = [name.replace("_", "-") for name in MISSIONS]

_offered: dict[str, SavedAgent] = {}
_limits = Limits()
_on_disk: dict[Solver, float] = {}
"""The bytes that each solver keeps, the one that was used longest ago first."""


class Setup(NamedTuple):
    """The part of a request that chooses the game, in a form that can be a key."""

    game: str
    flyers_and_options: str

    @classmethod
    def of(cls, request: GameRequest) -> Setup:
        return cls(request.game, json.dumps([request.attacker, request.defender, request.options]))


def offer(agents: Mapping[str, SavedAgent], limits: Limits) -> None:
    """Tell this process of the agents and the limits that the server was started with."""
    global _limits
    _limits = limits
    _offered.update(agents)


def agent_names() -> list[str]:
    return [*BUILT_IN, *_offered]


def served_settings(game: str) -> list[str]:
    """A request is for one matchup, so it takes no list of them."""
    return [name for name in settings_of(game) if name != "matchups"]


@lru_cache(maxsize=8)
def game_of(setup: Setup) -> Game[Any]:
    *flyers, options = json.loads(setup.flyers_and_options)
    with blaming("game"):
        known = served_settings(setup.game)
    for name, value in options.items():
        _check_option(setup.game, name, value, [name for name in known if name not in FLYER_FIELDS])
    sheets = {}
    for field, flyer in zip(FLYER_FIELDS, flyers, strict=True):
        if flyer is None:
            continue
        if field not in known:
            raise Refusal(field, f"the game {setup.game} takes only the options {', '.join(known)}")
        with blaming(field):
            sheets[field] = datasheet_of(flyer)
    try:
        return make_game(setup.game, **sheets, **options)
    except InputError as error:
        raise Refusal(_at_fault(str(error), sheets, options), str(error)) from None


def _check_option(game: str, name: str, value: object, known: list[str]) -> None:
    if name not in known:
        raise Refusal("options", str(unknown("option", name, known)))
    missions = MISSION_NAMES if game == "air-war" else []
    if name == SCENARIO and not isinstance(value, dict) and value not in missions:
        named = f", or one of {', '.join(missions)}" if missions else ""
        raise Refusal(f"options.{name}", f"should be the scenario's fields{named}; a request never names a path")
    if name != SCENARIO and not isinstance(value, bool | int | float):
        raise Refusal(f"options.{name}", "should be a number, true or false")


def _at_fault(cause: str, sheets: Mapping[str, Datasheet], options: Mapping[str, Any]) -> str:
    """A game that is too large names the larger flyer first. Any other fault lies in its options."""
    named = (field for field, sheet in sheets.items() if cause.startswith(f"{sheet.name} ("))
    return next(named, f"options.{SCENARIO}" if SCENARIO in options else "options")


@lru_cache(maxsize=8)
def agent_of(setup: Setup, name: str | None, field: str) -> Agent:
    """Requests share it, so one with a memory is copied before it is shown anything."""
    game = game_of(setup)
    name = game.default_opponent if name is None else name
    with blaming(field):
        if name in _offered:
            return make_agent(_offered[name], game)
        if not is_built_in(name):
            raise unknown("agent", name, agent_names())
        agent = make_agent(name, game)
        if solver := _solver_of(agent):
            check_affordable(name, solver)
        return agent


def ready_agent(setup: Setup, name: str | None, field: str) -> Agent:
    """With its solving done, so that a match does its waiting when it opens."""
    agent = agent_of(setup, name, field)
    if solver := _solver_of(agent):
        _on_disk[solver] = _on_disk.pop(solver, 0) or solver.needs().disk
        while sum(_on_disk.values()) > _limits.disk_bytes:
            del _on_disk[oldest := next(iter(_on_disk))]
            oldest.forget()
        solver.keep_everything()
    return agent


def _solver_of(agent: Agent) -> Solver | None:
    """Any other agent that needs a solution finds it when it is made."""
    return solver_of(agent.game) if isinstance(agent, Lookahead) else None


def check_affordable(name: str, solver: Solver) -> None:
    needs = solver.needs()
    for needed, limit, unit in (
        (needs.seconds, _limits.solve_seconds, "s"),
        (needs.memory / 1e6, _limits.worker_bytes / 1e6, "MB of memory"),
        (needs.disk / 1e6, _limits.disk_bytes / 1e6, "MB of disk"),
    ):
        if needed > limit:
            raise TooLargeError(
                f"{name} needs about {needed:,.0f} {unit} to solve this game, and this server's limit is {limit:,g}; "
                "try smaller forces, or scripted"
            )
