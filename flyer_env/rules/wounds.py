"""Rolling to wound infantry and creatures."""

from __future__ import annotations

from typing import NamedTuple

from flyer_env.dice import NEVER, Amount, Dice, Rule
from flyer_env.rules.gun import STRENGTH_D
from flyer_env.rules.hitting import chance_of

MODELS_UNDER_A_MARKER = 3


class Wound(NamedTuple):
    """Everything that a hit on infantry depends on. `NEVER` stands for no AP, and for no save."""

    strength: Amount
    ap: int
    toughness: int
    save: int
    poison: int = 0
    cover: int = NEVER
    """Or any other save that AP does not cancel."""
    rerolls: int = 0
    """A failed roll to wound of this or less is rolled again."""
    least: int = 2
    """It never wounds on less."""
    rends: bool = False
    """A 6 always wounds, at AP 2."""


def needed_to_wound(strength: int, toughness: int, poison: int = 0) -> int:
    if strength == STRENGTH_D.fixed:
        return 2
    shortfall = toughness - strength
    needs = NEVER if shortfall > 3 or not (strength or poison) else min(6, max(2, 4 + shortfall))
    return min(needs, poison or NEVER)


def needed_to_save(save: int, ap: int) -> int:
    return NEVER if ap <= save else save


def _needs(wound: Wound, strength: int) -> int:
    return min(max(wound.least, needed_to_wound(strength, wound.toughness, wound.poison)), NEVER - wound.rends)


def _save_against(wound: Wound, face: int) -> int:
    return min(wound.cover, needed_to_save(wound.save, min(2, wound.ap) if wound.rends and face == 6 else wound.ap))


@Rule
def slays(dice: Dice, wound: Wound) -> bool:
    """Whether one hit wounds, and gets past the save."""
    needs = _needs(wound, wound.strength.roll(dice, "strength"))
    face = dice.roll("to_wound", 6, needs) if needs < NEVER else 0
    if 0 < face < needs and face <= wound.rerolls:
        face = dice.roll("re-rolled", 6, needs)
    return face >= needs and not dice.test(_save_against(wound, face), "save")


def slaying_chance(wound: Wound) -> float:
    """The odds of `slays`, for a kernel."""
    slain, unsaved, rent = 0.0, 1 - chance_of(_save_against(wound, 5)), 1 - chance_of(_save_against(wound, 6))
    for strength in range(wound.strength.fixed + wound.strength.dice, wound.strength.most + 1):
        needs = _needs(wound, strength)
        once = ((6 - needs) * unsaved + rent) / 6 if needs < NEVER else 0.0
        slain += wound.strength.chance_of(strength) * once * (1 + min(wound.rerolls, needs - 1) / 6)
    return slain
