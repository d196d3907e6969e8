"""`flyer list` and `flyer show`."""

from typing import Annotated, Any

import typer

from flyer_app.cli.options import AsJson
from flyer_app.cli.output import grid, heading, print_json, say
from flyer_env.datasheets import Datasheet, Weapon, roster, roster_ids
from flyer_env.datasheets.rules import FLYER_RULES, WEAPON_RULES
from flyer_env.policies import BUILT_IN
from flyer_env.registry import GAMES, settings_of

_STATS = "Role", "Pursuit", "Agility", "BS", "Armour", "HP", "Points"


def list_flyers(
    games: Annotated[bool, typer.Option("--games", help="List the games and built-in agents instead.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the roster's flyers."""
    if games:
        _list_games(as_json)
        return
    flyers = [Datasheet.load(flyer_id) for flyer_id in roster_ids()]
    if as_json:
        print_json([flyer.model_dump(mode="json") for flyer in flyers])
        return
    table = grid("Id", "Name", *_STATS, text_columns=3)
    for flyer in flyers:
        table.add_row(flyer.id, flyer.name, *_stats(flyer))
    say(table)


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


def _stats(flyer: Datasheet) -> list[str]:
    armour = f"{flyer.armour.front}/{flyer.armour.side}/{flyer.armour.rear}"
    return list(
        map(str, (flyer.role.label, flyer.pursuit, flyer.agility, flyer.bs, armour, flyer.hull_points, flyer.points))
    )


def _dash(value: Any, unit: str = "") -> str:
    return "–" if value is None else f"{value}{unit}"


def show(
    flyer: Annotated[str, typer.Argument(help="A roster id, or the path of a datasheet.")], as_json: AsJson = False
) -> None:
    """Show a flyer's datasheet, and what each of its rules does."""
    sheet = Datasheet.load(flyer)
    if as_json:
        print_json(sheet.model_dump(mode="json"))
        return
    say(sheet.name, style="bold")
    stats = grid(*_STATS, "Invulnerable")
    stats.add_row(*_stats(sheet), _dash(sheet.invulnerable_save, "+"))
    weapons = grid("Weapon", "Mount", "Rules", "Count", "Range", "S", "AP", "Shots", "BS", text_columns=3)
    for weapon, working in zip(sheet.weapons, sheet.starting_weapons, strict=True):
        count = str(weapon.count) if working == weapon.count else f"{working} of {weapon.count}"
        profile = (
            _dash(weapon.range, '"'),
            *map(_dash, (weapon.strength, weapon.ap, weapon.shots, weapon.bs or sheet.bs)),
        )
        weapons.add_row(weapon.name, weapon.arc, ", ".join(weapon.rules), count, *profile)
    say(stats, "", weapons)
    if sheet.starting_hull_points < sheet.hull_points:
        say(f"\nIt starts damaged, with {sheet.starting_hull_points} of its {sheet.hull_points} hull points.")
    if effects := _rule_effects(sheet):
        rules = grid("Rule", "Effect", text_columns=2)
        for rule, effect in effects.items():
            rules.add_row(rule, effect)
        say("", rules)
    if sheet.id in roster_ids() and (options := roster.optional_weapons(sheet.id)):
        heading("Optional weapons")
        say(", ".join(weapon["name"] for weapon in options))


def _rule_effects(sheet: Datasheet) -> dict[str, str]:
    effects: dict[str, str] = {}
    owners: list[Datasheet | Weapon] = [sheet, *sheet.weapons]
    for owner in owners:
        known = FLYER_RULES if owner is sheet else WEAPON_RULES
        effects |= dict.fromkeys((*owner.rules, *owner.ignored_rules), "ignored")
        for name in owner.active_rules:
            effects[name] = known[name].summary + (" (elective: off unless asked for)" if known[name].elective else "")
    return effects
