"""Pilots' skills as data: the Ace table's, and each faction's Wing Leader abilities. The names are this project's.

A skill gives `FlyerTraits`, as a special rule does. To give a flyer one, use `Datasheet.with_skills`.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING

from flyer_env.datasheets.rules import SpecialRule
from flyer_env.dice import Dice
from flyer_env.documents import keyword
from flyer_env.errors import unknown

if TYPE_CHECKING:
    from flyer_env.datasheets.flyer import Datasheet

MAX_WING = 4


@dataclass(frozen=True)
class Skill(SpecialRule):
    whole_wing: bool = False
    """The game gives it to every flyer of its carrier's Wing."""


def _gives(summary: str, *, whole_wing: bool = False, **traits: int) -> Skill:
    return Skill(summary, traits, whole_wing=whole_wing)


ACE_SKILLS = {
    "crack_shot": _gives("+1 BS", bs=1),
    "hard_target": _gives("a 5+ invulnerable save", ignores_hits=2),
    "advanced_flying_manoeuvres": _gives("+1 Agility", agility=1),
}

_BLANKS = ("blank_ability_1", "blank_ability_2", "blank_ability_3")

WING_LEADER_ABILITIES = {
    "unshakeable": _gives("ignores Shaken and Stunned", ignores_shaken=6, ignores_stunned=6),
    "armour_hunter": _gives("re-rolls 1s to wound and to penetrate", rerolls_penetration_ones=True),
    "sword_and_shield": _gives(
        "a 5+ invulnerable save, and in a Dogfight its 6s to hit roll 2D6 to penetrate",
        ignores_hits=2,
        armourbane_on_six=True,
    ),
    "headlong_charge": _gives(
        "+1 Pursuit; on winning the Interception, +1 BS, but it must close as far as it can", pursuit=1, closes_in=True
    ),
    "last_volley": _gives("fires one last volley when destroyed", last_volley=True),
    "close_shroud": _gives('shrouded against shots from within 18"', shrouded_within=18),
    "warded_hull": _gives("ignores the first penetrating hit of a turn on 4+", ward=4),
    "relentless_pursuit": _gives("+1 Pursuit, or +2 against Chaos Space Marines", pursuit=1, pursuit_against_chaos=1),
    "keen_hunter": _gives("+1 Pursuit and +1 Agility in a Dogfight", pursuit=1, agility=1),
    "running_repairs": _gives("each lost hull point returns on 4+ at the start of its turn", repairs_each=4),
    "swift_interceptor": _gives("+1 Pursuit, and +1 more in Interception contests", pursuit=1, interception_bonus=1),
    "second_shot": _gives("re-rolls its first miss of a turn", rerolls_first_miss=True),
    "show_off": _gives("+1 BS if it fires first of its Wing, with a wingman on the table", boosted_by_wingman=True),
    "duellist": _gives("+2 Agility in a Dogfight, otherwise +1", agility=1, dogfight_agility=1),
    "foresight": _gives("a 5+ invulnerable save", ignores_hits=2),
    "guided_wing": _gives("its Wing re-rolls 1s to hit", whole_wing=True, rerolls_ones=True),
    "endless_daemonforge": _gives("may use daemonforge every turn", daemonforge=True, endless_daemonforge=True),
    "taste_for_blood": _gives("twin-linked in the turn after it destroys a model", boosted_by_kill=True),
    "driven_wing": _gives("its Wing has +1 Pursuit in a Dogfight", whole_wing=True, pursuit=1),
    "calculated_shot": _gives("+1 BS for its first weapon; its wingmen too in an Attack Pattern", first_weapon_bs=1),
    "second_save": _gives(
        "re-rolls its first failed save of a turn; its wingmen too in an Attack Pattern", rerolls_first_save=True
    ),
    "self_repair": _gives("regains a hull point on 5+ at the end of its turn", it_will_not_die=True),
    "longer_range": _gives('+6" range', extra_range=6),
    "harder_hitting": _gives("+1 Strength", extra_strength=1),
    "extra_shot": _gives("+1 shot, except for one-use weapons", extra_shots=1),
    "bolted_plates": _gives("+2 armour until it is first glanced or penetrated", plating=2),
    "holds_together": _gives("keeps each lost hull point on 5+", keeps_hull_points=5),
    "spotter": _gives('one free markerlight hit within 36"; its wingmen too on the table', spots_within=36),
    "deflector_field": _gives('a 6+ invulnerable save; its wingmen too within 12"', ignores_hits=1),
    "double_markerlights": _gives("its markerlight hits count twice", double_markerlights=True),
    # These act only on the air war's table, which knows them by name.
    "drilled_wing": _gives('in an Attack Pattern, its Wing may move 3" more and passes Break Turns'),
    "precise_wing": _gives("in an Attack Pattern, its Wing re-rolls 1s to wound and to penetrate"),
    "evasive_wing": _gives("in an Attack Pattern, its Wing re-rolls failed Jink saves"),
    "sure_turns": _gives("passes Break Turns"),
    "cleansing_flame": _gives('after it moves, on 4+, each enemy within 9" takes 2D6 S5 AP4 hits'),
    "encircling_wing": _gives("its Wing may return by any edge"),
    "homing_beacon": _gives('friendly troops that drop within 12" do not scatter'),
    "beast_hunter": _gives("re-rolls failed wounds on creatures"),
    **dict.fromkeys(_BLANKS, _gives("the Wing Leader ability of a flyer with no faction; it has no effect")),
}

BOOSTS = {
    "showing_off": _gives("+1 BS: what show_off gives while it applies", bs=1),
    "second_jink": _gives("re-rolls failed Jink saves: what evasive_wing gives while it applies", rerolls_jink=True),
    "blooded": _gives("re-rolls misses: what taste_for_blood gives while it applies", rerolls_misses=True),
}
"""A game hands these out through `Datasheet.boosted`."""

SKILLS: dict[str, Skill] = ACE_SKILLS | WING_LEADER_ABILITIES | BOOSTS

Result = tuple[str, ...]
"""One result of a table: a skill, or several among which a further D6 decides."""

_WAZBOM_ROW = ("longer_range", "harder_hitting", "extra_shot")
_MARINE_ROW = ("unshakeable", "armour_hunter", "sword_and_shield")
_CHAOS_ROW = ("endless_daemonforge", "taste_for_blood", "driven_wing")
_MILITARUM_ROW = ("drilled_wing", "precise_wing", "evasive_wing")
_ROWS: dict[str, tuple[str | Result, ...]] = {
    "Astra Militarum": _MILITARUM_ROW,
    "Blood Angels": ("headlong_charge", "sure_turns", "last_volley"),
    "Chaos Space Marines": _CHAOS_ROW,
    "Dark Angels": ("relentless_pursuit", "encircling_wing", "homing_beacon"),
    "Dark Eldar": ("swift_interceptor", "second_shot", "show_off"),
    "Deathwatch": _MARINE_ROW,
    "Eldar Craftworlds": ("duellist", "foresight", "guided_wing"),
    "Grey Knights": ("close_shroud", "warded_hull", "cleansing_flame"),
    "Khorne Daemonkin": _CHAOS_ROW,
    "Militarum Tempestus": _MILITARUM_ROW,
    "Necrons": ("calculated_shot", "second_save", "self_repair"),
    "Orks": ("bolted_plates", _WAZBOM_ROW, "holds_together"),
    "Space Marines": _MARINE_ROW,
    "Space Wolves": ("keen_hunter", "beast_hunter", "running_repairs"),
    "Tau Empire": ("spotter", "deflector_field", "double_markerlights"),
}
FACTIONS = tuple(_ROWS)
_FACTIONS_BY_KEYWORD = {keyword(faction): faction for faction in FACTIONS}


def faction_named(typed: str) -> str:
    """One of `FACTIONS`, however it is spaced or capitalised."""
    if keyword(typed) not in _FACTIONS_BY_KEYWORD:
        raise unknown("faction", typed, FACTIONS)
    return _FACTIONS_BY_KEYWORD[keyword(typed)]


def wing_leader_row(flyer: Datasheet, faction: str | None = None) -> tuple[Result, ...]:
    """The results for 1–2, 3–4 and 5–6. Without a faction, the first on the datasheet that has a row is used."""
    listed = (name for name in flyer.factions if keyword(name) in _FACTIONS_BY_KEYWORD)
    faction = faction or next(listed, None)
    row = _ROWS[faction_named(faction)] if faction else _BLANKS
    if row is _ROWS["Orks"] and (flyer.based_on or flyer.id) == "wazbom":
        row = _WAZBOM_ROW
    return tuple(result if isinstance(result, tuple) else (result,) for result in row)


def roll_wing_leader(dice: Dice, flyer: Datasheet, faction: str | None = None) -> str:
    """The ability of a Wing's leader."""
    return _settled(dice, wing_leader_row(flyer, faction)[_third(dice, "wing_leader_table")])


def wing_leader_abilities(flyer: Datasheet, faction: str | None = None) -> list[str]:
    """Every ability with an effect that the flyer could roll as a Wing's leader."""
    return [skill for result in wing_leader_row(flyer, faction) for skill in result if SKILLS[skill].traits]


def has_leader_ability(flyer: Datasheet) -> bool:
    """Whether it leads its Wing by right, and so rolls for no ability."""
    return any(skill in WING_LEADER_ABILITIES for skill in flyer.skills)


def ace_table(flyer: Datasheet, faction: str | None = None) -> tuple[Result, ...]:
    """The results for 1 to 6."""
    return *wing_leader_row(flyer, faction), *((skill,) for skill in ACE_SKILLS)


def roll_ace_skill(dice: Dice, flyer: Datasheet, faction: str | None = None, held: Collection[str] = ()) -> str | None:
    """A new skill for an Ace that has `held` already, or None once it has all six results.

    On a result that it has, the pilot picks another: the first that it lacks of 4, 5, 6, 1, 2 and 3.
    """
    table = ace_table(flyer, faction)
    lacking = [result for result in (*table[3:], *table[:3]) if not any(skill in held for skill in result)]
    if not lacking:
        return None
    rolled = table[dice.roll("Ace table") - 1]
    return _settled(dice, rolled if rolled in lacking else lacking[0])


def _third(dice: Dice, why: str) -> int:
    return (dice.roll(why) - 1) // 2


def _settled(dice: Dice, result: Result) -> str:
    return result[_third(dice, "wazbom_row")] if len(result) > 1 else result[0]
