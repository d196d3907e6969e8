"""Every sheet that a unit can come to have, as its pilot's skills and its weapons' modes come and go."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from flyer_env.datasheets import Datasheet, Weapon
from flyer_env.datasheets.skills import ACE_SKILLS, WING_LEADER_ABILITIES
from flyer_env.documents import keyword
from flyer_env.games.air_war.tables import (
    BLOODED,
    FIRST_GIFT,
    IN_SECOND_MODE,
    ON_TABLE,
    WATCHED,
    Ability,
    Gift,
    Talent,
    skill_bit,
)


def gift(skill: str, **terms: Any) -> Gift:
    return Gift(skill=skill_bit(skill), **terms)


GIFTS = {
    "guided_wing": ("guided_wing", gift("guided_wing", anywhere=True)),
    "driven_wing": ("driven_wing", gift("driven_wing", anywhere=True)),
    "precise_wing": ("armour_hunter", gift("precise_wing", needs_pattern=True)),
    "evasive_wing": ("second_jink", gift("evasive_wing", needs_pattern=True)),
    "calculated_shot": ("calculated_shot", gift("calculated_shot", needs_pattern=True)),
    "second_save": ("second_save", gift("second_save", needs_pattern=True)),
    "spotter": ("spotter", gift("spotter")),
    "deflector_field": ("deflector_field", gift("deflector_field", within=12)),
}
"""By a pilot's skill: the skill that its Wing has, and when."""
_OUTSIDE_DOGFIGHTS = {"keen_hunter": None, "driven_wing": None, "sword_and_shield": "hard_target"}


def _blast(strength: int, ap: int, size: str, *rules: str, shots: int = 1) -> dict[str, Any]:
    return {"strength": strength, "ap": ap, "blast_size": size, "shots": shots, "rules": ("blast", *rules)}


_SECOND_MODES = {
    "helfrost_destructor": _blast(6, 3, "large", "helfrost"),
    "helfrost_cannon": _blast(6, 3, "small", "helfrost"),
    "typhoon_missile_launcher": _blast(4, 6, "small", shots=2),
    "quad_ion_turret": _blast(8, 4, "large", "gets_hot"),
    "ion_rifle": _blast(8, 4, "small", "gets_hot"),
    "blackstar_rocket_launcher": _blast(4, 5, "large", "ignores_cover"),
    "blackstar_cluster_launcher": _blast(5, 4, "small", "bomb", "ignores_cover"),
}
_IN_BOTH_MODES = "twin_linked", "interceptor_drone", "interceptor", "skyfire"


def second_mode(weapon: Weapon) -> dict[str, Any] | None:
    """The fields that change, for a weapon that has one."""
    mode = next((mode for name, mode in _SECOND_MODES.items() if name in keyword(weapon.name)), None)
    if mode is None:
        return None
    name = f"{weapon.name.partition(' (')[0][:60]} (second mode)"
    return mode | {"name": name, "rules": (*mode["rules"], *filter(weapon.has, _IN_BOTH_MODES)), "type": None}


@lru_cache(maxsize=1024)
def _on_the_table(sheet: Datasheet, in_second_mode: bool) -> Datasheet:
    skills = tuple(filter(None, (_OUTSIDE_DOGFIGHTS.get(skill, skill) for skill in sheet.skills)))
    rules = tuple(rule for rule in sheet.rules if rule != "high_altitude_fighter")
    modes = [second_mode(weapon) if in_second_mode else None for weapon in sheet.weapons]
    if (skills, rules) == (sheet.skills, sheet.rules) and not any(modes):
        return sheet
    weapons = [weapon.changed(**mode) if mode else weapon for weapon, mode in zip(sheet.weapons, modes, strict=True)]
    return sheet.changed(skills=skills, rules=rules, weapons=weapons, condition=None)


def without_abilities(sheet: Datasheet) -> Datasheet:
    skills = [skill for skill in sheet.skills if skill not in ACE_SKILLS and skill not in WING_LEADER_ABILITIES]
    return sheet.changed(skills=skills) if sheet.skills else sheet


def talent(
    ability: str, sheet: Datasheet, gifts: Sequence[str], has_table: bool, numbers: dict[Datasheet, int]
) -> Talent:
    """`numbers` gains each new sheet, with its place in the tables."""

    def number(moment: int) -> int:
        skilled = sheet.with_skills(
            *(GIFTS[name][0] for place, name in enumerate(gifts) if moment & FIRST_GIFT << place)
        )
        now = skilled.boosted(wingman_on_table=bool(moment & WATCHED), after_kill=bool(moment & BLOODED))
        if has_table and moment & (ON_TABLE | IN_SECOND_MODE):
            now = _on_the_table(now, bool(moment & IN_SECOND_MODE))
        return numbers.setdefault(now, len(numbers))

    moments = FIRST_GIFT << len(gifts) if gifts or sheet.traits.boosted_by_wingman else WATCHED
    skills = sum(map(skill_bit, sheet.skills))
    return Talent(
        ability=Ability(ability) if ability else None, skills=skills, sheets=list(map(number, range(moments)))
    )
