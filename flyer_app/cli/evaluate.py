"""`flyer evaluate`."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Annotated, Any

import typer

from flyer_agents.challenge import SECONDS, Bound, estimate_exploitability
from flyer_agents.grading import RIVALS, matches
from flyer_app.cli import options
from flyer_app.cli.output import grid, heading, print_json, progress, say, warn_of_wait
from flyer_app.cli.results import tell
from flyer_app.phrases import label, percent, situation
from flyer_app.summary import caveats, ignored, likeliest
from flyer_env.api import graded_agent
from flyer_env.errors import TooLargeError
from flyer_env.exact import Table, concessions, is_small, is_solvable, solution_of, solver_of
from flyer_env.exact.comparison import BASELINES, Mix, compare
from flyer_env.games.base import Game
from flyer_env.opponents import Agent, AgentFactory, make_agent
from flyer_env.play.masked import masked_note, masked_share

LARGE_GAME_TABLES = 10


def evaluate(
    agent: options.AgentArgument,
    attacker: options.AttackerArgument = None,
    defender: options.DefenderArgument = None,
    every_table: options.EveryTable = False,
    estimate: Annotated[
        bool, typer.Option("--estimate", help="Find a lower bound, even where the exact figure can be had.")
    ] = False,
    seconds: Annotated[
        float, typer.Option(help="The work to spend on a lower bound, in seconds of a typical core.")
    ] = SECONDS,
    seed: options.Seed = 0,
    game: options.RunGameName = None,
    scenario: options.Scenario = None,
    damage_weight: options.DamageWeight = None,
    no_arcs: options.NoArcs = False,
    fighter_skyfire: options.FighterSkyfire = False,
    electives: options.Electives = False,
    to_the_death: options.ToTheDeath = False,
    as_json: options.AsJson = False,
) -> None:
    """Measure exactly what an agent concedes to a best response, and compare its mixes with the equilibrium's.

    Where that cannot be done, or over several scenarios, find a lower bound by search and a trained reply.
    """
    settings = options.game_settings(
        attacker, defender, damage_weight, no_arcs, fighter_skyfire, electives, scenario, to_the_death
    )
    if len(games := options.games_for_agent(agent, game, settings)) > 1:
        _evaluate_several(agent, games, seconds, seed, as_json)
        return
    graded = graded_agent(agent, games[0])
    graded.check_gradable()
    if estimate or not can_be_graded(graded):
        bound = estimate_exploitability(graded, seconds=seconds, seed=seed, progress=progress)
        tell(games, as_json, lambda: _bound_json(bound), lambda: _print_bound(graded.game.title, bound), bound.notes)
        return
    warn_of_wait(solver_of(graded.game).needs(graded).seconds)
    if as_json:
        print_json(_evaluation_json(graded, every_table))
    else:
        print_evaluation(graded, every_table)


def can_be_graded(agent: Agent) -> bool:
    """Exactly, that is."""
    try:
        solver_of(agent.game).needs(agent)
    except TooLargeError:
        return False
    return True


def _evaluate_several(agent: str, games: Sequence[Game[Any]], seconds: float, seed: int | None, as_json: bool) -> None:
    learns = AgentFactory(agent)(games[0]).has_memory  # it then has no exploitability, but it can play matches
    bound = None if learns else estimate_exploitability(agent, games, seconds=seconds, seed=seed, progress=progress)
    against = matches(games, agent, RIVALS, seed or 0)
    content = (_bound_json(bound) if bound else {"exploitability": None}) | {
        "scenarios": len(games),
        "against": against,
    }

    def print_text() -> None:
        if bound:
            _print_bound(f"The mean over {len(games):,} scenarios of {games[0].name}", bound)
            say()
        print_matches(against)

    tell(games, as_json, lambda: content, print_text, bound.notes if bound else ())


def _bound_json(bound: Bound) -> dict[str, Any]:
    trials = {name: trial._asdict() for name, trial in bound.trials.items()}
    return {"exploitability": None, **bound._asdict(), "trials": trials}


def _print_bound(title: str, bound: Bound) -> None:
    say(title, style="bold")
    heading("What each challenger won from it in a trial, over both seats")
    rows = grid("Challenger", "Mean payoff", "Standard error", "Games")
    for name, trial in bound.trials.items():
        cells = f"{trial.mean_payoff:+.4f}", f"{trial.standard_error:.4f}", f"{trial.episodes:,}"
        rows.add_row(name, *cells, style="green" if name == bound.found_by else None)
    say(rows)
    heading(
        f"Exploitability at least {bound.exploitability_at_least:.4f} ± {bound.standard_error:.4f} (standard error)"
    )
    say(f"Found by {bound.found_by}, which was then scored on {bound.episodes:,} fresh games.")
    if bound.exploitability_at_least < 2 * bound.standard_error:
        say("No challenger clearly beat it. More --seconds may find one that does.")


def print_matches(against: Mapping[str, Mapping[str, Any]]) -> None:
    for rival, score in against.items():
        margin = f"{score['mean_payoff']:+.4f} ± {score['standard_error']:.4f}"
        say(f"Against {rival}: {margin} (standard error), over {score['episodes']:,} games in both seats.")


def _baselines(game: Game[Any]) -> dict[str, float]:
    """None where the states cannot be listed, since each would take as long again."""
    return {name: fmean(concessions(game, make_agent(name, game))) for name in BASELINES if is_solvable(game)}


def _tables(game: Game[Any], every_table: bool) -> list[Table]:
    """All of a small game's tables; of a large game's, the likeliest."""
    if not is_solvable(game):
        return []
    solution = solution_of(game)
    if every_table or is_small(game):
        return solution.tables
    nodes = solution.graph.simultaneous.nonzero()[0]
    return [solution.table(node) for node in sorted(nodes[(-solution.reach[nodes]).argsort()[:LARGE_GAME_TABLES]])]


def _compared(agent: Agent, tables: list[Table]) -> list[tuple[Table, tuple[Mix, ...]]]:
    if not tables:
        return []
    solution, policy = solution_of(agent.game), agent.table()
    return [(table, compare(solution, policy, table)) for table in tables]


def _evaluation_json(agent: Agent, every_table: bool) -> dict[str, Any]:
    game, concedes, masked = agent.game, concessions(agent.game, agent), masked_share(agent)
    tables = [
        {"state": table.state, "reach": table.reach, "unique": table.unique}
        | {
            seat: {"picks": picks, **mix._asdict()}
            for seat, picks, mix in zip(game.seats, table.picks, mixes, strict=True)
        }
        for table, mixes in _compared(agent, _tables(game, every_table))
    ]
    return {
        "exploitability": fmean(concedes),
        "concedes": dict(zip(game.seats, concedes, strict=True)),
        "baselines": _baselines(game),
        "value": solver_of(game).value(game.start()),
        "tables": tables,
        "masked_share": masked,
        "ignored": [each._asdict() for each in ignored(game)],
        "notes": _notes(agent, masked),
    }


def _notes(agent: Agent, masked: float) -> list[str]:
    return [*filter(None, [agent.remark, masked_note(masked)]), *caveats(agent.game)]


def print_evaluation(agent: Agent, every_table: bool = False) -> None:
    game, concedes, tables = agent.game, concessions(agent.game, agent), _tables(agent.game, every_table)
    say(game.title, style="bold")
    for table, mixes in _compared(agent, tables if every_table else [group.table for group in likeliest(tables)]):
        _print_table(game, table, mixes)
    if tables:
        say("\nConcedes: what the best pick against the mix gains at that table.", style="dim")
        say("Off by: the share of picks that must change to reach any equilibrium.", style="dim")
    others = ", ".join(f"{name} has {value:.4f}" for name, value in _baselines(game).items())
    heading(f"Exploitability {fmean(concedes):.4f}" + (f" ({others})" if others else ""))
    by_seat = (f"{amount:.4f} as {label(seat)}" for amount, seat in zip(concedes, game.seats, strict=True))
    say(f"It concedes {' and '.join(by_seat)}.")
    for note in _notes(agent, masked_share(agent)):
        say(note, style="yellow")


def _print_table(game: Game[Any], table: Table, mixes: tuple[Mix, ...]) -> None:
    several = "" if table.unique else " (one of several equilibria)"
    heading(f"{situation(table.state)}: reached {percent(table.reach)}{several}")
    rows = grid("Seat", "Pick", "Agent", "Nash", "Concedes", "Off by", text_columns=2)
    for seat, picks, mix in zip(game.seats, table.picks, mixes, strict=True):
        for index, pick in enumerate(picks):
            name, *grades = ("",) if index else (label(seat), f"{mix.concedes:.4f}", percent(mix.distance))
            rows.add_row(name, label(pick), percent(mix.played[index]), percent(mix.nash[index]), *grades)
    say(rows)
