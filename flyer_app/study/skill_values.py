"""What a skill is worth: the change that it makes to the exact value of a lone Dogfight."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from flyer_env.datasheets.skills import SKILLS
from flyer_env.exact.solution import solution_of
from flyer_env.games.base import SEATS
from flyer_env.games.dogfight import Dogfight


class SkillValue(NamedTuple):
    seat: str
    skill: str
    effect: str
    held: bool
    """Whether the flyer has it already."""
    worth: float
    """To its owner: the value with it less the value without, with all other skills left as they are."""


def skill_values(game: Dogfight, seat: int, skills: Iterable[str]) -> list[SkillValue]:
    flyer, value, worths = game.flyers[seat], solution_of(game).value, []
    for skill in skills:
        held = skill in flyer.skills
        other = (
            flyer.changed(skills=[each for each in flyer.skills if each != skill]) if held else flyer.with_skills(skill)
        )
        attacker, defender = (other if each == seat else game.flyers[each] for each in SEATS)
        change = solution_of(Dogfight(attacker, defender, game.options)).value - value
        gain = change * (1 - 2 * seat) * (-1 if held else 1)
        worths.append(SkillValue(game.seats[seat], skill, SKILLS[skill].summary, held, gain + 0.0))
    return worths


def held_skill_values(game: Dogfight) -> list[SkillValue]:
    return [worth for seat in SEATS for worth in skill_values(game, seat, game.flyers[seat].skills)]
