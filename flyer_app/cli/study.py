"""`flyer report` and `flyer card`."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

import typer

from flyer_app.cli import options
from flyer_app.cli.armies import gather
from flyer_app.cli.destination import CARD, REPORT, ROSTER_TABLE, Output, Overwrite, destination
from flyer_app.cli.output import grid, heading, progress, say
from flyer_app.cli.results import flyers_json, flyers_text, print_choices, tell
from flyer_app.phrases import label, signed
from flyer_app.study.card import Card, Die, card_for
from flyer_app.study.digest import ChoiceGrid
from flyer_app.study.evening import evening_cards
from flyer_app.study.roster import league
from flyer_app.summary import rules_in_force
from flyer_env import InputError, make_game
from flyer_env.datasheets.roster import ids_in
from flyer_env.documents import is_army
from flyer_env.exact import solution_of
from flyer_env.files import write_atomically
from flyer_env.games.base import SEATS, Game
from flyer_env.games.dogfight import Dogfight
from flyer_env.tactics import full_game


def report(
    attacker: options.AttackerArgument = None,
    defender: options.DefenderArgument = None,
    run: Annotated[Path | None, typer.Option(help="A run folder, whose learning is added to the page.")] = None,
    out: Annotated[Path | None, typer.Option(help="The page to write: by default report.html, or roster.html.")] = None,
    overwrite: Overwrite = False,
    every_matchup: Annotated[
        bool, typer.Option("--all", help="The roster's heat map, with a CSV beside it. Flyers that you name join it.")
    ] = False,
    damage_weight: options.DamageWeight = None,
    no_arcs: options.NoArcs = False,
    fighter_skyfire: options.FighterSkyfire = False,
    electives: options.Electives = False,
    as_json: options.AsJson = False,
) -> None:
    """Write a page that explains a matchup, or one that compares the whole roster."""
    from flyer_app.report import matchup_page, roster_page

    rules = damage_weight, no_arcs, fighter_skyfire, electives
    page = _page_path(out or Path("roster.html" if every_matchup else "report.html"), REPORT, overwrite)
    about: Sequence[object]
    notes: list[str] = []
    if every_matchup:
        if run:
            raise InputError("--all compares the roster, so it takes no --run")
        table = destination(page.with_suffix(".csv"), ROSTER_TABLE, overwrite)
        settings = options.game_settings(None, None, *rules)
        results = league(settings, {each: gather(each, notes) for each in (attacker, defender) if each}, progress)
        in_force = rules_in_force(_dogfight(make_game(**settings)).options)
        about, files = results.flyers, {page: roster_page(results, in_force), table: results.as_csv()}
    else:
        settings = options.game_settings(attacker, defender, *rules)
        game = options.games_for_agent(str(run.absolute()), None, settings)[0] if run else make_game(**settings)
        about, files = [game], {page: matchup_page(_dogfight(game), run)}
    for path, content in files.items():
        write_atomically(path, content)
    paths = list(map(str, files))
    tell(about, as_json, lambda: {"files": paths}, lambda: say(f"Wrote {' and '.join(paths)}"), notes)


def card(
    attacker: options.AttackerArgument = None,
    defender: options.DefenderArgument = None,
    against: Annotated[
        list[str] | None,
        typer.Option(help="An enemy flyer or army list, to get your cards in both seats against each. Repeat it."),
    ] = None,
    seat: options.Seat = None,
    die: Annotated[
        Die, typer.Option(case_sensitive=False, help="auto rolls a D66 only where a D6 would cost clearly more.")
    ] = Die.AUTO,
    out: Annotated[Path | None, typer.Option(help="Also write the card as an HTML page, to print.")] = None,
    overwrite: Overwrite = False,
    damage_weight: options.DamageWeight = None,
    no_arcs: options.NoArcs = False,
    fighter_skyfire: options.FighterSkyfire = False,
    electives: options.Electives = False,
    as_json: options.AsJson = False,
) -> None:
    """Turn the best play into rolls of real dice, for the gaming table."""
    out = out and _page_path(out, CARD, overwrite)
    rules, notes = (damage_weight, no_arcs, fighter_skyfire, electives), list[str]()
    seats = SEATS if seat is None else [make_game().seat_index(seat)]
    if is_evening := bool(against or (defender and (is_army(defender) or ids_in(defender)))):
        if not attacker:
            raise InputError("name your own flyer too, as in: flyer card stormhawk --against theirs.rosz")
        settings = options.game_settings(None, None, *rules)
        enemies = [flyer for source in filter(None, [defender, *(against or ())]) for flyer in gather(source, notes)]
        pages = evening_cards(gather(attacker, notes), enemies, seats, settings, die, progress)
    else:
        solution = solution_of(_dogfight(make_game(**options.game_settings(attacker, defender, *rules))))
        pages = [[card_for(solution, each, die) for each in seats]]
    cards = list(chain(*pages))
    if out:
        from flyer_app.report import card_page

        write_atomically(out, card_page(pages))

    def content() -> dict[str, Any]:
        if not is_evening:
            return {"value": cards[0].value, "cards": [each.as_json() for each in cards]} | flyers_json(cards[0].flyers)
        named = ({"value": each.value, **dict(zip(each.game.seats, each.game.names, strict=True))} for each in cards)
        return {"cards": [names | each.as_json() for names, each in zip(named, cards, strict=True)]}

    def print_text() -> None:
        for each in cards:
            if is_evening or each is cards[0]:
                say(flyers_text(each.flyers) + "\n")
            _print_card(each)
        say("Roll in secret. A D66 is two dice, read as tens and units.", style="dim")
        say("Costs: the most that a roll gives away at its table.", style="dim")
        say(f"Wrote {out}" if out else "--out card.html writes it as a page to print.")

    tell([each.game for each in cards], as_json, content, print_text, notes)


def _dogfight(game: Game[Any]) -> Dogfight:
    if not isinstance(whole := full_game(game), Dogfight):
        raise InputError(f"only a Dogfight has a report, and this run is of {game.name}")
    return whole


def _page_path(path: Path, kind: Output, overwrite: bool) -> Path:
    if path.suffix.lower() not in ("", ".html", ".htm") and not path.is_dir():
        raise InputError(f"{path}: --out writes a web page, so its name should end in .html")
    return destination(path, kind, overwrite)


def _print_card(card: Card) -> None:
    game, seat = card.game, card.game.seat_index(card.seat)
    say(f"{label(card.seat)}'s card: {game.names[seat]} against {game.names[1 - seat]}", style="bold reverse")
    for step in card.steps:
        if isinstance(step, ChoiceGrid):
            print_choices(step)
            continue
        heading(label(step[0].phase))
        rows = grid("Where", "Roll", "Costs", text_columns=2)
        for line in step:
            rows.add_row("\n".join(line.places), line.text, f"{line.cost:.4f}")
        say(rows)
    value = signed((1 - 2 * seat) * card.value)
    say(f"\nPerfect play is worth {value} to you. Rounding to dice costs {card.cost:.4f}")
    say("against an opponent who has read this card, and never more.\n")
