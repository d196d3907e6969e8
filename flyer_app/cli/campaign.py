"""`flyer campaign`."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any

import typer

from flyer_app.campaign import aftermath, missions, storage, wording
from flyer_app.campaign.model import MISSIONS, Battle, Campaign, Pilot, Sortie, is_ace, name_of
from flyer_app.campaign.simulation import next_dice, simulate
from flyer_app.cli import options
from flyer_app.cli.destination import Output, Overwrite, destination
from flyer_app.cli.output import console, grid, heading, say
from flyer_app.cli.results import tell
from flyer_env.documents import checked
from flyer_env.errors import InputError
from flyer_env.files import write_atomically
from flyer_env.games.air_war import DEFAULT_SCENARIO, Scenario
from flyer_env.games.air_war.army import FlyerEntry

MOST_BATTLES_AT_ONCE = 1000
NEXT_BATTLE = Output("a campaign's next battle", storage.is_written_scenario)

campaign = typer.Typer()

File = Annotated[Path, typer.Argument(help="The campaign's file.", callback=lambda path: path.expanduser())]


def _by_pilot(flag: str, value: str, meaning: str) -> Any:
    return typer.Option(flag, metavar=f"PILOT={value}", help=f"{meaning} May be repeated.")


@campaign.callback(invoke_without_command=True)
def _overview(context: typer.Context) -> None:
    """Follow pilots across battles: kills, Ace skills, wounds and deaths."""
    if context.invoked_subcommand is None:
        print(context.get_help())


@campaign.command()
def new(
    file: File,
    scenario: Annotated[Path | None, typer.Option(help="An air-war scenario, whose flyers become the roster.")] = None,
    in_order: Annotated[bool, typer.Option("--missions", help="Fight the six Air War missions in order.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Start a campaign."""
    if in_order and scenario:
        raise InputError("--missions brings its own scenarios, so it takes no --scenario")
    source = scenario or DEFAULT_SCENARIO
    forces = Scenario.load(source)
    try:
        begun = missions.begin() if in_order else Campaign.begin(forces)
    except InputError as error:
        raise InputError(f"{source}: {str(error).removeprefix('scenario: ')}") from None
    with storage.locked(file):
        storage.save(file, begun, replacing=None)
    _show(begun, 0, as_json)


@campaign.command()
def show(
    file: File,
    battles: Annotated[int, typer.Option(min=0, help="How many of the latest battles to tell.")] = 1,
    as_json: options.AsJson = False,
) -> None:
    """Show the roster."""
    _show(Campaign.load(file), battles, as_json)


@campaign.command()
def fight(
    file: File,
    battles: Annotated[int, typer.Option(min=1, max=MOST_BATTLES_AT_ONCE, help="How many to fight.")] = 1,
    agents: Annotated[tuple[str, str], typer.Option(help="Blue's agent and Red's.")] = ("scripted", "scripted"),
    narrate: Annotated[bool, typer.Option("--narrate", help="Tell every roll.")] = False,
    seed: options.Seed = None,
    as_json: options.AsJson = False,
) -> None:
    """Simulate battles."""
    with storage.opened(file) as before:
        before.check_open()
        now, battles = before, min(battles, len(MISSIONS) - before.battles) if before.missions else battles
        for _ in range(battles):
            dice = next_dice(now, seed)
            battle, story = simulate(now, agents, dice, narrate=narrate)
            now = aftermath.after(now, battle, dice)
            if story:
                console(stderr=as_json).print("\n".join(story), soft_wrap=True)
        storage.save(file, now, replacing=before)
    _show(now, battles, as_json)


@campaign.command()
def record(
    file: File,
    winner: Annotated[str | None, typer.Option(metavar="blue|red|draw", help="The result.")] = None,
    kills: Annotated[list[str] | None, _by_pilot("--kills", "N", "Kills in this battle.")] = None,
    lost: Annotated[
        list[str] | None, _by_pilot("--lost", "HOW", "crashed, or if Hovering wrecked or exploded.")
    ] = None,
    casualty: Annotated[
        list[str] | None, _by_pilot("--casualty", "ROLLED", "kia, wia or escape, if you rolled.")
    ] = None,
    skills: Annotated[list[str] | None, _by_pilot("--skills", "NAMES", "New Ace skills, if you rolled.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the outcome, and save nothing.")] = False,
    seed: options.Seed = None,
    as_json: options.AsJson = False,
) -> None:
    """Enter the result of a real battle. What you have not rolled is rolled for you."""
    typed = {"kills": kills or [], "lost": lost or [], "casualty": casualty or [], "skills": skills or []}
    if winner is None and not any(typed.values()):
        raise InputError("nothing to record: give --winner, --kills or --lost")
    with nullcontext(Campaign.load(file)) if dry_run else storage.opened(file) as before:
        battle = Battle.load({"winner": winner, "sorties": _sorties(before, typed)})
        now = aftermath.after(before, battle, next_dice(before, seed))
        if not dry_run:
            storage.save(file, now, replacing=before)
    _show(now, 1, as_json)
    if dry_run and not as_json:
        say("Nothing was saved.", style="yellow")


@campaign.command("scenario")
def write_scenario(
    file: File,
    out: Annotated[Path, typer.Option(help="The file to write.")],
    overwrite: Overwrite = False,
    as_json: options.AsJson = False,
) -> None:
    """Write the next battle as a scenario, for `flyer play` and `flyer solve`."""
    known = Campaign.load(file)
    scenario, game = missions.next_battle(known), "aces-high" if known.is_aces_high else "air-war"
    if out.expanduser().resolve() == file.resolve():
        raise InputError(f"{out}: is the campaign itself; give --out another name")
    out = destination(out, NEXT_BATTLE, overwrite)
    write_atomically(out, storage.as_text(out, scenario))
    tell([scenario], as_json, lambda: {"file": str(out), "game": game}, lambda: say(f"Wrote {out}, for --game {game}"))


def _sorties(known: Campaign, typed: Mapping[str, Sequence[str]]) -> list[Sortie]:
    """From each flag's PILOT=VALUE pairs."""
    pilots: dict[str, dict[str, str]] = {}
    for field, pairs in typed.items():
        for pair in pairs:
            name, _, value = pair.rpartition("=")
            if not (name.strip() and value.strip()):
                raise InputError(f"--{field} {pair[:80]!r}: should be PILOT=VALUE")
            fields = pilots.setdefault(name := name_of(known.pilot(name)), {"pilot": name})
            if field in fields:
                raise InputError(f"--{field} is given twice for {name}")
            fields[field] = value
    return [checked(Sortie.model_validate, fields, name) for name, fields in pilots.items()]


def _status(known: Campaign, pilot: FlyerEntry | Pilot) -> str:
    return "wounded" if known.is_wounded(pilot) else "ace" if is_ace(pilot) else "pilot"


def _show(known: Campaign, battles: int, as_json: bool) -> None:
    told = list(enumerate(known.log, known.battles - len(known.log) + 1))[-battles:] if battles else []
    pilots = [
        {"side": side, "name": pilot.name, "flyer": pilot.datasheet.name, "status": _status(known, pilot)}
        | {"skills": list(pilot.skills), "kills": pilot.kills}
        | ({"resting": isinstance(pilot, Pilot)} if known.missions else {})
        for side, pilot in known.everyone
    ]
    log = [{"battle": number} | battle.model_dump(mode="json") for number, battle in told]
    content = known.model_dump(exclude={"scenario", "log", "wounded", "resting"}) | {"pilots": pilots, "log": log}
    content |= {"next_mission": known.mission, "winner": known.winner} if known.missions else {}
    tell([known], as_json, lambda: content, lambda: _print(known, told))


def _print(known: Campaign, told: Sequence[tuple[int, Battle]]) -> None:
    for number, battle in told:
        say(wording.headline(known, number, battle), style="bold")
        for sortie in battle.sorties:
            say(f"  {wording.account(sortie)}")
    heading(wording.standing(known))
    roster = grid("Side", "Pilot", "Flyer", "Status", "Skills", "Kills", text_columns=5)
    for side, pilot in known.everyone:
        status = {"wounded": "Ace, wounded", "ace": "Ace", "pilot": ""}[_status(known, pilot)]
        if isinstance(pilot, Pilot) and not (known.is_wounded(pilot) or known.winner):
            status = f"{status}, resting" if status else "Resting"
        roster.add_row(
            side.title(), pilot.name, pilot.datasheet.name, status, ", ".join(pilot.skills), str(pilot.kills)
        )
    say(roster)
    if known.fallen:
        heading("Killed in action")
        fallen = grid("Side", "Ace", "Flyer", "Kills", "Battle", text_columns=3)
        for ace in known.fallen:
            fallen.add_row(ace.side.title(), ace.name, ace.flyer, str(ace.kills), str(ace.battle))
        say(fallen)
