"""`flyer list` and `flyer show`."""

from typing import Annotated

import typer

from flyer_app.cli.options import AsJson
from flyer_app.cli.output import grid, print_json, say
from flyer_app.in_play import InPlay, in_play
from flyer_app.summary import caveats
from flyer_env.datasheets import Datasheet, flyers_in, roster
from flyer_env.opponents import BUILT_IN
from flyer_env.registry import GAMES, settings_of

_LISTED = "Pursuit", "Agility", "BS", "Armour", "HP"


def list_flyers(
    flyers: Annotated[str, typer.Argument(help="all (the book's 24), forge-world or everything.")] = "all",
    games: Annotated[bool, typer.Option("--games", help="List the games and built-in agents instead.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the roster's flyers."""
    if games:
        _list_games(as_json)
        return
    sheets = flyers_in(flyers)
    if as_json:
        print_json([flyer.model_dump(mode="json") for flyer in sheets])
        return
    table = grid("Id", "Name", "Role", *_LISTED, "Points", text_columns=3)
    for flyer in sheets:
        shown = in_play(flyer)
        table.add_row(flyer.id, flyer.name, shown.role, *(_starred(shown, name) for name in _LISTED), str(flyer.points))
    say(table)
    say("\n* As a special rule changes it in a Dogfight; flyer show says which.", style="dim")
    if flyers == "all":
        say("flyer list forge-world has 45 more.", style="dim")


def _list_games(as_json: bool) -> None:
    rows = [(name, f"flyer_env/{entry.environment}", settings_of(name)) for name, entry in GAMES.items()]
    if as_json:
        games = [dict(zip(("name", "environment", "settings"), row, strict=True)) for row in rows]
        print_json({"games": games, "agents": list(BUILT_IN)})
        return
    table = grid("Game", "Gymnasium id", "Settings", text_columns=3)
    for name, environment, settings in rows:
        table.add_row(name, environment, ", ".join(settings))
    say(table)
    say(f"\nBuilt-in agents: {', '.join(BUILT_IN)}")


def _starred(flyer: InPlay, figure: str) -> str:
    return "*" * (figure in flyer.changed) + flyer.figures[figure]


def show(
    flyer: Annotated[str, typer.Argument(help="A roster id, or the path of a datasheet.")], as_json: AsJson = False
) -> None:
    """Show a flyer's numbers as they count in a Dogfight, and what each of its rules does."""
    sheet = Datasheet.load(flyer)
    if as_json:
        print_json(sheet.model_dump(mode="json"))
        return
    shown = in_play(sheet)
    say(shown.name, style="bold")
    stats = grid("Role", *shown.figures, "Points")
    stats.add_row(shown.role, *shown.figures.values(), str(sheet.points))
    say(stats)
    if shown.weapons:
        weapons = grid("Weapon", "Mount", "Rules", *shown.weapons[0].figures, text_columns=3)
        for weapon in shown.weapons:
            weapons.add_row(weapon.name, weapon.mount, ", ".join(weapon.rules), *weapon.figures.values())
        say("", weapons)
    say("\n".join(["\nThese are the numbers that count in a Dogfight.", *shown.reasons]))
    if shown.rules:
        rules = grid("Rule or skill", "Effect", text_columns=2)
        for rule, effect in shown.rules.items():
            rules.add_row(rule, effect)
        say("", rules)
    for note in caveats(sheet):
        say(note, style="yellow")
    if options := roster.options(sheet.roster_id):
        rows = grid("Option", "In place of", "Points", text_columns=2)
        for option in options:
            rows.add_row(
                option.name + f" (up to {option.most})" * (option.most > 1), option.replaces, f"+{option.points}"
            )
        say("", rows)
