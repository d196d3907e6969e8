"""Vehicle damage and Reserves in the 3rd to 5th editions, which have no hull points."""

from __future__ import annotations

from enum import StrEnum
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator, Field

from flyer_env.dice import NEVER, Dice, Rule
from flyer_env.documents import Document, Keyword, listed
from flyer_env.rules.condition import Crew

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


def ignores(dice: Dice, result: Result, super_heavy: bool) -> bool:
    return super_heavy and result in (Result.SHAKEN, Result.STUNNED) and dice.test(4, "ignored")


def counts_as(result: Result, armed: bool, immobilised: bool, airborne: bool) -> Result:
    """With no weapon to lose a vehicle is Immobilised instead, and a second Immobilised takes a weapon.

    If neither can apply it is wrecked, which costs a super-heavy one structure point.
    """
    if result not in (Result.WEAPON_LOST, Result.IMMOBILISED):
        return result
    if armed and (result == Result.WEAPON_LOST or immobilised):
        return Result.WEAPON_LOST
    return Result.WRECKED if airborne or immobilised else Result.IMMOBILISED


class VehicleState(NamedTuple):
    """A vehicle's damage as one value, for exact odds."""

    structure: int = 1
    """Structure points left: an ordinary vehicle has one, and a destroyed one has none."""
    weapons: tuple[int, ...] = ()
    """How many of each line of its weapons still work."""
    crew: Crew = Crew.STEADY
    immobilised: bool = False

    def recovered(self) -> VehicleState:
        """Once Shaken and Stunned have worn off."""
        return self._replace(crew=Crew.STEADY) if self.crew else self


WRECK = VehicleState(0)


@Rule
def roll_damage(
    dice: Dice, table: Table, modifier: int, vehicle: VehicleState, airborne: bool, super_heavy: bool
) -> VehicleState:
    """A vehicle after one roll on a table. A total past either end of the table counts as that end."""
    face = dice.roll("damage")
    if modifier:
        dice.emit("modified", by=modifier)
    for result in table[min(max(face + modifier, 1), 6) - 1]:
        if vehicle.structure:
            dice.emit("damage", result=result)
            if not ignores(dice, result, super_heavy):
                vehicle = _after(dice, counts_as(result, any(vehicle.weapons), vehicle.immobilised, airborne), vehicle)
    return vehicle


def _after(dice: Dice, result: Result, vehicle: VehicleState) -> VehicleState:
    if result in (Result.SHAKEN, Result.STUNNED):
        return vehicle._replace(crew=max(vehicle.crew, Crew[result.name]))
    if result == Result.IMMOBILISED:
        return vehicle._replace(immobilised=True)
    if result == Result.WEAPON_LOST:
        weapons = list(vehicle.weapons)
        weapons[_line_lost(dice, vehicle.weapons)] -= 1
        return vehicle._replace(weapons=tuple(weapons))
    left = vehicle.structure - 1
    dice.emit("life_lost", what="structure_points", life=left)
    return vehicle._replace(structure=left) if left else WRECK


@Rule
def _line_lost(dice: Dice, weapons: tuple[int, ...]) -> int:
    lines = [line for line, count in enumerate(weapons) for _ in range(count)]
    return lines[dice.roll("which_weapon", len(lines)) - 1 if len(lines) > 1 else 0]


def reserve_needs(turn: int) -> int:
    """What a D6 needs for a unit to arrive from Reserve in this game turn, counted from 1."""
    return NEVER if turn < 2 else max(2, 6 - turn)
