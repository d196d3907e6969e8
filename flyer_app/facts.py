"""What any account of a Dogfight's solution mentions."""

from typing import Any

from flyer_env.games.base import SEATS, Game
from flyer_env.games.dogfight import Dogfight
from flyer_env.graph.arrays import Floats
from flyer_env.solver import Solution, Table

WORTH_SHOWING = 0.05
"""A table that is reached less often than this is left out, unless it is the likeliest of its phase."""


def destruction_chances(solution: Solution) -> list[Floats]:
    """For each seat, by node: the chance that its flyer is destroyed."""

    def of(seat: int) -> Floats:
        return solution.expected(lambda state: not state.conditions[seat].hull_points)

    return [of(seat) for seat in SEATS]


def caveats(game: Game[Any]) -> list[str]:
    """A sentence for each flyer that has elective rules which this Dogfight leaves off."""
    if not isinstance(game, Dogfight) or getattr(game.options, "electives", False):
        return []
    return [
        f"Elective rules are off, so {flyer.name} does not use {', '.join(dict.fromkeys(flyer.elective_rules))}."
        for flyer in dict.fromkeys(game.flyers)
        if flyer.elective_rules
    ]


def likeliest(tables: list[Table]) -> list[Table]:
    """The tables worth a person's time, still in the order of play."""
    first_of_phase = {table.state.get("phase"): table for table in sorted(tables, key=lambda table: table.reach)}
    return [table for table in tables if table.reach >= WORTH_SHOWING or table in first_of_phase.values()]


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
