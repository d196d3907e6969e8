"""`flyer rate`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from flyer_app.cli import options
from flyer_app.cli.destination import HEAT_MAP, Overwrite, destination
from flyer_app.cli.output import grid, heading, progress, say
from flyer_app.cli.results import tell
from flyer_app.heat_map import INK, Cell, cells, picture, ranked
from flyer_app.phrases import percent
from flyer_env.api import EPISODES
from flyer_env.envs.rating import CrossPlay, cross_play
from flyer_env.errors import InputError
from flyer_env.files import write_atomically
from flyer_env.opponents import is_built_in
from flyer_env.registry import settings_of

MOST_COLUMNS = 5
"""Of payoffs with their errors, in one table."""


def rate(
    agents: Annotated[list[str], typer.Argument(help="Two or more built-in agents, run folders or saved agents.")],
    game: options.RunGameName = None,
    scenario: options.Scenario = None,
    attacker: options.AttackerOption = None,
    defender: options.DefenderOption = None,
    episodes: Annotated[int, typer.Option(help="Games for each pair of agents, half in each seat.")] = EPISODES,
    seed: options.Seed = None,
    out: Annotated[Path | None, typer.Option(help="Write the heat map to this PNG too.")] = None,
    overwrite: Overwrite = False,
    damage_weight: options.DamageWeight = None,
    no_arcs: options.NoArcs = False,
    fighter_skyfire: options.FighterSkyfire = False,
    electives: options.Electives = False,
    to_the_death: options.ToTheDeath = False,
    as_json: options.AsJson = False,
) -> None:
    """Play every agent against every other, from both seats on the same dice, and rate them."""
    if out and out.suffix.lower() != ".png":
        raise InputError(f"{out}: --out writes a PNG, so its name should end in .png")
    out = out and destination(out, HEAT_MAP, overwrite)
    settings = options.game_settings(
        attacker, defender, damage_weight, no_arcs, fighter_skyfire, electives, scenario, to_the_death
    )
    games = options.games_for_agent(next((each for each in agents if not is_built_in(each)), agents[0]), game, settings)
    result = cross_play(games, agents, episodes, seed, partial(progress, verb="Played", things="pairs of agents"))
    kind = "scenarios" if "scenario" in settings_of(games[0].name) else "matchups"
    title = games[0].title if len(games) == 1 else f"{len(games):,} {kind} of {games[0].name}"
    if out:
        write_atomically(out, picture(result, title))
    tell(games, as_json, result._asdict, partial(_print, result, title), result.notes)


def _print(result: CrossPlay, title: str) -> None:
    order, rows = ranked(result), cells(result)
    names = [f"{rank} {result.agents[agent]}" for rank, agent in enumerate(order, 1)]
    say(title, style="bold")
    heading(f"The row's mean payoff against the column, over {result.episodes:,} games, ± its standard error")
    for first in range(0, len(order), MOST_COLUMNS):
        shown = slice(first, first + MOST_COLUMNS)
        table = grid("Agent", *map(str, range(1, len(order) + 1)[shown]))
        for name, row in zip(names, rows, strict=True):
            table.add_row(name, *map(_painted, row[shown]))
        say(table)
    heading("Ratings")
    table = grid("Agent", "Rating", "Nash average", "Share of the Nash mix")
    for name, agent in zip(names, order, strict=True):
        rating = f"{result.ratings[agent]:+.4f} ± {result.rating_errors[agent]:.4f}"
        average = round(result.nash_averages[agent], 4) + 0.0
        table.add_row(name, rating, f"{average:+.4f}", percent(result.nash_mix[agent]))
    say(table)
    say("\nRating: the mean payoff against all of these agents, itself included.", style="dim")
    say("Nash average: the payoff against the mix of them that none of them beats.", style="dim")


def _painted(cell: Cell | None) -> Text:
    return Text(f"{cell.payoff} {cell.error}", f"{INK} on {cell.colour}") if cell else Text()
