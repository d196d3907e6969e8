"""`flyer evaluate`."""

from statistics import fmean
from typing import Any

from flyer_app.cli import options
from flyer_app.cli.output import grid, heading, print_json, say, warn_of_wait
from flyer_app.phrases import label, percent, situation
from flyer_app.summary import caveats, ignored, likeliest
from flyer_env.api import graded_agent
from flyer_env.exact import Solution, Table, is_small, solution_of
from flyer_env.exact.arrays import Floats
from flyer_env.exact.comparison import BASELINES, compare
from flyer_env.games.base import SEATS
from flyer_env.games.solver import Solver
from flyer_env.opponents import Agent, make_agent
from flyer_env.opponents.lookahead import own_solver_of
from flyer_env.play.grading import as_graded, concessions, masked_note, masked_share

LARGE_GAME_TABLES = 10


def evaluate(
    agent: options.AgentArgument,
    attacker: options.AttackerArgument = None,
    defender: options.DefenderArgument = None,
    every_table: options.EveryTable = False,
    game: options.RunGameName = None,
    scenario: options.Scenario = None,
    damage_weight: options.DamageWeight = None,
    no_arcs: options.NoArcs = False,
    fighter_skyfire: options.FighterSkyfire = False,
    electives: options.Electives = False,
    as_json: options.AsJson = False,
) -> None:
    """Measure exactly what an agent concedes to a best response, and compare its mixes with the equilibrium's."""
    settings = options.game_settings(attacker, defender, damage_weight, no_arcs, fighter_skyfire, electives, scenario)
    graded = graded_agent(agent, options.game_for_agent(agent, game, settings))
    if solver := own_solver_of(graded.game):
        _evaluate_unlisted(graded, solver, as_json)
    elif as_json:
        print_json(evaluation_json(graded, every_table))
    else:
        print_evaluation(graded, every_table)


def _evaluate_unlisted(agent: Agent, solver: Solver, as_json: bool) -> None:
    """The game has no tables, and each baseline would take as long again, so both are left out."""
    warn_of_wait(solver.seconds(as_graded(agent)))
    game, concedes = agent.game, concessions(agent)
    if as_json:
        print_json(_grades(agent, concedes, {}, solver.value(game.start()), []))
    else:
        say(game.title, style="bold")
        _print_grades(agent, concedes, {})


def _baselines(solution: Solution) -> dict[str, float]:
    return {name: solution.exploitability(make_agent(name, solution.game).table()) for name in BASELINES}


def _tables(solution: Solution, every_table: bool) -> list[Table]:
    """All of a small game's tables; of a large game's, the likeliest."""
    if every_table or is_small(solution.game):
        return solution.tables
    nodes = solution.graph.simultaneous.nonzero()[0]
    return [solution.table(node) for node in sorted(nodes[(-solution.reach[nodes]).argsort()[:LARGE_GAME_TABLES]])]


def evaluation_json(agent: Agent, every_table: bool) -> dict[str, Any]:
    solution, policy, seats = solution_of(agent.game), agent.table(), agent.game.seats
    tables = [
        {"state": table.state, "reach": table.reach, "unique": table.unique}
        | {
            seat: {"picks": picks, **mix._asdict()}
            for seat, picks, mix in zip(seats, table.picks, compare(solution, policy, table), strict=True)
        }
        for table in _tables(solution, every_table)
    ]
    concedes = [solution.concedes(policy, seat) for seat in SEATS]
    return _grades(agent, concedes, _baselines(solution), solution.value, tables)


def _grades(
    agent: Agent, concedes: list[float], baselines: dict[str, float], value: float, tables: list[dict[str, Any]]
) -> dict[str, Any]:
    masked = masked_share(agent)
    return {
        "exploitability": fmean(concedes),
        "concedes": dict(zip(agent.game.seats, concedes, strict=True)),
        "baselines": baselines,
        "value": value,
        "tables": tables,
        "masked_share": masked,
        "ignored": [each._asdict() for each in ignored(agent.game)],
        "notes": _notes(agent, masked),
    }


def _notes(agent: Agent, masked: float) -> list[str]:
    return [*filter(None, [agent.remark, masked_note(masked)]), *caveats(agent.game)]


def print_evaluation(agent: Agent, every_table: bool = False) -> None:
    solution, policy, game = solution_of(agent.game), agent.table(), agent.game
    say(game.title, style="bold")
    tables = _tables(solution, every_table)
    for table in tables if every_table else [group.table for group in likeliest(tables)]:
        _print_table(solution, policy, table)
    if tables:
        say("\nConcedes: what the best pick against the mix gains at that table.", style="dim")
        say("Off by: the share of picks that must change to reach any equilibrium.", style="dim")
    _print_grades(agent, [solution.concedes(policy, seat) for seat in SEATS], _baselines(solution))


def _print_grades(agent: Agent, concedes: list[float], baselines: dict[str, float]) -> None:
    others = ", ".join(f"{name} has {value:.4f}" for name, value in baselines.items())
    heading(f"Exploitability {fmean(concedes):.4f}" + (f" ({others})" if others else ""))
    by_seat = (f"{amount:.4f} as {label(seat)}" for amount, seat in zip(concedes, agent.game.seats, strict=True))
    say(f"It concedes {' and '.join(by_seat)}.")
    for note in _notes(agent, masked_share(agent)):
        say(note, style="yellow")


def _print_table(solution: Solution, policy: Floats, table: Table) -> None:
    several = "" if table.unique else " (one of several equilibria)"
    heading(f"{situation(table.state)}: reached {percent(table.reach)}{several}")
    rows = grid("Seat", "Pick", "Agent", "Nash", "Concedes", "Off by", text_columns=2)
    for seat, picks, mix in zip(solution.game.seats, table.picks, compare(solution, policy, table), strict=True):
        for index, pick in enumerate(picks):
            name, *grades = ("",) if index else (label(seat), f"{mix.concedes:.4f}", percent(mix.distance))
            rows.add_row(name, label(pick), percent(mix.played[index]), percent(mix.nash[index]), *grades)
    say(rows)
