"""`flyer best`."""

from collections.abc import Sequence
from typing import Annotated, Any

import typer

from flyer_app.cli import options
from flyer_app.cli.armies import gather
from flyer_app.cli.output import grid, heading, progress, say
from flyer_app.cli.results import tell
from flyer_app.phrases import percent, signed
from flyer_app.study.loadouts import SHOWN, Loadouts, Ranked, named_by_loadout

BAR = 20


def best(
    flyers: Annotated[list[str], typer.Argument(help="Your flyers: roster ids, datasheets or army lists.")],
    against: Annotated[list[str], typer.Option(help="An enemy flyer or army list. Repeat it for each.")],
    points: Annotated[int | None, typer.Option(min=0, help="The most that one load-out may cost.")] = None,
    damage_weight: options.DamageWeight = None,
    no_arcs: options.NoArcs = False,
    fighter_skyfire: options.FighterSkyfire = False,
    as_json: options.AsJson = False,
) -> None:
    """Rank every load-out of your flyers against an enemy's, and say which upgrades are worth their points."""
    notes: list[str] = []
    own, enemies = ([flyer for source in each for flyer in gather(source, notes)] for each in (flyers, against))
    settings = options.game_settings(None, None, damage_weight, no_arcs, fighter_skyfire)
    study = Loadouts(own, enemies, points, settings, progress)
    tell([*own, *enemies], as_json, lambda: _as_json(study), lambda: _print(study), notes)


def _as_json(study: Loadouts) -> dict[str, Any]:
    names, places = named_by_loadout(study.enemies), {id(each): place for place, each in enumerate(study.ranking)}
    ranking = [
        {
            "datasheet": each.outfit.sheet.model_dump(mode="json"),
            "points": each.points,
            "value": each.value,
            "options": [option.name for option in each.outfit.options],
            "against": dict(zip(names, each.values.tolist(), strict=True)),
        }
        for each in study.ranking
    ]
    upgrades = [
        {"flyer": each.flyer.name, "option": each.option.name, "points": each.option.points}
        | {"gain": each.gain, "points_won": each.points_won, "worth_it": each.is_worth_it}
        for each in study.upgrades
    ]
    equilibrium = {
        "value": study.mix.value,
        "own": [{"place": places[id(each)], "chance": chance} for each, chance in study.mix.own],
        "theirs": {names[study.enemies.index(each)]: chance for each, chance in study.mix.theirs},
    }
    frontier = [places[id(each)] for each in study.frontier]
    return {"ranking": ranking, "frontier": frontier, "upgrades": upgrades, "equilibrium": equilibrium}


def _print(study: Loadouts) -> None:
    names = named_by_loadout(study.enemies)
    say(f"Against {', '.join(names)}", style="bold")
    say("A value is your payoff in a Dogfight, as a mean over the enemies and both seats. A kill is worth 1.")
    heading(f"The best of {len(study.ranking)} load-outs" if study.ranking[1:] else "The only load-out")
    _print_loadouts(study.distinct[:SHOWN], study)
    if hidden := len(study.ranking) - len(study.distinct[:SHOWN]):
        say(f"Left out: {hidden} that do no better. --json lists them all.", style="dim")
    heading("The best at each price")
    _print_loadouts(study.frontier, study)
    if study.upgrades:
        heading("Options")
        rows = grid("Flyer", "Option", "Verdict", "Price", "Gain", "In points", text_columns=3)
        for each in study.upgrades:
            figures = str(each.option.points), signed(each.gain), f"{round(each.points_won, 1) + 0.0:+.1f}"
            rows.add_row(each.flyer.name, each.option.name, each.verdict, *figures)
        say(rows)
        say("Gain: what it adds to the best load-out that has it, in one Dogfight.", style="dim")
        say("In points: the same, where a kill is worth the enemies' mean points.", style="dim")
    if len(names) > 1:
        heading(f"If each side chooses one flyer in secret: value {signed(study.mix.value)}")
        rows = grid("Side", "Fields", "How often", text_columns=2)
        for ranked, chance in study.mix.own:
            rows.add_row("You", f"{ranked.outfit.sheet.name}: {ranked.outfit.words}", percent(chance))
        for enemy, chance in study.mix.theirs:
            rows.add_row("They", names[study.enemies.index(enemy)], percent(chance))
        say(rows)


def _print_loadouts(shown: Sequence[Ranked], study: Loadouts) -> None:
    """Each bar runs from the worst load-out's value."""
    most, least = study.ranking[0].value, study.ranking[-1].value
    rows = grid("Flyer", "Load-out", "Points", "Value", "", text_columns=2)
    rows.columns[-1].justify = "left"
    for each in shown:
        bar = "#" * (1 + round(BAR * (each.value - least) / (most - least + 1e-6)))
        rows.add_row(each.outfit.sheet.name, each.outfit.words, str(each.points), signed(each.value), bar)
    say(rows)
