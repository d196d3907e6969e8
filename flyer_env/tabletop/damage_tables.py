"""Vehicle damage and Reserves in the 3rd to 5th editions, which have no hull points."""

from __future__ import annotations

from enum import StrEnum
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator, Field

from flyer_env.combat.condition import Crew
from flyer_env.combat.shooting import NEVER
from flyer_env.dice import Dice, Rule
from flyer_env.documents import Document, Keyword, listed

TURNS = 6


class Result(StrEnum):
    SHAKEN = "shaken"
    STUNNED = "stunned"
    WEAPON_LOST = "weapon_lost"
    IMMOBILISED = "immobilised"
    WRECKED = "wrecked"
    EXPLODES = "explodes"


Row = Annotated[tuple[Annotated[Result, Keyword], ...], Field(max_length=len(Result)), BeforeValidator(listed)]
Table = Annotated[tuple[Row, ...], Field(min_length=6, max_length=6)]
"""The results of each face of a D6. A scenario writes a row as `weapon lost, stunned`, or a dash for no effect."""

GLANCING: Table = (
    (Result.SHAKEN,),
    (Result.SHAKEN,),
    (Result.STUNNED,),
    (Result.WEAPON_LOST,),
    (Result.IMMOBILISED,),
    (Result.WRECKED,),
)
PENETRATING: Table = (
    (Result.STUNNED,),
    (Result.WEAPON_LOST, Result.STUNNED),
    (Result.IMMOBILISED, Result.STUNNED),
    (Result.WRECKED,),
    (Result.WRECKED,),
    (Result.EXPLODES,),
)
FIFTH_EDITION: Table = tuple((result,) for result in Result)


class DamageTables(Document):
    """The two tables of the 3rd and 4th editions. A scenario may replace either."""

    glancing: Table = GLANCING
    penetrating: Table = PENETRATING


class VehicleState(NamedTuple):
    structure: int = 1
    """Structure points left: an ordinary vehicle has one, and a destroyed one has none."""
    weapons: tuple[int, ...] = ()
    """How many of each line of its weapons still work."""
    crew: Crew = Crew.STEADY
    immobilised: bool = False

    @property
    def can_shoot(self) -> bool:
        return self.structure > 0 and self.crew is Crew.STEADY

    @property
    def can_move(self) -> bool:
        """Over the ground."""
        return self.crew is not Crew.STUNNED and not self.immobilised

    def recovered(self) -> VehicleState:
        """Once Shaken and Stunned have worn off."""
        return self._replace(crew=Crew.STEADY) if self.crew else self


WRECK = VehicleState(0)


@Rule
def roll_damage(
    dice: Dice, table: Table, modifier: int, vehicle: VehicleState, airborne: bool, super_heavy: bool
) -> VehicleState:
    """A vehicle after one roll on a table. A total past either end of the table counts as that end."""
    face = dice.roll(f"damage {modifier:+}" if modifier else "damage")
    for result in table[min(max(face + modifier, 1), 6) - 1]:
        if vehicle.structure:
            dice.note(result.replace("_", " "))
            vehicle = suffer(dice, result, vehicle, airborne, super_heavy)
    return vehicle


def suffer(dice: Dice, result: Result, vehicle: VehicleState, airborne: bool, super_heavy: bool) -> VehicleState:
    """One result. A weapon is lost at random, and with none left to lose the vehicle is Immobilised instead.

    A second Immobilised takes a weapon, and destroys a vehicle that has none.
    """
    if result in (Result.SHAKEN, Result.STUNNED):
        if super_heavy and dice.test(4, "ignored"):
            return vehicle
        return vehicle._replace(crew=max(vehicle.crew, Crew[result.name]))
    takes_weapon = result is Result.WEAPON_LOST or (result is Result.IMMOBILISED and vehicle.immobilised)
    if takes_weapon and any(vehicle.weapons):
        return _lose_weapon(dice, vehicle)
    if result in (Result.WEAPON_LOST, Result.IMMOBILISED) and not (airborne or vehicle.immobilised):
        return vehicle._replace(immobilised=True)
    if vehicle.structure == 1:
        dice.note("destroyed")
        return WRECK
    dice.note(f"structure points down to {vehicle.structure - 1}")
    return vehicle._replace(structure=vehicle.structure - 1)


def _lose_weapon(dice: Dice, vehicle: VehicleState) -> VehicleState:
    weapons = list(vehicle.weapons)
    weapons[dice.pick(weapons)] -= 1
    return vehicle._replace(weapons=tuple(weapons))


def reserve_needs(turn: int) -> int:
    """What a D6 needs for a unit to arrive from Reserve in this game turn, counted from 1."""
    return NEVER if turn < 2 else max(2, 6 - turn)
