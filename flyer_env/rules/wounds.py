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


def needed_to_wound(strength: int, toughness: int, poison: int = 0) -> int:
    if strength == STRENGTH_D.fixed:
        return 2
    shortfall = toughness - strength
    needs = NEVER if shortfall > 3 or not (strength or poison) else min(6, max(2, 4 + shortfall))
    return min(needs, poison or NEVER)


def needed_to_save(save: int, ap: int) -> int:
    return NEVER if ap <= save else save


@Rule
def slays(dice: Dice, wound: Wound) -> bool:
    """Whether one hit wounds, and gets past the save."""
    needs = needed_to_wound(wound.strength.roll(dice, "strength"), wound.toughness, wound.poison)
    return dice.test(needs, "to_wound") and not dice.test(needed_to_save(wound.save, wound.ap), "save")


def slaying_chance(wound: Wound) -> float:
    """The odds of `slays`, for a kernel."""
    wounds = 0.0
    for strength in range(wound.strength.fixed + wound.strength.dice, wound.strength.most + 1):
        wounds += wound.strength.chance_of(strength) * chance_of(
            needed_to_wound(strength, wound.toughness, wound.poison)
        )
    return wounds * (1 - chance_of(needed_to_save(wound.save, wound.ap)))
