"""`flyer train`."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from flyer_agents import Config, RunFolder, training
from flyer_agents.run_folder import Metrics, Result
from flyer_app.cli import interrupts, options
from flyer_app.cli.evaluate import can_be_graded, print_evaluation, print_matches
from flyer_app.cli.output import console, heading, say
from flyer_app.cli.results import tell
from flyer_env.api import graded_agent
from flyer_env.errors import InputError
from flyer_env.games.base import Game
from flyer_env.registry import make_games

RUNS = Path("runs")


def train(
    config: Annotated[Path | None, typer.Argument(help="A config file. Flags override it.", show_default=False)] = None,
    algo: Annotated[
        str | None,
        typer.Option(help="self-play, ppo (the default), mmd, minimax-q, fitted-q, ppo-plain or best-response."),
    ] = None,
    game: Annotated[str | None, typer.Option(help="The game: dogfight by default.")] = None,
    attacker: options.AttackerOption = None,
    defender: options.DefenderOption = None,
    scenario: options.Scenario = None,
    damage_weight: options.DamageWeight = None,
    no_arcs: options.NoArcs = False,
    fighter_skyfire: options.FighterSkyfire = False,
    electives: options.Electives = False,
    to_the_death: options.ToTheDeath = False,
    opponent: Annotated[str | None, typer.Option(help="The frozen agent, for best-response.")] = None,
    seed: options.Seed = None,
    steps: Annotated[str | None, typer.Option(metavar="N", help="Steps of play, such as 2e6.")] = None,
    device: Annotated[str | None, typer.Option(help="torch's device: cpu, cuda or auto.")] = None,
    out: Annotated[
        Path | None, typer.Option(help="The run folder: a new one under runs/ by default. An unfinished run resumes.")
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the run that is in the folder.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Train an agent from sampled play, and grade it as it learns."""
    settings = options.game_settings(
        attacker, defender, damage_weight, no_arcs, fighter_skyfire, electives, scenario, to_the_death
    )
    flags = {"algo": algo, "game": game, "opponent": opponent, "seed": seed, "steps": steps, "device": device}
    given = {name: value for name, value in flags.items() if value is not None}
    resumes = out is not None and not overwrite and RunFolder(out).exists
    asked = Config.load(config) if config else RunFolder(out).config() if out and resumes else Config()
    asked = asked.changed(**given, settings=_overridden(asked.settings, settings))
    if opponent and asked.algo != "best-response":
        raise InputError(f"--opponent is for --algo best-response; {asked.algo} learns by playing itself")
    with nullcontext(out) if out else _new_folder(asked) as folder, _progress_bar(asked.algo) as watch:
        interrupts.advise(partial(_how_to_resume, RunFolder(folder)))
        result = training.train(asked, folder, overwrite=overwrite, watch=watch)
    run = RunFolder(folder)
    games = make_games(asked.game, **run.config().settings)
    if as_json or not _has_tables(asked, games, result):
        tell(games, as_json, lambda: result | {"out": str(folder)}, partial(_print_result, run, games, result))
    else:  # the tables end with the notes
        _print_result(run, games, result)


def _has_tables(config: Config, games: Sequence[Game[Any]], result: Result) -> bool:
    return config.algo != "best-response" and result["exploitability"] is not None and len(games) == 1


def _overridden(settings: dict[str, Any], flags: dict[str, Any]) -> dict[str, Any]:
    names_flyers = "attacker" in flags or "defender" in flags
    return {name: value for name, value in settings.items() if not (names_flyers and name == "matchups")} | flags


@contextmanager
def _new_folder(config: Config) -> Iterator[Path]:
    """Making it is what claims it, so two runs that start together get two."""
    RUNS.mkdir(exist_ok=True)
    for number in count(1):
        with suppress(FileExistsError):
            (folder := RUNS / f"{config.algo}-{config.game}-{number}").mkdir()
            break
    try:
        yield folder
    finally:
        with suppress(OSError):
            folder.rmdir()  # only if the run never began


def _how_to_resume(folder: RunFolder) -> str:
    if folder.exists and folder.result() is None:
        return f"To resume: flyer train --out {shlex.quote(str(folder))}"
    return ""


@contextmanager
def _progress_bar(algo: str) -> Iterator[training.Watcher]:
    """On standard error. Where that is not a terminal, a line for each tenth of the run."""
    screen, shown = console(stderr=True), set[int]()
    columns = TextColumn(algo), BarColumn(), TaskProgressColumn(), TimeElapsedColumn(), TextColumn("{task.description}")
    bar = Progress(*columns, console=screen, transient=True, disable=not screen.is_terminal)
    with nullcontext() if bar.disable else bar:
        task = bar.add_task("starting", total=1)

        def watch(share: float, metrics: Metrics) -> None:
            name, grade = list(metrics.items())[-1]
            text = f"{metrics['steps']:,.0f} steps, {name.replace('_', ' ')} {grade:.4f}"
            bar.update(task, completed=share, description=text)
            if bar.disable and int(10 * share) not in shown:
                shown.add(int(10 * share))
                screen.print(f"{algo} {share:4.0%}: {text}")

        yield watch


def _how_to_grade(folder: RunFolder, games: Sequence[Game[Any]]) -> str:
    command = f"flyer evaluate {shlex.quote(str(folder))}"
    if len(games) == 1 and can_be_graded(graded_agent(folder.path, games[0])):
        return f"For its exact exploitability: {command}"
    return f"This is too large to grade exactly. For a lower bound on its exploitability: {command}"


def _print_result(folder: RunFolder, games: Sequence[Game[Any]], result: Result) -> None:
    config = folder.config()
    print_matches(result.get("against", {}))
    if config.algo == "best-response":
        exact, error = result.get("exact_exploitability"), result.get("standard_error")
        margin = "" if error is None else f" ± {error:.4f} (standard error)"
        heading(f"The exploitability of {config.opponent} is at least {result['exploitability']:.4f}{margin}")
        if not result["exploitability"]:
            say("This run found no way to beat it. A longer one may.")
        if exact is not None:
            say(f"An exact best response gains {exact:.4f}.")
    elif result["exploitability"] is None:
        say(_how_to_grade(folder, games))
    elif _has_tables(config, games, result):
        print_evaluation(graded_agent(folder.path, games[0]))
    else:
        heading(f"Mean exploitability {result['exploitability']:.4f} over {len(games):,} matchups")
    say(f"Trained for {result['steps']:,} steps in {result['seconds']:.0f} s. The run is in {folder}")
