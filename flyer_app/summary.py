"""What any account of a game, or of a Dogfight's solution, mentions."""

from collections.abc import Iterable
from typing import Any

from flyer_app.in_play import InPlay, both_in_play
from flyer_app.study.digest import Group, foremost, gathered, grouped, opening
from flyer_env.datasheets import Datasheet, ignored_in
from flyer_env.datasheets.ignored import Ignored
from flyer_env.exact import Solution, Table, solution_of
from flyer_env.games.base import Game
from flyer_env.games.dogfight import Dogfight, Options
from flyer_env.games.dogfight.idle import IN_A_LATER_TURN, ON_A_TABLE, idle_skills
from flyer_env.tactics import full_game

WORTH_SHOWING = 0.05
"""A table that is reached less often than this is left out, unless it is the likeliest of its phase."""


def rules_in_force(options: Options) -> str:
    """What a payoff means, and any rule that is not the usual one."""
    changes = ["every weapon bears at every angle"] * (not options.arcs)
    changes += ["Fighters have full BS at every angle"] * options.fighter_skyfire
    changes += ["the players decide when to use elective rules"] * options.electives
    payoff = f"A kill is worth 1, and a survivor's damage up to {options.damage_weight:g}"
    return "; ".join([payoff, *changes]) + "."


def ignored(*about: Any) -> list[Ignored]:
    """What has no effect in these games, datasheets or other documents."""
    return _left_out(about) + _idle_in_a_duel(about)


def caveats(*about: Any) -> list[str]:
    """What any result about them must say: what is ignored, and what is chosen for the players."""
    kinds = {"Ignored, so with no effect here": _left_out, "With no effect in a lone Dogfight": _idle_in_a_duel}
    unplayed = [f"{kind}: {'; '.join(map(str, found))}." for kind, find in kinds.items() if (found := find(about))]
    return [*unplayed, *dict.fromkeys(note for each in about for note in _chosen_for_the_player(full_game(each)))]


def _duellists(subject: Any) -> list[tuple[str, Datasheet]]:
    """A Dogfight's flyers by their seats' names. A result about a datasheet alone is about its Dogfights."""
    if isinstance(subject, Dogfight):
        return list(zip(subject.names, subject.flyers, strict=True))
    return [(subject.name, subject)] if isinstance(subject, Datasheet) else []


def _left_out(about: Iterable[Any]) -> list[Ignored]:
    found: list[Ignored] = []
    for subject in map(full_game, about):
        found += [each._replace(flyer=name) for name, flyer in _duellists(subject) for each in ignored_in(flyer)]
        found += [] if _duellists(subject) else ignored_in(subject)
    return list(dict.fromkeys(found))


def _idle_in_a_duel(about: Iterable[Any]) -> list[Ignored]:
    seated = (each for subject in about for each in _duellists(full_game(subject)))
    idle = ((name, each) for name, flyer in seated for each in idle_skills([flyer], ON_A_TABLE | IN_A_LATER_TURN))
    return list(dict.fromkeys(each._replace(flyer=name) for name, each in idle))


def _chosen_for_the_player(game: Any) -> list[str]:
    if not (isinstance(game, Dogfight) and game.elects):
        return []
    return [
        f"{name} is taken to use {' and '.join(dict.fromkeys(flyer.elective_rules))} just when best play would; "
        "the electives option makes that the player's decision."
        for name, flyer in zip(game.names, game.flyers, strict=True)
        if flyer.elective_rules
    ]


def as_solved(game: Dogfight) -> list[InPlay]:
    """Both flyers as best play brings them to the Interception, which may be boosting."""
    solution = solution_of(game)
    return both_in_play(game, solution.graph.states[opening(solution).node].conditions)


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
    return {"value": solution.value, "tables": tables, "choices": choices} | outline_json(solution.game)


def outline_json(game: Game[Any]) -> dict[str, Any]:
    return ({"endings": endings} if (endings := game.endings()) else {}) | {"notes": caveats(game)}
