"""`flyer play`."""

import random
from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.text import Text

from flyer_app.cli import options
from flyer_app.cli.destination import RECORDING, Overwrite, destination
from flyer_app.cli.human import Human
from flyer_app.cli.output import console, say
from flyer_app.cli.results import flyers_json, flyers_text, tell
from flyer_app.in_play import duel_in_play
from flyer_app.phrases import label, signed
from flyer_app.table import position_of
from flyer_app.table.schemas import Position
from flyer_env import InputError, make_games
from flyer_env.envs import scoring
from flyer_env.files import write_atomically
from flyer_env.jit import uncompiled
from flyer_env.opponents import make_agent
from flyer_env.play.episode import Episode

HUMAN = "human"
FRAME_MS, LAST_FRAME_MS = 700, 3000


@uncompiled()
def play(
    game: options.GameName = "dogfight",
    agents: Annotated[
        tuple[str, str] | None,
        typer.Option(help="The two seats' agents; one may be `human`. By default, the game's usual opponent twice."),
    ] = None,
    attacker: options.AttackerOption = None,
    defender: options.DefenderOption = None,
    scenario: options.Scenario = None,
    episodes: Annotated[int, typer.Option(min=1, help="Games to play. One alone is narrated.")] = 1,
    seed: options.Seed = None,
    record: Annotated[Path | None, typer.Option(help="Write the first game to this GIF.")] = None,
    overwrite: Overwrite = False,
    damage_weight: options.DamageWeight = None,
    no_arcs: options.NoArcs = False,
    fighter_skyfire: options.FighterSkyfire = False,
    electives: options.Electives = False,
    to_the_death: options.ToTheDeath = False,
    as_json: options.AsJson = False,
) -> None:
    """Play agents against each other, or play one yourself."""
    settings = options.game_settings(
        attacker, defender, damage_weight, no_arcs, fighter_skyfire, electives, scenario, to_the_death
    )
    games = make_games(game, **settings)
    chosen = random.Random(seed).choice(games)
    names = agents or (chosen.default_opponent,) * 2
    if record and record.suffix.lower() != ".gif":
        raise InputError(f"{record}: --record writes a GIF, so its name should end in .gif")
    record = record and destination(record, RECORDING, overwrite)
    screen, flyers = console(stderr=as_json), duel_in_play(chosen)
    players = [Human(chosen, screen) if name.lower() == HUMAN else make_agent(name, chosen) for name in names]
    narrated = any(isinstance(player, Human) for player in players) or (episodes == 1 and not as_json)
    if flyers and (narrated or not as_json):
        screen.print(flyers_text(flyers) + "\n")
    watcher = _Watcher(screen if narrated else None)
    if len(games) > 1 and episodes > 1:
        if narrated or record:
            raise InputError("a person or --record plays one game of several scenarios; leave out --episodes")
        score = scoring.first_seat_score(games, names, episodes, seed)
    else:
        score = scoring.play(players, episodes, seed, watcher, episodes if narrated else int(record is not None))
    if record and watcher.first:
        write_atomically(record, _gif(watcher.first))

    def print_score() -> None:
        if score.standard_error is not None:
            result = f"{score.mean_payoff:+.4f} ± {score.standard_error:.4f} (standard error)"
            say(f"{names[0]} as {label(chosen.seats[0])} against {names[1]}, over {episodes:,} games: {result}")

    remarks = [player.remark for player in players]
    tell([chosen], as_json, lambda: score._asdict() | flyers_json(flyers), print_score, remarks)


class _Watcher:
    """Tells each game as it unfolds, and keeps the first."""

    def __init__(self, screen: Console | None) -> None:
        self.screen = screen
        self.first: Episode | None = None

    def __call__(self, episode: Episode) -> None:
        self.first = self.first or episode
        if self.screen is None:
            return
        if len(episode.history) == 1:
            self.screen.print(episode.game.title, style="bold")
        for line in episode.take_narration():
            self.screen.print(line, soft_wrap=True)
        if episode.over:
            if position := position_of(episode.game, episode.state):
                self.screen.print(Text("\n".join(_tally(episode.game.seats, position))))
            self.screen.print(f"Payoff to {label(episode.game.seats[0])}: {signed(episode.payoff(0))}\n", style="bold")


def _tally(seats: Sequence[str], position: Position) -> Iterator[str]:
    for seat, lines in zip(seats, position.scores, strict=True):
        yield f"{label(seat)} scores {round(sum(line.points for line in lines), 1):g}."
        yield from (f"  {round(line.points, 1):>6g}  {line.why}" for line in lines)
    yield position.verdict or ""


def _gif(episode: Episode) -> bytes:
    history: list[Any] = episode.history
    first, *rest = (episode.game.draw(history[:length]) for length in range(1, len(history) + 1))
    durations = [FRAME_MS] * len(rest) + [LAST_FRAME_MS]
    first.save(content := BytesIO(), "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return content.getvalue()
