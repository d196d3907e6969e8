"""`flyer solve --against`."""

import math
from typing import Any

import numpy as np

from flyer_app.cli.output import grid, say
from flyer_app.cli.results import flyers_json, flyers_text, tell
from flyer_app.phrases import either, label, percent, places, signed
from flyer_app.study.digest import abridged, gathered, which_to_keep
from flyer_app.study.electives import OTHERWISE, when_to_use
from flyer_app.study.habit import Reply, frequencies, outcome_of, reply_to, with_frequencies
from flyer_app.summary import as_solved
from flyer_env import InputError
from flyer_env.exact import Solution, solution_of
from flyer_env.exact.arrays import Floats
from flyer_env.games.base import SEATS
from flyer_env.games.dogfight import Dogfight
from flyer_env.games.dogfight.state import Phase
from flyer_env.opponents import make_agent

RARELY = 0.0005
"""A chance that is shown as 0.0%."""


def answer(game: Dogfight, against: str, seat: str | None, risk: float | None, as_json: bool) -> None:
    if risk is not None and not risk >= 0:
        raise InputError(f"--risk should be a number from 0 up, such as 0.02, not {risk}")
    solution = solution_of(game)
    habit, seats, notes = _habit(game, against)
    if seat is not None:
        if game.seat_index(seat) not in seats:
            raise InputError(f"--against names only the {label(seat)}'s picks, and --seat says that they are yours")
        seats = [game.seat_index(seat)]
    replies = [reply_to(solution, habit, each, math.inf if risk is None else risk) for each in seats]
    steady = [outcome_of(solution, solution.policy, habit, each) for each in seats]
    plans = list(zip(replies, steady, strict=True))

    def content() -> dict[str, Any]:
        listed = [_reply_json(solution, reply, nash) for reply, nash in plans]
        return {"value": solution.value, "replies": listed} | flyers_json(as_solved(game))

    def print_text() -> None:
        say(flyers_text(as_solved(game)) + "\n")
        for reply, nash in plans:
            _print_reply(game, reply, nash)
        say("This lists what is reached while they keep the habit; --json has every position.", style="dim")
        say("Gains: beyond the game's value, while they keep the habit.", style="dim")
        say("Risks: below the game's value, if they see your reply coming. --risk sets a limit.", style="dim")

    tell([game], as_json, content, print_text, notes)


def _habit(game: Dogfight, against: str) -> tuple[Floats, list[int], list[str]]:
    """Its policy, the seats that can reply to it, and what to say of it."""
    try:
        typed = frequencies(against, game.flyers[0].role)
    except InputError as error:
        raise InputError(f"--against: {error}") from None
    if typed is None:
        agent = make_agent(against, game)
        return agent.table(), list(SEATS), [agent.remark] if agent.remark else []
    seats = sorted({1 - seat for _, seat in typed})
    return (
        with_frequencies(solution_of(game), typed),
        seats,
        ["Apart from this habit, they are taken to play perfectly."],
    )


def _decisions(solution: Solution, reply: Reply) -> list[dict[str, Any]]:
    graph = solution.graph

    def mix(node: int, seat: int) -> dict[str, float]:
        chances = reply.policy[node, seat, graph.legal(node, seat)].round(9).tolist()
        return dict(zip(solution.action_names(node, seat), chances, strict=True))

    return [
        {
            "state": solution.game.public_state(graph.states[node]),
            "policy": mix(node, reply.seat),
            "habit": mix(node, 1 - reply.seat),
            "reach": float(reply.reach[node]),
        }
        for node in np.flatnonzero(graph.arrays.choices[:, reply.seat] > 1).tolist()
    ]


def _reply_json(solution: Solution, reply: Reply, nash: Reply) -> dict[str, Any]:
    figures = {"payoff": reply.payoff, "gain": reply.gain, "risk": reply.risk, "nash_gain": nash.gain}
    return {"seat": solution.game.seats[reply.seat], **figures, "decisions": _decisions(solution, reply)}


def _print_reply(game: Dogfight, reply: Reply, nash: Reply) -> None:
    own, other = (game.names[seat] for seat in (reply.seat, 1 - reply.seat))
    say(f"Your reply as {label(game.seats[reply.seat])}: {own} against {other}", style="bold")
    figures = grid("Plan", "Earns", "Gains", "Risks")
    for name, plan in (("This reply", reply), ("Nash", nash)):
        figures.add_row(name, signed(plan.payoff), signed(plan.gain), f"{plan.risk:.3f}")
    say(figures)
    rows = grid("Step", "Where", "Play", "Reached", text_columns=3)
    reached = [each for each in _decisions(solution_of(game), reply) if each["reach"] >= RARELY]
    for phase, decisions in gathered(reached, lambda each: each["state"]["phase"]).items():
        if phase == Phase.VOLLEY:
            lines = _volley_lines(solution_of(game), decisions)
        elif phase == Phase.KEEP:
            kept = which_to_keep(solution_of(game), _played(solution_of(game), decisions))
            lines = [(when, die, "") for when, die in kept.items()]
        else:
            plays = gathered(decisions, lambda each: _in_words(each["policy"]))
            where = abridged({play: places(each["state"] for each in same) for play, same in plays.items()})
            reach = {play: percent(sum(each["reach"] for each in same)) for play, same in plays.items()}
            lines = [("\n".join(named), play, reach[play]) for play, named in where.items()]
        for number, line in enumerate(lines):
            rows.add_row("" if number else label(phase), *line)
    say("", rows, "")


def _played(solution: Solution, decisions: list[dict[str, Any]]) -> dict[int, list[str]]:
    return {
        solution.graph.find(each["state"]): [name for name, chance in each["policy"].items() if chance >= RARELY]
        for each in decisions
    }


def _volley_lines(solution: Solution, decisions: list[dict[str, Any]]) -> list[tuple[str, str, str]]:
    """The first line that fits applies."""
    lines = enumerate(when_to_use(solution, _played(solution, decisions)).items())
    return [("else " * (number > 0 and when != OTHERWISE) + when, label(use), "") for number, (when, use) in lines]


def _in_words(policy: dict[str, float]) -> str:
    played = {name: chance for name, chance in policy.items() if chance >= RARELY}
    if len(played) == 1:
        return either(list(played))
    return ", ".join(f"{either([name])} {percent(chance)}" for name, chance in played.items())
