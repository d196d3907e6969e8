"""`flyer import`, and the sets of flyers that other commands take."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer
import yaml

from flyer_app.cli.destination import DATASHEET, Overwrite, destination, sealed
from flyer_app.cli.options import AsJson
from flyer_app.cli.output import heading, print_json, say
from flyer_env.datasheets import Datasheet, flyers_in
from flyer_env.datasheets.battlescribe import Army, read_army
from flyer_env.documents import is_army, keyword, refusal
from flyer_env.files import write_atomically


def import_army(
    file: Annotated[str, typer.Argument(help="An army list or a catalogue, from BattleScribe or New Recruit.")],
    out: Annotated[Path | None, typer.Option(help="A folder in which to save each flyer's datasheet.")] = None,
    overwrite: Overwrite = False,
    as_json: AsJson = False,
) -> None:
    """Read the flyers of an army list, with their weapons, upgrades and points."""
    army = read_army(file)
    models = Counter(each.sheet for each in army.flyers)
    paths = {sheet: destination(out / name, DATASHEET, overwrite) for sheet, name in _file_names(models) if out}
    for sheet, path in paths.items():
        write_atomically(path, sealed(yaml.safe_dump(sheet.model_dump(mode="json"), **_YAML_STYLE)))
    if as_json:
        flyers = [each.sheet.model_dump(mode="json") for each in army.flyers]
        skipped, files = [each._asdict() for each in army.skipped], list(map(str, paths.values()))
        print_json({"flyers": flyers, "skipped": skipped, "wings": army.wings, "notes": _notes(army), "files": files})
        return
    say(army.name, style="bold")
    for sheet, count in models.items():
        heading(f"{count} × " * (count > 1) + f"{sheet.name}, {sheet.points} points" + " each" * (count > 1))
        say(
            "  " + (", ".join(f"{each.count}x ".removeprefix("1x ") + each.name for each in sheet.weapons) or "Unarmed")
        )
        standard = Datasheet.load(sheet.roster_id).rules if sheet.roster_id else ()
        if rules := [rule for rule in sheet.active_rules if rule not in standard]:
            say(f"  With {', '.join(rules)}")
        for note in dict.fromkeys(note for each in army.flyers if each.sheet == sheet for note in each.notes):
            say(f"  {note}", style="yellow")
        if sheet in paths:
            say(f"  Wrote {paths[sheet]}")
    say()
    for wing in army.wings:
        say(f"A Wing of {len(wing)}: {army.flyers[wing[0]].sheet.name}.")
    for note in (*army.notes, *_skips(army)):
        say(note, style="yellow")
    say(f"Flyers imported: {len(army.flyers)}; skipped: {len(army.skipped)}.")


_YAML_STYLE: dict[str, Any] = {"sort_keys": False, "allow_unicode": True, "default_flow_style": None, "width": 120}


def _file_names(sheets: Iterable[Datasheet]) -> Iterable[tuple[Datasheet, str]]:
    uses = Counter[str]()
    for sheet in sheets:
        stem = (sheet.roster_id or keyword(sheet.name)).replace("_", "-")[:50] or "flyer"
        uses[stem] += 1
        yield sheet, stem + f"_{uses[stem]}" * (uses[stem] > 1) + ".yaml"


def _notes(army: Army) -> list[str]:
    on_flyers = (f"{each.sheet.name}: {note}" for each in army.flyers for note in each.notes)
    return list(dict.fromkeys([*army.notes, *on_flyers]))


def _skips(army: Army) -> list[str]:
    return [f"Skipped {name}: {why}." for name, why in army.skipped]


def gather(source: str, notes: list[str]) -> list[Datasheet]:
    """The flyers that an argument names. What an army list's import assumed or skipped is added to `notes`."""
    if not is_army(source):
        return flyers_in(source)
    if not (army := read_army(source)).flyers:
        raise refusal(source, *army.skipped[0])
    notes += _notes(army) + _skips(army)
    return [each.sheet for each in army.flyers]
