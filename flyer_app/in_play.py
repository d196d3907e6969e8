"""A flyer's numbers as a Dogfight uses them, and the rules that made them so. Every screen shows these."""

from typing import Any

from pydantic import BaseModel, Field

from flyer_app.phrases import label
from flyer_env.datasheets import Datasheet, Facing, Weapon
from flyer_env.datasheets.rules import FLYER_RULES, WEAPON_RULES
from flyer_env.datasheets.skills import SKILLS
from flyer_env.dice import NEVER
from flyer_env.games.base import Game
from flyer_env.games.dogfight import Dogfight
from flyer_env.games.dogfight.rules import contest_stats
from flyer_env.games.dogfight.state import Conditions
from flyer_env.rules.armour import Save
from flyer_env.rules.condition import at_start, usable
from flyer_env.rules.firing import Firing, ballistic_skill, save_against
from flyer_env.rules.gun import guns_of
from flyer_env.rules.sheet import sheet_of
from flyer_env.tactics import full_game

NONE = "–"
_LEVEL = Firing(0)
"""A shot that the flyers' positions do nothing to change."""


class WeaponInPlay(BaseModel):
    name: str
    mount: str
    rules: list[str]
    figures: dict[str, str] = Field(description="Count, Range, S, AP, Shots and BS.")

    @property
    def title(self) -> str:
        return self.name if self.figures["Count"] == "1" else f"{self.figures['Count']} × {self.name}"


class InPlay(BaseModel):
    """A flyer as it fights a Dogfight, after its special rules, skills and damage."""

    name: str
    role: str
    figures: dict[str, str] = Field(description="Pursuit, Agility, BS, Armour, HP and three saves.")
    changed: list[str] = Field(description="The figures that differ from the datasheet's.")
    weapons: list[WeaponInPlay]
    reasons: list[str] = Field(description="A sentence for each difference from the datasheet, with its cause.")
    rules: dict[str, str] = Field(description="What each of its rules and skills does, and each of its weapons'.")

    @property
    def summary(self) -> list[str]:
        """Such as "Fighter", "Pursuit 4" and "2 HP"."""
        figures = ((name, value) for name, value in self.figures.items() if value != NONE)
        return [self.role, *(f"{value} HP" if name == "HP" else f"{name} {value}" for name, value in figures)]


def in_play(flyer: Datasheet, enemy: Datasheet | None = None, name: str | None = None, used: int = 0) -> InPlay:
    """`used` is its `Condition.used`, which says whether it is boosting."""
    own, *weapons = figures = _figures(flyer, enemy, used)
    printed = _figures(_with_only(flyer), enemy, used)
    alone = {rule: _figures(_with_only(flyer, rules=(rule,)), enemy, used) for rule in flyer.active_rules}
    alone |= {skill: _figures(_with_only(flyer, skills=(skill,)), enemy, used) for skill in flyer.skills}
    changes: dict[str, list[str]] = {}
    for line, weapon in enumerate((None, *flyer.weapons)):
        for figure, value in figures[line].items():
            follows_the_pilot = weapon and figure == "BS" and not weapon.bs
            if value != (before := printed[line][figure]) and not follows_the_pilot:
                causes = " and ".join(label(cause) for cause, each in alone.items() if each[line][figure] != before)
                change = (
                    f"no {figure}" if value == NONE else f"{figure} {value}" + f" (from {before})" * (before != NONE)
                )
                changes.setdefault(causes, []).append(f"{weapon.name} {change}" if weapon else change)
    return InPlay(
        name=name or flyer.name,
        role=flyer.role.label,
        figures=own,
        changed=[figure for figure, value in own.items() if value != printed[0][figure]],
        weapons=[
            WeaponInPlay(name=weapon.name, mount=weapon.arc, rules=list(weapon.active_rules), figures=line)
            for weapon, line in zip(flyer.weapons, weapons, strict=True)
        ],
        reasons=[f"With {causes}: {', '.join(each)}." for causes, each in changes.items()] + _damage(flyer),
        rules={rule: FLYER_RULES[rule].summary for rule in flyer.active_rules}
        | {skill: SKILLS[skill].summary for skill in flyer.skills}
        | {rule: WEAPON_RULES[rule].summary for weapon in flyer.weapons for rule in weapon.active_rules},
    )


def both_in_play(game: Dogfight, conditions: Conditions | None = None) -> list[InPlay]:
    seats = zip(game.flyers, game.flyers[::-1], game.names, conditions or game.start().conditions, strict=True)
    return [in_play(flyer, enemy, name, condition.used) for flyer, enemy, name, condition in seats]


def duel_in_play(game: Game[Any]) -> list[InPlay]:
    """Each seat's flyer where the game is a lone Dogfight, and otherwise nothing."""
    return both_in_play(whole) if isinstance(whole := full_game(game), Dogfight) else []


def flyer_figures(flyer: Datasheet, enemy: Datasheet | None = None, used: int = 0) -> dict[str, str]:
    sheet, other = sheet_of(flyer), sheet_of(enemy or flyer.model_copy(update={"factions": ()}))
    pursuit, agility, _ = contest_stats(sheet, at_start(sheet).using(used & usable(sheet)), other)
    plain, jinking = sheet.aerial_strike, _LEVEL._replace(target_jinking=True)  # a weapon with no rule about saves
    invulnerable, cover = Save(sheet.invulnerable_save), save_against(plain, sheet, _LEVEL)
    return {
        "Pursuit": str(pursuit),
        "Agility": str(agility),
        "BS": str(max(flyer.bs, flyer.traits.air_bs) + flyer.traits.bs),
        "Armour": "/".join(str(flyer.armour[facing] + flyer.traits.plating) for facing in Facing),
        "HP": _part(flyer.starting_hull_points, flyer.hull_points),
        "Invulnerable": _save(invulnerable),
        "Cover": NONE if cover == invulnerable else _save(cover),
        "Jink": NONE if flyer.traits.cannot_jink else _save(save_against(plain, sheet, jinking)),
    }


def weapon_bs(weapon: Weapon, flyer: Datasheet) -> int:
    return ballistic_skill(guns_of([weapon])[0], sheet_of(flyer), _LEVEL)


def _figures(flyer: Datasheet, enemy: Datasheet | None, used: int) -> list[dict[str, str]]:
    """The flyer's, and then each weapon's."""
    weapons = [
        {
            "Count": _part(working, weapon.count),
            "Range": "any" if weapon.traits.unlimited_range else _span(weapon),
            "S": str(weapon.strength or NONE),
            "AP": str(weapon.ap or NONE),
            "Shots": str(weapon.shots),
            "BS": str(weapon_bs(weapon, flyer)),
        }
        for weapon, working in zip(flyer.armament, flyer.starting_weapons, strict=True)
    ]
    return [flyer_figures(flyer, enemy, used), *weapons]


def _with_only(flyer: Datasheet, **kept: tuple[str, ...]) -> Datasheet:
    """What one rule changes is found by giving the flyer no other, so no list of their effects is kept here."""
    fields: dict[str, Any] = {field: getattr(flyer, field) for field in Datasheet.model_fields}
    fields |= {"rules": (), "skills": (), **kept}
    return Datasheet.model_construct(**fields)


def _damage(flyer: Datasheet) -> list[str]:
    left, lines = flyer.starting_hull_points, zip(flyer.weapons, flyer.starting_weapons, strict=True)
    gone = [f"{weapon.count - working} × {weapon.name}" for weapon, working in lines if working < weapon.count]
    harm = [f"with {left} of its {flyer.hull_points} hull points"] * (left < flyer.hull_points)
    harm += [f"without {', '.join(gone)}"] * bool(gone)
    return [f"It starts {' and '.join(harm)}."] * bool(harm)


def _span(weapon: Weapon) -> str:
    return f"{weapon.minimum_range}–" * bool(weapon.minimum_range) + f'{weapon.range}"' if weapon.range else NONE


def _part(left: int, whole: int) -> str:
    return str(whole) if left == whole else f"{left} of {whole}"


def _save(save: Save) -> str:
    return NONE if save.needs >= NEVER else f"{save.needs}+" + " re-rolled" * save.rerolls
