"""A state as JSON values, and back."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from flyer_env.documents import Dash, Document, Keyword, Whole, checked, keyword
from flyer_env.errors import InputError
from flyer_env.games.orders.forces import Forces
from flyer_env.games.orders.scenario import MAX_FLYERS
from flyer_env.games.orders.state import SEAT_NAMES, Order, Phase, Place, State, Unit
from flyer_env.rules.condition import Crew
from flyer_env.tabletop.damage_tables import VehicleState

Count = Annotated[Whole, Field(ge=0)]


class _PublicUnit(Document):
    name: str
    place: Annotated[Place, Keyword] = Place.TABLE
    order: Annotated[Annotated[Order, Keyword] | None, Dash] = None
    life: Count
    weapons: tuple[Count, ...]
    shaken: bool = False
    immobilised: bool = False
    silenced: Count = 0
    drive_damage: Count = 0
    ready: bool = False
    attackers: Annotated[Count, Field(le=MAX_FLYERS)] = 0
    unloaded: bool = False


class PublicState(Document):
    turn: Annotated[Whole, Field(ge=1)]
    side: Annotated[Literal["first", "second"], Keyword]
    phase: Annotated[Phase, Keyword]
    units: tuple[_PublicUnit, ...]


def describe(forces: Forces, state: State) -> dict[str, Any]:
    units = [
        {
            "name": name,
            "place": unit.place.value,
            "order": unit.order and unit.order.value,
            "life": unit.body.structure,
            "weapons": list(unit.body.weapons),
            "shaken": bool(unit.body.crew),
            "immobilised": unit.body.immobilised,
            "ready": unit.ready,
            "attackers": unit.attackers,
            "unloaded": unit.unloaded,
        }
        | {field: count for field in ("silenced", "drive_damage") if (count := getattr(unit.body, field))}
        for name, unit in zip(forces.names, state.units, strict=True)
    ]
    return {"turn": state.turn, "side": SEAT_NAMES[state.side], "phase": state.phase.value, "units": units}


def parse(forces: Forces, public: Mapping[str, Any]) -> State:
    given = checked(PublicState.model_validate, public, "state")
    if given.turn > forces.scenario.turns:
        raise InputError(f"state: turn: the scenario has {forces.scenario.turns}")
    if [keyword(unit.name) for unit in given.units] != list(map(keyword, forces.names)):
        raise InputError(f"state: units: should be {', '.join(forces.names)}, in that order")
    side = SEAT_NAMES.index(given.side)
    for index, unit in enumerate(given.units):
        if fault := _fault(forces, index, unit, given.phase, index in forces.sides[side]):
            raise InputError(f"state: units[{index}].{fault}")
    return State(given.turn, side, given.phase, tuple(map(_unit, given.units)))


def _fault(forces: Forces, index: int, unit: _PublicUnit, phase: Phase, its_turn: bool) -> str | None:
    whole, flyer = forces.at_start(index).body, forces.flyers.get(index)
    on_table, destroyed = unit.place is Place.TABLE, unit.place is Place.DESTROYED
    most = () if destroyed or phase is Phase.OVER else whole.weapons
    if unit.life > whole.structure or destroyed != (unit.life == 0):
        return f"life: should be 0 when it is destroyed, and otherwise from 1 to {whole.structure}"
    if len(unit.weapons) != len(most) or any(count > limit for count, limit in zip(unit.weapons, most, strict=True)):
        return f"weapons: should be counts of at most {list(most)}"
    is_heavy = forces.profiles[index].structure_points > 1
    if unit.silenced > sum(unit.weapons) * is_heavy:
        return "silenced: only a super-heavy's working weapons can be"
    if unit.drive_damage > (1 if flyer else 2) * is_heavy:
        return "drive_damage: a super-heavy can have 1 if it is a flyer, and otherwise 2"
    if not (flyer or on_table or destroyed):
        return "place: a ground unit never leaves the table"
    if unit.order and not (flyer and on_table):
        return "order: only a flyer on the table has one"
    if unit.order is Order.HOVER and not (flyer and flyer.can_hover):
        return "order: this flyer cannot hover"
    if unit.order is Order.DISENGAGE and not its_turn:
        return "order: a flyer that Disengages is gone by the end of its turn"
    if unit.ready and not (on_table and its_turn):
        return "ready: only a unit on the table in its own turn can have an attack to make"
    return None


def _unit(given: _PublicUnit) -> Unit:
    body = VehicleState(
        given.life, given.weapons, Crew(given.shaken), given.immobilised, given.silenced, given.drive_damage
    )
    return Unit(body, given.place, given.order, given.ready, given.attackers, given.unloaded)
