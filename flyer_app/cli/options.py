"""Arguments that several commands share."""

from collections.abc import Sequence
from typing import Annotated, Any

import typer

from flyer_agents.run_folder import RunFolder
from flyer_env import InputError, make_games
from flyer_env.games.base import Game
from flyer_env.opponents import is_built_in
from flyer_env.registry import settings_of

_FLYER = "a roster id, or the path of a datasheet."

AttackerArgument = Annotated[str | None, typer.Argument(help=f"The Attacker: {_FLYER}", show_default=False)]
DefenderArgument = Annotated[str | None, typer.Argument(help=f"The Defender: {_FLYER}", show_default=False)]
AttackerOption = Annotated[str | None, typer.Option("--attacker", help=f"The Attacker: {_FLYER}")]
DefenderOption = Annotated[str | None, typer.Option("--defender", help=f"The Defender: {_FLYER}")]
AgentArgument = Annotated[str, typer.Argument(help="A built-in agent such as nash, a run folder or a saved agent.")]
GameName = Annotated[str, typer.Option("--game", help="The game; `flyer list --games` shows them.")]
RunGameName = Annotated[str | None, typer.Option("--game", help="The game: by default the run's, or dogfight.")]
Scenario = Annotated[
    list[str] | None,
    typer.Option(
        "--scenario", help="A scenario file or a mission. A game on a table takes several, random or held-out."
    ),
]
DamageWeight = Annotated[
    float | None, typer.Option("--damage-weight", help="What all of a flyer's hull points are worth; a kill is 1.")
]
NoArcs = Annotated[bool, typer.Option("--no-arcs", help="Every weapon bears at every angle.")]
FighterSkyfire = Annotated[bool, typer.Option("--fighter-skyfire", help="Fighters have full BS at every angle.")]
Electives = Annotated[
    bool,
    typer.Option("--electives", help="Make each use of an elective rule, such as daemonforge, a player's decision."),
]
ToTheDeath = Annotated[bool, typer.Option("--to-the-death", help="Aces High pays only the last side left flying.")]
EveryTable = Annotated[bool, typer.Option("--every-table", help="Show the rarely reached tables too.")]
Seat = Annotated[str | None, typer.Option("--seat", help="Your seat, attacker or defender: by default, both.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print only JSON.")]
Seed = Annotated[int | None, typer.Option("--seed", min=0, max=2**32 - 1, help="Makes the result repeatable.")]


def game_settings(
    attacker: str | None = None,
    defender: str | None = None,
    damage_weight: float | None = None,
    no_arcs: bool = False,
    fighter_skyfire: bool = False,
    electives: bool = False,
    scenario: list[str] | None = None,
    to_the_death: bool = False,
) -> dict[str, Any]:
    """The settings that the user gave. The rest are left to the game."""
    settings = {
        "attacker": attacker,
        "defender": defender,
        "damage_weight": damage_weight,
        "arcs": False if no_arcs else None,
        "fighter_skyfire": fighter_skyfire or None,
        "electives": electives or None,
        "scenario": scenario[0] if scenario and len(scenario) == 1 else scenario or None,
        "to_the_death": to_the_death or None,
    }
    return {name: value for name, value in settings.items() if value is not None}


def games_for_agent(agent: str, game: str | None, settings: dict[str, Any]) -> Sequence[Game[Any]]:
    """The games that were asked for. What was left unsaid is as the agent was trained, if it is a run folder."""
    if not is_built_in(agent) and (run := RunFolder(agent)).exists:
        config = run.config()
        if game in (None, config.game):
            trained = {name: value for name, value in config.settings.items() if name != "matchups"}
            return make_games(config.game, **trained | settings)
    return make_games(game or "dogfight", **settings)


def only_one(games: Sequence[Game[Any]]) -> Game[Any]:
    if len(games) > 1 and "scenario" in settings_of(games[0].name):
        raise InputError(f"this needs one scenario, not {len(games):,}; one random battle is written as random:7")
    if len(games) > 1:
        raise InputError(f"one matchup is needed here, not {len(games)}")
    return games[0]
