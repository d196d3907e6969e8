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


def counts_as(result: Result, armed: bool, immobilised: bool, airborne: bool) -> Result:
    """With no weapon to lose a vehicle is Immobilised instead, and a second Immobilised takes a weapon.

    If neither can apply it is wrecked.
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
    silenced: int = 0
    """How many of a super-heavy's weapons cannot fire in its next turn."""
    drive_damage: int = 0
    """A super-heavy's."""

    @property
    def is_rattled(self) -> bool:
        """Whether it has damage that will wear off."""
        return bool(self.crew or self.silenced)

    def without(self, line: int) -> VehicleState:
        """Less one weapon."""
        weapons = tuple(count - (each == line) for each, count in enumerate(self.weapons))
        return self._replace(weapons=weapons, silenced=min(self.silenced, sum(weapons)))

    def recovered(self) -> VehicleState:
        """Once Shaken and Stunned have worn off."""
        return self._replace(crew=Crew.STEADY, silenced=0) if self.is_rattled else self


WRECK = VehicleState(0)


@Rule
def roll_damage(
    dice: Dice,
    table: Table,
    modifier: int,
    vehicle: VehicleState,
    airborne: bool,
    ranking: tuple[int, ...] = (),
) -> VehicleState:
    """A vehicle after one roll on a table. A total past either end of the table counts as that end.

    The attacker takes weapons from the lines in the order of `ranking`, or else as they are listed.
    """
    face = dice.roll("damage")
    if modifier:
        dice.emit("modified", by=modifier)
    for result in table[min(max(face + modifier, 1), 6) - 1]:
        if vehicle.structure:
            dice.emit("damage", result=result)
            result = counts_as(result, any(vehicle.weapons), vehicle.immobilised, airborne)
            vehicle = _after(dice, result, vehicle, ranking)
    return vehicle


def _after(dice: Dice, result: Result, vehicle: VehicleState, ranking: tuple[int, ...]) -> VehicleState:
    if result in (Result.SHAKEN, Result.STUNNED):
        return vehicle._replace(crew=max(vehicle.crew, Crew[result.name]))
    if result == Result.IMMOBILISED:
        return vehicle._replace(immobilised=True)
    if result == Result.WEAPON_LOST:
        return vehicle.without(working_lines(vehicle, ranking)[0])
    return less_structure(dice, vehicle)


def less_structure(dice: Dice, vehicle: VehicleState) -> VehicleState:
    left = vehicle.structure - 1
    dice.emit("life_lost", what="structure_points", life=left)
    return vehicle._replace(structure=left) if left else WRECK


def working_lines(vehicle: VehicleState, ranking: tuple[int, ...]) -> list[int]:
    """The line of each working weapon, in the order of `ranking`."""
    return [line for line in ranking or range(len(vehicle.weapons)) for _ in range(vehicle.weapons[line])]


def reserve_needs(turn: int) -> int:
    """What a D6 needs for a unit to arrive from Reserve in this game turn, counted from 1."""
    return NEVER if turn < 2 else max(2, 6 - turn)
