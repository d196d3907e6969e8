"""The states of a game of Dogfight 40,000."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

from flyer_env.tabletop.damage_tables import WRECK, VehicleState

SEAT_NAMES = ("first", "second")


class Order(StrEnum):
    """The six Orders, and Hover, which a flyer or a landing creature takes in place of one."""

    INTERCEPT = "intercept"
    GROUND_ATTACK = "ground_attack"
    ESCORT = "escort"
    RAM = "ram"
    EVASIVE_ACTION = "evasive_action"
    DISENGAGE = "disengage"
    HOVER = "hover"

    @property
    def label(self) -> str:
        return self.replace("_", " ").title()


class Place(StrEnum):
    TABLE = "table"
    RESERVE = "reserve"
    DISENGAGED = "disengaged"
    DESTROYED = "destroyed"


class Phase(StrEnum):
    ORDERS = "orders"
    SHOOTING = "shooting"
    ASSAULT = "assault"
    PARTING_SHOT = "parting_shot"
    OVER = "over"


class Unit(NamedTuple):
    """A flyer or a ground unit as it stands."""

    body: VehicleState
    """Its `structure` is a creature's wounds and a squad's models. Stunned is kept as Shaken: here they are alike."""
    place: Place = Place.TABLE
    order: Order | None = None
    ready: bool = False
    """Whether it has an attack still to make in this phase."""
    attackers: int = 0
    """The flyers that have attacked it this turn."""
    unloaded: bool = False

    def with_body(self, body: VehicleState) -> Unit:
        if not body.structure:
            return Unit(WRECK, Place.DESTROYED, unloaded=self.unloaded)
        return Unit(body, *self[1:])

    def stood_down(self) -> Unit:
        """Once its part in its own turn is over, which is when Shaken wears off."""
        return Unit(self.body.recovered(), self.place, self.order, False, self.attackers, self.unloaded)


Units = tuple[Unit, ...]


class State(NamedTuple):
    turn: int
    side: int
    """Whose turn it is."""
    phase: Phase
    units: Units
    """The first side's flyers and ground units, then the second side's."""


def replaced(units: Units, index: int, unit: Unit) -> Units:
    return (*units[:index], unit, *units[index + 1 :])
