"""Rolling to penetrate a vehicle's armour, and saves."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple

from flyer_env.dice import NEVER, Amount, Dice, Rule
from flyer_env.rules.gun import STRENGTH_D
from flyer_env.rules.hitting import chance_of

LANCE_ARMOUR = 12


class Effect(IntEnum):
    NONE = 0
    GLANCE = 1
    PENETRATE = 2
    HEAVY = 3  # the last two come from Strength D
    DEVASTATING = 4


class Punch(NamedTuple):
    """A hit's Strength against the armour that it meets."""

    strength: Amount
    armour: int
    dice: int = 1
    best_of_two: bool = False
    rending: bool = False
    gauss: bool = False
    haywire: bool = False
    rerolls: bool = False
    rerolls_ones: bool = False
    distorts: bool = False
    """Strength D's die is 1 less."""


@Rule
def penetrate(dice: Dice, punch: Punch) -> Effect:
    if punch.haywire:
        return _on_one_die(dice.roll("haywire"), Effect.GLANCE, Effect.PENETRATE)
    if punch.strength == STRENGTH_D:
        return _on_one_die(dice.roll("strength_d") - punch.distorts, Effect.HEAVY, Effect.DEVASTATING)
    strength = punch.strength.roll(dice, "strength")
    effect = _against_armour(dice, punch, strength)
    return _against_armour(dice, punch, strength) if punch.rerolls and not effect else effect


def _on_one_die(face: int, on_two: Effect, on_six: Effect) -> Effect:
    return on_six if face == 6 else on_two if face >= 2 else Effect.NONE


@Rule
def _against_armour(dice: Dice, punch: Punch, strength: int) -> Effect:
    dice.emit("against_armour", strength=strength, armour=punch.armour)
    total, sixes = _penetration_dice(dice, punch.dice, punch.rerolls_ones)
    if punch.best_of_two:
        other = _penetration_dice(dice, punch.dice, punch.rerolls_ones)
        total, sixes = other if other > (total, sixes) else (total, sixes)
    for _ in range(sixes if punch.rending else 0):
        total += dice.roll("rending", 3)
    if strength + total > punch.armour:
        return Effect.PENETRATE
    return Effect.GLANCE if strength + total == punch.armour or (punch.gauss and sixes > 0) else Effect.NONE


@Rule
def _penetration_dice(dice: Dice, count: int, rerolls_ones: bool) -> tuple[int, int]:
    """The total of one die or two, and how many are sixes."""
    first, second = dice.roll("penetration"), dice.roll("penetration") if count > 1 else 0
    if rerolls_ones and first == 1:
        first = dice.roll("re-rolled")
    if rerolls_ones and second == 1:
        second = dice.roll("re-rolled")
    return first + second, int(first == 6) + int(second == 6)


def can_penetrate(punch: Punch) -> bool:
    """Whether it can at least glance."""
    if punch.haywire or punch.gauss or punch.strength == STRENGTH_D:
        return True
    return punch.strength.most + punch.dice * (9 if punch.rending else 6) >= punch.armour


class Save(NamedTuple):
    needs: int = NEVER
    rerolls: bool = False
    rerolls_passes: bool = False

    @property
    def chance(self) -> float:
        once = chance_of(self.needs)
        return once * (2 - once) if self.rerolls else once * once if self.rerolls_passes else once


@Rule
def saved(dice: Dice, save: Save) -> bool:
    passed = dice.test(save.needs, "save")
    return dice.test(save.needs, "re-rolled") if (save.rerolls_passes if passed else save.rerolls) else passed
