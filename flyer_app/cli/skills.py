"""`flyer skills`."""

from collections.abc import Sequence
from typing import Annotated

import typer

from flyer_app.cli import options
from flyer_app.cli.output import grid, heading, say
from flyer_app.cli.results import flyers_json, flyers_text, tell
from flyer_app.phrases import label, signed
from flyer_app.study.skill_values import SkillValue, skill_values
from flyer_app.summary import as_solved
from flyer_env import make_game
from flyer_env.datasheets.skills import ACE_SKILLS, SKILLS, WING_LEADER_ABILITIES, wing_leader_abilities
from flyer_env.exact import solution_of
from flyer_env.games.base import SEATS
from flyer_env.games.dogfight import Dogfight


def skills(
    attacker: options.AttackerArgument = None,
    defender: options.DefenderArgument = None,
    every_skill: Annotated[bool, typer.Option("--all", help="Every faction's abilities, not just its own.")] = False,
    damage_weight: options.DamageWeight = None,
    no_arcs: options.NoArcs = False,
    fighter_skyfire: options.FighterSkyfire = False,
    electives: options.Electives = False,
    as_json: options.AsJson = False,
) -> None:
    """Show what each skill on their Ace tables would be worth to two flyers in a Dogfight."""
    game = make_game(**options.game_settings(attacker, defender, damage_weight, no_arcs, fighter_skyfire, electives))
    assert isinstance(game, Dogfight)
    worths = []
    for seat in SEATS:
        flyer = game.flyers[seat]
        abilities = WING_LEADER_ABILITIES if every_skill else wing_leader_abilities(flyer)
        names = [name for name in dict.fromkeys((*flyer.skills, *ACE_SKILLS, *abilities)) if SKILLS[name].traits]
        worths += sorted(skill_values(game, seat, names), key=lambda each: -round(each.worth, 9))
    value, flyers = solution_of(game).value, as_solved(game)

    def print_text() -> None:
        say(game.title, style="bold")
        say(flyers_text(flyers))
        say(f"\nValue {signed(value)} to the Attacker. A skill's worth is what it adds for its owner; a kill is 1.")
        print_worths(game, worths)

    content = {"value": value, "skills": [each._asdict() for each in worths]} | flyers_json(flyers)
    tell([game], as_json, lambda: content, print_text)


def print_worths(game: Dogfight, worths: Sequence[SkillValue]) -> None:
    for seat, flyer in zip(game.seats, game.flyers, strict=True):
        if own := [each for each in worths if each.seat == seat]:
            heading(f"Skills of {flyer.name} ({label(seat)})")
            rows = grid("Skill", "Effect", "Worth", text_columns=2)
            for each in own:
                rows.add_row(each.skill, each.effect, signed(each.worth), style="green" if each.held else None)
            say(rows)
