"""`flyer export`."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from flyer_app.cli import options
from flyer_app.cli.output import print_json, say
from flyer_app.exports.policy_table import policy_table
from flyer_env.files import write_atomically
from flyer_env.policies import make_agent


class Format(StrEnum):
    JSON = "json"


def export(
    agent: options.AgentArgument,
    attacker: options.AttackerArgument = None,
    defender: options.DefenderArgument = None,
    file_format: Annotated[Format, typer.Option("--format", case_sensitive=False)] = Format.JSON,
    out: Annotated[Path | None, typer.Option(help="The file to write; without it, standard output.")] = None,
    game: options.RunGameName = None,
    scenario: options.Scenario = None,
    damage_weight: options.DamageWeight = None,
    no_arcs: options.NoArcs = False,
    fighter_skyfire: options.FighterSkyfire = False,
    electives: options.Electives = False,
    as_json: options.AsJson = False,
) -> None:
    """Write an agent's policy for another program."""
    settings = options.game_settings(attacker, defender, damage_weight, no_arcs, fighter_skyfire, electives, scenario)
    table = policy_table(make_agent(agent, options.game_for_agent(agent, game, settings)))
    if out is None:
        print_json(table)
        return
    write_atomically(out, json.dumps(table))
    if as_json:
        print_json({"file": str(out), "format": file_format})
    else:
        say(f"Wrote {out}")
