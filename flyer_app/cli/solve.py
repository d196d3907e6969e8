"""`flyer solve`."""

from itertools import product
from typing import Annotated, Any

import numpy as np
import typer

from flyer_app.cli import options
from flyer_app.cli.output import grid, heading, print_json, say
from flyer_app.facts import caveats, destruction_chances, likeliest, solution_json
from flyer_app.phrases import label, percent, signed, situation
from flyer_env import InputError, make_game, roster_ids
from flyer_env.games.dogfight import Dogfight
from flyer_env.graph.arrays import Floats
from flyer_env.solver import Choice, Table, solution_of
from flyer_env.tactics import full_game


def solve(
    attacker: options.AttackerArgument = None,
    defender: options.DefenderArgument = None,
    every_matchup: Annotated[bool, typer.Option("--all", help="Every matchup of the roster.")] = False,
    every_table: options.EveryTable = False,
    game: options.GameName = "dogfight",
    scenario: options.Scenario = None,
    exact: Annotated[bool, typer.Option("--exact", help="Refuse a scenario that is too large to solve.")] = False,
    episodes: Annotated[int | None, typer.Option(min=2, help="Games to simulate, where it is too large.")] = None,
    seed: options.Seed = 0,
    damage_weight: options.DamageWeight = None,
    no_arcs: options.NoArcs = False,
    fighter_skyfire: options.FighterSkyfire = False,
    electives: options.Electives = False,
    as_json: options.AsJson = False,
) -> None:
    """Find the best play: the mix of picks at every table, and the winners' choices."""
    settings = options.game_settings(attacker, defender, damage_weight, no_arcs, fighter_skyfire, electives, scenario)
    if every_matchup:
        if attacker or game != Dogfight.name:
            raise InputError("--all solves the roster's Dogfights, so it takes no flyers and no other game")
        _solve_roster(settings, as_json)
        return
    chosen = full_game(make_game(game, **settings))
    if not isinstance(chosen, Dogfight):
        from flyer_app.cli.advice import advise

        advise(chosen, episodes, seed, exact, as_json)
    elif as_json:
        print_json(solution_json(solution_of(chosen)))
    else:
        print_solution(chosen, every_table)


def print_solution(game: Dogfight, every_table: bool) -> None:
    solution = solution_of(game)
    destroyed = destruction_chances(solution)
    attacker, defender = (flyer.name for flyer in game.flyers)
    say(f"{attacker} (Attacker) against {defender} (Defender)", style="bold")
    say(f"Value {signed(solution.value)}. Payoffs are the Attacker's, and a kill is worth 1.")
    say(f"With best play {_fates(destroyed, 0)}")
    for caveat in caveats(game):
        say(caveat, style="yellow")
    shown = solution.tables if every_table else likeliest(solution.tables)
    choices = [choice for choice in solution.choices if every_table or choice.reach]
    for phase in dict.fromkeys(solution.game.public_state(state)["phase"] for state in solution.graph.states):
        for table in shown:
            if table.state["phase"] == phase:
                _print_table(table, destroyed)
        _print_choices([choice for choice in choices if choice.state["phase"] == phase])
    if hidden := len(solution.tables) - len(shown):
        say(f"\n{hidden} rarer tables are left out; --every-table shows them.", style="dim")


def _fates(destroyed: list[Floats], node: int) -> str:
    attacker, defender = (percent(chances[node]) for chances in destroyed)
    return f"the Defender is destroyed {defender} of the time, and the Attacker {attacker}."


def _print_table(table: Table, destroyed: list[Floats]) -> None:
    heading(f"{situation(table.state)}: value {signed(table.value)}, reached {percent(table.reach)}")
    rows = grid(
        "Attacker \\ Defender", *(f"{face} {label(pick)}" for face, pick in enumerate(table.picks[1], 1)), "Play"
    )
    for face, (pick, cells, chance) in enumerate(zip(table.picks[0], table.matrix, table.row, strict=True), 1):
        rows.add_row(f"{face} {label(pick)}", *map(signed, cells), percent(chance))
    rows.add_row("Play", *map(percent, table.column), style="cyan")
    rows.columns[-1].style = "cyan"
    say(rows)
    if table.node:
        say(f"From here {_fates(destroyed, table.node)}", style="dim")
    if not table.unique:
        say("Other mixes are as good; these are the most even.", style="dim")


def _print_choices(choices: list[Choice]) -> None:
    if not choices:
        return
    rows = grid("Choice", "Best", "Value", "Reached", text_columns=2)
    for choice in choices:
        best = " or ".join(map(label, choice.best))
        rows.add_row(situation(choice.state), best, signed(choice.values[choice.best[0]]), percent(choice.reach))
    say("", rows)


def _solve_roster(settings: dict[str, Any], as_json: bool) -> None:
    ids = roster_ids()
    matchups = [
        {"attacker": a, "defender": d, "value": solution_of(make_game(attacker=a, defender=d, **settings)).value}
        for a, d in product(ids, repeat=2)
    ]
    if as_json:
        print_json({"matchups": matchups})
        return
    values = np.reshape([matchup["value"] for matchup in matchups], (len(ids), -1))
    both_seats = (values - values.T) / 2
    rows = grid("Flyer", "Easiest opponent", "Hardest opponent", "Attacking", "Defending", "Mean", text_columns=3)
    for flyer in np.argsort(-both_seats.mean(axis=1)):
        means = values[flyer].mean(), -values[:, flyer].mean(), both_seats[flyer].mean()
        rows.add_row(ids[flyer], ids[both_seats[flyer].argmax()], ids[both_seats[flyer].argmin()], *map(signed, means))
    say(f"Each flyer's mean payoff against the roster, from {len(matchups)} matchups; --json lists them all.\n", rows)
    say("\nElective rules are " + ("on." if settings.get("electives") else "off."), style="dim")
