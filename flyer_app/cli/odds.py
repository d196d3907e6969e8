"""`flyer odds`."""

from collections.abc import Iterable
from typing import Annotated, Any

import typer

from flyer_app.cli import options
from flyer_app.cli.output import grid, heading, say
from flyer_app.cli.results import flyers_json, flyers_text, tell
from flyer_app.in_play import both_in_play, weapon_bs
from flyer_app.phrases import percent
from flyer_app.volley import Outcome, volley_outcome
from flyer_env.datasheets import Datasheet, Weapon
from flyer_env.documents import keyword
from flyer_env.errors import InputError
from flyer_env.games.dogfight import Dogfight, lineup
from flyer_env.games.dogfight.rules import facing_shown, firing_from
from flyer_env.games.dogfight.state import ATTACKER, DEFENDER, DISTANCES, TURNS, Position
from flyer_env.registry import RULE_SYSTEMS, rule_system
from flyer_env.rules.narration import why_silent
from flyer_env.tabletop.one_attack import Chances, RuleSystem, Shot

VOLLEY_DISTANCE, GROUND_DISTANCE = 24, 12
_DISTANCE_HELP = f"In inches: by default {VOLLEY_DISTANCE}, or {GROUND_DISTANCE} for a gun on the ground."
_ANGLES = ", ".join(map(str, TURNS))
_FROM_THE_GROUND = "With --rules or --compare: "


def odds(
    attacker: options.AttackerArgument = None,
    defender: options.DefenderArgument = None,
    distance: Annotated[int | None, typer.Option(min=0, max=1000, help=_DISTANCE_HELP)] = None,
    angle: Annotated[int, typer.Option(help=f"How far the Defender has turned away: {_ANGLES}.")] = 0,
    attacker_angle: Annotated[int, typer.Option(help="How far the Attacker has turned away.")] = 0,
    jink: Annotated[bool, typer.Option("--jink", help="The Defender Jinks, or takes Evasive Action.")] = False,
    attacker_jinks: Annotated[bool, typer.Option("--attacker-jinks", help="The Attacker fires Snap Shots.")] = False,
    rules: Annotated[
        str | None, typer.Option(help=f"Fire each gun from the ground under: {', '.join(RULE_SYSTEMS)}.")
    ] = None,
    compare: Annotated[bool, typer.Option("--compare", help="Likewise, under every rule system.")] = False,
    weapon: Annotated[str | None, typer.Option(help=f"{_FROM_THE_GROUND}this gun alone; any of the roster's.")] = None,
    anti_air: Annotated[bool, typer.Option("--aa", help=f"{_FROM_THE_GROUND}on an AA mount, or with Skyfire.")] = False,
    bs: Annotated[
        int | None, typer.Option(min=1, max=10, help=f"{_FROM_THE_GROUND}in place of the Attacker's.")
    ] = None,
    speed: Annotated[
        int | None, typer.Option(min=0, max=1000, help=f"{_FROM_THE_GROUND}the Defender's, in inches.")
    ] = None,
    no_arcs: options.NoArcs = False,
    fighter_skyfire: options.FighterSkyfire = False,
    as_json: options.AsJson = False,
) -> None:
    """Give the exact outcome of the Attacker's volley at the Defender, or of one gun under each rule system."""
    for option, turn in (("--angle", angle), ("--attacker-angle", attacker_angle)):
        if turn not in TURNS:
            raise InputError(f"{option}: should be one of {_ANGLES}, got {turn}")
    if rules is not None and compare:
        raise InputError("give --rules or --compare, not both")
    games = lineup(**options.game_settings(attacker, defender, None, no_arcs, fighter_skyfire))
    if len(games) > 1:
        raise InputError(f"one matchup is needed here, not {len(games)}")
    game = games[0]
    if not compare and (rules is None or keyword(rules) == game.name):
        given = {"--weapon": weapon, "--aa": anti_air or None, "--bs": bs, "--speed": speed}
        _refuse(given, "is for a gun on the ground: add --rules NAME or --compare")
        distance = VOLLEY_DISTANCE if distance is None else distance
        if not min(DISTANCES) <= distance <= max(DISTANCES):
            raise InputError(f'--distance: a Dogfight is fought at {min(DISTANCES)}" to {max(DISTANCES)}"')
        if jink and attacker_jinks:
            raise InputError("only one flyer can Jink in a Dogfight")
        jinking = DEFENDER if jink else ATTACKER if attacker_jinks else None
        _volley(game, Position(distance, (attacker_angle, angle), jinking), as_json)
        return
    flags = {"--attacker-angle": attacker_angle, "--attacker-jinks": attacker_jinks}
    flags |= {"--no-arcs": no_arcs, "--fighter-skyfire": fighter_skyfire}
    _refuse(
        {flag: value or None for flag, value in flags.items()}, "is for a Dogfight's volley, not a gun on the ground"
    )
    (shooter, target), distance = game.flyers, GROUND_DISTANCE if distance is None else distance
    shots = [
        Shot(gun, bs or weapon_bs(gun, shooter), target, distance, facing_shown(angle), anti_air, jink)
        for gun in _guns(shooter, weapon)
    ]
    if speed is not None:
        shots = [shot._replace(speed=speed) for shot in shots]
    systems = dict(map(rule_system, RULE_SYSTEMS if rules is None else [rules]))
    results = [(shot, {name: system.chances(shot) for name, system in systems.items()}) for shot in shots]
    attacks = [attack for shot, chances in results for attack in _as_json(shot, chances)]
    content = {
        "defender": target.name,
        "attacks": attacks,
        "assumes": {name: systems[name].assumes for name in systems},
    }
    tell(game.flyers, as_json, lambda: content, lambda: _print_side_by_side(results, systems))


def _refuse(given: dict[str, Any], why: str) -> None:
    for option, value in given.items():
        if value is not None:
            raise InputError(f"{option} {why}")


def _volley(game: Dogfight, position: Position, as_json: bool) -> None:
    outcome, (shooter, target), flyers = volley_outcome(game, position), game.names, both_in_play(game)

    def print_text() -> None:
        say(f'{shooter} fires at {target} from {position.distance}"', style="bold")
        say(flyers_text(flyers))
        say(f"\nThe target shows its {outcome.facing} armour{', and Jinks' * (position.jinking == DEFENDER)}.")
        say(f"Fired: {', '.join(outcome.fired)}." if outcome.fired else f"Nothing fires. {_silence(game, position)}")
        if outcome.uses:
            say(f"It uses {' and '.join(outcome.uses)}, which does the most harm.")
        _print_outcome(outcome)

    content = {"attacker": shooter, "defender": target, **outcome._asdict()} | flyers_json(flyers)
    tell(game.flyers, as_json, lambda: content, print_text)


def _silence(game: Dogfight, position: Position) -> str:
    shooter = game.matchup.sheets[ATTACKER]
    return why_silent(shooter.guns, firing_from(game.matchup, ATTACKER, position), shooter.starting_weapons)


def _print_outcome(outcome: Outcome) -> None:
    rows = grid("Outcome", "Chance")
    for lost, chance in enumerate(outcome.hull_points_lost[:-1]):
        if chance:
            rows.add_row(
                f"Survives, {lost} hull point{'s' * (lost != 1)} lost" if lost else "Unharmed", percent(chance)
            )
    rows.add_row("Destroyed", percent(outcome.destroyed), style="cyan")
    say("", rows, "")
    say(
        f"It survives Shaken {percent(outcome.shaken)} of the time, Stunned {percent(outcome.stunned)}, "
        f"and with a weapon lost {percent(outcome.weapon_lost)}."
    )
    if outcome.hurts_itself:
        say(f"The shooter hurts itself {percent(outcome.hurts_itself)} of the time.")


def _guns(shooter: Datasheet, name: str | None) -> list[Weapon]:
    """The Attacker's own, as its skills and damage leave them, or else one of the roster's."""
    lines = zip(shooter.armament, shooter.starting_weapons, strict=True)
    working = (gun.model_copy(update={"count": count}) for gun, count in lines if count)
    guns = [gun for gun in working if name is None or keyword(gun.name) == keyword(name)]
    if not guns and name is None:
        raise InputError(f"{shooter.name} has no weapons that work; name one with --weapon")
    return guns or [Weapon.load({"name": name})]


def _print_side_by_side(results: list[tuple[Shot, dict[str, Chances | None]]], systems: dict[str, RuleSystem]) -> None:
    _, _, target, distance, facing, anti_air, evading, speed = results[0][0]
    mount = "an AA mount" if anti_air else "the ground"
    say(f'Fire from {mount} at {target.name}, {distance}" away', style="bold")
    say(f'It shows its {facing} and moves {speed}"{", and evades where it can" * evading}.')
    for shot, chances in results:
        heading(f"{shot.weapon.count} × {shot.weapon.name}, BS {shot.bs}")
        rows = grid("Rules", *(fate.title() for fate in Chances._fields))
        for name, each in chances.items():
            rows.add_row(systems[name].title, *(map(percent, each) if each else ["no shot"]))
        say(rows)
    say()
    if any(None in chances.values() for _, chances in results):
        say("No shot: the gun is out of range, or those rules do not let it fire at a flyer.", style="dim")
    for system in systems.values():
        say(f"{system.title}: {system.assumes}.", style="dim")


def _as_json(shot: Shot, chances: dict[str, Chances | None]) -> Iterable[dict[str, Any]]:
    gun = {"weapon": shot.weapon.name, "count": shot.weapon.count, "bs": shot.bs}
    for name, each in chances.items():
        yield {"rules": name, **gun, "can_fire": each is not None, **(each or Chances(1.0, 0.0, 0.0))._asdict()}
