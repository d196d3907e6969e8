"""`flyer solve`."""

from functools import partial
from itertools import product
from typing import Annotated, Any

import numpy as np
import typer

from flyer_app.cli import options
from flyer_app.cli.armies import gather
from flyer_app.cli.output import grid, heading, progress, say
from flyer_app.cli.results import flyers_json, flyers_text, print_choices, tell
from flyer_app.cli.skills import print_worths
from flyer_app.phrases import faces, label, percent, signed
from flyer_app.study.digest import PHASES, Group, choice_grids, gathered
from flyer_app.study.roster import League, league
from flyer_app.study.skill_values import held_skill_values
from flyer_app.summary import as_solved, likeliest, solution_json
from flyer_env import InputError, make_games
from flyer_env.exact import solution_of
from flyer_env.exact.arrays import Floats
from flyer_env.games.base import SEATS
from flyer_env.games.dogfight import Dogfight
from flyer_env.games.dogfight.state import State
from flyer_env.tactics import full_game


def solve(
    attacker: options.AttackerArgument = None,
    defender: options.DefenderArgument = None,
    more: Annotated[list[str] | None, typer.Argument(hidden=True, metavar="")] = None,
    every_matchup: Annotated[
        bool,
        typer.Option(
            "--all",
            help="Every matchup of the roster or of a named set, and of other flyers and lists named.",
        ),
    ] = False,
    every_table: options.EveryTable = False,
    against: Annotated[
        str | None,
        typer.Option(help='Reply to a habit: an agent, or pick frequencies such as 50/30/20 or "loop=60%, stall".'),
    ] = None,
    seat: options.Seat = None,
    risk: Annotated[float | None, typer.Option(help="The most that the reply to a habit may concede.")] = None,
    game: options.GameName = "dogfight",
    scenario: options.Scenario = None,
    exact: Annotated[bool, typer.Option("--exact", help="Refuse a scenario that is too large to solve.")] = False,
    episodes: Annotated[int | None, typer.Option(min=2, help="Games to simulate, where it is too large.")] = None,
    seed: options.Seed = 0,
    damage_weight: options.DamageWeight = None,
    no_arcs: options.NoArcs = False,
    fighter_skyfire: options.FighterSkyfire = False,
    electives: options.Electives = False,
    to_the_death: options.ToTheDeath = False,
    as_json: options.AsJson = False,
) -> None:
    """Find the best play: the mix of picks at every table, and the winners' choices."""
    settings = options.game_settings(
        attacker, defender, damage_weight, no_arcs, fighter_skyfire, electives, scenario, to_the_death
    )
    if against is None and (seat, risk) != (None, None):
        raise InputError("--seat and --risk shape the reply to a habit, so they need --against")
    if every_matchup:
        if against is not None or game != Dogfight.name:
            raise InputError("--all solves the roster's Dogfights, so it takes no habit or other game")
        _solve_roster(
            [settings.pop(seat) for seat in Dogfight.seats if seat in settings] + (more or []), settings, as_json
        )
        return
    if more:
        raise InputError(f"a Dogfight has two flyers, so {more[0]!r} is one too many; --all takes any number")
    chosen = full_game(options.only_one(make_games(game, **settings)))
    if against is not None:
        if not isinstance(chosen, Dogfight):
            raise InputError(f"--against replies to a habit in a Dogfight, not in {game}")
        from flyer_app.cli.against import answer

        answer(chosen, against, seat, risk, as_json)
    elif not isinstance(chosen, Dogfight):
        from flyer_app.cli.advice import advise

        advise(chosen, episodes, seed, exact, as_json)
    else:
        tell([chosen], as_json, lambda: _as_json(chosen), lambda: _print_solution(chosen, every_table))


def _as_json(game: Dogfight) -> dict[str, Any]:
    worths = [each._asdict() for each in held_skill_values(game)]
    return solution_json(solution_of(game)) | {"skills": worths} | flyers_json(as_solved(game))


def _print_solution(game: Dogfight, every_table: bool) -> None:
    solution = solution_of(game)
    destroyed = [solution.expected(partial(_is_destroyed, seat)) for seat in SEATS]
    attacker, defender = (flyer.name for flyer in game.flyers)
    say(f"{attacker} (Attacker) against {defender} (Defender)", style="bold")
    say(flyers_text(as_solved(game)))
    say(f"\nValue {signed(solution.value)}. Payoffs are the Attacker's, and a kill is worth 1.")
    say(f"With best play {_fates([chances[0] for chances in destroyed])}")
    print_worths(game, held_skill_values(game))
    shown = [Group([table]) for table in solution.tables] if every_table else likeliest(solution.tables)
    grids = gathered(choice_grids(solution, solution.choices), lambda each: each.phase)
    for phase in PHASES:
        for group in shown:
            if group.table.state["phase"] == phase:
                _print_table(group, destroyed)
        for choices in grids.get(phase, []):
            print_choices(choices)
    if hidden := len(solution.tables) - sum(len(group.tables) for group in shown):
        say(
            f"\nLeft out: {hidden} tables that are rare, or where no pick matters. --every-table shows them.",
            style="dim",
        )


def _is_destroyed(seat: int, state: State) -> bool:
    return not state.conditions[seat].hull_points


def _fates(destroyed: list[float]) -> str:
    attacker, defender = map(percent, destroyed)
    return f"the Defender is destroyed {defender} of the time, and the Attacker {attacker}."


def _print_table(group: Group, destroyed: list[Floats]) -> None:
    table = group.table
    heading(f"{group.title}: value {signed(table.value)}, reached {percent(group.reach)}")
    rows = grid("Attacker \\ Defender", *(f"{faces(pick)} {label(pick)}" for pick in table.picks[1]), "Play")
    for pick, cells, chance in zip(table.picks[0], table.matrix, table.row, strict=True):
        rows.add_row(f"{faces(pick)} {label(pick)}", *map(signed, cells), percent(chance))
    rows.add_row("Play", *map(percent, table.column), style="cyan")
    rows.columns[-1].style = "cyan"
    say(rows)
    if table.node:
        say(f"From here {_fates(list(map(group.mean, destroyed)))}", style="dim")
    if not table.unique:
        say("Other mixes are as good; these are the most even.", style="dim")


def _solve_roster(sources: list[str], settings: dict[str, Any], as_json: bool) -> None:
    notes: list[str] = []
    results = league(settings, {source: gather(source, notes) for source in sources}, progress)
    values = zip(product(results.ids, repeat=2), results.values.ravel().tolist(), strict=True)
    matchups = [{"attacker": a, "defender": d, "value": value} for (a, d), value in values]
    tell(results.flyers, as_json, lambda: {"matchups": matchups}, lambda: _print_roster(results), notes)


def _print_roster(results: League) -> None:
    ids = results.ids
    both_seats = np.ma.array(results.values - results.values.T, mask=np.eye(len(ids), dtype=bool))
    rows = grid("Flyer", "Easiest opponent", "Hardest opponent", "Attacking", "Defending", "Mean", text_columns=3)
    for flyer in results.ranking:
        means = results.attacking[flyer], results.defending[flyer], results.overall[flyer]
        rows.add_row(ids[flyer], ids[both_seats[flyer].argmax()], ids[both_seats[flyer].argmin()], *map(signed, means))
    say(f"Each flyer's mean payoff against the roster, from {both_seats.size} matchups; --json lists them all.\n", rows)
