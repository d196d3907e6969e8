"""What any account of a Dogfight's solution mentions."""

from typing import Any

from flyer_app.study.digest import Group, foremost, gathered, grouped
from flyer_env.games.base import Game
from flyer_env.games.dogfight import Dogfight, Options
from flyer_env.solver import Solution, Table

WORTH_SHOWING = 0.05
"""A table that is reached less often than this is left out, unless it is the likeliest of its phase."""


def rules_in_force(options: Options) -> str:
    """What a payoff means, and any rule that is not the usual one."""
    changes = ["every weapon bears at every angle"] * (not options.arcs)
    changes += ["Fighters have full BS at every angle"] * options.fighter_skyfire
    changes += ["the elective rules are on"] * options.electives
    payoff = f"A kill is worth 1, and a survivor's damage up to {options.damage_weight:g}"
    return "; ".join([payoff, *changes]) + "."


def caveats(game: Game[Any]) -> list[str]:
    """A sentence for each flyer that has elective rules which this Dogfight leaves off."""
    if not isinstance(game, Dogfight) or game.options.electives:
        return []
    return [
        f"Elective rules are off, so {flyer.name} does not use {', '.join(dict.fromkeys(flyer.elective_rules))}."
        for flyer in dict.fromkeys(game.flyers)
        if flyer.elective_rules
    ]


def likeliest(tables: list[Table]) -> list[Group]:
    """The tables worth a person's time, in the order of play."""
    shown = []
    for groups in gathered(grouped(tables), lambda group: group.table.state.get("phase")).values():
        main = foremost(groups)
        shown += [group for group in groups if group is main or (group.spread and group.reach >= WORTH_SHOWING)]
    return sorted((group.in_play() for group in shown), key=lambda group: group.table.node)


def solution_json(solution: Solution) -> dict[str, Any]:
    """Every table, the first one first, and every choice that one seat makes alone."""
    seats = solution.game.seats
    tables = [
        {
            "state": table.state,
            "matrix": table.matrix.tolist(),
            "value": table.value,
            seats[0]: table.row.tolist(),
            seats[1]: table.column.tolist(),
            "unique": table.unique,
            "reach": table.reach,
            "picks": dict(zip(seats, table.picks, strict=True)),
        }
        for table in solution.tables
    ]
    choices = [
        {
            "state": choice.state,
            "seat": choice.seat,
            "values": choice.values,
            "best": choice.best,
            "reach": choice.reach,
        }
        for choice in solution.choices
    ]
    return {"value": solution.value, "tables": tables, "choices": choices, "notes": caveats(solution.game)}
