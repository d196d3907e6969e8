"""`flyer export`."""

import json
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from flyer_app.cli import options
from flyer_app.cli.destination import EXPORT, Overwrite, destination
from flyer_app.cli.output import console, say
from flyer_app.cli.results import tell
from flyer_app.exports.gambit import efg, nfg
from flyer_app.exports.policy_table import policy_table
from flyer_app.summary import caveats
from flyer_env.documents import parse
from flyer_env.errors import InputError
from flyer_env.files import write_atomically
from flyer_env.games.base import Game
from flyer_env.opponents import AgentFactory, is_built_in, make_agent


class Format(StrEnum):
    JSON = "json"
    ONNX = "onnx"
    EFG = "efg"
    NFG = "nfg"


_OF_A_GAME = {Format.EFG: efg, Format.NFG: nfg}


def export(
    agent: options.AgentArgument = "nash",
    attacker: options.AttackerArgument = None,
    defender: options.DefenderArgument = None,
    file_format: Annotated[
        Format | None,
        typer.Option("--format", case_sensitive=False, help="By default the suffix of --out, or else json."),
    ] = None,
    out: Annotated[Path | None, typer.Option(help="The file to write; without it, standard output.")] = None,
    overwrite: Overwrite = False,
    state: Annotated[
        str | None, typer.Option(help="A public state, as JSON or YAML: the table for nfg, or the root for efg.")
    ] = None,
    game: options.RunGameName = None,
    scenario: options.Scenario = None,
    damage_weight: options.DamageWeight = None,
    no_arcs: options.NoArcs = False,
    fighter_skyfire: options.FighterSkyfire = False,
    electives: options.Electives = False,
    to_the_death: options.ToTheDeath = False,
    as_json: options.AsJson = False,
) -> None:
    """Write an agent (json, onnx), a whole game (efg) or one table (nfg). The last two need no AGENT."""
    file_format = _chosen_format(file_format, out)
    if file_format in _OF_A_GAME and defender is None and not _is_agent(agent):
        agent, attacker, defender = "nash", agent, attacker
    if state is not None and file_format not in _OF_A_GAME:
        raise InputError(f"--state is for efg and nfg; {file_format} covers every state")
    _check_destination(out, file_format, as_json, sources=(agent, attacker, defender, *(scenario or ())))
    out = out and destination(out, EXPORT, overwrite)
    settings = options.game_settings(
        attacker, defender, damage_weight, no_arcs, fighter_skyfire, electives, scenario, to_the_death
    )
    games = options.games_for_agent(agent, game, settings)
    chosen = games[0] if file_format is Format.ONNX else options.only_one(games)
    content, limit = (
        _onnx(agent, games) if file_format is Format.ONNX else (_text(file_format, agent, chosen, state), "")
    )
    if out is None:
        print(content, end="")
        for note in caveats(chosen):
            console(stderr=True).print(note, style="yellow")
        return
    write_atomically(out, content)
    tell([chosen], as_json, lambda: {"file": str(out), "format": file_format}, lambda: say(f"Wrote {out}{limit}"))


def _chosen_format(asked: Format | None, out: Path | None) -> Format:
    named = next((known for known in Format if out and out.suffix.lower() == f".{known}"), None)
    if asked and named and asked is not named:
        raise InputError(f"{out}: its name says {named}, but --format says {asked}")
    return asked or named or Format.JSON


def _is_agent(name: str) -> bool:
    return is_built_in(name) or name.endswith(".safetensors") or Path(name).is_dir()


def _check_destination(out: Path | None, file_format: Format, as_json: bool, sources: tuple[str | None, ...]) -> None:
    if out is None and file_format is Format.ONNX:
        raise InputError("an ONNX model is binary, so give --out FILE")
    if out is None and as_json and file_format is not Format.JSON:
        raise InputError(f"--json prints only JSON, so give --out FILE for the {file_format}")
    if out and any(source and Path(source).resolve() == out.resolve() for source in sources):
        raise InputError(f"{out}: is one of this command's inputs; give --out another name")


def _onnx(agent: str, games: Sequence[Game[Any]]) -> tuple[bytes, str]:
    """The file, and what to say of its limit. A network plays all the games, but a table only one."""
    from flyer_app.exports.onnx_model import network_of, onnx_model

    player = make_agent(agent, games[0])
    limit = "" if network_of(player) else f", a table that plays only {options.only_one(games).title}"
    return bytes(onnx_model(player).SerializeToString()), limit


def _text(file_format: Format, agent: str, game: Game[Any], state: str | None) -> str:
    if file_format in _OF_A_GAME:
        AgentFactory(agent)  # unused, but a mistyped one may mean that the flyers are misplaced
        return _OF_A_GAME[file_format](game, None if state is None else _typed_state(state))
    return json.dumps(policy_table(make_agent(agent, game))) + "\n"


def _typed_state(text: str) -> Any:
    try:
        return parse(text.encode(errors="replace"))
    except InputError as error:
        raise InputError(f"--state: {error}") from None
